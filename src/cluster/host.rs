//! The objects that know a host's names and addresses: Node, Machine, HostSubnet and EgressIP.

use std::net::IpAddr;

use jiff::Timestamp;
use serde::Deserialize;

use super::certificate::{San, SanKind, parse_ip};
use super::meta::{Condition, Meta, Named, or_default};
use crate::finding::FieldPath;

/// An entry of `status.addresses`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Address {
    pub address: String,
    #[serde(rename = "type")]
    pub kind: String,
}

impl Address {
    pub const INTERNAL_IP: &str = "InternalIP";
    pub const EXTERNAL_IP: &str = "ExternalIP";
    pub const INTERNAL_DNS: &str = "InternalDNS";
    pub const EXTERNAL_DNS: &str = "ExternalDNS";
    pub const HOSTNAME: &str = "Hostname";

    pub fn new(kind: &str, address: &str) -> Self {
        Address {
            address: address.into(),
            kind: kind.into(),
        }
    }

    /// The kind of requested name that an address of this type can vouch for.
    pub fn san_kind(&self) -> Option<SanKind> {
        match self.kind.as_str() {
            Self::INTERNAL_IP | Self::EXTERNAL_IP => Some(SanKind::Ip),
            Self::INTERNAL_DNS | Self::EXTERNAL_DNS | Self::HOSTNAME => Some(SanKind::Dns),
            _ => None,
        }
    }
}

/// An entry of a Node's or a Machine's `status.addresses`, with its position.
#[derive(Clone, Copy)]
pub struct ListedAddress<'a> {
    index: usize,
    pub entry: &'a Address,
}

impl<'a> ListedAddress<'a> {
    pub fn all(addresses: &'a [Address]) -> impl Iterator<Item = Self> {
        addresses
            .iter()
            .enumerate()
            .map(|(index, entry)| ListedAddress { index, entry })
    }

    /// The entry that lists `san`, spelling aside.
    pub fn find(addresses: &'a [Address], san: &San) -> Option<Self> {
        Self::all(addresses).find(|listed| {
            listed.entry.san_kind() == Some(san.kind) && san.is_spelt_by(&listed.entry.address)
        })
    }

    pub fn field(self) -> FieldPath {
        FieldPath::from("status.addresses")
            .index(self.index)
            .key("address")
    }
}

/// The `spec` of a Node or a Machine.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct HostSpec {
    #[serde(rename = "providerID")]
    pub provider_id: Option<String>,
    pub unschedulable: bool,
}

impl HostSpec {
    /// The platform that the providerID's scheme stands for, as the Infrastructure object spells
    /// it.
    pub fn platform(&self) -> Option<&'static str> {
        const PLATFORMS: &[(&str, &str)] = &[
            ("aws", "AWS"),
            ("azure", "Azure"),
            ("baremetalhost", "BareMetal"),
            ("gce", "GCP"),
            ("ibm", "IBMCloud"),
            ("ibmpowervs", "PowerVS"),
            ("kubevirt", "KubeVirt"),
            ("nutanix", "Nutanix"),
            ("openstack", "OpenStack"),
            ("ovirt", "oVirt"),
            ("vsphere", "VSphere"),
        ];
        let (scheme, _) = self.provider_id.as_ref()?.split_once("://")?;
        let (_, platform) = PLATFORMS.iter().find(|(known, _)| *known == scheme)?;
        Some(platform)
    }
}

/// A Node. Its kubelet writes its addresses.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Node {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: HostSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: NodeStatus,
}

/// A Node's `status`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct NodeStatus {
    #[serde(deserialize_with = "or_default")]
    pub addresses: Vec<Address>,
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
}

impl Node {
    pub fn readiness(&self) -> Option<&Condition> {
        self.status
            .conditions
            .iter()
            .find(|condition| condition.kind == "Ready")
    }

    pub fn is_ready(&self) -> bool {
        self.readiness().is_some_and(|ready| ready.status == "True")
    }

    /// Its kubelet has stopped reporting.
    pub fn is_silent(&self) -> bool {
        self.readiness()
            .is_some_and(|ready| ready.status == "Unknown")
    }

    pub fn is_master(&self) -> bool {
        let has_role = |role| self.metadata.labels.contains_key(role);
        has_role("node-role.kubernetes.io/master")
            || has_role("node-role.kubernetes.io/control-plane")
    }

    /// An update or a person has drained it, so a reboot is expected. A single node is not drained.
    pub fn is_being_updated(&self) -> bool {
        self.spec.unschedulable
            || self.metadata.annotations.config_state.as_deref() == Some("Working")
    }

    /// The address at which the approver dials the kubelet.
    pub fn first_internal_ip(&self) -> Option<&str> {
        self.status
            .addresses
            .iter()
            .find(|entry| entry.kind == Address::INTERNAL_IP)
            .map(|entry| &*entry.address)
    }
}

/// Of the Machine API or of cluster-api: the approver reads the same fields of both.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: HostSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: MachineStatus,
}

/// A Machine's `status`. The provider writes its addresses.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MachineStatus {
    #[serde(deserialize_with = "or_default")]
    pub addresses: Vec<Address>,
    pub node_ref: Option<Named>,
    pub phase: Option<String>,
    pub last_updated: Option<Timestamp>,
    pub error_message: Option<String>,
    /// cluster-api's name for the same.
    pub failure_message: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
    #[serde(deserialize_with = "or_default")]
    pub provider_status: ProviderStatus,
}

/// The part of a Machine's `status.providerStatus` that all providers share.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct ProviderStatus {
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
}

impl Machine {
    pub fn role(&self) -> Option<&str> {
        self.metadata
            .label("machine.openshift.io/cluster-api-machine-role")
    }

    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    pub fn node(&self) -> Option<&str> {
        self.status.node_ref.as_ref().map(|node| node.name.as_str())
    }

    pub fn addresses_of(&self, kind: SanKind) -> impl Iterator<Item = &str> {
        self.status
            .addresses
            .iter()
            .filter(move |entry| entry.san_kind() == Some(kind))
            .map(|entry| &*entry.address)
    }

    pub fn internal_dns_names(&self) -> impl Iterator<Item = &str> {
        self.status
            .addresses
            .iter()
            .filter(|entry| entry.kind == Address::INTERNAL_DNS)
            .map(|entry| &*entry.address)
    }

    pub fn has_joined(&self) -> bool {
        self.node().is_some() || self.status.phase.as_deref() == Some("Running")
    }

    pub fn has_instance(&self) -> bool {
        self.has_joined() || self.status.phase.as_deref() == Some("Provisioned")
    }

    /// A stored Machine without a phase has been seen by no controller. One that a person wrote has none either.
    pub fn awaits_instance(&self) -> bool {
        match self.status.phase.as_deref() {
            Some(phase) => matches!(phase, "Pending" | "Provisioning"),
            None => {
                self.metadata.creation_timestamp.is_some()
                    && self.spec.provider_id.is_none()
                    && self.status.addresses.is_empty()
            }
        }
    }

    /// The provider's word for the state of its instance, unless that is "running".
    pub fn halted_state(&self) -> Option<&str> {
        let state = self.metadata.annotations.instance_state.as_deref()?;
        let running = [
            "running",
            "active",
            "poweredon",
            "on",
            "up",
            "provisioned",
            "externally provisioned",
            "unmanaged",
        ];
        (!running.contains(&&*state.to_lowercase())).then_some(state)
    }

    pub fn has_failed(&self) -> bool {
        self.status.phase.as_deref() == Some("Failed")
    }
}

/// OpenShiftSDN's record of a node.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct HostSubnet {
    pub metadata: Meta,
    #[serde(rename = "egressIPs", deserialize_with = "or_default")]
    pub egress_ips: Vec<String>,
    #[serde(rename = "egressCIDRs", deserialize_with = "or_default")]
    pub egress_cidrs: Vec<String>,
}

impl HostSubnet {
    pub fn lists(&self, ip: IpAddr) -> bool {
        self.egress_ips
            .iter()
            .any(|listed| parse_ip(listed) == Some(ip))
    }

    /// `None` if one of the ranges does not parse.
    pub fn ranges(&self) -> Option<Vec<ipnet::IpNet>> {
        self.egress_cidrs
            .iter()
            .map(|range| range.parse().ok())
            .collect()
    }
}

/// OVN-Kubernetes' egress addresses.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EgressIp {
    pub metadata: Meta,
    #[serde(deserialize_with = "or_default")]
    pub spec: EgressIpSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: EgressIpStatus,
}

/// The addresses that an EgressIP asks for.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EgressIpSpec {
    #[serde(rename = "egressIPs", deserialize_with = "or_default")]
    pub addresses: Vec<String>,
}

/// Where those addresses are now.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EgressIpStatus {
    #[serde(deserialize_with = "or_default")]
    pub items: Vec<EgressAssignment>,
}

/// One egress address, and the node that holds it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EgressAssignment {
    #[serde(rename = "egressIP")]
    pub address: String,
    pub node: String,
}
