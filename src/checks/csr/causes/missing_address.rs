//! What the causes share in which the Machine lacks a name or an address. Not a cause itself.

use super::*;
use crate::checks::csr::case::Listing;
use crate::cluster::Address;

/// The Node's entry for the refused name, if it has one of these types.
pub fn on_node_as<'a>(case: &Case<'a>, types: &[&str]) -> Option<(usize, &'a Address)> {
    match case.on_node(case.refused_name()?) {
        Listing::As(index, entry) if types.contains(&&*entry.kind) => Some((index, entry)),
        _ => None,
    }
}

pub fn refused<'c>(case: &'c Case) -> &'c str {
    case.refused_name().map_or("", |san| &san.value)
}

/// `Node N asks for A, which its Machine M does not list`.
pub fn asks(case: &Case) -> String {
    let only = if case.machine.is_none() && !case.compared_with().is_empty() {
        format!(" (it has {})", words::list(case.compared_with()))
    } else {
        String::new()
    };
    let is_misfiled = case
        .refused_name()
        .is_some_and(|san| san.ip().is_none() && crate::cluster::parse_ip(&san.value).is_some());
    let as_name = if is_misfiled { " as a DNS name" } else { "" };
    format!(
        "Node {} asks for {}{as_name}, which {} does not list{only}",
        case.host(),
        refused(case),
        case.its_machine()
    )
}

/// Where the Machine lacks it, and where the Node has it.
pub fn evidence(case: &Case) -> Vec<Evidence> {
    let lacking = case.machine.map(|machine| {
        machine
            .metadata
            .old_cite("status.addresses", format!("{} is not here", refused(case)))
    });
    let having = case
        .node
        .found()
        .zip(case.refused_name().map(|san| case.on_node(san)))
        .and_then(|(node, listing)| match listing {
            Listing::As(index, entry) => Some(node.metadata.old_cite(
                &format!("status.addresses[{index}].address"),
                format!("the Node has it as {}", entry.kind),
            )),
            _ => None,
        });
    lacking.into_iter().chain(having).collect()
}

fn can_be_refreshed(case: &Case) -> bool {
    advice::find(case.scene, &[Situation::AddressIsNeverCopied]).is_none()
        && !case.machine.is_some_and(|machine| machine.has_failed())
}

/// Explains an address that the Node has and the Machine has not caught up with.
pub fn explain_stale_list(case: &Case, summary: String) -> Explanation {
    let explanation = |fix| Explanation::new(summary, fix).citing(evidence(case));
    if !can_be_refreshed(case) {
        let why = if case.machine.is_some_and(|machine| machine.has_failed()) {
            " The Machine is Failed, so it is never refreshed."
        } else {
            ""
        };
        let fix = Fix::new(
            format!("Approve the node's newest CSR by hand, as below, or detach the address.{why}"),
            show_node(case),
        );
        return explanation(fix)
            .advised(case, Situation::AddressIsNeverCopied)
            .assuming("one such CSR is approved by hand");
    }
    let touch = match case.machine {
        Some(machine) => {
            format!(
                "oc annotate --overwrite -n {} \\\n  {} \\\n  refresh=\"$(date +%s)\"",
                shell::quote(machine.metadata.ns()),
                machine.metadata.for_oc_in_namespace()
            )
        }
        None => case.scene.get_machines_command("wide"),
    };
    let is_confirmed = advice::find(case.scene, &[Situation::AddressIsCopied]).is_some();
    let fix = match is_confirmed {
        true => "Get the Machine refreshed: any change to it, such as an annotation, does that.",
        false => {
            "Get the Machine refreshed by adding an annotation to it, or detach the address. That a refresh adds the \
             address is unconfirmed for this platform and release; on OpenStack up to 4.9 it never does. Do not edit \
             the Machine's status: its controller overwrites that."
        }
    };
    explanation(Fix::new(fix, [touch]))
        .advised(case, Situation::AddressIsCopied)
        .assuming("the provider reports this address")
}

pub fn refresh<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    let (Some(machine), Some(csr), Some(replay)) = (case.machine, case.csr, case.replay) else {
        return Vec::new();
    };
    if !can_be_refreshed(case) {
        let is_lasting =
            crate::checks::csr::manual::enables_renewal(case, &external_ip_not_on_machine::CAUSE);
        return is_lasting
            .then_some(Change::Issue(csr))
            .into_iter()
            .collect();
    }
    // A provider knows the host's addresses and the public name that goes with one, but no egress or virtual IP.
    let from_node = replay
        .missing
        .iter()
        .map(|san| {
            case.behind(Refusal::NotOnMachine {
                san: san.clone(),
                listed: Vec::new(),
            })
        })
        .filter_map(|case| {
            let is_moving = (egress_ip_in_request::CAUSE.applies)(&case)
                || (virtual_ip_in_request::CAUSE.applies)(&case);
            let (_, entry) = on_node_as(
                &case,
                &[
                    Address::INTERNAL_IP,
                    Address::EXTERNAL_IP,
                    Address::EXTERNAL_DNS,
                ],
            )
            .filter(|_| !is_moving)?;
            Some(Address::new(&entry.kind, refused(&case)))
        });
    vec![Change::AddAddresses(machine, from_node.collect())]
}

/// The kubelet's next request no longer has the refused name.
pub fn drop_name<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    case.csr
        .zip(case.refused_name())
        .map(|(csr, san)| Change::DropName(csr, san.clone()))
        .into_iter()
        .collect()
}
