//! Approved, but the signer has issued nothing.

use super::*;
use jiff::SignedDuration;

const PAGE: Page = Page {
    code: "approved-but-not-signed",
    topic: Topic::Csr,
    title: "It is approved, but no certificate was issued",
    meaning: "The approver has done its part. kube-controller-manager signs for the kubernetes.io signers, and it is \
              not running or cannot use its CA.",
    detection: "The CSR has an Approved condition, no certificate and no Failed condition. It is a warning in the \
                first minute after the approval.",
    confirm: &[
        "oc get clusteroperator kube-controller-manager",
        "oc -n openshift-kube-controller-manager get pods",
    ],
    fix: "Repair kube-controller-manager or its csr-signer secret. Approving again does nothing.",
};

pub static CAUSE: Cause = Cause {
    severity: |case| {
        if is_fresh(case) {
            Severity::Warning
        } else {
            Severity::Error
        }
    },
    role: Role::Bystander,
    ..Cause::new(PAGE, |case| case.state() == CsrState::Approved, explain)
};

fn is_fresh(case: &Case) -> bool {
    let waited = case
        .csr
        .and_then(|csr| Some(case.scene.now()?.duration_since(csr.approved_at()?)))
        .or(case.age());
    waited.is_some_and(|waited| waited < SignedDuration::from_mins(1))
}

fn explain(case: &Case) -> Explanation {
    let signer = case
        .csr
        .and_then(|csr| csr.signer.as_deref())
        .filter(|signer| !signer.starts_with("kubernetes.io/"));
    let whose = case
        .node_name
        .map(|node| format!(" for node {node}"))
        .unwrap_or_default();
    let fresh = if is_fresh(case) {
        " The approval is under a minute old, so the certificate may be on its way."
    } else {
        ""
    };
    let summary = format!(
        "It is approved{whose}, but {} has not signed it.{fresh}",
        signer.unwrap_or("kube-controller-manager")
    );
    let fix = match signer {
        Some(signer) => Fix::new(
            format!("Look at the controller behind {signer}. Approving again does nothing."),
            [],
        ),
        None => Fix::new(
            PAGE.fix,
            PAGE.confirm.iter().map(|command| command.to_string()),
        ),
    };
    let place = case.csr.map(|csr| {
        csr.metadata
            .old_cite("status.conditions", "approved, with no status.certificate")
    });
    Explanation {
        basis: Some(Basis::Status),
        ..Explanation::new(summary, fix).citing(place)
    }
}
