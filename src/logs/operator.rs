//! What operators say about the OIDC setting, in their logs and conditions.

use crate::cluster::Condition;

/// Where an operator's complaint about the CA ConfigMap's key begins.
pub fn missing_ca_key(text: &str) -> Option<usize> {
    const ABOUT_OIDC: [&str; 4] = [
        "issuer certificate authority",
        "ExternalOIDC",
        "authentication config",
        "openshift-config/",
    ];
    if !text.contains("ca-bundle.crt") || !ABOUT_OIDC.iter().any(|words| text.contains(words)) {
        return None;
    }
    let complaint = text
        .find("does not contain key")
        .or(text.find("missing or empty"))?;
    Some(text[..complaint].rfind("configmap").unwrap_or(complaint))
}

/// What an operator has against the OIDC setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complaint {
    MissingCaKey,
    /// Some other trouble with a ConfigMap, usually that it does not exist.
    ConfigMap,
    Other,
}

impl Complaint {
    /// `ca_config_map` is the one that the setting names.
    pub fn of(condition: &Condition, ca_config_map: Option<&str>) -> Option<Self> {
        let has = |words: &str| condition.message.contains(words);
        let is_about_oidc = match (condition.kind.as_str(), condition.status.as_str()) {
            ("ExternalOIDCControllerDegraded", "True") => true,
            // These carry any error, so the message must show what it is about.
            (
                "ValidConfiguration"
                | "ValidHostedControlPlaneConfiguration"
                | "ReconciliationSucceeded",
                "False",
            )
            | ("ConfigObservationDegraded", "True") => {
                ["jwt[", "authentication", "auth-config", "issuer"]
                    .into_iter()
                    .any(has)
                    || (has("configmap") && ca_config_map.is_some_and(has))
            }
            _ => false,
        };
        if !is_about_oidc {
            None
        } else if missing_ca_key(&condition.message).is_some() {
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
    condition.kind == "StaticPodsDegraded"
        && condition.status == "True"
        && has("container \"kube-apiserver\"")
        && (has("CrashLoopBackOff") || has("is terminated"))
}
