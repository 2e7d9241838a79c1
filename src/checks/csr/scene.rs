//! Facts about the whole cluster that many cases share, worked out once.

use super::health::{self, Outage};
use super::replay::{Replayer, Rules};
use super::setup;
use crate::cluster::*;
use crate::load::Cluster;
use crate::logs::approver::History;
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{CsrState, shell};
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
    /// By node, the log's latest serving CSR that stands refused.
    pub refused_in_log: HashMap<&'a str, &'a History>,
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
        for subnet in snapshot
            .host_subnets
            .iter()
            .filter(|_| snapshot.uses_sdn() != Some(false))
        {
            egress_ips.extend(
                subnet
                    .egress_ips
                    .iter()
                    .filter_map(|ip| Some((parse_ip(ip)?, (&subnet.metadata, "egressIPs")))),
            );
        }
        for egress in snapshot.egress_ips.iter() {
            let assigned = egress
                .status
                .items
                .iter()
                .map(|item| (&item.address, "status.items"));
            let all = egress
                .spec
                .addresses
                .iter()
                .map(|ip| (ip, "spec.egressIPs"))
                .chain(assigned);
            egress_ips.extend(
                all.filter_map(|(ip, field)| Some((parse_ip(ip)?, (&egress.metadata, field)))),
            );
        }
        let mut refused: Vec<&History> = cluster
            .logs
            .iter()
            .flat_map(|log| log.histories())
            .collect();
        refused.retain(|history| history.stands_refused_by_machine());
        refused.sort_by_key(|history| {
            history
                .refusals
                .last()
                .map(|last| (&last.last.file, last.last.number))
        });
        let asking: HashSet<&str> = snapshot.csrs.iter().filter_map(Csr::node).collect();
        let named = replayer
            .approvers
            .iter()
            .flat_map(|machines| asking.iter().flat_map(|node| machines.all_named(node)));
        Scene {
            cluster,
            snapshot,
            release: setup::release(cluster),
            newest_issued: setup::newest_csrs(snapshot, |csr| csr.state == CsrState::Issued),
            newest_pending: setup::newest_csrs(snapshot, |csr| csr.state == CsrState::Pending),
            refused_in_log: refused
                .into_iter()
                .filter_map(|history| Some((history.node.as_deref()?, history)))
                .collect(),
            outage: health::outage(cluster),
            virtual_ips: snapshot
                .infrastructures
                .sole()
                .map(Infrastructure::virtual_ips)
                .unwrap_or_default(),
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
        self.replayer
            .approvers
            .iter()
            .flat_map(|machines| machines.all.iter().copied())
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

    /// `-n NAMESPACE` for the approver. A hosted cluster's own dump does not say where that runs.
    pub fn in_approver_namespace(&self) -> String {
        match (&self.cluster.hosted_name, self.cluster.is_hosted()) {
            (None, true) => "-n CONTROL_PLANE_NAMESPACE".into(),
            _ => format!("-n {}", shell::quote(&self.cluster.approver_namespace)),
        }
    }

    pub fn get_machines_command(&self, output: &str) -> String {
        match self.cluster.is_hosted() {
            true => format!(
                "oc get {} {} -o {output}",
                Kind::CapiMachine.for_oc(),
                self.in_approver_namespace()
            ),
            false => format!(
                "oc get {} -n {MACHINE_API_NAMESPACE} -o {output}",
                Kind::Machine.for_oc()
            ),
        }
    }

    /// `oc VERB` for the approver's Deployment.
    pub fn approver_command(&self, verb: &str) -> String {
        format!(
            "oc {} {verb} deployment/machine-approver",
            self.in_approver_namespace()
        )
    }
}
