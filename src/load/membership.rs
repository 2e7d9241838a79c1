//! Decides which trees count, and which cluster each of them shows.

use super::Error;
use super::layout::Family;
use super::tree::{Mark, Tree};
use crate::cluster::{EVERYWHERE, HostedPlane, Kind, Object, Snapshot};
use crate::input::NESTING;
use std::collections::BTreeSet;

/// Beside a real dump, an input's other files are the leavings of a collector or a CI job: older tables in
/// a build log, an installer's manifests, an Insights archive of hours before.
pub fn drop_leavings(trees: &mut Vec<Tree>) {
    let inputs_with = |families: &[Family]| -> BTreeSet<usize> {
        trees
            .iter()
            .filter(|tree| families.contains(&tree.family))
            .map(|tree| tree.input)
            .collect()
    };
    let with_full_dump = inputs_with(&[Family::Inspect, Family::GatherExtra]);
    let with_any_dump = inputs_with(&[Family::Inspect, Family::GatherExtra, Family::Insights]);
    trees.retain_mut(|tree| match tree.family {
        Family::Insights => !with_full_dump.contains(&tree.input),
        Family::Loose if with_any_dump.contains(&tree.input) => {
            let is_object_file = [".yaml", ".yml", ".json"]
                .iter()
                .any(|ending| tree.root.trim_end_matches(".gz").ends_with(ending));
            // Only an object that a server has stored has a resourceVersion.
            tree.objects
                .retain(|object| !object.meta().resource_version.is_empty());
            tree.marks.remove(&Mark::Text);
            (
                tree.approver_logs,
                tree.server_logs,
                tree.auth_configs,
                tree.mentions,
            ) = Default::default();
            is_object_file && !tree.objects.is_empty()
        }
        _ => true,
    });
}

/// The name in `hostedcluster-NAME/`, or an empty one for `hostedcluster.tar.gz`.
pub fn guest_folder(tree: &Tree) -> Option<&str> {
    let name = |part| {
        str::strip_prefix(part, "hostedcluster-")
            .or(str::starts_with(part, "hostedcluster.t").then_some(""))
    };
    let last = tree
        .root
        .split(['/', NESTING])
        .rfind(|part| !part.is_empty());
    last.and_then(name)
        .filter(|_| tree.family == Family::Inspect)
}

/// Whether a tree may be a guest's. One that runs control planes never is.
pub fn may_be_guest(tree: &Tree) -> bool {
    let hosts = |kind| tree.names_of(kind).next().is_some();
    tree.family != Family::Note
        && !hosts(Kind::HostedCluster)
        && !hosts(Kind::HostedControlPlane)
        && !tree.has(Mark::HypershiftLogs)
}

/// The hosted cluster, as an index into `planes`, that a tree was collected from.
pub fn guest_of(tree: &Tree, planes: &[HostedPlane], management: &Snapshot) -> Option<usize> {
    let sole = (planes.len() == 1).then_some(0);
    let ids: Vec<&str> = tree.cluster_ids().collect();
    let by_id = planes.iter().position(|plane| {
        plane
            .object()
            .and_then(|object| object.spec.cluster_id.as_deref())
            .is_some_and(|id| ids.contains(&id))
    });
    if let Some(name) = guest_folder(tree) {
        return by_id
            .or(planes
                .iter()
                .position(|plane| plane.cluster_name().is_some_and(|(_, own)| own == name)))
            .or(sole);
    }
    if !ids.is_empty() {
        return by_id;
    }

    let mut hosts: BTreeSet<&str> = tree
        .objects
        .iter()
        .filter_map(|object| match object {
            Object::Csr(csr) => csr.node(),
            Object::Node(node) => Some(&node.metadata.name),
            _ => None,
        })
        .collect();
    let histories = tree
        .approver_logs
        .iter()
        .flat_map(|pod| pod.log.histories());
    hosts.extend(
        histories
            .clone()
            .filter_map(|(_, history)| history.node.as_deref()),
    );
    let has_such_a_machine = |plane: &HostedPlane| {
        management
            .capi_machines
            .within(&plane.namespace)
            .any(|machine| {
                machine
                    .node()
                    .into_iter()
                    .chain(machine.internal_dns_names())
                    .any(|name| hosts.contains(name))
            })
    };
    // `hypershift dump cluster` collects no CSRs and no ClusterVersion, so CSRs or a log added to it are its guest's.
    let is_addition = management.versions.is_empty()
        && (!hosts.is_empty()
            || tree.names_of(Kind::Csr).next().is_some()
            || histories.count() > 0)
        && !hosts
            .iter()
            .any(|name| management.nodes.get(EVERYWHERE, name).is_some());
    planes
        .iter()
        .position(has_such_a_machine)
        .or(sole.filter(|_| is_addition))
}

/// Fails if the trees have different cluster IDs, or whole lists of Nodes with none in common.
pub fn check_same_cluster(trees: &[Tree], paths: &[String]) -> Result<(), Error> {
    let label = |tree: &Tree| match tree.root.trim_end_matches(['/', NESTING]) {
        root if root.is_empty() || paths[tree.input].ends_with(root) => paths[tree.input].clone(),
        root => format!("{root} in {}", paths[tree.input]),
    };
    let mut ids = trees
        .iter()
        .flat_map(|tree| tree.cluster_ids().map(move |id| (id, tree)));
    if let Some((id, tree)) = ids.next()
        && let Some((other_id, other)) = ids.find(|(other, _)| *other != id)
    {
        return Err(Error::DifferentClusters(
            format!("{} (cluster {id})", label(tree)),
            format!("{} (cluster {other_id})", label(other)),
        ));
    }

    let is_comparable = |tree: &&Tree| {
        tree.listed.iter().any(|(kind, _)| *kind == Kind::Node)
            && !tree.has(Mark::CutOff)
            && tree.damaged.is_empty()
    };
    let is_masked = trees
        .iter()
        .any(|tree| tree.has(Mark::Cleaned) || tree.has(Mark::Obfuscated));
    let lists: Vec<(&Tree, BTreeSet<&str>)> = trees
        .iter()
        .filter(is_comparable)
        .map(|tree| (tree, tree.names_of(Kind::Node).collect()))
        .collect();
    // Two loose files may be the masters and the workers of one cluster.
    let Some((dump, nodes)) = lists
        .iter()
        .find(|(tree, nodes)| tree.family != Family::Loose && !nodes.is_empty() && !is_masked)
    else {
        return Ok(());
    };
    let is_identified = |tree: &Tree| tree.cluster_ids().next().is_some();
    match lists.iter().find(|(tree, others)| {
        !others.is_empty()
            && nodes.is_disjoint(others)
            && !(is_identified(dump) && is_identified(tree))
    }) {
        Some((other, _)) => Err(Error::DifferentClusters(
            label(dump),
            format!("{} (no Node in common)", label(other)),
        )),
        None => Ok(()),
    }
}
