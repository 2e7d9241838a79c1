//! How far the CSRs of each host have come.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::checks::csr::causes::{self, Diagnosed};
use crate::checks::csr::examined_csr::CsrFacts;
use crate::cluster::{Csr, CsrState};
use crate::finding::{Page, Purpose, Severity};

/// The kubelets' CSRs of one cluster.
#[derive(Default)]
pub struct Requests {
    /// By the host's name.
    pub(super) hosts: BTreeMap<String, HostRequests>,
    /// A pending client CSR fits no Machine and no Node, so it may be that of any Machine.
    pub(super) has_unplaced: bool,
}

/// A host's newest CSR of each kind.
#[derive(Default)]
pub(super) struct HostRequests {
    pub machine: Option<String>,
    pub client: Option<Newest>,
    pub serving: Option<Newest>,
}

/// What became of a CSR.
#[derive(Clone, Copy)]
pub(super) enum Newest {
    /// With the time of its approval.
    Issued(Option<Timestamp>),
    /// It is not issued, and no problem.
    Waiting,
    Stopped(&'static Page),
}

impl Requests {
    /// `diagnosed` has the cause of each of `all`.
    pub fn of(all: &[CsrFacts], diagnosed: &[Option<Diagnosed>], has_unplaced: bool) -> Self {
        let mut newest: BTreeMap<(&str, Purpose), usize> = BTreeMap::new();
        for (index, facts) in all.iter().enumerate() {
            if let Some(key) = facts.node_name.zip(facts.purpose()) {
                let known = newest.entry(key).or_insert(index);
                if facts.recency() > all[*known].recency() {
                    *known = index;
                }
            }
        }
        let mut requests = Requests {
            has_unplaced,
            ..Requests::default()
        };
        for ((name, purpose), index) in newest {
            let facts = &all[index];
            let state = match &diagnosed[index] {
                Some(cause) if cause.found.severity() != Severity::Info => {
                    Newest::Stopped(cause.found.page)
                }
                _ if facts.state() == CsrState::Issued => {
                    Newest::Issued(facts.csr().and_then(Csr::approved_at))
                }
                _ if facts.state() == CsrState::Denied => Newest::Stopped(causes::denied_page()),
                _ => Newest::Waiting,
            };
            let host = requests.hosts.entry(name.into()).or_default();
            host.machine = host
                .machine
                .take()
                .or(facts.any_machine().map(|machine| machine.name().into()));
            match purpose {
                Purpose::Client => host.client = Some(state),
                Purpose::Serving => host.serving = Some(state),
            }
        }
        requests
    }

    pub fn is_unplaced(facts: &CsrFacts) -> bool {
        facts.state() == CsrState::Pending
            && facts.purpose() == Some(Purpose::Client)
            && facts.any_machine().is_none()
            && facts.node.found().is_none()
    }
}
