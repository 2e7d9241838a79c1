//! A leftover of a node that has since been served.

use crate::checks::csr::examined_csr::CsrFacts;
use crate::cluster::{Csr, CsrState, Node};
use crate::finding::{Cause, Draft, Intent, Page, Purpose, Severity, text};
use crate::logs::Quote;
use crate::logs::approver::Refusal;

/// An old CSR, and what came after it.
pub struct SupersededRequest<'a> {
    facts: &'a CsrFacts<'a>,
    successor: Successor<'a>,
}

/// What shows that the node no longer waits.
enum Successor<'a> {
    Issued(&'a Csr),
    Joined(&'a Node),
    JoinedByLog,
    /// With the log's first line on the later CSR.
    ServedByLog(&'a Quote),
}

impl<'a> Cause<'a> for SupersededRequest<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "superseded-request",
        title: "The CSR is a harmless leftover",
        meaning: "The kubelet stopped waiting for this CSR, made a new key and got its \
                  certificate.",
        detection: "A later CSR of the same node and signer was issued. Or it is a client CSR, \
                    and the Node was created or became Ready after it.",
        confirm: &["oc get csr --sort-by=.metadata.creationTimestamp"],
        fix: "None. Kubernetes deletes the CSR 24 hours after it was made.",
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let successor = match facts.csr() {
            Some(csr) => successor_of(csr, facts)?,
            None if has_joined_by_log(facts) => Successor::JoinedByLog,
            None => Successor::ServedByLog(later_approval(facts)?),
        };
        Some(Self { facts, successor })
    }

    fn severity(&self) -> Severity {
        Severity::Info
    }

    fn explain(&self) -> Draft {
        let headline = text!(
            "{} has a leftover CSR that is no longer needed",
            self.facts.node_title()
        );
        let draft = match self.successor {
            Successor::Issued(later) => Draft::new(
                headline,
                later
                    .metadata
                    .cite("metadata.name", "A later CSR that was issued"),
            )
            .why(text!("The node's later CSR {} was issued.", later.name())),
            Successor::Joined(node) => {
                Draft::new(headline, node.metadata.cite("metadata.name", "The Node"))
                    .why("The node has joined or recovered since.")
            }
            Successor::ServedByLog(later) => {
                Draft::new(headline, later.cite("A later CSR of the node"))
                    .why("The approver has approved a later CSR of the node.")
            }
            Successor::JoinedByLog => {
                Draft::new(headline, self.facts.place()).why("The node has joined since.")
            }
        };
        draft
            .impact("None, except that the CSR counts towards the pending limit in its first hour.")
            .step(Intent::advise(
                "No action is needed. Kubernetes deletes the CSR after 24 hours.",
            ))
    }
}

fn successor_of<'a>(csr: &Csr, facts: &CsrFacts<'a>) -> Option<Successor<'a>> {
    let key = facts.key()?;
    if let Some(issued) = facts.issued_later() {
        return Some(Successor::Issued(issued));
    }
    if key.purpose != Purpose::Client || csr.state != CsrState::Pending {
        return None;
    }
    let node = facts.node.found()?;
    let changed = node
        .readiness()
        .and_then(|ready| ready.last_transition_time);
    let has_recovered = node.is_ready()
        && changed
            .zip(csr.metadata.creation_timestamp)
            .is_some_and(|(ready, asked)| ready > asked);
    (node.metadata.is_newer_than(&csr.metadata) || has_recovered).then_some(Successor::Joined(node))
}

fn later_approval<'a>(facts: &CsrFacts<'a>) -> Option<&'a Quote> {
    let key = facts.key().filter(|key| key.purpose == Purpose::Serving)?;
    let now = facts.index.now();
    let refused = facts
        .history?
        .refusals
        .iter()
        .filter_map(|logged| logged.first.time(now))
        .min()?;
    let mut approved = facts
        .index
        .cluster
        .logs
        .iter()
        .filter_map(|log| log.served.get(key.node));
    approved.find(|later| later.time(now) > Some(refused))
}

/// In a log alone, a node that was first unknown and then "already exists" has joined in between.
fn has_joined_by_log(facts: &CsrFacts) -> bool {
    let (Some(node), Some(history)) = (facts.node_name, facts.history) else {
        return false;
    };
    let was_new = history.refusals.iter().any(|earlier| {
        matches!(
            earlier.refusal,
            Refusal::NoMachineByName | Refusal::OutsideWindow { .. }
        )
    });
    was_new
        && (facts.refusal == Some(Refusal::NodeExists)
            || facts.index.machines_linked_to(node).next().is_some())
}
