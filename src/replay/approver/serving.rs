//! The serving flow: a well-formed request passes by renewal, by its Machine or by its egress IPs.

use std::collections::HashSet;

use super::machines::Spelling;
use super::reconcile::{Approval, Outcome, Reconcile};
use super::rules::Behaviour;
use super::trace::{Missing, Rule, Stop};
use crate::cluster::names::NODES_GROUP;
use crate::cluster::{Identity, Lookup, Machine, San, SanKind};
use crate::finding::words;
use crate::logs::approver::{Malformation, Refusal};

fn has_all(list: &[String], wanted: &[&str]) -> bool {
    wanted
        .iter()
        .all(|wanted| list.iter().any(|item| item == wanted))
}

impl<'a, 'b> Reconcile<'a, 'b> {
    /// Every request that is no client request comes here. `unlike_a_client` says why this one is
    /// none.
    pub(super) fn serving_flow(
        &mut self,
        request: &Identity,
        unlike_a_client: Malformation,
    ) -> Outcome {
        let node = self.asking_node(unlike_a_client)?;
        self.is_well_formed(request)?;
        if self.renews(node, request) {
            return Ok(Approval::Renewal);
        }
        // When all three fail, the reason given is the Machine's.
        let Err(stop) = self.machine_lists_all(node, request) else {
            return Ok(Approval::Machine);
        };
        if self.renews_with_egress_ips(node, request)? {
            Ok(Approval::Egress)
        } else {
            Err(stop)
        }
    }

    fn asking_node(&mut self, unlike_a_client: Malformation) -> Result<&'b str, Stop> {
        match self.csr.requesting_node() {
            Some(node) => Ok(node),
            None if self.csr.is_from_bootstrapper() => self.refuse_malformed(unlike_a_client),
            None => self.trace.refuse(
                Rule::Requester,
                Refusal::OtherRequester,
                "the requester is not a node",
            ),
        }
    }

    fn is_well_formed(&mut self, request: &Identity) -> Result<(), Stop> {
        let csr = self.csr;
        if csr
            .groups
            .as_ref()
            .is_some_and(|groups| !has_all(groups, &[NODES_GROUP, "system:authenticated"]))
        {
            return self.refuse_malformed(Malformation::Groups);
        }
        if csr
            .usages
            .as_ref()
            .is_some_and(|usages| !self.accepts_usages(usages))
        {
            return self.refuse_malformed(Malformation::Usages);
        }
        if csr.username.as_ref() != Some(&request.common_name) {
            return self.refuse_malformed(Malformation::CommonName);
        }
        // Further organizations pass here, though the signer refuses them.
        if !has_all(&request.organizations, &[NODES_GROUP]) {
            return self.refuse_malformed(Malformation::Organization);
        }
        if csr.groups.is_some() && csr.usages.is_some() {
            self.trace.pass(Rule::Request, "a node's serving request");
        } else {
            self.trace.doubt(
                Rule::Request,
                Missing::Request,
                "its groups and usages were not collected",
            );
        }
        Ok(())
    }

    fn accepts_usages(&self, usages: &[String]) -> bool {
        if self.has(Behaviour::TwoUsages) {
            // A third usage may be anything.
            (2..=3).contains(&usages.len())
                && has_all(usages, &["digital signature", "server auth"])
        } else {
            usages.len() == 3
                && has_all(
                    usages,
                    &["digital signature", "key encipherment", "server auth"],
                )
        }
    }

    /// The Node need not exist, and its own addresses are never compared.
    fn machine_lists_all(&mut self, node: &str, request: &Identity) -> Result<(), Stop> {
        let machine = self.machine_by_node_ref(node)?;
        self.missing = self.unlisted(request, machine, node);
        for (rule, kind) in [
            (Rule::DnsNames, SanKind::Dns),
            (Rule::IpAddresses, SanKind::Ip),
        ] {
            if let Some(san) = self.missing.iter().find(|san| san.kind == kind) {
                let listed: Box<[String]> = machine.addresses_of(kind).map(String::from).collect();
                let detail = format_args!(
                    "the Machine lacks {}; it lists {}",
                    san.value,
                    words::list(&listed)
                );
                return self.trace.refuse(
                    rule,
                    Refusal::NotOnMachine {
                        is_list_known: true,
                        san: san.clone(),
                        listed,
                    },
                    detail,
                );
            }
            self.trace.pass(rule, "the Machine lists them all");
        }
        Ok(())
    }

    fn machine_by_node_ref(&mut self, node: &str) -> Result<&'a Machine, Stop> {
        match self.machines.linked_to(node) {
            Lookup::Found(machine) => {
                self.trace.pass(
                    Rule::Machine,
                    format_args!("the nodeRef of Machine {} names this node", machine.name()),
                );
                self.machine = Some(machine);
                Ok(machine)
            }
            Lookup::Absent => self.trace.refuse(
                Rule::Machine,
                Refusal::NoMachineByNodeRef,
                format_args!("no Machine's nodeRef names {node}"),
            ),
            Lookup::Unknown => self.trace.give_up(
                Rule::Machine,
                Missing::Machines,
                "not all Machines were collected",
            ),
        }
    }

    fn unlisted(&self, request: &Identity, machine: &Machine, node: &str) -> Box<[San]> {
        let spelling = Spelling::for_serving(self.state.rules);
        let names = machine.addresses_of(SanKind::Dns);
        let names: HashSet<_> = names.map(|name| spelling.of_listed(name)).collect();
        let addresses: HashSet<&str> = machine.addresses_of(SanKind::Ip).collect();
        let is_listed = |san: &San| match san.kind {
            // Upstream skips an empty name.
            SanKind::Dns => {
                san.value.is_empty() || names.contains(&spelling.of_requested(&san.value))
            }
            // Compared as strings: the Machine's notation is not normalised.
            SanKind::Ip => addresses.contains(&*san.value) || self.is_ovn_egress_ip(node, san),
            // Upstream never looks at these.
            SanKind::Email | SanKind::Uri => true,
        };
        request
            .sans
            .iter()
            .filter(|san| !is_listed(san))
            .cloned()
            .collect()
    }

    fn is_ovn_egress_ip(&self, node: &str, san: &San) -> bool {
        let mut assignments = self
            .snapshot
            .egress_ips
            .iter()
            .flat_map(|egress| &egress.status.items);
        self.has(Behaviour::MachineOnly)
            && assignments
                .any(|assigned| assigned.node == node && san.is_spelt_by(&assigned.address))
    }
}
