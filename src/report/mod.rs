//! The JSON contract as types. Fields and values may be added, never renamed or removed.

mod apiserver;
pub mod bridge;
mod csr;
mod finding;
mod page;
pub mod secrets;
pub mod shell;
pub mod words;

pub use crate::cluster::{CsrState, PodState, SanKind};
pub use crate::finding::{Basis, Reason, Safety, Severity, Topic};
pub use crate::load::Layout;
pub use apiserver::*;
pub use csr::*;
pub use finding::*;
pub use page::Page;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

/// One diagnosis of one cluster and the clusters that it hosts.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub schema_version: u32,
    pub tool: Tool,
    pub status: Status,
    pub checks: Checks,
    /// Why, when the status is `unreadable`.
    pub error: Option<String>,
    pub source: Source,
    pub cluster: ClusterFacts,
    pub hosted_clusters: Vec<HostedClusterFacts>,
    pub csrs: Vec<CsrRow>,
    pub apiservers: Vec<ApiserverRow>,
    /// One per root cause and cluster, worst first.
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
}

impl Report {
    /// A report in which nothing has been checked yet.
    pub fn new(source: Source) -> Self {
        Report {
            schema_version: 1,
            tool: Tool {
                version: env!("CARGO_PKG_VERSION"),
            },
            status: Status::Inconclusive,
            checks: Checks::default(),
            error: None,
            source,
            cluster: ClusterFacts::default(),
            hosted_clusters: Vec::new(),
            csrs: Vec::new(),
            apiservers: Vec::new(),
            findings: Vec::new(),
            gaps: Vec::new(),
        }
    }

    pub fn unreadable(paths: Vec<String>, error: String) -> Self {
        let source = Source {
            paths,
            layout: None,
            collected_at: None,
        };
        Report {
            status: Status::Unreadable,
            error: Some(error),
            ..Report::new(source)
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Tool {
    pub version: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Healthy,
    Inconclusive,
    Faulty,
    Unreadable,
}

/// How each topic came out; null if it was not asked for.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Checks {
    pub csr: Option<Check>,
    pub apiserver: Option<Check>,
}

impl Checks {
    pub fn of(&self, topic: Topic) -> Option<Check> {
        match topic {
            Topic::Csr => self.csr,
            Topic::Apiserver => self.apiserver,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    NotCollected,
    Healthy,
    Inconclusive,
    Faulty,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub paths: Vec<String>,
    pub layout: Option<Layout>,
    #[schemars(with = "Option<String>")]
    pub collected_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterFacts {
    pub id: Option<String>,
    pub release: Option<String>,
    /// The release is unknown, or outside those whose rules mgwhy has.
    pub rules_assumed: bool,
    pub platform: Option<String>,
    pub nodes: Option<usize>,
    pub machines: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct HostedClusterFacts {
    /// The HostedCluster, as `namespace/name`.
    pub name: String,
    #[serde(flatten)]
    pub facts: ClusterFacts,
}

/// Something that the input lacks, what that costs, and how to get it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Gap {
    pub file: Option<String>,
    pub what: String,
    pub effect: String,
    pub collect: Option<String>,
}

impl Gap {
    pub fn new(
        what: impl Into<String>,
        effect: impl Into<String>,
        collect: Option<String>,
    ) -> Self {
        Gap {
            file: None,
            what: what.into(),
            effect: effect.into(),
            collect,
        }
    }
}

derive_display_from_serialize!(Status);
derive_display_from_serialize!(Check);
