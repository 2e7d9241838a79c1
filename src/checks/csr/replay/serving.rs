//! The serving flow: a well-formed request passes by renewal, by its Machine or by its egress IPs.

use super::{Approval, Attempt, Behaviour, Missing, Outcome, Spelling, Stop};
use crate::cluster::*;
use crate::logs::approver::{Malformation, Refusal};
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{Rule, SanKind};

impl<'b> Attempt<'_, 'b> {
    pub(super) fn serving_flow(&mut self, request: &Identity) -> Outcome {
        let node = self.asking_node(request)?;
        self.is_well_formed(request)?;
        if self.renews(node, request) {
            return Ok(Approval::Renewal);
        }
        // When all three fail, the reason given is the Machine's.
        match self.machine_vouches(node, request) {
            Ok(()) => Ok(Approval::Machine),
            Err(_) if self.renews_with_egress_ips(node, request) => Ok(Approval::Egress),
            Err(stop) => Err(stop),
        }
    }

    fn asking_node(&mut self, request: &Identity) -> Result<&'b str, Stop> {
        match (self.csr.requesting_node(), self.unlike_a_client(request)) {
            (Some(node), _) => Ok(node),
            (None, Some(why)) if self.csr.is_from_bootstrapper() => self.refuse_malformed(why),
            (None, _) => self.trace.refuse(
                Rule::Requester,
                Refusal::OtherRequester,
                "the requester is not a node",
            ),
        }
    }

    fn is_well_formed(&mut self, request: &Identity) -> Result<(), Stop> {
        let has_all = |list: &[String], wanted: &[&str]| {
            wanted
                .iter()
                .all(|wanted| list.iter().any(|item| item == wanted))
        };
        // With two usages allowed, a third may be anything.
        let fit = |usages: &[String]| match self.have(Behaviour::TwoUsages) {
            true => {
                (2..=3).contains(&usages.len())
                    && has_all(usages, &["digital signature", "server auth"])
            }
            false => {
                usages.len() == 3
                    && has_all(
                        usages,
                        &["digital signature", "key encipherment", "server auth"],
                    )
            }
        };
        let Csr {
            groups,
            usages,
            username,
            ..
        } = self.csr;
        let fault = match (groups, usages) {
            (Some(groups), _) if !has_all(groups, &[NODES_GROUP, "system:authenticated"]) => {
                Malformation::Groups
            }
            (_, Some(usages)) if !fit(usages) => Malformation::Usages,
            _ if Some(&request.common_name) != username.as_ref() => Malformation::CommonName,
            _ if !has_all(&request.organizations, &[NODES_GROUP]) => Malformation::Organization,
            (Some(_), Some(_)) => {
                self.trace.pass(Rule::Request, "a node's serving request");
                return Ok(());
            }
            _ => {
                self.trace.doubt(
                    Rule::Request,
                    Missing::Request,
                    "the input does not show its groups and usages",
                );
                return Ok(());
            }
        };
        self.refuse_malformed(fault)
    }

    pub(super) fn refuse_malformed<T>(&mut self, fault: Malformation) -> Result<T, Stop> {
        self.trace
            .refuse(Rule::Request, Refusal::Invalid(fault), fault.describe())
    }

    /// The Node need not exist, and its own addresses are never compared.
    fn machine_vouches(&mut self, node: &str, request: &Identity) -> Result<(), Stop> {
        let machine = match self.machines.linked_to(node) {
            Lookup::Found(machine) => *self.machine.insert(machine),
            Lookup::Absent => {
                return self.trace.refuse(
                    Rule::Machine,
                    Refusal::NoMachineByNodeRef,
                    format_args!("no Machine's nodeRef names {node}"),
                );
            }
            Lookup::Unknown => {
                return self.trace.give_up(
                    Rule::Machine,
                    Missing::Machines,
                    "the input does not hold all Machines",
                );
            }
        };
        self.trace.pass(
            Rule::Machine,
            format_args!("the nodeRef of Machine {} names this node", machine.name()),
        );

        let spelling = Spelling::for_serving(self.setup.rules);
        let is_listed = |san: &San| match san.kind {
            SanKind::Dns => {
                san.value.is_empty()
                    || machine
                        .addresses_of(SanKind::Dns)
                        .any(|name| spelling.matches(&san.value, name))
            }
            // Compared as strings: the Machine's notation is not normalised.
            SanKind::Ip => {
                machine
                    .addresses_of(SanKind::Ip)
                    .any(|address| address == san.value)
                    || self.is_ovn_egress_ip(node, san)
            }
            SanKind::Email | SanKind::Uri => true,
        };
        self.missing = request
            .sans
            .iter()
            .filter(|san| !is_listed(san))
            .cloned()
            .collect();

        for (rule, kind) in [
            (Rule::DnsNames, SanKind::Dns),
            (Rule::IpAddresses, SanKind::Ip),
        ] {
            if let Some(san) = self.missing.iter().find(|san| san.kind == kind) {
                let listed: Vec<String> = machine.addresses_of(kind).map(String::from).collect();
                let detail = format!(
                    "{} is not among the Machine's: {}",
                    san.value,
                    if listed.is_empty() {
                        "it has none".into()
                    } else {
                        listed.join(", ")
                    }
                );
                return self.trace.refuse(
                    rule,
                    Refusal::NotOnMachine {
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

    fn is_ovn_egress_ip(&self, node: &str, san: &San) -> bool {
        let mut assignments = self
            .snapshot
            .egress_ips
            .iter()
            .flat_map(|egress| &egress.status.items);
        self.have(Behaviour::MachineOnly)
            && assignments
                .any(|assigned| assigned.node == node && san.is_spelt_by(&assigned.address))
    }
}
