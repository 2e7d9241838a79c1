//! Weighs the replay against the log for each instance. OIDC is never blamed for a crash that it did not cause.

use super::crash::Crash;
use super::instance::{Instance, revision};
use super::plane::Plane;
use super::replay::{Failure, Fault, Stop};
use crate::report::{Basis, PodState, Severity};

/// One reason why an instance does not start.
#[derive(Clone)]
pub struct Incident<'a> {
    pub plane: &'a Plane<'a>,
    pub instance: &'a Instance<'a>,
    pub fault: Fault,
    pub replayed: Option<&'a Failure>,
    pub observed: Option<&'a Crash>,
    pub severity: Severity,
}

impl<'a> Incident<'a> {
    /// The server's own words if there are any.
    pub fn failure(&self) -> Option<&'a Failure> {
        self.observed.map(|crash| &crash.failure).or(self.replayed)
    }

    pub fn message(&self) -> &'a str {
        self.failure().map_or("", |failure| &failure.message)
    }

    pub fn basis(&self) -> Basis {
        match (self.replayed, self.observed.map(|crash| crash.basis)) {
            (Some(_), Some(Basis::Log)) => Basis::ReplayAndLog,
            (Some(_), _) => Basis::Replay,
            (None, basis) => basis.unwrap_or(Basis::Status),
        }
    }
}

/// Faults that the replay finds whenever it has the objects.
pub fn is_replayable(fault: Fault) -> bool {
    matches!(
        fault,
        Fault::CaIsPath
            | Fault::CaNotPem
            | Fault::ConfigInvalid
            | Fault::ConfigUnreadable
            | Fault::FlagsConflict
            | Fault::VolumeSourceMissing
            | Fault::FileNotMounted
    )
}

/// A log words a path and any other bad CA alike.
fn agree(replayed: &Failure, observed: &Failure) -> bool {
    replayed.fault == observed.fault
        || (replayed.fault, observed.fault) == (Fault::CaIsPath, Fault::CaNotPem)
}

/// A ready pod that reads its own revision, or runs rules that mgwhy only assumes, has proved the replay wrong.
pub fn is_contradicted(plane: &Plane, instance: &Instance, all: &[Instance]) -> bool {
    let Some(replayed) = instance.startup.failure() else {
        return false;
    };
    let is_confirmed = all.iter().any(|other| {
        other
            .crash
            .as_ref()
            .is_some_and(|crash| agree(replayed, &crash.failure))
    });
    let has_proved_it = !plane.is_hosted() || (instance.launch.rules.are_assumed && !is_confirmed);
    let has_failed_reload = instance.logs.iter().any(|log| log.failed_reload.is_some());
    instance.state == Some(PodState::Ready)
        && has_proved_it
        && !has_failed_reload
        && !instance.is_what_if()
}

/// The worst first.
pub fn all<'a>(plane: &'a Plane<'a>, instances: &'a [Instance<'a>]) -> Vec<Incident<'a>> {
    let mut incidents = Vec::new();
    let mut unexplained = Vec::new();
    // An old pod on its way out may be refused where the new template is not.
    let newest = instances.iter().max_by_key(|instance| {
        instance
            .pod
            .map(|pod| (revision(pod), pod.metadata.recency()))
    });
    for instance in instances {
        let incident = |fault, replayed, observed, severity| Incident {
            plane,
            instance,
            fault,
            replayed,
            observed,
            severity,
        };
        let is_outdone = |crash: &&Crash| {
            instance.is_what_if()
                && is_replayable(crash.failure.fault)
                && !matches!(instance.startup.outcome, Err(Stop::Unknown(_)))
        };
        let observed = instance.crash.as_ref().filter(|crash| {
            !is_outdone(crash)
                || instance
                    .startup
                    .failure()
                    .is_some_and(|replayed| replayed.message == crash.failure.message)
        });
        match (instance.startup.failure(), observed) {
            (Some(replayed), Some(crash)) if agree(replayed, &crash.failure) => incidents.push(
                incident(replayed.fault, Some(replayed), observed, Severity::Error),
            ),
            (replayed, Some(crash)) => {
                incidents.push(incident(
                    crash.failure.fault,
                    None,
                    observed,
                    Severity::Error,
                ));
                incidents.extend(replayed.map(|replayed| {
                    incident(replayed.fault, Some(replayed), None, Severity::Warning)
                }));
            }
            (Some(_), None) if is_contradicted(plane, instance, instances) => {}
            (Some(replayed), None) => {
                let is_current = newest.is_some_and(|newest| newest.startup.failure().is_some());
                let counts = instance.state != Some(PodState::Ready) || is_current;
                incidents.extend(
                    counts.then(|| incident(replayed.fault, Some(replayed), None, Severity::Error)),
                );
            }
            (None, None)
                if instance.state == Some(PodState::Crashing)
                    && !(instance.is_what_if() && instance.startup.outcome.is_ok()) =>
            {
                unexplained.push(incident(Fault::Unexplained, None, None, Severity::Error));
            }
            (None, None) => {}
        }
    }
    // A pod without a log of its own adds nothing beside a sibling whose crash is explained.
    if !incidents
        .iter()
        .any(|incident| incident.instance.state == Some(PodState::Crashing))
    {
        incidents.extend(unexplained);
    }
    incidents.sort_by_key(|incident| {
        (
            incident.severity,
            incident.instance.state == Some(PodState::Ready),
            incident.basis(),
        )
    });
    incidents
}
