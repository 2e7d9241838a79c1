//! An old Machine stands in the way.

use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::requested_names::Listing;
use crate::checks::csr::snapshot_edit::Change;
use crate::cluster::{ListedAddress, Machine};
use crate::finding::{Area, Cause, Draft, Intent, Page, Reason, Task, text};
use crate::logs::approver::Refusal;
use crate::replay::approver::JoinWindow;

/// A CSR that is matched with the wrong Machine, or with one that had a node before.
pub struct StaleMachine<'a> {
    facts: &'a CsrFacts<'a>,
    duplicate: Option<Duplicate<'a>>,
}

/// Two Machines for one node.
struct Duplicate<'a> {
    matched: &'a Machine,
    /// It comes later in list order, and would let the CSR pass.
    fitting: &'a Machine,
}

impl<'a> Cause<'a> for StaleMachine<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "stale-machine",
        area: Area::Machine,
        title: "An old or duplicate Machine is matched first",
        meaning: "The approver takes the first Machine that matches, whatever its phase. That \
                  Machine still has the nodeRef of a deleted Node, or belongs to an earlier host \
                  with the same name.",
        detection: "A client CSR's Machine already has a nodeRef. Or several Machines match the \
                    node, the first one does not fit, and a later one does.",
        confirm: &["oc get machines.machine.openshift.io -n openshift-machine-api -o wide"],
        fix: "Delete the old Machine. That destroys its instance, so check its provider ID first. \
              If the Machine belongs to this host and only its Node was deleted, approve manually.",
        messages: &["machine for node N already has node ref"],
        reasons: &[
            Reason::MachineHasNode,
            Reason::OutsideTimeWindow,
            Reason::DnsNotInMachine,
            Reason::IpNotInMachine,
        ],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let duplicate = facts
            .machine
            .zip(fitting_machine(facts))
            .map(|(matched, fitting)| Duplicate { matched, fitting });
        (duplicate.is_some() || facts.refusal == Some(Refusal::MachineHasNode))
            .then_some(Self { facts, duplicate })
    }

    fn changes(&self) -> Vec<Change<'a>> {
        self.duplicate
            .iter()
            .map(|duplicate| Change::RemoveMachine(duplicate.matched))
            .collect()
    }

    fn explain(&self) -> Draft {
        let facts = self.facts;
        let Some(Duplicate { matched, fitting }) = self.duplicate else {
            let place = match facts.machine {
                Some(machine) => machine.metadata.cite(
                    "status.nodeRef.name",
                    text!("The nodeRef of Machine {}", machine.name()),
                ),
                None => facts.place(),
            };
            return Draft::new(
                text!(
                    "{} asks to join, but its Machine already has a node",
                    facts.node_title()
                ),
                place,
            )
            .why(
                "The Machine keeps the nodeRef of a Node that was deleted, or the host was \
                 reinstalled.",
            )
            .step(Intent::approve("If it is the same host, approve manually."))
            .step(Intent::advise(
                "Otherwise replace the Machine. Deleting a Machine destroys its instance.",
            ));
        };
        let removal = if matched.role() == Some("master") {
            Intent::change_manually(
                "Remove the old Machine by the procedure for replacing an etcd member. That destroys its \
                 instance, so check that its provider ID is not this host's.",
            )
        } else {
            Intent::new(
                "Delete the old Machine. That destroys its instance, so check that its provider ID is \
                 not this host's.",
                Task::DeleteMachine(matched.metadata.for_oc()),
            )
        };
        Draft::new(
            text!("{} matches two Machines", facts.node_title()),
            matched
                .metadata
                .cite("metadata.name", "The Machine that the approver takes"),
        )
        .also([fitting
            .metadata
            .cite("metadata.name", "The Machine that fits")])
        .why(text!(
            "The approver takes the first, {}, but only {} fits.",
            matched.name(),
            fitting.name()
        ))
        .step(removal)
        .assuming("the old Machine does not belong to this host")
    }
}

fn fitting_machine<'a>(facts: &CsrFacts<'a>) -> Option<&'a Machine> {
    let node = facts.node_name?;
    let created = facts.csr().and_then(|csr| csr.metadata.creation_timestamp);
    let is_in_time = |machine: &&Machine| {
        created
            .zip(JoinWindow::of(machine))
            .is_some_and(|(at, window)| window.contains(at))
    };
    let is_alive = |machine: &&Machine| !machine.has_failed() && !machine.metadata.is_being_deleted;
    match facts.refusal.as_ref()? {
        Refusal::MachineHasNode | Refusal::OutsideWindow { .. } => {
            let later = facts.index.machines_named(node).skip(1).filter(is_alive);
            later
                .filter(is_in_time)
                .find(|machine| machine.node().is_none())
        }
        Refusal::NotOnMachine { san, .. } if !matches!(facts.on_machine(san), Listing::As(_)) => {
            let mut later = facts
                .index
                .machines_linked_to(node)
                .skip(1)
                .filter(is_alive);
            later.find(|machine| ListedAddress::find(&machine.status.addresses, san).is_some())
        }
        _ => None,
    }
}
