//! Runs an expression that the server has compiled: variables, selection and short circuits.

mod loops;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use cel::common::ast::{
    CallExpr, EntryExpr, Expr, IdedExpr, ListExpr, LiteralValue, MapExpr, operators,
};

use super::budget::{self, Budget};
use super::checker::TYPE_NAMES;
use super::pattern::{self, Pattern};
use super::tree::{self, identifier, string_literal};
use super::value::{Fault, Outcome, Value, no_overload};
use super::{functions, library};
use crate::replay::startup::{Feature, Rules};

const ESCAPES: [(&str, &str); 4] = [
    ("__dot__", "."),
    ("__dash__", "-"),
    ("__slash__", "/"),
    ("__underscores__", "__"),
];
/// A claim with one of these names is written between double underscores.
const RESERVED: &str = "true false null in as break const continue else for function if import let \
                        loop package namespace return var void while";
/// The functions whose result depends on the order of a list.
const READ_THE_ORDER: &str =
    "_[_] _[?_] _==_ _!=_ join first last slice indexOf lastIndexOf isSorted format";

/// `variable` is `claims` or `user`.
pub fn evaluate(expression: &str, variable: &'static str, value: &Value, rules: Rules) -> Outcome {
    let run = |tree: &IdedExpr| {
        let mut evaluator = Evaluator {
            rules,
            scope: vec![(variable, Ok(value.clone()))],
            budget: Budget::default(),
            patterns: HashMap::new(),
            unordered: Vec::new(),
        };
        let outcome = evaluator.value_of(tree);
        // `||` and `&&` may have swallowed the end of the budget.
        evaluator.budget.spend(0).and(outcome)
    };
    tree::with_tree(expression, run)
        .unwrap_or_else(|_| Err(Fault::unsupported("an expression of this size")))
}

/// Walks a syntax tree. A loop's result may be an error that a later item ends.
struct Evaluator<'a> {
    rules: Rules,
    scope: Vec<(&'a str, Outcome)>,
    budget: Budget,
    patterns: HashMap<String, Pattern>,
    /// The lists that come from a loop over a map. Go takes a map's keys in a random order.
    unordered: Vec<Arc<[Value]>>,
}

impl<'a> Evaluator<'a> {
    fn value_of(&mut self, node: &'a IdedExpr) -> Outcome {
        self.budget.spend(1)?;
        let outcome = self.compute(node);
        // Lists and maps are shared, and text is copied.
        match &outcome {
            Ok(Value::Complaints) => return Err(Fault::unsupported("the messages of validate")),
            Ok(copy @ (Value::Text(_) | Value::Optional(_) | Value::Semver(_))) => {
                self.budget.spend(copy.weight())?
            }
            Err(Fault::Error(message)) => self.budget.spend(message.len() / 10)?,
            _ => {}
        }
        outcome
    }

    /// A value that becomes a part of another, which may hold it many times.
    fn item(&mut self, node: &'a IdedExpr) -> Outcome {
        let value = self.value_of(node)?;
        self.budget.spend(value.weight())?;
        Ok(value)
    }

    /// An item of a literal. One with a `?` in front is left out if it has no value.
    fn literal_item(
        &mut self,
        node: &'a IdedExpr,
        is_optional: bool,
    ) -> Result<Option<Value>, Fault> {
        match self.item(node)? {
            value if !is_optional => Ok(Some(value)),
            Value::Optional(Some(value)) if *value == Value::Complaints => {
                Err(Fault::unsupported("the messages of validate"))
            }
            Value::Optional(value) => Ok(value.map(|value| *value)),
            _ => Err(no_overload()),
        }
    }

    fn compute(&mut self, node: &'a IdedExpr) -> Outcome {
        match &node.expr {
            Expr::Literal(LiteralValue::Boolean(value)) => Ok(Value::Bool(*value.inner())),
            Expr::Literal(LiteralValue::Double(value)) => Ok(Value::Double(*value.inner())),
            Expr::Literal(LiteralValue::Int(value)) => Ok(Value::Int(*value.inner())),
            Expr::Literal(LiteralValue::Null) => Ok(Value::Null),
            Expr::Literal(LiteralValue::String(text)) => Ok(Value::Text(text.inner().into())),
            Expr::Ident(name) => match self
                .scope
                .iter()
                .rfind(|(known, _)| *known == name.trim_start_matches('.'))
            {
                Some((_, outcome)) => outcome.clone(),
                None if TYPE_NAMES.contains(&name.as_str()) => Ok(Value::Type(name.clone())),
                None => Err(Fault::unsupported(name)),
            },
            Expr::Select(select) => {
                let operand = self.value_of(&select.operand)?;
                let key = Value::Text(select.field.clone());
                let found = self.look_up(&operand, &key, select.test)?;
                if select.test {
                    Ok(Value::Bool(found != Value::Optional(None)))
                } else {
                    Ok(found)
                }
            }
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Comprehension(each) => self.comprehension(each),
            Expr::Call(call) => self.call(call),
            _ => Err(Fault::unsupported("this kind of literal")),
        }
    }

    fn list(&mut self, list: &'a ListExpr) -> Outcome {
        self.budget.spend(budget::NEW_LIST)?;
        let mut items = Vec::new();
        for (index, item) in list.elements.iter().enumerate() {
            items.extend(self.literal_item(item, list.optional_indices.contains(&index))?);
        }
        Ok(Value::List(items.into()))
    }

    fn map(&mut self, map: &'a MapExpr) -> Outcome {
        self.budget.spend(budget::NEW_MAP)?;
        let mut fields = BTreeMap::new();
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                return Err(Fault::unsupported("this kind of literal"));
            };
            let key = text_key(self.value_of(&entry.key)?)?;
            if let Some(value) = self.literal_item(&entry.value, entry.optional)? {
                fields.insert(key, value);
            }
        }
        Ok(Value::Map(fields.into()))
    }

    /// Below an optional, every further step is optional too.
    fn look_up(&self, operand: &Value, key: &Value, is_optional: bool) -> Outcome {
        let found = match (operand, key) {
            (Value::Optional(None), _) => return Ok(Value::Optional(None)),
            (Value::Optional(Some(inner)), _) => return self.look_up(inner, key, true),
            (Value::Map(fields) | Value::LazyMap(fields), Value::Text(key)) => {
                let mut found = fields.get(key);
                if found.is_none() && self.rules.have(Feature::LazyClaims) {
                    let unescaped = ESCAPES.iter().fold(key.clone(), |key, (escape, plain)| {
                        key.replace(escape, plain)
                    });
                    let word = key
                        .strip_prefix("__")
                        .and_then(|rest| rest.strip_suffix("__"));
                    let reserved =
                        word.filter(|word| RESERVED.split(' ').any(|known| known == *word));
                    found = fields.get(reserved.unwrap_or(&unescaped));
                }
                found.ok_or_else(|| format!("no such key: {key}"))
            }
            (Value::List(items) | Value::GoStrings(items), Value::Int(index)) => {
                let item = usize::try_from(*index).ok().and_then(|at| items.get(at));
                item.ok_or_else(|| format!("index out of bounds: {index}"))
            }
            (Value::List(_) | Value::GoStrings(_) | Value::Map(_) | Value::LazyMap(_), _)
            | (Value::Complaints, _) => return Err(Fault::unsupported("this index")),
            (_, Value::Text(key)) => Err(format!("no such key: {key}")),
            (_, Value::Int(index)) => Err(format!("no such key: {index}")),
            _ => return Err(Fault::unsupported("this index")),
        };
        if is_optional {
            Ok(Value::optional(found.ok().cloned()))
        } else {
            found.cloned().map_err(Fault::Error)
        }
    }

    /// Runs `work` with more variables in scope.
    fn with<T>(
        &mut self,
        variables: impl IntoIterator<Item = (&'a str, Outcome)>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope.len();
        self.scope.extend(variables);
        let result = work(self);
        self.scope.truncate(outer);
        result
    }

    fn condition(&mut self, node: &'a IdedExpr) -> Result<bool, Fault> {
        match self.value_of(node)? {
            Value::Bool(is_met) => Ok(is_met),
            _ => Err(no_overload()),
        }
    }

    fn call(&mut self, call: &'a CallExpr) -> Outcome {
        match (
            call.target.as_deref(),
            call.func_name.as_str(),
            &call.args[..],
        ) {
            (None, name @ (operators::LOGICAL_OR | operators::LOGICAL_AND), sides) => {
                let answers = sides.iter().map(|side| self.condition(side));
                decide(name == operators::LOGICAL_OR, answers)
            }
            (None, operators::NOT_STRICTLY_FALSE, [a]) => {
                Ok(Value::Bool(self.condition(a) != Ok(false)))
            }
            (None, operators::CONDITIONAL, [condition, a, b]) => {
                let taken = if self.condition(condition)? { a } else { b };
                self.value_of(taken)
            }
            (None, operators::OPT_SELECT, [operand, field]) => {
                let operand = self.value_of(operand)?;
                let key = Value::Text(string_literal(field).unwrap_or_default().into());
                self.look_up(&operand, &key, true)
            }
            (None, name @ (operators::INDEX | operators::OPT_INDEX), [operand, key]) => {
                let (operand, key) = (self.value_of(operand)?, self.value_of(key)?);
                self.check_order(name, std::slice::from_ref(&operand))?;
                self.look_up(&operand, &key, name == operators::OPT_INDEX)
            }
            (Some(optional), name @ ("orValue" | "or"), [other]) => {
                match self.value_of(optional)? {
                    Value::Optional(None) => self.value_of(other),
                    Value::Optional(Some(value)) if name == "orValue" => Ok(*value),
                    Value::Optional(value) => Ok(Value::Optional(value)),
                    _ => Err(Fault::unsupported(
                        "a default for a value that is not optional",
                    )),
                }
            }
            (Some(optional), name @ ("optMap" | "optFlatMap"), [variable, body]) => {
                let value = match self.value_of(optional)? {
                    Value::Optional(Some(value)) => *value,
                    Value::Optional(None) => return Ok(Value::Optional(None)),
                    _ => return Err(no_overload()),
                };
                let variable = (identifier(variable).unwrap_or_default(), Ok(value));
                let mapped = self.with([variable], |own| own.value_of(body))?;
                Ok(if name == "optMap" {
                    Value::optional(Some(mapped))
                } else {
                    mapped
                })
            }
            _ => self.loop_macro(call).unwrap_or_else(|| self.function(call)),
        }
    }

    fn function(&mut self, call: &'a CallExpr) -> Outcome {
        let package = call.target.as_deref().and_then(identifier);
        let qualified = package.map(|package| format!("{package}.{}", call.func_name));
        let (name, receiver) = match &qualified {
            Some(qualified) if library::declares(qualified, self.rules) => (qualified, None),
            _ => (&call.func_name, call.target.as_deref()),
        };
        let nodes = receiver.into_iter().chain(&call.args);
        let arguments: Vec<Value> = nodes
            .map(|argument| self.value_of(argument))
            .collect::<Result<_, _>>()?;
        self.budget.spend_on_call(name, &arguments)?;
        self.check_order(name, &arguments)?;
        let result = match (name.as_str(), &arguments[..]) {
            (
                "matches" | "find" | "findAll",
                [Value::Text(text), Value::Text(source), rest @ ..],
            ) => functions::search(name, text, self.pattern(source)?, rest)?,
            ("containsCIDR", _) if !self.rules.have(Feature::SoundLoopsAndRanges) => {
                return Err(Fault::unsupported(
                    "containsCIDR, which is faulty on this release,",
                ));
            }
            _ => functions::call(name, &arguments)?,
        };
        if name != "sort" && arguments.iter().any(|list| self.is_unordered(list)) {
            self.note_unordered(&result)?;
        }
        Ok(result)
    }

    fn pattern(&mut self, source: &str) -> Result<&Pattern, Fault> {
        if !self.patterns.contains_key(source) {
            self.budget.spend(budget::NEW_PATTERN)?;
            self.patterns
                .insert(source.into(), pattern::compile(source));
        }
        Ok(&self.patterns[source])
    }

    fn note_unordered(&mut self, value: &Value) -> Result<(), Fault> {
        if let Value::List(items) = value
            && items.len() > 1
        {
            self.budget.spend(budget::UNORDERED_LIST)?;
            self.unordered.push(items.clone());
        }
        Ok(())
    }

    fn is_unordered(&self, value: &Value) -> bool {
        let Value::List(items) = value else {
            return false;
        };
        self.unordered.iter().any(|own| Arc::ptr_eq(own, items))
    }

    fn check_order(&self, name: &str, arguments: &[Value]) -> Result<(), Fault> {
        if arguments.iter().any(|list| self.is_unordered(list))
            && READ_THE_ORDER.split(' ').any(|known| known == name)
        {
            return Err(Fault::unsupported("the order of a map's keys"));
        }
        Ok(())
    }
}

fn text_key(key: Value) -> Result<String, Fault> {
    match key {
        Value::Text(key) => Ok(key),
        _ => Err(Fault::unsupported("a map whose keys are no strings")),
    }
}

/// `||`, `&&`, `exists` and `all` swallow an error if another answer decides.
fn decide(decisive: bool, answers: impl Iterator<Item = Result<bool, Fault>>) -> Outcome {
    let mut result = Ok(Value::Bool(!decisive));
    for answer in answers {
        match answer {
            Ok(value) if value == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(unknown @ Fault::Unsupported(_)) => result = Err(unknown),
            Err(error) => result = result.and(Err(error)),
        }
    }
    result
}
