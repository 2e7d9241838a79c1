//! Every difference between releases of the approver from 4.3 on, in one table.

use crate::cluster::{Minor, Patch, Release};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Machines are read from all namespaces, and only some refusals are retried, but those without end.
    ControllerRuntime,
    LimitCountsNodes,
    EgressFallback,
    ServingIgnoresCase,
    TwoUsages,
    MachineApiIsOptional,
    CountsOnlyNodeCsrs,
    DoesNotCountMultus,
    ClientIgnoresCase,
    ClientCutsDot,
    ServingCutsDot,
    SignerFilter,
    /// OCPBUGS-57437, known from its reviews and not from a recording: a node that has a Machine cannot
    /// renew, OVN egress IPs count as the Machine's, and a mismatch is not retried.
    MachineOnly,
}

use Behaviour::*;

/// Each as the y and the z of the first 4.y.z that has it.
type Backports = &'static [(u32, u32)];

/// A behaviour, the first release that had it from its first day, and its back-ports.
#[rustfmt::skip]
const TABLE: [(Behaviour, Minor, Backports); 13] = [
    (ControllerRuntime,    (4, 8),  &[]),
    (LimitCountsNodes,     (4, 10), &[]),
    (EgressFallback,       (4, 10), &[(8, 24), (9, 9)]),
    (ServingIgnoresCase,   (4, 12), &[(11, 34)]),
    (TwoUsages,            (4, 13), &[]),
    (MachineApiIsOptional, (4, 14), &[]),
    (CountsOnlyNodeCsrs,   (4, 15), &[(11, 56), (12, 46), (13, 24), (14, 4)]),
    (DoesNotCountMultus,   (4, 15), &[(14, 12)]),
    (ClientIgnoresCase,    (4, 18), &[(14, 42), (15, 39), (16, 24), (17, 2)]),
    (ClientCutsDot,        (4, 18), &[(14, 43), (15, 42), (16, 27), (17, 9)]),
    (ServingCutsDot,       (4, 18), &[(14, 43), (15, 42), (16, 28), (17, 9)]),
    (SignerFilter,         (4, 18), &[(16, 30), (17, 11)]),
    (MachineOnly,          (4, 23), &[]),
];

const OLDEST: Minor = (4, 3);
/// The newest release whose code was read, and the one assumed when the input names none.
pub const NEWEST_READ: Minor = (4, 22);
/// A back-port's z-stream is inferred from dates, and may be this much too low.
const BOUNDARY_WIDTH: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    present: u16,
    /// Behaviours that this build may or may not have.
    doubtful: u16,
    pub are_assumed: bool,
}

impl Behaviour {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl Rules {
    pub fn of(release: Option<&Release>) -> Self {
        let (minor, patch) = release.map_or((NEWEST_READ, Patch::Exactly(0)), |release| {
            (release.minor, release.patch)
        });
        let mut rules = Rules {
            present: 0,
            doubtful: 0,
            are_assumed: release.is_none() || !(OLDEST..=NEWEST_READ).contains(&minor),
        };
        for (behaviour, from, backports) in TABLE {
            let backport = backports
                .iter()
                .find(|(y, _)| (4, *y) == minor)
                .map(|(_, z)| *z);
            let (is_present, is_doubtful) = match (backport, patch) {
                (Some(first), Patch::Exactly(z)) => {
                    (z >= first, (first..first + BOUNDARY_WIDTH).contains(&z))
                }
                (Some(_), Patch::Unstated) => (true, true),
                (Some(_), Patch::Prerelease) => (false, true),
                (None, _) => (minor >= from, minor == from && patch == Patch::Prerelease),
            };
            rules.present |= if is_present { behaviour.bit() } else { 0 };
            rules.doubtful |= if is_doubtful { behaviour.bit() } else { 0 };
        }
        rules
    }

    pub fn have(self, behaviour: Behaviour) -> bool {
        self.present & behaviour.bit() != 0
    }

    pub fn with(self, behaviour: Behaviour) -> Self {
        Rules {
            present: self.present | behaviour.bit(),
            ..self
        }
    }

    /// The other readings of a release that sits on a boundary: one doubt at a time, then all at once.
    pub fn other_readings(self) -> Vec<Rules> {
        let singly = TABLE
            .iter()
            .map(|(behaviour, ..)| behaviour.bit() & self.doubtful)
            .filter(|bit| *bit != 0);
        let together = Some(self.doubtful).filter(|bits| bits.count_ones() > 1);
        singly
            .chain(together)
            .map(|bits| Rules {
                present: self.present ^ bits,
                ..self
            })
            .collect()
    }
}

/// The first release in or after `minor` that has all of `wanted`.
pub fn first_release_with(wanted: &[Behaviour], minor: Minor) -> Option<Release> {
    (minor.1..=NEWEST_READ.1).find_map(|y| {
        let first_patch = |behaviour: &Behaviour| {
            let (_, from, backports) = TABLE.iter().find(|(known, ..)| known == behaviour)?;
            if (4, y) >= *from {
                Some(0)
            } else {
                backports
                    .iter()
                    .find(|(branch, _)| *branch == y)
                    .map(|(_, z)| *z)
            }
        };
        let z = wanted
            .iter()
            .map(first_patch)
            .collect::<Option<Vec<u32>>>()?
            .into_iter()
            .max()?;
        format!("4.{y}.{z}").parse().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(release: &str) -> Rules {
        Rules::of(Some(&release.parse().unwrap()))
    }

    #[test]
    fn a_backport_starts_at_its_z_stream_and_is_doubted_just_there() {
        assert!(
            !rules("4.11.33").have(ServingIgnoresCase)
                && rules("4.11.33").other_readings().is_empty()
        );
        assert!(
            rules("4.11.35").have(ServingIgnoresCase)
                && !rules("4.11.35").other_readings()[0].have(ServingIgnoresCase)
        );
        assert!(rules("4.11.36").other_readings().is_empty());
    }

    #[test]
    fn rules_outside_the_known_range_are_assumed() {
        assert_eq!(
            ["4.2.9", "4.3.0", "4.22.1", "4.23.0", "5.0.0"]
                .map(|release| rules(release).are_assumed),
            [true, false, false, true, true]
        );
        assert!(
            rules("5.0.0").have(MachineOnly)
                && !Rules::of(None).have(MachineOnly)
                && Rules::of(None).are_assumed
        );
    }

    #[test]
    fn finds_the_nearest_release_that_has_a_fix() {
        assert_eq!(
            first_release_with(&[ServingIgnoresCase], (4, 11))
                .unwrap()
                .to_string(),
            "4.11.34"
        );
        assert_eq!(
            first_release_with(&[ClientIgnoresCase, ClientCutsDot], (4, 11))
                .unwrap()
                .to_string(),
            "4.14.43"
        );
    }
}
