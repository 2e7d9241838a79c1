//! The names that a CSR asks for, and which objects list each.

use super::examined_csr::CsrFacts;
use crate::cluster::{Address, Csr, Detail, ListedAddress, Lookup, Meta, San, SanKind, parse_ip};
use crate::finding::{Listed, NameRow, Untrusted};
use crate::logs::approver::Refusal;
use crate::replay::approver::KubeletCertificate;

/// What a Node or a Machine says of a requested name.
#[derive(Clone, Copy)]
pub enum Listing<'a> {
    As(ListedAddress<'a>),
    Missing,
    Unknown,
}

impl Listing<'_> {
    pub fn is_listed(self) -> Option<bool> {
        match self {
            Listing::As(_) => Some(true),
            Listing::Missing => Some(false),
            Listing::Unknown => None,
        }
    }
}

impl<'a> CsrFacts<'a> {
    /// The names that it asks for, as far as the input shows them.
    pub fn sans(&self) -> &[San] {
        let in_object = self.csr().map(Csr::sans);
        let in_log = self.history.map(|history| history.requested.as_slice());
        let refused = match &self.refusal {
            Some(Refusal::NotOnMachine { san, .. }) => Some(std::slice::from_ref(san)),
            _ => None,
        };
        [in_object, in_log, refused]
            .into_iter()
            .flatten()
            .find(|sans| !sans.is_empty())
            .unwrap_or_default()
    }

    pub fn on_node(&self, san: &San) -> Listing<'a> {
        match self.node {
            Lookup::Found(node) => self.listing(&node.metadata, &node.status.addresses, san),
            Lookup::Absent if !self.index.cluster.is_masked => Listing::Missing,
            _ => Listing::Unknown,
        }
    }

    /// Spelling aside.
    pub fn on_machine(&self, san: &San) -> Listing<'a> {
        match self.any_machine() {
            Some(machine) => self.listing(&machine.metadata, &machine.status.addresses, san),
            None if self.index.has_all_machines() && self.node_name.is_some() => Listing::Missing,
            None => Listing::Unknown,
        }
    }

    /// Whether the Machine has a name, by the list in the refusal. That has only the refused name's
    /// kind.
    pub fn in_refusals_list(&self, san: &San) -> Option<bool> {
        match &self.refusal {
            Some(Refusal::NotOnMachine {
                san: refused,
                listed,
                is_list_known: true,
            }) if refused.kind == san.kind => {
                Some(listed.iter().any(|entry| san.is_spelt_by(entry)))
            }
            _ => None,
        }
    }

    fn listing(&self, meta: &'a Meta, addresses: &'a [Address], san: &San) -> Listing<'a> {
        // A masked address equals any other with the same mask.
        let is_comparable = san.kind != SanKind::Ip || san.ip().is_some();
        // A table shows a Node's name, but only the first of its addresses.
        let is_whole = meta.detail > Detail::Row && !self.index.cluster.is_masked;
        match self.index.find_address(meta, addresses, san) {
            Some(listed) if is_comparable => Listing::As(listed),
            _ if is_whole => Listing::Missing,
            _ => Listing::Unknown,
        }
    }

    pub fn in_current_certificate(&self, san: &San) -> Option<bool> {
        match self.kubelet_certificate()? {
            KubeletCertificate::Valid(current) => Some(current.sans.contains(san)),
            _ => None,
        }
    }
}

/// Who lists each requested name, where the Machine check refused the request.
pub fn name_rows(facts: &CsrFacts) -> Vec<NameRow> {
    let refusal = facts.refusal.as_ref();
    if !refusal.is_some_and(Refusal::is_by_machine_check) {
        return Vec::new();
    }
    let sans = facts.sans().iter();
    sans.map(|san| name_row(facts, san)).collect()
}

fn name_row(facts: &CsrFacts, san: &San) -> NameRow {
    let listed = |listing| match listing {
        Listing::As(listed) => Listed::As {
            address_type: Untrusted::new(&listed.entry.kind),
            spelling: (listed.entry.address != san.value)
                .then(|| Untrusted::new(&listed.entry.address)),
        },
        Listing::Missing => Listed::Missing,
        Listing::Unknown => Listed::Unknown,
    };
    let machine = match facts.on_machine(san) {
        Listing::Unknown => match facts.in_refusals_list(san) {
            Some(true) => Listed::ByLog,
            Some(false) => Listed::Missing,
            None => Listed::Unknown,
        },
        listing => listed(listing),
    };
    NameRow {
        name: Untrusted::new(&san.value),
        is_ip_as_dns_name: san.ip().is_none() && parse_ip(&san.value).is_some(),
        machine,
        node: listed(facts.on_node(san)),
        in_current_certificate: facts.in_current_certificate(san),
    }
}
