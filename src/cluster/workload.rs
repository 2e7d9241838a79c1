//! Pods and Deployments.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_plain::derive_display_from_serialize;

use super::meta::{Condition, Meta, or_default};
use super::names::{APISERVER_CONTAINER, is_apiserver_pod};
use super::volume::{Mount, Volume};
use crate::finding::FieldPath;

/// How a pod's main container is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PodState {
    Ready,
    Crashing,
    Starting,
    // It has not been ready for longer than a start takes.
    NotReady,
    // Its node is silent.
    Unknown,
}

derive_display_from_serialize!(PodState);

/// A Pod, with the fields that the rules read.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Pod {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: PodSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: PodStatus,
    /// Pasted text shows its status but not its name, so `metadata.name` is made up.
    #[serde(skip)]
    pub is_unnamed: bool,
}

/// A pod's `spec`, or that of a Deployment's template.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    #[serde(deserialize_with = "or_default")]
    pub containers: Vec<Container>,
    #[serde(deserialize_with = "or_default")]
    pub volumes: Vec<Volume>,
    pub node_name: Option<String>,
}

/// An entry of a pod's `spec.containers`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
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
    #[serde(deserialize_with = "or_default")]
    resources: Resources,
}

/// A container's `resources`. A quantity may be written as a number or a string.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Resources {
    limits: serde_json::Value,
}

impl Container {
    pub fn memory_limit(&self) -> Option<&str> {
        self.resources.limits["memory"].as_str()
    }
}

/// An environment variable. One with `valueFrom` has no value here.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: String,
    pub value: Option<String>,
}

/// A pod's `status`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodStatus {
    pub phase: String,
    #[serde(deserialize_with = "or_default")]
    pub container_statuses: Vec<ContainerStatus>,
    #[serde(deserialize_with = "or_default")]
    pub init_container_statuses: Vec<ContainerStatus>,
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
}

/// An entry of a pod's `status.containerStatuses`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    pub name: String,
    pub ready: bool,
    pub restart_count: u32,
    pub state: ContainerState,
    pub last_state: ContainerState,
}

/// A state of a container. At most one field is set.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ContainerState {
    pub waiting: Option<StateDetail>,
    pub running: Option<StateDetail>,
    pub terminated: Option<StateDetail>,
}

/// The fields of the three container states together.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StateDetail {
    pub reason: String,
    pub message: String,
    pub exit_code: i32,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
}

/// The end of one run of a container.
pub struct Termination<'a> {
    /// `state` or `lastState`.
    pub field: &'static str,
    pub detail: &'a StateDetail,
}

impl StateDetail {
    /// A reboot counts as a restart too, but ends a run that is longer than this.
    const SHORT_RUN: SignedDuration = SignedDuration::from_mins(30);

    /// `None` if the status lacks the times.
    pub fn is_short_run(&self) -> Option<bool> {
        Some(self.finished_at?.duration_since(self.started_at?) < Self::SHORT_RUN)
    }

    pub fn is_oom_kill(&self) -> bool {
        self.reason == "OOMKilled"
    }

    /// The reasons for which every container waits while its pod starts.
    pub fn is_start_up(&self) -> bool {
        let is_init_count = self.reason.starts_with("Init:") && self.reason.contains('/');
        is_init_count
            || ["ContainerCreating", "PodInitializing", "Pending"].contains(&&*self.reason)
    }
}

impl ContainerStatus {
    /// A container that has run this long since its last failure is no longer in a crash loop.
    const SETTLED: SignedDuration = SignedDuration::from_mins(5);

    pub fn last_termination(&self) -> Option<Termination<'_>> {
        if let Some(detail) = &self.state.terminated {
            return Some(Termination {
                field: "state",
                detail,
            });
        }
        let detail = self.last_state.terminated.as_ref()?;
        Some(Termination {
            field: "lastState",
            detail,
        })
    }

    pub fn has_started(&self) -> bool {
        self.state.running.is_some() || self.last_termination().is_some()
    }

    /// The runtime gives the exit code 255 to a container that it has lost with its host.
    pub fn follows_a_reboot(&self) -> bool {
        let last = self.last_state.terminated.as_ref();
        self.state.running.is_some()
            && last.is_some_and(|end| end.exit_code == 255 && end.is_short_run() == Some(false))
    }

    pub fn state(&self, now: Option<Timestamp>) -> PodState {
        let backs_off = self
            .state
            .waiting
            .as_ref()
            .is_some_and(|waiting| waiting.reason == "CrashLoopBackOff");
        // Between two crashes a container is running, but has a failure behind it and is not ready.
        let has_failed = self
            .last_termination()
            .is_some_and(|end| end.detail.exit_code != 0 || end.detail.is_oom_kill());
        let running_since = self
            .state
            .running
            .as_ref()
            .and_then(|running| running.started_at);
        let has_settled = now
            .zip(running_since)
            .is_some_and(|(now, since)| now.duration_since(since) > Self::SETTLED);
        if self.ready {
            PodState::Ready
        } else if backs_off || (has_failed && !has_settled) {
            PodState::Crashing
        } else {
            PodState::Starting
        }
    }
}

impl Pod {
    /// Files a kube-apiserver pod whose name the input does not show.
    pub const UNNAMED: &str = "kube-apiserver-…";

    /// A kube-apiserver pod of which only this is known: its container fails again and again.
    pub fn backing_off(metadata: Meta, restart_count: u32) -> Self {
        let waiting = StateDetail {
            reason: "CrashLoopBackOff".into(),
            ..StateDetail::default()
        };
        let status = ContainerStatus {
            name: APISERVER_CONTAINER.into(),
            restart_count,
            state: ContainerState {
                waiting: Some(waiting),
                ..ContainerState::default()
            },
            ..ContainerStatus::default()
        };
        Pod {
            is_unnamed: metadata.name == Pod::UNNAMED,
            metadata,
            status: PodStatus {
                container_statuses: vec![status],
                ..PodStatus::default()
            },
            ..Pod::default()
        }
    }

    pub fn name(&self) -> Option<&str> {
        if self.is_unnamed {
            None
        } else {
            Some(&self.metadata.name)
        }
    }

    pub fn is_apiserver(&self) -> bool {
        (self.metadata.is_from_node || is_apiserver_pod(&self.metadata.name))
            && (self.spec.containers.is_empty()
                || self
                    .spec
                    .containers
                    .iter()
                    .any(|container| container.name == APISERVER_CONTAINER))
    }

    /// The status of the first container whose name `is_wanted`.
    pub fn status_of(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&ContainerStatus> {
        self.status
            .container_statuses
            .iter()
            .find(|status| is_wanted(&status.name))
    }

    pub fn apiserver_status(&self) -> Option<&ContainerStatus> {
        self.status_of(|name| name == APISERVER_CONTAINER)
    }

    /// The path of one of this pod's container statuses.
    pub fn field_of(&self, status: &ContainerStatus) -> FieldPath {
        let position = |all: &[ContainerStatus]| all.iter().position(|own| own.name == status.name);
        match (
            position(&self.status.container_statuses),
            position(&self.status.init_container_statuses),
        ) {
            (Some(index), _) => FieldPath::from("status.containerStatuses").index(index),
            (None, Some(index)) => FieldPath::from("status.initContainerStatuses").index(index),
            (None, None) => FieldPath::from("status.containerStatuses"),
        }
    }

    /// Init containers run in order, so the first that is not done holds up the pod.
    pub fn unfinished_init_container(&self) -> Option<&ContainerStatus> {
        let has_ended_well = |status: &ContainerStatus| {
            status
                .state
                .terminated
                .as_ref()
                .is_some_and(|end| end.exit_code == 0)
        };
        self.status
            .init_container_statuses
            .iter()
            .find(|status| !status.ready && !has_ended_well(status))
    }

    pub fn waits_for_etcd(&self) -> bool {
        self.unfinished_init_container()
            .is_some_and(|init| init.name == "wait-for-etcd")
    }

    /// When a kubelet falls silent, the node controller sets the pod's Ready condition and nothing else.
    pub fn has_stale_status(&self) -> bool {
        let conditions = &self.status.conditions;
        let unready = Condition::find(conditions, "Ready", "False");
        self.is_ready()
            && unready.is_some_and(|(_, condition)| condition.reason != "ReadinessGatesNotReady")
    }

    /// When the pod last stopped being ready, or first was not.
    pub fn unready_since(&self) -> Option<Timestamp> {
        let mut conditions = self.status.conditions.iter();
        conditions
            .find(|condition| condition.kind == "Ready" && condition.status != "True")?
            .last_transition_time
    }

    /// A static pod's revision.
    pub fn revision(&self) -> Option<u32> {
        self.metadata.label("revision")?.parse().ok()
    }

    /// The revision that failed on this node, if this pod runs in its place.
    pub fn failed_revision(&self) -> Option<u32> {
        self.metadata
            .annotations
            .fallback_for_revision
            .as_ref()?
            .parse()
            .ok()
    }

    pub fn is_terminating(&self) -> bool {
        self.metadata.is_being_deleted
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

/// A Deployment.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Deployment {
    pub metadata: Meta,
    pub spec: DeploymentSpec,
    pub status: Option<DeploymentStatus>,
}

/// A Deployment's `status`. A count of zero is left out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DeploymentStatus {
    pub replicas: u32,
    pub ready_replicas: u32,
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
}

impl DeploymentStatus {
    pub fn is_unavailable(&self) -> bool {
        Condition::find(&self.conditions, "Available", "False").is_some()
    }
}

/// A Deployment's `spec`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct DeploymentSpec {
    pub replicas: Option<u32>,
    pub template: Template,
}

/// The pod that a Deployment makes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Template {
    pub spec: PodSpec,
}
