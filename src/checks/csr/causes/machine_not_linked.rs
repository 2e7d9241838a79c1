//! The node's Machine has no nodeRef.

use super::*;
use crate::checks::csr::likeness::is_unlinked;
use jiff::SignedDuration;

const PAGE: Page = Page {
    code: "machine-not-linked",
    topic: Topic::Csr,
    title: "The Machine is not linked to its Node",
    meaning: "For a serving CSR the approver looks for the Machine whose nodeRef names the node. The nodelink \
              controller sets that once provider ID or InternalIP match. For a few minutes after a node joins, its \
              absence is a normal race.",
    detection: "A serving CSR finds no Machine, while one without a nodeRef has the Node's provider ID, InternalIP or \
                name. It is a warning while the Node is under five minutes old.",
    confirm: &[
        "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
        "oc -n openshift-machine-api logs deployment/machine-api-controllers -c nodelink-controller",
    ],
    fix: "Read the nodelink controller's log, and make the provider ID or the InternalIP agree between Node and \
          Machine.",
};

pub static CAUSE: Cause = Cause {
    severity: |case| {
        if is_race(case) {
            Severity::Warning
        } else {
            Severity::Error
        }
    },
    changes: |case| {
        case.likely
            .map(|(machine, _)| Change::Link(machine, case.node_name))
            .into_iter()
            .collect()
    },
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    case.refusal == Some(Refusal::NoMachineByNodeRef)
        && case.likely.is_some_and(|(machine, _)| is_unlinked(machine))
}

fn is_race(case: &Case) -> bool {
    case.node
        .found()
        .and_then(|node| node.metadata.age(case.scene.cluster.now))
        .is_some_and(|age| age < SignedDuration::from_mins(5))
}

fn explain(case: &Case) -> Explanation {
    let machine = case.likely.map(|(machine, _)| machine);
    let race = if is_race(case) {
        " The node has only just joined, so this may still clear on its own."
    } else {
        ""
    };
    let summary = format!(
        "Machine {} looks like that of node {}, but has no nodeRef, which is how the approver finds it.{race}",
        machine.map_or("", |machine| machine.name()),
        case.host()
    );
    let fix = "Read the nodelink controller's log. It links the two when their provider IDs or InternalIPs agree.";
    Explanation::new(
        summary,
        Fix::new(
            fix,
            [
                controller_log(case, "nodelink-controller"),
                show_machine(case),
            ],
        ),
    )
    .citing(machine.map(|machine| machine.metadata.old_cite("status.nodeRef", "no nodeRef")))
    .assuming("the Machine then gets its nodeRef")
}
