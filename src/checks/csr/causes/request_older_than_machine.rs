//! The request was made before its Machine.

use super::*;

const PAGE: Page = Page {
    code: "request-older-than-machine",
    topic: Topic::Csr,
    title: "The request was made before its Machine",
    meaning: "The approver allows a client CSR to precede its Machine by under ten seconds. This one is older: the \
              Machine was made or re-created after the host had booted, or the control plane's clocks differ.",
    detection: "A client CSR's creation time is at or before the start of the window.",
    confirm: &[
        "oc get machines.machine.openshift.io -n openshift-machine-api",
        "oc get csr --sort-by=.metadata.creationTimestamp",
    ],
    fix: "A running kubelet asks again within 15 minutes, and that request passes if it falls within two hours of the \
          Machine. If new requests are refused too, compare the control plane's clocks.",
};

pub static CAUSE: Cause = Cause::new(
    PAGE,
    |case| matches!(case.refusal, Some(Refusal::OutsideWindow { .. })),
    explain,
);

fn explain(case: &Case) -> Explanation {
    let early = match case.refusal {
        Some(Refusal::OutsideWindow { created, opens, .. }) => {
            opens.duration_since(created) + jiff::SignedDuration::from_secs(10)
        }
        _ => jiff::SignedDuration::ZERO,
    };
    let summary = format!(
        "Host {} asked {} before {} was made. The Machine was re-created, or the control plane's clocks differ.",
        case.host(),
        words::duration(early),
        case.its_machine()
    );
    Explanation::new(summary, Fix::new(PAGE.fix, [show_machine(case)])).citing(case.machine.map(
        |machine| {
            machine
                .metadata
                .old_cite("metadata.creationTimestamp", "after the request")
        },
    ))
}
