//! The Insights archive's own form of a CSR, whose subject and names are masked.

use crate::cluster::{Condition, Csr, CsrState, Detail, File, Kind, Meta, Object, Origin};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::sync::Arc;

/// A CSR as Insights writes it.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    object_meta: Meta,
    spec: Spec,
    status: Option<Status>,
}

/// The fields of `spec` that are not masked.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Spec {
    username: String,
    groups: Option<Box<[String]>>,
    usages: Option<Box<[String]>>,
}

/// The conditions, and whether there is a certificate.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Status {
    conditions: Option<Vec<Condition>>,
    cert: Option<IgnoredAny>,
}

pub fn csr(file: &File, text: &str) -> serde_json::Result<Object> {
    let Record {
        object_meta,
        spec,
        status,
    } = serde_json::from_str(text)?;
    let status = status.unwrap_or_default();
    let conditions = status.conditions.unwrap_or_default();
    // Point the origin at the name, since the fields that findings cite are called otherwise here.
    let (line, name) = text
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains(&object_meta.name))
        .unwrap_or((0, text));
    let origin = Origin::new(
        file,
        line + 1,
        name[name.find("\"name\"").unwrap_or(0)..]
            .split(',')
            .next()
            .unwrap_or_default(),
    );
    Ok(Object::Csr(Arc::new(Csr {
        metadata: Meta {
            kind: Kind::Csr,
            detail: Detail::Described,
            origin,
            ..object_meta
        },
        username: Some(spec.username),
        groups: spec.groups,
        usages: spec.usages,
        state: CsrState::of(
            |kind| conditions.iter().any(|condition| condition.kind == kind),
            status.cert.is_some(),
        ),
        conditions,
        ..Csr::default()
    })))
}

pub fn is_obfuscated(summary: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(summary)
        .is_ok_and(|summary| summary["is_global_obfuscation_enabled"] == true)
}
