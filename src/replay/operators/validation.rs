//! The API's validation of an OIDC setting. The rules on the issuer's URL are kube-apiserver's
//! too, and are left to its replay.

use std::collections::HashSet;

use serde_json::Value;

use super::operator::{Availability, Operator};
use super::refusal::{Refusal, Refuser};
use super::table::{Field, Fields, Gate, Shape, TABLE};
use crate::finding::{FieldPath, Text, text, words};

const RESERVED_DOMAINS: [&str; 3] = ["kubernetes.io", "k8s.io", "openshift.io"];
const LONGEST_KEY_PATH: usize = 256;

/// Collects the refusals.
struct Validation<'a> {
    operator: &'a Operator,
    refusals: Vec<Refusal>,
}

/// `setting` has only the fields that the API keeps.
pub fn refusals(setting: &Value, root: &FieldPath, operator: &Operator) -> Vec<Refusal> {
    let mut validation = Validation {
        operator,
        refusals: Vec::new(),
    };
    validation.object(setting, &TABLE.fields, root);
    // The rules that relate fields to each other assume that each has its type.
    if validation.refusals.is_empty() {
        validation.setting(setting, root);
    }
    validation.refusals
}

fn items<'v>(list: &'v Value, path: &FieldPath) -> impl Iterator<Item = (&'v Value, FieldPath)> {
    let items = list.as_array().into_iter().flatten().enumerate();
    items.map(|(index, item)| (item, path.index(index)))
}

fn is_filled(value: &Value) -> bool {
    value.as_str().is_some_and(|text| !text.is_empty())
}

/// The checks of the table.
impl Validation<'_> {
    fn refuse(&mut self, field: FieldPath, why: impl Into<Text>) {
        self.refusals.push(Refusal {
            by: Refuser::Api,
            field,
            why: why.into(),
            lacking: None,
        });
    }

    fn object(&mut self, object: &Value, fields: &Fields, path: &FieldPath) {
        for (key, row) in fields {
            match object.get(key) {
                Some(value) => self.value(value, row, path.key(key)),
                None if row.required => self.refuse(path.key(key), "is required"),
                None => {}
            }
        }
    }

    fn value(&mut self, value: &Value, row: &Field, path: FieldPath) {
        match (row.shape, value) {
            (Shape::Unchecked, _) => {}
            (Shape::Object, Value::Object(_)) => self.object(value, &row.fields, &path),
            (Shape::Text, Value::String(text)) => {
                if !row.one_of.is_empty() && !row.one_of.contains(text) {
                    let allowed = row.one_of.iter().filter(|allowed| !allowed.is_empty());
                    let allowed: Vec<&str> = allowed.map(String::as_str).collect();
                    self.refuse(
                        path,
                        text!("must be {}, in that spelling", allowed.join(" or ")),
                    );
                } else {
                    self.length(text.chars().count(), "character", row, path);
                }
            }
            (Shape::List, Value::Array(list)) => {
                self.length(list.len(), "item", row, path.clone());
                self.list(value, row, &path);
            }
            (Shape::Object, _) => {
                let keys = words::long_list(row.fields.keys());
                self.refuse(path, text!("must be an object, with {}", keys));
            }
            (Shape::List, _) => self.refuse(path, "must be a list"),
            (Shape::Text, Value::Bool(_) | Value::Number(_)) => {
                self.refuse(path, "must be a string, so its value needs quotes")
            }
            (Shape::Text, _) => self.refuse(path, "must be a string"),
        }
    }

    fn length(&mut self, length: usize, unit: &'static str, row: &Field, path: FieldPath) {
        if length < row.min {
            self.refuse(path, "must not be empty");
        } else if let Some(most) = row.max.filter(|most| length > *most) {
            self.refuse(path, text!("may have at most {}", words::count(most, unit)));
        }
    }

    fn list(&mut self, list: &Value, row: &Field, path: &FieldPath) {
        let mut seen = HashSet::new();
        for (item, path) in items(list, path) {
            let identity = match row.unique.as_deref() {
                None => None,
                Some([]) => Some(vec![item]),
                Some(keys) => Some(keys.iter().map(|key| &item[key]).collect()),
            };
            if identity.is_some_and(|identity| !seen.insert(identity)) {
                self.refuse(path, "repeats an earlier item");
            } else if let Some(row) = &row.items {
                self.value(item, row, path);
            }
        }
    }
}

/// The rules that relate fields to each other.
impl Validation<'_> {
    /// Whether this API's definition lacks a gate's fields.
    fn lacks(&self, gate: Gate) -> bool {
        !self.operator.is_hosted && self.operator.availability(gate) == Availability::Off
    }

    fn setting(&mut self, setting: &Value, root: &FieldPath) {
        let has_webhook = setting.get("webhookTokenAuthenticator").is_some();
        if setting["type"] == "OIDC" && has_webhook && !self.operator.is_hosted {
            self.refuse(
                root.key("webhookTokenAuthenticator"),
                "must be null with the type OIDC",
            );
        }
        for (provider, path) in items(&setting["oidcProviders"], &root.key("oidcProviders")) {
            let (mappings, below) = (&provider["claimMappings"], path.key("claimMappings"));
            self.username(&mappings["username"], below.key("username"));
            if let Some(groups) = mappings.get("groups") {
                self.groups(groups, below.key("groups"));
            }
            if let Some(uid) = mappings.get("uid") {
                self.claim_or_expression(uid, below.key("uid"));
            }
            for (extra, path) in items(&mappings["extra"], &below.key("extra")) {
                self.extra_key(extra["key"].as_str().unwrap_or_default(), path.key("key"));
            }
            let rules = path.key("claimValidationRules");
            for (rule, path) in items(&provider["claimValidationRules"], &rules) {
                self.claim_rule(rule, path);
            }
        }
    }

    fn claim_or_expression(&mut self, mapping: &Value, path: FieldPath) {
        if mapping.get("claim").is_some() == mapping.get("expression").is_some() {
            self.refuse(path, "must have either claim or expression");
        }
    }

    fn username(&mut self, username: &Value, path: FieldPath) {
        let takes_expressions = self.operator.availability(Gate::Expressions) != Availability::Off;
        if takes_expressions || username.get("expression").is_some() {
            self.claim_or_expression(username, path.clone());
        } else if username.get("claim").is_none() {
            self.refuse(path.key("claim"), "is required");
        }
        let has_policy = username["prefixPolicy"] == "Prefix";
        match username.get("prefix") {
            Some(_) if !has_policy => {
                self.refuse(path.key("prefix"), "needs prefixPolicy: Prefix beside it")
            }
            _ if has_policy && username.get("expression").is_some() => self.refuse(
                path.key("prefixPolicy"),
                "must not be Prefix beside an expression",
            ),
            None if has_policy => {
                self.refuse(path.key("prefix"), "is required with prefixPolicy: Prefix")
            }
            _ => {}
        }
    }

    fn groups(&mut self, groups: &Value, path: FieldPath) {
        if groups.get("expression").is_some() {
            for key in ["claim", "prefix"] {
                if is_filled(&groups[key]) {
                    self.refuse(path.key(key), "must not be set beside an expression");
                }
            }
        } else if self.lacks(Gate::Expressions) && groups.get("claim").is_none() {
            self.refuse(path.key("claim"), "is required");
        }
    }

    fn extra_key(&mut self, key: &str, path: FieldPath) {
        let (domain, rest) = key.split_once('/').unwrap_or((key, ""));
        let is_under = |reserved: &&str| format!(".{domain}").ends_with(&format!(".{reserved}"));
        if let Some(reserved) = RESERVED_DOMAINS.into_iter().find(is_under) {
            self.refuse(path, text!("must not be under the domain {}", reserved));
        } else if rest.len() > LONGEST_KEY_PATH {
            self.refuse(
                path,
                text!(
                    "may have at most {} characters after its domain",
                    LONGEST_KEY_PATH
                ),
            );
        }
    }

    fn claim_rule(&mut self, rule: &Value, path: FieldPath) {
        // Up to 4.21 the type has a default. A management cluster's API may be that old.
        let has_default = self.operator.is_hosted
            || self.operator.release.is_none()
            || self.operator.is_before((4, 22));
        let (member, other) = match rule["type"].as_str() {
            None if !has_default => return self.refuse(path.key("type"), "is required"),
            Some("CEL") if self.lacks(Gate::CelRules) => {
                let refusal =
                    Refusal::lacking(Refuser::Api, path.key("cel"), Gate::CelRules, self.operator);
                return self.refusals.push(refusal);
            }
            Some("CEL") => ("cel", "requiredClaim"),
            _ => ("requiredClaim", "cel"),
        };
        if rule.get(other).is_some() {
            self.refuse(path.key(other), "does not go with the rule's type");
        } else if rule.get(member).is_none() {
            self.refuse(path.key(member), "is required");
        }
    }
}
