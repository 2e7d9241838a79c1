//! A change in the JSON report of `mgwhy compare`.

use crate::checks::{self, ChangeState};
use crate::finding::{Text, Untrusted};
use schemars::JsonSchema;
use serde::Serialize;

/// What became of one error or warning.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Change<'a> {
    code: &'static str,
    /// A node, a Machine, a hosted cluster or a control plane's namespace.
    subject: &'a Untrusted,
    hosted_cluster: &'a Option<Untrusted>,
    change: ChangeState,
    /// What shows that it is fixed, or why that is unknown.
    why: &'a Option<Text>,
}

impl<'a> Change<'a> {
    pub fn new(change: &'a checks::Change) -> Self {
        Change {
            code: change.cause.code,
            subject: &change.subject,
            hosted_cluster: &change.hosted_cluster,
            change: change.state,
            why: &change.why,
        }
    }
}
