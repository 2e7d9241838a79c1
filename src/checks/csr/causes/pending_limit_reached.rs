//! So many CSRs are pending that the approver judges none.

use super::*;
use crate::cluster::Csr;

const PAGE: Page = Page {
    code: "pending-limit-reached",
    topic: Topic::Csr,
    title: "Too many CSRs are pending, so the approver ignores them all",
    meaning: "When the CSRs of the last hour outnumber the Machines or Nodes by more than 100, the approver refuses \
              every CSR, valid ones too. A stuck kubelet asks every 15 minutes, so a few dozen suffice. It is usually \
              a second fault on top of a first.",
    detection: "The replayed count is over the limit, or the log says so. Each CSR is also judged as if there were no \
                limit, and what it then meets is a finding of its own.",
    confirm: &[
        "oc get csr --no-headers | grep -c Pending",
        "oc -n openshift-cluster-machine-approver logs deployment/machine-approver --all-containers | grep 'Max \
         pending'",
    ],
    fix: "Mend the first cause, delete the pending kubelet CSRs so that each kubelet files one anew, and scale up in \
          steps.",
};

pub static CAUSE: Cause = Cause {
    changes,
    recurs: true,
    role: Role::Blockade,
    ..Cause::new(
        PAGE,
        |case| matches!(case.refusal, Some(Refusal::TooManyPending { .. })),
        explain,
    )
};

/// After the deletion each kubelet has one CSR, like its newest.
fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    let is_newest = |csr: &Csr| {
        csr.node()
            .zip(csr.purpose())
            .and_then(|key| case.scene.newest_pending.get(&key))
            .is_none_or(|newest| newest.name() == csr.name())
    };
    case.csr
        .filter(|csr| !is_newest(csr))
        .map(Change::DeleteCsr)
        .into_iter()
        .collect()
}

fn explain(case: &Case) -> Explanation {
    let Some(Refusal::TooManyPending { pending, limit }) = case.refusal else {
        return Explanation::default();
    };
    let counted = || {
        case.scene
            .snapshot
            .csrs
            .iter()
            .filter(|csr| case.scene.replayer.counts_as_pending(csr))
    };
    let foreign = counted()
        .filter(|csr| crate::checks::csr::owner::of_request(csr).is_some())
        .count();
    let pile = match (
        foreign,
        case.replay.is_some_and(|replay| {
            !matches!(
                replay.past_limit,
                Err(crate::checks::csr::replay::Stop::Unknown(_))
            )
        }),
    ) {
        (1.., _) => {
            format!("{foreign} of them belong to other components, which this release counts too.")
        }
        (0, true) => "Any other finding here says what a CSR would meet without the limit.".into(),
        (0, false) => "The input may not show what piled them up.".into(),
    };
    let summary = format!(
        "The approver ignores all CSRs: {pending} were made in the last hour, and its limit is {limit}. {pile}"
    );
    let (fix, command) = match foreign * 2 > pending {
        true => (
            "Get the other components to approve or withdraw their CSRs, or update.",
            "oc get csr --sort-by=.spec.signerName",
        ),
        false => (
            "Mend what piled them up, or the pile returns. Then delete the pending kubelet CSRs; each kubelet files \
             one anew.",
            "oc get csr | grep 'kubelet.*Pending' | cut -d' ' -f1 |\n  xargs -r oc delete csr",
        ),
    };
    let impact = Some("No node can join or renew its serving certificate.".into());
    Explanation {
        impact,
        ..Explanation::new(summary, Fix::new(fix, [command.into()]))
            .advised(case, Situation::PendingLimit)
            .assuming("each kubelet then has one CSR pending")
    }
}
