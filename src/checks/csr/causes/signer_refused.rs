//! The signer is stricter than the approver.

use super::*;

const PAGE: Page = Page {
    code: "signer-refused",
    topic: Topic::Csr,
    title: "The signer refused an approved CSR",
    meaning: "kube-controller-manager checks a request again before it signs, and more strictly: exactly one \
              organization, exact usages, no e-mail or URI names, and at least one name in a serving request.",
    detection: "The CSR has a Failed condition, whose message names the broken rule.",
    confirm: &["oc get csr CSR -o jsonpath='{.status.conditions}'"],
    fix: "Correct whatever makes the request. A failed CSR cannot be revived.",
};

pub static CAUSE: Cause = Cause {
    role: Role::Bystander,
    ..Cause::new(PAGE, |case| case.state() == CsrState::Failed, explain)
};

fn explain(case: &Case) -> Explanation {
    let failure = case.csr.and_then(|csr| {
        Some((
            csr,
            csr.conditions
                .iter()
                .enumerate()
                .find(|(_, condition)| condition.kind == "Failed")?,
        ))
    });
    let why = failure.map_or("the input does not show why", |(_, (_, condition))| {
        &condition.message
    });
    let whose = case
        .node_name
        .map(|node| format!(" of node {node}"))
        .unwrap_or_default();
    let place = failure.map(|(csr, (index, _))| {
        csr.metadata.old_cite(
            &format!("status.conditions[{index}].message"),
            "the signer's reason",
        )
    });
    let describe = case
        .name
        .map(|name| format!("oc get {} -o yaml", shell::quote(&format!("csr/{name}"))));
    let explanation = Explanation::new(
        format!("The signer refused the request{whose}: {why}."),
        Fix::new(PAGE.fix, describe),
    );
    Explanation {
        basis: Some(Basis::Status),
        ..explanation.citing(place)
    }
}
