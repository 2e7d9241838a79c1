//! The installer's log-bundle. The Lists in its `resources/` are read as loose files.

use super::role::{Family, Located, LogName, NodeFile, Path, Role};
use crate::catalogue::Program;
use crate::load::dump::Layout;

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let ([.., "bootstrap", folder, name] | [.., "control-plane", _, folder, name]) = path.parts[..]
    else {
        return None;
    };
    let file = match (folder, name) {
        ("containers", _) => container(name),
        // approve-csr.log has refused connections in every installation.
        (
            "journals",
            "kubelet.log" | "bootkube.log" | "release-image.log" | "node-image-pull.log",
        ) => Some(NodeFile::Journal),
        ("network", "hostname.txt") => Some(NodeFile::HostName),
        ("journals" | "network" | "pods", _) => None,
        _ => return None,
    };
    let role = file.map(|file| Role::Node(Layout::LogBundle, file));
    Some(path.located(path.parts.len() - 2, Family::Node, role))
}

/// `NAME-ID.log` or `NAME-ID.inspect`.
fn container(file: &str) -> Option<NodeFile<'_>> {
    let (name, rest) = file.rsplit_once('-')?;
    let program = Program::named(name);
    if !Program::OF_CONTAINERS.contains(&program) {
        return None;
    }
    match rest.split_once('.')? {
        (_, "inspect") => Some(NodeFile::Inspection),
        (id, _) => Some(NodeFile::Log(LogName {
            program: Some(program),
            id: Some(id),
            ..LogName::default()
        })),
    }
}

/// The bundle's top folder, from that of one of its hosts.
pub fn top_of(host: &str) -> &str {
    match host.strip_suffix("bootstrap/") {
        Some(top) => top,
        None => host
            .rsplit_once("control-plane/")
            .map_or(host, |(top, _)| top),
    }
}
