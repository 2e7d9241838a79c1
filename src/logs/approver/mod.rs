//! What cluster-machine-approver's log says of each CSR and each kubelet.

mod event;
mod fold;
mod refusal;

pub use fold::Fold;
pub use refusal::Refusal;

use super::Quote;
use crate::cluster::San;
use crate::input::NESTING;
use jiff::Timestamp;
use std::collections::HashMap;

/// Lines that name no CSR are filed under this, followed by the node if they name one. No CSR's name has a slash.
const NAMELESS: &str = "/";

#[derive(Debug, Default)]
pub struct ApproverLog {
    pub first: Option<Quote>,
    pub last: Option<Quote>,
    csrs: HashMap<String, History>,
    /// By node: what its kubelet served when the approver last dialled it.
    pub kubelets: HashMap<String, Sighting>,
    /// The setting in force since the last start.
    pub client_flow_disabled: Option<(bool, Quote)>,
    pub health: Option<Health>,
    /// It words a mismatch as only the approver after OCPBUGS-57437 does.
    pub counts_egress_ips: bool,
}

#[derive(Debug, Default)]
pub struct History {
    pub first_attempt: Option<Quote>,
    /// Each distinct refusal, the latest last.
    pub refusals: Vec<Repeated>,
    /// By the approver or by anyone else.
    pub approval: Option<Quote>,
    /// The approver gave up retrying.
    pub dropped: Option<Quote>,
    pub node: Option<String>,
    pub requested: Vec<San>,
}

impl History {
    pub fn stands_refused_by_machine(&self) -> bool {
        self.approval.is_none()
            && self
                .refusals
                .last()
                .is_some_and(|last| last.refusal.is_by_machine_check())
    }
}

#[derive(Debug)]
pub struct Repeated {
    pub refusal: Refusal,
    why: String,
    pub first: Quote,
    pub last: Quote,
    pub count: usize,
}

#[derive(Clone, Debug)]
pub struct Sighting {
    pub served: Served,
    pub quote: Quote,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Served {
    /// A valid certificate. Its names are logged only when renewal fails.
    Valid {
        sans: Option<Vec<San>>,
        has_other_subject: bool,
    },
    /// With the approver's error, if the line could be tied to this node.
    Nothing(Option<String>),
}

#[derive(Debug)]
pub enum Health {
    Working,
    /// The first and the last sign since it last worked.
    Stuck(Quote, Quote),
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
        let span = |part: &ApproverLog| {
            [&part.first, &part.last]
                .map(|end| end.as_ref().map(|quote| (quote.number, quote.time(now))))
        };
        parts.dedup_by(|later, earlier| {
            span(later) == span(earlier) && span(later)[0].is_some_and(|(_, time)| time.is_some())
        });
        parts
            .into_iter()
            .reduce(ApproverLog::followed_by)
            .unwrap_or_default()
    }

    fn followed_by(mut self, later: ApproverLog) -> Self {
        for (name, new) in later.csrs {
            let old = self.csrs.entry(name).or_default();
            old.first_attempt = old.first_attempt.take().or(new.first_attempt);
            old.approval = old.approval.take().or(new.approval);
            old.dropped = new.dropped;
            old.node = new.node.or(old.node.take());
            if !new.requested.is_empty() {
                old.requested = new.requested;
            }
            for mut refusal in new.refusals {
                if let Some(index) = old
                    .refusals
                    .iter()
                    .position(|earlier| earlier.why == refusal.why)
                {
                    let earlier = old.refusals.remove(index);
                    (refusal.first, refusal.count) = (earlier.first, earlier.count + refusal.count);
                }
                old.refusals.push(refusal);
            }
        }
        self.kubelets.extend(later.kubelets);
        self.last = later.last;
        self.client_flow_disabled = later.client_flow_disabled.or(self.client_flow_disabled);
        self.health = later.health.or(self.health);
        self.counts_egress_ips |= later.counts_egress_ips;
        self
    }

    pub fn history(&self, csr: &str) -> Option<&History> {
        self.csrs.get(csr)
    }

    /// Refusals of this node's requests that were logged without a CSR's name.
    pub fn nameless_history(&self, node: &str) -> Option<&History> {
        self.csrs.get(&format!("{NAMELESS}{node}"))
    }

    /// In no order. The name is `None` for lines that give none.
    pub fn histories(&self) -> impl Iterator<Item = (Option<&str>, &History)> + Clone {
        self.csrs.iter().map(|(name, history)| {
            (
                Some(name.as_str()).filter(|name| !name.starts_with(NAMELESS)),
                history,
            )
        })
    }

    pub fn says_anything(&self) -> bool {
        !self.csrs.is_empty() || self.health.is_some()
    }
}
