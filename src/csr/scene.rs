//! Facts about the whole cluster that many cases share, worked out once.

use super::health::{self, Outage};
use super::replay::{Replayer, Rules};
use super::setup;
use crate::cluster::*;
use crate::load::Cluster;
use crate::report::CsrState;
use jiff::Timestamp;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

pub struct Scene<'a> {
    pub cluster: &'a Cluster,
    pub snapshot: &'a Snapshot,
    pub replayer: Replayer<'a>,
    pub release: Option<Release>,
    pub newest_issued: HashMap<(&'a str, Purpose), &'a Csr>,
    pub newest_pending: HashMap<(&'a str, Purpose), &'a Csr>,
    pub outage: Option<Outage>,
    pub virtual_ips: Vec<VirtualIp<'a>>,
    /// Each egress address, with the object that says so and the field.
    pub egress_ips: HashMap<IpAddr, (&'a Meta, &'static str)>,
    /// Machines that some CSR already names, so that no other CSR is guessed to be theirs.
    pub claimed_machines: HashSet<&'a str>,
}

impl<'a> Scene<'a> {
    pub fn new(cluster: &'a Cluster, replayer: Replayer<'a>) -> Self {
        let snapshot = &cluster.snapshot;
        let mut egress_ips = HashMap::new();
        // A cluster that has moved to OVN-Kubernetes may keep its HostSubnets, which no longer mean anything.
        for subnet in snapshot.host_subnets.iter().filter(|_| snapshot.uses_sdn() != Some(false)) {
            egress_ips.extend(
                subnet.egress_ips.iter().filter_map(|ip| Some((parse_ip(ip)?, (&subnet.metadata, "egressIPs")))),
            );
        }
        for egress in snapshot.egress_ips.iter() {
            let assigned = egress.status.items.iter().map(|item| (&item.address, "status.items"));
            let all = egress.spec.addresses.iter().map(|ip| (ip, "spec.egressIPs")).chain(assigned);
            egress_ips.extend(all.filter_map(|(ip, field)| Some((parse_ip(ip)?, (&egress.metadata, field)))));
        }
        let asking: HashSet<&str> = snapshot.csrs.iter().filter_map(Csr::node).collect();
        let named =
            replayer.approvers.iter().flat_map(|machines| asking.iter().flat_map(|node| machines.all_named(node)));
        Scene {
            cluster,
            snapshot,
            release: setup::release(cluster),
            newest_issued: setup::newest_csrs(snapshot, |csr| csr.state == CsrState::Issued),
            newest_pending: setup::newest_csrs(snapshot, |csr| csr.state == CsrState::Pending),
            outage: health::outage(cluster),
            virtual_ips: snapshot.infrastructures.sole().map(Infrastructure::virtual_ips).unwrap_or_default(),
            egress_ips,
            claimed_machines: named.map(Machine::name).collect(),
            replayer,
        }
    }

    pub fn rules(&self) -> Rules {
        self.replayer.setup.rules
    }

    /// The time of collection, or a lower bound on it.
    pub fn now(&self) -> Option<Timestamp> {
        self.replayer.setup.now
    }

    /// The Machines that any approver reads.
    pub fn machines(&self) -> impl Iterator<Item = &'a Machine> {
        self.replayer.approvers.iter().flat_map(|machines| machines.all.iter().copied())
    }

    pub fn has_all_machines(&self) -> bool {
        self.replayer.approvers.iter().all(|machines| machines.is_complete)
    }

    pub fn machines_linked_to(&self, node: &str) -> impl Iterator<Item = &'a Machine> {
        self.replayer.approvers.iter().flat_map(move |machines| machines.all_linked_to(node)).copied()
    }

    pub fn machines_named(&self, node: &str) -> impl Iterator<Item = &'a Machine> {
        self.replayer.approvers.iter().flat_map(move |machines| machines.all_named(node))
    }

    pub fn list_machines_command(&self) -> String {
        match self.cluster.hosted_name {
            Some(_) => format!(
                "oc get machines.cluster.x-k8s.io -n {} -o wide",
                crate::report::shell::quote(&self.cluster.approver_namespace)
            ),
            None => format!("oc get machines.machine.openshift.io -n {MACHINE_API_NAMESPACE} -o wide"),
        }
    }

    /// `oc VERB` for the approver's Deployment.
    pub fn approver_command(&self, verb: &str) -> String {
        format!(
            "oc -n {} {verb} deployment/machine-approver",
            crate::report::shell::quote(&self.cluster.approver_namespace)
        )
    }
}
