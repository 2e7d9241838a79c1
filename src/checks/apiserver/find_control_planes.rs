//! Finds every control plane in the input.

use std::collections::BTreeMap;

use super::control_plane::ControlPlane;
use crate::checks::targets;
use crate::checks::view::View;
use crate::cluster::names::{APISERVER_NAMESPACE, AUTH_CONFIG_MAP};
use crate::cluster::{Condition, HostedNamespace, Operator, Pod, Release, Snapshot};
use crate::load::Dump;
use crate::logs::ServerLog;

/// Control planes by namespace.
struct Planes<'a> {
    view: &'a View<'a>,
    found: BTreeMap<Option<String>, ControlPlane<'a>>,
}

impl<'a> Planes<'a> {
    fn at(&mut self, namespace: Option<&str>) -> &mut ControlPlane<'a> {
        self.found
            .entry(namespace.map(String::from))
            .or_insert_with(|| ControlPlane::new(self.view, namespace))
    }
}

pub fn control_planes<'a>(dump: &'a Dump, view: &'a View<'a>) -> Vec<ControlPlane<'a>> {
    let snapshot: &Snapshot = &view.snapshot;
    let pods: Vec<&Pod> = snapshot
        .pods
        .iter()
        .filter(|pod| pod.is_apiserver() && !pod.is_finished())
        .collect();
    let logs: Vec<&ServerLog> = dump
        .server_logs
        .iter()
        .filter(|log| log.last.is_some() || log.says_anything())
        .collect();
    let mut planes = Planes {
        view,
        found: BTreeMap::new(),
    };

    for hosted in HostedNamespace::all(
        snapshot,
        logs.iter().filter_map(|log| log.namespace.as_deref()),
    ) {
        let plane = planes.at(Some(&hosted.namespace));
        plane.release = hosted_release(&hosted, view);
        plane.hosted = Some(hosted);
    }
    let of_logs = dump.server_logs.iter().map(|log| log.namespace.as_deref());
    let mut namespaces = pods
        .iter()
        .map(|pod| pod.metadata.namespace())
        .chain(of_logs);
    let has_operator = !snapshot.apiserver_operators.is_empty()
        || !snapshot.auth_operators.is_empty()
        || snapshot
            .cluster_operators
            .get("authentication")
            .is_some_and(is_degraded)
        || snapshot
            .cluster_operators
            .get("kube-apiserver")
            .is_some_and(super::stages::is_troubled);
    if has_operator || namespaces.any(|namespace| namespace == Some(APISERVER_NAMESPACE)) {
        planes.at(Some(APISERVER_NAMESPACE));
    }

    // What names no namespace belongs to the only control plane, if there is just one.
    let sole = if planes.found.len() == 1 {
        planes.found.keys().next().cloned().flatten()
    } else {
        None
    };
    for pod in pods {
        planes
            .at(pod.metadata.namespace().or(sole.as_deref()))
            .pods
            .push(pod);
    }
    for log in logs {
        planes
            .at(log.namespace.as_deref().or(sole.as_deref()))
            .logs
            .push(log);
    }

    // A configuration alone stands for its server.
    if planes.found.is_empty() {
        if let Some(config) = snapshot
            .config_maps
            .iter()
            .find(|config| config.metadata.name == AUTH_CONFIG_MAP)
        {
            planes.at(config.metadata.namespace());
        } else if !dump.auth_configs.is_empty() {
            planes.at(None);
        } else if !dump.lists.is_dump
            && snapshot
                .authentications
                .iter()
                .any(|object| object.spec.is_about_oidc())
        {
            planes.at(Some(APISERVER_NAMESPACE));
        }
    }
    let pasted_config = dump
        .auth_configs
        .iter()
        .max_by_key(|config| config.text.contains("jwt"));
    let api = targets::api(dump);
    planes
        .found
        .into_values()
        .map(|plane| ControlPlane {
            etcd_exits: super::etcd_exits::of(dump, &plane),
            pasted_config,
            sidecar_logs: &dump.sidecar_logs,
            lists: dump.lists,
            api,
            ..plane
        })
        .collect()
}

/// A management cluster's release says nothing of the clusters that it hosts. A release in a
/// ticket's prose may.
fn hosted_release(hosted: &HostedNamespace, view: &View) -> Option<Release> {
    let from_text = if view.snapshot.versions.is_empty() {
        view.release()
    } else {
        None
    };
    view.forced_release()
        .cloned()
        .or(hosted.release())
        .or(from_text.cloned())
}

fn is_degraded(operator: &Operator) -> bool {
    Condition::find(&operator.status.conditions, "Degraded", "True").is_some()
}
