//! Joins the trees of all inputs into clusters.

use super::interest::may_be_hosted;
use super::layout::Family;
use super::tree::{Mark, PodLog, Tree};
use super::{Cluster, Dump, Error, Overrides, ReleaseSource, membership};
use crate::cluster::*;
use crate::input::NESTING;
use crate::load::paste::Certainty;
use crate::logs::approver::ApproverLog;
use crate::report::{Layout, Source};
use jiff::Timestamp;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What must-gather-clean and Insights put in place of names and addresses.
const MASKS: &[&str] = &[
    "x-ipv4-",
    "x-ipv6-",
    "xxx.xxx.xxx.xxx",
    "domain0000",
    "obfuscated.com",
    "<CLUSTER_BASE_DOMAIN>",
];

pub fn assemble(
    mut trees: Vec<Tree>,
    paths: Vec<String>,
    overrides: &Overrides,
) -> Result<Dump, Error> {
    membership::drop_leavings(&mut trees);
    let must_gathers: Vec<_> = trees
        .iter()
        .filter(|note| note.has(Mark::VersionFile))
        .map(|note| (note.input, note.root.clone()))
        .collect();
    for tree in &mut trees {
        tree.marks.extend(
            must_gathers
                .contains(&(tree.input, tree.root.clone()))
                .then_some(Mark::VersionFile),
        );
        infer_listings(tree);
    }
    let source = Source {
        paths,
        layout: layout(&trees),
        collected_at: collected_at(&trees),
    };
    let now = overrides.at.or(source.collected_at);
    let is_masked = trees
        .iter()
        .any(|tree| tree.has(Mark::Cleaned) || tree.has(Mark::Obfuscated));

    let hosting = snapshot_of(trees.iter().filter(|tree| !membership::may_be_guest(tree)));
    let planes = hosting.hosted_planes(std::iter::empty());
    let mut guests: BTreeMap<String, Vec<Tree>> = BTreeMap::new();
    let mut own = Vec::new();
    for tree in trees {
        match Some(&tree)
            .filter(|tree| membership::may_be_guest(tree))
            .and_then(|tree| membership::guest_of(tree, &planes, &hosting))
        {
            Some(index) => guests
                .entry(planes[index].namespace.clone())
                .or_default()
                .push(tree),
            None => own.push(tree),
        }
    }
    guests
        .values()
        .chain([&own])
        .try_for_each(|trees| membership::check_same_cluster(trees, &source.paths))?;

    let snapshot = snapshot_of(own.iter());
    let mut all = own.into_iter().fold(Tree::default(), merged);
    let with_logs: Vec<String> = all
        .approver_logs
        .iter()
        .map(|log| &log.namespace)
        .filter(|namespace| may_be_hosted(namespace))
        .cloned()
        .collect();
    let planes = snapshot.hosted_planes(with_logs.iter().map(String::as_str));
    let mut hosted = Vec::new();
    for plane in &planes {
        let trees = guests.remove(&plane.namespace).unwrap_or_default();
        let mut cluster = hosted_cluster(plane, &snapshot, snapshot_of(trees.iter()));
        let mut guest = trees.into_iter().fold(Tree::default(), merged);
        guest.approver_logs.extend(
            all.approver_logs
                .extract_if(.., |log| log.namespace == plane.namespace),
        );
        cluster.logs = joined(guest.approver_logs, now);
        all.damage.extend(guest.damage);
        hosted.push(cluster);
    }

    // Damage in a namespace matters only if a control plane or its HostedCluster turned out to be there.
    let is_in_use = |namespace: &str| {
        planes.iter().any(|plane| {
            plane.namespace == namespace
                || plane
                    .cluster_name()
                    .is_some_and(|(home, _)| home == namespace)
        })
    };
    all.damage.retain(|damage| {
        damage.namespace.is_empty()
            || !may_be_hosted(&damage.namespace)
            || is_in_use(&damage.namespace)
            || planes.is_empty()
    });
    all.damage.sort_by(|a, b| a.gap.cmp(&b.gap));
    all.server_logs.sort_by_cached_key(|log| {
        (
            log.namespace.clone(),
            log.pod.clone(),
            log.last
                .as_ref()
                .map(|last| (last.time(now), Reverse(last.file.clone()))),
        )
    });
    all.auth_configs
        .sort_by_key(|config| (config.file.clone(), config.first_line));

    let stated = snapshot
        .versions
        .sole()
        .and_then(|version| version.status.version()?.parse().ok());
    let mut cluster = Cluster {
        approver_namespace: APPROVER_NAMESPACE.into(),
        logs: joined(all.approver_logs, now),
        id: snapshot
            .versions
            .sole()
            .and_then(|version| version.spec.cluster_id.clone())
            .or(all.id),
        release_source: match (&stated, &all.release) {
            (None, Some((_, Certainty::Guessed))) => ReleaseSource::Prose,
            _ => ReleaseSource::Input,
        },
        release: stated.or(all.release.map(|(release, _)| release)),
        platform: snapshot
            .infrastructures
            .sole()
            .and_then(Infrastructure::platform)
            .map(String::from),
        snapshot,
        ..Cluster::default()
    };
    for cluster in hosted.iter_mut().chain([&mut cluster]) {
        cluster.now = now;
        if cluster.is_hosted() {
            // Whatever its own Machine API lists, or lacks, says nothing of the Machines that count.
            cluster.snapshot.machines = Collection::default();
        }
        if is_masked || shows_masks(&cluster.snapshot) {
            hide_requests(cluster);
        }
        if overrides.release.is_some() {
            (cluster.release, cluster.release_source) =
                (overrides.release.clone(), ReleaseSource::Flag);
        }
    }
    Ok(Dump {
        source,
        cluster,
        hosted,
        server_logs: all.server_logs,
        auth_configs: all.auth_configs,
        damage: all.damage,
        mentions: all.mentions,
    })
}

fn merged(mut all: Tree, tree: Tree) -> Tree {
    all.absorb(tree);
    all
}

/// A collector writes no folder for a kind of which there are no objects, so tell from what else it asked for.
fn infer_listings(tree: &mut Tree) {
    // Inspecting a namespace alone brings neither Machines nor CSRs; inspecting its operator does.
    let signs = [
        (
            Kind::Machine,
            Mark::MachineApiNamespace,
            Mark::MachineApiOperator,
        ),
        (Kind::Csr, Mark::ApproverNamespace, Mark::ApproverOperator),
    ];
    for (kind, namespace, operator) in signs {
        if tree.has(namespace) && (tree.has(operator) || tree.has(Mark::VersionFile)) {
            tree.listed.insert((kind, EVERYWHERE.into()));
        }
    }
    if tree.has(Mark::CutOff) {
        tree.listed.clear();
    }
}

fn layout(trees: &[Tree]) -> Option<Layout> {
    let is_hypershift = |tree: &Tree| {
        tree.has(Mark::HypershiftLogs) || tree.names_of(Kind::HostedControlPlane).next().is_some()
    };
    let layouts = trees.iter().filter_map(|tree| match tree.family {
        _ if tree.has(Mark::Cleaned) => Some(Layout::MustGatherClean),
        Family::Inspect if tree.has(Mark::VersionFile) => Some(Layout::MustGather),
        Family::Inspect if is_hypershift(tree) => Some(Layout::Hypershift),
        Family::Inspect => Some(Layout::Inspect),
        Family::GatherExtra => Some(Layout::GatherExtra),
        Family::Insights => Some(Layout::Insights),
        Family::Loose if tree.has(Mark::Text) => Some(Layout::Text),
        Family::Loose => Some(Layout::OcGet),
        Family::Note => None,
    });
    layouts.min()
}

/// The start of the latest input's collection: every CSR that existed then is in the dump.
fn collected_at(trees: &[Tree]) -> Option<Timestamp> {
    let start = |input| {
        trees
            .iter()
            .filter(|tree| tree.input == input)
            .filter_map(|tree| tree.started)
            .min()
    };
    (0..=trees.iter().map(|tree| tree.input).max()?)
        .filter_map(start)
        .max()
}

fn snapshot_of<'a>(trees: impl Iterator<Item = &'a Tree>) -> Snapshot {
    let mut snapshot = Snapshot::default();
    let mut objects = Vec::new();
    for tree in trees {
        tree.listed
            .iter()
            .for_each(|(kind, namespace)| snapshot.mark_listed(*kind, namespace));
        tree.damaged
            .iter()
            .for_each(|(kind, namespace)| snapshot.mark_damaged(*kind, namespace));
        objects.extend(&tree.objects);
    }
    // The last one inserted wins: the later input, then the higher resourceVersion. Of equal copies, the
    // outermost is cited, whatever the order in which they were read.
    objects.sort_by_cached_key(|object| {
        let Meta {
            origin,
            resource_version,
            ..
        } = object.meta();
        let path = &origin.file.path;
        (
            origin.file.input,
            resource_version.parse::<u64>().unwrap_or(0),
            Reverse(path.matches(NESTING).count()),
            path.clone(),
            origin.first_line,
        )
    });
    objects
        .into_iter()
        .for_each(|object| snapshot.insert(object.clone()));
    if snapshot.has_machine_api_turned_off() {
        snapshot.mark_listed(Kind::Machine, EVERYWHERE);
    }
    snapshot
}

fn hosted_cluster(plane: &HostedPlane, management: &Snapshot, mut guest: Snapshot) -> Cluster {
    guest
        .capi_machines
        .adopt(&management.capi_machines, &plane.namespace);
    guest
        .deployments
        .adopt(&management.deployments, &plane.namespace);
    guest.pods.adopt(&management.pods, &plane.namespace);
    Cluster {
        hosted_name: Some(plane.name()),
        approver_namespace: plane.namespace.clone(),
        id: plane
            .object()
            .and_then(|object| object.spec.cluster_id.clone()),
        release: plane
            .release()
            .or_else(|| guest.versions.sole()?.status.version()?.parse().ok()),
        platform: plane
            .object()
            .and_then(|object| object.spec.platform.kind.clone()),
        has_karpenter: plane.object().is_some_and(|object| {
            object
                .spec
                .auto_node
                .as_ref()
                .is_some_and(|fields| !fields.is_empty())
        }),
        snapshot: guest,
        ..Cluster::default()
    }
}

/// One log for each approver that wrote any.
fn joined(logs: Vec<PodLog>, now: Option<Timestamp>) -> Vec<ApproverLog> {
    let (second, first): (Vec<_>, Vec<_>) = logs
        .into_iter()
        .partition(|log| log.pod.starts_with("machine-approver-capi-"));
    let join =
        |logs: Vec<PodLog>| ApproverLog::join(logs.into_iter().map(|log| log.log).collect(), now);
    [join(first), join(second)]
        .into_iter()
        .filter(|log| log.first.is_some())
        .collect()
}

fn shows_masks(snapshot: &Snapshot) -> bool {
    let of_machines = snapshot
        .machines
        .iter()
        .chain(snapshot.capi_machines.iter())
        .flat_map(|machine| &machine.status.addresses);
    let mut addresses = snapshot
        .nodes
        .iter()
        .flat_map(|node| &node.status.addresses)
        .chain(of_machines);
    addresses.any(|entry| MASKS.iter().any(|mask| entry.address.contains(mask)))
}

/// Masks do not reach into base64, so the true names there must never meet the masked ones outside.
fn hide_requests(cluster: &mut Cluster) {
    cluster.is_masked = true;
    let csrs = &mut cluster.snapshot.csrs;
    for name in csrs
        .iter()
        .map(|csr| csr.name().to_owned())
        .collect::<Vec<_>>()
    {
        if let Some(csr) = csrs.get_mut(EVERYWHERE, &name) {
            (csr.request, csr.certificate) = (Request::Hidden, None);
        }
    }
    // must-gather-clean's example configuration drops every CSR.
    if csrs.is_empty() {
        csrs.coverage = Coverage::default();
    }
}
