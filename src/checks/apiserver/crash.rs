//! What a pod's log, status and events say killed it.

use super::causes;
use super::instance::Instance;
use super::plane::Plane;
use super::replay::{Failure, Fault};
use crate::cluster::Origin;
use crate::logs::server::Fatal;
use crate::logs::{ServerLog, unescapable_part};
use crate::report::bridge::APISERVER_CONTAINER;
use crate::report::{Basis, Evidence, FieldError, PodState, secrets, words};
use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone)]
pub struct Crash {
    pub failure: Failure,
    pub basis: Basis,
    pub evidence: Evidence,
}

/// The line with which a log ends in death.
pub fn fatal_of(log: &ServerLog) -> Option<&Fatal> {
    log.death()
}

pub fn of(plane: &Plane, instance: &Instance) -> Option<Crash> {
    let logged = |is_previous: bool| {
        let fatal = instance
            .logs
            .iter()
            .rev()
            .filter(|log| log.is_previous == is_previous)
            .find_map(|log| fatal_of(log))?;
        Some(Crash {
            failure: failure(&fatal.failure().message),
            basis: Basis::Log,
            evidence: fatal.quote.old_cite("the server's last word"),
        })
    };
    if instance.state != Some(PodState::Crashing) {
        return failed_mount(plane, instance);
    }
    logged(false)
        .or_else(|| in_status(instance))
        .or_else(|| logged(true))
}

fn in_status(instance: &Instance) -> Option<Crash> {
    let pod = instance.pod?;
    let (index, status) = pod.indexed_status(|name| name == APISERVER_CONTAINER)?;
    let end = status.last_termination()?;
    let (field, end) = (end.field, end.detail);
    let index = index.to_string();
    let steps = ["status", "containerStatuses", &index, field, "terminated"];
    if end.reason == "OOMKilled" {
        let evidence = pod.metadata.origin.old_cite_within(
            &steps,
            &["reason: OOMKilled", "OOMKilled"],
            "the container's last end",
        );
        return Some(Crash {
            failure: Failure::new(Fault::OomKilled, "OOMKilled".into()),
            basis: Basis::Status,
            evidence,
        });
    }
    in_message(&end.message, &pod.metadata.origin, &steps)
}

/// The end of a log that a status message holds.
fn in_message(message: &str, origin: &Origin, steps: &[&str]) -> Option<Crash> {
    let fatal = ServerLog::of_message(message).fatal?;
    let (message, quote) = (fatal.failure().message, fatal.quote);
    let evidence = origin.old_cite_within(
        steps,
        &[quote.message(), unescapable_part(quote.message())],
        "the server's last word, kept in the status",
    );
    Some(Crash {
        failure: failure(&message),
        basis: Basis::Log,
        evidence,
    })
}

/// For an input with the operator's conditions and no pods.
pub fn of_operator(plane: &Plane) -> Option<Crash> {
    let operator = plane.operator()?;
    let mut conditions = operator.status.conditions.iter().enumerate();
    let (index, degraded) = conditions.find(|(_, condition)| {
        let is_crash = condition.message.contains("CrashLoopBackOff")
            || condition.message.contains("is terminated");
        condition.kind == "StaticPodsDegraded"
            && condition.status == "True"
            && condition.message.contains("container \"kube-apiserver\"")
            && is_crash
    })?;
    let evidence = operator.metadata.old_cite(
        &format!("status.conditions[{index}].message"),
        "the operator reports the crash",
    );
    let unexplained = Crash {
        failure: Failure::new(Fault::Unexplained, words::shortened(&degraded.message)),
        basis: Basis::Status,
        evidence,
    };
    Some(
        in_message(
            &degraded.message,
            &operator.metadata.origin,
            &["status", "conditions"],
        )
        .unwrap_or(unexplained),
    )
}

/// An event outlives its cause, so it counts only while the pod still waits for an object that is not seen to exist.
fn failed_mount(plane: &Plane, instance: &Instance) -> Option<Crash> {
    instance.pod.filter(|pod| pod.status.phase == "Pending")?;
    let is_open = |message: &str| {
        let name = message.rsplit('"').nth(1).unwrap_or_default();
        let objects = if message.contains("secret") {
            &plane.snapshot.secrets
        } else {
            &plane.snapshot.config_maps
        };
        (message.ends_with("not found") && objects.get_in(&plane.namespace, name).is_none())
            || message.contains("non-existent")
    };
    let mut events = plane
        .snapshot
        .events
        .iter()
        .filter(|event| ["", plane.namespace.as_str()].contains(&event.metadata.ns()));
    let event = events.find(|event| {
        event.reason == "FailedMount"
            && event.involved_object.name == instance.name
            && is_open(&event.message)
    })?;
    let failure = Failure::new(Fault::VolumeSourceMissing, event.message.clone());
    Some(Crash {
        failure,
        basis: Basis::Status,
        evidence: event
            .metadata
            .old_cite("message", "the kubelet cannot mount it"),
    })
}

fn failure(message: &str) -> Failure {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let path = r"(?:jwt|anonymous)(?:\[[0-9]+\]|\.[A-Za-z]+)*";
        Regex::new(&format!(r#"({path}): (?:Invalid|Required|Duplicate|Too many|Forbidden|Unsupported)|(?:unknown|duplicate) field "([^"]+)""#)).expect("valid pattern")
    });
    // This message goes on to print the whole file.
    let message = message
        .split_once(" is missing in '")
        .map_or(message.into(), |(start, _)| format!("{start} is missing"));
    let message = secrets::withheld(&message);
    let starts: Vec<(usize, &str)> = FIELD
        .captures_iter(&message)
        .filter_map(|found| {
            Some((
                found.get(0)?.start(),
                found.get(1).or(found.get(2))?.as_str(),
            ))
        })
        .collect();
    let ends = starts
        .iter()
        .skip(1)
        .map(|(start, _)| *start)
        .chain([message.len()]);
    let is_bracketed = starts
        .first()
        .is_some_and(|(start, _)| message[..*start].ends_with('['));
    let errors: Vec<FieldError> = starts
        .iter()
        .zip(ends)
        .map(|((start, field), end)| {
            let text = message[*start..end].trim_end_matches([',', ' ']);
            let text = text
                .strip_suffix(']')
                .filter(|_| is_bracketed && end == message.len())
                .unwrap_or(text);
            FieldError {
                field: Some(field.to_string()),
                message: text.into(),
            }
        })
        .collect();
    let plain = Failure::new(causes::recognise(&message), words::shortened(&message));
    if errors.is_empty() {
        plain
    } else {
        Failure { errors, ..plain }
    }
}
