//! The checks on one certificate, in Go's order: time, name, chain and usage.

use jiff::Timestamp;

use super::chain::{Paths, Usage, allows};
use crate::cluster::{Certificate, SanKind, parse_ip};

/// What one side presents, and what the other side demands.
#[derive(Clone, Copy)]
pub struct Handshake<'a> {
    pub leaf: &'a Certificate,
    pub intermediates: &'a [Certificate],
    pub trust: Trust<'a>,
    /// The names and addresses under which the leaf is dialled.
    pub hosts: &'a [String],
    /// Empty if any common name will do.
    pub common_names: &'a [String],
    pub at: Moment,
}

/// What the leaf must have to do with the verifier's bundle.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    ChainsTo(&'a [Certificate], Usage),
    /// The leaf is a signer, and the bundle must accept what it issues.
    MemberOf(&'a [Certificate]),
    /// The bundle is not known.
    Unknown,
}

/// A time that is known only within bounds, since collecting a dump takes minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub earliest: Option<Timestamp>,
    pub latest: Option<Timestamp>,
}

/// Why the certificate is refused. `ca` is the common name of the CA at fault, if the leaf is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Expired {
        end: Timestamp,
        ca: Option<String>,
    },
    NotYetValid {
        start: Timestamp,
        ca: Option<String>,
    },
    /// With the host or the common name.
    WrongName(String),
    Untrusted,
    WrongUsage,
}

/// The result of the checks.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub fault: Option<Fault>,
    /// False if the bundle is not known, or an algorithm cannot be checked.
    pub is_chain_known: bool,
    /// The leaf's end, or an earlier one on the path that lasts longest.
    pub valid_until: Timestamp,
}

impl Moment {
    pub fn exactly(time: Timestamp) -> Self {
        Moment {
            earliest: Some(time),
            latest: Some(time),
        }
    }

    /// A fault only if the certificate is out of date at every time within the bounds.
    fn fault(self, certificate: &Certificate, is_ca: bool) -> Option<Fault> {
        let ca = is_ca.then(|| certificate.identity.common_name.clone());
        let (start, end) = (certificate.not_before, certificate.not_after);
        if self.earliest.is_some_and(|earliest| earliest > end) {
            Some(Fault::Expired { end, ca })
        } else if self.latest.is_some_and(|latest| latest < start) {
            Some(Fault::NotYetValid { start, ca })
        } else {
            None
        }
    }
}

pub fn verify(handshake: Handshake) -> Outcome {
    let mut outcome = verify_chain(handshake);
    let of_leaf = handshake.at.fault(handshake.leaf, false);
    outcome.fault = of_leaf.or(name_fault(handshake)).or(outcome.fault);
    outcome
}

fn name_fault(handshake: Handshake) -> Option<Fault> {
    let own = &handshake.leaf.identity.common_name;
    if !handshake.common_names.is_empty() && !handshake.common_names.contains(own) {
        return Some(Fault::WrongName(own.clone()));
    }
    let mut hosts = handshake.hosts.iter();
    let lacking = hosts.find(|host| !covers(handshake.leaf, host))?;
    Some(Fault::WrongName(lacking.clone()))
}

/// One good path is enough. Every certificate on it must be in date, the anchor too.
fn verify_chain(handshake: Handshake) -> Outcome {
    let leaf = handshake.leaf;
    let unknown = Outcome {
        fault: None,
        is_chain_known: false,
        valid_until: leaf.not_after,
    };
    let (paths, usage) = match handshake.trust {
        Trust::ChainsTo(bundle, usage) => (
            Paths::to_anchors(leaf, handshake.intermediates, bundle),
            Some(usage),
        ),
        Trust::MemberOf(bundle) => (Paths::to_itself(leaf, bundle), None),
        Trust::Unknown => return unknown,
    };
    let judge = |path: &Vec<&Certificate>| {
        let out_of_date = path[1..].iter().find_map(|ca| handshake.at.fault(ca, true));
        let is_allowed = usage.is_none_or(|usage| path.iter().all(|own| allows(own, usage)));
        let ends = path.iter().map(|certificate| certificate.not_after);
        Outcome {
            fault: out_of_date.or((!is_allowed).then_some(Fault::WrongUsage)),
            is_chain_known: true,
            valid_until: ends.min().unwrap_or(leaf.not_after),
        }
    };
    let outcomes = paths.found.iter().map(judge);
    match outcomes.max_by_key(|outcome| (outcome.fault.is_none(), outcome.valid_until)) {
        Some(best) if best.fault.is_none() => best,
        _ if paths.may_be_more => unknown,
        Some(best) => best,
        None => Outcome {
            fault: Some(Fault::Untrusted),
            is_chain_known: true,
            ..unknown
        },
    }
}

/// Only the alternative names count. A wildcard stands for one whole label.
pub fn covers(certificate: &Certificate, host: &str) -> bool {
    let sans = &certificate.identity.sans;
    if let Some(ip) = parse_ip(host.trim_matches(['[', ']'])) {
        return sans.iter().any(|san| san.ip() == Some(ip));
    }
    let host = host.strip_suffix('.').unwrap_or(host);
    let domain = host.split_once('.').map(|(_, domain)| domain);
    let mut names = sans.iter().filter(|san| san.kind == SanKind::Dns);
    names.any(|san| match san.value.strip_prefix("*.") {
        Some(below) => domain.is_some_and(|domain| domain.eq_ignore_ascii_case(below)),
        None => san.value.eq_ignore_ascii_case(host),
    })
}
