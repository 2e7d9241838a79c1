//! Adds the links to a diagnosis.

use std::collections::BTreeSet;

use super::input::Input;
use super::judge::{self, Judged};
use super::links::{CSR_SIGNER, LINKS, Link};
use super::{findings, pages, warnings};
use crate::checks::outcome::{Drafted, Outcome};
use crate::checks::view::{Stage, View};
use crate::checks::{Question, Report, damage, targets};
use crate::cluster::Kind;
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::finding::{Page, Topic};
use crate::load::{Cluster, Dump, Topics};
use crate::replay::tls::Fault;

/// Judges the links at the time of the dump, after all other checks. A link of a topic that was not
/// asked for is a finding only where it explains one.
pub fn add(
    dump: &Dump,
    stage: Stage,
    question: &Question,
    report: &mut Report,
    of_csrs: &mut Outcome,
    of_servers: &mut Outcome,
) {
    let has_servers = question.topics.has(Topic::Apiserver);
    let mut findings = Vec::new();
    for cluster in dump
        .clusters()
        .filter(|cluster| is_asked_for(cluster, question))
    {
        let view = View::new(cluster, stage);
        let input = Input::new(dump, &view, question.overrides.at);
        let judged = judge::all(&input, input.moment);
        report.certificates.add(&judged, &input);
        let mut broken = without_followers(judged.iter().collect(), &of_csrs.findings);
        if has_servers {
            broken.retain(|judged| !is_told_by_the_api_link(judged));
        }
        let causes = findings::of(&broken, &input).into_iter();
        for mut cause in causes.chain(warnings::named_for_api_int(&input)) {
            let absorbed = cause.absorb(&mut [&mut *of_csrs, &mut *of_servers], &input);
            redirect(report, &absorbed, &cause.finding);
            if !absorbed.is_empty() || question.topics.has(cause.finding.page.topic) {
                findings.push(cause.finding);
            }
        }
        if has_servers {
            findings.extend(warnings::near_their_end(&judged, &input));
        }
    }
    for finding in findings {
        let is_for_csrs = finding.page.topic == Topic::Csr && question.topics.has(Topic::Csr);
        if is_for_csrs || !has_servers {
            of_csrs.findings.push(finding);
        } else {
            of_servers.findings.push(finding);
        }
    }
    let lost = dump
        .damage
        .iter()
        .filter(|lost| lost.topics == Topics::Neither);
    report
        .gaps
        .extend(lost.map(|lost| damage::gap(lost, &targets::own(dump))));
}

/// Points the servers and nodes whose finding is gone to its cause.
fn redirect(report: &mut Report, absorbed: &[&Page], cause: &Drafted) {
    let cluster = &cause.draft.hosted_cluster;
    let servers = report
        .apiservers
        .iter_mut()
        .filter(|row| row.hosted_cluster == *cluster);
    let of_servers = servers
        .flat_map(|row| &mut row.instances)
        .map(|row| &mut row.walk);
    let joins = report
        .joins
        .iter_mut()
        .filter(|row| row.hosted_cluster == *cluster);
    for walk in joins.map(|row| &mut row.walk).chain(of_servers) {
        if absorbed.iter().any(|page| Some(page.code) == walk.code) {
            walk.code = Some(cause.page.code);
        }
    }
}

fn is_asked_for(cluster: &Cluster, question: &Question) -> bool {
    let Some(asked) = &question.namespace else {
        return true;
    };
    match &cluster.hosted_name {
        Some(name) => {
            *asked == cluster.approver_namespace
                || asked == name
                || name.rsplit('/').next() == Some(asked)
        }
        None => asked == APISERVER_NAMESPACE,
    }
}

/// A new host sees the same dates and names of the API's certificate as every other client.
pub fn is_told_by_the_api_link(judged: &Judged) -> bool {
    let is_shared =
        |other: &Link| other.page.code == pages::API.code && other.presents == judged.link.presents;
    judged.link.page.code != pages::API.code
        && LINKS.iter().any(is_shared)
        && judged.outcome.fault != Some(Fault::Untrusted)
}

/// The broken links, without the kubelets whose certificate follows from a broken signer, or from a pending CSR.
pub fn without_followers<'a>(
    mut judged: Vec<&'a Judged<'a>>,
    known: &[Drafted],
) -> Vec<&'a Judged<'a>> {
    judged.retain(|judged| judged.outcome.fault.is_some());
    let is_signer_broken = judged.iter().any(|judged| judged.offer.name == CSR_SIGNER);
    let problems = known.iter().filter(|finding| finding.is_problem());
    let subjects: BTreeSet<_> = problems
        .flat_map(|finding| &finding.draft.subjects)
        .collect();
    judged.retain(|judged| {
        judged.offer.kind != Kind::Node
            || !(is_signer_broken || subjects.contains(&judged.offer.subject()))
    });
    judged
}
