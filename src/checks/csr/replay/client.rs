//! The client flow: a new node proves itself only by timing, its Machine having been made just before it asked.

use super::gate::CLOCK_SKEW;
use super::{Approval, Attempt, Behaviour, Missing, Outcome, Stop};
use crate::cluster::*;
use crate::logs::approver::{Malformation, Refusal};
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{Rule, SanKind};
use jiff::{SignedDuration, Timestamp};

const BOOTSTRAPPER_GROUPS: [&str; 3] = [
    "system:authenticated",
    "system:serviceaccounts",
    "system:serviceaccounts:openshift-machine-config-operator",
];

/// The times between which, both excluded, a Machine's host may ask.
pub fn join_window(machine: &Machine) -> Option<(Timestamp, Timestamp)> {
    let created = machine.metadata.creation_timestamp?;
    Some((
        created.checked_sub(CLOCK_SKEW).ok()?,
        created.checked_add(SignedDuration::from_hours(2)).ok()?,
    ))
}

pub(super) fn is_from_true_bootstrapper(csr: &Csr) -> Option<bool> {
    if !csr.is_from_bootstrapper() {
        return Some(false);
    }
    let groups = csr.groups.as_ref()?;
    Some(
        groups
            .iter()
            .all(|group| BOOTSTRAPPER_GROUPS.contains(&&**group))
            && BOOTSTRAPPER_GROUPS
                .iter()
                .all(|wanted| groups.iter().any(|group| group == wanted)),
    )
}

impl<'a> Attempt<'a, '_> {
    /// What keeps a request out of the client flow. The signer plays no part.
    pub(super) fn unlike_a_client(&self, request: &Identity) -> Option<Malformation> {
        // Upstream only counts the usages and checks that each is allowed, so a repeated one passes.
        let are_all = |usages: &[String], allowed: &[&str]| {
            usages.len() == allowed.len() && usages.iter().all(|usage| allowed.contains(&&**usage))
        };
        let has_client_usages = self.csr.usages.as_ref().map_or(
            self.csr.purpose() == Some(Purpose::Client),
            |usages| {
                are_all(
                    usages,
                    &["digital signature", "key encipherment", "client auth"],
                ) || (self.have(Behaviour::TwoUsages)
                    && are_all(usages, &["digital signature", "client auth"]))
            },
        );
        if request.organizations != [NODES_GROUP] {
            Some(Malformation::Organization)
        } else if request.sans.iter().any(|san| san.kind != SanKind::Uri) {
            // Upstream forgets to look at URIs.
            Some(Malformation::Names)
        } else if !has_client_usages {
            Some(Malformation::Usages)
        } else if !request.common_name.starts_with(NODE_PREFIX) {
            Some(Malformation::EmptyNodeName)
        } else {
            None
        }
    }

    pub(super) fn is_client_request(&self, request: &Identity) -> bool {
        self.unlike_a_client(request).is_none()
    }

    pub(super) fn client_flow(&mut self, request: &Identity) -> Outcome {
        let node = request
            .common_name
            .strip_prefix(NODE_PREFIX)
            .unwrap_or_default();
        self.trace.pass(Rule::Request, "a node's client request");
        self.flow_is_enabled()?;
        self.is_from_bootstrapper(node)?;
        self.node_is_new(node)?;
        let machine = self.machine_by_name(node)?;
        self.machine_is_unclaimed(machine)?;
        self.is_within_window(machine)?;
        Ok(Approval::Client)
    }

    fn flow_is_enabled(&mut self) -> Result<(), Stop> {
        if self.setup.is_client_flow_disabled {
            return self.trace.refuse(
                Rule::ClientFlow,
                Refusal::ClientFlowDisabled,
                "nodeClientCert.disabled is true",
            );
        }
        self.trace
            .pass(Rule::ClientFlow, "nothing in the input disables it");
        Ok(())
    }

    fn is_from_bootstrapper(&mut self, node: &str) -> Result<(), Stop> {
        match is_from_true_bootstrapper(self.csr) {
            Some(true) => self.trace.pass(
                Rule::Bootstrapper,
                "the node bootstrapper, with exactly its groups",
            ),
            None => self.trace.doubt(
                Rule::Bootstrapper,
                Missing::Request,
                "the input does not show the requester's groups",
            ),
            Some(false) => {
                return self.trace.refuse(
                    Rule::Bootstrapper,
                    Refusal::NotBootstrapper,
                    "not the node bootstrapper with exactly its three groups",
                );
            }
        }
        if node.is_empty() {
            return self.refuse_malformed(Malformation::EmptyNodeName);
        }
        Ok(())
    }

    fn node_is_new(&mut self, node: &str) -> Result<(), Stop> {
        match self.snapshot.nodes.lookup(node) {
            Lookup::Absent => self
                .trace
                .pass(Rule::NodeIsNew, format_args!("no Node is named {node}")),
            Lookup::Found(_) => {
                return self.trace.refuse(
                    Rule::NodeIsNew,
                    Refusal::NodeExists,
                    format_args!("Node {node} exists"),
                );
            }
            Lookup::Unknown => {
                return self.trace.give_up(
                    Rule::NodeIsNew,
                    Missing::Nodes,
                    "the input does not hold all Nodes",
                );
            }
        }
        Ok(())
    }

    fn machine_by_name(&mut self, node: &str) -> Result<&'a Machine, Stop> {
        match self.machines.named(node) {
            Lookup::Found(machine) => {
                self.trace.pass(
                    Rule::Machine,
                    format_args!("Machine {} has that InternalDNS name", machine.name()),
                );
                Ok(*self.machine.insert(machine))
            }
            Lookup::Absent => self.trace.refuse(
                Rule::Machine,
                Refusal::NoMachineByName,
                format_args!("no Machine has the InternalDNS name {node}"),
            ),
            Lookup::Unknown => self.trace.give_up(
                Rule::Machine,
                Missing::Machines,
                "the input does not hold all Machines",
            ),
        }
    }

    fn machine_is_unclaimed(&mut self, machine: &Machine) -> Result<(), Stop> {
        if let Some(node) = machine.node() {
            return self.trace.refuse(
                Rule::MachineUnclaimed,
                Refusal::MachineHasNode,
                format_args!("its nodeRef names {node}"),
            );
        }
        self.trace.pass(Rule::MachineUnclaimed, "it has no nodeRef");
        Ok(())
    }

    fn is_within_window(&mut self, machine: &Machine) -> Result<(), Stop> {
        let Some((created, (opens, closes))) = self
            .csr
            .metadata
            .creation_timestamp
            .zip(join_window(machine))
        else {
            return self.trace.give_up(
                Rule::TimeWindow,
                Missing::CreationTimes,
                "the input lacks a creation time",
            );
        };
        let detail = format_args!(
            "made at {created}; the window is from {opens} to {closes}, both excluded"
        );
        if created <= opens || closes <= created {
            return self.trace.refuse(
                Rule::TimeWindow,
                Refusal::OutsideWindow {
                    created,
                    opens,
                    closes,
                },
                detail,
            );
        }
        self.trace.pass(Rule::TimeWindow, detail);
        Ok(())
    }
}
