//! What a file is, from its path alone.

use super::inspect_path::{self, InspectPath, folder_of, kind_at};
use super::interest::{self, Topics};
use crate::cluster::names::{
    APISERVER_CONTAINER, is_apiserver_pod, is_approver_container, is_approver_pod,
};
use crate::cluster::{Kind, Meta};
use crate::finding::Topic;
use crate::input::NESTING;

/// The conventions by which a file was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Inspect,
    GatherExtra,
    Insights,
    /// A file that only its content can explain.
    #[default]
    Loose,
    /// A note that a collector leaves beside its tree.
    Note,
    /// A file in a folder that, beside a dump, holds nothing that a check needs.
    Bulk,
}

impl Family {
    pub fn is_dump(self) -> bool {
        matches!(
            self,
            Family::Inspect | Family::GatherExtra | Family::Insights
        )
    }
}

/// A file, and the tree that it belongs to.
pub struct Located<'a> {
    /// The path of the tree's top, with its final separator.
    pub root: &'a str,
    pub family: Family,
    /// `None` for a file of that tree that no check needs.
    pub role: Option<Role<'a>>,
}

impl<'a> Located<'a> {
    pub fn loose(path: &'a str) -> Self {
        Located {
            root: path,
            family: Family::Loose,
            role: Some(Role::Loose),
        }
    }
}

/// What a file holds.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// `is_listing` if the file is, or lies in, the whole list of that kind in that namespace.
    Objects {
        kind: Option<Kind>,
        namespace: Option<&'a str>,
        is_listing: bool,
    },
    Log {
        program: Program,
        namespace: &'a str,
        pod: &'a str,
        is_previous: bool,
    },
    Timestamp,
    Version,
    Watermark,
    InsightsCsr,
    InsightsId,
    InsightsSummary,
    /// By its name, an archive of one of the tree's folders.
    PackedFolder,
    Loose,
}

/// A program whose log is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Approver,
    Apiserver,
    ControlPlaneOperator,
}

impl Role<'_> {
    pub fn topics(self) -> Topics {
        match self {
            Role::Objects {
                kind: Some(kind),
                namespace,
                ..
            } => interest::needing(kind, namespace).unwrap_or(Topics::Both),
            Role::Log {
                program: Program::Approver,
                ..
            }
            | Role::InsightsCsr => Topics::Only(Topic::Csr),
            Role::Log { .. } => Topics::Only(Topic::Apiserver),
            _ => Topics::Both,
        }
    }
}

/// Folders in which collectors keep gigabytes that no check needs.
const BULK: &[&str] = &[
    "audit_logs",
    "etcd_info",
    "host_service_logs",
    "ingress_controllers",
    "insights-data",
    "junit",
    "machine_config_ondisk",
    "metrics",
    "monitoring",
    "network_logs",
    "oc_cmds",
    "pod_network_connectivity_check",
    "static-pods",
];

fn parts(path: &str) -> Vec<&str> {
    path.split(['/', NESTING]).collect()
}

/// The path up to its part number `index`.
fn root<'a>(path: &'a str, parts: &[&str], index: usize) -> &'a str {
    &path[..parts[..index].iter().map(|part| part.len() + 1).sum()]
}

/// The last part of a path, which may lie in an archive.
pub fn innermost(path: &str) -> &str {
    path.rsplit(['/', NESTING]).next().unwrap_or(path)
}

/// Whether a folder can hold a file that matters.
pub fn enters(folder: &str, topics: Topics) -> bool {
    let is_needed = |kind: Option<Kind>, namespace| {
        kind.and_then(|kind| interest::needing(kind, namespace))
            .is_some_and(|needing| needing.overlap(topics))
    };
    let Some(InspectPath { parts, .. }) = InspectPath::of(folder) else {
        return !folder.ends_with("__MACOSX") && !folder.ends_with(".git");
    };
    match parts[..] {
        ["namespaces", namespace, "pods", pod, ..] => {
            interest::is_wanted_pod(Some(namespace), pod)
                || pod.starts_with("control-plane-operator-")
        }
        ["namespaces", _, "pods"]
        | ["namespaces"]
        | ["namespaces", _]
        | ["cluster-scoped-resources"] => true,
        ["namespaces", _, group] | ["cluster-scoped-resources", group] => {
            Kind::ALL.iter().any(|kind| folder_of(*kind) == group)
        }
        [
            "cluster-scoped-resources",
            "config.openshift.io",
            "clusteroperators",
        ] => true,
        ["namespaces", namespace, group, plural, ..] => {
            is_needed(kind_at(group, plural), Some(namespace))
        }
        ["cluster-scoped-resources", group, plural, ..] => is_needed(kind_at(group, plural), None),
        _ => false,
    }
}

pub fn locate(path: &str) -> Option<Located<'_>> {
    let parts = parts(path);
    let (name, folders) = parts.split_last()?;
    if name.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(name) {
        return None;
    }
    let located = |index, family, role| {
        Some(Located {
            root: root(path, &parts, index),
            family,
            role,
        })
    };
    if let Some(InspectPath { root, parts }) = InspectPath::of(path)
        && (parts.len() > 1 || parts[0] == *name)
    {
        // An archive in the place of a folder is opened. Its entries then come here on their own.
        let is_packed_folder = inspect_path::is_archive(name) && enters(path, Topics::Both);
        let role = in_inspect(&parts).or(is_packed_folder.then_some(Role::PackedFolder));
        return Some(Located {
            root,
            family: Family::Inspect,
            role,
        });
    }
    if folders.contains(&"insights-data") {
        return None;
    }
    let insights_top = folders
        .iter()
        .position(|part| matches!(*part, "config" | "insights-operator"));
    if let Some((start, role)) =
        insights_top.and_then(|start| Some((start, in_insights(&parts[start..])?)))
    {
        return located(start, Family::Insights, Some(role));
    }
    if folders.last() == Some(&"pods")
        && let Some(name) = GatherExtraLog::parse(name)
    {
        let role = log(name.namespace, name.pod, name.container, name.is_previous);
        return located(folders.len() - 1, Family::GatherExtra, role);
    }
    if folders.contains(&"gather-extra")
        && matches!(folders.last(), Some(&("gather-extra" | "artifacts")))
    {
        return located(folders.len(), Family::GatherExtra, in_gather_extra(name));
    }
    let is_bulk = folders.iter().any(|folder| BULK.contains(folder))
        || folders
            .iter()
            .rev()
            .skip(1)
            .any(|folder| *folder == "nodes");
    match *name {
        "timestamp" => located(folders.len(), Family::Note, Some(Role::Timestamp)),
        "version" => located(folders.len(), Family::Note, Some(Role::Version)),
        "watermark.txt" => located(folders.len(), Family::Note, Some(Role::Watermark)),
        _ if is_bulk && !name.contains("must-gather") => Some(Located {
            root: path,
            family: Family::Bulk,
            role: None,
        }),
        _ if name.starts_with("aggregated-discovery") || *name == "event-filter.html" => None,
        _ => Some(Located::loose(path)),
    }
}

/// The kind that a file is named after, as in `csr.json` or `machines.yaml`.
pub fn kind_named_by(path: &str) -> Option<Kind> {
    match object_name(innermost(path)) {
        "csr" | "csrs" => Some(Kind::Csr),
        "clusterversion" => Some(Kind::ClusterVersion),
        "kubeapiserver" => Some(Kind::ApiserverOperator),
        "machines.cluster.x-k8s.io" => Some(Kind::CapiMachine),
        "secrets" => None,
        stem => Kind::ALL.iter().copied().find(|kind| kind.plural() == stem),
    }
}

/// A file's name without its extension, and without what was added behind that, as in `a.yaml.gz`.
fn object_name(file: &str) -> &str {
    let ends = [".yaml", ".yml", ".json", ".txt"].map(|extension| file.find(extension));
    &file[..ends.into_iter().flatten().min().unwrap_or(file.len())]
}

fn objects<'a>(kind: Kind, namespace: Option<&'a str>, name: Option<&str>) -> Option<Role<'a>> {
    interest::needing(kind, namespace)?;
    let is_wanted = name.is_none_or(|name| match kind {
        Kind::Event => name.starts_with("kube-apiserver-"),
        Kind::Pod | Kind::Deployment | Kind::ClusterOperator => interest::is_wanted(&Meta {
            kind,
            namespace: namespace.map(String::from),
            name: name.into(),
            ..Meta::default()
        }),
        _ => true,
    });
    is_wanted.then_some(Role::Objects {
        kind: Some(kind),
        namespace,
        is_listing: true,
    })
}

/// A file with one pod, which says nothing of the other pods.
fn lone_pod<'a>(namespace: Option<&'a str>, name: &str) -> Option<Role<'a>> {
    objects(Kind::Pod, namespace, Some(name))?;
    Some(Role::Objects {
        kind: Some(Kind::Pod),
        namespace,
        is_listing: false,
    })
}

fn log<'a>(
    namespace: &'a str,
    pod: &'a str,
    container: &str,
    is_previous: bool,
) -> Option<Role<'a>> {
    let program = match container {
        _ if is_approver_container(container) && is_approver_pod(pod) => Program::Approver,
        APISERVER_CONTAINER if is_apiserver_pod(pod) => Program::Apiserver,
        "control-plane-operator" => Program::ControlPlaneOperator,
        _ => return None,
    };
    Some(Role::Log {
        program,
        namespace,
        pod,
        is_previous,
    })
}

fn in_inspect<'a>(parts: &[&'a str]) -> Option<Role<'a>> {
    let (namespace, rest) = match parts {
        ["namespaces", namespace, rest @ ..] => (Some(*namespace), rest),
        [_, rest @ ..] => (None, rest),
        [] => return None,
    };
    match *rest {
        ["pods", pod, file] if pod.starts_with(object_name(file)) => lone_pod(namespace, pod),
        // The container's name stands twice, and then `logs`.
        ["pods", pod, outer, inner, ref below @ .., file] => {
            let is_previous = file.starts_with("previous") || below.contains(&"rotated");
            log(namespace?, pod, outer, is_previous).or(log(namespace?, pod, inner, is_previous))
        }
        ["core", "pods", logs, file] if logs.starts_with("logs") => {
            hypershift_log(namespace?, file)
        }
        [group, plural] => objects(kind_at(group, plural)?, namespace, None),
        [group, plural, .., file] => {
            let kind = kind_at(group, plural)?;
            let name = object_name(file);
            // An operator names single ConfigMaps and Secrets of the platform as related objects,
            // and `oc` writes those into the same folder as a whole list.
            let is_related = matches!(kind, Kind::ConfigMap | Kind::Secret)
                && namespace.is_some_and(|namespace| !interest::may_be_hosted(namespace));
            objects(kind, namespace, Some(name))?;
            Some(Role::Objects {
                kind: Some(kind),
                namespace,
                is_listing: !is_related,
            })
        }
        _ => None,
    }
}

/// HyperShift joins pod and container with a dash, so the name is split by trying the known
/// containers.
fn hypershift_log<'a>(namespace: &'a str, file: &'a str) -> Option<Role<'a>> {
    let (stem, _) = file.rsplit_once(".log")?;
    let is_previous = stem.ends_with("-previous");
    let stem = stem.trim_end_matches("-previous");
    let containers = [
        APISERVER_CONTAINER,
        "machine-approver",
        "machine-approver-controller",
        "control-plane-operator",
    ];
    containers.iter().find_map(|container| {
        let pod = stem.strip_suffix(container)?.strip_suffix('-')?;
        log(namespace, pod, container, is_previous)
    })
}

fn in_insights<'a>(parts: &[&'a str]) -> Option<Role<'a>> {
    let stem = |file: &'a str| file.trim_end_matches(".json");
    match *parts {
        ["insights-operator", "gathers.json"] => Some(Role::InsightsSummary),
        ["config", "id"] => Some(Role::InsightsId),
        ["config", "certificatesigningrequests", _] => Some(Role::InsightsCsr),
        ["config", file] => match stem(file) {
            "version" => objects(Kind::ClusterVersion, None, None),
            "infrastructure" => objects(Kind::Infrastructure, None, None),
            "network" => objects(Kind::Network, None, None),
            "authentication" => objects(Kind::Authentication, None, None),
            _ => None,
        },
        ["config", "clusteroperator", file] => {
            objects(Kind::ClusterOperator, None, Some(stem(file)))
        }
        ["config", "node", _] => objects(Kind::Node, None, None),
        ["config", "hostsubnet", _] => objects(Kind::HostSubnet, None, None),
        ["config", "machines", _, _] => objects(Kind::Machine, None, None),
        // Only unhealthy pods are kept, so these are no listing.
        ["config", "pod", namespace, file] => lone_pod(Some(namespace), stem(file)),
        ["config", "pod", namespace, "logs", pod, file] => {
            let (container, which) = file.rsplit_once('_')?;
            log(namespace, pod, container, which.starts_with("previous"))
        }
        _ => None,
    }
}

fn in_gather_extra(name: &str) -> Option<Role<'_>> {
    let kind = match name {
        "config-resources.json" => None,
        _ if name.contains(".json") => Some(kind_named_by(name)?),
        _ => return None,
    };
    Some(Role::Objects {
        kind,
        namespace: None,
        is_listing: true,
    })
}

/// The name of a log in gather-extra: `NAMESPACE_POD_CONTAINER[_previous].log[.gz]`.
struct GatherExtraLog<'a> {
    namespace: &'a str,
    pod: &'a str,
    container: &'a str,
    is_previous: bool,
}

impl<'a> GatherExtraLog<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let fields: Vec<&str> = name.rsplit_once(".log")?.0.split('_').collect();
        match fields[..] {
            [namespace, pod, container] | [namespace, pod, container, "previous"] => {
                Some(GatherExtraLog {
                    namespace,
                    pod,
                    container,
                    is_previous: fields.len() == 4,
                })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Family, Role, locate};

    #[test]
    fn each_layout_names_the_same_log_in_its_own_way() {
        for (path, family) in [
            (
                "mg/namespaces/ns/pods/kube-apiserver-a/kube-apiserver/kube-apiserver/logs/\
                 previous.log",
                Family::Inspect,
            ),
            (
                "dump.tar!namespaces/ns/core/pods/logs/kube-apiserver-a-kube-apiserver-previous.\
                 log",
                Family::Inspect,
            ),
            (
                "gather-extra/pods/ns_kube-apiserver-a_kube-apiserver_previous.log.gz",
                Family::GatherExtra,
            ),
            (
                "config/pod/ns/logs/kube-apiserver-a/kube-apiserver_previous.log",
                Family::Insights,
            ),
        ] {
            let located = locate(path).unwrap();
            assert_eq!(located.family, family, "{path}");
            let role = located.role;
            assert!(
                matches!(
                    role,
                    Some(Role::Log {
                        namespace: "ns",
                        pod: "kube-apiserver-a",
                        is_previous: true,
                        ..
                    })
                ),
                "{path}"
            );
        }
    }

    #[test]
    fn the_log_of_a_guard_pod_has_no_role() {
        let path = "namespaces/ns/pods/kube-apiserver-guard-a/kube-apiserver/kube-apiserver/logs/\
                    current.log";
        assert!(locate(path).unwrap().role.is_none());
    }
}
