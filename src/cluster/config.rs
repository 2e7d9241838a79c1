//! The cluster-wide settings and operator states that the rules depend on.

use super::meta::or_default;
use super::{Condition, Meta, Named, Snapshot};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ClusterVersion {
    pub metadata: Meta,
    pub spec: ClusterVersionSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: VersionStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ClusterVersionSpec {
    #[serde(rename = "clusterID")]
    pub cluster_id: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct VersionStatus {
    pub desired: Version,
    #[serde(deserialize_with = "or_default")]
    pub history: Vec<Version>,
    pub capabilities: Capabilities,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Version {
    pub version: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Capabilities {
    #[serde(deserialize_with = "or_default")]
    enabled_capabilities: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    known_capabilities: Vec<String>,
}

impl VersionStatus {
    pub fn version(&self) -> Option<&str> {
        [&self.desired]
            .into_iter()
            .chain(&self.history)
            .map(|entry| &*entry.version)
            .find(|version| !version.is_empty())
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Infrastructure {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    status: InfrastructureStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct InfrastructureStatus {
    platform: Option<String>,
    #[serde(deserialize_with = "or_default")]
    platform_status: BTreeMap<String, Value>,
    control_plane_topology: String,
}

/// An address that moves between nodes with the API or the ingress router.
pub struct VirtualIp<'a> {
    pub address: &'a str,
    pub serves: &'static str,
    pub field: String,
}

impl Infrastructure {
    pub fn platform(&self) -> Option<&str> {
        self.status
            .platform_status
            .get("type")
            .and_then(Value::as_str)
            .or(self.status.platform.as_deref())
    }

    /// The control plane, with the approver and the Machines, lives in another cluster.
    pub fn is_guest(&self) -> bool {
        self.status.control_plane_topology == "External"
    }

    pub fn virtual_ips(&self) -> Vec<VirtualIp<'_>> {
        let fields = [
            ("apiServerInternalIPs", "API"),
            ("apiServerInternalIP", "API"),
            ("ingressIPs", "ingress"),
            ("ingressIP", "ingress"),
        ];
        let mut found = Vec::new();
        for (platform, status) in &self.status.platform_status {
            for (field, serves) in fields {
                let values = status[field]
                    .as_array()
                    .map_or(std::slice::from_ref(&status[field]), Vec::as_slice);
                let field = || format!("status.platformStatus.{platform}.{field}");
                found.extend(
                    values
                        .iter()
                        .filter_map(Value::as_str)
                        .map(|address| VirtualIp {
                            address,
                            serves,
                            field: field(),
                        }),
                );
            }
        }
        found
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Network {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    status: NetworkStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NetworkStatus {
    network_type: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Authentication {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: AuthenticationSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AuthenticationSpec {
    #[serde(rename = "type")]
    kind: String,
    #[serde(deserialize_with = "or_default")]
    oidc_providers: Vec<OidcProvider>,
}

impl AuthenticationSpec {
    /// The providers in force: they count only with `type: OIDC`.
    pub fn providers(&self) -> &[OidcProvider] {
        if self.kind == "OIDC" {
            &self.oidc_providers
        } else {
            &[]
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct OidcProvider {
    pub issuer: OidcIssuer,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct OidcIssuer {
    #[serde(rename = "issuerURL")]
    pub url: String,
    #[serde(rename = "issuerCertificateAuthority")]
    pub ca: Named,
}

/// An operator's `cluster` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Operator {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    spec: OperatorSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: OperatorStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OperatorSpec {
    unsupported_config_overrides: Value,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct OperatorStatus {
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
}

impl Operator {
    pub fn overrides_flag(&self, flag: &str) -> bool {
        self.spec.unsupported_config_overrides["apiServerArguments"]
            .get(flag)
            .is_some()
    }
}

impl Snapshot {
    pub fn uses_sdn(&self) -> Option<bool> {
        self.networks
            .sole()
            .map(|network| network.status.network_type == "OpenShiftSDN")
    }

    pub fn has_machine_api_turned_off(&self) -> bool {
        self.versions.sole().is_some_and(|version| {
            let has = |list: &[String]| list.iter().any(|capability| capability == "MachineAPI");
            has(&version.status.capabilities.known_capabilities)
                && !has(&version.status.capabilities.enabled_capabilities)
        })
    }
}
