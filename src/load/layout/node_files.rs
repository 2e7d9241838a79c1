//! A master's own files: its static pods, and `/var/log/pods`. Sosreports have the same.

use super::role::{Family, Located, LogName, NodeFile, Path, Role};
use crate::catalogue::Program;
use crate::load::dump::Layout;

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let (below, file) = static_pod(&path.parts).or_else(|| pod_log(&path.parts))?;
    let mut top = path.parts.len() - below;
    // The files of one host have one root, however much of their path was copied.
    let host_folders = [
        "etc",
        "kubernetes",
        "manifests",
        "static-pod-resources",
        "var",
        "log",
        "pods",
        "containers",
    ];
    while top > 0 && host_folders.contains(&path.parts[top - 1]) {
        top -= 1;
    }
    let role = file.map(|file| Role::Node(Layout::NodeFiles, file));
    Some(path.located(top, Family::Node, role))
}

/// How many parts of the path belong to the layout, and what the file is.
type Found<'a> = (usize, Option<NodeFile<'a>>);

fn static_pod<'a>(parts: &[&'a str]) -> Option<Found<'a>> {
    if let [.., "manifests", "kube-apiserver-pod.yaml"] = parts {
        return Some((1, Some(NodeFile::Manifest)));
    }
    let revision_of = |folder: &str| {
        folder
            .strip_prefix("kube-apiserver-pod-")?
            .parse::<u32>()
            .ok()
    };
    let folders = &parts[..parts.len() - 1];
    let own = folders
        .iter()
        .position(|folder| revision_of(folder).is_some() || *folder == "kube-apiserver-certs");
    let Some(start) = own else {
        // The other static pods' folders hold keys too, and are never opened.
        let start = folders
            .iter()
            .position(|folder| *folder == "static-pod-resources")?;
        return Some((parts.len() - start, None));
    };
    let revision = revision_of(parts[start]);
    let file = match parts[start + 1..] {
        ["kube-apiserver-pod.yaml"] => revision.map(NodeFile::RevisionManifest),
        ["configmaps", "kube-apiserver-pod", "version"] => Some(NodeFile::Release(revision)),
        ["configmaps", name, key] => Some(NodeFile::ConfigMapKey {
            revision,
            name,
            key,
        }),
        ["secrets", name, "tls.crt"] => Some(NodeFile::Certificate { revision, name }),
        _ => None,
    };
    Some((parts.len() - start, file))
}

fn pod_log<'a>(parts: &[&'a str]) -> Option<Found<'a>> {
    let log = |namespace, pod, container, attempt| {
        let program = Program::named(container);
        Program::OF_CONTAINERS
            .contains(&program)
            .then_some(NodeFile::Log(LogName {
                program: Some(program),
                namespace: Some(namespace),
                pod: Some(pod),
                attempt,
                id: None,
            }))
    };
    // `NAMESPACE_POD_UID/CONTAINER/N.log`. A rotated log has a date behind that.
    if let [.., folder, container, file] = *parts
        && let [namespace, pod, _] = folder.split('_').collect::<Vec<_>>()[..]
        && let Some((attempt, _)) = file.split_once(".log")
        && let Ok(attempt) = attempt.parse()
    {
        return Some((3, log(namespace, pod, container, Some(attempt))));
    }
    // `containers/POD_NAMESPACE_CONTAINER-ID.log`, which is a link unless it was copied with `-L`.
    let [.., "containers", file] = *parts else {
        return None;
    };
    let (name, _) = file.rsplit_once('-')?;
    let [pod, namespace, container] = name.split('_').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some((1, log(namespace, pod, container, None)))
}
