//! What loading gives to the checks.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

use super::damage::Damage;
use super::paste::Mentions;
use super::proposal::Proposal;
use crate::cluster::{Distribution, Infrastructure, Origin, Release, Snapshot};
use crate::finding::{Gap, Untrusted};
use crate::logs::approver::ApproverLog;
use crate::logs::{ServerLog, SidecarLog, Sightings};

/// All that the inputs hold about one cluster and the clusters that it hosts.
pub struct Dump {
    pub source: Source,
    pub cluster: Cluster,
    pub hosted: Vec<Cluster>,
    pub server_logs: Vec<ServerLog>,
    pub sidecar_logs: Vec<SidecarLog>,
    /// Authentication configurations in pasted text.
    pub auth_configs: Vec<Origin>,
    pub damage: Vec<Damage>,
    /// Files that were not used, and what the data of a host lacks.
    pub passed_over: Vec<Gap>,
    pub mentions: Mentions,
    /// The messages of all programs but kube-apiserver and the approver.
    pub sightings: Sightings,
    pub lists: Lists,
}

/// What the input lists, where that is enough for "healthy" though no rule may take an object for
/// absent by it. A table in a ticket may be from another time than the log beside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lists {
    /// It has an unfiltered table of CSRs.
    pub has_csrs: bool,
    /// It has kube-apiserver pods in a List, or in an unfiltered table.
    pub has_pods: bool,
    /// A collector made a part of it, so what is missing should have been there.
    pub is_dump: bool,
}

impl Dump {
    pub fn clusters(&self) -> impl Iterator<Item = &Cluster> {
        [&self.cluster].into_iter().chain(&self.hosted)
    }

    /// Whether the input lists all CSRs of a cluster, as objects or in a table.
    pub fn has_all_csrs(&self, cluster: &Cluster) -> bool {
        cluster.observed.csrs.is_complete() || self.lists.has_csrs
    }

    /// When it was collected, or else when its last line was logged. `near` gives a year to a line
    /// without one.
    pub fn time(&self, near: Option<Timestamp>) -> Option<Timestamp> {
        let of_servers = self.server_logs.iter().flat_map(|log| log.sightings.ends());
        let logged = self
            .sightings
            .ends()
            .chain(of_servers)
            .filter_map(|stamp| stamp.date(near));
        let of_approvers = self
            .cluster
            .logs
            .iter()
            .filter_map(|log| log.last.as_ref()?.date(near));
        self.source
            .collected_at
            .or(logged.chain(of_approvers).max())
    }

    /// Frees the dump in the background. For a large one that takes longer than printing its
    /// report.
    pub fn discard(self) {
        std::thread::spawn(move || drop(self));
    }
}

/// One cluster as its approver sees it. For a hosted cluster that joins the guest's objects with
/// the Machines, approver and log in its control plane's namespace.
#[derive(Default)]
pub struct Cluster {
    /// `namespace/name` of the HostedCluster.
    pub hosted_name: Option<String>,
    pub approver_namespace: String,
    /// The objects as they were collected. Logs and statuses describe these.
    pub observed: Snapshot,
    pub proposal: Proposal,

    /// One for each approver.
    pub logs: Vec<ApproverLog>,
    pub id: Option<String>,
    pub release: Option<Release>,
    pub release_source: ReleaseSource,
    pub platform: Option<String>,
    /// `None` if nothing shows it. OpenShift is then assumed.
    pub distribution: Option<Distribution>,
    pub has_karpenter: bool,
    /// Names and addresses were replaced, so they cannot be compared with those inside a request.
    pub is_masked: bool,
    /// When the dump was collected, or the time that the user asked about.
    pub now: Option<Timestamp>,
    /// When the dump was collected. The state of its objects is that of this time.
    pub collected_at: Option<Timestamp>,
}

impl Cluster {
    /// The distribution, if it is known not to be OpenShift.
    pub fn other_distribution(&self) -> Option<Distribution> {
        self.distribution
            .filter(|distribution| *distribution != Distribution::OpenShift)
    }

    /// Its approver and its Machines live in a management cluster, whether or not that is in the
    /// input.
    pub fn is_hosted(&self) -> bool {
        self.hosted_name.is_some()
            || self
                .observed
                .infrastructures
                .sole()
                .is_some_and(Infrastructure::is_guest)
    }
}

/// Who says which release a cluster runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReleaseSource {
    #[default]
    Input,
    Prose,
    /// `--release`, where the input does not contradict it. Otherwise the flag is a proposal.
    Flag,
}

/// What the user says in place of the input.
#[derive(Clone, Default)]
pub struct Overrides {
    pub release: Option<Release>,
    pub at: Option<Timestamp>,
}

/// What was read.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub paths: Vec<Untrusted>,
    pub layout: Option<Layout>,
    pub collected_at: Option<Timestamp>,
    /// The index of the path that gives that time.
    pub dated_input: Option<usize>,
    /// The last time that a collector noted.
    pub collected_until: Option<Timestamp>,
    pub ledger: Ledger,
    /// It has two dumps of one cluster.
    pub has_older_dump: bool,
    /// It has the must-gather of a plug-in's image, and no default one.
    pub is_plug_in: bool,
}

/// What became of the files of the input. Any other file is named in a gap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    pub read: usize,
    /// By its place, its name or its words, no check needs it.
    pub passed_over: usize,
    pub folders_passed_over: usize,
}

impl Ledger {
    pub(super) fn add(&mut self, other: Ledger) {
        self.read += other.read;
        self.passed_over += other.passed_over;
        self.folders_passed_over += other.folders_passed_over;
    }
}

/// The kind of input. Where there are several, the first in this order names the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    MustGatherClean,
    Hypershift,
    MustGather,
    GatherExtra,
    Inspect,
    Insights,
    LogBundle,
    Sosreport,
    NodeFiles,
    OcGet,
    Text,
}

derive_display_from_serialize!(Layout);
