//! What a report says of each control plane.

use super::PodState;
pub use crate::checks::apiserver::ApiserverVerdict;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ApiserverRow {
    /// Null for a lone `--auth-config`, and for text that names none.
    pub namespace: Option<String>,
    pub hosted_cluster: Option<String>,
    pub verdict: ApiserverVerdict,
    pub reason: Option<&'static str>,
    pub errors: Vec<FieldError>,
    pub pods: Vec<PodRow>,
    /// Whether an external OIDC issuer is configured.
    pub external_oidc: Option<bool>,
    /// The Kubernetes release whose rules were replayed.
    pub kubernetes: String,
    /// Those rules stand in for a release that is unknown, or outside the ones that mgwhy has.
    pub rules_assumed: bool,
}

/// One of the server's complaints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct FieldError {
    /// The path in the authentication configuration, if the complaint has one.
    pub field: Option<String>,
    pub message: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PodRow {
    pub name: String,
    pub node: Option<String>,
    pub revision: Option<u32>,
    pub state: PodState,
    pub restarts: Option<u32>,
}
