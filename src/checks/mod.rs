//! The checks: one for each topic, and the diagnosis that runs them.

pub mod apiserver;
pub mod csr;
mod diagnosis;
pub mod registry;
mod view;

pub use diagnosis::{Question, diagnose};
