//! From an Authentication or a HostedCluster to kube-apiserver's configuration: what the API
//! stores, and what the release's operator writes.

mod config;
mod operator;
mod refusal;
mod review;
mod table;
mod validation;

pub use config::{config, field_in_object};
pub use operator::{Availability, Operator};
pub use refusal::{Refusal, Refuser};
pub use review::{Cause, Ignored, Review, Undecided, review, review_stored};
pub use table::Gate;
