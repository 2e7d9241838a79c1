//! A server that is restarted again and again, and may be ready in between.

use super::pods::{self, Pods};
use crate::checks::stages::{Clock, Statement, Stop, troubles};
use crate::cluster::{Event, Pod};
use crate::finding::{text, words};

pub fn of(pods: &Pods, pod: &Pod, clock: &Clock) -> Option<Stop> {
    let status = pod.apiserver_status()?;
    let end = status.last_termination()?.detail;
    if clock.since(end.finished_at)? > troubles::RESTARTS_END {
        return None;
    }
    let is_kill = |event: &&Event| {
        event.reason == "Killing" && event.message.contains("Container kube-apiserver failed")
    };
    let kill = pods
        .events(pod, end.started_at)
        .find(is_kill)
        .filter(|kill| kill.count > 1);
    let is_short = end.is_short_run() == Some(true);
    let trouble = match kill {
        Some(_) => &troubles::KILLED_BY_PROBE,
        None if is_short && status.restart_count >= 3 => &troubles::RESTARTS,
        None => return None,
    };
    let place = pod.metadata.cite(
        pod.field_of(status).key("restartCount"),
        pod.metadata.title(),
    );
    let since = kill.and_then(|kill| kill.metadata.creation_timestamp);
    let mut stop = Stop {
        is_confirmed: true,
        ..Stop::new(trouble, place, since)
    };
    stop.facts.push(text!(
        "It has had {}. The last run ended at {} with exit code {}.",
        words::count(status.restart_count as usize, "restart"),
        words::time(end.finished_at?),
        end.exit_code
    ));
    if let Some(kill) = kill {
        let is_its_probe = |event: &&Event| {
            event.message.starts_with("Liveness probe")
                || event.message.starts_with("Startup probe")
        };
        let probes = pods.events(pod, end.started_at).filter(is_its_probe);
        stop.statements.extend(
            probes
                .min_by_key(|event| !event.message.contains("[-]"))
                .map(pods::failed_probe),
        );
        stop.statements.push(Statement::in_field(
            "An event".into(),
            &kill.metadata,
            &"message".into(),
            &kill.message,
        ));
    } else if end.is_oom_kill() {
        stop.statements = pods.about_container(pod, status, end.started_at);
    }
    stop.steps = vec![pods::read_log(pod, status)];
    Some(stop)
}
