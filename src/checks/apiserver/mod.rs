//! Why kube-apiserver crashes: follows the setting to the mounted file, replays start-up, and weighs that
//! against logs and statuses.

pub mod causes;
mod chain;
mod crash;
mod edit;
mod evidence;
mod files;
mod findings;
mod flags;
mod given;
mod incident;
mod instance;
mod plane;
mod replay;

pub use replay::Rules;

use crate::cluster::Origin;
use crate::load::Dump;
use crate::report::bridge::APISERVER_CONTAINER;
use crate::report::{
    ApiserverRow, ApiserverVerdict, Finding, Gap, PodRow, PodState, Severity, shell, words,
};
use incident::Incident;
use instance::Instance;
use plane::Plane;
use replay::{Fault, Stop};

#[derive(Clone, Default)]
pub struct Request {
    /// Only the control plane in this namespace, or those of the HostedClusters there.
    pub namespace: Option<String>,
    /// An authentication configuration to try in place of each plane's own.
    pub trial: Option<Origin>,
    /// Plain Kubernetes' rules in place of the release's.
    pub rules: Option<Rules>,
}

#[derive(Default)]
pub struct Diagnosis {
    pub rows: Vec<ApiserverRow>,
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
}

pub fn diagnose(dump: &Dump, request: &Request) -> Diagnosis {
    let mut planes = plane::find(dump);
    if let Some(wanted) = &request.namespace {
        let is_home = |plane: &Plane| {
            plane
                .hosted
                .as_ref()
                .and_then(|hosted| hosted.cluster_name())
                .is_some_and(|name| name.namespace == wanted)
        };
        planes.retain(|plane| plane.namespace == *wanted || is_home(plane));
    } else if planes.is_empty() && request.trial.is_some() {
        planes.push(Plane::none(
            &dump.cluster.snapshot,
            dump.cluster.release.clone(),
            dump.cluster.now,
        ));
    }

    let mut diagnosis = Diagnosis::default();
    for plane in &planes {
        let rules = request.rules.unwrap_or(Rules::of(plane.release.as_ref()));
        let running = instance::all(plane, rules);
        let on_trial = request
            .trial
            .as_ref()
            .map(|config| [instance::on_trial(plane, rules, config)]);
        let judged = on_trial.as_ref().map_or(&running[..], |trial| &trial[..]);
        let incidents = incident::all(plane, judged);

        let mut faults: Vec<Fault> = Vec::new();
        for incident in &incidents {
            if !faults.contains(&incident.fault) {
                faults.push(incident.fault);
                let alike: Vec<&Incident> = incidents
                    .iter()
                    .filter(|other| other.fault == incident.fault)
                    .collect();
                diagnosis.findings.extend(findings::of(&alike, judged));
            }
        }
        diagnosis.findings.extend(causes::standing(plane, judged));
        if !judged.is_empty() {
            let row = row(plane, rules, &running, judged, &incidents);
            diagnosis.gaps.extend(gaps(plane, &row, judged, &incidents));
            diagnosis.rows.push(row);
        } else if plane.hosted.is_some() {
            let what = format!(
                "The control plane in {} is not in the input.",
                plane.namespace
            );
            diagnosis.gaps.push(Gap::new(
                what,
                "Its kube-apiserver is not checked.",
                Some(inspect_command(plane)),
            ));
        }
    }
    diagnosis
}

fn row(
    plane: &Plane,
    rules: Rules,
    running: &[Instance],
    judged: &[Instance],
    incidents: &[Incident],
) -> ApiserverRow {
    let worst = incidents
        .first()
        .filter(|incident| incident.severity == Severity::Error);
    // A ready pod settles what the replay leaves open, unless the question is about other objects than it read.
    let starts = |instance: &Instance| match (instance.state, &instance.startup.outcome) {
        _ if instance.is_what_if() || instance.state.is_none() => instance.startup.outcome.is_ok(),
        (state, _) => state == Some(PodState::Ready),
    };
    let verdict = match worst {
        Some(_) => ApiserverVerdict::Crashes,
        None if judged
            .iter()
            .any(|instance| incident::is_contradicted(plane, instance, judged)) =>
        {
            ApiserverVerdict::Unknown
        }
        None if judged.iter().any(starts) => ApiserverVerdict::Starts,
        None => ApiserverVerdict::Unknown,
    };
    let pods = running
        .iter()
        .filter(|instance| !instance.name.is_empty())
        .filter_map(|instance| {
            Some(PodRow {
                name: instance.name.into(),
                node: instance.pod.and_then(|pod| pod.spec.node_name.clone()),
                revision: instance.pod.and_then(instance::revision),
                state: instance.state?,
                restarts: instance
                    .pod
                    .and_then(|pod| pod.indexed_status(|name| name == APISERVER_CONTAINER))
                    .map(|(_, status)| status.restart_count),
            })
        });
    let worst = worst.filter(|incident| incident.fault != Fault::Unexplained);
    ApiserverRow {
        namespace: Some(plane.namespace.clone()).filter(|namespace| !namespace.is_empty()),
        hosted_cluster: plane.hosted_name(),
        verdict,
        reason: worst
            .and_then(|incident| causes::of(incident.fault))
            .map(|(page, _)| page.code),
        errors: worst
            .and_then(|incident| {
                incident
                    .failure()
                    .filter(|failure| failure.errors.iter().any(|error| error.field.is_some()))
                    .or(incident.replayed)
                    .or(incident.failure())
            })
            .map(|failure| failure.errors.clone())
            .unwrap_or_default(),
        pods: pods.collect(),
        external_oidc: judged
            .iter()
            .filter_map(|instance| Some(!instance.startup.config.as_ref()?.jwt.is_empty()))
            .max(),
        kubernetes: rules.to_string(),
        rules_assumed: rules.are_assumed,
    }
}

fn inspect_command(plane: &Plane) -> String {
    match (&*plane.namespace, plane.is_hosted()) {
        ("", true) => "oc adm inspect ns/CONTROL_PLANE_NAMESPACE".into(),
        (namespace, true) => format!(
            "oc adm inspect {}",
            shell::quote(&format!("ns/{namespace}"))
        ),
        _ => "oc adm inspect clusteroperator/kube-apiserver".into(),
    }
}

fn gaps(
    plane: &Plane,
    row: &ApiserverRow,
    judged: &[Instance],
    incidents: &[Incident],
) -> Vec<Gap> {
    let whose = if plane.namespace.is_empty() {
        "kube-apiserver".into()
    } else {
        format!("kube-apiserver in {}", plane.namespace)
    };
    let mut gaps = Vec::new();
    let doubt = judged.iter().find_map(|instance| {
        if let Err(Stop::Unknown(why)) = &instance.startup.outcome {
            Some(why)
        } else {
            None
        }
    });
    let needs_no_replay = |incident: &Incident| {
        incident.fault != Fault::Unexplained && !incident::is_replayable(incident.fault)
    };
    let is_settled = row.verdict == ApiserverVerdict::Starts
        || incidents
            .iter()
            .any(|incident| incident.replayed.is_some() || needs_no_replay(incident));
    if let Some(why) = doubt.filter(|_| !is_settled) {
        let collect = Some(inspect_command(plane)).filter(|_| why.starts_with("the input"));
        gaps.push(Gap::new(
            format!("The start of {whose} cannot be replayed in full: {why}."),
            "Only a real start, or its log, can tell.",
            collect,
        ));
    } else if row.verdict == ApiserverVerdict::Unknown
        && judged
            .iter()
            .all(|instance| instance.state == Some(PodState::Starting))
    {
        gaps.push(Gap::new(
            format!("No pod of {whose} is ready, and none has crashed."),
            "Its configuration passes the replay, so it may only be starting.",
            Some(inspect_command(plane)),
        ));
    }
    if let Some((instance, failure)) = judged
        .iter()
        .filter(|instance| incident::is_contradicted(plane, instance, judged))
        .find_map(|instance| Some((instance, instance.startup.failure()?)))
    {
        let what = format!(
            "The replay and pod {} disagree: it is ready, yet by the replay it stops at: {}.",
            instance.name,
            words::shortened(&failure.message)
        );
        gaps.push(Gap::new(
            what,
            "Its build may have other rules than mgwhy's, or the input may lack an object.",
            None,
        ));
    }
    if row.rules_assumed
        && row.external_oidc == Some(true)
        && incidents.iter().all(|incident| incident.observed.is_none())
    {
        let why = plane
            .release
            .as_ref()
            .map_or("The release is not known".into(), |release| {
                format!("Release {release} was not recorded")
            });
        let what = format!(
            "{why}, so the rules of Kubernetes {} are assumed for {whose}.",
            row.kubernetes
        );
        gaps.push(Gap::new(
            what,
            "The real server may decide otherwise; --release or --kubernetes sets others.",
            None,
        ));
    }
    gaps
}
