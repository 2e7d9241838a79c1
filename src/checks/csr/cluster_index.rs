//! Facts about the whole cluster that many CSRs share, worked out once.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::net::IpAddr;

use jiff::Timestamp;

use super::approver_downtime::{self, Downtime};
use super::approver_setup;
use super::kubelet_certificates::{self, CertificateKey};
use super::similar_machines::Lookalikes;
use crate::advice::{Api, Target};
use crate::checks::targets;
use crate::checks::view::View;
use crate::cluster::{
    Address, Csr, CsrState, Infrastructure, ListedAddress, Machine, Meta, ObjectKey, Release, San,
    Snapshot, VirtualIp, parse_ip,
};
use crate::finding::Symptom;
use crate::load::Cluster;
use crate::logs::approver::History;
use crate::replay::approver::{Replayer, Rules};

/// A cluster with its approver, and the look-ups that the causes need.
pub struct ClusterIndex<'a> {
    pub view: &'a View<'a>,
    pub cluster: &'a Cluster,
    pub snapshot: &'a Snapshot,
    pub replayer: Replayer<'a>,
    pub target: Target,
    /// The approver's.
    pub release: Option<Release>,
    pub newest_issued: HashMap<CertificateKey<'a>, &'a Csr>,
    pub newest_pending: HashMap<CertificateKey<'a>, &'a Csr>,
    /// By node, the log's latest serving CSR that stands refused.
    pub refused_in_log: HashMap<&'a str, &'a History>,
    pub downtime: Option<Downtime<'a>>,
    /// Among the Machines that an approver reads, and among the others.
    pub lookalikes: Lookalikes<'a>,
    pub unread_lookalikes: Lookalikes<'a>,
    /// The entries of the Nodes and Machines that have too many addresses to search.
    long_address_lists: HashMap<ObjectKey, HashMap<San, ListedAddress<'a>>>,
    virtual_ips: Vec<VirtualIp<'a>>,
    egress_ips: HashMap<IpAddr, EgressSource<'a>>,
}

/// A list of addresses up to this length is searched from its start.
const SHORT_LIST: usize = 16;

impl Symptom for ClusterIndex<'_> {
    type Change = Infallible;
}

/// The field that makes an address an egress IP.
#[derive(Clone, Copy)]
pub struct EgressSource<'a> {
    pub object: &'a Meta,
    pub field: &'static str,
}

impl<'a> ClusterIndex<'a> {
    pub fn new(view: &'a View<'a>, replayer: Replayer<'a>, api: Api) -> Self {
        let snapshot: &Snapshot = &view.snapshot;
        let asking: HashSet<&str> = snapshot.csrs.iter().filter_map(Csr::node).collect();
        let mut claimed_machines = HashSet::new();
        for machines in &replayer.approvers {
            claimed_machines.extend(
                asking
                    .iter()
                    .flat_map(|node| machines.all_named(node))
                    .map(Machine::name),
            );
        }
        let read = || {
            replayer
                .approvers
                .iter()
                .flat_map(|machines| machines.all.iter().copied())
        };
        let read_keys: HashSet<ObjectKey> = read().map(|machine| machine.metadata.key()).collect();
        let unread =
            all_machines(snapshot).filter(|machine| !read_keys.contains(&machine.metadata.key()));
        let is_masked = view.cluster.is_masked;
        ClusterIndex {
            lookalikes: Lookalikes::new(read(), &claimed_machines, is_masked),
            unread_lookalikes: Lookalikes::new(unread, &claimed_machines, is_masked),
            long_address_lists: long_address_lists(snapshot),
            view,
            target: targets::of(view.cluster, api),
            cluster: view.cluster,
            snapshot,
            release: approver_setup::release_of(view),
            newest_issued: kubelet_certificates::newest_csrs(snapshot, |csr| {
                csr.state == CsrState::Issued
            }),
            newest_pending: kubelet_certificates::newest_csrs(snapshot, |csr| {
                csr.state == CsrState::Pending
            }),
            refused_in_log: refused_in_log(view.cluster),
            downtime: approver_downtime::downtime(view.cluster),
            virtual_ips: snapshot
                .infrastructures
                .sole()
                .map(Infrastructure::virtual_ips)
                .unwrap_or_default(),
            egress_ips: egress_ips(snapshot),
            replayer,
        }
    }

    pub fn rules(&self) -> Rules {
        self.replayer.state.rules
    }

    /// The time of collection, or a lower bound on it.
    pub fn now(&self) -> Option<Timestamp> {
        self.replayer.state.now
    }

    /// The entry of a Node's or a Machine's addresses that lists `san`, spelling aside.
    pub fn find_address(
        &self,
        object: &'a Meta,
        addresses: &'a [Address],
        san: &San,
    ) -> Option<ListedAddress<'a>> {
        if addresses.len() > SHORT_LIST
            && let Some(entries) = self.long_address_lists.get(&object.key())
        {
            return entries.get(&san.canonical()).copied();
        }
        ListedAddress::find(addresses, san)
    }

    pub fn has_all_machines(&self) -> bool {
        self.replayer
            .approvers
            .iter()
            .all(|machines| machines.is_complete)
    }

    pub fn machines_linked_to(&self, node: &str) -> impl Iterator<Item = &'a Machine> {
        self.replayer
            .approvers
            .iter()
            .flat_map(move |machines| machines.all_linked_to(node))
            .copied()
    }

    pub fn machines_named(&self, node: &str) -> impl Iterator<Item = &'a Machine> {
        self.replayer
            .approvers
            .iter()
            .flat_map(move |machines| machines.all_named(node))
    }

    pub fn virtual_ip(&self, san: &San) -> Option<&VirtualIp<'a>> {
        san.ip()?;
        self.virtual_ips
            .iter()
            .find(|known| san.is_spelt_by(known.address))
    }

    /// A listed egress IP counts for any node, since it moves. A range counts only for its own
    /// node.
    pub fn egress_source(&self, san: &San, node: Option<&str>) -> Option<EgressSource<'a>> {
        let ip = san.ip()?;
        if let Some(source) = self.egress_ips.get(&ip) {
            return Some(*source);
        }
        if self.snapshot.uses_sdn() == Some(false) {
            return None;
        }
        let subnet = self.snapshot.host_subnets.get(node?)?;
        let is_in_range = subnet.ranges()?.iter().any(|range| range.contains(&ip));
        is_in_range.then_some(EgressSource {
            object: &subnet.metadata,
            field: "egressCIDRs",
        })
    }

    /// An egress or virtual IP, which belongs to no host for good.
    pub fn is_moving(&self, san: &San, node: Option<&str>) -> bool {
        self.virtual_ip(san).is_some() || self.egress_source(san, node).is_some()
    }
}

fn all_machines(snapshot: &Snapshot) -> impl Iterator<Item = &Machine> {
    snapshot
        .capi_machines
        .iter()
        .chain(snapshot.machines.iter())
}

fn long_address_lists(snapshot: &Snapshot) -> HashMap<ObjectKey, HashMap<San, ListedAddress<'_>>> {
    let of_nodes = snapshot
        .nodes
        .iter()
        .map(|node| (&node.metadata, &node.status.addresses));
    let of_machines =
        all_machines(snapshot).map(|machine| (&machine.metadata, &machine.status.addresses));
    let mut lists = HashMap::new();
    for (object, addresses) in of_nodes.chain(of_machines) {
        if addresses.len() <= SHORT_LIST {
            continue;
        }
        let entries: &mut HashMap<_, _> = lists.entry(object.key()).or_default();
        for listed in ListedAddress::all(addresses) {
            if let Some(kind) = listed.entry.san_kind() {
                entries
                    .entry(San::new(kind, &listed.entry.address).canonical())
                    .or_insert(listed);
            }
        }
    }
    lists
}

fn egress_ips(snapshot: &Snapshot) -> HashMap<IpAddr, EgressSource<'_>> {
    let mut sources = HashMap::new();
    let mut add = |address: &str, object, field| {
        if let Some(ip) = parse_ip(address) {
            sources.insert(ip, EgressSource { object, field });
        }
    };
    // A cluster that has moved to OVN-Kubernetes may keep its HostSubnets, which no longer mean
    // anything.
    if snapshot.uses_sdn() != Some(false) {
        for subnet in snapshot.host_subnets.iter() {
            for address in &subnet.egress_ips {
                add(address, &subnet.metadata, "egressIPs");
            }
        }
    }
    for egress in snapshot.egress_ips.iter() {
        for address in &egress.spec.addresses {
            add(address, &egress.metadata, "spec.egressIPs");
        }
        for item in &egress.status.items {
            add(&item.address, &egress.metadata, "status.items");
        }
    }
    sources
}

fn refused_in_log(cluster: &Cluster) -> HashMap<&str, &History> {
    let histories = cluster.logs.iter().flat_map(|log| log.histories());
    let mut refused: Vec<&History> = histories
        .filter(|history| history.stands_refused_by_machine())
        .collect();
    refused.sort_by_key(|history| {
        history
            .refusals
            .last()
            .map(|last| (&last.last.file, last.last.number))
    });
    refused
        .into_iter()
        .filter_map(|history| Some((history.node.as_deref()?, history)))
        .collect()
}
