//! Reads JSON or YAML 1.1 as the apiserver does: repeated keys are kept, and a bare `yes` or `123` is no string.

use crate::cluster::yaml;
use regex::Regex;
use saphyr_parser::{Event, Parser, ScalarStyle, Span};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    Null,
    Bool(bool),
    Number,
    Text(String),
    List(Vec<Tree>),
    Map(Vec<(String, Tree)>),
}

pub enum SyntaxError {
    Refused(String),
    /// Go's parser may well accept what ours cannot read.
    Unreadable(String),
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn parse(text: &str) -> Result<Tree, SyntaxError> {
    if is_json(text) {
        return serde_json::from_str(text).map_err(|error| {
            SyntaxError::Refused(format!(
                "couldn't get version/kind; json parse error: {error}"
            ))
        });
    }
    if let Some(why) = yaml::check_limits(text).err().filter(|why| why.is_limit()) {
        return Err(SyntaxError::Unreadable(why.to_string()));
    }
    if let Some(why) = yaml::syntax_error(text) {
        return Err(SyntaxError::Refused(format!("yaml: {why}")));
    }
    let mut builder = Builder {
        events: Parser::new_from_str(text),
        anchors: HashMap::new(),
    };
    loop {
        match builder.next().map_err(SyntaxError::Unreadable)? {
            Event::StreamStart | Event::DocumentStart(_) => {}
            Event::StreamEnd => return Ok(Tree::Null),
            first => return builder.tree(first, 0).map_err(SyntaxError::Unreadable),
        }
    }
}

struct Builder<'a, I: Iterator<Item = Result<(Event<'a>, Span), saphyr_parser::ScanError>>> {
    events: I,
    anchors: HashMap<usize, Tree>,
}

impl<'a, I: Iterator<Item = Result<(Event<'a>, Span), saphyr_parser::ScanError>>> Builder<'a, I> {
    const DEEPEST: usize = 100;

    fn next(&mut self) -> Result<Event<'a>, String> {
        self.events.next().map_or(Ok(Event::StreamEnd), |event| {
            event
                .map(|(event, _)| event)
                .map_err(|error| error.to_string())
        })
    }

    fn tree(&mut self, first: Event<'a>, depth: usize) -> Result<Tree, String> {
        let (anchor, tree) = match first {
            _ if depth > Self::DEEPEST => {
                return Err(format!(
                    "it is past the limit of {} levels of YAML nesting",
                    Self::DEEPEST
                ));
            }
            Event::Alias(anchor) => {
                return self
                    .anchors
                    .get(&anchor)
                    .cloned()
                    .ok_or("an alias has no anchor".into());
            }
            Event::Scalar(value, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain
                    && tag.as_ref().is_none_or(|tag| tag.suffix != "str");
                (
                    anchor,
                    if is_plain {
                        resolve(&value)
                    } else {
                        Tree::Text(value.into())
                    },
                )
            }
            Event::SequenceStart(anchor, _) => (anchor, Tree::List(self.children(depth)?)),
            Event::MappingStart(anchor, _) => (anchor, Tree::Map(merged(self.children(depth)?))),
            _ => return Err("it ends early".into()),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, tree.clone());
        }
        Ok(tree)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Tree>, String> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd | Event::MappingEnd => return Ok(children),
                event => children.push(self.tree(event, depth + 1)?),
            }
        }
    }
}

/// Pairs keys with values, and spreads out `<<`. Go's strict mode takes an overridden key for a repeated one.
fn merged(children: Vec<Tree>) -> Vec<(String, Tree)> {
    let mut pairs = Vec::new();
    let mut children = children.into_iter();
    while let Some((key, value)) = children.next().zip(children.next()) {
        match (key, value) {
            (Tree::Text(key), Tree::Map(inherited)) if key == "<<" => pairs.extend(inherited),
            (Tree::Text(key), Tree::List(maps)) if key == "<<" => {
                pairs.extend(maps.into_iter().flat_map(|map| {
                    if let Tree::Map(inherited) = map {
                        inherited
                    } else {
                        Vec::new()
                    }
                }));
            }
            (Tree::Text(key), value) => pairs.push((key, value)),
            (Tree::Bool(key), value) => pairs.push((key.to_string(), value)),
            (_, value) => pairs.push(("(not a string)".into(), value)),
        }
    }
    pairs
}

fn resolve(plain: &str) -> Tree {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF|nan|NaN|NAN)";
        Regex::new(&format!("^[-+]?({forms})$")).expect("valid pattern")
    });
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Tree::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Tree::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Tree::Bool(false)
        }
        _ if !plain.starts_with('_') && NUMBER.is_match(&plain.replace('_', "")) => Tree::Number,
        _ => Tree::Text(plain.into()),
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        Ok(Tree::Bool(value))
    }

    fn visit_i64<E>(self, _: i64) -> Result<Tree, E> {
        Ok(Tree::Number)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Tree, E> {
        Ok(Tree::Number)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Tree, E> {
        Ok(Tree::Number)
    }

    fn visit_str<E>(self, value: &str) -> Result<Tree, E> {
        Ok(Tree::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::Map)
    }
}
