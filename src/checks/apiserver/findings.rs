//! Turns the incidents that share a cause into one finding.

use super::causes::{self, Explanation};
use super::incident::{Incident, is_replayable};
use super::instance::{Instance, revision};
use super::replay::Fault;
use super::{chain, edit};

use crate::report::bridge::APISERVER_CONTAINER;
use crate::report::{Evidence, Finding, PodState, Severity, Subject, words};

/// `incidents` share a fault, and the first is the worst.
pub fn of(incidents: &[&Incident], instances: &[Instance]) -> Option<Finding> {
    let first = *incidents.first()?;
    let (page, explain) = causes::of(first.fault)?;
    let Explanation {
        summary,
        evidence,
        mut fix,
        edits,
        references,
    } = explain(first);
    edit::try_out(edits, first.instance, &mut fix);

    let names = |wanted: fn(Option<PodState>) -> bool| -> Vec<&str> {
        incidents
            .iter()
            .map(|incident| incident.instance)
            .filter(|instance| wanted(instance.state) && !instance.name.is_empty())
            .map(|instance| instance.name)
            .collect()
    };
    let (failing, doomed) = (
        names(|state| state != Some(PodState::Ready)),
        names(|state| state == Some(PodState::Ready)),
    );
    let warning = match doomed.len() {
        _ if first.instance.state == Some(PodState::Ready) => String::new(),
        0 => String::new(),
        1 => "Warning: one old pod still serves, but reads the same files and will crash when it restarts.".into(),
        count => {
            format!("Warning: {count} old pods still serve, but read the same files and will crash when they restart.")
        }
    };
    let parts = [
        format!("{}: {summary}", lead(first, &failing)),
        quotation(first),
        warning,
    ];
    let summary = parts
        .iter()
        .filter(|part| !part.is_empty())
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(" ");

    let mut evidence = evidence
        .into_iter()
        .chain(first.observed.map(|crash| crash.evidence.clone()))
        .chain(pod_evidence(first.instance));
    let mut finding = Finding::new(
        page,
        first.severity,
        first.basis(),
        summary,
        evidence.next()?,
    );
    finding.cite(evidence);
    let reloads = incidents
        .iter()
        .flat_map(|incident| &incident.instance.logs)
        .filter_map(|log| log.failed_reload.as_ref());
    finding.cite(
        reloads
            .take(1)
            .map(|reload| reload.quote.old_cite("a running pod refused the same file")),
    );
    finding.reason = Some(page.code.to_owned()).filter(|_| first.fault != Fault::Unexplained);
    finding.hosted_cluster = first.plane.hosted_name();
    let namespace = Some(first.plane.namespace.clone()).filter(|namespace| !namespace.is_empty());
    let pods = failing.iter().chain(&doomed).map(|name| Subject {
        kind: "Pod",
        namespace: namespace.clone(),
        name: name.to_string(),
    });
    finding.subjects = pods
        .chain(
            first
                .plane
                .setting()
                .filter(|_| is_replayable(first.fault))
                .map(|setting| setting.object.old_subject()),
        )
        .collect();
    finding.impact.summary = impact(first, &doomed, instances);
    finding.chain = chain::of(first);
    (finding.fix, finding.references) = (fix, references);
    Some(finding)
}

fn lead(incident: &Incident, failing: &[&str]) -> String {
    let instance = incident.instance;
    let at_revision = instance
        .pod
        .and_then(revision)
        .map(|revision| format!(" at revision {revision}"))
        .unwrap_or_default();
    let (who, s) = match failing {
        [] => ("kube-apiserver".into(), "s"),
        [one] => (format!("Pod {one}{at_revision}"), "s"),
        several => (format!("Pods {}", words::list(several)), ""),
    };
    match instance.state {
        _ if incident.severity == Severity::Warning => {
            "Once its present fault is mended, kube-apiserver will stop at another".into()
        }
        _ if instance.is_on_trial() => "kube-apiserver would not start with this file".into(),
        _ if instance.is_what_if() && incident.observed.is_none() => {
            "kube-apiserver would not start with these objects".into()
        }
        Some(PodState::Ready) => {
            "kube-apiserver runs on what it read earlier, and will fail when it restarts".into()
        }
        Some(PodState::Crashing) => format!("{who} crash{}", if s.is_empty() { "" } else { "es" }),
        Some(PodState::Starting) => format!("{who} cannot start"),
        None => "kube-apiserver would not start".into(),
    }
}

fn quotation(incident: &Incident) -> String {
    let message = words::shortened(incident.message());
    match (incident.fault, incident.replayed, incident.observed) {
        (Fault::OomKilled | Fault::Unexplained, ..) => String::new(),
        (Fault::VolumeSourceMissing, ..) => format!("The kubelet's error: {message}."),
        (_, Some(_), Some(_)) => format!("Its log agrees: {message}."),
        (fault, None, _) if is_replayable(fault) && incident.instance.startup.outcome.is_ok() => {
            format!(
                "Its log says: {message}. The replay disagrees: it starts with the objects as they are now, so they \
                 may have changed since."
            )
        }
        (_, None, _) => format!("Its log says: {message}."),
        (_, Some(_), None) => format!("By the replay its error is: {message}."),
    }
}

fn pod_evidence(instance: &Instance) -> Option<Evidence> {
    let status = instance
        .pod
        .and_then(|pod| pod.indexed_status(|name| name == APISERVER_CONTAINER));
    match (status, instance.state) {
        (Some((index, status)), Some(PodState::Crashing)) => {
            let note = format!(
                "crashing, after {}",
                words::count(status.restart_count as usize, "restart")
            );
            Some(instance.object?.old_cite(
                &format!("status.containerStatuses[{index}].state.waiting.reason"),
                note,
            ))
        }
        _ => Some(
            instance
                .object?
                .old_cite("metadata.name", "the replay starts from this"),
        )
        .filter(|_| !instance.is_on_trial())
        .or_else(|| instance.cite_config("", "the configuration")),
    }
    .or_else(|| instance.cite_config("", "the configuration"))
}

fn impact(incident: &Incident, doomed: &[&str], instances: &[Instance]) -> String {
    let ready = instances
        .iter()
        .filter(|instance| instance.state == Some(PodState::Ready))
        .count();
    let shows_all_pods = incident
        .plane
        .snapshot
        .pods
        .is_complete_in(&incident.plane.namespace);
    match ready {
        _ if incident.instance.state.is_none() => {
            "A server that starts with this exits at once.".into()
        }
        0 if shows_all_pods => "No kube-apiserver is ready, so this cluster's API is down.".into(),
        0 => "This instance serves nothing. The input does not show whether others do.".into(),
        _ if doomed.len() == ready => format!(
            "The API depends on {}. Do not restart or evict them until this is fixed.",
            words::list(doomed)
        )
        .replace(
            "evict them",
            if ready == 1 { "evict it" } else { "evict them" },
        ),
        _ => format!(
            "{} of {} instances serve. Do not restart those until this is fixed: they may meet the same fault.",
            ready,
            instances.len()
        ),
    }
}
