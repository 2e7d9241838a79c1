//! The time against which a stop is measured.

use jiff::{SignedDuration, Timestamp};

use super::troubles::{INSTALLATION, Trouble};
use crate::cluster::{Hosted, Snapshot};
use crate::finding::{Gap, Severity};
use crate::load::Cluster;

/// The time of one cluster's objects.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: Option<Timestamp>,
    /// The latest time that an object has. The objects are at least this new.
    latest: Option<Timestamp>,
    is_bare_metal: bool,
    /// It is the first hour of an installation that has not ended.
    pub is_installing: bool,
}

/// How long a stop has lasted, against its normal time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    Overdue,
    Late,
    /// The input does not show for how long.
    Undated,
    Normal,
}

impl Wait {
    /// `None` if the stop is no problem.
    pub fn severity(self) -> Option<Severity> {
        match self {
            Wait::Overdue => Some(Severity::Error),
            Wait::Late | Wait::Undated => Some(Severity::Warning),
            Wait::Normal => None,
        }
    }
}

impl Clock {
    /// `hosted` is set for a hosted cluster, whose installation is not that of the cluster around it.
    pub fn new(cluster: &Cluster, hosted: Option<&Hosted>) -> Self {
        let snapshot = &cluster.observed;
        let mut clock = Clock {
            now: cluster
                .collected_at
                .or(cluster.now)
                .or_else(|| last_heartbeat(snapshot)),
            latest: latest_change(snapshot, hosted),
            is_bare_metal: cluster.platform.as_deref() == Some("BareMetal"),
            is_installing: false,
        };
        let start = match hosted {
            Some(hosted) => hosted.installing_since(),
            None => installing_since(snapshot),
        };
        let age = clock
            .now
            .or(clock.latest)
            .zip(start)
            .map(|(now, start)| now.duration_since(start));
        clock.is_installing = age.is_some_and(|age| age < INSTALLATION);
        clock
    }

    pub fn since(&self, time: Option<Timestamp>) -> Option<SignedDuration> {
        Some(self.now?.duration_since(time?))
    }

    /// A lower bound, for objects that no collector has dated.
    pub fn at_least_since(&self, time: Option<Timestamp>) -> Option<SignedDuration> {
        Some(self.latest?.duration_since(time?))
    }

    pub fn normal_time(&self, trouble: &Trouble) -> SignedDuration {
        if self.is_bare_metal {
            trouble.normal_on_bare_metal
        } else {
            trouble.normal
        }
    }

    pub fn installation_gap() -> Gap {
        Gap::new(
            "The installation is under way, and began less than an hour ago.",
            "Faults are normal at this time. If it does not end, collect the data again.",
        )
    }
}

/// A kubelet reports at least every 5 minutes, so this dates objects that no collector has dated.
fn last_heartbeat(snapshot: &Snapshot) -> Option<Timestamp> {
    let ready = snapshot.nodes.iter().filter(|node| node.is_ready());
    ready
        .filter_map(|node| node.readiness()?.last_heartbeat_time)
        .max()
}

fn latest_change(snapshot: &Snapshot, hosted: Option<&Hosted>) -> Option<Timestamp> {
    let of_operators = snapshot
        .cluster_operators
        .iter()
        .flat_map(|operator| &operator.status.conditions);
    let of_nodes = snapshot
        .nodes
        .iter()
        .flat_map(|node| &node.status.conditions);
    let of_hosted = hosted.iter().flat_map(|hosted| &hosted.status.conditions);
    let conditions = of_operators.chain(of_nodes).chain(of_hosted);
    conditions
        .filter_map(|condition| condition.last_transition_time)
        .max()
}

/// Without the ClusterVersion, an operator that has never reported a version shows the same.
fn installing_since(snapshot: &Snapshot) -> Option<Timestamp> {
    match snapshot.versions.sole() {
        Some(version) if version.status.has_completed() => None,
        Some(version) => version.metadata.creation_timestamp,
        None => {
            let operator = snapshot.cluster_operators.get("kube-apiserver")?;
            if operator.has_version() {
                None
            } else {
                operator.metadata.creation_timestamp
            }
        }
    }
}
