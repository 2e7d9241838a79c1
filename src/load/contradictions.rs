//! Holds the lists of a cluster against its other sources. A list that one of them contradicts no
//! longer counts as whole.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::damage::Damage;
use super::dump::Cluster;
use crate::cluster::{Csr, CsrState, Detail, Kind, Scope};
use crate::finding::{Text, text};
use crate::logs::approver::{DialFailure, History, LoggedRefusal, Refusal, Served};

/// An older refusal may be about objects that have been deleted since.
const RECENT: SignedDuration = SignedDuration::from_hours(1);

pub fn check(cluster: &mut Cluster) -> Vec<Damage> {
    if cluster.is_masked {
        return Vec::new();
    }
    let found = [
        (Kind::Csr, unlisted_csr(cluster)),
        (Kind::Machine, unlisted_machine(cluster)),
        (Kind::Node, unlisted_node(cluster)),
    ];
    let mut damage = Vec::new();
    for (kind, why) in found {
        let Some(why) = why else { continue };
        cluster.observed.mark_damaged(kind, Scope::Cluster);
        if kind == Kind::Machine {
            cluster
                .observed
                .mark_damaged(Kind::CapiMachine, Scope::Cluster);
        }
        damage.push(Damage::of_contradiction(kind, why));
    }
    damage
}

/// A refusal in the last hour before the collection that no approval follows.
struct Standing<'a> {
    history: &'a History,
    last: &'a LoggedRefusal,
    at: Timestamp,
}

/// Oldest first. `matters` is asked before any time is parsed, since there may be thousands.
fn standing_refusals(cluster: &Cluster, matters: impl Fn(&History) -> bool) -> Vec<Standing<'_>> {
    let is_approved = |name: &str| {
        let mut histories = cluster.logs.iter().filter_map(|log| log.history(name));
        histories.any(|history| history.approval.is_some())
    };
    let mut all = Vec::new();
    for log in &cluster.logs {
        let now = cluster.now.or_else(|| log.last.as_ref()?.time(None));
        for history in log.histories().filter(|history| matters(history)) {
            // A log is fetched after the lists, so it may have CSRs that were made in between.
            if let Some(last) = history.standing_refusal()
                && let (Some(now), Some(first), Some(at)) = (
                    now,
                    last.first.time(cluster.now),
                    last.last.time(cluster.now),
                )
                && first <= now
                && now.duration_since(at) < RECENT
                && !last.refusal.is_routine()
                && !history.csr.as_deref().is_some_and(is_approved)
            {
                all.push(Standing { history, last, at });
            }
        }
    }
    all.sort_by_key(|standing| (standing.at, &standing.history.csr));
    all
}

fn pending(cluster: &Cluster) -> impl Iterator<Item = &Csr> {
    let csrs = cluster.observed.csrs.iter();
    csrs.filter(|csr| csr.state == CsrState::Pending)
}

/// A CSR that a person has deleted is no contradiction if its node has sent another.
fn unlisted_csr(cluster: &Cluster) -> Option<Text> {
    let csrs = &cluster.observed.csrs;
    if !csrs.is_complete() {
        return None;
    }
    let is_unlisted = |history: &History| {
        history
            .csr
            .as_ref()
            .is_some_and(|name| csrs.get(name).is_none())
    };
    let unlisted = standing_refusals(cluster, is_unlisted);
    if unlisted.is_empty() {
        return None;
    }
    let waiting: HashSet<&str> = pending(cluster).filter_map(Csr::node).collect();
    let mut newest: HashMap<Option<&str>, Option<Timestamp>> = HashMap::new();
    for csr in csrs.iter() {
        for node in [csr.node(), None] {
            let known = newest.entry(node).or_default();
            *known = csr.metadata.creation_timestamp.max(*known);
        }
    }
    unlisted.into_iter().find_map(|standing| {
        let name = standing.history.csr.as_deref()?;
        let node = standing.history.node.as_deref();
        let has_successor = node.map_or(!waiting.is_empty(), |node| waiting.contains(node))
            || newest
                .get(&node)
                .is_some_and(|newest| *newest > Some(standing.at));
        (!has_successor).then(|| {
            text!(
                "the approver's log refuses CSR {} in the last hour before the collection",
                name
            )
        })
    })
}

/// A missing Machine matters only to a node that waits for a certificate.
fn unlisted_machine(cluster: &Cluster) -> Option<Text> {
    let snapshot = &cluster.observed;
    let is_listed = snapshot.machines.is_complete()
        || snapshot
            .capi_machines
            .is_complete_in(&cluster.approver_namespace);
    if !is_listed {
        return None;
    }
    let machines = || {
        snapshot
            .machines
            .iter()
            .chain(snapshot.capi_machines.iter())
    };
    let linked: HashSet<&str> = machines().filter_map(|machine| machine.node()).collect();
    let waiting: HashSet<&str> = pending(cluster).filter_map(Csr::node).collect();
    let lacks_machine = |history: &History| {
        history
            .node
            .as_deref()
            .is_some_and(|node| !linked.contains(node) && waiting.contains(node))
    };
    let by_log = standing_refusals(cluster, lacks_machine)
        .into_iter()
        .find_map(|standing| {
            let node = standing.history.node.as_deref()?;
            let has_compared = matches!(standing.last.refusal, Refusal::NotOnMachine { .. });
            has_compared.then(|| {
                text!(
                    "the approver's log compares a request of {} with its Machine",
                    node
                )
            })
        });
    // One Node may outlive its Machine, but not all of them.
    if by_log.is_some() || machines().next().is_some() || waiting.is_empty() {
        return by_log;
    }
    snapshot.nodes.iter().find_map(|node| {
        let machine = node.metadata.annotations.machine.as_ref()?;
        Some(text!(
            "Node {} names its Machine {}",
            node.metadata.name,
            machine
        ))
    })
}

fn unlisted_node(cluster: &Cluster) -> Option<Text> {
    let snapshot = &cluster.observed;
    let nodes = &snapshot.nodes;
    let absent: BTreeSet<&str> = pending(cluster)
        .filter_map(Csr::node)
        .filter(|name| nodes.lookup(name).is_absent())
        .collect();
    let pods = snapshot.pods.iter();
    let hosts: HashSet<&str> = pods
        .filter_map(|pod| pod.spec.node_name.as_deref())
        .collect();
    let requesters: HashSet<&str> = pending(cluster).filter_map(Csr::requesting_node).collect();
    // People shorten or replace the names in a table.
    let is_table = !nodes.is_empty()
        && nodes
            .iter()
            .all(|node| node.metadata.detail < Detail::Whole);
    absent.into_iter().find_map(|name| {
        if hosts.contains(name) && !cluster.is_hosted() {
            Some(text!("a collected pod runs on node {}", name))
        } else if has_answered(cluster, name) {
            Some(text!("the approver's log connects to node {}", name))
        } else if is_table && requesters.contains(name) {
            Some(text!("node {} has sent a CSR", name))
        } else {
            None
        }
    })
}

/// The approver dials only a Node that exists.
fn has_answered(cluster: &Cluster, node: &str) -> bool {
    let mut dials = cluster.logs.iter().filter_map(|log| log.dials.get(node));
    dials.any(|dial| {
        let was_dialled = !matches!(
            dial.served,
            Served::Nothing(DialFailure::Other | DialFailure::NoKubeletCa)
        );
        let time = cluster.now.zip(dial.quote.time(cluster.now));
        was_dialled && time.is_none_or(|(now, at)| now.duration_since(at) < RECENT)
    })
}
