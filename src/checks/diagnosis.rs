//! From paths to one report: loads, runs the checks that were asked for, and sums them up.

use super::view::{Stage, View};
use super::{apiserver, csr};
use crate::checks::csr::Selection;
use crate::cluster::names::CLUSTER_API_NAMESPACE;
use crate::cluster::{Detail, File, Origin};
use crate::input::{self, Progress};
use crate::load::{self, Cluster, Dump, Overrides, Topics};
use crate::report::*;
use std::path::{Path, PathBuf};

/// What the user wants to know.
#[derive(Clone, Default)]
pub struct Question {
    pub topics: Topics,
    pub overrides: Overrides,
    pub selection: Selection,
    pub namespace: Option<String>,
    pub auth_config: Option<PathBuf>,
    pub kubernetes: Option<apiserver::Rules>,
}

pub fn diagnose(paths: &[PathBuf], question: &Question, progress: &Progress) -> Report {
    let names = || {
        paths
            .iter()
            .chain(&question.auth_config)
            .map(|path| path.display().to_string())
            .collect()
    };
    let trial = question
        .auth_config
        .as_deref()
        .map(|path| read_auth_config(path, paths.len()))
        .transpose();
    let loaded = trial.and_then(|trial| {
        Ok((
            load::load(paths, question.topics, &question.overrides, progress)
                .map_err(|error| error.message().to_string())?,
            trial,
        ))
    });
    match loaded {
        Ok((dump, trial)) => {
            let report = Report::new(Source {
                paths: names(),
                layout: dump.source.layout,
                collected_at: dump.source.collected_at,
            });
            let report = check(&dump, question, trial, report);
            // Freeing a large dump object by object takes longer than printing its report.
            std::thread::spawn(move || drop(dump));
            report
        }
        Err(error) => Report::unreadable(names(), error),
    }
}

fn read_auth_config(path: &Path, input: usize) -> Result<Origin, String> {
    let (text, ending) = match path == Path::new("-") {
        true => input::text::read(std::io::stdin().lock()),
        false => std::fs::File::open(path)
            .map_or_else(|error| (String::new(), Err(error)), input::text::read),
    };
    ending.map_err(|cause| {
        format!(
            "Cannot read {}: {cause}. --auth-config takes a file with an AuthenticationConfiguration, as JSON or YAML.",
            path.display()
        )
    })?;
    Ok(Origin::new(
        &File {
            input,
            path: input::name_of(path).into(),
        },
        1,
        &text,
    ))
}

fn check(dump: &Dump, question: &Question, trial: Option<Origin>, mut report: Report) -> Report {
    report.cluster = facts(&dump.cluster);
    report.hosted_clusters = dump
        .hosted
        .iter()
        .map(|cluster| HostedClusterFacts {
            name: cluster.hosted_name.clone().unwrap_or_default(),
            facts: facts(cluster),
        })
        .collect();
    let damage = dump
        .damage
        .iter()
        .filter(|damage| damage.topics.overlap(question.topics));
    report.gaps = damage
        .map(|damage| damage.gap())
        .chain(dump.passed_over.clone())
        .map(Gap::from)
        .collect();

    let outcome = |topic: Topic, report: &Report, is_collected: bool, is_open: bool| match () {
        () if report
            .findings
            .iter()
            .any(|finding| finding.topic == topic && finding.severity == Severity::Error) =>
        {
            Check::Faulty
        }
        () if is_open
            || dump.damage.iter().any(|damage| {
                damage.topics.has(topic) && (is_collected || damage.topics != Topics::Both)
            }) =>
        {
            Check::Inconclusive
        }
        () if is_collected => Check::Healthy,
        () => Check::NotCollected,
    };
    if question.topics.has(Topic::Csr) {
        let (mut is_collected, mut is_open) = (false, false);
        for diagnosis in [&dump.cluster]
            .into_iter()
            .chain(&dump.hosted)
            .map(|cluster| csr::diagnose(&View::new(cluster, Stage::Proposed), &question.selection))
        {
            (is_collected, is_open) = (
                is_collected || diagnosis.is_collected,
                is_open || diagnosis.is_open,
            );
            report
                .csrs
                .extend(diagnosis.rows.into_iter().map(Into::into));
            report
                .findings
                .extend(diagnosis.findings.into_iter().map(Into::into));
            report
                .gaps
                .extend(diagnosis.gaps.into_iter().map(Into::into));
        }
        if question.selection.is_narrow() && report.csrs.is_empty() && report.findings.is_empty() {
            is_open = true;
            report.gaps.push(Gap::new(
                "No CSR in the input has that name or node.",
                "Nothing was checked. CSRs are deleted within a day.",
                Some("oc get csr -o yaml > csr.yaml".into()),
            ));
        }
        report.checks.csr = Some(outcome(Topic::Csr, &report, is_collected, is_open));
    }
    if question.topics.has(Topic::Apiserver) {
        let diagnosis = apiserver::diagnose(
            dump,
            Stage::Proposed,
            apiserver::Request {
                cluster: question.namespace.as_deref(),
                trial: trial.as_ref(),
                rules: question.kubernetes,
            },
        );
        let is_open = diagnosis
            .rows
            .iter()
            .any(|row| row.verdict == ApiserverVerdict::Unknown);
        report.apiservers = diagnosis.rows.into_iter().map(Into::into).collect();
        report
            .findings
            .extend(diagnosis.findings.into_iter().map(Into::into));
        report
            .gaps
            .extend(diagnosis.gaps.into_iter().map(Into::into));
        report.checks.apiserver = Some(outcome(
            Topic::Apiserver,
            &report,
            !report.apiservers.is_empty(),
            is_open,
        ));
    }

    // A crashing apiserver may be why CSRs wait, but not the other way round.
    report
        .findings
        .sort_by_key(|finding| (finding.severity, finding.topic == Topic::Csr));
    report.status = match report.checks.csr.max(report.checks.apiserver) {
        Some(Check::Faulty) => Status::Faulty,
        // Text that speaks of something stuck, and shows nothing wrong, shows too little.
        Some(Check::Healthy) if !dump.mentions.something_stuck => Status::Healthy,
        _ => Status::Inconclusive,
    };
    if report.status == Status::Inconclusive {
        report
            .gaps
            .extend(nothing_to_go_on(dump, question, &report));
    }
    report
}

/// Says how to collect what an inconclusive report has nothing on.
fn nothing_to_go_on(dump: &Dump, question: &Question, report: &Report) -> Vec<Gap> {
    let mentions = dump.mentions;
    let is_wanted = |topic, is_mentioned: bool| {
        let is_thin = report.checks.of(topic) == Some(Check::NotCollected)
            || (mentions.something_stuck && report.checks.of(topic) == Some(Check::Healthy));
        is_thin
            && (is_mentioned
                || !(mentions.csrs || mentions.apiserver)
                || question.topics != Topics::Both)
    };
    let csr = Gap::new(
        "The input shows no CSR that the approver refuses, and is not known to hold all CSRs.",
        "Nothing can be said of why one is pending.",
        bridge::command(&csr::commands::collect_standalone()),
    );
    let place = question
        .namespace
        .as_ref()
        .map(|namespace| format!(" in namespace {namespace}"))
        .unwrap_or_default();
    let apiserver = Gap::new(
        format!("The input shows no failing kube-apiserver{place}, nor its configuration."),
        "Nothing can be said of why one crashes. For a hosted cluster, inspect its control plane's namespace.",
        Some("oc adm inspect clusteroperator/kube-apiserver".into()),
    );
    [
        is_wanted(Topic::Csr, mentions.csrs).then_some(csr),
        is_wanted(Topic::Apiserver, mentions.apiserver).then_some(apiserver),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn facts(cluster: &Cluster) -> ClusterFacts {
    let snapshot = &cluster.observed;
    let capi_namespace = if cluster.hosted_name.is_some() {
        &cluster.approver_namespace
    } else {
        CLUSTER_API_NAMESPACE
    };
    let machines = snapshot.machines.len() + snapshot.capi_machines.within(capi_namespace).count();
    let has_all_machines =
        snapshot.machines.is_complete() || snapshot.capi_machines.is_complete_in(capi_namespace);
    let has_whole_nodes = snapshot
        .nodes
        .iter()
        .any(|node| node.metadata.detail == Detail::Whole);
    ClusterFacts {
        id: cluster.id.clone(),
        release: View::new(cluster, Stage::Proposed)
            .release()
            .map(ToString::to_string),
        rules_assumed: csr::rules_of(&View::new(cluster, Stage::Proposed)).are_assumed,
        platform: cluster.platform.clone(),
        nodes: Some(snapshot.nodes.len())
            .filter(|_| has_whole_nodes || snapshot.nodes.is_complete()),
        machines: Some(machines).filter(|_| has_all_machines),
    }
}
