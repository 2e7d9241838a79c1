//! Groups, usages or subject are not those of a kubelet.

use super::*;

const PAGE: Page = Page {
    code: "malformed-request",
    topic: Topic::Csr,
    title: "The request's groups, usages or subject are wrong",
    meaning: "The CSR is for a kubelet signer, but is not what a kubelet of this release sends. It was made by hand \
              or by another program, or by a kubelet that is newer than the approver.",
    detection: "The approver stops at the requester, the groups, the usages, the subject or the PEM, and no other \
                component owns the CSR.",
    confirm: &[
        "oc describe csr CSR",
        "oc get csr CSR -o jsonpath='{.spec.groups} {.spec.usages}'",
    ],
    fix: "Find out who sends it. If it is a kubelet that asks for two usages of an approver before 4.13, bring both \
          to the same version.",
};

pub static CAUSE: Cause = Cause {
    danger: |case| {
        (!asks_for_two_usages(case)).then_some("no kubelet of this release sends such a request.")
    },
    recurs: true,
    ..Cause::new(PAGE, |case| fault(case).is_some(), explain)
};

fn fault(case: &Case) -> Option<String> {
    Some(match case.refusal.as_ref()? {
        Refusal::Invalid(why) => why.describe().into(),
        Refusal::Unparsable(_) => "spec.request cannot be parsed".into(),
        Refusal::NotBootstrapper => {
            "its requester is not the node bootstrapper with exactly its three groups".into()
        }
        Refusal::OtherRequester | Refusal::OtherSigner => {
            "its requester and groups do not fit its signer".into()
        }
        _ => return None,
    })
}

fn asks_for_two_usages(case: &Case) -> bool {
    let is_modern = |usages: &Vec<String>| {
        usages.len() == 2
            && usages.contains(&"digital signature".into())
            && usages
                .iter()
                .any(|usage| usage == "client auth" || usage == "server auth")
    };
    let is_about_usages = case.refusal
        == Some(Refusal::Invalid(
            crate::logs::approver::Malformation::Usages,
        ));
    let may_be_old = case.scene.release.is_none()
        || !case
            .scene
            .rules()
            .have(crate::checks::csr::replay::Behaviour::TwoUsages);
    is_about_usages
        && may_be_old
        && case
            .csr
            .and_then(|csr| csr.usages.as_ref())
            .is_none_or(is_modern)
}

fn explain(case: &Case) -> Explanation {
    let who = case
        .csr
        .and_then(|csr| csr.username.as_deref())
        .or(case.node_name)
        .map(|who| format!(" from {who}"))
        .unwrap_or_default();
    let summary = format!(
        "The request{who} is not what the approver expects of a kubelet: {}.",
        fault(case).unwrap_or_default()
    );
    let describe = case
        .name
        .map(|name| format!("oc describe {}", shell::quote(&format!("csr/{name}"))));
    let explanation = Explanation::new(summary, Fix::new("Find out what sends it.", describe))
        .citing(
            case.csr
                .map(|csr| csr.metadata.old_cite("spec.username", "the requester")),
        );
    if asks_for_two_usages(case) {
        explanation.advised(case, Situation::TwoUsages)
    } else {
        explanation
    }
}
