//! What a report says of each CSR.

use super::Safety;
use super::{CsrState, Evidence, Reason, SanKind};
use crate::checks::csr::{CsrVerdict, Rule, RuleOutcome as StepOutcome};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

/// One CSR. From `verdict` on, fields are null or empty unless it is pending.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CsrRow {
    pub name: String,
    #[schemars(with = "Option<String>")]
    pub created_at: Option<Timestamp>,
    pub signer: Option<String>,
    pub requester: Option<String>,
    pub node: Option<String>,
    pub machine: Option<String>,
    pub hosted_cluster: Option<String>,
    pub state: CsrState,
    /// The component that should approve it, or `person`.
    pub owner: &'static str,
    pub sans: Vec<SanRow>,
    pub verdict: Option<CsrVerdict>,
    pub reason: Option<Reason>,
    pub code: Option<&'static str>,
    pub manual_approval: Option<ManualApproval>,
    pub trace: Vec<Step>,
    /// The approver's log lines about it. Filled only with `--name` or `--node`.
    pub log_lines: Vec<Evidence>,
}

/// A name in a request, and who else has it.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SanRow {
    #[serde(rename = "type")]
    pub kind: SanKind,
    pub value: String,
    pub on_machine: Option<bool>,
    pub on_node: Option<bool>,
    pub in_current_certificate: Option<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct ManualApproval {
    pub safety: Safety,
    /// Whether later requests of this node then pass on their own.
    pub lasts: Option<bool>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Step {
    pub rule: Rule,
    pub outcome: StepOutcome,
    pub detail: String,
}
