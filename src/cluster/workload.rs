//! Pods, Deployments and their events.

use super::meta::or_default;
use super::{Meta, Mount, Named, Volume};
use crate::report::PodState;
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

pub const APISERVER_CONTAINER: &str = "kube-apiserver";

/// Guards, operators and start-up monitors share the apiserver's prefix.
pub fn is_apiserver_pod(name: &str) -> bool {
    let others = ["guard-", "operator-", "startup-monitor-"];
    name.strip_prefix("kube-apiserver-")
        .is_some_and(|rest| !others.iter().any(|other| rest.starts_with(other)))
}

pub fn is_approver_pod(name: &str) -> bool {
    name.starts_with("machine-approver")
}

pub fn is_approver_container(name: &str) -> bool {
    matches!(name, "machine-approver-controller" | "machine-approver")
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Pod {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: PodSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: PodStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    #[serde(deserialize_with = "or_default")]
    pub containers: Vec<Container>,
    #[serde(deserialize_with = "or_default")]
    pub volumes: Vec<Volume>,
    pub node_name: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Container {
    pub name: String,
    #[serde(deserialize_with = "or_default")]
    pub command: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub args: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub env: Vec<Variable>,
    #[serde(deserialize_with = "or_default")]
    pub volume_mounts: Vec<Mount>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: String,
    pub value: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodStatus {
    pub phase: String,
    #[serde(deserialize_with = "or_default")]
    pub container_statuses: Vec<ContainerStatus>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    pub name: String,
    pub ready: bool,
    pub restart_count: u32,
    pub state: ContainerState,
    pub last_state: ContainerState,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ContainerState {
    pub waiting: Option<StateDetail>,
    pub running: Option<StateDetail>,
    pub terminated: Option<StateDetail>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StateDetail {
    pub reason: String,
    pub message: String,
    pub exit_code: i32,
    pub started_at: Option<Timestamp>,
}

impl ContainerStatus {
    /// The latest end of the container, with the field that holds it.
    pub fn last_end(&self) -> Option<(&'static str, &StateDetail)> {
        let now = self.state.terminated.as_ref().map(|end| ("state", end));
        now.or(self
            .last_state
            .terminated
            .as_ref()
            .map(|end| ("lastState", end)))
    }

    pub fn state(&self, now: Option<Timestamp>) -> PodState {
        let backs_off = self
            .state
            .waiting
            .as_ref()
            .is_some_and(|waiting| waiting.reason == "CrashLoopBackOff");
        // A container that is caught between two crashes is running, but has a failure behind it and is not ready.
        let failed = self
            .last_end()
            .is_some_and(|(_, end)| end.exit_code != 0 || end.reason == "OOMKilled");
        let running_since = self
            .state
            .running
            .as_ref()
            .and_then(|running| running.started_at);
        let has_outlived_it = now
            .zip(running_since)
            .is_some_and(|(now, since)| now.duration_since(since) > SignedDuration::from_mins(5));
        match self.ready {
            true => PodState::Ready,
            false if backs_off || (failed && !has_outlived_it) => PodState::Crashing,
            false => PodState::Starting,
        }
    }
}

impl Pod {
    pub fn is_apiserver(&self) -> bool {
        is_apiserver_pod(&self.metadata.name)
            && (self.spec.containers.is_empty()
                || self
                    .spec
                    .containers
                    .iter()
                    .any(|container| container.name == APISERVER_CONTAINER))
    }

    /// The status of the container that `is_it` picks, with its index.
    pub fn status_of(&self, is_it: impl Fn(&str) -> bool) -> Option<(usize, &ContainerStatus)> {
        self.status
            .container_statuses
            .iter()
            .enumerate()
            .find(|(_, status)| is_it(&status.name))
    }

    pub fn is_ready(&self) -> bool {
        !self.status.container_statuses.is_empty()
            && self
                .status
                .container_statuses
                .iter()
                .all(|status| status.ready)
    }

    /// Evicted or completed: a record, no longer a pod that should run.
    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase.as_str(), "Failed" | "Succeeded")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Deployment {
    pub metadata: Meta,
    pub spec: DeploymentSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct DeploymentSpec {
    pub replicas: Option<u32>,
    pub template: Template,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Template {
    pub spec: PodSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event {
    pub metadata: Meta,
    pub involved_object: Named,
    pub reason: String,
    pub message: String,
}
