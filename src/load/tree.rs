//! What was read from one tree of files, before it is known which cluster that is.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::damage::Damage;
use super::host_data::NodeData;
use super::layout::Family;
use super::paste::{Mentions, PastedRelease};
use crate::cluster::names::APPROVER_NAMESPACE;
use crate::cluster::{Distribution, Kind, Object, Origin, Scope};
use crate::finding::{Gap, Text};
use crate::logs::approver::ApproverLog;
use crate::logs::{Logs, ServerLog, SidecarLog, Sightings, Speaker};

/// One dump, or one loose file, within an input.
#[derive(Default)]
pub struct Tree {
    pub input: usize,
    pub root: String,
    pub family: Family,
    pub objects: Vec<Object>,
    /// The lists that the tree has whole, and those of which it lost a part.
    pub listed: BTreeSet<Listing>,
    pub damaged: BTreeSet<Listing>,
    pub damage: Vec<Damage>,
    pub approver_logs: Vec<PodLog>,
    pub server_logs: Vec<ServerLog>,
    pub sidecar_logs: Vec<SidecarLog>,
    pub auth_configs: Vec<Origin>,
    pub marks: BTreeSet<Mark>,
    pub started: Option<Timestamp>,
    pub ended: Option<Timestamp>,
    /// For a dump, the `started` of the note above it.
    pub dumped_at: Option<Timestamp>,
    pub id: Option<String>,
    pub release: Option<PastedRelease>,
    pub mentions: Mentions,
    pub sightings: Sightings,
    /// What was set aside.
    pub gaps: Vec<Gap>,
    pub distribution: Option<Distribution>,
    pub node: NodeData,
}

/// All objects of a kind in a scope.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    pub kind: Kind,
    pub scope: Scope,
}

impl Listing {
    /// The Machine API uses one namespace, so its list there counts as the list of all.
    pub fn new(kind: Kind, namespace: Option<&str>) -> Self {
        let scope = if kind == Kind::Machine {
            Scope::Cluster
        } else {
            Scope::of(namespace)
        };
        Listing { kind, scope }
    }

    pub fn everywhere(kind: Kind) -> Self {
        Listing::new(kind, None)
    }
}

/// An approver's log, and the pod that wrote it.
pub struct PodLog {
    pub namespace: String,
    /// `None` in pasted text.
    pub pod: Option<String>,
    pub log: ApproverLog,
}

/// A sign of what kind of dump a tree is, or of what its collector asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    VersionFile,
    /// The `version` file names another collector than OpenShift's own.
    PlugIn,
    MachineApiNamespace,
    ApproverNamespace,
    /// A ClusterOperator has a file of its own only if it was inspected, and with it all its
    /// related objects.
    MachineApiOperator,
    ApproverOperator,
    HypershiftLogs,
    Cleaned,
    Obfuscated,
    /// It holds `oc get -o` output, if only of kinds that no check needs.
    Objects,
    /// It holds tables, descriptions or log lines.
    Text,
    /// It has an unfiltered table of CSRs.
    CsrTable,
    /// It has kube-apiserver pods in a List, or in an unfiltered table.
    PodList,
    NodesFolder,
    /// An archive ended early, so anything may be missing.
    CutOff,
}

impl Tree {
    /// Adds what another file of the same tree held.
    pub fn absorb(&mut self, other: Tree) {
        self.objects.extend(other.objects);
        self.listed.extend(other.listed);
        self.damaged.extend(other.damaged);
        self.damage.extend(other.damage);
        self.approver_logs.extend(other.approver_logs);
        self.server_logs.extend(other.server_logs);
        self.sidecar_logs.extend(other.sidecar_logs);
        self.auth_configs.extend(other.auth_configs);
        self.marks.extend(other.marks);
        self.sightings.absorb(other.sightings);
        self.gaps.extend(other.gaps);
        self.distribution = Distribution::either(self.distribution, other.distribution);
        self.node.absorb(other.node);
        self.started = self.started.into_iter().chain(other.started).min();
        self.ended = self.ended.max(other.ended);
        self.id = self.id.take().or(other.id);
        self.release = self.release.take().or(other.release);
        self.mentions.csrs |= other.mentions.csrs;
        self.mentions.apiserver |= other.mentions.apiserver;
        self.mentions.something_stuck |= other.mentions.something_stuck;
    }

    /// Adds what one file's lines say. `speaker` is what the file's place shows.
    pub fn add_logs(&mut self, logs: Logs, speaker: &Speaker) {
        self.approver_logs.push(PodLog {
            namespace: speaker
                .namespace
                .as_deref()
                .unwrap_or(APPROVER_NAMESPACE)
                .into(),
            pod: speaker.pod.clone(),
            log: logs.approver,
        });
        self.approver_logs.retain(|pod| pod.log.first.is_some());
        // Lines whose author is not known make a log only if they say something.
        let is_kept = |log: &ServerLog| log.says_anything() || speaker.pod.is_some();
        self.server_logs
            .extend(logs.servers.into_iter().filter(is_kept));
        self.sightings.absorb(logs.sightings);
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn mark(&mut self, mark: Mark) {
        self.marks.insert(mark);
    }

    /// Records a file or a folder that may have held anything.
    pub fn lose_file(&mut self, path: &str, why: Text) {
        self.damage.push(Damage::of_files(path, why));
    }

    pub fn is_masked(&self) -> bool {
        self.has(Mark::Cleaned) || self.has(Mark::Obfuscated)
    }

    /// What several trees hold together.
    pub fn union(trees: Vec<Tree>) -> Tree {
        let mut all = Tree::default();
        for tree in trees {
            all.absorb(tree);
        }
        all
    }

    pub fn cluster_ids(&self) -> Vec<&str> {
        let stated = self.objects.iter().filter_map(|object| match object {
            Object::ClusterVersion(version) => version.spec.cluster_id.as_deref(),
            _ => None,
        });
        let stated: Vec<&str> = stated.collect();
        if stated.is_empty() {
            self.id.as_deref().into_iter().collect()
        } else {
            stated
        }
    }

    pub fn names_of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.objects
            .iter()
            .map(Object::meta)
            .filter(move |meta| meta.kind == kind)
            .map(|meta| meta.name.as_str())
    }
}
