//! What the checks found in one input. Every output format is made from this.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

use super::apiserver::ApiserverRow;
use super::certificates::Certificates;
use super::comparison::Comparison;
use super::csr::{CsrRow, NodeRow};
use super::login::LoginRow;
use super::stages::{ElsewhereRow, JoinRow};
use crate::cluster::Distribution;
use crate::finding::{Finding, Gap, Text, TimelineEvent, Topic, Untrusted};
use crate::load::{Error, Source};

/// One diagnosis of one cluster and the clusters that it hosts.
#[derive(Default)]
pub struct Report {
    pub status: Status,
    pub checks: Checks,
    /// Why, when the status is `Unreadable`.
    pub error: Option<Error>,
    pub source: Source,
    pub cluster: ClusterFacts,
    pub hosted_clusters: Vec<HostedClusterFacts>,
    pub csrs: Vec<CsrRow>,
    pub nodes: Vec<NodeRow>,
    pub apiservers: Vec<ApiserverRow>,
    pub joins: Vec<JoinRow>,
    /// It never changes the status.
    pub elsewhere: Vec<ElsewhereRow>,
    pub logins: Vec<LoginRow>,
    pub certificates: Certificates,
    /// One for each root cause and cluster, worst first.
    pub findings: Vec<Finding>,
    /// Oldest first.
    pub timeline: Vec<TimelineEvent>,
    pub gaps: Vec<Gap>,
    /// The hosts whose kubelet's journal was read. A name is empty if the lines have none.
    pub journals: Vec<Untrusted>,
    /// Set if the report judges the cluster with a proposal applied.
    pub proposal: Option<ProposalResult>,
    /// The nodes or the CSR that were asked about, as a noun phrase. The report says nothing of others.
    pub selection: Option<Text>,
    /// Set by `mgwhy compare`.
    pub comparison: Option<Comparison>,
}

impl Report {
    pub fn unreadable(paths: &[PathBuf], error: Error) -> Self {
        let paths = paths.iter().map(|path| Untrusted::new(path.display()));
        Report {
            status: Status::Unreadable,
            error: Some(error),
            source: Source {
                paths: paths.collect(),
                ..Source::default()
            },
            ..Report::default()
        }
    }

    /// The errors and warnings.
    pub fn problems(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_problem())
    }

    /// The facts of the hosted cluster with this name, or else those of the input's own cluster.
    pub fn facts_of(&self, hosted_cluster: Option<&Untrusted>) -> &ClusterFacts {
        self.hosted_clusters
            .iter()
            .find(|hosted| Some(&hosted.name) == hosted_cluster)
            .map_or(&self.cluster, |hosted| &hosted.facts)
    }
}

/// The result of a whole diagnosis. It gives the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Healthy,
    #[default]
    Inconclusive,
    Faulty,
    Unreadable,
}

/// How each topic came out; null if it was not asked for.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Checks {
    pub csr: Option<Check>,
    pub apiserver: Option<Check>,
}

impl Checks {
    pub fn of(self, topic: Topic) -> Option<Check> {
        match topic {
            Topic::Csr => self.csr,
            Topic::Apiserver => self.apiserver,
        }
    }
}

/// The result of one topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    NotCollected,
    Healthy,
    Inconclusive,
    Faulty,
}

derive_display_from_serialize!(Status);

/// What identifies a cluster, and its size.
#[derive(Default)]
pub struct ClusterFacts {
    pub id: Option<Untrusted>,
    pub release: Option<Untrusted>,
    /// The release is unknown, or outside those whose rules mgwhy has.
    pub are_rules_assumed: bool,
    pub platform: Option<Untrusted>,
    pub distribution: Option<Distribution>,
    pub nodes: Option<usize>,
    pub machines: Option<usize>,
}

/// A hosted cluster, named as `namespace/name`.
pub struct HostedClusterFacts {
    pub name: Untrusted,
    pub facts: ClusterFacts,
}

/// What a proposal changes.
pub struct ProposalResult {
    /// The problems of the observed cluster that it ends.
    pub fixed: Vec<Finding>,
    pub changes_objects: bool,
    pub update: Option<Update>,
}

/// The cluster's release, and the one of `--release`.
#[derive(Debug)]
pub struct Update {
    pub from: Untrusted,
    pub to: Untrusted,
}
