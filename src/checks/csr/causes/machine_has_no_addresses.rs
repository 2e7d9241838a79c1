//! The provider has written no addresses into the Machine.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::mismatch::Mismatch;
use crate::checks::csr::similar_machines::LikelyMachine;
use crate::checks::csr::snapshot_edit::Change;
use crate::cluster::{Address, Detail, Machine};
use crate::finding::{Area, Cause, Component, Draft, Page, Purpose, Reason, text};
use crate::logs::approver::Refusal;

/// A Machine with an empty list of addresses.
pub struct MachineHasNoAddresses<'a> {
    facts: &'a CsrFacts<'a>,
    /// `None` where only the log shows the empty list.
    machine: Option<&'a Machine>,
}

impl<'a> Cause<'a> for MachineHasNoAddresses<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "machine-has-no-addresses",
        area: Area::Machine,
        title: "The Machine has no addresses",
        meaning: "The Machine exists, but the provider, the guest agent or the bare-metal \
                  inspection has not supplied its addresses. The approver has nothing to compare \
                  a request with.",
        detection: "The node's Machine has an empty status.addresses, or the list in the log's \
                    refusal is empty.",
        confirm: &[
            "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o \
             jsonpath='{.status}'",
            "oc -n openshift-machine-api logs deployment/machine-api-controllers -c \
             machine-controller",
        ],
        fix: "Read the machine controller's log, and restore the source of the addresses. The \
              approver then retries automatically.",
        messages: &[
            "No target machine for node \"N\"",
            "DNS name 'A' not in machine names:",
        ],
        reasons: &[
            Reason::NoMachine,
            Reason::DnsNotInMachine,
            Reason::IpNotInMachine,
        ],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let machine = facts
            .any_machine()
            .filter(|machine| machine.metadata.detail > Detail::Row);
        let mismatch = Mismatch::of(facts);
        let is_empty = match machine {
            Some(machine) => {
                machine.status.addresses.is_empty()
                    && (facts.has_no_machine() || mismatch.is_some())
            }
            None => facts.refusal.as_ref().is_some_and(Refusal::has_empty_list),
        };
        is_empty.then_some(Self { facts, machine })
    }

    fn changes(&self) -> Vec<Change<'a>> {
        let (Some(machine), Some(host)) = (self.machine, self.facts.node_name) else {
            return Vec::new();
        };
        let addresses = match self.facts.node.found() {
            Some(node) => node.status.addresses.clone(),
            None => vec![Address::new(Address::INTERNAL_DNS, host)],
        };
        let mut changes = vec![Change::AddAddresses(machine, addresses)];
        if self.facts.purpose() == Some(Purpose::Serving) {
            changes.push(Change::Link(machine, host));
        }
        changes
    }

    fn explain(&self) -> Draft {
        let facts = self.facts;
        let headline = text!("{} has a Machine without addresses", facts.node_title());
        let mut draft = match self.machine {
            Some(machine) => Draft::new(
                headline,
                machine.metadata.cite(
                    "status.addresses",
                    text!("Machine {} has no addresses", machine.name()),
                ),
            )
            .why(text!(
                "The provider has written no addresses to Machine {}, so the approver cannot \
                 confirm the node.",
                machine.name()
            )),
            None => Draft::new(headline, facts.place())
                .why("The Machine lists no address of the type that the node asks for."),
        };
        if let Some(caveat) = facts.likely.and_then(LikelyMachine::caveat) {
            draft = draft.why(caveat);
        }
        let text = "Fix the error in the machine controller's log. Check the provider's \
                    credentials and the guest agent.";
        draft
            .step(intents::read_log(Component::MachineController, text))
            .assuming("the provider reports the host's own names and addresses")
    }
}
