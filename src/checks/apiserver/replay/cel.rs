//! What a CEL expression's syntax tree shows. Only the commonest forms are typed; the rest is left
//! in doubt.

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use cel::parser::Parser;
use std::collections::BTreeSet;

const DEEPEST: u16 = 32;
const LONGEST: usize = 5000;
const STACK_BYTES: usize = 64 << 20;

/// The variable that an expression may use, and what it must yield.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Mapping,
    ClaimRule,
    UserRule,
}

/// What is known about one expression.
#[derive(Default)]
pub struct Checked {
    pub error: Option<String>,
    /// Only a type checker could say whether it compiles.
    pub is_in_doubt: bool,
    /// Each `x` of `claims.x`, `claims.?x` and `has(claims.x)`.
    pub selected_claims: BTreeSet<String>,
}

/// The types that the checker tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Type {
    Bool,
    Text,
    Int,
    TextList,
    Claims,
    User,
    /// One claim, which passes for anything but a rule's result or a loop's range.
    Claim,
    OptionalClaim,
    /// It compiles and passes as any argument; what it is as a result is not known.
    Dynamic,
    Unknown,
}

/// Types and namespaces, which are no variables but look like them.
const OTHER_NAMES: &[&str] = &[
    "base64",
    "bool",
    "bytes",
    "cel",
    "cidr",
    "double",
    "dyn",
    "format",
    "google",
    "int",
    "ip",
    "kubernetes",
    "list",
    "lists",
    "map",
    "math",
    "net",
    "null_type",
    "optional",
    "optional_type",
    "regex",
    "sets",
    "string",
    "strings",
    "type",
    "uint",
];
/// Macros that the parser leaves as calls; their leading arguments declare variables.
const BINDING_CALLS: &[&str] = &[
    "all",
    "bind",
    "exists",
    "existsOne",
    "exists_one",
    "optFlatMap",
    "optMap",
    "sortBy",
    "transformList",
    "transformMap",
    "transformMapEntry",
];

fn in_doubt() -> Checked {
    Checked {
        is_in_doubt: true,
        ..Checked::default()
    }
}

pub fn check(expression: &str, usage: Use) -> Checked {
    if expression.len() > LONGEST {
        return in_doubt();
    }
    // The parser's depth limit does not cover chains such as `a.b.c…`, on which it recurses too.
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || parse_and_check(expression, usage));
        worker
            .ok()
            .and_then(|worker| worker.join().ok())
            .unwrap_or_else(in_doubt)
    })
}

fn parse_and_check(expression: &str, usage: Use) -> Checked {
    let tree = match Parser::new()
        .enable_optional_syntax(true)
        .max_recursion_depth(DEEPEST)
        .parse(expression)
    {
        Ok(tree) => tree,
        Err(errors) if errors.to_string().to_lowercase().contains("recursion") => {
            return in_doubt();
        }
        Err(errors) => {
            let first = errors
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned();
            return Checked {
                error: Some(format!("compilation failed: {first}")),
                ..Checked::default()
            };
        }
    };
    let variable = if usage == Use::UserRule {
        ("user", Type::User)
    } else {
        ("claims", Type::Claims)
    };
    let mut checker = Checker {
        scope: vec![variable],
        found: Checked::default(),
    };
    let result = checker.type_of(&tree);
    let mut found = checker.found;
    match result {
        _ if usage == Use::Mapping => {}
        Type::Bool => {}
        Type::Dynamic | Type::Unknown => found.is_in_doubt = true,
        _ => _ = found.error.get_or_insert("must evaluate to bool".into()),
    }
    found
}

/// Walks a syntax tree with the variables in scope.
struct Checker<'a> {
    scope: Vec<(&'a str, Type)>,
    found: Checked,
}

impl<'a> Checker<'a> {
    fn fail(&mut self, why: String) -> Type {
        self.found
            .error
            .get_or_insert(format!("compilation failed: {why}"));
        Type::Unknown
    }

    fn doubt(&mut self) -> Type {
        self.found.is_in_doubt = true;
        Type::Unknown
    }

    fn type_of(&mut self, node: &'a IdedExpr) -> Type {
        match &node.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Type::Bool,
            Expr::Literal(LiteralValue::String(_)) => Type::Text,
            Expr::Literal(LiteralValue::Int(_)) => Type::Int,
            Expr::Ident(name) => {
                match self
                    .scope
                    .iter()
                    .rev()
                    .find(|(known, _)| *known == name.trim_start_matches('.'))
                {
                    Some((_, known)) => *known,
                    None if OTHER_NAMES.contains(&name.trim_start_matches('.')) => self.doubt(),
                    None => self.fail(format!("undeclared reference to '{name}'")),
                }
            }
            Expr::Select(select) => {
                let operand = self.type_of(&select.operand);
                let selected = self.select(operand, &select.field);
                if select.test && selected != Type::Unknown {
                    Type::Bool
                } else {
                    selected
                }
            }
            Expr::List(list) => {
                let items: Vec<Type> = list
                    .elements
                    .iter()
                    .map(|item| self.type_of(item))
                    .collect();
                if items.iter().all(|item| *item == Type::Text)
                    && !items.is_empty()
                    && list.optional_indices.is_empty()
                {
                    Type::TextList
                } else {
                    self.doubt()
                }
            }
            Expr::Map(cel::common::ast::MapExpr { entries })
            | Expr::Struct(cel::common::ast::StructExpr { entries, .. }) => {
                for entry in entries {
                    match &entry.expr {
                        EntryExpr::MapEntry(entry) => {
                            _ = (self.type_of(&entry.key), self.type_of(&entry.value))
                        }
                        EntryExpr::StructField(field) => _ = self.type_of(&field.value),
                    }
                }
                self.doubt()
            }
            Expr::Comprehension(each) => {
                let item = match self.type_of(&each.iter_range) {
                    Type::TextList => Type::Text,
                    Type::Claim => self.fail(
                        "expression of type 'any' cannot be range of a comprehension (wrap it in \
                         dyn())"
                            .into(),
                    ),
                    _ => self.doubt(),
                };
                // Only `all` and `exists` start from a boolean.
                let total =
                    if matches!(each.accu_init.expr, Expr::Literal(LiteralValue::Boolean(_))) {
                        Type::Bool
                    } else {
                        self.doubt()
                    };
                let outer = self.scope.len();
                self.scope.extend([
                    (each.iter_var.as_str(), item),
                    (each.accu_var.as_str(), total),
                ]);
                self.scope.extend(
                    each.iter_var2
                        .as_deref()
                        .map(|second| (second, Type::Unknown)),
                );
                let step = self.type_of(&each.loop_step);
                self.scope.truncate(outer);
                if step == Type::Bool && total == Type::Bool {
                    Type::Bool
                } else {
                    self.doubt()
                }
            }
            Expr::Call(call) => self.call(call),
            Expr::Literal(_) | Expr::Unspecified => self.doubt(),
        }
    }

    fn select(&mut self, operand: Type, field: &str) -> Type {
        match (operand, field) {
            (Type::Claims, _) => {
                self.found.selected_claims.insert(field.into());
                Type::Claim
            }
            (Type::Claim | Type::Dynamic, _) => Type::Dynamic,
            (Type::User, "username" | "uid") => Type::Text,
            (Type::User, "groups") => Type::TextList,
            (Type::User, "extra") => self.doubt(),
            (Type::User, _) => self.fail(format!("undefined field '{field}'")),
            _ => self.doubt(),
        }
    }

    fn call(&mut self, call: &'a CallExpr) -> Type {
        let name = call.func_name.as_str();
        let target = call.target.as_deref().map(|target| self.type_of(target));
        let outer = self.scope.len();
        if BINDING_CALLS.contains(&name) && target.is_some() {
            let declared = call
                .args
                .iter()
                .take(call.args.len().saturating_sub(1).min(2));
            self.scope.extend(declared.map_while(|argument| {
                if let Expr::Ident(name) = &argument.expr {
                    Some((name.as_str(), Type::Unknown))
                } else {
                    None
                }
            }));
        }
        let arguments: Vec<Type> = call
            .args
            .iter()
            .map(|argument| self.type_of(argument))
            .collect();
        self.scope.truncate(outer);

        let fits = |given: Type, wanted: Type| {
            given == wanted || matches!(given, Type::Claim | Type::Dynamic)
        };
        let is_plain = |given: Type| matches!(given, Type::Bool | Type::Text | Type::Int);
        let is_comparable = |a: Type, b: Type| {
            [Type::Bool, Type::Text, Type::Int]
                .into_iter()
                .any(|both| fits(a, both) && fits(b, both))
        };
        match (target, name, &arguments[..]) {
            (None, operators::OPT_SELECT, &[Type::Claims, Type::Text]) => {
                if let Expr::Literal(LiteralValue::String(field)) = &call.args[1].expr {
                    self.select(Type::Claims, field.inner());
                }
                Type::OptionalClaim
            }
            (None, operators::INDEX, &[Type::Claims, Type::Text]) => Type::Claim,
            (None, operators::EQUALS | operators::NOT_EQUALS, &[a, b]) if is_comparable(a, b) => {
                Type::Bool
            }
            (None, operators::EQUALS | operators::NOT_EQUALS, &[a, b])
                if is_plain(a) && is_plain(b) =>
            {
                self.fail(format!("found no matching overload for '{name}'"))
            }
            (
                None,
                operators::LESS
                | operators::LESS_EQUALS
                | operators::GREATER
                | operators::GREATER_EQUALS,
                &[a, b],
            ) if is_comparable(a, b) => Type::Bool,
            (None, operators::LOGICAL_AND | operators::LOGICAL_OR, &[a, b])
                if fits(a, Type::Bool) && fits(b, Type::Bool) =>
            {
                Type::Bool
            }
            (None, operators::LOGICAL_NOT, &[a]) if fits(a, Type::Bool) => Type::Bool,
            (None, operators::CONDITIONAL, &[condition, a, b])
                if fits(condition, Type::Bool) && is_comparable(a, b) =>
            {
                if a == b && is_plain(a) {
                    a
                } else {
                    Type::Dynamic
                }
            }
            (None, operators::IN, &[a, list])
                if fits(a, Type::Text)
                    && matches!(
                        list,
                        Type::TextList | Type::Claims | Type::Claim | Type::Dynamic
                    ) =>
            {
                Type::Bool
            }
            (None, operators::ADD, &[a, b])
                if (a == Type::Text && fits(b, a)) || (b == Type::Text && fits(a, b)) =>
            {
                Type::Text
            }
            (None, operators::ADD | operators::SUBSTRACT, &[a, b])
                if fits(a, Type::Int) && fits(b, Type::Int) =>
            {
                if a == Type::Int || b == Type::Int {
                    Type::Int
                } else {
                    Type::Dynamic
                }
            }
            (None, "string", &[a]) if is_plain(a) || fits(a, Type::Text) => Type::Text,
            (Some(Type::OptionalClaim), "orValue", &[a]) if is_plain(a) => Type::Dynamic,
            (Some(on), "startsWith" | "endsWith" | "contains", &[a])
                if fits(on, Type::Text)
                    && fits(a, Type::Text)
                    && (name != "contains" || on == Type::Text || a == Type::Text) =>
            {
                Type::Bool
            }
            (Some(on), "split", &[Type::Text]) if fits(on, Type::Text) => Type::TextList,
            (Some(on), "lowerAscii" | "upperAscii" | "trim", []) if fits(on, Type::Text) => {
                Type::Text
            }
            _ => self.doubt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Use, check};

    #[test]
    fn variables_of_unexpanded_macros_are_not_undeclared() {
        for expression in [
            "claims.?groups.optMap(g, g + 'x').orValue('')",
            "dyn(claims.m).all(k, v, k != v)",
            "sets.contains(['a'], ['a'])",
        ] {
            let checked = check(expression, Use::Mapping);
            assert!(
                checked.error.is_none() && checked.is_in_doubt,
                "{expression}"
            );
        }
    }

    #[test]
    fn arithmetic_with_a_number_yields_a_number() {
        assert!(check("(claims.a - 1).startsWith('x')", Use::ClaimRule).is_in_doubt);
    }

    #[test]
    fn an_expression_that_is_too_deep_is_in_doubt() {
        for expression in [
            format!("{}1{}", "(".repeat(200), ")".repeat(200)),
            vec!["claims.a"; 400].join("+"),
            format!("claims{}", ".a".repeat(2000)),
        ] {
            let checked = check(&expression, Use::Mapping);
            assert!(checked.error.is_none() && checked.is_in_doubt);
        }
    }
}
