//! A message that kube-apiserver is in back-off stands for its pod, where nothing else shows one.

use super::tree::Tree;
use crate::cluster::{Detail, Kind, Meta, Object, Pod};
use crate::logs::signs::{Record, Sign};
use std::sync::Arc;

pub fn add_pods(trees: &mut [Tree]) {
    let shows_server = |tree: &Tree| {
        let mut objects = tree.objects.iter();
        objects.any(|object| matches!(object, Object::Pod(pod) if pod.is_apiserver()))
            || tree.server_logs.iter().any(|log| log.death().is_some())
    };
    if trees.iter().any(shows_server) {
        return;
    }
    for tree in trees {
        let records = tree
            .signs
            .iter()
            .filter(|record| record.sign == Sign::ServerBacksOff);
        tree.objects.extend(records.filter_map(pod));
    }
}

/// The kubelet writes a pod as `NAME_NAMESPACE`.
fn pod(record: &Record) -> Option<Object> {
    let mut parts = record.about.as_deref()?.split('_');
    let meta = Meta {
        name: parts.next()?.into(),
        namespace: parts.next().map(String::from),
        kind: Kind::Pod,
        detail: Detail::Row,
        origin: record.last.origin(),
        is_from_node: true,
        ..Meta::default()
    };
    Some(Object::Pod(Arc::new(Pod::backing_off(meta, 0))))
}
