//! A node's newest CSR is denied.

use std::collections::BTreeSet;
use std::convert::Infallible;

use crate::catalogue::{self, Hit};
use crate::checks::csr::cluster_index::ClusterIndex;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::kubelet_certificates::{self, CertificateKey};
use crate::checks::listed::Listed;
use crate::cluster::{Csr, CsrState, Kind};
use crate::finding::{Draft, Explanation, Intent, Match, Need, Page, Severity, text, words};

/// The catalogue has its page, and the fix for each known reason.
pub const CODE: &str = "csr-denied";

/// For each node's certificate whose newest CSR is denied, that CSR.
struct CsrDenied<'a> {
    newest: Vec<&'a Csr>,
    /// A kubelet has asked again, and was denied again.
    repeats: bool,
    /// The entry for the first one's reason, if that was collected.
    reason: Option<Hit>,
}

pub fn page() -> &'static Page {
    let mut pages = catalogue::pages();
    pages
        .find(|page| page.code == CODE)
        .expect("the catalogue has this code")
}

pub fn detect<'a>(
    index: &'a ClusterIndex<'a>,
    selected: &[CsrFacts],
) -> Option<Match<'a, ClusterIndex<'a>>> {
    let asked_about: BTreeSet<&str> = selected
        .iter()
        .filter(|facts| facts.state() == CsrState::Denied)
        .filter_map(CsrFacts::name)
        .collect();
    let is_denied = |csr: &Csr| csr.state == CsrState::Denied;
    let others = kubelet_certificates::newest_csrs(index.snapshot, |csr| !is_denied(csr));
    let mut denied = kubelet_certificates::newest_csrs(index.snapshot, is_denied);
    denied.retain(|key, csr| {
        let is_newer = |other: &&Csr| csr.metadata.is_newer_than(&other.metadata);
        asked_about.contains(csr.name()) && others.get(key).is_none_or(is_newer)
    });
    let all_denied = index.snapshot.csrs.iter().filter(|csr| is_denied(csr));
    let count = all_denied
        .filter_map(CertificateKey::of)
        .filter(|key| denied.contains_key(key))
        .count();
    let mut newest: Vec<&Csr> = denied.into_values().collect();
    newest.sort_by_key(|csr| (csr.node(), csr.name()));
    let repeats = count > newest.len();
    let condition = newest
        .first()?
        .condition("Denied")
        .filter(|condition| !condition.message.is_empty());
    let reason = condition.and_then(|condition| {
        let as_logged = format!(
            "certificate signing request is denied, reason: {}",
            condition.message
        );
        catalogue::find(&as_logged, |rule| {
            rule.page.is_some_and(|page| page.code == CODE)
        })
    });
    Some(Match::new(
        page(),
        index,
        CsrDenied {
            newest,
            repeats,
            reason,
        },
    ))
}

impl Explanation<Infallible> for CsrDenied<'_> {
    fn severity(&self) -> Severity {
        if self.repeats {
            Severity::Error
        } else {
            Severity::Warning
        }
    }

    fn explain(&self) -> Draft {
        let first = self.newest[0];
        let nodes: BTreeSet<&str> = self.newest.iter().filter_map(|csr| csr.node()).collect();
        let mut draft = Draft::new(
            text!("The newest CSR of {} is denied", words::list(&nodes)),
            first
                .metadata
                .cite("status.conditions", text!("CSR {}", first.name())),
        );
        let node = |name: &&str| Kind::Node.subject(None, name);
        draft.subjects = nodes.iter().map(node).collect();
        draft
            .subjects
            .extend(self.newest.iter().map(|csr| csr.metadata.subject()));
        match &self.reason {
    Some(hit) => Listed { rule: hit.rule, captures: &hit.captures }.complete(draft),
    None => draft
        .why("A person or an add-on approver denied it. The CSR's condition says who, and why.")
        .impact("The kubelet does not get this certificate.")
        .step(Intent::collect(Need::Csrs)),
}
    }
}
