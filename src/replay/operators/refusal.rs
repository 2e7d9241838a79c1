//! A field that the API or an operator refuses.

use super::operator::Operator;
use super::table::Gate;
use crate::finding::{FieldPath, Text};

/// A field that keeps the setting from taking effect.
pub struct Refusal {
    pub by: Refuser,
    pub field: FieldPath,
    /// The rest of a sentence that starts with the field.
    pub why: Text,
    /// Set if a release with this gate takes the field.
    pub lacking: Option<Gate>,
}

/// Where a setting stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refuser {
    Api,
    Operator,
    /// The operator writes a configuration on which kube-apiserver exits.
    Server,
}

impl Refusal {
    pub(super) fn lacking(by: Refuser, field: FieldPath, gate: Gate, operator: &Operator) -> Self {
        Refusal {
            by,
            field,
            why: operator.lack(gate),
            lacking: Some(gate),
        }
    }
}
