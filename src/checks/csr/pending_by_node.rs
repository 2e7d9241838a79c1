//! The CSR that decides whether a person may approve. A kubelet waits only on its newest CSR, so
//! each node and signer has one verdict, which findings, rows and the script share.

use std::collections::BTreeMap;

use super::approval;
use super::causes::{Diagnosed, Role};
use super::examined_csr::CsrFacts;
use crate::cluster::CsrState;
use crate::finding::{Purpose, Safety};

/// The pending CSRs of each node.
pub struct PendingByNode<'g, 'a>(BTreeMap<&'a str, Pending<'g, 'a>>);

/// The pending CSRs of one node. There is at least one.
pub struct Pending<'g, 'a> {
    pub all: Vec<&'g Diagnosed<'a>>,
    pub newest: &'g Diagnosed<'a>,
    client: Option<&'g Diagnosed<'a>>,
    serving: Option<&'g Diagnosed<'a>>,
}

impl<'g, 'a: 'g> PendingByNode<'g, 'a> {
    pub fn new(all: impl Iterator<Item = &'g Diagnosed<'a>>) -> Self {
        let mut by_node: BTreeMap<&str, Vec<&Diagnosed>> = BTreeMap::new();
        for diagnosed in all {
            let facts = diagnosed.found.input;
            if let Some(node) = facts.node_name
                && facts.state() == CsrState::Pending
            {
                by_node.entry(node).or_default().push(diagnosed);
            }
        }
        let nodes = by_node.into_iter();
        PendingByNode(
            nodes
                .filter_map(|(node, all)| Some((node, Pending::new(all)?)))
                .collect(),
        )
    }

    /// By name.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &Pending<'g, 'a>)> {
        self.0.iter().map(|(node, pending)| (*node, pending))
    }

    /// The CSR that gives the verdict for the node and signer of `facts`.
    pub fn deciding(&self, facts: &CsrFacts) -> Option<&'a CsrFacts<'a>> {
        self.0.get(facts.node_name?)?.deciding(facts.purpose()?)
    }
}

impl<'g, 'a: 'g> Pending<'g, 'a> {
    fn new(all: Vec<&'g Diagnosed<'a>>) -> Option<Self> {
        let newest_for = |purpose| {
            let has_purpose = |one: &&Diagnosed| one.found.input.purpose() == Some(purpose);
            newest(all.iter().copied().filter(has_purpose))
        };
        Some(Pending {
            newest: newest(all.iter().copied())?,
            client: newest_for(Purpose::Client),
            serving: newest_for(Purpose::Serving),
            all,
        })
    }

    /// `None` if no CSR with this purpose waits for a person.
    pub fn deciding(&self, purpose: Purpose) -> Option<&'a CsrFacts<'a>> {
        let of_purpose = match purpose {
            Purpose::Client => self.client?,
            Purpose::Serving => self.serving?,
        };
        if of_purpose.role == Role::NotARefusal {
            return None;
        }
        // A host whose newest request is unsafe gets no certificate of the other kind either.
        if is_unsafe(self.newest.found.input) {
            return Some(self.newest.found.input);
        }
        Some(of_purpose.found.input)
    }
}

/// A kubelet's own CSR counts before those that other components on the node send.
fn newest<'g, 'a>(pending: impl Iterator<Item = &'g Diagnosed<'a>>) -> Option<&'g Diagnosed<'a>> {
    pending.max_by_key(|diagnosed| {
        let facts = diagnosed.found.input;
        (facts.owner.is_none(), facts.recency(), facts.name())
    })
}

pub fn is_unsafe(facts: &CsrFacts) -> bool {
    approval::ground(facts).safety() == Safety::Unsafe
}
