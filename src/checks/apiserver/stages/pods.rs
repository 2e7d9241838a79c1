//! The stages that a pod's status and events show.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::stages::{Passage, Statement, Stop, troubles};
use crate::cluster::names::APISERVER_CONTAINER;
use crate::cluster::{Condition, ContainerStatus, Detail, Event, Pod};
use crate::finding::{Command, Component, Intent, Task, text, words};

/// Reads the pods of one control plane.
pub struct Pods<'a> {
    pub plane: &'a ControlPlane<'a>,
    /// By the pod's name, the newest first.
    events: HashMap<&'a str, Vec<&'a Event>>,
}

impl<'a> Pods<'a> {
    pub fn new(plane: &'a ControlPlane<'a>) -> Self {
        let all = &plane.view.cluster.observed.events;
        let mut own: Vec<&Event> = all.without_namespace().collect();
        own.extend(
            plane
                .namespace()
                .into_iter()
                .flat_map(|namespace| all.within(namespace)),
        );
        own.sort_by_key(|event| std::cmp::Reverse(event.last_seen()));
        let mut events: HashMap<&str, Vec<&Event>> = HashMap::new();
        for event in own {
            events
                .entry(&event.involved_object.name)
                .or_default()
                .push(event);
        }
        Pods { plane, events }
    }

    /// A static pod keeps its name from revision to revision, so older events are another pod's.
    pub fn events(&self, pod: &Pod, since: Option<Timestamp>) -> impl Iterator<Item = &'a Event> {
        let all = self
            .events
            .get(&*pod.metadata.name)
            .into_iter()
            .flatten()
            .copied();
        all.filter(move |event| event.last_seen().is_none() || event.last_seen() >= since)
    }

    /// The stage `pod`.
    pub fn creation(&self, pod: &Pod) -> Passage {
        let is_waiting = match pod.apiserver_status() {
            Some(status) => status
                .state
                .waiting
                .as_ref()
                .is_some_and(|waiting| waiting.reason != "CrashLoopBackOff"),
            None if pod.status.phase == "Pending" => true,
            None => return Passage::Unknown,
        };
        if !is_waiting {
            return Passage::Passed;
        }
        let since = pod.unready_since().or(pod.metadata.creation_timestamp);
        let mut stop = Stop::new(
            &troubles::POD_WAITS,
            pod.metadata.cite("status.phase", pod.metadata.title()),
            since,
        );
        // A pod that has never run has waited for all of its age.
        if pod
            .apiserver_status()
            .is_some_and(|status| status.restart_count == 0)
        {
            stop.age = pod.metadata.shown_age;
        }
        self.add_why_it_waits(&mut stop, pod, pod.apiserver_status());
        stop.into()
    }

    /// For a pod whose container `main` has not started.
    pub fn add_why_it_waits(&self, stop: &mut Stop, pod: &Pod, main: Option<&ContainerStatus>) {
        stop.steps = vec![describe(pod)];
        if let Some((index, condition)) =
            Condition::find(&pod.status.conditions, "PodScheduled", "False")
        {
            stop.statements
                .push(Statement::in_condition(&pod.metadata, index, condition));
        } else if let Some(init) = pod.unfinished_init_container() {
            let state = if init.state.running.is_some() {
                "does not end"
            } else {
                "has not ended well"
            };
            stop.facts
                .push(text!("Its init container {} {}.", init.name, state));
            // An event from before it started, such as a failed mount, is over.
            let started = init
                .state
                .running
                .as_ref()
                .and_then(|running| running.started_at);
            stop.statements
                .extend(self.about_container(pod, init, started.or(stop.since)));
            if init.has_started() {
                stop.steps = vec![read_log(pod, init)];
            }
        } else if let Some(main) = main {
            stop.statements
                .extend(self.about_container(pod, main, stop.since));
        }
        if let Some(node) = pod
            .spec
            .node_name
            .as_ref()
            .and_then(|name| self.plane.snapshot().nodes.get(name))
            && let Some((index, condition)) =
                Condition::find(&node.status.conditions, "DiskPressure", "True")
        {
            stop.statements
                .push(Statement::in_condition(&node.metadata, index, condition));
        }
    }

    /// The stage `ready`, for a container that runs.
    pub fn readiness(&self, pod: &Pod) -> Passage {
        let Some(status) = pod.apiserver_status() else {
            return Passage::Unknown;
        };
        if status.ready {
            return Passage::Passed;
        }
        // A table's row counts the ready containers, and does not name them.
        if pod.metadata.detail == Detail::Row {
            return Passage::Unknown;
        }
        let started = status
            .state
            .running
            .as_ref()
            .and_then(|running| running.started_at);
        let place = pod
            .metadata
            .cite(pod.field_of(status).key("ready"), pod.metadata.title());
        let mut stop = Stop::new(&troubles::NOT_READY, place, pod.unready_since().or(started));
        let probes = self
            .events(pod, stop.since)
            .filter(|event| ["ProbeError", "Unhealthy"].contains(&&*event.reason));
        let with_checks = probes.min_by_key(|event| !event.message.contains("[-]"));
        stop.statements.extend(with_checks.map(failed_probe));
        stop.steps = vec![Intent::new(
            "Find the last \"check failed: readyz\" in the server's log. The lines below it have the reason.",
            Task::Log(Component::Apiserver),
        )];
        stop.into()
    }

    /// The stage `sidecars`.
    pub fn sidecars(&self, pod: &Pod) -> Passage {
        let is_failing =
            |status: &&ContainerStatus| status.name != APISERVER_CONTAINER && !status.ready;
        let failing = pod.status.container_statuses.iter().filter(is_failing);
        let Some(sidecar) = failing.max_by_key(|status| status.restart_count) else {
            return Passage::passed_if(pod.is_ready() && pod.metadata.detail != Detail::Described);
        };
        let place = pod
            .metadata
            .cite(pod.field_of(sidecar).key("ready"), pod.metadata.title());
        let mut stop = Stop::new(&troubles::SIDECAR_FAILS, place, pod.unready_since());
        stop.facts.push(match sidecar.restart_count {
            0 => text!("Its container {} is not ready.", sidecar.name),
            count => text!(
                "Its container {} is not ready, after {}.",
                sidecar.name,
                words::count(count as usize, "restart")
            ),
        });
        stop.statements = self.about_container(pod, sidecar, stop.since);
        stop.steps = vec![read_log(pod, sidecar)];
        stop.into()
    }

    /// Why a container does not run: its last error, the kubelet's newest warning, its waiting state.
    pub fn about_container(
        &self,
        pod: &Pod,
        status: &ContainerStatus,
        since: Option<Timestamp>,
    ) -> Vec<Statement> {
        let meta = &pod.metadata;
        let mut statements = Vec::new();
        if let Some(end) = status.last_termination() {
            let field = pod.field_of(status).key(end.field).key("terminated");
            let source = || text!("The last error of {}", status.name);
            if end.detail.is_oom_kill() {
                statements.push(Statement::in_field(
                    text!("The status of {}", status.name),
                    meta,
                    &field,
                    "OOMKilled",
                ));
            }
            let in_log = || {
                Statement::in_log(
                    source(),
                    &self.plane.sidecar_log(&meta.name, &status.name)?.end,
                )
            };
            statements.extend(
                Statement::in_log_tail(source(), meta, &field, &end.detail.message).or_else(in_log),
            );
        }
        // `Error: ImagePullBackOff` is newer than the event that has the answer of the registry.
        let warnings = self.events(pod, since).filter(|event| {
            event.reason.starts_with("Failed") || event.reason == "NetworkNotReady"
        });
        let newest = warnings.min_by_key(|event| {
            event.message.starts_with("Error: ") && event.message.contains("ImagePull")
        });
        statements.extend(newest.map(|event| {
            Statement::in_field(
                "An event".into(),
                &event.metadata,
                &"message".into(),
                &event.message,
            )
        }));
        if let Some(waiting) = status
            .state
            .waiting
            .as_ref()
            .filter(|waiting| !waiting.is_start_up())
        {
            let field = pod.field_of(status).below("state.waiting");
            let message = if waiting.message.is_empty() {
                &waiting.reason
            } else {
                &waiting.message
            };
            statements.push(Statement::in_field(
                "The pod's status".into(),
                meta,
                &field,
                message,
            ));
        }
        statements
    }
}

/// A probe's answer lists every check. Only those that failed are quoted.
pub fn failed_probe(event: &Event) -> Statement {
    let failed: Vec<&str> = event
        .message
        .lines()
        .filter_map(|line| Some(&line[line.find("[-]")?..]))
        .collect();
    let quoted = failed.first().copied().unwrap_or(&event.message);
    let mut statement = Statement::in_field(
        "The kubelet's probe".into(),
        &event.metadata,
        &"message".into(),
        quoted,
    );
    if !failed.is_empty() {
        statement.message = failed.join(", ").replace(": reason withheld", "");
    }
    statement
}

fn name_of(pod: &Pod) -> Command {
    Command::default().value_or(pod.name().map(|name| text!("pod/{}", name)), "pod/NAME")
}

pub fn describe(pod: &Pod) -> Intent {
    let text = "Fix the error in the pod's events.";
    Intent::look(
        text,
        Component::Apiserver,
        Command::new("describe").then(name_of(pod)),
    )
}

pub fn read_log(pod: &Pod, container: &ContainerStatus) -> Intent {
    let mut logs = Command::new("logs")
        .then(name_of(pod))
        .words("-c")
        .value(&container.name);
    if container.last_state.terminated.is_some() {
        logs = logs.words("--previous");
    }
    let text = text!(
        "Fix that error. The log of {} has the lines before it.",
        container.name
    );
    Intent::look(text, Component::Apiserver, logs.words("--tail=50"))
}
