//! What becomes of each field of an OIDC setting: taken, ignored or refused.

use serde_json::Value;

use super::operator::{Availability, Operator};
use super::refusal::{Refusal, Refuser};
use super::table::{Fields, Gate, TABLE};
use super::validation;
use crate::cluster::{AuthenticationSpec, OidcProvider};
use crate::finding::FieldPath;

/// A setting as one cluster would take it.
pub struct Review {
    pub operator: Operator,
    /// What the operator reads of it.
    pub providers: Vec<OidcProvider>,
    pub refusals: Vec<Refusal>,
    pub ignored: Vec<Ignored>,
    /// The fields whose gate may be off. `providers` has them.
    pub undecided: Vec<Undecided>,
    /// The fields that the cluster takes, and whose effect is not replayed.
    pub unreplayed: Vec<FieldPath>,
}

/// A field that has no effect, and gives no error.
#[derive(Clone)]
pub struct Ignored {
    pub field: FieldPath,
    pub cause: Cause,
}

/// Why a field has no effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// No release has it. With the known name that is nearly the same.
    Unknown(Option<&'static str>),
    Gate(Gate),
    /// The providers count only with `type: OIDC`.
    NoType,
}

/// A field whose gate may be off.
pub struct Undecided {
    pub field: FieldPath,
    pub gate: Gate,
}

/// For a setting that is still to be applied. `root` is its path in the object.
pub fn review(setting: &AuthenticationSpec, root: &FieldPath, operator: Operator) -> Review {
    let mut review = Review::new(operator);
    let providers = root.key("oidcProviders");
    match review.operator.availability(Gate::Providers) {
        Availability::Off => {
            review.refuse_lacking(Refuser::Api, providers, Gate::Providers);
            return review;
        }
        Availability::Undecided => review.undecided.push(Undecided {
            field: providers.clone(),
            gate: Gate::Providers,
        }),
        Availability::On => {}
    }
    let mut value = setting.written().clone();
    // A HostedCluster is stored by the management cluster, whose API has every release's fields.
    let is_hosted = review.operator.is_hosted;
    review.prune(&mut value, &TABLE.fields, root, !is_hosted);
    review.refusals = validation::refusals(&value, root, &review.operator);
    if is_hosted {
        review.check_as_hypershift(&value, &providers);
        review.prune(&mut value, &TABLE.fields, root, true);
    }
    if setting.kind().is_empty() && value.get("oidcProviders").is_some() {
        review.ignored.push(Ignored {
            field: providers,
            cause: Cause::NoType,
        });
    }
    review.providers = AuthenticationSpec::from(value).providers().into();
    review
}

/// For a setting that the API has stored, and so has validated.
pub fn review_stored(setting: &AuthenticationSpec, root: &FieldPath, operator: Operator) -> Review {
    let mut review = Review::new(operator);
    let mut value = setting.written().clone();
    // A standalone cluster stores only the fields that it has.
    if review.operator.is_hosted && !setting.providers().is_empty() {
        review.prune(&mut value, &TABLE.fields, root, true);
        review
            .ignored
            .retain(|ignored| matches!(ignored.cause, Cause::Gate(_)));
    }
    review.providers = AuthenticationSpec::from(value).providers().into();
    review
}

impl Review {
    fn new(operator: Operator) -> Self {
        Review {
            operator,
            providers: Vec::new(),
            refusals: Vec::new(),
            ignored: Vec::new(),
            undecided: Vec::new(),
            unreplayed: Vec::new(),
        }
    }

    fn refuse_lacking(&mut self, by: Refuser, field: FieldPath, gate: Gate) {
        self.refusals
            .push(Refusal::lacking(by, field, gate, &self.operator));
    }

    /// Removes the unknown fields, and if `applies_gates` those that this cluster lacks.
    fn prune(
        &mut self,
        object: &mut Value,
        known: &'static Fields,
        path: &FieldPath,
        applies_gates: bool,
    ) {
        let Value::Object(object) = object else {
            return;
        };
        object.retain(|key, value| {
            let field = path.key(key);
            let Some(row) = known.get(key) else {
                let cause = Cause::Unknown(nearest(key, known));
                self.ignored.push(Ignored { field, cause });
                return false;
            };
            if let Some(gate) = row.gate
                && applies_gates
                && !self.keeps(gate, value, &field)
            {
                return false;
            }
            match (value, &row.items) {
                (Value::Array(items), Some(item)) if !item.fields.is_empty() => {
                    for (index, value) in items.iter_mut().enumerate() {
                        self.prune(value, &item.fields, &field.index(index), applies_gates);
                    }
                }
                (value, _) if !row.fields.is_empty() => {
                    self.prune(value, &row.fields, &field, applies_gates)
                }
                _ => {}
            }
            true
        });
    }

    fn keeps(&mut self, gate: Gate, value: &Value, field: &FieldPath) -> bool {
        let field = field.clone();
        let availability = self.operator.availability(gate);
        match availability {
            _ if is_empty(value) => {}
            Availability::Off => self.ignored.push(Ignored {
                field,
                cause: Cause::Gate(gate),
            }),
            _ if gate == Gate::ExternalClaims => self.unreplayed.push(field),
            Availability::Undecided => self.undecided.push(Undecided { field, gate }),
            Availability::On => {}
        }
        availability != Availability::Off
    }

    /// HyperShift ignores most fields that its release lacks, and fails on these two.
    fn check_as_hypershift(&mut self, setting: &Value, providers: &FieldPath) {
        let (provider, path) = (&setting["oidcProviders"][0], providers.index(0));
        let is_off = |gate| self.operator.availability(gate) == Availability::Off;
        let (lacks_expressions, lacks_rules) = (is_off(Gate::Expressions), is_off(Gate::CelRules));
        let validates = !self.operator.is_before((4, 19));
        if lacks_expressions && provider["claimMappings"]["username"]["expression"].is_string() {
            let by = if validates {
                Refuser::Operator
            } else {
                Refuser::Server
            };
            self.refuse_lacking(
                by,
                path.below("claimMappings.username.expression"),
                Gate::Expressions,
            );
        }
        let rules = provider["claimValidationRules"].as_array();
        for (index, rule) in rules.into_iter().flatten().enumerate() {
            if lacks_rules && validates && rule["type"] == "CEL" {
                let field = path.key("claimValidationRules").index(index).key("cel");
                self.refuse_lacking(Refuser::Operator, field, Gate::CelRules);
            }
        }
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_empty),
        _ => false,
    }
}

/// The known name that differs in its case, or by a few letters.
fn nearest(key: &str, known: &'static Fields) -> Option<&'static str> {
    const MOST_EDITS: usize = 2;
    let key = key.to_lowercase();
    let edits = |name: &&String| strsim::damerau_levenshtein(&key, &name.to_lowercase());
    let candidates = known
        .keys()
        .filter(|name| name.len().abs_diff(key.len()) <= MOST_EDITS);
    let name = candidates.min_by_key(edits)?;
    (edits(&name) <= MOST_EDITS.min(name.len() / 3)).then_some(name)
}
