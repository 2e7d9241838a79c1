//! What a CSR without a certificate breaks, and when.

use std::collections::HashSet;

use jiff::Timestamp;

use super::examined_csr::CsrFacts;
use crate::cluster::names::display_name;
use crate::finding::{Impact, Purpose, Text, text, words};
use crate::logs::approver::DialFailure;
use crate::replay::approver::{KubeletCertificate, Unusable};

/// The impact of a cause that stops the approver altogether.
pub const ALL_NODES: &str = "No node can join, and no node can renew its serving certificate.";

/// When the certificate expires that a serving CSR is meant to replace.
pub fn expiry(facts: &CsrFacts) -> Option<Timestamp> {
    let key = facts.key().filter(|key| key.purpose == Purpose::Serving)?;
    let certificate = facts.index.newest_issued.get(&key)?.certificate.as_ref()?;
    // The kubelet may serve another one than the last that the input shows.
    match facts.kubelet_certificate()? {
        KubeletCertificate::Valid(current) if current.sans == certificate.identity.sans => {
            Some(certificate.not_after)
        }
        _ => None,
    }
}

/// `first` is the CSR that the finding describes, and `all` are its CSRs.
pub fn of<'a>(first: &'a CsrFacts<'a>, all: impl Iterator<Item = &'a CsrFacts<'a>>) -> Impact {
    let mut serving: Vec<&CsrFacts> = all
        .filter(|facts| facts.purpose() == Some(Purpose::Serving))
        .collect();
    // A node has many CSRs, and one certificate.
    let mut nodes = HashSet::new();
    serving.retain(|facts| nodes.insert(facts.node_name));
    let deadline = serving.iter().copied().filter_map(expiry).min();
    let is_guessed = first.csr().is_some_and(|csr| !csr.shows_purpose()) && first.refusal.is_none();
    let summary = match first.purpose() {
        Some(Purpose::Serving) if is_guessed => {
            "The kubelet does not get this certificate. The table does not show which one it is."
                .into()
        }
        Some(Purpose::Client) if first.node.found().is_some() => {
            "The kubelet cannot reach the API, so the node's pods are not managed.".into()
        }
        Some(Purpose::Client) => "The host cannot join the cluster.".into(),
        Some(Purpose::Serving) => of_serving(first, &serving),
        None => "The requester gets no certificate.".into(),
    };
    Impact { summary, deadline }
}

/// What is known of a kubelet's serving certificate, the worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    /// With the reason.
    FailsNow(&'static str),
    Unknown,
    Expires(Timestamp),
    Valid,
}

impl Outlook {
    fn of(facts: &CsrFacts) -> Self {
        match facts.kubelet_certificate() {
            // These say nothing about the kubelet's certificate.
            None
            | Some(KubeletCertificate::Unusable(Unusable::Logged(
                DialFailure::NoKubeletCa | DialFailure::Unreachable | DialFailure::Other,
            ))) => Outlook::Unknown,
            Some(KubeletCertificate::Unusable(why)) => Outlook::FailsNow(why.describe()),
            Some(_) => expiry(facts).map_or(Outlook::Valid, Outlook::Expires),
        }
    }
}

/// Describes the node that is worst off.
fn of_serving(first: &CsrFacts, all: &[&CsrFacts]) -> Text {
    let worst = all
        .iter()
        .copied()
        .min_by_key(|facts| Outlook::of(facts))
        .unwrap_or(first);
    let outlook = Outlook::of(worst);
    let are_alike = all.iter().all(|facts| Outlook::of(facts) == outlook);
    let node = match worst.node_name {
        _ if all.iter().all(|facts| facts.node_name == first.node_name) => "this node".into(),
        Some(name) if !are_alike && outlook != Outlook::Unknown => text!("{}", display_name(name)),
        _ => "each of these nodes".into(),
    };
    let fails = text!("oc logs, oc exec and metrics fail on {}", node);
    match outlook {
        Outlook::FailsNow(why) => text!("{} now, because {}.", fails, why),
        Outlook::Unknown => text!(
            "{} if it has no valid certificate, or once its certificate expires.",
            fails
        ),
        Outlook::Expires(end) => text!(
            "None yet. {} from {}, when its certificate expires.",
            fails,
            words::time(end)
        ),
        Outlook::Valid if first.index.cluster.is_hosted() => {
            text!("None yet. {} once its certificate expires.", fails)
        }
        Outlook::Valid => text!(
            "None yet. {} once its certificate expires, within about 30 days.",
            fails
        ),
    }
}
