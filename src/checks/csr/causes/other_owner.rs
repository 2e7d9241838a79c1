//! Another component approves this kind of CSR.

use super::*;
use crate::checks::csr::owner::PERSON;
use crate::cluster::Pod;

const PAGE: Page = Page {
    code: "other-owner",
    topic: Topic::Csr,
    title: "Another component approves this CSR",
    meaning: "cluster-machine-approver handles only a node's first client certificate and its serving certificates. \
              OVN-Kubernetes, Multus, monitoring, kubelet client renewals, Windows hosts, Karpenter, ACM and \
              HyperShift's break-glass requests each have their own approver.",
    detection: "By signer, subject, requester and labels. It is an error if the input shows that none of the owner's \
                pods is ready, and a warning if an owner that approves at once has let it wait.",
    confirm: &["oc describe csr CSR"],
    fix: "Look at the owner that the finding names, not at cluster-machine-approver.",
};

pub static CAUSE: Cause = Cause {
    severity,
    role: Role::Bystander,
    ..Cause::new(PAGE, |case| case.owner.is_some(), explain)
};

/// The owner's pods, if the input has any. Installers and guards share a namespace with kube-controller-manager.
fn pods<'a>(case: &Case<'a>) -> Vec<&'a Pod> {
    let Some(namespace) = case.owner.and_then(|owner| owner.namespace) else {
        return Vec::new();
    };
    let is_helper = |pod: &Pod| {
        [
            "-guard-",
            "installer-",
            "revision-pruner-",
            "iptables-alerter-",
        ]
        .iter()
        .any(|word| pod.metadata.name.contains(word))
    };
    case.scene
        .snapshot
        .pods
        .within(namespace)
        .filter(|pod| !pod.is_finished() && !is_helper(pod))
        .collect()
}

fn is_running(case: &Case) -> Option<bool> {
    let pods = pods(case);
    (!pods.is_empty()).then(|| pods.iter().any(|pod| pod.is_ready()))
}

fn severity(case: &Case) -> Severity {
    let has_waited = case.owner.is_some_and(|owner| owner.is_prompt)
        && case.age().is_some_and(|age| age > awaiting_approver::GRACE);
    match is_running(case) {
        Some(false) => Severity::Error,
        _ if has_waited => Severity::Warning,
        _ => Severity::Info,
    }
}

fn explain(case: &Case) -> Explanation {
    let Some(owner) = case.owner else {
        return Explanation::default();
    };
    let state = match is_running(case) {
        _ if owner.name == PERSON => "",
        Some(true) => " That is running.",
        Some(false) => " None of its pods is ready.",
        None => " The input does not show whether that runs.",
    };
    let who = if owner.name == PERSON {
        "A person".into()
    } else {
        format!("Not cluster-machine-approver but {}", owner.name)
    };
    let summary = format!("It is {}. {who} approves it.{state}", owner.request);
    let fix = match owner.namespace {
        Some(namespace) => Fix::new(
            format!("If it stays pending, look at {} and its log.", owner.name),
            [format!("oc -n {namespace} get pods")],
        ),
        None => Fix::new(
            "Ask whoever made the request.",
            case.name
                .map(|name| format!("oc describe {}", shell::quote(&format!("csr/{name}")))),
        ),
    };
    let down = pods(case)
        .into_iter()
        .find(|_| is_running(case) == Some(false))
        .map(|pod| {
            pod.metadata
                .old_cite("status.containerStatuses", "the owner is not ready")
        });
    let explanation = Explanation::new(summary, fix)
        .citing(down)
        .citing(case.csr.map(|csr| {
            csr.metadata
                .old_cite("spec.signerName", format!("a request for {}", owner.name))
        }));
    Explanation {
        impact: Some("The requester gets no certificate until its owner approves.".into()),
        ..explanation
    }
}
