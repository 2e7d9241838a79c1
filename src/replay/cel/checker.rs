//! Decides whether the server compiles an expression.

use std::collections::{BTreeSet, HashMap};

use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators,
};

use super::library::{self, Resolved};
use super::literals;
use super::pattern::{self, Pattern};
use super::template::{self, Clause, Piece};
use super::tree::{self, Unparsed, identifier, string_literal};
use super::types::Type;
use crate::replay::go;
use crate::replay::startup::{Feature, Rules};

/// A type can double at each step of an expression.
const LARGEST_TYPE: usize = 64;
/// Compiling a regular expression is the only expensive step of a check.
const MOST_PATTERNS: usize = 50;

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
    /// It uses something that this checker does not know.
    pub is_in_doubt: bool,
    /// Each `x` of `claims.x`, `claims.?x` and `has(claims.x)`.
    pub selected_claims: BTreeSet<String>,
}

pub const TYPE_NAMES: &[&str] = &[
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
];
/// The first parts of qualified type names.
const PACKAGES: &[&str] = &["google", "kubernetes", "net"];

/// The macros that the parser leaves as calls: the first release, the name, and how many of the
/// arguments declare variables.
const MACROS: &[(u32, &str, usize)] = &[
    (29, "optMap", 1),
    (29, "optFlatMap", 1),
    (32, "all", 2),
    (32, "exists", 2),
    (32, "exists_one", 2),
    (32, "existsOne", 2),
    (32, "transformList", 2),
    (32, "transformMap", 2),
    (32, "transformMapEntry", 2),
    (34, "sortBy", 1),
];

pub fn check(expression: &str, usage: Use, rules: Rules) -> Checked {
    let checked = tree::with_tree(expression, |tree| {
        let variable = match usage {
            Use::UserRule => ("user", Type::plain("UserInfo")),
            _ => ("claims", Type::of("map", [Type::STRING, Type::ANY])),
        };
        let mut checker = Checker {
            rules,
            scope: vec![variable],
            found: Checked::default(),
            types: HashMap::new(),
            is_in_format: false,
            patterns: 0,
            exists_ones: 0,
        };
        let result = checker.type_of(tree);
        // The parser expands `existsOne` with one variable, which the server does not have.
        if expression.matches(".existsOne(").count() > checker.exists_ones {
            checker.doubt();
        }
        if usage != Use::Mapping && result != Type::BOOL && !checker.found.is_in_doubt {
            checker
                .found
                .error
                .get_or_insert("must evaluate to bool".into());
        }
        checker.found
    });
    checked.unwrap_or_else(|unparsed| match unparsed {
        Unparsed::TooLarge => Checked {
            is_in_doubt: true,
            ..Checked::default()
        },
        Unparsed::Syntax(error) => Checked {
            error: Some(format!("compilation failed: {error}")),
            ..Checked::default()
        },
    })
}

/// Walks a syntax tree with the variables in scope.
struct Checker<'a> {
    rules: Rules,
    scope: Vec<(&'a str, Type)>,
    found: Checked,
    /// By each node's ID.
    types: HashMap<u64, Type>,
    /// Inside a call of `format`, a literal may mix types.
    is_in_format: bool,
    /// How many constant patterns, and how many calls of `existsOne`, it has met.
    patterns: usize,
    exists_ones: usize,
}

impl<'a> Checker<'a> {
    /// After a doubt, a type may be wrong, and so may an error that follows from it.
    fn fail(&mut self, why: String) -> Type {
        if !self.found.is_in_doubt {
            self.found
                .error
                .get_or_insert(format!("compilation failed: {why}"));
        }
        Type::DYN
    }

    fn doubt(&mut self) -> Type {
        self.found.is_in_doubt = true;
        Type::DYN
    }

    fn variable(&self, name: &str) -> Option<Type> {
        let (_, known) = self.scope.iter().rfind(|(known, _)| *known == name)?;
        Some(known.clone())
    }

    fn type_of(&mut self, node: &'a IdedExpr) -> Type {
        let was_in_format = self.is_in_format;
        // At first only the literals directly inside `format` could mix types.
        self.is_in_format &= self.rules.have(Feature::CheckedTemplates)
            || matches!(node.expr, Expr::List(_) | Expr::Map(_));
        let mut found = self.infer(node);
        self.is_in_format = was_in_format;
        if found.size() > LARGEST_TYPE {
            found = self.doubt();
        }
        self.types.insert(node.id, found.clone());
        found
    }

    fn infer(&mut self, node: &'a IdedExpr) -> Type {
        match &node.expr {
            Expr::Literal(literal) => Type::plain(match literal {
                LiteralValue::Boolean(_) => "bool",
                LiteralValue::Bytes(_) => "bytes",
                LiteralValue::Double(_) => "double",
                LiteralValue::Int(_) => "int",
                LiteralValue::Null => "null",
                LiteralValue::String(_) => "string",
                LiteralValue::UInt(_) => "uint",
            }),
            Expr::Ident(name) => match self.variable(name.trim_start_matches('.')) {
                Some(known) if known == Type::MISSING => self.fail(format!(
                    "this release gives '{name}' no type in a loop over a dyn value"
                )),
                Some(known) => known,
                None if TYPE_NAMES.contains(&name.as_str()) => Type::plain("type"),
                None if PACKAGES.contains(&name.as_str()) => self.doubt(),
                None => self.fail(format!("undeclared reference to '{name}'")),
            },
            Expr::Select(select) => {
                let selected = self.select(&select.operand, &select.field);
                if select.test { Type::BOOL } else { selected }
            }
            Expr::List(list) => {
                let items = list.elements.iter().enumerate();
                let items =
                    items.map(|(index, item)| (item, list.optional_indices.contains(&index)));
                Type::of("list", [self.common_type(items.collect())])
            }
            Expr::Map(map) => {
                let (mut keys, mut values) = (Vec::new(), Vec::new());
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        keys.push((&entry.key, false));
                        values.push((&entry.value, entry.optional));
                    }
                }
                Type::of("map", [self.common_type(keys), self.common_type(values)])
            }
            Expr::Comprehension(each) => self.comprehension(each),
            Expr::Call(call) if call.func_name == "format" => self.format(call),
            Expr::Call(call) => self.call(call),
            Expr::Struct(_) | Expr::Unspecified => self.doubt(),
        }
    }

    /// Kubernetes wants the items of a literal to have exactly one type, so a claim is no string.
    /// Each item comes with whether it has a `?` in front.
    fn common_type(&mut self, items: Vec<(&'a IdedExpr, bool)>) -> Type {
        let mut common = Type::FREE;
        for (item, is_optional) in items {
            let mut own = self.type_of(item);
            if is_optional {
                own = self.inside_optional(own);
            }
            if common == Type::FREE {
                common = own;
            } else if own != common && self.is_in_format {
                common = Type::DYN;
            } else if own != common && (own.has_free_part() || common.has_free_part()) {
                common = self.doubt();
            } else if own != common {
                self.fail(format!("expected type '{common}' but found '{own}'"));
            }
        }
        common
    }

    fn inside_optional(&mut self, mut optional: Type) -> Type {
        match optional.name {
            "optional" => optional.parameters.remove(0),
            _ if optional.is_dynamic() => Type::DYN,
            _ => self.fail(format!("expected an optional but found '{optional}'")),
        }
    }

    fn select(&mut self, operand: &'a IdedExpr, field: &str) -> Type {
        if identifier(operand) == Some("claims") {
            self.found.selected_claims.insert(field.into());
        }
        let operand = self.type_of(operand);
        self.field(&operand, field)
    }

    fn field(&mut self, operand: &Type, field: &str) -> Type {
        match (operand.name, field) {
            ("map", _) => operand.parameters[1].clone(),
            ("optional", _) => Type::of("optional", [self.field(&operand.parameters[0], field)]),
            ("any" | "dyn" | "_", _) => Type::DYN,
            ("UserInfo", "username" | "uid") => Type::STRING,
            ("UserInfo", "groups") => Type::parse("list<string>"),
            ("UserInfo", "extra") => Type::parse("map<string;list<string>>"),
            ("UserInfo", _) => self.fail(format!("undefined field '{field}'")),
            _ => self.fail(format!("type '{operand}' does not support field selection")),
        }
    }

    /// The types of a loop's index or key, and of its value.
    fn entries(&mut self, range: &Type) -> [Type; 2] {
        match (range.name, &range.parameters[..]) {
            ("list", [item]) => [Type::plain("int"), item.clone()],
            ("map", [key, value]) => [key.clone(), value.clone()],
            ("dyn" | "_", _) => [Type::DYN, Type::DYN],
            _ => {
                self.fail(format!(
                    "expression of type '{range}' cannot be range of a comprehension (wrap it in \
                     dyn())"
                ));
                [Type::DYN, Type::DYN]
            }
        }
    }

    fn comprehension(&mut self, each: &'a ComprehensionExpr) -> Type {
        let range = self.type_of(&each.iter_range);
        let [key, value] = self.entries(&range);
        let start = self.type_of(&each.accu_init);
        let outer = self.scope.len();
        self.scope.push((&each.accu_var, start.clone()));
        self.scope.push((
            &each.iter_var,
            if range.name == "map" { key } else { value },
        ));
        let step = self.type_of(&each.loop_step);
        self.scope.truncate(outer);
        self.scope
            .push((&each.accu_var, start.join(&step).unwrap_or(Type::DYN)));
        let result = self.type_of(&each.result);
        self.scope.truncate(outer);
        result
    }

    fn call(&mut self, call: &'a CallExpr) -> Type {
        let name = call.func_name.as_str();
        if let (operators::OPT_SELECT, [operand, field]) = (name, &call.args[..]) {
            let selected = self.select(operand, string_literal(field).unwrap_or_default());
            return if selected.name == "optional" {
                selected
            } else {
                Type::of("optional", [selected])
            };
        }
        self.exists_ones += usize::from(name == "existsOne");
        let mut arguments = Vec::new();
        let name = match call.target.as_deref() {
            None => name.to_owned(),
            Some(target) => match identifier(target).map(|package| format!("{package}.{name}")) {
                Some(qualified) if library::declares(&qualified, self.rules) => qualified,
                // A newer release may have another package.
                _ if self.rules.are_newer && self.is_undeclared(target) => return self.doubt(),
                _ => {
                    let receiver = self.type_of(target);
                    if let Some(result) = self.expand(call, &receiver) {
                        return result;
                    }
                    arguments.push(receiver);
                    format!(".{name}")
                }
            },
        };
        // A newer release may have another macro, whose variables would look undeclared.
        if self.rules.are_newer
            && matches!(
                library::resolve(&name, &[], self.rules),
                Resolved::Undeclared
            )
        {
            return self.doubt();
        }
        arguments.extend(call.args.iter().map(|argument| self.type_of(argument)));
        self.check_literal(&name, call);
        let shown = name.trim_start_matches('.');
        match library::resolve(&name, &arguments, self.rules) {
            Resolved::Returns(result) => result,
            Resolved::Untyped => self.doubt(),
            Resolved::NoOverload if self.rules.are_newer => self.doubt(),
            Resolved::Undeclared => self.fail(format!("undeclared reference to '{shown}'")),
            Resolved::NoOverload => {
                let types: Vec<String> = arguments.iter().map(Type::to_string).collect();
                self.fail(format!(
                    "found no matching overload for '{shown}' applied to '({})'",
                    types.join(", ")
                ))
            }
        }
    }

    fn is_undeclared(&self, node: &IdedExpr) -> bool {
        identifier(node).is_some_and(|name| self.variable(name).is_none())
    }

    /// The server checks a constant template against a list that is written out.
    fn format(&mut self, call: &'a CallExpr) -> Type {
        self.is_in_format = true;
        let result = self.call(call);
        if !self.rules.have(Feature::CheckedTemplates) {
            return result;
        }
        let template = call.target.as_deref().and_then(string_literal);
        let outcome = match (template, call.args.first().map(|list| &list.expr)) {
            (Some(template), Some(Expr::List(list))) => self.fit(template, &list.elements),
            (None, _) if !self.rules.have(Feature::ComputedTemplates) => {
                Err("the server panics on a format whose template is no constant".into())
            }
            _ => Ok(()),
        };
        match outcome {
            Ok(()) => result,
            Err(why) => self.fail(why),
        }
    }

    fn fit(&self, template: &str, arguments: &[IdedExpr]) -> Result<(), String> {
        let mut rest = arguments.iter();
        for piece in template::parse(template)? {
            if let Piece::Clause(clause) = piece {
                let argument = rest
                    .next()
                    .ok_or("too few arguments supplied to string.format")?;
                self.fit_clause(clause, argument)?;
            }
        }
        match rest.next() {
            Some(_) => Err("too many arguments supplied to string.format".into()),
            None => Ok(()),
        }
    }

    fn fit_clause(&self, clause: Clause, argument: &IdedExpr) -> Result<(), String> {
        let given = self.types.get(&argument.id).map_or("dyn", |own| own.name);
        if !clause.takes(given) {
            let advice = if given == "any" {
                " (wrap the claim in dyn())"
            } else {
                ""
            };
            return Err(format!(
                "error during formatting: %{} was given {given}{advice}",
                clause.verb
            ));
        }
        let mut parts = Vec::new();
        match &argument.expr {
            Expr::List(list) => parts.extend(&list.elements),
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        parts.extend([&entry.key, &entry.value]);
                    }
                }
            }
            _ => {}
        }
        parts
            .into_iter()
            .try_for_each(|part| self.fit_clause(clause, part))
    }

    /// `None` if the call is no macro.
    fn expand(&mut self, call: &'a CallExpr, receiver: &Type) -> Option<Type> {
        let (_, name, declared) = MACROS
            .iter()
            .find(|(since, name, _)| *name == call.func_name && self.rules.are_at_least(*since))?;
        let (variables, bodies) = call.args.split_at_checked(*declared)?;
        let variables: Vec<&str> = variables.iter().map(identifier).collect::<Option<_>>()?;
        let takes_filter = name.starts_with("transform");
        if bodies.is_empty() || bodies.len() > 1 + usize::from(takes_filter) {
            return None;
        }
        if let [one, other] = variables[..]
            && one == other
        {
            return Some(self.fail(format!("duplicate variable name: {one}")));
        }
        let types = match *name {
            "optMap" | "optFlatMap" => vec![self.inside_optional(receiver.clone())],
            // The macro binds its receiver to a variable, and loops over that.
            "sortBy" => self.entries(receiver)[1..].to_vec(),
            _ if *receiver == Type::DYN && !self.rules.have(Feature::SoundLoopsAndRanges) => {
                vec![Type::DYN, Type::MISSING]
            }
            _ => self.entries(receiver).to_vec(),
        };
        let key = types[0].clone();
        let outer = self.scope.len();
        self.scope.extend(variables.into_iter().zip(types));
        let mut bodies: Vec<Type> = bodies.iter().map(|body| self.type_of(body)).collect();
        self.scope.truncate(outer);
        let body = bodies.pop()?;
        if let Some(filter) = bodies.pop()
            && filter.join(&Type::BOOL).is_none()
        {
            return Some(self.fail(format!("expected type 'bool' but found '{filter}'")));
        }
        Some(match (*name, body) {
            ("transformMapEntry", body) if body.is_dynamic() => {
                Type::of("map", [Type::DYN, Type::DYN])
            }
            ("transformMapEntry", body) if body.name != "map" => {
                self.fail(format!("expected a map but found '{body}'"))
            }
            ("sortBy", body) if !body.is_dynamic() && !body.parameters.is_empty() => {
                self.fail(format!("a list cannot be sorted by '{body}'"))
            }
            ("optMap", body) => Type::of("optional", [body]),
            ("optFlatMap" | "transformMapEntry", body) => body,
            ("sortBy", _) => receiver.clone(),
            ("transformList", body) => Type::of("list", [body]),
            ("transformMap", body) => Type::of("map", [key, body]),
            (_, body) if body.join(&Type::BOOL).is_some() => Type::BOOL,
            (_, body) => self.fail(format!("expected type 'bool' but found '{body}'")),
        })
    }

    fn may_be_pattern(&mut self, text: &str) -> bool {
        self.patterns += 1;
        if self.patterns <= MOST_PATTERNS {
            match pattern::compile(text) {
                Pattern::Valid(_) => return true,
                Pattern::Invalid => return false,
                Pattern::Unknown => {}
            }
        }
        self.doubt();
        true
    }

    /// The server parses a constant pattern, and converts a constant, when it starts.
    fn check_literal(&mut self, name: &str, call: &CallExpr) {
        let Some(text) = call.args.last().and_then(string_literal) else {
            return;
        };
        let is_valid = match name {
            "matches" | ".matches" | ".find" | ".findAll" => self.may_be_pattern(text),
            "int" => text.parse::<i64>().is_ok(),
            "bool" => go::parse_bool(text).is_some(),
            "double" => text.contains(['x', 'X', '_']) || text.parse::<f64>().is_ok(),
            "duration" => literals::duration(text).is_some(),
            "timestamp" => literals::time(text).is_some(),
            _ => true,
        };
        if !is_valid {
            self.fail(format!("invalid {} argument", name.trim_start_matches('.')));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Rules, Use, check};

    #[test]
    fn variables_of_unexpanded_macros_are_declared() {
        for expression in [
            "claims.?groups.optMap(g, g + 'x').orValue('')",
            "dyn(claims.m).all(k, v, k != v)",
            "sets.contains(['a'], ['a'])",
        ] {
            let checked = check(expression, Use::Mapping, Rules::of(None));
            assert_eq!(
                (checked.error, checked.is_in_doubt),
                (None, false),
                "{expression}"
            );
        }
    }

    #[test]
    fn a_function_that_a_newer_release_may_have_is_in_doubt() {
        for expression in [
            "claims.roles.includes('a')",
            "math.abs(1)",
            "[1].each(x, x)",
        ] {
            let on = |release: &str| check(expression, Use::Mapping, release.parse().unwrap());
            assert!(on("1.36").error.is_some(), "{expression}");
            assert!(
                on("1.37").error.is_none() && on("1.37").is_in_doubt,
                "{expression}"
            );
        }
    }

    #[test]
    fn a_type_that_doubles_at_each_step_is_in_doubt() {
        let expression = format!("['a']{}", ".map(a, {a: a})".repeat(28));
        assert!(check(&expression, Use::Mapping, Rules::of(None)).is_in_doubt);
    }

    #[test]
    fn an_expression_that_is_too_deep_is_not_refused() {
        for expression in [
            format!("{}1{}", "(".repeat(200), ")".repeat(200)),
            vec!["claims.a"; 400].join("+"),
            format!("claims{}", ".a".repeat(2000)),
        ] {
            assert_eq!(
                check(&expression, Use::Mapping, Rules::of(None)).error,
                None
            );
        }
    }
}
