//! Strict decoding of the authentication file. An error here hides all validation errors.

use super::syntax::{self, SyntaxError, Tree};
use super::{Failure, Fault, Feature, Rules, Stop};
use crate::report::FieldError;
use serde_json::{Map, Value};

enum Shape {
    Text,
    Bool,
    List(&'static Shape),
    /// The Go type's name, and its fields, each with the feature that brought it.
    Struct(
        &'static str,
        &'static [(&'static str, Shape, Option<Feature>)],
    ),
}

use Shape::*;

const fn field(name: &'static str, shape: Shape) -> (&'static str, Shape, Option<Feature>) {
    (name, shape, None)
}

const PREFIXED: Shape = Struct(
    "PrefixedClaimOrExpression",
    &[
        field("claim", Text),
        field("prefix", Text),
        field("expression", Text),
    ],
);

#[rustfmt::skip]
const CONFIGURATION: Shape = Struct("AuthenticationConfiguration", &[
    field("apiVersion", Text),
    field("kind", Text),
    field("jwt", List(&Struct("JWTAuthenticator", &[
        field("issuer", Struct("Issuer", &[
            field("url", Text),
            ("discoveryURL", Text, Some(Feature::Beta)),
            field("certificateAuthority", Text),
            field("audiences", List(&Text)),
            ("audienceMatchPolicy", Text, Some(Feature::SeveralAudiences)),
            ("egressSelectorType", Text, Some(Feature::Stable)),
        ])),
        field("claimValidationRules", List(&Struct("ClaimValidationRule", &[
            field("claim", Text), field("requiredValue", Text), field("expression", Text), field("message", Text),
        ]))),
        field("claimMappings", Struct("ClaimMappings", &[
            field("username", PREFIXED),
            field("groups", PREFIXED),
            field("uid", Struct("ClaimOrExpression", &[field("claim", Text), field("expression", Text)])),
            field("extra", List(&Struct("ExtraMapping", &[field("key", Text), field("valueExpression", Text)]))),
        ])),
        field("userValidationRules", List(&Struct("UserValidationRule", &[field("expression", Text), field("message", Text)]))),
    ]))),
    ("anonymous", Struct("AnonymousAuthConfig", &[
        field("enabled", Bool),
        field("conditions", List(&Struct("AnonymousAuthCondition", &[field("path", Text)]))),
    ]), Some(Feature::AnonymousField)),
]);

/// What could be decoded, without unknown, repeated or mistyped fields, and the server's complaint about those.
pub struct Decoded {
    pub value: Value,
    pub complaint: Option<Failure>,
}

pub fn decode(text: &str, path: &str, rules: Rules) -> Result<Decoded, Stop> {
    let failure = |message: String, errors: Vec<FieldError>| {
        let errors = if errors.is_empty() {
            vec![FieldError {
                field: None,
                message: message.clone(),
            }]
        } else {
            errors
        };
        let prefix = if rules.have(Feature::Stable) {
            format!("failed to load authentication configuration from file {path:?}: ")
        } else {
            String::new()
        };
        Failure {
            errors,
            ..Failure::new(Fault::ConfigUnreadable, prefix + &message)
        }
    };
    let refuse = |message: String| Stop::Refused(failure(message, Vec::new()));
    if text.is_empty() {
        return Err(refuse(if rules.have(Feature::Beta) {
            "empty config data".into()
        } else {
            format!("empty config file {path:?}")
        }));
    }
    let tree = syntax::parse(text).map_err(|error| match error {
        SyntaxError::Refused(message) => refuse(message),
        SyntaxError::Unreadable(why) => Stop::Unknown(format!(
            "mgwhy cannot read the authentication configuration: {why}"
        )),
    })?;

    let mut decoder = Decoder {
        rules,
        is_json: syntax::is_json(text),
        mistyped: None,
        strict: Vec::new(),
    };
    let value = decoder.value(&tree, &CONFIGURATION, "", "");
    let complaint = match (type_complaint(&value, rules), decoder.mistyped) {
        (Some(message), _) => Some(failure(message, Vec::new())),
        (None, Some(error)) => Some(failure(error.message.clone(), vec![error])),
        (None, None) if decoder.strict.is_empty() => None,
        (None, None) => {
            let all: Vec<&str> = decoder.strict.iter().map(|error| &*error.message).collect();
            Some(failure(
                format!("strict decoding error: {}", all.join(", ")),
                decoder.strict,
            ))
        }
    };
    Ok(Decoded { value, complaint })
}

fn type_complaint(value: &Value, rules: Rules) -> Option<String> {
    let [version, kind] = ["apiVersion", "kind"].map(|key| value[key].as_str().unwrap_or_default());
    let is_served = match version.strip_prefix("apiserver.config.k8s.io/") {
        Some("v1alpha1") => true,
        Some("v1beta1") => rules.have(Feature::Beta),
        Some("v1") => rules.have(Feature::Stable),
        _ => false,
    };
    // The server goes on to print the whole file, which may hold anything.
    match (kind, version) {
        ("", _) => Some("Object 'Kind' is missing".into()),
        (_, "") => Some("Object 'apiVersion' is missing".into()),
        ("AuthenticationConfiguration", _) if is_served => None,
        _ => Some(format!(
            "no kind {kind:?} is registered for version {version:?}"
        )),
    }
}

struct Decoder {
    rules: Rules,
    is_json: bool,
    /// Go reports only the first.
    mistyped: Option<FieldError>,
    strict: Vec<FieldError>,
}

impl Decoder {
    fn value(&mut self, tree: &Tree, shape: &Shape, path: &str, parent: &str) -> Value {
        match (tree, shape) {
            (Tree::Text(text), Text) => Value::from(text.as_str()),
            (Tree::Bool(flag), Bool) => Value::from(*flag),
            (Tree::List(items), List(shape)) => items
                .iter()
                .enumerate()
                .map(|(index, item)| self.value(item, shape, &format!("{path}[{index}]"), parent))
                .collect(),
            (Tree::Map(pairs), Struct(name, fields)) => {
                Value::Object(self.fields(pairs, name, fields, path))
            }
            _ => {
                if *tree != Tree::Null {
                    self.mistyped
                        .get_or_insert_with(|| mistyped(tree, shape, path, parent));
                }
                match shape {
                    Text => Value::from(""),
                    Bool => Value::from(false),
                    List(_) => Value::Array(Vec::new()),
                    Struct(..) => Value::Object(Map::new()),
                }
            }
        }
    }

    fn fields(
        &mut self,
        pairs: &[(String, Tree)],
        name: &str,
        fields: &[(&str, Shape, Option<Feature>)],
        path: &str,
    ) -> Map<String, Value> {
        let mut decoded = Map::new();
        let mut seen = std::collections::HashSet::new();
        for (key, tree) in pairs {
            let path = if path.is_empty() {
                key.clone()
            } else {
                format!("{path}.{key}")
            };
            let known = fields.iter().find(|(name, _, feature)| {
                name == key && feature.is_none_or(|feature| self.rules.have(feature))
            });
            let message = match (known, seen.insert(key)) {
                (None, true) => Some(format!("unknown field {path:?}")),
                (_, false) if self.is_json => Some(format!("duplicate field {path:?}")),
                (_, false) => Some(format!(
                    "yaml: unmarshal errors: key {key:?} already set in map"
                )),
                (Some(_), true) => None,
            };
            self.strict.extend(message.map(|message| FieldError {
                field: Some(path.clone()),
                message,
            }));
            if let Some((_, shape, _)) = known.filter(|_| *tree != Tree::Null) {
                decoded.insert(key.clone(), self.value(tree, shape, &path, name));
            }
        }
        decoded
    }
}

fn mistyped(tree: &Tree, shape: &Shape, path: &str, parent: &str) -> FieldError {
    fn go_type(shape: &Shape) -> String {
        match shape {
            Text => "string".into(),
            Bool => "bool".into(),
            List(item) => format!("[]{}", go_type(item)),
            Struct(name, _) => name.to_string(),
        }
    }
    let found = match tree {
        Tree::Bool(_) => "bool",
        Tree::Number => "number",
        Tree::Text(_) | Tree::Null => "string",
        Tree::List(_) => "array",
        Tree::Map(_) => "object",
    };
    let without_indexes: String = path.split(['[', ']']).step_by(2).collect();
    let message = format!(
        "json: cannot unmarshal {found} into Go struct field {parent}.{without_indexes} of type {}",
        go_type(shape)
    );
    FieldError {
        field: Some(path.into()),
        message,
    }
}
