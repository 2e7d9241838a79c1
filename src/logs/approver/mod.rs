//! What cluster-machine-approver's log says of each CSR and each kubelet.

mod event;
mod fold;
mod kubelets;
mod log;
mod quoted;
mod refusal;

pub use event::{DialFailure, Trouble};
pub use fold::Fold;
pub use log::{ApproverLog, Dial, Health, History, LoggedRefusal, Outage, Served};
pub use refusal::{Malformation, Refusal};
