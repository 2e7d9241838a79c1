//! What the files of one host hold, before they are put together.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;

use crate::catalogue::Program;
use crate::cluster::{Data, Origin, Pod, Release};
use crate::load::dump::Layout;
use crate::logs::{Logs, Speaker};

/// The parts of one host's data.
#[derive(Default)]
pub struct NodeData {
    pub layout: Option<Layout>,
    pub host_name: Option<String>,
    pub date: Option<Timestamp>,
    /// What the kubelet runs now.
    pub manifest: Option<Pod>,
    pub revisions: BTreeMap<u32, Pod>,
    pub config_maps: BTreeMap<String, Data>,
    pub inspections: Vec<Inspection>,
    pub runs: Vec<Run>,
    /// The host's, and that of each revision.
    pub releases: BTreeMap<Option<u32>, Release>,
}

impl NodeData {
    pub fn absorb(&mut self, other: NodeData) {
        self.layout = self.layout.into_iter().chain(other.layout).min();
        self.host_name = self.host_name.take().or(other.host_name);
        self.date = self.date.max(other.date);
        self.manifest = self.manifest.take().or(other.manifest);
        self.revisions.extend(other.revisions);
        for (name, part) in other.config_maps {
            match self.config_maps.get_mut(&name) {
                Some(known) => known.absorb(part),
                None => _ = self.config_maps.insert(name, part),
            }
        }
        self.inspections.extend(other.inspections);
        self.runs.extend(other.runs);
        self.releases.extend(other.releases);
    }
}

/// The log of one run of a container. What its file's name does not say, an `Inspection` may.
pub struct Run {
    pub speaker: Speaker,
    pub id: Option<String>,
    pub attempt: Option<u32>,
    /// The lines, as read for each program that may have written them.
    pub readings: Vec<(Program, Logs)>,
}

/// The output of `crictl inspect`. Its `info` holds the container's environment, and is not read.
#[derive(Deserialize)]
pub struct Inspection {
    pub status: InspectedStatus,
    #[serde(skip)]
    pub origin: Origin,
}

/// A container's state, as the runtime has it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InspectedStatus {
    pub id: String,
    pub metadata: ContainerName,
    pub state: String,
    pub created_at: Option<Timestamp>,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub exit_code: i32,
    pub reason: String,
    pub labels: PodLabels,
}

/// A container's name, and how often it was restarted.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ContainerName {
    pub name: String,
    pub attempt: u32,
}

/// The pod of a container.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PodLabels {
    #[serde(rename = "io.kubernetes.pod.name")]
    pub pod: Option<String>,
    #[serde(rename = "io.kubernetes.pod.namespace")]
    pub namespace: Option<String>,
}
