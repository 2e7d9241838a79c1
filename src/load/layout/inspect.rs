//! The tree of `oc adm inspect`, which must-gather and HyperShift's dump share.

use super::role::{Family, Located, Path, Role, log, lone_pod, object_name, objects};
use crate::cluster::Kind;
use crate::cluster::names::{APISERVER_CONTAINER, is_apiserver_pod};
use crate::load::inspect_path::{self, InspectPath, folder_of, kind_at};
use crate::load::interest::{self, Topics};

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let InspectPath { root, parts } = InspectPath::of(path.text)?;
    if parts.len() == 1 && parts[0] != path.name() {
        return None;
    }
    // An archive in the place of a folder is opened. Its entries then come here on their own.
    let is_packed_folder = inspect_path::is_archive(path.name()) && enters(path.text, Topics::Both);
    let role = role(&parts).or(is_packed_folder.then_some(Role::PackedFolder));
    Some(Located {
        root,
        family: Family::Inspect,
        role,
    })
}

pub(super) fn enters(folder: &str, topics: Topics) -> bool {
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
                || pod.starts_with("machine-config-server-")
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

fn role<'a>(parts: &[&'a str]) -> Option<Role<'a>> {
    let (namespace, rest) = match parts {
        ["namespaces", namespace, rest @ ..] => (Some(*namespace), rest),
        [_, rest @ ..] => (None, rest),
        [] => return None,
    };
    match *rest {
        ["pods", pod, file] if pod.starts_with(object_name(file)) => lone_pod(namespace, pod),
        ["pods", _, _, _, "api_priority_and_fairness", ..] => None,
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
        "etcd",
    ];
    let known = containers.iter().find_map(|container| {
        let pod = stem.strip_suffix(container)?.strip_suffix('-')?;
        log(namespace, pod, container, is_previous)
    });
    // `kube-apiserver-5d75b5b848-c9c8r` has three dashes.
    if known.is_some() || !is_apiserver_pod(stem) {
        return known;
    }
    let (end, _) = stem.match_indices('-').nth(3)?;
    log(namespace, &stem[..end], &stem[end + 1..], is_previous)
}
