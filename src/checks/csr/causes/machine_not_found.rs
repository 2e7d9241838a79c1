//! The approver finds no Machine, and the input does not show a host that simply has none.

use super::*;
use crate::checks::csr::likeness::{Likeness, likely_machine};
use crate::cluster::Machine;

const PAGE: Page = Page {
    code: "machine-not-found",
    topic: Topic::Csr,
    title: "The approver finds no Machine for the node",
    meaning: "The host may have no Machine, another name than its Machine, or a Machine that is not linked yet. Or \
              its Machine is of a kind that no approver reads: cluster-api Machines need the second approver, \
              machine-approver-capi.",
    detection: "The log says that no Machine was found and the input lacks the Machines. Or the matching Machine is \
                one that no approver in the input reads.",
    confirm: &[
        "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
        "oc -n openshift-cluster-machine-approver get deployments",
    ],
    fix: "Collect the Machines and run mgwhy again with them. For a cluster-api Machine, approve by hand or enable \
          the second approver.",
};

pub static CAUSE: Cause = Cause::new(PAGE, is_no_machine, explain);

/// The host's Machine, among those that no approver reads.
pub fn unread_machine<'a>(case: &Case<'a>) -> Option<&'a Machine> {
    let all = case
        .scene
        .snapshot
        .capi_machines
        .iter()
        .chain(case.scene.snapshot.machines.iter());
    likely_machine(case.scene, all, case.node_name?, case.csr)
        .filter(|(_, likeness)| *likeness <= Likeness::Hardware)
        .map(|(machine, _)| machine)
}

fn explain(case: &Case) -> Explanation {
    match unread_machine(case) {
        Some(machine) => {
            let summary = format!(
                "Node {} has Machine {}, but no approver reads Machines of {} in {}.",
                case.host(),
                machine.name(),
                machine.metadata.kind.group(),
                machine.metadata.ns()
            );
            let fix = "Approve by hand. cluster-api Machines are read only by machine-approver-capi, which comes with \
                       the TechPreviewNoUpgrade feature set.";
            Explanation::new(summary, Fix::new(fix, [])).citing([machine
                .metadata
                .old_cite("apiVersion", "the approver does not read this")])
        }
        None => {
            let summary = format!(
                "The approver finds no Machine for node {}. The input does not show whether the host has none, has \
                 another name than its Machine, or is not linked yet.",
                case.host()
            );
            let fix = "List the Machines. If the host has none, approve by hand; otherwise run mgwhy again with them.";
            Explanation::new(
                summary,
                Fix::new(fix, [case.scene.get_machines_command("wide")]),
            )
        }
    }
}
