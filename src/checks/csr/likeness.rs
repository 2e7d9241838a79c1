//! Finds the Machine that a host probably belongs to when the approver matches none.

use super::replay::join_window;
use super::scene::Scene;
use crate::cluster::{Csr, Detail, Machine, San};
use crate::report::SanKind;
use crate::report::bridge::Purpose;

/// From the strongest sign to the weakest.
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

impl Likeness {
    /// How sure a sentence may sound.
    pub fn hedge(self) -> &'static str {
        if self == Likeness::Timing {
            " (matched by its age alone, so check that it is this host's)"
        } else {
            ""
        }
    }
}

pub fn short_name(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

pub fn is_unlinked(machine: &Machine) -> bool {
    machine.node().is_none()
        && (machine.metadata.detail > Detail::Row
            || machine.status.phase.as_deref() != Some("Running"))
}

pub fn likely_machine<'a>(
    scene: &Scene<'a>,
    machines: impl Iterator<Item = &'a Machine>,
    name: &str,
    csr: Option<&Csr>,
) -> Option<(&'a Machine, Likeness)> {
    let node = scene.snapshot.nodes.get(name);
    let as_san = San::new(SanKind::Dns, name);
    let asked_at = csr
        .filter(|csr| csr.purpose() == Some(Purpose::Client))
        .and_then(|csr| csr.metadata.creation_timestamp);
    let likeness = |machine: &Machine| {
        let is_same_instance = node.is_some_and(|node| {
            let has_its_id =
                node.spec.provider_id.as_ref().is_some_and(|id| {
                    !id.is_empty() && machine.spec.provider_id.as_ref() == Some(id)
                });
            // The address of a failed Machine may have been handed out again.
            let has_its_ip = !machine.has_failed()
                && !scene.cluster.is_masked
                && machine
                    .addresses_of(SanKind::Ip)
                    .any(|ip| Some(ip) == node.first_internal_ip());
            has_its_id || has_its_ip
        });
        let mut names = machine.addresses_of(SanKind::Dns).chain([machine.name()]);
        let is_in_window = || {
            asked_at
                .zip(join_window(machine))
                .is_some_and(|(asked, (opens, closes))| opens < asked && asked < closes)
        };
        match () {
            () if machine
                .addresses_of(SanKind::Dns)
                .any(|listed| as_san.is_spelt_by(listed)) =>
            {
                Some(Likeness::Name)
            }
            () if is_same_instance => Some(Likeness::Hardware),
            () if !is_unlinked(machine) => None,
            () if names.any(|listed| short_name(listed).eq_ignore_ascii_case(short_name(name))) => {
                Some(Likeness::ShortName)
            }
            () if is_in_window()
                && !machine.has_failed()
                && !scene.claimed_machines.contains(machine.name()) =>
            {
                Some(Likeness::Timing)
            }
            () => None,
        }
    };
    let candidates = machines.filter_map(|machine| Some((machine, likeness(machine)?)));
    // Among guesses by timing, a Machine that has no names at all is the one that cannot be ruled out.
    candidates.min_by_key(|(machine, likeness)| {
        (
            *likeness,
            !is_unlinked(machine),
            *likeness == Likeness::Timing && !machine.status.addresses.is_empty(),
        )
    })
}
