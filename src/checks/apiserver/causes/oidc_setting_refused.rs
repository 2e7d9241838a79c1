//! An operator refuses the setting before it reaches the server.

use super::*;
use crate::cluster::{Condition, Meta};

const PAGE: Page = Page {
    code: "oidc-setting-refused",
    topic: Topic::Apiserver,
    title: "An operator refuses the OIDC setting",
    meaning: "From 4.19 the operators validate the setting first, and on a standalone cluster also contact the \
              issuer. A mistake then shows in a condition, and the server keeps its old configuration.",
    detection: "ValidConfiguration or ReconciliationSucceeded is False on the HostedCluster, or \
                ExternalOIDCControllerDegraded or ConfigObservationDegraded is True on an operator, with a message \
                about authentication.",
    confirm: &[
        "oc -n NAMESPACE get hostedcluster NAME -o jsonpath='{.status.conditions}'",
        "oc get clusteroperator authentication kube-apiserver",
    ],
    fix: "Correct what the condition names in the HostedCluster or the Authentication object.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

/// The messages of conditions that report a refused OIDC setting, each with its place.
pub fn complaints(plane: &Plane) -> Vec<(String, Evidence)> {
    let hosted = plane
        .hosted
        .iter()
        .flat_map(|hosted| hosted.cluster.into_iter().chain(hosted.control_plane))
        .map(|object| (&object.metadata, &object.status.conditions));
    let operators = plane
        .snapshot
        .auth_operators
        .iter()
        .chain(plane.operator())
        .filter(|_| !plane.is_hosted())
        .map(|object| (&object.metadata, &object.status.conditions));
    let names_its_ca = |message: &str| {
        plane
            .ca_config_map(0)
            .is_some_and(|(name, _)| message.contains("configmap") && message.contains(name))
    };
    let is_complaint = |condition: &Condition| match (&*condition.kind, &*condition.status) {
        ("ExternalOIDCControllerDegraded", "True") => true,
        (
            "ValidConfiguration"
            | "ValidHostedControlPlaneConfiguration"
            | "ReconciliationSucceeded",
            "False",
        )
        | ("ConfigObservationDegraded", "True") => {
            has_any(
                &condition.message,
                &["jwt[", "authentication", "auth-config", "issuer"],
            ) || names_its_ca(&condition.message)
        }
        _ => false,
    };
    let of_object = |(meta, conditions): (&Meta, &Vec<Condition>)| -> Vec<(String, Evidence)> {
        let found = conditions
            .iter()
            .enumerate()
            .filter(|(_, condition)| is_complaint(condition));
        found
            .map(|(index, condition)| {
                (
                    format!("{}: {}", condition.kind, condition.message),
                    meta.old_cite(
                        &format!("status.conditions[{index}].message"),
                        "the operator's complaint",
                    ),
                )
            })
            .collect()
    };
    hosted.chain(operators).flat_map(of_object).collect()
}

fn detect(plane: &Plane, _: &[Instance]) -> Option<Finding> {
    let has_own_finding = |message: &str| {
        crate::logs::operator::missing_ca_key(message).is_some()
            || (message.contains("configmap") && ca_configmap_missing::absent(plane).is_some())
    };
    let (message, place) = complaints(plane)
        .into_iter()
        .find(|(message, _)| !has_own_finding(message))?;
    let (object, for_oc) = plane.editable();
    let summary = format!(
        "The operator refuses the OIDC setting of {object}. {}",
        crate::report::secrets::withheld(&words::shortened(&message))
    );
    Some(standing_finding(
        &PAGE,
        Basis::Status,
        summary,
        place,
        "Nothing crashes, but the setting does not take effect.",
        Fix::new(PAGE.fix, [format!("oc edit {for_oc}")]),
    ))
}
