//! Cites symptoms in the findings that the objects and the replays gave.

use std::collections::BTreeSet;

use super::symptom::Symptom;
use crate::checks::outcome::Drafted;
use crate::cluster::Kind;
use crate::cluster::names::display_name;
use crate::finding::{Area, Basis, Draft, Exhibit, Impact, Purpose, Topic, text};

pub const MOST_CITED: usize = 4;

/// Cites each symptom in the finding that explains it, and gives the others.
pub fn cite<'a>(findings: &mut [Drafted], symptoms: Vec<Symptom<'a>>) -> Vec<Symptom<'a>> {
    let nodes_of = |finding: &Drafted| -> BTreeSet<String> {
        let nodes = finding
            .draft
            .subjects
            .iter()
            .filter(|subject| subject.kind == Kind::Node.name());
        nodes
            .map(|node| display_name(&node.name.to_string()).into())
            .collect()
    };
    let problems = findings.iter_mut().filter(|finding| finding.is_problem());
    let mut problems: Vec<_> = problems
        .map(|finding| (nodes_of(finding), 0, finding))
        .collect();
    let mut unexplained = Vec::new();
    for symptom in symptoms {
        let rule = symptom.sighting.rule;
        let host = symptom.short_host();
        // An address that no Node is known to have may be that of any.
        let is_nameless = host.is_empty() || host.parse::<std::net::IpAddr>().is_ok();
        let explains = |nodes: &BTreeSet<String>, finding: &Drafted| {
            let is_other_certificate = purpose(&finding.draft)
                .zip(rule.certificate)
                .is_some_and(|(one, other)| one != other);
            let is_its_subject = match finding.page.topic {
                Topic::Csr => is_nameless || nodes.contains(host),
                Topic::Apiserver => {
                    is_about_an_outage(&finding.draft) && finding.severity <= symptom.severity()
                }
            };
            // An expiry says more than a finding that knows no cause.
            let says_more =
                rule.area == Some(Area::Certificates) && finding.page.area == Area::Unknown;
            rule.symptom_of == Some(finding.page.topic)
                && is_its_subject
                && !is_other_certificate
                && !says_more
        };
        let Some((nodes, cited, finding)) = problems
            .iter_mut()
            .find(|(nodes, _, finding)| explains(nodes, finding))
        else {
            unexplained.push(symptom);
            continue;
        };
        *cited += 1;
        if *cited <= MOST_CITED {
            finding.draft.cite(symptom.cite());
        }
        if rule.certificate == Some(Purpose::Serving)
            && rule.error_after.is_some()
            && nodes.contains(host)
        {
            finding.draft.impact = Some(Impact::new(text!(
                "oc logs, oc exec and metrics fail on {} now, because its kubelet has no serving certificate.",
                host
            )));
        }
    }
    unexplained
}

/// A fault such as a refused login explains no failed connection.
fn is_about_an_outage(draft: &Draft) -> bool {
    draft.stops_the_server || draft.can_keep_unready || draft.basis == Some(Basis::Status)
}

fn purpose(draft: &Draft) -> Option<Purpose> {
    match &draft.exhibit {
        Some(Exhibit::Request {
            approval: Some(advice),
            ..
        }) => advice.purpose,
        _ => None,
    }
}
