//! From paths to one report: loads, runs the checks that were asked for, and sums them up.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::csr::{self, joins};
use super::outcome::{Drafted, Outcome};
use super::question::Question;
use super::report::{
    Check, ClusterFacts, HostedClusterFacts, ProposalResult, Report, Status, Update,
};
use super::stages::elsewhere;
use super::view::{Stage, View};
use super::{Checks, apiserver, certificates, damage, login, symptoms, targets, timeline};
use crate::advice::collect;
use crate::catalogue::Program;
use crate::cluster::names::CLUSTER_API_NAMESPACE;
use crate::cluster::{Detail, Origin};
use crate::finding::{Finding, Gap, Need, Severity, Topic, Untrusted};
use crate::input::Progress;
use crate::load::{self, Cluster, Dump, Error, Topics};

pub fn diagnose(paths: &[PathBuf], question: &Question, progress: &Progress) -> Report {
    let mut all_paths = paths.to_vec();
    all_paths.extend(question.auth_config.clone());
    match load_and_check(paths, question, progress) {
        Ok(report) => report,
        Err(error) => Report::unreadable(&all_paths, error),
    }
}

fn load_and_check(
    paths: &[PathBuf],
    question: &Question,
    progress: &Progress,
) -> Result<Report, Error> {
    let trial = match &question.auth_config {
        Some(path) => Some(load::auth_config(path, paths.len())?),
        None => None,
    };
    let dump = load::load(paths, question.topics, &question.overrides, progress)?;

    let mut report = match &question.login {
        Some(files) => check_login(&dump, question, files, trial.as_ref())?,
        None => check(&dump, Stage::Proposed, question, trial.as_ref()),
    };
    if let Some(path) = &question.auth_config {
        report.source.paths.push(Untrusted::new(path.display()));
    } else if question.login.is_none()
        && dump.clusters().any(|cluster| !cluster.proposal.is_empty())
    {
        let mut fixed = check(&dump, Stage::Observed, question, None).findings;
        fixed.retain(|finding| is_fixed(finding, &report));
        let mut clusters = dump.clusters();
        report.proposal = Some(ProposalResult {
            fixed,
            changes_objects: dump
                .clusters()
                .any(|cluster| cluster.proposal.objects().next().is_some()),
            update: clusters.find_map(|cluster| {
                Some(Update {
                    to: Untrusted::new(cluster.proposal.release.as_ref()?),
                    from: Untrusted::new(cluster.release.as_ref()?),
                })
            }),
        });
    }
    dump.discard();
    Ok(report)
}

/// A report that says only what was read.
fn blank_report(dump: &Dump, stage: Stage) -> Report {
    let journals = dump.sightings.hosts_of(Program::Kubelet);
    let mut report = Report {
        journals: journals.into_iter().map(Untrusted::new).collect(),
        source: dump.source.clone(),
        cluster: facts(&dump.cluster, stage),
        ..Report::default()
    };
    for cluster in &dump.hosted {
        if let Some(name) = &cluster.hosted_name {
            report.hosted_clusters.push(HostedClusterFacts {
                name: Untrusted::new(name),
                facts: facts(cluster, stage),
            });
        }
    }
    report
}

fn check_login(
    dump: &Dump,
    question: &Question,
    files: &login::LoginFiles,
    trial: Option<&Origin>,
) -> Result<Report, Error> {
    let request = question.apiserver_request(trial);
    let (logins, outcome) = login::diagnose(dump, request, files, question.overrides.at)?;
    let mut report = Report {
        logins,
        ..blank_report(dump, Stage::Proposed)
    };
    report.checks.apiserver = Some(add(&mut report, outcome, false));
    report.findings.sort_by_key(|finding| finding.severity);
    report.status = status(report.checks, false);
    let target = targets::own(dump);
    report
        .gaps
        .extend(dump.damage.iter().map(|lost| damage::gap(lost, &target)));
    Ok(report)
}

/// `seems_stuck` if text speaks of something stuck. With nothing wrong in it, it shows too little.
fn status(checks: Checks, seems_stuck: bool) -> Status {
    match checks.csr.max(checks.apiserver) {
        Some(Check::Faulty) => Status::Faulty,
        Some(Check::Healthy) if !seems_stuck => Status::Healthy,
        _ => Status::Inconclusive,
    }
}

pub(super) fn check(
    dump: &Dump,
    stage: Stage,
    question: &Question,
    trial: Option<&Origin>,
) -> Report {
    let mut report = blank_report(dump, stage);
    if question.is_about_certificates {
        return certificates::complete(report, dump, stage, question.overrides.at);
    }
    report.selection = question.selection.title();
    let target = targets::own(dump);
    for lost in dump
        .damage
        .iter()
        .filter(|lost| lost.topics.overlap(question.topics))
    {
        report.gaps.push(damage::gap(lost, &target));
    }
    report.gaps.extend(dump.passed_over.clone());
    report.gaps.extend(damage::dropped_lines(dump));

    let (mut of_csrs, mut of_servers) = (Outcome::default(), Outcome::default());
    if question.topics.has(Topic::Apiserver) {
        let diagnosis = apiserver::diagnose(dump, stage, question.apiserver_request(trial));
        (report.apiservers, of_servers) = (diagnosis.rows, diagnosis.outcome);
        symptoms::add(dump, Topic::Apiserver, &question.selection, &mut of_servers);
    }
    if question.topics.has(Topic::Csr) {
        let mut diagnosis = csr::diagnose(dump, stage, &question.selection);
        symptoms::add(
            dump,
            Topic::Csr,
            &question.selection,
            &mut diagnosis.outcome,
        );
        let known = joins::Known {
            of_csrs: &mut diagnosis.outcome,
            of_servers: &mut of_servers,
        };
        report.joins = joins::check(dump, stage, &question.selection, &diagnosis.requests, known);
        (report.csrs, report.nodes) = (diagnosis.rows, diagnosis.nodes);
        of_csrs = diagnosis.outcome;
    }
    certificates::add(
        dump,
        stage,
        question,
        &mut report,
        &mut of_csrs,
        &mut of_servers,
    );
    if question.topics.has(Topic::Csr) {
        report.checks.csr = Some(complete(&mut report, Topic::Csr, of_csrs, dump));
    }
    if question.topics.has(Topic::Apiserver) {
        report.checks.apiserver = Some(complete(&mut report, Topic::Apiserver, of_servers, dump));
    }

    report.elsewhere = elsewhere::of(dump, question.topics.has(Topic::Apiserver));
    // A reply about one hosted cluster must not tell of another tenant's.
    if question.namespace.is_some() {
        let is_asked_about = |name: &Option<Untrusted>| {
            report
                .apiservers
                .iter()
                .any(|row| row.hosted_cluster == *name)
        };
        report
            .elsewhere
            .retain(|row| is_asked_about(&row.hosted_cluster));
    }
    // A crashing apiserver may be why CSRs wait, but not the other way round.
    report.findings.sort_by_key(|finding| {
        (
            finding.severity,
            !finding.is_api_down,
            finding.page.topic == Topic::Csr,
        )
    });
    report.status = status(report.checks, dump.mentions.something_stuck);
    if report.status == Status::Inconclusive {
        let gaps = missing_topics(dump, question, &report);
        report.gaps.extend(gaps);
    }

    timeline::finish(&mut report.timeline, &report.findings);
    report
}

/// Adds the damage to a topic's outcome, and gives its result.
fn complete(report: &mut Report, topic: Topic, outcome: Outcome, dump: &Dump) -> Check {
    // A file that might have held anything does not make a topic relevant on its own.
    let is_damaged = dump.damage.iter().any(|damage| {
        damage.topics.has(topic) && (outcome.is_collected || damage.topics != Topics::Both)
    });
    add(report, outcome, is_damaged)
}

/// Moves a topic's findings and gaps into the report, and gives the topic's result.
fn add(report: &mut Report, outcome: Outcome, is_damaged: bool) -> Check {
    let has_error = outcome
        .findings
        .iter()
        .any(|finding| finding.severity == Severity::Error);
    report
        .findings
        .extend(outcome.findings.into_iter().map(Drafted::build));
    report.gaps.extend(outcome.gaps);
    report.timeline.extend(outcome.timeline);
    if has_error {
        Check::Faulty
    } else if outcome.is_open || is_damaged {
        Check::Inconclusive
    } else if outcome.is_collected {
        Check::Healthy
    } else {
        Check::NotCollected
    }
}

/// Whether a problem of the observed cluster is gone with the proposal, and has not just become
/// another.
fn is_fixed(observed: &Finding, proposed: &Report) -> bool {
    let topic = observed.page.topic;
    let subjects: BTreeSet<_> = observed.subjects.iter().collect();
    let is_successor = |other: &Finding| {
        other.hosted_cluster == observed.hosted_cluster
            && other.page.topic == topic
            && (other.page.code == observed.page.code
                || other
                    .subjects
                    .iter()
                    .any(|subject| subjects.contains(subject)))
    };
    let has_unknown_verdict = match topic {
        Topic::Csr => proposed.csrs.iter().any(|row| {
            row.hosted_cluster == observed.hosted_cluster
                && row.verdict == Some(csr::CsrVerdict::Unknown)
        }),
        Topic::Apiserver => proposed.apiservers.iter().any(|row| {
            row.hosted_cluster == observed.hosted_cluster
                && row.verdict == apiserver::ApiserverVerdict::Unknown
        }),
    };
    observed.is_problem() && !has_unknown_verdict && !proposed.problems().any(is_successor)
}

/// Says how to collect the topics that an inconclusive report has nothing on.
fn missing_topics(dump: &Dump, question: &Question, report: &Report) -> Vec<Gap> {
    let mentions = dump.mentions;
    // Where one topic has an open question, the reader did not come for the other.
    let has_open_question = report.checks.csr.max(report.checks.apiserver)
        == Some(Check::Inconclusive)
        && dump.damage.is_empty();
    let is_wanted = |topic, is_mentioned: bool| {
        let is_thin = match report.checks.of(topic) {
            Some(Check::NotCollected) => true,
            Some(Check::Healthy) => mentions.something_stuck,
            _ => false,
        };
        let names_no_topic = !mentions.csrs && !mentions.apiserver && !has_open_question;
        is_thin && (is_mentioned || names_no_topic || question.topics != Topics::Both)
    };
    let target = targets::own(dump);
    let mut gaps = Vec::new();
    if is_wanted(Topic::Csr, mentions.csrs) {
        gaps.push(csr::nothing_collected(&target));
    }
    if is_wanted(Topic::Apiserver, mentions.apiserver) {
        gaps.push(apiserver::nothing_collected(
            question.namespace.as_deref(),
            &target,
        ));
    }
    // One command collects both.
    if gaps.len() > 1 && target.is_openshift() {
        for gap in &mut gaps {
            gap.collect = Some(collect::step(Need::Everything, &target));
        }
    }
    gaps
}

fn facts(cluster: &Cluster, stage: Stage) -> ClusterFacts {
    let view = View::new(cluster, stage);
    let snapshot = &cluster.observed;
    let capi_namespace = if cluster.hosted_name.is_some() {
        &cluster.approver_namespace
    } else {
        CLUSTER_API_NAMESPACE
    };
    let machines = snapshot.machines.len() + snapshot.capi_machines.within(capi_namespace).count();
    let has_all_machines =
        snapshot.machines.is_complete() || snapshot.capi_machines.is_complete_in(capi_namespace);
    let has_nodes = snapshot.nodes.is_complete()
        || snapshot
            .nodes
            .iter()
            .any(|node| node.metadata.detail == Detail::Whole);
    ClusterFacts {
        id: cluster.id.as_ref().map(Untrusted::new),
        release: view.release().map(Untrusted::new),
        are_rules_assumed: csr::rules_of(&view).are_assumed,
        platform: cluster.platform.as_ref().map(Untrusted::new),
        distribution: cluster.distribution,
        nodes: has_nodes.then_some(snapshot.nodes.len()),
        machines: has_all_machines.then_some(machines),
    }
}
