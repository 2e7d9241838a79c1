//! The checks: one for each topic, and the diagnosis that runs them.

pub mod apiserver;
pub mod csr;
mod diagnosis;
mod outcome;
mod question;
pub mod registry;
mod report;
mod view;

pub use diagnosis::diagnose;
pub use question::Question;
pub use report::{Check, Checks, ClusterFacts, Report, Status};
