//! What a layout says of a file: its tree, and what it holds.

use crate::catalogue::Program;
use crate::cluster::names::{
    CONTROLLER_MANAGER_NAMESPACE, is_apiserver_pod, is_approver_pod, is_hosted_etcd_pod,
};
use crate::cluster::{Kind, Meta};
use crate::finding::Topic;
use crate::input::NESTING;
use crate::load::dump::Layout;
use crate::load::interest::{self, Topics};

/// A path in the input, and its parts.
pub(super) struct Path<'a> {
    pub text: &'a str,
    pub parts: Vec<&'a str>,
}

impl<'a> Path<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Path {
            text,
            parts: text.split(['/', NESTING]).collect(),
        }
    }

    pub(super) fn name(&self) -> &'a str {
        innermost(self.text)
    }

    pub(super) fn folders(&self) -> &[&'a str] {
        &self.parts[..self.parts.len() - 1]
    }

    /// `top` is the index of the first part below the tree's top.
    pub(super) fn located(
        &self,
        top: usize,
        family: Family,
        role: Option<Role<'a>>,
    ) -> Located<'a> {
        let length = self.parts[..top].iter().map(|part| part.len() + 1).sum();
        Located {
            root: &self.text[..length],
            family,
            role,
        }
    }
}

/// The conventions by which a file was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Inspect,
    GatherExtra,
    Insights,
    /// The files of one host.
    Node,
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
    /// The previous log of another container of a kube-apiserver pod.
    SidecarLog {
        namespace: &'a str,
        pod: &'a str,
        container: &'a str,
    },
    Timestamp,
    Version,
    Watermark,
    InsightsCsr,
    InsightsId,
    InsightsSummary,
    /// By its name, an archive of one of the tree's folders.
    PackedFolder,
    /// With the collector that the path points to.
    Node(Layout, NodeFile<'a>),
    Loose,
}

/// What a file of a host holds.
#[derive(Clone, Copy)]
pub enum NodeFile<'a> {
    /// The static pod that the kubelet runs.
    Manifest,
    RevisionManifest(u32),
    ConfigMapKey {
        revision: Option<u32>,
        name: &'a str,
        key: &'a str,
    },
    /// The `tls.crt` of a Secret. No other file under `secrets/` is opened.
    Certificate {
        revision: Option<u32>,
        name: &'a str,
    },
    Log(LogName<'a>),
    /// The output of `crictl inspect`.
    Inspection,
    Journal,
    HostName,
    Date,
    /// The release of the host, or of one revision.
    Release(Option<u32>),
}

/// What the path of a container's log says.
#[derive(Clone, Copy, Default)]
pub struct LogName<'a> {
    pub program: Option<Program>,
    pub namespace: Option<&'a str>,
    pub pod: Option<&'a str>,
    pub attempt: Option<u32>,
    pub id: Option<&'a str>,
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
                program: Program::Approver | Program::ConfigServer | Program::ControllerManager,
                ..
            }
            | Role::InsightsCsr => Topics::Only(Topic::Csr),
            Role::Log { .. } | Role::SidecarLog { .. } => Topics::Only(Topic::Apiserver),
            _ => Topics::Both,
        }
    }
}

/// The last part of a path, which may lie in an archive.
pub fn innermost(path: &str) -> &str {
    path.rsplit(['/', NESTING]).next().unwrap_or(path)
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
pub(super) fn object_name(file: &str) -> &str {
    let ends = [".yaml", ".yml", ".json", ".txt"].map(|extension| file.find(extension));
    &file[..ends.into_iter().flatten().min().unwrap_or(file.len())]
}

pub(super) fn objects<'a>(
    kind: Kind,
    namespace: Option<&'a str>,
    name: Option<&str>,
) -> Option<Role<'a>> {
    interest::needing(kind, namespace)?;
    let is_wanted = name.is_none_or(|name| match kind {
        Kind::Pod | Kind::Deployment | Kind::Event => interest::is_wanted(&Meta {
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
pub(super) fn lone_pod<'a>(namespace: Option<&'a str>, name: &str) -> Option<Role<'a>> {
    objects(Kind::Pod, namespace, Some(name))?;
    Some(Role::Objects {
        kind: Some(Kind::Pod),
        namespace,
        is_listing: false,
    })
}

pub(super) fn log<'a>(
    namespace: &'a str,
    pod: &'a str,
    container: &'a str,
    is_previous: bool,
) -> Option<Role<'a>> {
    let program = Program::named(container);
    let is_read = match program {
        Program::Approver => is_approver_pod(pod),
        Program::Apiserver => is_apiserver_pod(pod),
        Program::ControlPlaneOperator => true,
        Program::ConfigServer => !is_previous,
        Program::ControllerManager => !is_previous && namespace == CONTROLLER_MANAGER_NAMESPACE,
        Program::Other if is_previous && is_apiserver_pod(pod) => {
            return Some(Role::SidecarLog {
                namespace,
                pod,
                container,
            });
        }
        Program::Etcd => is_hosted_etcd_pod(pod),
        _ => false,
    };
    is_read.then_some(Role::Log {
        program,
        namespace,
        pod,
        is_previous,
    })
}
