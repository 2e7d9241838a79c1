//! What the input lacks for a full CSR diagnosis, and how to collect it.

use super::cluster_index::ClusterIndex;
use super::examined_csr::CsrFacts;
use super::mismatch::Mismatch;
use super::requested_names::Listing;
use crate::advice::{Target, collect};
use crate::cluster::names::CLUSTER_API_NAMESPACE;
use crate::cluster::{Address, CsrState, Kind};
use crate::finding::{Gap, GapCode, Need, Text, text, words};
use crate::load::ReleaseSource;
use crate::logs::approver::Refusal;
use crate::replay::approver::{
    ApproverState, Missing, NEWEST_READ, Replayer, Rule, RuleOutcome, Stop,
};

/// `open` are the CSRs that have a finding.
pub fn of(index: &ClusterIndex, open: &[&CsrFacts]) -> Vec<Gap> {
    let is_the_approvers =
        |facts: &&CsrFacts| facts.state() == CsrState::Pending && facts.owner.is_none();
    let pending: Vec<&CsrFacts> = open.iter().copied().filter(is_the_approvers).collect();
    if pending.is_empty() || index.cluster.other_distribution().is_some() {
        return Vec::new();
    }
    let found = [
        requests(index, &pending),
        machines(index),
        nodes(index),
        log(index, &pending),
        network(index, &pending),
        assumed_rules(index).map(|gap| gap.with_code(GapCode::Assumed)),
        boundary(index, &pending).map(|gap| gap.with_code(GapCode::Assumed)),
    ];
    let mut gaps: Vec<Gap> = found.into_iter().flatten().collect();
    let is_only_request = gaps.iter().all(|gap| gap.collect.is_none());
    gaps.extend(egress_ips(index, &pending, is_only_request));
    if let Some(name) = &index.cluster.hosted_name {
        for gap in &mut gaps {
            gap.what = text!("Hosted cluster {}: {}", name, gap.what);
        }
    }
    gaps
}

/// For an input that has nothing on the topic.
pub fn nothing_collected(target: &Target) -> Gap {
    Gap::new(
        "No known message shows a CSR that is refused now, and the data may not have all CSRs.",
        "It is unknown whether a CSR is pending, or why.",
    )
    .collect_with(collect::step(Need::Csrs, target))
}

pub fn partial_list(index: &ClusterIndex) -> Gap {
    Gap::new(
        "The collected data may not have all CSRs.",
        "A filtered table, a single object and an Insights archive each show only a part.",
    )
    .collect_with(collect::step(Need::Csrs, &index.target))
}

fn requests(index: &ClusterIndex, pending: &[&CsrFacts]) -> Option<Gap> {
    if index.cluster.is_masked {
        let gap = Gap::new(
            "Names and addresses are masked.",
            "No request can be compared with a Machine or a Node.",
        );
        return Some(gap.collect_with(collect::step(Need::Everything, &index.target)));
    }
    let is_partial = |facts: &&CsrFacts| {
        facts.replay().is_none_or(|replay| {
            matches!(
                replay.past_limit,
                Err(Stop::Unknown(Missing::Request | Missing::CreationTimes))
            )
        })
    };
    pending.iter().any(is_partial).then(|| {
        Gap::new(
            "The CSR objects were not collected in full.",
            "The approver's rules cannot be checked, and a CSR may have been approved since.",
        )
        .collect_with(collect::step(Need::Csrs, &index.target))
    })
}

fn machines(index: &ClusterIndex) -> Option<Gap> {
    if index.has_all_machines() {
        return None;
    }
    // The Machine API's operator does not bring the Machines of the second approver.
    let collect = if !index.cluster.is_hosted() && index.snapshot.machines.is_complete() {
        collect::objects(
            Kind::CapiMachine,
            Some(CLUSTER_API_NAMESPACE),
            &index.target,
        )
    } else {
        collect::step(Need::Machines, &index.target)
    };
    let gap = Gap::new(
        "The Machines were not collected in full.",
        "It may be unknown whether a node has a Machine.",
    );
    Some(gap.collect_with(collect))
}

fn nodes(index: &ClusterIndex) -> Option<Gap> {
    (!index.snapshot.nodes.is_complete()).then(|| {
        Gap::new(
            "The Nodes were not collected in full.",
            "It may be unknown whether a node exists, or why it has an address.",
        )
        .collect_with(collect::step(Need::Csrs, &index.target))
    })
}

fn network(index: &ClusterIndex, pending: &[&CsrFacts]) -> Option<Gap> {
    let mut replays = pending.iter().filter_map(|facts| facts.replay());
    let is_needed = replays.any(|replay| replay.outcome == Err(Stop::Unknown(Missing::Network)));
    is_needed.then(|| {
        Gap::new(
            "The Network object or the HostSubnets were not collected in full.",
            "It is unknown whether a CSR passes as a renewal with an egress IP.",
        )
        .collect_with(collect::step(Need::Csrs, &index.target))
    })
}

fn log(index: &ClusterIndex, pending: &[&CsrFacts]) -> Option<Gap> {
    if !index.cluster.logs.is_empty() {
        return None;
    }
    let mut steps = pending
        .iter()
        .filter_map(|facts| facts.replay())
        .flat_map(|replay| replay.steps.iter());
    let effect =
        if steps.any(|step| step.rule == Rule::Renewal && step.outcome == RuleOutcome::Unknown) {
            "No log confirms the result, and it is unknown whether a serving CSR would pass as a \
             renewal."
        } else {
            "No log confirms the result."
        };
    Some(
        Gap::new("No log of the approver was read.", effect)
            .collect_with(collect::step(Need::Machines, &index.target)),
    )
}

/// `oc adm inspect` leaves no trace of a kind without objects. So where nothing else is missing,
/// this asks for a List, which shows that there are none.
fn egress_ips(index: &ClusterIndex, pending: &[&CsrFacts], is_only_request: bool) -> Option<Gap> {
    let snapshot = index.snapshot;
    let mut mismatches = pending.iter().filter_map(|facts| Mismatch::of(facts));
    let (kind, is_missing) = if snapshot.uses_sdn() == Some(true) {
        (
            Kind::HostSubnet,
            !snapshot.host_subnets.is_complete() && mismatches.next().is_some(),
        )
    } else {
        (
            Kind::EgressIp,
            !snapshot.egress_ips.is_complete() && mismatches.any(may_be_egress_ip),
        )
    };
    let collect = if is_only_request {
        collect::objects(kind, None, &index.target).on(index.target.guest())
    } else {
        collect::step(Need::Csrs, &index.target)
    };
    is_missing.then(|| {
        let what = text!("No {} objects were collected.", kind.name());
        Gap::new(what, "The address may be an egress IP.").collect_with(collect)
    })
}

fn may_be_egress_ip(mismatch: Mismatch) -> bool {
    let facts = mismatch.facts;
    let is_external = matches!(mismatch.on_node, Listing::As(listed) if listed.entry.kind == Address::EXTERNAL_IP);
    mismatch.san.ip().is_some()
        && !is_external
        && !facts.index.is_moving(mismatch.san, facts.node_name)
}

fn assumed_rules(index: &ClusterIndex) -> Option<Gap> {
    if !index.rules().are_assumed {
        return None;
    }
    let effect = "The real approver may decide otherwise. Use --release to set the release.";
    let gap = match &index.release {
        None => Gap::new(
            text!(
                "The release is not known, so the rules of {}.{} are assumed.",
                NEWEST_READ.0,
                NEWEST_READ.1
            ),
            effect,
        ),
        Some(release) if index.cluster.release_source == ReleaseSource::Prose => Gap::new(
            text!(
                "Release {} is assumed, because the text mentions it.",
                release
            ),
            effect,
        ),
        // No data that could be collected would help.
        Some(release) => {
            return Some(Gap::new(
                text!(
                    "The rules of release {} are not known, so the nearest known rules are \
                     assumed.",
                    release
                ),
                effect,
            ));
        }
    };
    Some(gap.collect_with(collect::step(Need::Csrs, &index.target)))
}

/// Names the CSRs on which the readings of a release differ, unless the log has settled it.
fn boundary(index: &ClusterIndex, pending: &[&CsrFacts]) -> Option<Gap> {
    let release = index.release.as_ref()?;
    let unlogged: Vec<&CsrFacts> = pending
        .iter()
        .copied()
        .filter(|facts| facts.logged().is_none())
        .collect();
    if unlogged.is_empty() {
        return None;
    }
    for rules in index.rules().other_readings() {
        let state = ApproverState {
            rules,
            ..index.replayer.state.clone()
        };
        let other = Replayer::new(index.snapshot, &state);
        let differing: Vec<Text> = unlogged
            .iter()
            .filter_map(|facts| other_verdict(facts, &other))
            .collect();
        if !differing.is_empty() {
            let gap = Gap::new(
                text!(
                    "Release {} is at the boundary of a change to the approver, and may or may \
                     not have it.",
                    release
                ),
                text!(
                    "Otherwise the result differs for {}.",
                    words::list(differing)
                ),
            );
            return Some(gap.collect_with(collect::step(Need::Machines, &index.target)));
        }
    }
    None
}

fn other_verdict(facts: &CsrFacts, other: &Replayer) -> Option<Text> {
    let csr = facts.csr()?;
    let theirs = other.judge(csr).refusal().map(Refusal::reason);
    if theirs == facts.replay()?.refusal().map(Refusal::reason) {
        return None;
    }
    Some(match theirs {
        Some(reason) => text!("{} ({})", csr.name(), reason),
        None => text!("{} (no refusal)", csr.name()),
    })
}
