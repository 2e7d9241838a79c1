//! Every difference between releases of the approver from 4.3 on, in one table.

use enumset::{EnumSet, EnumSetType};

use crate::cluster::{Minor, Patch, Release};

/// Something that the approver does only from some release on.
#[derive(Debug, EnumSetType)]
pub enum Behaviour {
    /// Machines are read from all namespaces, and only some refusals are retried, but those without
    /// end.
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
    /// OCPBUGS-57437, known from its reviews and not from a recording: a node that has a Machine
    /// cannot renew, OVN egress IPs count as the Machine's, and a mismatch is not retried.
    MachineOnly,
}

/// The releases that have a change.
#[derive(Clone, Copy)]
pub struct Since {
    /// The y of the first 4.y that had it from its first day.
    minor: u32,
    /// The y and the z of the first 4.y.z of each older branch that has it.
    backports: &'static [(u32, u32)],
}

impl Behaviour {
    pub fn since(self) -> Since {
        match self {
            Behaviour::ControllerRuntime => Since::new(8, &[]),
            Behaviour::LimitCountsNodes => Since::new(10, &[]),
            Behaviour::EgressFallback => Since::new(10, &[(8, 24), (9, 9)]),
            Behaviour::ServingIgnoresCase => Since::new(12, &[(11, 34)]),
            Behaviour::TwoUsages => Since::new(13, &[]),
            Behaviour::MachineApiIsOptional => Since::new(14, &[]),
            Behaviour::CountsOnlyNodeCsrs => {
                Since::new(15, &[(11, 56), (12, 46), (13, 24), (14, 4)])
            }
            Behaviour::DoesNotCountMultus => Since::new(15, &[(14, 12)]),
            Behaviour::ClientIgnoresCase => {
                Since::new(18, &[(14, 42), (15, 39), (16, 24), (17, 2)])
            }
            Behaviour::ClientCutsDot => Since::new(18, &[(14, 43), (15, 42), (16, 27), (17, 9)]),
            Behaviour::ServingCutsDot => Since::new(18, &[(14, 43), (15, 42), (16, 28), (17, 9)]),
            Behaviour::SignerFilter => Since::new(18, &[(16, 30), (17, 11)]),
            Behaviour::MachineOnly => Since::new(23, &[]),
        }
    }
}

const OLDEST: Minor = (4, 3);
/// The newest release whose code was read, and the one assumed when the input names none.
pub const NEWEST_READ: Minor = (4, 22);
/// A back-port's z-stream is inferred from dates, and may be this much too low.
const BOUNDARY_WIDTH: u32 = 2;

impl Since {
    pub const fn new(minor: u32, backports: &'static [(u32, u32)]) -> Self {
        Since { minor, backports }
    }

    fn backport(self, minor: Minor) -> Option<u32> {
        self.backports
            .iter()
            .find(|(y, _)| (4, *y) == minor)
            .map(|(_, z)| *z)
    }

    /// A bare `4.y` is taken for its newest z-stream.
    pub fn includes(self, minor: Minor, patch: Patch) -> bool {
        match (self.backport(minor), patch) {
            (Some(first), Patch::Exactly(z)) => z >= first,
            (Some(_), Patch::Unstated) => true,
            (Some(_), Patch::Prerelease) => false,
            (None, _) => minor >= (4, self.minor),
        }
    }

    /// Whether a build with this number may be on either side of the change.
    fn is_in_doubt(self, minor: Minor, patch: Patch) -> bool {
        match (self.backport(minor), patch) {
            (Some(first), Patch::Exactly(z)) => (first..first + BOUNDARY_WIDTH).contains(&z),
            (Some(_), _) => true,
            (None, _) => minor == (4, self.minor) && patch == Patch::Prerelease,
        }
    }

    /// The first release of the cluster's branch, or of a later one, that has all of the changes.
    /// For an unknown cluster it is the first from which every later release has them.
    pub fn first_release(changes: &[Since], cluster: Option<&Release>) -> Option<Release> {
        let start = match cluster {
            Some(release) => release.minor.1,
            None => changes.iter().map(|change| change.minor).max()?,
        };
        (start..=NEWEST_READ.1).find_map(|y| {
            let mut first_patch = 0;
            for change in changes.iter().filter(|change| y < change.minor) {
                first_patch = first_patch.max(change.backport((4, y))?);
            }
            format!("4.{y}.{first_patch}").parse().ok()
        })
    }
}

/// The behaviours of one build of the approver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    present: EnumSet<Behaviour>,
    /// Behaviours that this build may or may not have.
    doubtful: EnumSet<Behaviour>,
    pub are_assumed: bool,
}

impl Rules {
    pub fn of(release: Option<&Release>) -> Self {
        let minor = release.map_or(NEWEST_READ, |release| release.minor);
        let patch = release.map_or(Patch::Exactly(0), |release| release.patch);
        let all = || EnumSet::<Behaviour>::all().iter();
        Rules {
            present: all()
                .filter(|behaviour| behaviour.since().includes(minor, patch))
                .collect(),
            doubtful: all()
                .filter(|behaviour| behaviour.since().is_in_doubt(minor, patch))
                .collect(),
            are_assumed: release.is_none() || !(OLDEST..=NEWEST_READ).contains(&minor),
        }
    }

    pub fn have(self, behaviour: Behaviour) -> bool {
        self.present.contains(behaviour)
    }

    pub fn with(self, behaviour: Behaviour) -> Self {
        Rules {
            present: self.present | behaviour,
            ..self
        }
    }

    /// The other readings of a release that sits on a boundary: one doubt at a time, then all at
    /// once.
    pub fn other_readings(self) -> Vec<Rules> {
        let mut flips: Vec<EnumSet<Behaviour>> = self.doubtful.iter().map(EnumSet::only).collect();
        if flips.len() > 1 {
            flips.push(self.doubtful);
        }
        flips
            .into_iter()
            .map(|flip| Rules {
                present: self.present ^ flip,
                ..self
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Behaviour::{ClientCutsDot, ClientIgnoresCase, MachineOnly, ServingIgnoresCase};
    use super::{Rules, Since};

    fn rules(release: &str) -> Rules {
        Rules::of(Some(&release.parse().unwrap()))
    }

    #[test]
    fn a_backport_starts_at_its_z_stream_and_is_doubted_just_there() {
        assert!(!rules("4.11.33").have(ServingIgnoresCase));
        assert!(rules("4.11.33").other_readings().is_empty());
        assert!(rules("4.11.35").have(ServingIgnoresCase));
        assert!(!rules("4.11.35").other_readings()[0].have(ServingIgnoresCase));
        assert!(rules("4.11.36").other_readings().is_empty());
    }

    #[test]
    fn rules_outside_the_known_range_are_assumed() {
        assert_eq!(
            ["4.2.9", "4.3.0", "4.22.1", "4.23.0", "5.0.0"]
                .map(|release| rules(release).are_assumed),
            [true, false, false, true, true]
        );
        assert!(rules("5.0.0").have(MachineOnly));
        assert!(!Rules::of(None).have(MachineOnly) && Rules::of(None).are_assumed);
    }

    #[test]
    fn finds_the_nearest_release_that_has_a_fix() {
        let cluster = "4.11.2".parse().unwrap();
        let first = |changes: &[Since]| {
            Since::first_release(changes, Some(&cluster)).map(|release| release.to_string())
        };
        assert_eq!(first(&[ServingIgnoresCase.since()]).unwrap(), "4.11.34");
        assert_eq!(
            first(&[ClientIgnoresCase.since(), ClientCutsDot.since()]).unwrap(),
            "4.14.43"
        );
        assert_eq!(first(&[MachineOnly.since()]), None);
    }
}
