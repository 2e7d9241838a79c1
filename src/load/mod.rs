//! Layouts: which entries are worth opening, and what each one is. Entries in, snapshots and gaps out.

mod assemble;
mod collector;
mod insights;
mod interest;
mod layout;
mod membership;
mod objects;
mod paste;
mod reading;
mod tree;

pub use interest::Topics;

use crate::cluster::{Infrastructure, Origin, Release, Snapshot};
use crate::input::{self, Progress};
use crate::load::paste::Mentions;
use crate::logs::ServerLog;
use crate::logs::approver::ApproverLog;
use crate::report::{Gap, Source};
use collector::Collector;
use jiff::Timestamp;
use std::path::PathBuf;

/// All that the inputs hold about one cluster and the clusters that it hosts.
pub struct Dump {
    pub source: Source,
    pub cluster: Cluster,
    pub hosted: Vec<Cluster>,
    pub server_logs: Vec<ServerLog>,
    /// Authentication configurations in pasted text.
    pub auth_configs: Vec<Origin>,
    pub damage: Vec<Damage>,
    pub mentions: Mentions,
}

/// One cluster as its approver sees it. For a hosted cluster that joins the guest's objects with the
/// Machines, approver and log in its control plane's namespace.
#[derive(Default)]
pub struct Cluster {
    /// `namespace/name` of the HostedCluster.
    pub hosted_name: Option<String>,
    pub approver_namespace: String,
    pub snapshot: Snapshot,
    /// One for each approver.
    pub logs: Vec<ApproverLog>,
    pub id: Option<String>,
    pub release: Option<Release>,
    pub release_source: ReleaseSource,
    pub platform: Option<String>,
    pub has_karpenter: bool,
    /// Names and addresses were replaced, so they cannot be compared with those inside a request.
    pub is_masked: bool,
    /// When the dump was collected, or the time that the user asked about.
    pub now: Option<Timestamp>,
}

impl Cluster {
    /// Its approver and its Machines live in a management cluster, whether or not that is in the input.
    pub fn is_hosted(&self) -> bool {
        self.hosted_name.is_some()
            || self
                .snapshot
                .infrastructures
                .sole()
                .is_some_and(Infrastructure::is_guest)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReleaseSource {
    #[default]
    Input,
    Prose,
    Flag,
}

/// A file that could not be read in full, and the topics that need it.
pub struct Damage {
    pub topics: Topics,
    pub gap: Gap,
    /// Where it is in a namespace, which may turn out not to matter.
    namespace: String,
}

/// What the user says in place of the input.
#[derive(Clone, Default)]
pub struct Overrides {
    pub release: Option<Release>,
    pub at: Option<Timestamp>,
}

const EXPECTED: &str = "mgwhy reads a must-gather, `oc adm inspect`, HyperShift, gather-extra or Insights dump (a \
                        folder or an archive), `oc get -o yaml|json` output, or text with the approver's or \
                        kube-apiserver's log lines.";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot open {path}: {cause}. {EXPECTED}")]
    CannotOpen { path: String, cause: std::io::Error },
    #[error("Cannot read {path}: {why}. {EXPECTED}")]
    NoDump { path: String, why: String },
    #[error(
        "{0} and {1} come from different clusters, and are never merged. Name each dump on its own and add --each for \
         one report apiece."
    )]
    DifferentClusters(String, String),
}

pub fn load(
    paths: &[PathBuf],
    topics: Topics,
    overrides: &Overrides,
    progress: &Progress,
) -> Result<Dump, Error> {
    let names: Vec<String> = paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let mut trees = Vec::new();
    for (index, (path, name)) in paths.iter().zip(&names).enumerate() {
        let collector = Collector::new(index, input::name_of(path), topics);
        input::read(path, &collector, progress).map_err(|cause| Error::CannotOpen {
            path: name.clone(),
            cause,
        })?;
        trees.extend(collector.finish().map_err(|why| Error::NoDump {
            path: name.clone(),
            why,
        })?);
    }
    assemble::assemble(trees, names, overrides)
}
