//! Finds the Machine that a host probably belongs to when the approver matches none.

use super::index::ClusterIndex;
use super::replay::JoinWindow;
use crate::cluster::names::short_name;
use crate::cluster::{Csr, Detail, Machine, Node, San, SanKind};
use crate::finding::Purpose;

/// Why a Machine seems to be a host's, from the strongest sign to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It lists the host's name, perhaps spelt otherwise or under another address type.
    Name,
    /// It has the Node's provider ID or InternalIP.
    Hardware,
    /// The names agree up to the first dot.
    ShortName,
    /// It was made shortly before the request, and waits for a node that no other request claims.
    Timing,
}

/// A Machine that the approver does not match, but that seems to be the host's.
#[derive(Clone, Copy)]
pub struct LikelyMachine<'a> {
    pub machine: &'a Machine,
    pub likeness: Likeness,
}

impl LikelyMachine<'_> {
    /// A sentence for the reader, if the match is a guess.
    pub fn caveat(self) -> Option<&'static str> {
        (self.likeness == Likeness::Timing).then_some(
            "The Machine is matched by its age alone, so check that it belongs to this host.",
        )
    }
}

/// A table's row shows no nodeRef, but a Running Machine has one.
pub fn is_unlinked(machine: &Machine) -> bool {
    machine.node().is_none()
        && (machine.metadata.detail > Detail::Row
            || machine.status.phase.as_deref() != Some("Running"))
}

pub fn likely_machine<'a>(
    index: &ClusterIndex<'a>,
    machines: impl Iterator<Item = &'a Machine>,
    host: &str,
    csr: Option<&Csr>,
) -> Option<LikelyMachine<'a>> {
    let node = index.snapshot.nodes.get(host);
    let name = San::new(SanKind::Dns, host);
    let client_request = csr.filter(|csr| csr.purpose() == Some(Purpose::Client));
    let asked_at = client_request.and_then(|csr| csr.metadata.creation_timestamp);
    let likeness = |machine: &Machine| {
        let mut names = machine.addresses_of(SanKind::Dns).chain([machine.name()]);
        let is_in_window = || {
            asked_at
                .zip(JoinWindow::of(machine))
                .is_some_and(|(at, window)| window.contains(at))
        };
        if machine
            .addresses_of(SanKind::Dns)
            .any(|listed| name.is_spelt_by(listed))
        {
            Some(Likeness::Name)
        } else if node.is_some_and(|node| is_same_instance(machine, node, index.cluster.is_masked))
        {
            Some(Likeness::Hardware)
        } else if !is_unlinked(machine) {
            None
        } else if names.any(|listed| short_name(listed).eq_ignore_ascii_case(short_name(host))) {
            Some(Likeness::ShortName)
        } else if is_in_window()
            && !machine.has_failed()
            && !index.claimed_machines.contains(machine.name())
        {
            Some(Likeness::Timing)
        } else {
            None
        }
    };
    let candidates = machines.filter_map(|machine| {
        Some(LikelyMachine {
            machine,
            likeness: likeness(machine)?,
        })
    });
    candidates.min_by_key(|LikelyMachine { machine, likeness }| {
        // Among guesses by timing, a Machine that has no names at all is the one that cannot be
        // ruled out.
        let has_other_names = *likeness == Likeness::Timing && !machine.status.addresses.is_empty();
        (*likeness, !is_unlinked(machine), has_other_names)
    })
}

fn is_same_instance(machine: &Machine, node: &Node, is_masked: bool) -> bool {
    let id = node.spec.provider_id.as_ref().filter(|id| !id.is_empty());
    if id.is_some() && machine.spec.provider_id.as_ref() == id {
        return true;
    }
    // The address of a failed Machine may have been handed out again.
    !machine.has_failed()
        && !is_masked
        && machine
            .addresses_of(SanKind::Ip)
            .any(|ip| Some(ip) == node.first_internal_ip())
}
