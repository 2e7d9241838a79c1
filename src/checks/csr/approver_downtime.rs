//! Whether the approver is running and able to judge.

use crate::cluster::names::{is_approver_container, is_approver_pod, is_capi_approver_pod};
use crate::cluster::{ContainerStatus, Deployment, Pod};
use crate::load::Cluster;
use crate::logs::approver::{Health, Outage, Trouble};

/// The signs that the approver does not work.
#[derive(Clone, Copy)]
pub enum Downtime<'a> {
    Status(NotRunning<'a>),
    Log(&'a Outage),
    StatusAndLog(NotRunning<'a>, &'a Outage),
}

/// How the objects show that no approver runs.
#[derive(Clone, Copy)]
pub enum NotRunning<'a> {
    NotReady(&'a Pod, &'a ContainerStatus),
    NotStarted(&'a Pod),
    ScaledToZero(&'a Deployment),
    NoPod(&'a Deployment),
}

/// It is judged on the observed objects alone: no proposal shows that a pod would run.
pub fn downtime(cluster: &Cluster) -> Option<Downtime<'_>> {
    match (by_status(cluster), by_log(cluster)) {
        (Some(status), Some(outage)) => Some(Downtime::StatusAndLog(status, outage)),
        (Some(status), None) => Some(Downtime::Status(status)),
        (None, Some(outage)) if !is_brief(outage, cluster) => Some(Downtime::Log(outage)),
        _ => None,
    }
}

pub fn is_approver_seen_to_run(cluster: &Cluster) -> bool {
    let pods = main_pods(cluster);
    pods.filter_map(|pod| pod.status_of(is_approver_container))
        .any(|status| status.ready)
}

fn main_pods(cluster: &Cluster) -> impl Iterator<Item = &Pod> {
    let pods = cluster.observed.pods.within(&cluster.approver_namespace);
    pods.filter(|pod| {
        is_approver_pod(&pod.metadata.name)
            && !is_capi_approver_pod(&pod.metadata.name)
            && !pod.is_finished()
    })
}

fn by_status(cluster: &Cluster) -> Option<NotRunning<'_>> {
    let snapshot = &cluster.observed;
    let namespace = &cluster.approver_namespace;
    if is_approver_seen_to_run(cluster) {
        return None;
    }
    if let Some(pod) = main_pods(cluster).next() {
        return match pod.status_of(is_approver_container) {
            Some(status) => Some(NotRunning::NotReady(pod, status)),
            None if pod.status.phase == "Pending" => Some(NotRunning::NotStarted(pod)),
            None => None,
        };
    }
    let deployment = snapshot.deployments.get_in(namespace, "machine-approver")?;
    if deployment.spec.replicas == Some(0) {
        Some(NotRunning::ScaledToZero(deployment))
    } else if snapshot.pods.is_complete_in(namespace) {
        Some(NotRunning::NoPod(deployment))
    } else {
        None
    }
}

/// Only trouble that nothing in the log follows counts: an approver that lost its lease and got it
/// back works.
fn by_log(cluster: &Cluster) -> Option<&Outage> {
    match &cluster.logs.first()?.health {
        Some(Health::Stuck(outage)) => Some(outage),
        _ => None,
    }
}

/// A failed read of the lease is routine. It counts only if it repeats, and no pod's status can tell.
fn is_brief(outage: &Outage, cluster: &Cluster) -> bool {
    let has_pod = main_pods(cluster).next().is_some();
    outage.trouble == Trouble::CannotReadLease
        && (has_pod || outage.first.number == outage.last.number)
}
