//! A host that the Machine API did not make.

use super::*;
use crate::checks::csr::replay::Live;

use crate::report::bridge::Purpose;

const PAGE: Page = Page {
    code: "host-has-no-machine",
    topic: Topic::Csr,
    title: "The host has no Machine, so a person must approve",
    meaning: "On user-provisioned infrastructure, and for any host added by hand, nothing vouches for a new node. \
              That is by design. Only a serving CSR with the same names as the kubelet's valid certificate passes on \
              its own.",
    detection: "No Machine matches, the input holds all Machines or shows that there are none, and none resembles the \
                host. Windows and Karpenter nodes have other owners.",
    confirm: &[
        "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
        "oc describe csr CSR",
    ],
    fix: "Check that the host is yours, then approve its client CSR and the serving CSR that follows.",
};

pub static CAUSE: Cause = Cause {
    changes,
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    is_no_machine(case)
        && case.node_name.is_some()
        && case.scene.has_all_machines()
        && machine_not_found::unread_machine(case).is_none()
}

fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    case.csr
        .filter(|_| crate::checks::csr::manual::enables_renewal(case, &CAUSE))
        .map(Change::Issue)
        .into_iter()
        .collect()
}

fn explain(case: &Case) -> Explanation {
    let none = if case.scene.machines().next().is_none() {
        "The cluster has no Machines"
    } else {
        "No Machine belongs to it"
    };
    let renewal = match case
        .live()
        .filter(|_| case.purpose() == Some(Purpose::Serving))
    {
        Some(Live::Certificate(_)) => {
            " It cannot pass as a renewal either: the kubelet's current certificate differs from the request."
        }
        Some(Live::Nothing(_)) => {
            " It cannot pass as a renewal either: the approver gets no usable certificate from the kubelet."
        }
        _ => "",
    };
    let summary = format!(
        "Nothing vouches for host {}. {none}, so by design a person approves.{renewal}",
        case.host()
    );
    let fix = "Approve by hand, as below. A new host needs it twice: for its client CSR, then for the serving CSR \
               that follows.";
    Explanation::new(summary, Fix::new(fix, [])).assuming("one such CSR is approved by hand")
}
