//! The provider has written no addresses into the Machine.

use super::*;
use crate::cluster::{Address, Detail, Machine};
use crate::report::bridge::Purpose;

const PAGE: Page = Page {
    code: "machine-has-no-addresses",
    topic: Topic::Csr,
    title: "The Machine has no addresses",
    meaning: "The Machine exists, but whatever supplies its addresses has not done so: the provider, the guest agent \
              or bare-metal inspection. The approver has nothing to compare a request with.",
    detection: "The node's Machine has an empty status.addresses, or the log's list after the colon is empty.",
    confirm: &[
        "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o jsonpath='{.status}'",
        "oc -n openshift-machine-api logs deployment/machine-api-controllers -c machine-controller",
    ],
    fix: "Read the machine controller's log and restore what supplies the addresses. The approver retries on its own.",
};

pub static CAUSE: Cause = Cause {
    changes,
    ..Cause::new(PAGE, applies, explain)
};

fn machine<'a>(case: &Case<'a>) -> Option<&'a Machine> {
    case.machine
        .or(case.likely.map(|(machine, _)| machine))
        .filter(|machine| machine.metadata.detail > Detail::Row)
}

fn applies(case: &Case) -> bool {
    match machine(case) {
        Some(machine) => {
            machine.status.addresses.is_empty()
                && (is_no_machine(case) || case.refused_name().is_some())
        }
        None => case.refused_name().is_some() && case.compared_with().is_empty(),
    }
}

fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    let (Some(machine), Some(node)) = (machine(case), case.node_name) else {
        return Vec::new();
    };
    let addresses = case.node.found().map_or_else(
        || vec![Address::new(Address::INTERNAL_DNS, node)],
        |node| node.status.addresses.clone(),
    );
    let link =
        (case.purpose() == Some(Purpose::Serving)).then_some(Change::Link(machine, Some(node)));
    [Change::AddAddresses(machine, addresses)]
        .into_iter()
        .chain(link)
        .collect()
}

fn explain(case: &Case) -> Explanation {
    let summary = match machine(case) {
        Some(machine) => {
            let hedge = case.likely.map_or("", |(_, likeness)| likeness.hedge());
            format!(
                "Machine {}{hedge} has no addresses, so nothing vouches for node {}.",
                machine.name(),
                case.host()
            )
        }
        None => format!(
            "Node {} asks for {}, and its Machine lists nothing of that type at all.",
            case.host(),
            missing_address::refused(case)
        ),
    };
    let fix = "Read the machine controller's log, and restore what supplies the addresses: the provider's \
               credentials, the guest agent or the inspection data.";
    Explanation::new(
        summary,
        Fix::new(fix, [controller_log(case, "machine-controller")]),
    )
    .citing(machine(case).map(|machine| {
        machine
            .metadata
            .old_cite("status.addresses", "no addresses")
    }))
    .assuming("the provider then reports the host's own names and addresses")
}
