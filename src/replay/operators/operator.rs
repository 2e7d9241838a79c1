//! Which fields one cluster's operator takes.

use super::table::{Gate, Since, TABLE};
use crate::cluster::{Minor, Patch, Release};
use crate::finding::{Text, text};
use crate::replay::startup::Flags;

/// The operator that turns the OIDC setting into kube-apiserver's configuration.
#[derive(Clone)]
pub struct Operator {
    pub release: Option<Release>,
    pub is_hosted: bool,
    /// Those of a running kube-apiserver. They list a standalone cluster's feature gates.
    pub flags: Flags,
}

/// Whether a cluster has a gate's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    On,
    Off,
    /// It depends on the feature set or the release, which the input does not show.
    Undecided,
}

/// A bare `4.20` stands for its newest patch.
fn has_reached(release: &Release, first: &Release) -> bool {
    let patch = match release.patch {
        Patch::Exactly(patch) => patch,
        Patch::Prerelease => 0,
        Patch::Unstated => u32::MAX,
    };
    let first_patch = match first.patch {
        Patch::Exactly(patch) => patch,
        Patch::Prerelease | Patch::Unstated => 0,
    };
    (release.minor, patch) >= (first.minor, first_patch)
}

impl Operator {
    /// The rest of a sentence that starts with a field whose gate is off.
    pub fn lack(&self, gate: Gate) -> Text {
        let topology = if self.is_hosted {
            "hosted"
        } else {
            "standalone"
        };
        match (&self.release, self.first_release(gate)) {
            (Some(own), Some(first)) => text!(
                "needs OpenShift {} or later on a {} cluster, and this one has {}",
                first,
                topology,
                own
            ),
            _ => text!("is not supported on this {} cluster", topology),
        }
    }

    pub fn is_before(&self, minor: Minor) -> bool {
        self.release.as_ref().is_some_and(|own| own.minor < minor)
    }

    fn since(&self, gate: Gate) -> &'static Since {
        let row = &TABLE.gates[&gate];
        if self.is_hosted {
            &row.hosted
        } else {
            &row.standalone
        }
    }

    /// The first release that has the fields in its default feature set.
    pub fn first_release(&self, gate: Gate) -> Option<&'static Release> {
        self.since(gate).default.as_ref()
    }

    pub fn availability(&self, gate: Gate) -> Availability {
        let Since { preview, default } = self.since(gate);
        let Some(release) = &self.release else {
            // A cluster with external OIDC has what came together with that.
            return match default {
                _ if *default == self.since(Gate::Providers).default => Availability::On,
                None if preview.is_none() => Availability::Off,
                _ => Availability::Undecided,
            };
        };
        let is_from = |first: &Option<Release>| {
            first
                .as_ref()
                .is_some_and(|first| has_reached(release, first))
        };
        if is_from(default) {
            return Availability::On;
        }
        if !is_from(preview) {
            return Availability::Off;
        }
        // A hosted control plane gets its feature set from the management cluster's operator.
        match self.flags.gate(gate.name()) {
            Some(true) if !self.is_hosted => Availability::On,
            Some(false) if !self.is_hosted => Availability::Off,
            _ => Availability::Undecided,
        }
    }
}
