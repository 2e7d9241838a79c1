//! A second interface, another address family or a new lease.

use super::*;
use crate::cluster::{Address, parse_ip};

const PAGE: Page = Page {
    code: "internal-ip-not-on-machine",
    topic: Topic::Csr,
    title: "The node has an internal IP that its Machine lacks",
    meaning: "The host has a second interface, a second address family or a new lease. The kubelet asks for that \
              address, and the Machine does not list it.",
    detection: "A serving CSR is refused for an address that the Node lists as InternalIP, and that the input does \
                not show to be an egress or virtual IP.",
    confirm: &[
        "oc get node NODE -o jsonpath='{.status.addresses}'",
        "oc debug node/NODE -- ip -brief address",
    ],
    fix: "If the provider knows the address, get the Machine refreshed by adding an annotation to it. Otherwise \
          remove the address, pin the kubelet's node IP, or approve by hand after checking it.",
};

pub static CAUSE: Cause = Cause {
    changes: missing_address::refresh,
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    missing_address::on_node_as(case, &[Address::INTERNAL_IP]).is_some()
}

fn explain(case: &Case) -> Explanation {
    let is_v6 = case
        .refused_name()
        .and_then(|san| san.ip())
        .is_some_and(|ip| ip.is_ipv6());
    let has_family = case
        .compared_with()
        .iter()
        .filter_map(|listed| parse_ip(listed))
        .any(|ip| ip.is_ipv6() == is_v6);
    let keeps_listed = case
        .sans()
        .iter()
        .any(|san| case.compared_with().contains(&san.value));
    let why = match (has_family, keeps_listed) {
        (false, true) => {
            "The Node has it as an InternalIP, of an address family that the Machine lacks."
        }
        (_, true) => "The Node has it as a further InternalIP, as from a second interface.",
        (_, false) => "The Node has it as its InternalIP, so the host's address may have changed.",
    };
    missing_address::explain_stale_list(case, format!("{}. {why}", missing_address::asks(case)))
}
