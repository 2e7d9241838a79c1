//! What operators say about the OIDC setting, in their conditions.

use crate::catalogue::{self, Signal};
use crate::cluster::Condition;

/// What an operator has against the OIDC setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complaint {
    MissingCaKey,
    /// Some other trouble with a ConfigMap, usually that it does not exist.
    ConfigMap,
    Other,
}

/// Words that only an error about the OIDC setting has.
const ABOUT_THE_SETTING: [&str; 6] = [
    "jwt[",
    "auth-config",
    "authentication config",
    "configuration.authentication",
    "oidcProviders",
    "issuer certificate authority",
];

/// Whether the condition is this one and true. A ClusterOperator has each as a line of its own
/// `Degraded`.
fn is_degraded(condition: &Condition, kind: &str) -> bool {
    let is_among_lines = || {
        let mut lines = condition.message.lines();
        lines.any(|line| line.split_once(": ").is_some_and(|(lead, _)| lead == kind))
    };
    condition.status == "True"
        && (condition.kind == kind || (condition.kind == "Degraded" && is_among_lines()))
}

impl Complaint {
    /// `ca_config_map` is the one that the setting names.
    pub fn of(condition: &Condition, ca_config_map: Option<&str>) -> Option<Self> {
        let has = |words: &str| condition.message.contains(words);
        let is_false = |kind: &str| condition.kind == kind && condition.status == "False";
        // These carry any error, such as a registry's "authentication required", so the message
        // must show what it is about.
        let is_general = is_false("ValidConfiguration")
            || is_false("ValidHostedControlPlaneConfiguration")
            || is_false("ReconciliationSucceeded")
            || is_degraded(condition, "ConfigObservationDegraded");
        let names_the_setting = ABOUT_THE_SETTING.into_iter().any(has)
            || (has("configmap") && ca_config_map.is_some_and(has));
        let is_about_oidc = is_degraded(condition, "ExternalOIDCControllerDegraded")
            || (is_general && names_the_setting);
        if !is_about_oidc {
            None
        } else if catalogue::find(&condition.message, |rule| {
            rule.means == Some(Signal::MissingCaKey)
        })
        .is_some()
        {
            Some(Complaint::MissingCaKey)
        } else if has("configmap") {
            Some(Complaint::ConfigMap)
        } else {
            Some(Complaint::Other)
        }
    }
}

/// Whether a condition of the kube-apiserver operator says that the server's container crashes.
pub fn reports_crash(condition: &Condition) -> bool {
    let has = |words| condition.message.contains(words);
    is_degraded(condition, "StaticPodsDegraded")
        && has("container \"kube-apiserver\"")
        && (has("CrashLoopBackOff") || has("is terminated"))
}
