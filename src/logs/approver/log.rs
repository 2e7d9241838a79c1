//! The folded log of one approver.

use std::collections::HashMap;

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::event::{DialFailure, Trouble};
use super::refusal::Refusal;
use crate::cluster::San;
use crate::input::NESTING;
use crate::logs::quote::{Quote, RawLine};

const MOST_REFUSALS_KEPT: usize = 8;

/// What is kept of an approver's log.
#[derive(Debug, Default)]
pub struct ApproverLog {
    pub first: Option<Quote>,
    pub last: Option<Quote>,
    pub(super) csrs: FxHashMap<String, Box<History>>,
    /// Refusals that were logged without a CSR's name, by the node that they name.
    pub(super) nameless: HashMap<Option<String>, History>,
    /// By node, the approver's last look at its kubelet.
    pub dials: HashMap<String, Dial>,
    /// By node, the first attempt at the last serving CSR that the approver approved.
    pub served: HashMap<String, Quote>,
    /// The setting in force since the last start.
    pub client_flow: Option<ClientFlow>,
    pub health: Option<Health>,
    /// It words a mismatch as only the approver after OCPBUGS-57437 does.
    pub counts_egress_ips: bool,
}

/// What the log says of one CSR. There are thousands, so the rare quotes are boxed.
#[derive(Debug, Default)]
pub struct History {
    /// `None` for lines that name no CSR.
    pub csr: Option<String>,
    pub first_attempt: Option<Quote>,
    /// Each distinct refusal, the latest last.
    pub refusals: Vec<LoggedRefusal>,
    /// By the approver or by anyone else.
    pub approval: Option<Box<Quote>>,
    /// The approver gave up retrying.
    pub dropped: Option<Box<Quote>>,
    pub node: Option<String>,
    /// The line at which its last attempt began.
    pub(super) last_attempt: usize,
    /// Its last attempt found the kubelet's certificate, and refused nothing. Some releases log no
    /// more for a CSR that is approved already.
    pub passes_at_last: bool,
    pub requested: Vec<San>,
}

/// One refusal with its repeats.
#[derive(Debug)]
pub struct LoggedRefusal {
    pub refusal: Refusal,
    /// The log's words, by which a repeat is known without parsing it.
    pub(super) why: String,
    pub first: Quote,
    pub last: Quote,
    pub count: usize,
}

/// The approver's connection to a kubelet, to read its current certificate.
#[derive(Clone, Debug)]
pub struct Dial {
    pub served: Served,
    pub quote: Quote,
}

/// What a kubelet showed the approver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Served {
    /// A valid certificate. Its names are logged only when renewal fails.
    Valid {
        sans: Option<Vec<San>>,
        has_other_subject: bool,
    },
    Nothing(DialFailure),
}

/// The approver's `nodeClientCert` setting, which it logs when it starts.
#[derive(Debug)]
pub struct ClientFlow {
    pub is_disabled: bool,
    pub quote: Quote,
}

/// How the approver was doing at the end of the log.
#[derive(Debug)]
pub enum Health {
    Working,
    Stuck(Outage),
}

/// The signs of trouble since the approver last worked.
#[derive(Debug)]
pub struct Outage {
    pub first: Quote,
    pub last: Quote,
    /// What the last line says.
    pub trouble: Trouble,
}

impl History {
    /// The last refusal, unless an approval followed.
    pub fn standing_refusal(&self) -> Option<&LoggedRefusal> {
        if self.approval.is_some() {
            None
        } else {
            self.refusals.last()
        }
    }

    pub fn stands_refused_by_machine(&self) -> bool {
        self.standing_refusal()
            .is_some_and(|last| last.refusal.is_by_machine_check())
    }

    pub(super) fn note_refusal(&mut self, refusal: Refusal, why: &str, seen: RawLine) {
        if self.count_repeat(why, seen) {
            return;
        }
        if self.refusals.len() == MOST_REFUSALS_KEPT {
            self.refusals.remove(1);
        }
        // Nearly every CSR has only one, and a Vec would make room for four.
        self.refusals.reserve_exact(1);
        self.refusals.push(LoggedRefusal {
            refusal,
            why: why.into(),
            first: Quote::new(seen),
            last: Quote::new(seen),
            count: 1,
        });
    }

    /// Counts a refusal that this CSR has had before, and makes it the latest.
    pub(super) fn count_repeat(&mut self, why: &str, seen: RawLine) -> bool {
        let Some(index) = self.refusals.iter().rposition(|earlier| earlier.why == why) else {
            return false;
        };
        self.refusals[index].count += 1;
        self.refusals[index].last.advance(seen);
        self.refusals[index..].rotate_left(1);
        true
    }

    fn append(&mut self, later: History) {
        self.passes_at_last = later.passes_at_last;
        self.csr = later.csr;
        self.first_attempt = self.first_attempt.take().or(later.first_attempt);
        self.approval = self.approval.take().or(later.approval);
        self.dropped = later.dropped;
        self.node = later.node.or(self.node.take());
        if !later.requested.is_empty() {
            self.requested = later.requested;
        }
        for mut refusal in later.refusals {
            if let Some(index) = self
                .refusals
                .iter()
                .position(|earlier| earlier.why == refusal.why)
            {
                let earlier = self.refusals.remove(index);
                refusal.first = earlier.first;
                refusal.count += earlier.count;
            }
            self.refusals.push(refusal);
        }
    }
}

impl ApproverLog {
    /// Joins the files of one approver, given in any order.
    pub fn join(mut parts: Vec<ApproverLog>, now: Option<Timestamp>) -> ApproverLog {
        parts.retain(|part| part.first.is_some());
        parts.sort_by_cached_key(|part| {
            part.first.as_ref().map(|first| {
                (
                    first.time(now),
                    first.file.path.matches(NESTING).count(),
                    first.file.clone(),
                )
            })
        });
        // A dump may hold a copy of itself, and a retried fetch repeats a log.
        let is_same_line = |one: &Option<Quote>, other: &Option<Quote>| match (one, other) {
            (Some(one), Some(other)) => {
                one.number == other.number
                    && one.time(now).is_some()
                    && one.time(now) == other.time(now)
            }
            _ => false,
        };
        parts.dedup_by(|later, earlier| {
            is_same_line(&later.first, &earlier.first) && is_same_line(&later.last, &earlier.last)
        });
        parts
            .into_iter()
            .reduce(ApproverLog::followed_by)
            .unwrap_or_default()
    }

    fn followed_by(mut self, later: ApproverLog) -> Self {
        for (csr, history) in later.csrs {
            self.csrs.entry(csr).or_default().append(*history);
        }
        for (node, history) in later.nameless {
            self.nameless.entry(node).or_default().append(history);
        }
        self.dials.extend(later.dials);
        self.served.extend(later.served);
        self.last = later.last;
        self.client_flow = later.client_flow.or(self.client_flow);
        self.health = later.health.or(self.health);
        self.counts_egress_ips |= later.counts_egress_ips;
        self
    }

    pub fn history(&self, csr: &str) -> Option<&History> {
        Some(self.csrs.get(csr)?)
    }

    /// Refusals of this node's requests that were logged without a CSR's name.
    pub fn nameless_history(&self, node: &str) -> Option<&History> {
        self.nameless.get(&Some(node.to_owned()))
    }

    /// In no order.
    pub fn histories(&self) -> impl Iterator<Item = &History> {
        self.csrs
            .values()
            .map(Box::as_ref)
            .chain(self.nameless.values())
    }

    pub fn says_anything(&self) -> bool {
        self.histories().next().is_some() || self.health.is_some()
    }
}
