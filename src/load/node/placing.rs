//! Sets the data of hosts beside the rest of the input.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;

use super::host;
use crate::cluster::{Kind, Object, Pod};
use crate::finding::{Gap, GapCode, Untrusted, text, words};
use crate::load::dump::Layout;
use crate::load::layout::{Family, log_bundle};
use crate::load::tree::Tree;
use crate::logs::Sightings;

/// Turns the files of each host into objects and logs. Where a dump shows the same pod, the newer
/// of the two counts.
pub fn settle(trees: &mut Vec<Tree>) -> Vec<Gap> {
    let mut gaps = Vec::new();
    drop_other_files(trees, &mut gaps);
    let has_dump = trees.iter().any(|tree| tree.family.is_dump());
    let dumped_at = trees.iter().filter_map(|tree| tree.started).max();
    let of_dumps = trees
        .iter()
        .filter(|tree| tree.family.is_dump())
        .flat_map(pods_of);
    let unready: Vec<Arc<Pod>> = of_dumps
        .filter(|pod| pod.apiserver_status().is_some_and(|status| !status.ready))
        .cloned()
        .collect();
    let hosts: Vec<_> = trees
        .iter_mut()
        .filter(|tree| tree.family == Family::Node)
        .map(|tree| (host::assemble(tree, &mut gaps), tree))
        .collect();
    let mut newest: BTreeMap<String, Option<Timestamp>> = BTreeMap::new();
    for (shown_at, tree) in &hosts {
        for pod in tree
            .names_of(Kind::Pod)
            .filter(|name| *name != Pod::UNNAMED)
        {
            let known = newest.entry(pod.into()).or_default();
            *known = (*shown_at).max(*known);
        }
    }
    let mut replaced = BTreeSet::new();
    for (shown_at, tree) in hosts {
        if let Some(own) = shown_at
            && tree
                .names_of(Kind::Pod)
                .any(|pod| newest.get(pod).is_some_and(|newest| *newest > shown_at))
        {
            gaps.push(drop_outdated(tree, own));
        }
        if !has_dump {
            continue;
        }
        tree.started = None;
        if let Some(dumped_at) = dumped_at {
            tree.sightings.settle_year(dumped_at);
        }
        match (shown_at, dumped_at) {
            (Some(shown_at), Some(dumped_at)) if shown_at < dumped_at => {
                gaps.push(drop_outdated(tree, shown_at))
            }
            _ if hides_a_fault(tree, &unready, shown_at.and(dumped_at).is_some()) => {
                tree.objects.clear();
                tree.server_logs.clear();
                gaps.push(Gap::new(
                    "A host's data shows a kube-apiserver container that runs, and the dump shows that it is not ready.",
                    "That server was judged by the dump. A host's files do not show whether it is ready.",
                ).with_code(GapCode::NotUsed));
            }
            _ => {
                let logged = tree.server_logs.iter().filter_map(|log| log.pod.as_deref());
                replaced.extend(tree.names_of(Kind::Pod).chain(logged).map(String::from));
            }
        }
    }
    for tree in trees.iter_mut().filter(|tree| tree.family.is_dump()) {
        tree.objects.retain(
            |object| !matches!(object, Object::Pod(pod) if replaced.contains(&pod.metadata.name)),
        );
        tree.server_logs
            .retain(|log| log.pod.as_ref().is_none_or(|pod| !replaced.contains(pod)));
    }
    gaps
}

fn pods_of(tree: &Tree) -> impl Iterator<Item = &Arc<Pod>> {
    tree.objects.iter().filter_map(|object| match object {
        Object::Pod(pod) => Some(pod),
        _ => None,
    })
}

/// A container that runs ends a dump's crash only if it is known to be later. It never ends a failed
/// readiness check.
fn hides_a_fault(host: &Tree, unready: &[Arc<Pod>], is_later: bool) -> bool {
    let runs = |pod: &Pod| {
        pod.apiserver_status()
            .is_some_and(|status| status.state.running.is_some())
    };
    pods_of(host).filter(|own| runs(own)).any(|own| {
        let mut dumped = unready
            .iter()
            .filter(|pod| pod.metadata.name == own.metadata.name);
        dumped.any(|pod| !is_later || runs(pod))
    })
}

fn drop_outdated(tree: &mut Tree, shown_at: Timestamp) -> Gap {
    tree.objects.clear();
    tree.server_logs.clear();
    tree.sightings = Sightings::default();
    tree.started = None;
    Gap {
        file: (!tree.root.is_empty()).then(|| Untrusted::new(&tree.root)),
        ..Gap::new(
            text!(
                "A host's data ends at {}, and newer data shows the same server.",
                words::time(shown_at)
            ),
            "Its kube-apiserver was judged by the newer data.",
        )
    }
}

/// A sosreport copies much of a host, and a log-bundle has the installer's manifests and its own
/// temporary cluster. Of those files, only a bundle's `resources/` shows the cluster.
fn drop_other_files(trees: &mut Vec<Tree>, gaps: &mut Vec<Gap>) {
    let top_of = |tree: &Tree| match tree.node.layout? {
        Layout::Sosreport => Some((tree.input, tree.root.clone(), Layout::Sosreport)),
        Layout::LogBundle => Some((
            tree.input,
            log_bundle::top_of(&tree.root).to_owned(),
            Layout::LogBundle,
        )),
        _ => None,
    };
    let tops: BTreeSet<_> = trees.iter().filter_map(top_of).collect();
    for (input, top, layout) in tops {
        let mut has_resources = false;
        trees.retain(|tree| {
            let Some(inside) = tree.root.strip_prefix(&top) else {
                return true;
            };
            if tree.input != input || tree.family != Family::Loose {
                return true;
            }
            let is_resource = inside.starts_with("resources/")
                && inside.contains(".json")
                && !tree.objects.is_empty();
            has_resources |= is_resource;
            is_resource
        });
        if layout == Layout::LogBundle && !has_resources {
            gaps.push(Gap::new(
                "The log-bundle has no objects of the cluster, so the API did not answer.",
                "No CSR can be checked. bootkube.log shows what the installation waits for, such \
                 as etcd.",
            ));
        }
    }
}
