//! The further requests that have a finding's cause. Each format decides how many it names.

use super::text::{Text, Untrusted};

/// A request that the finding's headline does not describe.
#[derive(Clone, Debug)]
pub struct FurtherRequest {
    /// The short name of its node, or else the CSR's. `None` if an earlier request has the same.
    pub sender: Option<Untrusted>,
    /// The node's full name, with the name or address that was refused.
    pub description: Text,
    pub ban: Option<Ban>,
}

/// A request that must not be approved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    /// `the serving CSR of worker-5`.
    pub request: Text,
    pub reason: Text,
}
