//! It would pass now, but the approver has stopped looking at it.

use super::*;

const PAGE: Page = Page {
    code: "not-retried",
    topic: Topic::Csr,
    title: "It would pass now, but the approver will not look again",
    meaning: "The approver refused this CSR for a reason that it does not retry, or gave up after its retries. The \
              reason has since gone. It looks again only when it restarts or resyncs its cache, which takes up to \
              about ten hours.",
    detection: "The replay approves, and the log's last word is a refusal that this release does not retry.",
    confirm: &[
        "oc -n openshift-cluster-machine-approver logs deployment/machine-approver --all-containers | grep CSR",
    ],
    fix: "Wait up to 15 minutes for the kubelet's next CSR, or restart the approver.",
};

pub static CAUSE: Cause = Cause {
    severity: |_| Severity::Warning,
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    case.would_pass()
        && !case.is_what_if()
        && case
            .logged()
            .is_some_and(|logged| !case.is_retried(&logged.refusal))
}

fn explain(case: &Case) -> Explanation {
    let summary = format!(
        "The request of {} would pass now, but the approver refused it earlier and does not retry that refusal.",
        case.host()
    );
    Explanation::new(
        summary,
        Fix::new(PAGE.fix, [case.scene.approver_command("rollout restart")]),
    )
}
