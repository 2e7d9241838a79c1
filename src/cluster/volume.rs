//! Volumes, and the ConfigMaps and Secrets that fill them.

use super::meta::or_default;
use super::{Meta, decode_base64};
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Mount {
    pub name: String,
    pub mount_path: String,
    pub sub_path: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Volume {
    pub name: String,
    pub config_map: Option<KeySource>,
    pub secret: Option<KeySource>,
    pub projected: Option<Projection>,
    pub host_path: Option<HostPath>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Projection {
    /// Each has the shape of a volume without a name.
    #[serde(deserialize_with = "or_default")]
    pub sources: Vec<Volume>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct KeySource {
    #[serde(alias = "secretName")]
    pub name: String,
    #[serde(deserialize_with = "or_default")]
    pub items: Vec<KeyToPath>,
    #[serde(deserialize_with = "or_default")]
    pub optional: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct KeyToPath {
    pub key: String,
    pub path: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct HostPath {
    pub path: String,
}

/// A ConfigMap or a Secret.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Data {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    data: BTreeMap<String, String>,
    #[serde(deserialize_with = "or_default")]
    binary_data: BTreeMap<String, String>,
}

impl Data {
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.data
            .keys()
            .chain(self.binary_data.keys())
            .map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys().any(|known| known == key)
    }

    /// A ConfigMap's value. A Secret's values are never given out.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        let binary = || {
            Some(
                String::from_utf8_lossy(&decode_base64(self.binary_data.get(key)?)?)
                    .into_owned()
                    .into(),
            )
        };
        self.data
            .get(key)
            .map(Cow::from)
            .or_else(binary)
            .filter(|_| self.metadata.kind == super::Kind::ConfigMap)
    }

    /// Cites a key, or the first of `quotable` that stands in its value, and never the rest of the value.
    pub fn cite_key(
        &self,
        key: &str,
        quotable: &[&str],
        note: impl Into<String>,
    ) -> crate::report::Evidence {
        self.metadata
            .origin
            .cite_within(&["data", key], quotable, note)
    }
}
