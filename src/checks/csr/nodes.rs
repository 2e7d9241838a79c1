//! A node's row in the report, and the requests of it that a person may approve.

use std::net::IpAddr;

use jiff::Timestamp;

use super::causes::Diagnosed;
use super::examined_csr::CsrFacts;
use super::pending_by_node::{Pending, PendingByNode};
use super::{approval, impact};
use crate::cluster::{Detail, San};
use crate::finding::{Page, Purpose, Safety, Text, Untrusted};

/// A node or host with a pending CSR, judged by its newest.
pub struct NodeRow {
    pub name: Untrusted,
    pub hosted_cluster: Option<Untrusted>,
    pub cause: &'static Page,
    /// `None` for log lines that give no name.
    pub newest_csr: Option<Untrusted>,
    pub pending_since: Option<Timestamp>,
    pub certificate_expires: Option<Timestamp>,
    pub safety: Safety,
    /// Its newest client request and its newest serving request, where they wait for a person.
    pub requests: Vec<Request>,
}

/// A request as it was judged. A live CSR must equal it before a person is asked to approve it.
pub struct Request {
    pub purpose: Purpose,
    pub safety: Safety,
    /// Why it is safe, what to check, or why it is unsafe.
    pub advice: Text,
    /// Whether the usages include key encipherment. `None` if the input does not show them.
    pub has_key_encipherment: Option<bool>,
    /// `None` if the input does not show all of them.
    pub names: Option<Vec<RequestedName>>,
}

impl Request {
    /// The serving request that a host sends after its client request is approved. No dump can hold
    /// it yet.
    pub fn unseen_serving() -> Self {
        Request {
            purpose: Purpose::Serving,
            safety: Safety::CheckFirst,
            advice: approval::CHECK_EVERY_NAME.into(),
            has_key_encipherment: None,
            names: None,
        }
    }
}

/// A subject alternative name of a kind that kubelets ask for.
pub enum RequestedName {
    Dns(Untrusted),
    Ip(IpAddr),
}

/// By name. `all` are the CSRs that have a cause.
pub fn of<'g, 'a: 'g>(all: impl Iterator<Item = &'g Diagnosed<'a>>) -> Vec<NodeRow> {
    let by_node = PendingByNode::new(all);
    let nodes = by_node.iter();
    nodes.map(|(node, pending)| row(node, pending)).collect()
}

fn row(node: &str, pending: &Pending) -> NodeRow {
    let judged = &pending.newest.found;
    let facts = judged.input;
    let all = || pending.all.iter().map(|diagnosed| &diagnosed.found);
    let request_for = |purpose| Some(request(pending.deciding(purpose)?, purpose));
    NodeRow {
        name: Untrusted::new(node),
        hosted_cluster: facts.index.cluster.hosted_name.as_ref().map(Untrusted::new),
        cause: judged.page,
        newest_csr: facts.name().map(Untrusted::new),
        pending_since: all()
            .filter(|other| other.is(judged.page))
            .filter_map(|other| other.input.since())
            .min(),
        certificate_expires: all().filter_map(|other| impact::expiry(other.input)).min(),
        safety: approval::ground(facts).safety(),
        requests: [Purpose::Client, Purpose::Serving]
            .into_iter()
            .filter_map(request_for)
            .collect(),
    }
}

fn request(facts: &CsrFacts, purpose: Purpose) -> Request {
    let ground = approval::ground(facts);
    let usages = facts.csr().and_then(|csr| csr.usages.as_ref());
    let names = match facts.csr() {
        _ if purpose == Purpose::Client => Some(Vec::new()),
        Some(csr) if csr.metadata.detail > Detail::Row && csr.identity().is_some() => {
            Some(csr.sans().iter().map(requested_name).collect())
        }
        _ => None,
    };
    Request {
        purpose,
        safety: ground.safety(),
        advice: if facts.purpose() == Some(purpose) {
            ground.describe(facts)
        } else {
            ground.describe_newest(facts)
        },
        has_key_encipherment: usages
            .map(|usages| usages.iter().any(|usage| usage == "key encipherment")),
        names,
    }
}

fn requested_name(san: &San) -> RequestedName {
    match san.ip() {
        Some(ip) => RequestedName::Ip(ip),
        None => RequestedName::Dns(Untrusted::new(&san.value)),
    }
}
