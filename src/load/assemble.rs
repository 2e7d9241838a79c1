//! Joins the trees of all inputs into clusters.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use jiff::Timestamp;

use super::dump::{Cluster, Dump, Layout, Ledger, Lists, Overrides, ReleaseSource, Source};
use super::error::Error;
use super::interest::may_be_hosted;
use super::layout::Family;
use super::merge::{Merged, merge};
use super::paste::Certainty;
use super::tree::{Listing, Mark, PodLog, Tree};
use super::{back_off, contradictions, membership, namesakes, node, older_dumps};
use crate::cluster::names::{APPROVER_NAMESPACE, is_capi_approver_pod};
use crate::cluster::{
    Collection, Coverage, Distribution, HostSpec, HostedNamespace, Infrastructure, Kind, Meta,
    Release, Request, Snapshot,
};
use crate::finding::Untrusted;
use crate::logs::ServerLog;
use crate::logs::approver::ApproverLog;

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
    ledger: Ledger,
    overrides: &Overrides,
) -> Result<Dump, Error> {
    let mut passed_over = node::settle(&mut trees);
    passed_over.extend(membership::drop_side_files(&mut trees));
    back_off::add_pods(&mut trees);
    let is_default = |tree: &Tree| tree.has(Mark::VersionFile) && !tree.has(Mark::PlugIn);
    let is_plug_in =
        trees.iter().any(|tree| tree.has(Mark::PlugIn)) && !trees.iter().any(is_default);
    mark_must_gathers(&mut trees);
    trees.iter_mut().for_each(infer_listings);
    older_dumps::date(&mut trees);
    let mut source = Source {
        paths: paths.iter().map(Untrusted::new).collect(),
        layout: layout(&trees),
        collected_at: collected_at(&trees),
        dated_input: trees
            .iter()
            .filter(|tree| tree.started.is_some())
            .max_by_key(|tree| tree.started)
            .map(|tree| tree.input),
        collected_until: trees.iter().filter_map(|tree| tree.ended).max(),
        ledger,
        has_older_dump: false,
        is_plug_in,
    };
    let lists = Lists {
        has_csrs: trees.iter().any(|tree| tree.has(Mark::CsrTable)),
        has_pods: trees.iter().any(|tree| tree.has(Mark::PodList)),
        is_dump: trees.iter().any(|tree| tree.family.is_dump()),
    };
    let is_masked = trees.iter().any(Tree::is_masked);
    let Sorted {
        mut own,
        mut guests,
    } = sort_by_cluster(trees);
    for trees in guests.values_mut().chain([&mut own]) {
        membership::check_same_cluster(trees, &paths)?;
        if let Some(outdated) = older_dumps::drop_outdated(trees) {
            source.collected_at = source.collected_at.max(Some(outdated.newer));
            if !source.has_older_dump {
                passed_over.push(outdated.gap());
            }
            source.has_older_dump = true;
        }
    }
    let now = overrides.at.or(source.collected_at);
    let objects = merge(own.iter());
    let left_out = namesakes::left_out(&own, &objects);
    let mut all = Tree::union(own);
    all.damage.extend(left_out);
    let with_logs = all.approver_logs.iter().map(|log| log.namespace.as_str());
    let namespaces = HostedNamespace::all(
        &objects.observed,
        with_logs.filter(|namespace| may_be_hosted(namespace)),
    );
    let mut hosted = Vec::new();
    for namespace in &namespaces {
        let trees = guests.remove(&namespace.namespace).unwrap_or_default();
        let mut cluster = hosted_cluster(namespace, &objects, merge(trees.iter()));
        let mut guest = Tree::union(trees);
        guest.approver_logs.extend(
            all.approver_logs
                .extract_if(.., |log| log.namespace == namespace.namespace),
        );
        cluster.logs = joined(guest.approver_logs, now);
        all.damage.extend(guest.damage);
        hosted.push(cluster);
    }
    all.damage.retain(|damage| {
        damage
            .namespace
            .as_ref()
            .is_none_or(|namespace| matters(namespace, &namespaces))
    });
    put_in_order(&mut all, now);
    passed_over.append(&mut all.gaps);

    let mut cluster = own_cluster(objects, &all);
    let is_openshift = lists.is_dump
        || source.layout == Some(Layout::LogBundle)
        || !cluster.observed.versions.is_empty();
    cluster.distribution = if is_openshift {
        Some(Distribution::OpenShift)
    } else {
        let has_approver = all.approver_logs.iter().any(|pod| pod.log.says_anything());
        let is_implied = has_approver
            || overrides.release.is_some()
            || has_openshift_objects(&cluster)
            || !hosted.is_empty();
        all.distribution
            .or(is_implied.then_some(Distribution::OpenShift))
    };
    cluster.logs = joined(all.approver_logs, now);
    for cluster in hosted.iter_mut().chain([&mut cluster]) {
        (cluster.now, cluster.collected_at) = (now, source.collected_at);
        if cluster.is_hosted() {
            // Whatever its own Machine API lists, or lacks, says nothing of the Machines that
            // count.
            cluster.observed.machines = Collection::default();
            cluster.proposal.retain(|meta| meta.kind != Kind::Machine);
        }
        if is_masked || shows_masks(&cluster.observed) {
            hide_requests(cluster);
        }
        all.damage.extend(contradictions::check(cluster));
        if let Some(release) = &overrides.release {
            set_release(cluster, release);
        }
    }
    Ok(Dump {
        source,
        cluster,
        hosted,
        server_logs: all.server_logs,
        sidecar_logs: all.sidecar_logs,
        auth_configs: all.auth_configs,
        damage: all.damage,
        passed_over,
        mentions: all.mentions,
        sightings: all.sightings,
        lists,
    })
}

fn has_openshift_objects(cluster: &Cluster) -> bool {
    let is_stated = cluster.release.is_some() && cluster.release_source == ReleaseSource::Input;
    is_stated
        || !cluster.observed.machines.is_empty()
        || !cluster.observed.authentications.is_empty()
}

/// A tree with a `version` file beside it is a must-gather.
fn mark_must_gathers(trees: &mut [Tree]) {
    let notes = trees.iter().filter(|note| note.has(Mark::VersionFile));
    let roots: std::collections::BTreeSet<_> =
        notes.map(|note| (note.input, note.root.clone())).collect();
    for tree in trees {
        if roots.contains(&(tree.input, tree.root.clone())) {
            tree.marks.insert(Mark::VersionFile);
        }
    }
}

/// A collector writes no folder for a kind of which there are no objects, so tell from what else it
/// asked for.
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
        // A must-gather without Nodes has lost all that belongs to no namespace.
        let is_whole_must_gather = tree.has(Mark::VersionFile) && tree.has(Mark::NodesFolder);
        if tree.has(namespace) && (tree.has(operator) || is_whole_must_gather) {
            tree.listed.insert(Listing::everywhere(kind));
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
        Family::Loose => tree.has(Mark::Objects).then_some(Layout::OcGet),
        Family::Node => tree.node.layout,
        Family::Note | Family::Bulk => None,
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

/// Trees by the cluster that they were collected from.
#[derive(Default)]
struct Sorted {
    own: Vec<Tree>,
    /// By the namespace of the control plane.
    guests: BTreeMap<String, Vec<Tree>>,
}

fn sort_by_cluster(trees: Vec<Tree>) -> Sorted {
    let hosting = merge(trees.iter().filter(|tree| !membership::may_be_guest(tree))).observed;
    let namespaces = HostedNamespace::all(&hosting, std::iter::empty());
    let mut sorted = Sorted::default();
    for tree in trees {
        match membership::guest_of(&tree, &namespaces, &hosting) {
            Some(hosted) => sorted
                .guests
                .entry(hosted.namespace.clone())
                .or_default()
                .push(tree),
            None => sorted.own.push(tree),
        }
    }
    sorted
}

/// Damage in a user's namespace matters only if a control plane or its HostedCluster may be there.
fn matters(namespace: &str, hosted: &[HostedNamespace]) -> bool {
    let is_its_own = |hosted: &HostedNamespace| {
        hosted.namespace == namespace
            || hosted
                .cluster_name()
                .is_some_and(|name| name.namespace == namespace)
    };
    !may_be_hosted(namespace) || hosted.is_empty() || hosted.iter().any(is_its_own)
}

/// Files are read in any order, and the report must not depend on that.
fn put_in_order(all: &mut Tree, now: Option<Timestamp>) {
    all.damage
        .sort_by(|a, b| a.file.cmp(&b.file).then_with(|| a.why.cmp(&b.why)));
    all.server_logs.sort_by_cached_key(|log| {
        let end = (
            log.last.as_ref().and_then(|last| last.date(now)),
            Reverse(log.file().cloned()),
        );
        (log.namespace.clone(), log.pod.clone(), end)
    });
    all.server_logs = join_rotated(std::mem::take(&mut all.server_logs));
    all.sidecar_logs
        .sort_by_cached_key(|log| log.end.line.as_ref().map(|line| line.file.clone()));
    all.gaps.sort_by(|a, b| a.file.cmp(&b.file));
    all.auth_configs
        .sort_by_key(|config| (config.file.clone(), config.first_line));
}

/// Logs that name no pod are one server's if they have one host, or their files one name up to `.log`.
fn join_rotated(logs: Vec<ServerLog>) -> Vec<ServerLog> {
    let (mut named, unnamed): (Vec<_>, Vec<_>) =
        logs.into_iter().partition(|log| log.pod.is_some());
    let mut by_server: BTreeMap<_, ServerLog> = BTreeMap::new();
    for log in unnamed {
        let stem = log.file().and_then(|file| file.path.split(".log").next());
        let server = log.host.as_deref().or(stem).map(String::from);
        match by_server.entry((log.namespace.clone(), log.is_previous, server)) {
            Entry::Occupied(mut known) => known.get_mut().absorb(log),
            Entry::Vacant(slot) => _ = slot.insert(log),
        }
    }
    named.splice(0..0, by_server.into_values());
    named
}

fn stated_release(snapshot: &Snapshot) -> Option<Release> {
    snapshot.versions.sole()?.status.version()?.parse().ok()
}

fn own_cluster(objects: Merged, all: &Tree) -> Cluster {
    let Merged { observed, proposal } = objects;
    let stated = stated_release(&observed);
    let is_guessed = stated.is_none()
        && all
            .release
            .as_ref()
            .is_some_and(|pasted| pasted.certainty == Certainty::Guessed);
    let id = observed
        .versions
        .sole()
        .and_then(|version| version.spec.cluster_id.clone());
    Cluster {
        approver_namespace: APPROVER_NAMESPACE.into(),
        id: id.or(all.id.clone()),
        release_source: if is_guessed {
            ReleaseSource::Prose
        } else {
            ReleaseSource::Input
        },
        release: stated.or(all.release.as_ref().map(|pasted| pasted.release.clone())),
        platform: observed
            .infrastructures
            .sole()
            .and_then(Infrastructure::platform)
            .or_else(|| platform_of_hosts(&observed))
            .map(String::from),
        observed,
        proposal,
        ..Cluster::default()
    }
}

/// For an input without the Infrastructure object.
fn platform_of_hosts(snapshot: &Snapshot) -> Option<&'static str> {
    let machines = snapshot.machines.iter().map(|machine| &machine.spec);
    let nodes = snapshot.nodes.iter().map(|node| &node.spec);
    machines.chain(nodes).find_map(HostSpec::platform)
}

fn hosted_cluster(hosted: &HostedNamespace, management: &Merged, guest: Merged) -> Cluster {
    let Merged {
        mut observed,
        mut proposal,
    } = guest;
    let namespace = hosted.namespace.as_str();
    observed
        .capi_machines
        .adopt(&management.observed.capi_machines, namespace);
    observed
        .deployments
        .adopt(&management.observed.deployments, namespace);
    observed.pods.adopt(&management.observed.pods, namespace);
    for object in management.proposal.objects() {
        let meta = object.meta();
        if meta.namespace() == Some(namespace)
            && matches!(meta.kind, Kind::CapiMachine | Kind::Deployment | Kind::Pod)
        {
            proposal.insert(object.clone());
        }
    }
    let spec = hosted.object().map(|object| &object.spec);
    Cluster {
        hosted_name: Some(hosted.name()),
        distribution: Some(Distribution::OpenShift),
        approver_namespace: namespace.into(),
        id: spec.and_then(|spec| spec.cluster_id.clone()),
        release: hosted.release().or_else(|| stated_release(&observed)),
        platform: spec.and_then(|spec| spec.platform.kind.clone()),
        has_karpenter: spec
            .and_then(|spec| spec.auto_node.as_ref())
            .is_some_and(|fields| !fields.is_empty()),
        observed,
        proposal,
        ..Cluster::default()
    }
}

/// `--release` states the release where the input does not, and otherwise asks about another one.
fn set_release(cluster: &mut Cluster, release: &Release) {
    let is_stated = cluster.release.is_some() && cluster.release_source == ReleaseSource::Input;
    if is_stated && cluster.release.as_ref() != Some(release) {
        cluster.proposal.release = Some(release.clone());
    } else {
        cluster.release = Some(release.clone());
        cluster.release_source = ReleaseSource::Flag;
    }
}

/// One log for each approver that wrote any.
fn joined(logs: Vec<PodLog>, now: Option<Timestamp>) -> Vec<ApproverLog> {
    let (capi, main): (Vec<_>, Vec<_>) = logs
        .into_iter()
        .partition(|log| log.pod.as_deref().is_some_and(is_capi_approver_pod));
    let join =
        |logs: Vec<PodLog>| ApproverLog::join(logs.into_iter().map(|log| log.log).collect(), now);
    [join(main), join(capi)]
        .into_iter()
        .filter(|log| log.first.is_some())
        .collect()
}

fn shows_masks(snapshot: &Snapshot) -> bool {
    let machines = snapshot
        .machines
        .iter()
        .chain(snapshot.capi_machines.iter());
    let of_nodes = snapshot
        .nodes
        .iter()
        .flat_map(|node| &node.status.addresses);
    let mut addresses = of_nodes.chain(machines.flat_map(|machine| &machine.status.addresses));
    addresses.any(|entry| MASKS.iter().any(|mask| entry.address.contains(mask)))
}

/// Masks do not reach into base64, so the true names there must never meet the masked ones outside.
fn hide_requests(cluster: &mut Cluster) {
    cluster.is_masked = true;
    cluster.proposal.retain(|meta| meta.kind != Kind::Csr);
    let csrs = &mut cluster.observed.csrs;
    let all: Vec<Meta> = csrs.iter().map(|csr| csr.metadata.clone()).collect();
    for meta in &all {
        if let Some(csr) = csrs.edit(meta) {
            csr.request = Request::Hidden;
            csr.certificate = None;
        }
    }
    // must-gather-clean's example configuration drops every CSR.
    if csrs.is_empty() {
        csrs.coverage = Coverage::default();
    }
}
