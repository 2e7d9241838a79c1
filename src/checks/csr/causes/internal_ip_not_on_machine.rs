//! A second interface, another address family or a new lease.

use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::mismatch::{Mismatch, NewAddress};
use crate::checks::csr::snapshot_edit::Change;
use crate::cluster::{Address, parse_ip};
use crate::finding::{Area, Cause, Draft, Page, Reason, text};

/// A refused address that the Node lists as InternalIP.
pub struct InternalIpNotOnMachine<'a>(NewAddress<'a>);

impl<'a> Cause<'a> for InternalIpNotOnMachine<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "internal-ip-not-on-machine",
        area: Area::Machine,
        title: "The node has an internal IP that its Machine lacks",
        meaning: "The host has a second interface, a second address family or a new lease. The \
                  kubelet asks for that address, and the Machine does not list it.",
        detection: "A serving CSR is refused for an address that the Node lists as InternalIP. No \
                    collected object shows it to be an egress or virtual IP.",
        confirm: &[
            "oc get node NODE -o jsonpath='{.status.addresses}'",
            "oc debug node/NODE -- ip -brief address",
        ],
        fix: "If the provider knows the address, add any annotation to the Machine to refresh it. \
              GCP never copies a second interface or an IPv6 address, and bare metal copies only \
              what its inspection found. There, check the address and approve manually, or remove \
              the address.",
        messages: &["IP address 'A' not in machine addresses: B"],
        reasons: &[Reason::IpNotInMachine],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        NewAddress::of(facts, &[Address::INTERNAL_IP]).map(Self)
    }

    fn changes(&self) -> Vec<Change<'a>> {
        self.0.changes()
    }

    fn explain(&self) -> Draft {
        let Mismatch {
            facts, san, listed, ..
        } = self.0.mismatch;
        let is_v6 = san.ip().is_some_and(|ip| ip.is_ipv6());
        let has_family = listed
            .iter()
            .filter_map(|entry| parse_ip(entry))
            .any(|ip| ip.is_ipv6() == is_v6);
        let of_node = facts
            .node
            .found()
            .into_iter()
            .flat_map(|node| &node.status.addresses);
        let requested = facts.sans().iter().map(|san| &san.value);
        let mut own = requested.chain(of_node.map(|entry| &entry.address));
        let keeps_old_address = own.any(|address| listed.contains(address));
        let origin = if !keeps_old_address {
            "The host's address has probably changed."
        } else if has_family {
            "The address is probably on a second interface."
        } else {
            "The Machine has no address of this family."
        };
        let headline = text!(
            "{} has an internal IP that its Machine lacks",
            facts.node_title()
        );
        self.0.fix(self.0.mismatch.draft(headline).why(origin))
    }
}
