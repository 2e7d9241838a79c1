//! The host calls itself by another name or domain than its Machine has.

use super::*;
use crate::checks::csr::likeness::{Likeness, short_name};
use crate::cluster::Address;
use crate::report::SanKind;

const PAGE: Page = Page {
    code: "host-name-differs",
    topic: Topic::Csr,
    title: "The host has another name or domain than its Machine",
    meaning: "The host takes its name from DHCP, reverse DNS or its guest settings, and the Machine from the \
              provider. The two differ, so the approver finds no Machine for a client CSR, or refuses the name in a \
              serving CSR. A client CSR is matched only against addresses of type InternalDNS.",
    detection: "No Machine has the node's name as InternalDNS, but one has it under another type, has the same short \
                name or the same instance, or waits for a node and was made just before. Or a serving CSR is refused \
                for a name that the Node has, or that differs from the Machine's only in its domain.",
    confirm: &[
        "oc describe csr CSR",
        "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o jsonpath='{.status.addresses}'",
    ],
    fix: "Correct DHCP, reverse DNS or the guest's host name, then restart the kubelet or replace the Machine. \
          Approving by hand works for one node, but every new node needs it.",
};

pub static CAUSE: Cause = Cause {
    changes,
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    let Some(san) = case.refused_name().filter(|san| san.kind == SanKind::Dns) else {
        return is_no_machine(case) && case.likely.is_some();
    };
    let is_own_name = case.node_name == Some(&san.value)
        || case
            .compared_with()
            .iter()
            .any(|listed| short_name(listed).eq_ignore_ascii_case(short_name(&san.value)));
    case.on_node(san).is_listed().unwrap_or(is_own_name)
}

fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    match (&case.refusal, case.csr.zip(case.likely)) {
        (Some(Refusal::NoMachineByName), Some((csr, (machine, _)))) => machine
            .internal_dns_names()
            .take(1)
            .map(|name| Change::Rename(csr, name.into()))
            .collect(),
        _ => missing_address::drop_name(case),
    }
}

fn explain(case: &Case) -> Explanation {
    let fix = Fix::new(
        "Correct DHCP, reverse DNS or the guest's host name to match the Machine, then restart the kubelet or replace \
         the Machine.",
        [show_machine(case)],
    );
    let explanation = match case.likely {
        None => Explanation::new(
            format!(
                "{}: the host has another name or domain than the provider gives it.",
                missing_address::asks(case)
            ),
            fix,
        )
        .citing(missing_address::evidence(case)),
        Some((machine, likeness)) => {
            let names: Vec<&str> = machine.internal_dns_names().collect();
            let but = match (machine.node(), likeness) {
                (Some(other), _) if other != case.host() => format!("is linked to Node {other}"),
                (_, Likeness::Name) => {
                    format!(
                        "lists that name, but not as {}, the only type that counts",
                        Address::INTERNAL_DNS
                    )
                }
                _ if names.is_empty() => "shows no such InternalDNS name".into(),
                _ => format!("has the InternalDNS name {}", words::list(names)),
            };
            let summary = format!(
                "The host calls itself {}. Machine {}{} {but}.",
                case.host(),
                machine.name(),
                likeness.hedge()
            );
            Explanation::new(summary, fix).citing([machine.metadata.old_cite(
                "status.addresses",
                format!("no InternalDNS name is {}", case.host()),
            )])
        }
    };
    explanation
        .advised(case, Situation::HostNameDiffers)
        .assuming("the host then uses only the Machine's names")
}
