//! YAML or JSON that is no whole object: an authentication configuration, or part of a pod's
//! status.

use super::block::Block;
use super::context::Speaker;
use super::pasted::{Pasted, Position};
use crate::cluster::names::APISERVER_CONTAINER;
use crate::cluster::{ContainerStatus, Detail, Kind, Object, Origin, Pod, PodStatus, documents};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

pub fn read(block: &Block, position: Position, pasted: &mut Pasted) {
    let text = &*block.text;
    if text.contains("issuer") && (text.contains("jwt:") || text.contains("\"jwt\"")) {
        pasted
            .auth_configs
            .push(Origin::new(position.file, block.first_line, text));
    } else if text.contains("terminated") {
        let documents = documents::split(text, block.first_line).objects;
        let values: Vec<Value> = documents
            .iter()
            .filter_map(|document| document.parse().ok())
            .collect();
        let speaker = &position.context.speaker;
        let is_about_apiserver = matches!(speaker, Speaker::Apiserver(_));
        let is_apiserver = |status: &ContainerStatus| {
            status.name == APISERVER_CONTAINER || (status.name.is_empty() && is_about_apiserver)
        };
        if let Some(status) = values.iter().flat_map(statuses).find(is_apiserver) {
            let name = speaker.pod();
            let container_statuses = vec![ContainerStatus {
                name: APISERVER_CONTAINER.into(),
                ..status
            }];
            pasted.partial.push(Object::Pod(Arc::new(Pod {
                metadata: position.meta(
                    Kind::Pod,
                    name.unwrap_or(Pod::UNNAMED),
                    Detail::Described,
                    text,
                ),
                is_unnamed: name.is_none(),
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
pub fn read_lone_field(line: &str, position: Position, pasted: &mut Pasted) {
    if line
        .trim_start()
        .trim_start_matches('"')
        .starts_with("certificateAuthority")
        && line.contains(':')
    {
        pasted
            .auth_configs
            .push(Origin::new(position.file, position.number, line));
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
