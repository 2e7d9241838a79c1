//! What all objects share: metadata and conditions.

use super::{Kind, Origin};
use crate::report::{Evidence, Subject, shell};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;

/// Go writes an empty list or map as `null`.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(
    from: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    pub name: String,
    pub namespace: String,
    pub creation_timestamp: Option<Timestamp>,
    pub resource_version: String,
    #[serde(deserialize_with = "or_default")]
    pub labels: BTreeMap<String, String>,
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub detail: Detail,
    /// The AGE column of a table, which gives no creation time.
    #[serde(skip)]
    pub shown_age: Option<SignedDuration>,
    /// It replaces an object of an earlier input, so logs and statuses know nothing of it.
    #[serde(skip)]
    pub is_what_if: bool,
}

/// How much of an object the input shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Row,
    Described,
    #[default]
    Whole,
}

impl Meta {
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str)
    }

    pub fn age(&self, now: Option<Timestamp>) -> Option<SignedDuration> {
        self.shown_age
            .or_else(|| Some(now?.duration_since(self.creation_timestamp?)))
    }

    /// False where the input does not tell.
    pub fn is_newer_than(&self, other: &Meta) -> bool {
        match (
            self.creation_timestamp.zip(other.creation_timestamp),
            self.shown_age.zip(other.shown_age),
        ) {
            (Some((mine, theirs)), _) => mine > theirs,
            (_, Some((mine, theirs))) => mine < theirs,
            _ => false,
        }
    }

    /// Sorts objects from oldest to newest.
    pub fn recency(&self) -> impl Ord + use<> {
        (
            self.creation_timestamp,
            self.shown_age.map(std::cmp::Reverse),
        )
    }

    /// Cites a field, given as `status.addresses` or `spec.containers[0].args`.
    pub fn cite(&self, field: &str, note: impl Into<String>) -> Evidence {
        self.origin.cite(field, note)
    }

    pub fn subject(&self) -> Subject {
        let namespace = Some(self.namespace.clone()).filter(|namespace| !namespace.is_empty());
        Subject {
            kind: self.kind.name(),
            namespace,
            name: self.name.clone(),
        }
    }

    /// The words that name this object in an `oc` command.
    pub fn for_oc(&self) -> String {
        let object = self.for_oc_in_namespace();
        if self.namespace.is_empty() {
            object
        } else {
            format!("-n {} {object}", shell::quote(&self.namespace))
        }
    }

    pub fn for_oc_in_namespace(&self) -> String {
        shell::quote(&format!("{}/{}", self.kind.for_oc(), self.name))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    pub kind: String,
    pub status: String,
    pub message: String,
    pub last_transition_time: Option<Timestamp>,
    pub last_update_time: Option<Timestamp>,
    pub last_heartbeat_time: Option<Timestamp>,
}

/// A reference to another object by name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Named {
    pub name: String,
}
