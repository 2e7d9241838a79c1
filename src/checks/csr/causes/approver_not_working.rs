//! The approver is down, or cannot read what it needs.

use super::*;
use crate::checks::csr::replay::{Missing, Stop};

const PAGE: Page = Page {
    code: "approver-not-working",
    topic: Topic::Csr,
    title: "The approver is not running, or cannot judge",
    meaning: "Its pod is missing or restarting, it has lost its lease, or it cannot list Machines. The \
              machine-approver ClusterOperator reports healthy regardless, so that is no evidence.",
    detection: "Its container is not ready, its Deployment has no pod, or its log ends in a lost lease or a failed \
                list. Or its log runs on for minutes past a valid CSR without mentioning it.",
    confirm: &[
        "oc -n openshift-cluster-machine-approver get pods",
        "oc -n openshift-cluster-machine-approver logs deployment/machine-approver --all-containers --tail=50",
    ],
    fix: "Restore its scheduling or its access to the API. It looks at every pending CSR when it starts, after \
          waiting a couple of minutes for its lease.",
};

pub static CAUSE: Cause = Cause {
    severity,
    recurs: true,
    role: Role::Blockade,
    ..Cause::new(PAGE, applies, explain)
};

fn lacks_machine_api(case: &Case) -> bool {
    case.replay
        .is_some_and(|replay| replay.outcome == Err(Stop::Unknown(Missing::MachineApi)))
}

/// The log began before the CSR and went on well past it without a word about it.
fn is_overlooked(case: &Case) -> bool {
    let Some(created) = case.csr.and_then(|csr| csr.metadata.creation_timestamp) else {
        return false;
    };
    let spans_it = |log: &crate::logs::approver::ApproverLog| {
        let [first, last] = [&log.first, &log.last]
            .map(|end| end.as_ref().and_then(|quote| quote.time(case.scene.now())));
        first.is_some_and(|first| first < created)
            && last.is_some_and(|last| last.duration_since(created) > awaiting_approver::GRACE)
    };
    // Pasted lines are an excerpt, so their silence means nothing.
    let is_whole_log = case
        .scene
        .snapshot
        .pods
        .is_complete_in(&case.scene.cluster.approver_namespace);
    case.would_pass()
        && !case.is_what_if()
        && case.history.is_none()
        && is_whole_log
        && case.scene.cluster.logs.first().is_some_and(spans_it)
}

fn applies(case: &Case) -> bool {
    case.refusal.is_none()
        && (case.scene.outage.is_some() || lacks_machine_api(case) || is_overlooked(case))
}

/// With no CSR waiting, nothing has gone wrong yet.
fn severity(case: &Case) -> Severity {
    let is_none_waiting =
        case.scene.snapshot.csrs.is_complete() && case.scene.newest_pending.is_empty();
    if is_none_waiting && case.csr.is_none() {
        Severity::Warning
    } else {
        Severity::Error
    }
}

fn explain(case: &Case) -> Explanation {
    let (what, basis, evidence) = match case.scene.outage.clone() {
        Some(outage) => (outage.what, outage.basis, outage.evidence),
        None if lacks_machine_api(case) => (
            "This release fails on every CSR when the Machine API is absent.".into(),
            Basis::Replay,
            Vec::new(),
        ),
        None => {
            let end = case
                .scene
                .cluster
                .logs
                .first()
                .and_then(|log| log.last.as_ref())
                .map(|last| last.old_cite("the log runs on to here without naming the CSR"));
            (
                format!(
                    "The request of {} would pass, but its log never mentions it.",
                    case.host()
                ),
                Basis::Log,
                end.into_iter().collect(),
            )
        }
    };

    let commands = [
        format!("oc {} get pods -o wide", case.scene.in_approver_namespace()),
        format!(
            "{} --all-containers --tail=50",
            case.scene.approver_command("logs")
        ),
    ];
    let cannot_list = what.contains("ailed to list") || lacks_machine_api(case);
    let explanation = Explanation::new(
        format!("The approver is not working. {what}"),
        Fix::new(PAGE.fix, commands),
    )
    .citing(evidence);
    let explanation = Explanation {
        basis: Some(basis),
        impact: Some("No node can join or renew its serving certificate.".into()),
        ..explanation
    };
    if cannot_list {
        explanation.advised(case, Situation::ApproverDown)
    } else {
        explanation
    }
}
