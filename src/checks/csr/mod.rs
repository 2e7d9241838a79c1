//! Why CSRs are pending: replays the approver on each, then finds the cause behind each refusal.

mod approval;
mod approval_advice;
mod approver_downtime;
mod approver_setup;
mod causes;
mod check;
mod cluster_index;
mod examined_csr;
mod findings;
mod fix_trial;
mod gaps;
mod impact;
pub mod joins;
mod kubelet_certificates;
mod log_agreement;
mod mismatch;
mod nodes;
mod owner;
mod pending_by_node;
mod platforms;
mod requested_names;
mod rows;
mod selection;
mod similar_machines;
mod snapshot_edit;
mod timeline;

pub use crate::replay::approver::{Rule, RuleOutcome};
pub use approver_downtime::is_approver_seen_to_run;
pub use approver_setup::{rules_of, would_pass};
pub use causes::pages;
pub use check::diagnose;
pub use gaps::nothing_collected;
pub use kubelet_certificates::newest_csrs;
pub use nodes::{NodeRow, Request, RequestedName};
pub use rows::{CsrRow, CsrVerdict};
pub use selection::Selection;
