//! Why CSRs are pending: replays the approver on each, then finds the cause behind each refusal.

mod approval;
mod approver;
mod causes;
mod change;
mod check;
pub mod commands;
mod facts;
mod findings;
mod gaps;
mod health;
mod impact;
mod index;
mod kubelets;
mod likeness;
mod mismatch;
mod owner;
mod providers;
mod replay;
mod rows;
mod selection;
mod trial;

pub use approver::rules_of;
pub use causes::pages;
pub use check::diagnose;
pub use replay::{Rule, RuleOutcome, TraceStep};
pub use rows::{CsrRow, CsrVerdict, ManualApproval};
pub use selection::Selection;
