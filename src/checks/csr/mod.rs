//! Why CSRs are pending: replays the approver on each, then finds the cause behind each refusal.

mod approval;
mod approver;
mod causes;
mod change;
mod check;
mod commands;
mod facts;
mod findings;
mod gaps;
mod health;
mod impact;
mod index;
mod kubelets;
mod likeness;
mod mismatch;
mod nodes;
mod owner;
mod providers;
mod replay;
mod rows;
mod selection;
mod timeline;
mod trial;

pub use approver::{rules_of, would_pass};
pub use causes::{DENIED_PAGE, denial_advice, pages};
pub use check::diagnose;
pub use commands::{collect_guest, collect_standalone, use_recovery_kubeconfig};
pub use gaps::nothing_collected;
pub use health::is_approver_seen_to_run;
pub use nodes::{NodeRow, Request, RequestedName};
pub use replay::{Rule, RuleOutcome};
pub use rows::{CsrRow, CsrVerdict};
pub use selection::Selection;
