//! An old Machine stands in the way.

use super::*;
use crate::checks::csr::case::Listing;
use crate::cluster::Machine;

const PAGE: Page = Page {
    code: "stale-machine",
    topic: Topic::Csr,
    title: "An old or duplicate Machine is matched first",
    meaning: "The approver takes the first Machine that matches, whatever its phase. That one still has the nodeRef \
              of a deleted Node, or is the predecessor of a host that came back under the same name.",
    detection: "A client CSR's Machine already has a nodeRef. Or several Machines match the node, the first one \
                refuses, and a later one would fit.",
    confirm: &["oc get machines.machine.openshift.io -n openshift-machine-api -o wide"],
    fix: "Delete the old Machine, but note that this destroys the instance behind it. If the Machine is this very \
          host's and only its Node was deleted, approve by hand.",
};

pub static CAUSE: Cause = Cause {
    changes,
    ..Cause::new(PAGE, applies, explain)
};

/// A later Machine in list order that would let the CSR pass.
fn successor<'a>(case: &Case<'a>) -> Option<&'a Machine> {
    let node = case.node_name?;
    let created = case.csr.and_then(|csr| csr.metadata.creation_timestamp);
    let is_in_time = |machine: &Machine| {
        created
            .zip(crate::checks::csr::replay::join_window(machine))
            .is_some_and(|(at, (opens, closes))| opens < at && at < closes)
    };
    match case.refusal.as_ref()? {
        Refusal::MachineHasNode => case
            .scene
            .machines_named(node)
            .skip(1)
            .find(|machine| machine.node().is_none()),
        Refusal::OutsideWindow { .. } => case
            .scene
            .machines_named(node)
            .skip(1)
            .find(|machine| machine.node().is_none() && is_in_time(machine)),
        Refusal::NotOnMachine { san, .. } if !matches!(case.on_machine(san), Listing::As(..)) => {
            case.scene.machines_linked_to(node).skip(1).find(|machine| {
                crate::cluster::ListedAddress::find(&machine.status.addresses, san).is_some()
            })
        }
        _ => None,
    }
}

fn applies(case: &Case) -> bool {
    case.refusal == Some(Refusal::MachineHasNode) || successor(case).is_some()
}

fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    case.machine
        .filter(|_| successor(case).is_some())
        .map(Change::RemoveMachine)
        .into_iter()
        .collect()
}

fn explain(case: &Case) -> Explanation {
    let explanation = match (case.machine, successor(case)) {
        (Some(old), Some(new)) => {
            let summary = format!(
                "Two Machines match node {}. The approver takes the first, {}, and never reaches {}, which fits.",
                case.host(),
                old.name(),
                new.name()
            );
            let fix = "Delete the old Machine. That destroys the instance behind it, so first check that its provider \
                       ID is not this host's.";
            let commands = [
                case.scene.get_machines_command("wide"),
                format!("oc delete {}", old.metadata.old_for_oc()),
            ];
            Explanation::new(summary, Fix::new(fix, commands))
                .citing([new
                    .metadata
                    .old_cite("metadata.name", "the Machine that fits")])
                .assuming("the old Machine is not this host's")
        }
        (machine, _) => {
            let linked = machine.and_then(Machine::node).unwrap_or(case.host());
            let summary = format!(
                "Host {} asks to join, but {} already has a nodeRef, to {linked}. The Node was deleted, or the host \
                 was installed anew.",
                case.host(),
                case.its_machine()
            );
            let fix = "If it is the same host, approve by hand as below. Otherwise replace the Machine; deleting it \
                       destroys its instance.";
            Explanation::new(summary, Fix::new(fix, [show_machine(case)]))
        }
    };
    let field = if case.refusal == Some(Refusal::MachineHasNode) {
        "status.nodeRef"
    } else {
        "metadata.name"
    };
    let first = case.machine.map(|machine| {
        machine
            .metadata
            .old_cite(field, "the approver stops at this Machine")
    });
    Explanation {
        evidence: first.into_iter().chain(explanation.evidence).collect(),
        ..explanation
    }
}
