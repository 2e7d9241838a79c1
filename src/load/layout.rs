//! What a file is, from its path alone.

use super::interest::{self, Topics};
use crate::cluster::*;
use crate::input::NESTING;
use crate::report::Topic;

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
}

pub struct Located<'a> {
    /// The path of the tree's top, with its final separator.
    pub root: &'a str,
    pub family: Family,
    /// `None` for a file of that tree that no check needs.
    pub role: Option<Role<'a>>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// `is_listing` if the file is, or lies in, the whole list of that kind in that namespace.
    Objects {
        kind: Option<Kind>,
        namespace: &'a str,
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
    Loose,
}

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

fn inspect_start(parts: &[&str]) -> Option<usize> {
    parts
        .iter()
        .position(|part| matches!(*part, "namespaces" | "cluster-scoped-resources"))
}

/// The top of the inspect tree that a file or folder lies in, and the parts of its path below that.
pub fn in_inspect_tree(path: &str) -> Option<(&str, Vec<&str>)> {
    let parts = parts(path);
    let start = inspect_start(&parts)?;
    Some((root(path, &parts, start), parts[start..].to_vec()))
}

/// Whether a folder can hold a file that matters.
pub fn enters(folder: &str, topics: Topics) -> bool {
    let is_needed = |kind: Option<Kind>, namespace| {
        kind.and_then(|kind| interest::needing(kind, namespace))
            .is_some_and(|needing| needing.overlap(topics))
    };
    let Some((_, parts)) = in_inspect_tree(folder) else {
        return !folder.ends_with("__MACOSX") && !folder.ends_with(".git");
    };
    match parts[..] {
        ["namespaces", namespace, "pods", pod, ..] => {
            interest::is_wanted_pod(namespace, pod) || pod.starts_with("control-plane-operator-")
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
            is_needed(kind_at(group, plural), namespace)
        }
        ["cluster-scoped-resources", group, plural, ..] => is_needed(kind_at(group, plural), ""),
        _ => false,
    }
}

pub fn locate(path: &str) -> Option<Located<'_>> {
    let parts = parts(path);
    let (name, folders) = parts.split_last()?;
    if name.starts_with("._") || *name == ".DS_Store" {
        return None;
    }
    let located = |index, family, role| {
        Some(Located {
            root: root(path, &parts, index),
            family,
            role,
        })
    };
    if let Some(start) = inspect_start(folders) {
        return located(start, Family::Inspect, in_inspect(&parts[start..]));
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
    if let Some(role) = gather_extra_log(name).filter(|_| folders.last() == Some(&"pods")) {
        return located(folders.len() - 1, Family::GatherExtra, role);
    }
    if folders.contains(&"gather-extra")
        && folders
            .last()
            .is_some_and(|folder| matches!(*folder, "gather-extra" | "artifacts"))
    {
        let kind = kind_named_by(name).filter(|_| name.contains(".json"));
        let role = Role::Objects {
            kind,
            namespace: EVERYWHERE,
            is_listing: true,
        };
        return located(
            folders.len(),
            Family::GatherExtra,
            Some(role).filter(|_| kind.is_some() || *name == "config-resources.json"),
        );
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
        _ if is_bulk && !name.contains("must-gather") => None,
        _ if name.starts_with("aggregated-discovery") || *name == "event-filter.html" => None,
        _ => Some(Located {
            root: path,
            family: Family::Loose,
            role: Some(Role::Loose),
        }),
    }
}

fn folder_of(kind: Kind) -> &'static str {
    if kind.group().is_empty() {
        "core"
    } else {
        kind.group()
    }
}

fn kind_at(group: &str, plural: &str) -> Option<Kind> {
    Kind::ALL
        .iter()
        .copied()
        .find(|kind| kind.plural() == plural && folder_of(*kind) == group)
}

/// The kind that a file is named after, as in `csr.json` or `machines.yaml`.
pub fn kind_named_by(name: &str) -> Option<Kind> {
    let name = name.trim_end_matches(".gz");
    match name.rsplit_once('.').map_or(name, |(stem, _)| stem) {
        "csr" | "csrs" => Some(Kind::Csr),
        "clusterversion" => Some(Kind::ClusterVersion),
        "machines.cluster.x-k8s.io" => Some(Kind::CapiMachine),
        "secrets" => None,
        stem => Kind::ALL.iter().copied().find(|kind| kind.plural() == stem),
    }
}

fn object_name(file: &str) -> Option<&str> {
    file.strip_suffix(".yaml").or(file.strip_suffix(".json"))
}

fn objects<'a>(kind: Kind, namespace: &'a str, name: Option<&str>) -> Option<Role<'a>> {
    interest::needing(kind, namespace)?;
    let is_wanted = |name: &str| {
        interest::is_wanted(&Meta {
            kind,
            namespace: namespace.into(),
            name: name.into(),
            ..Meta::default()
        })
    };
    let is_wanted = name.is_none_or(|name| match kind {
        Kind::Event => name.starts_with("kube-apiserver-"),
        Kind::Pod | Kind::Deployment => is_wanted(name),
        _ => true,
    });
    is_wanted.then_some(Role::Objects {
        kind: Some(kind),
        namespace,
        is_listing: true,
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
        ["namespaces", namespace, rest @ ..] => (*namespace, rest),
        [_, rest @ ..] => (EVERYWHERE, rest),
        [] => return None,
    };
    match *rest {
        ["pods", pod, file] if object_name(file) == Some(pod) => {
            objects(Kind::Pod, namespace, Some(pod)).map(|_| Role::Objects {
                kind: Some(Kind::Pod),
                namespace,
                is_listing: false,
            })
        }
        ["pods", pod, container, _, "logs", file] => {
            log(namespace, pod, container, file.starts_with("previous"))
        }
        ["pods", pod, container, _, "logs", "rotated", _] => log(namespace, pod, container, true),
        // HyperShift joins pod and container with a dash.
        ["core", "pods", "logs", file] => {
            let stem = file.trim_end_matches(".gz").strip_suffix(".log")?;
            let (stem, is_previous) = stem
                .strip_suffix("-previous")
                .map_or((stem, false), |stem| (stem, true));
            let containers = [
                APISERVER_CONTAINER,
                "machine-approver",
                "machine-approver-controller",
                "control-plane-operator",
            ];
            containers.iter().find_map(|container| {
                log(
                    namespace,
                    stem.strip_suffix(container)?.strip_suffix('-')?,
                    container,
                    is_previous,
                )
            })
        }
        [group, file] => objects(kind_at(group, object_name(file)?)?, namespace, None),
        [group, plural, file] => {
            objects(kind_at(group, plural)?, namespace, Some(object_name(file)?))
        }
        _ => None,
    }
}

fn in_insights<'a>(parts: &[&'a str]) -> Option<Role<'a>> {
    let stem = |file: &'a str| file.trim_end_matches(".json");
    match *parts {
        ["insights-operator", "gathers.json"] => Some(Role::InsightsSummary),
        ["config", "id"] => Some(Role::InsightsId),
        ["config", "certificatesigningrequests", _] => Some(Role::InsightsCsr),
        ["config", file] => match stem(file) {
            "version" => objects(Kind::ClusterVersion, EVERYWHERE, None),
            "infrastructure" => objects(Kind::Infrastructure, EVERYWHERE, None),
            "network" => objects(Kind::Network, EVERYWHERE, None),
            "authentication" => objects(Kind::Authentication, EVERYWHERE, None),
            _ => None,
        },
        ["config", "node", _] => objects(Kind::Node, EVERYWHERE, None),
        ["config", "hostsubnet", _] => objects(Kind::HostSubnet, EVERYWHERE, None),
        ["config", "machines", _, _] => objects(Kind::Machine, EVERYWHERE, None),
        // Only unhealthy pods are kept, so these are no listing.
        ["config", "pod", namespace, file] => {
            objects(Kind::Pod, namespace, Some(stem(file))).map(|_| Role::Objects {
                kind: Some(Kind::Pod),
                namespace,
                is_listing: false,
            })
        }
        ["config", "pod", namespace, "logs", pod, file] => {
            let (container, which) = file.rsplit_once('_')?;
            log(namespace, pod, container, which.starts_with("previous"))
        }
        _ => None,
    }
}

/// `NAMESPACE_POD_CONTAINER[_previous].log[.gz]`; the inner `None` is another program's log.
fn gather_extra_log(name: &str) -> Option<Option<Role<'_>>> {
    let fields: Vec<&str> = name
        .trim_end_matches(".gz")
        .strip_suffix(".log")?
        .split('_')
        .collect();
    match fields[..] {
        [namespace, pod, container] => Some(log(namespace, pod, container, false)),
        [namespace, pod, container, "previous"] => Some(log(namespace, pod, container, true)),
        _ => None,
    }
}
