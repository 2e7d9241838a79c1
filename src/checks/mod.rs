//! The checks: one for each topic, and the diagnosis that runs them.

pub mod apiserver;
mod circumstances;
mod compare;
mod comparison;
pub mod csr;
mod diagnosis;
pub mod distributions;
pub mod login;
mod outcome;
mod question;
pub mod registry;
mod report;
mod symptoms;
mod timeline;
mod view;

pub use compare::compare;
pub use comparison::{Change, ChangeState, Comparison};
pub use diagnosis::diagnose;
pub use question::Question;
pub use report::{Check, Checks, ClusterFacts, Report, Status};
