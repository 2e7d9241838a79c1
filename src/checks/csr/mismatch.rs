//! A name or an address that the Machine lacks, and what the causes of that share.

use super::approval;
use super::examined_csr::CsrFacts;
use super::platforms::{self, Refresh};
use super::requested_names::Listing;
use super::snapshot_edit::Change;
use crate::advice::intents;
use crate::cluster::{Address, ListedAddress, Machine, San, parse_ip};
use crate::finding::{Command, Component, Draft, Intent, Place, Text, text, words};
use crate::logs::approver::Refusal;

/// A serving CSR that the Machine check refuses for one name.
#[derive(Clone, Copy)]
pub struct Mismatch<'a> {
    pub facts: &'a CsrFacts<'a>,
    pub san: &'a San,
    /// The Machine's names or addresses, whichever `san` is.
    pub listed: &'a [String],
    pub is_list_known: bool,
    pub on_node: Listing<'a>,
}

impl<'a> Mismatch<'a> {
    pub fn of(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let Some(Refusal::NotOnMachine {
            san,
            listed,
            is_list_known,
        }) = &facts.refusal
        else {
            return None;
        };
        Some(Mismatch {
            facts,
            san,
            listed,
            is_list_known: *is_list_known,
            on_node: facts.on_node(san),
        })
    }

    /// A draft that says what the node asks for, and cites the Machine and the Node.
    pub fn draft(&self, headline: Text) -> Draft {
        let is_misfiled = self.san.ip().is_none() && parse_ip(&self.san.value).is_some();
        let asks = text!(
            "The node asks for {}{}, and its Machine {}.",
            self.san.value,
            if is_misfiled { " as a DNS name" } else { "" },
            self.listing()
        );
        let primary = match self.facts.machine {
            Some(machine) => cite_addresses(machine, self.san),
            None => self.facts.place(),
        };
        Draft::new(headline, primary)
            .why(asks)
            .also(self.place_on_node())
    }

    fn listing(&self) -> Text {
        let mut listed = self.listed.to_vec();
        listed.dedup();
        if !self.is_list_known {
            "does not list it".into()
        } else if listed.is_empty() {
            "lists none of that type".into()
        } else {
            text!("lists only {}", words::list(listed))
        }
    }

    fn place_on_node(&self) -> Option<Place> {
        let Listing::As(listed) = self.on_node else {
            return None;
        };
        let note = text!("The Node has the address as {}", listed.entry.kind);
        Some(self.facts.node.found()?.metadata.cite(listed.field(), note))
    }

    /// The kubelet's next request no longer has the name.
    pub fn drop_name(&self) -> Vec<Change<'a>> {
        self.facts
            .csr()
            .map(|csr| Change::DropName(csr, self.san))
            .into_iter()
            .collect()
    }

    /// The fix for an egress or virtual IP.
    pub fn fix_moving_address(&self, draft: Draft) -> Draft {
        if platforms::copies_moving_addresses(self.facts.index) {
            let text =
                "Refresh the Machine, or wait 10 minutes. vSphere then copies the address to it.";
            return draft
                .step(refresh_machine(self.facts, text))
                .assuming("vCenter reports this address");
        }
        draft
            .step(intents::pin_node_ip(self.own_address()))
            .assuming("the kubelet asks without this address")
    }

    /// An address on the host's own interface. A log's list does not say which entry is a floating IP.
    fn own_address(&self) -> Option<&'a str> {
        let is_requested = |own: &&String| self.facts.sans().iter().any(|san| san.is_spelt_by(own));
        let own = match (self.facts.machine, self.listed) {
            (Some(machine), _) => {
                let entries = machine.status.addresses.iter();
                let internal = entries.filter(|entry| entry.kind == Address::INTERNAL_IP);
                internal.map(|entry| &entry.address).find(is_requested)
            }
            (None, [only]) => Some(only).filter(is_requested),
            (None, _) => None,
        };
        own.map(String::as_str)
    }

    /// The changes of `fix_moving_address`.
    pub fn moving_address_changes(&self) -> Vec<Change<'a>> {
        match self.facts.machine {
            Some(machine) if platforms::copies_moving_addresses(self.facts.index) => {
                vec![Change::AddAddresses(
                    machine,
                    vec![Address::new(Address::INTERNAL_IP, &self.san.value)],
                )]
            }
            _ => self.drop_name(),
        }
    }
}

/// Cites the first of a Machine's addresses of the same kind as a name that it lacks.
pub fn cite_addresses(machine: &Machine, lacking: &San) -> Place {
    let note = text!("Machine {} does not list {}", machine.name(), lacking.value);
    let mut all = ListedAddress::all(&machine.status.addresses);
    match all.find(|listed| listed.entry.san_kind() == Some(lacking.kind)) {
        Some(listed) => machine.metadata.cite(listed.field(), note),
        None => machine.metadata.cite("status.addresses", note),
    }
}

/// Any change to a Machine makes its controller read the instance again.
fn refresh_machine(facts: &CsrFacts, text: &'static str) -> Intent {
    let cluster = facts.index.cluster;
    let Some(machine) = facts.machine else {
        return intents::list_machines(
            cluster.is_hosted(),
            "Find the node's Machine, and add any annotation to refresh it.",
        );
    };
    let annotate = Command::new("annotate --overwrite").then(machine.metadata.for_oc());
    Intent::run(
        text,
        Component::Management,
        annotate.word(r#"refresh="$(date +%s)""#),
    )
}

/// One of the host's own addresses, which the Node has and the Machine does not have yet.
pub struct NewAddress<'a> {
    pub mismatch: Mismatch<'a>,
    refresh: Refresh,
}

impl<'a> NewAddress<'a> {
    /// If the Node has the refused name under one of these address types.
    pub fn of(facts: &'a CsrFacts<'a>, types: &[&str]) -> Option<Self> {
        let mismatch = Mismatch::of(facts)?;
        let Listing::As(listed) = mismatch.on_node else {
            return None;
        };
        if !types.contains(&listed.entry.kind.as_str()) {
            return None;
        }
        let refresh = if facts.machine.is_some_and(Machine::has_failed) {
            Refresh::Never {
                why: "The Machine is Failed, so it is never refreshed.",
                bugs: &[],
            }
        } else {
            platforms::refresh(facts.index, listed.entry)
        };
        Some(NewAddress { mismatch, refresh })
    }

    /// Adds why the Machine lacks the address, and the fix.
    pub fn fix(&self, draft: Draft) -> Draft {
        let facts = self.mismatch.facts;
        match self.refresh {
            Refresh::Never { why, bugs } => draft
                .why(why)
                .bugs(bugs)
                .step(Intent::approve("Approve the node's newest CSR manually."))
                .step(Intent::change_manually(
                    "Or remove the address from the host.",
                ))
                .assuming("one such CSR is approved manually"),
            Refresh::Copies { provider, period } => {
                let mut draft = match period {
                    Some(period) => draft.why(text!(
                        "On this release {} refreshes a Machine every {}.",
                        provider.name,
                        period
                    )),
                    None => draft,
                };
                if let Some(update) = provider.update_advice(facts.index) {
                    draft = draft.why(update).bugs(provider.bugs);
                }
                draft
                    .step(refresh_machine(facts, "Refresh the Machine."))
                    .assuming("the provider reports this address")
            }
            Refresh::Unconfirmed => draft
                .why(match facts.index.cluster.platform {
                    Some(_) => {
                        "For this platform and release it is unconfirmed that a refresh adds the \
                         address."
                    }
                    None => {
                        "The platform is not known, so it is unconfirmed that a refresh adds the \
                         address."
                    }
                })
                .step(refresh_machine(facts, "Refresh the Machine."))
                .step(Intent::approve(
                    "If the Machine does not gain the address, approve manually.",
                ))
                .assuming("the provider reports this address"),
        }
    }

    pub fn changes(&self) -> Vec<Change<'a>> {
        let facts = self.mismatch.facts;
        let (Some(machine), Some(csr), Some(replay)) = (facts.machine, facts.csr(), facts.replay())
        else {
            return Vec::new();
        };
        if matches!(self.refresh, Refresh::Never { .. }) {
            return if approval::enables_renewal(facts) {
                vec![Change::Issue(csr)]
            } else {
                Vec::new()
            };
        }
        // A provider knows the host's addresses and the public name that goes with one, but no
        // egress or virtual IP.
        let mut copied = Vec::new();
        for san in replay
            .missing
            .iter()
            .filter(|san| !facts.index.is_moving(san, facts.node_name))
        {
            if let Listing::As(ListedAddress { entry, .. }) = facts.on_node(san)
                && [
                    Address::INTERNAL_IP,
                    Address::EXTERNAL_IP,
                    Address::EXTERNAL_DNS,
                ]
                .contains(&entry.kind.as_str())
                && !matches!(
                    platforms::refresh(facts.index, entry),
                    Refresh::Never { .. }
                )
            {
                copied.push(Address::new(&entry.kind, &san.value));
            }
        }
        vec![Change::AddAddresses(machine, copied)]
    }
}
