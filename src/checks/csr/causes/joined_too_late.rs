//! The host asked more than two hours after its Machine was made.

use super::*;

const PAGE: Page = Page {
    code: "joined-too-late",
    topic: Topic::Csr,
    title: "The host asked more than two hours after its Machine was made",
    meaning: "The approver trusts a new node only for two hours from its Machine's creation. The host's first boot \
              came later. The API server stamps both times, so this is not the node's clock.",
    detection: "A client CSR's creation time is at or after the end of the window.",
    confirm: &[
        "oc get machines.machine.openshift.io -n openshift-machine-api",
        "oc describe csr CSR",
    ],
    fix: "Approve by hand or replace the Machine; waiting never helps. Find out what delayed the boot.",
};

pub static CAUSE: Cause = Cause::new(PAGE, |case| lateness(case).is_some(), explain);

fn lateness(case: &Case) -> Option<(jiff::Timestamp, jiff::SignedDuration)> {
    match case.refusal {
        Some(Refusal::OutsideWindow {
            created, closes, ..
        }) if created >= closes => Some((closes, created.duration_since(closes))),
        _ => None,
    }
}

fn explain(case: &Case) -> Explanation {
    let (closes, late) = lateness(case).unwrap_or_default();
    let summary = format!(
        "Host {} asked {} too late: the two hours from the creation of {} ended on {}. The API server stamps both \
         times, so this is a late first boot, not clock skew.",
        case.host(),
        words::duration(late),
        case.its_machine(),
        words::time(closes)
    );
    let fix = "Approve by hand, as below, or replace the Machine; waiting never helps. Find out what delayed the boot.";
    Explanation::new(summary, Fix::new(fix, [show_machine(case)])).citing(case.machine.map(
        |machine| {
            machine
                .metadata
                .old_cite("metadata.creationTimestamp", "the two hours start here")
        },
    ))
}
