//! What a pod's log, status and events say killed it.

use jiff::Timestamp;

use super::control_plane::ControlPlane;
use super::operator_conditions;
use crate::catalogue::Program;
use crate::cluster::{Condition, File, Kind, Meta, Operator, Pod};
use crate::finding::{Basis, FieldPath, Place, text};
use crate::logs::server::{Failure, Fault, MissingSource, failed_mount};
use crate::logs::{Logs, ServerLog, Sighting, Speaker, unescapable_part};

/// A failed start that the input shows.
#[derive(Clone)]
pub struct Crash {
    pub failure: Failure,
    pub basis: Basis,
    pub place: Place,
    pub at: Option<Timestamp>,
    /// The faults that the log has before a fatal error.
    pub faults_before: Vec<Sighting>,
}

/// The last crash of a container: by its current log, else by its status, else by its previous log.
/// A status has only the last lines, so the log of the same crash comes first.
pub fn last(plane: &ControlPlane, pod: Option<&Pod>, logs: &[&ServerLog]) -> Option<Crash> {
    let logged = |is_previous: bool| {
        let mut of_that_run = logs
            .iter()
            .rev()
            .filter(|log| log.is_previous == is_previous);
        of_that_run.find_map(|log| in_log(log, plane.now()))
    };
    logged(false).or_else(|| match (pod.and_then(in_status), logged(true)) {
        (Some(reported), Some(logged)) if reported.failure.message == logged.failure.message => {
            Some(Crash {
                failure: logged.failure,
                faults_before: logged.faults_before,
                ..reported
            })
        }
        (reported, logged) => reported.or(logged),
    })
}

pub fn in_log(log: &ServerLog, now: Option<Timestamp>) -> Option<Crash> {
    let fatal = log.death()?;

    Some(Crash {
        failure: fatal.failure(),
        basis: Basis::Log,
        place: fatal.seen.cite(text!("The log of {}", log.name())),
        at: fatal.seen.date(now),
        faults_before: log.faults_before(fatal),
    })
}

fn in_status(pod: &Pod) -> Option<Crash> {
    let status = pod.apiserver_status()?;
    let end = status.last_termination()?;
    let field = pod.field_of(status).key(end.field).key("terminated");
    let at = end.detail.finished_at;
    if end.detail.is_oom_kill() {
        let place = pod.metadata.origin.cite_within(
            &field,
            &["reason: OOMKilled", "OOMKilled"],
            "The pod's status",
        );
        return Some(Crash {
            failure: Failure::new(Fault::OomKilled, "OOMKilled"),
            basis: Basis::Status,
            place,
            at,
            faults_before: Vec::new(),
        });
    }
    Some(Crash {
        at,
        ..in_message(&end.detail.message, &pod.metadata, &field)?
    })
}

/// The end of a log that a status message holds.
fn in_message(message: &str, object: &Meta, field: &FieldPath) -> Option<Crash> {
    let (logs, _) = Logs::read(
        &File::default(),
        message.as_bytes(),
        &Speaker::of(Program::Apiserver),
    );
    let log = logs.servers.first()?;
    let fatal = log.death()?;
    let line = fatal.seen.quote.message();
    let note = text!(
        "The fatal error, in the status of the {}",
        object.kind.name()
    );
    let place = object
        .origin
        .cite_within(field, &[line, unescapable_part(line)], note);
    Some(Crash {
        failure: fatal.failure(),
        basis: Basis::Log,
        place,
        at: None,
        faults_before: log.faults_before(fatal),
    })
}

/// The operator's word that a static pod crashes.
pub struct Degraded {
    pub place: Place,
    /// `None` if the condition does not hold the fatal error.
    pub crash: Option<Crash>,
}

pub fn in_conditions(operator: &Operator) -> Option<Degraded> {
    let mut conditions = operator.status.conditions.iter().enumerate();
    let (index, condition) =
        conditions.find(|(_, condition)| operator_conditions::reports_crash(condition))?;
    let crash = in_message(
        &condition.message,
        &operator.metadata,
        &"status.conditions".into(),
    );
    Some(Degraded {
        place: operator.metadata.cite(
            Condition::field(index, "type"),
            "The operator reports the crash",
        ),
        crash: crash.map(|crash| Crash {
            at: condition.last_transition_time,
            ..crash
        }),
    })
}

/// An event outlives its cause, so it counts only while the pod still waits for an object that is
/// not seen to exist.
pub fn in_events(plane: &ControlPlane, pod: &Pod) -> Option<Crash> {
    // No container starts before all volumes are mounted.
    let mut init = pod.status.init_container_statuses.iter();
    let is_mounted = init.any(|status| status.has_started());
    if pod.status.phase != "Pending" || is_mounted {
        return None;
    }
    let observed = &plane.view.cluster.observed;
    let exists = |failure: &Failure| match (&failure.fault, plane.namespace()) {
        (
            Fault::VolumeSourceMissing {
                source: MissingSource::Object { kind, name },
                ..
            },
            Some(namespace),
        ) => {
            let objects = if *kind == Kind::Secret {
                &observed.secrets
            } else {
                &observed.config_maps
            };
            objects.get_in(namespace, name).is_some()
        }
        _ => false,
    };
    observed.events.iter().find_map(|event| {
        let is_here =
            event.metadata.namespace().is_none() || event.metadata.namespace() == plane.namespace();
        if !is_here
            || event.reason != "FailedMount"
            || event.involved_object.name != pod.metadata.name
        {
            return None;
        }
        Some(Crash {
            failure: failed_mount(&event.message).filter(|failure| !exists(failure))?,
            basis: Basis::Status,
            place: event.metadata.cite(
                "message",
                "An event says that the kubelet cannot mount the volume",
            ),
            at: event.metadata.creation_timestamp,
            faults_before: Vec::new(),
        })
    })
}
