//! Whether the approver is running and able to judge.

use crate::cluster::Pod;
use crate::load::Cluster;
use crate::logs::approver::Health;
use crate::report::bridge::{is_approver_container, is_approver_pod};
use crate::report::{Basis, Evidence, words};

#[derive(Clone)]
pub struct Outage {
    /// One or two sentences.
    pub what: String,
    pub basis: Basis,
    pub evidence: Vec<Evidence>,
}

pub fn outage(cluster: &Cluster) -> Option<Outage> {
    match (by_status(cluster), by_log(cluster)) {
        (Some(status), Some(log)) => Some(Outage {
            what: format!("{} {}", status.what, log.what),
            evidence: [status.evidence, log.evidence].concat(),
            ..log
        }),
        (status, log) => status.or(log),
    }
}

fn by_status(cluster: &Cluster) -> Option<Outage> {
    let (snapshot, namespace) = (&cluster.snapshot, &cluster.approver_namespace);
    let outage = |what, evidence| {
        Some(Outage {
            what,
            basis: Basis::Status,
            evidence: vec![evidence],
        })
    };
    let is_main = |pod: &&Pod| {
        is_approver_pod(&pod.metadata.name)
            && !pod.metadata.name.starts_with("machine-approver-capi-")
            && !pod.is_finished()
    };
    let pods: Vec<&Pod> = snapshot.pods.within(namespace).filter(is_main).collect();
    if pods.iter().any(|pod| {
        pod.indexed_status(is_approver_container)
            .is_some_and(|(_, status)| status.ready)
    }) {
        return None;
    }
    if let Some(pod) = pods.first() {
        let name = &pod.metadata.name;
        return match pod.indexed_status(is_approver_container) {
            Some((index, status)) => {
                let state = status
                    .state
                    .waiting
                    .as_ref()
                    .or(status.state.terminated.as_ref())
                    .map_or("not ready", |detail| &detail.reason);
                let what = format!(
                    "Pod {name} is {state}, after {}.",
                    words::count(status.restart_count as usize, "restart")
                );
                outage(
                    what,
                    pod.metadata.old_cite(
                        &format!("status.containerStatuses[{index}].state"),
                        "the approver is not running",
                    ),
                )
            }
            None if pod.status.phase == "Pending" => outage(
                format!("Pod {name} has not started."),
                pod.metadata
                    .old_cite("status.phase", "the approver has not started"),
            ),
            None => None,
        };
    }
    let deployment = snapshot.deployments.get_in(namespace, "machine-approver")?;
    match deployment.spec.replicas {
        Some(0) => outage(
            "Its Deployment is scaled to 0.".into(),
            deployment
                .metadata
                .old_cite("spec.replicas", "no approver is wanted"),
        ),
        _ if snapshot.pods.is_complete_in(namespace) => outage(
            "Its Deployment has no pod.".into(),
            deployment
                .metadata
                .old_cite("metadata.name", "no pod of this runs"),
        ),
        _ => None,
    }
}

/// Only trouble that nothing in the log follows counts: an approver that lost its lease and got it back is well.
fn by_log(cluster: &Cluster) -> Option<Outage> {
    let log = cluster.logs.first()?;
    let Some(Health::Stuck(crate::logs::approver::Outage {
        first,
        last,
        trouble,
    })) = &log.health
    else {
        return None;
    };
    // A failed look at the lease is routine when the API blips, and the next good one is not logged.
    let is_blip = *trouble == crate::logs::approver::Trouble::CannotReadLease;
    if is_blip
        && by_status(cluster).is_none()
        && (cluster
            .snapshot
            .pods
            .within(&cluster.approver_namespace)
            .next()
            .is_some()
            || first.number == last.number)
    {
        return None;
    }
    let mut messages = vec![
        words::shortened(first.message()),
        words::shortened(last.message()),
    ];
    messages.dedup();
    let evidence = vec![
        first.old_cite("the approver's trouble begins"),
        last.old_cite("its last word"),
    ];
    Some(Outage {
        what: format!("Its log ends in: {}.", messages.join("; then: ")),
        basis: Basis::Log,
        evidence,
    })
}
