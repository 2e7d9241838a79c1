//! A name or an address that neither the Node nor the Machine has.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::mismatch::Mismatch;
use crate::checks::csr::requested_names::Listing;
use crate::finding::{Area, Cause, Draft, Intent, Page, Reason, text};

/// A refused name that the Node lacks too.
pub struct UnknownNameInRequest<'a>(Mismatch<'a>);

impl<'a> Cause<'a> for UnknownNameInRequest<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "unknown-name-in-request",
        area: Area::Node,
        title: "The request has a name that neither the Node nor the Machine has",
        meaning: "A kubelet asks only for the addresses in its Node. So the host has since lost \
                  this address, or something else uses the node's credentials to ask for a name \
                  that is not the node's.",
        detection: "A serving CSR is refused for a name or an address that is in neither object, \
                    and is no egress or virtual IP.",
        confirm: &[
            "oc describe csr CSR",
            "oc get node NODE -o jsonpath='{.status.addresses}'",
        ],
        fix: "Do not approve the CSR. Find out whether the host ever had the name. If it did, the \
              CSR is out of date. If it did not, treat the node's credentials as compromised.",
        messages: &[
            "IP address 'A' not in machine addresses: B",
            "DNS name 'A' not in machine names: B",
        ],
        reasons: &[Reason::IpNotInMachine, Reason::DnsNotInMachine],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        Mismatch::of(facts)
            .filter(|mismatch| matches!(mismatch.on_node, Listing::Missing))
            .map(Self)
    }

    fn explain(&self) -> Draft {
        let facts = self.0.facts;
        self.0
            .draft(text!(
                "{} asks for a name that neither its Node nor its Machine has",
                facts.node_title()
            ))
            .why(if facts.node.is_absent() {
                "There is no such Node."
            } else {
                "The Node does not list it either."
            })
            .step(intents::describe_csr(
                facts.name(),
                "Find out whether the host ever had this name. If it did, the CSR is out of date.",
            ))
            .step(Intent::advise(
                "If it did not, treat the node's credentials as compromised.",
            ))
            .verify(intents::list_csrs("No new such CSR appears."))
    }
}
