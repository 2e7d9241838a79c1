//! YAML or JSON that is no whole object: an authentication configuration, or part of a pod's status.

use super::context::Speaker;
use super::{Block, Pasted, Place};
use crate::cluster::{
    APISERVER_CONTAINER, ContainerStatus, Detail, Kind, Object, Origin, Pod, PodStatus, documents,
};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

pub fn read(block: &Block, place: Place, pasted: &mut Pasted) {
    let text = &*block.text;
    if text.contains("issuer") && (text.contains("jwt:") || text.contains("\"jwt\"")) {
        pasted
            .auth_configs
            .push(Origin::new(place.file, block.first_line, text));
    } else if text.contains("terminated") {
        let documents = documents::split(text, block.first_line).objects;
        let values: Vec<Value> = documents
            .iter()
            .filter_map(|document| document.parse().ok())
            .collect();
        let pod = match &place.context.speaker {
            Speaker::Apiserver(pod) => Some(pod.as_str()),
            _ => None,
        };
        let is_apiserver = |status: &ContainerStatus| {
            status.name == APISERVER_CONTAINER || (status.name.is_empty() && pod.is_some())
        };
        if let Some(status) = values.iter().flat_map(statuses).find(is_apiserver) {
            let name = pod
                .filter(|pod| !pod.is_empty())
                .unwrap_or(super::log_lines::UNNAMED_POD);
            let container_statuses = vec![ContainerStatus {
                name: APISERVER_CONTAINER.into(),
                ..status
            }];
            pasted.partial.push(Object::Pod(Arc::new(Pod {
                metadata: place.meta(Kind::Pod, name, Detail::Described, text),
                status: PodStatus {
                    container_statuses,
                    ..PodStatus::default()
                },
                ..Pod::default()
            })));
        }
    }
}

/// What `grep` leaves of a configuration.
pub fn read_lone_field(line: &str, place: Place, pasted: &mut Pasted) {
    if line
        .trim_start()
        .trim_start_matches('"')
        .starts_with("certificateAuthority")
        && line.contains(':')
    {
        pasted
            .auth_configs
            .push(Origin::new(place.file, place.number, line));
    }
}

fn statuses(value: &Value) -> Vec<ContainerStatus> {
    match value {
        Value::Object(fields) if fields.contains_key("lastState") => {
            ContainerStatus::deserialize(value).into_iter().collect()
        }
        Value::Object(fields) if fields.contains_key("terminated") => {
            statuses(&serde_json::json!({"lastState": value}))
        }
        Value::Object(fields) => fields.values().flat_map(statuses).collect(),
        Value::Array(items) => items.iter().flat_map(statuses).collect(),
        _ => Vec::new(),
    }
}
