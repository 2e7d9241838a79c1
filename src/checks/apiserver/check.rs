//! The kube-apiserver check: control planes, their servers, causes, findings, rows and gaps.

use super::control_plane::ControlPlane;
use super::replay::Rules;
use super::rows::{self, ApiserverRow, ApiserverVerdict};
use super::server::{Server, Servers};
use super::start_failure::{self, StartFailure};
use super::{causes, discovery, findings, gaps, servers};
use crate::checks::outcome::Outcome;
use crate::checks::view::{Stage, View};
use crate::cluster::Origin;
use crate::finding::{Gap, text, words};
use crate::load::Dump;
use std::collections::{HashMap, HashSet};

/// What the user asks about kube-apiserver.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// A control plane's namespace, or the name or namespace of HostedClusters.
    pub cluster: Option<&'a str>,
    /// An authentication configuration to try in place of each control plane's own.
    pub trial: Option<&'a Origin>,
    /// Plain Kubernetes' rules in place of the release's.
    pub rules: Option<Rules>,
}

/// What the check found.
#[derive(Default)]
pub struct Diagnosis {
    pub rows: Vec<ApiserverRow>,
    pub outcome: Outcome,
}

pub fn diagnose(dump: &Dump, stage: Stage, request: Request) -> Diagnosis {
    let view = View::new(&dump.cluster, stage);
    let observed = View::new(&dump.cluster, Stage::Observed);
    let observed_planes = if view.has_proposal() {
        discovery::control_planes(dump, &observed)
    } else {
        Vec::new()
    };
    let mut planes = discovery::control_planes(dump, &view);
    let mut diagnosis = Diagnosis::default();
    if let Some(wanted) = request.cluster {
        if !planes.is_empty() && !planes.iter().any(|plane| is_called(plane, wanted)) {
            diagnosis.outcome.miss(candidates(&planes, wanted));
        }
        planes.retain(|plane| is_called(plane, wanted));
    } else if planes.is_empty() && request.trial.is_some() {
        planes.push(ControlPlane::new(&view, None));
    }
    for plane in &planes {
        let rules_of =
            |plane: &ControlPlane| request.rules.unwrap_or(Rules::of(plane.release.as_ref()));
        let mut running = servers::of(plane, rules_of(plane));
        if let Some(before) = observed_planes
            .iter()
            .find(|before| before.namespace == plane.namespace)
        {
            let old = servers::of(before, rules_of(before)).into_iter();
            let mut by_name: HashMap<_, _> = old.map(|old| (old.seen.name, old.startup)).collect();
            for server in &mut running {
                server.before = by_name.remove(&server.seen.name);
            }
        }
        check(
            plane,
            rules_of(plane),
            &running,
            request.trial,
            &mut diagnosis,
        );
    }
    diagnosis
}

fn is_called(plane: &ControlPlane, wanted: &str) -> bool {
    plane.namespace() == Some(wanted)
        || plane.cluster_name().is_some_and(|name| {
            name.namespace == wanted || name.name == wanted || name.to_string() == wanted
        })
}

fn candidates(planes: &[ControlPlane], wanted: &str) -> Gap {
    let names = planes
        .iter()
        .filter_map(|plane| plane.hosted_name().or(plane.namespace.clone()));
    Gap::new(
        text!("No control plane is called {}.", wanted),
        text!("The collected data has {}.", words::long_list(names)),
    )
}

fn check<'a>(
    plane: &'a ControlPlane<'a>,
    rules: Rules,
    running: &'a [Server<'a>],
    trial: Option<&'a Origin>,
    diagnosis: &mut Diagnosis,
) {
    let on_trial = trial.map(|config| servers::on_trial(plane, rules, config));
    let judged: Vec<&Server> = match &on_trial {
        Some(server) => [server]
            .into_iter()
            .chain(
                running
                    .iter()
                    .filter(|server| crashes_with_any_config(server)),
            )
            .collect(),
        None => running.iter().collect(),
    };
    let mut failures = start_failure::all(&judged);
    // A second fault of a running pod lies in the configuration that is being replaced.
    failures.retain(|failure| trial.is_none() || !failure.is_latent);
    let matches: Vec<_> = failures.iter().filter_map(causes::of_failure).collect();
    let mut reported = HashSet::new();
    for found in matches
        .iter()
        .filter(|found| reported.insert(found.page.code))
    {
        let alike: Vec<&StartFailure> = matches
            .iter()
            .filter(|other| other.is(found.page))
            .map(|other| other.input)
            .collect();
        diagnosis
            .outcome
            .findings
            .push(findings::of_failure(found, &alike, running));
    }
    let servers = Servers {
        plane,
        all: &judged,
    };
    diagnosis.outcome.findings.extend(
        causes::of_running(&servers, trial.is_some())
            .iter()
            .map(findings::of_running),
    );

    if !judged.is_empty() {
        let row = rows::of(plane, rules, running, &judged, matches.first());
        diagnosis
            .outcome
            .gaps
            .extend(gaps::of(plane, &row, &judged, &failures));
        diagnosis.outcome.is_collected = true;
        diagnosis.outcome.is_open |= row.verdict == ApiserverVerdict::Unknown;
        diagnosis.rows.push(row);
    } else if plane.logs.iter().any(|log| log.ends_in_failed_dials()) {
        diagnosis.outcome.is_open = true;
    } else if plane.hosted.is_some() {
        diagnosis.outcome.gaps.push(gaps::no_servers(plane));
    }
}

/// Whether a pod crashes for a reason that a trial of another configuration neither repeats nor
/// cures.
fn crashes_with_any_config(server: &Server) -> bool {
    let replayed = server.startup.failure();
    match &server.seen.crash {
        _ if !server.is_crashing() => false,
        Some(crash) => {
            !crash.failure.fault.is_in_auth_config()
                && replayed.is_none_or(|replayed| !replayed.is_like(&crash.failure))
        }
        None => replayed.is_none(),
    }
}
