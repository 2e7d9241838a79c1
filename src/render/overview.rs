//! The sentences about a report as a whole that the formats for people share.

use crate::report::*;
use std::collections::BTreeMap;

/// `must-gather · OpenShift 4.11.2 on GCP · 6 nodes · collected 2022-09-02 10:52 UTC`
pub fn headline(report: &Report) -> String {
    // A HyperShift dump is about its one hosted cluster, not about the cluster that hosts it.
    let sole_guest = report
        .hosted_clusters
        .first()
        .filter(|_| report.hosted_clusters.len() == 1 && report.cluster.release.is_none());
    let facts = sole_guest.map_or(&report.cluster, |hosted| &hosted.facts);
    let release = facts
        .release
        .as_ref()
        .map(|release| format!("OpenShift {release}"));
    let parts = [
        Some(report.source.layout.map_or_else(
            || report.source.paths.join(", "),
            |layout| layout.to_string(),
        )),
        sole_guest.map(|hosted| hosted.name.clone()),
        [
            release,
            facts
                .platform
                .as_ref()
                .map(|platform| format!("on {platform}")),
        ]
        .into_iter()
        .flatten()
        .reduce(|a, b| format!("{a} {b}")),
        facts.nodes.map(|nodes| words::count(nodes, "node")),
        Some(words::count(report.hosted_clusters.len(), "hosted cluster"))
            .filter(|_| sole_guest.is_none() && !report.hosted_clusters.is_empty()),
        report.source.collected_at.map(words::time),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// One line for the CSRs and one for each control plane.
pub fn tallies(report: &Report) -> Vec<String> {
    let mut states: BTreeMap<CsrState, usize> = BTreeMap::new();
    report
        .csrs
        .iter()
        .for_each(|row| *states.entry(row.state).or_default() += 1);
    let counts: Vec<String> = states
        .iter()
        .map(|(state, count)| format!("{count} {state}"))
        .collect();
    let csrs = report.checks.csr.map(|check| match (check, &counts[..]) {
        (Check::Healthy, []) if report.source.layout != Some(Layout::Text) => "CSRs: none.".into(),
        (_, []) => "CSRs: not in the input.".into(),
        _ if !states.contains_key(&CsrState::Pending) => {
            format!("CSRs: none pending; {}.", counts.join(", "))
        }
        _ => format!("CSRs: {}.", counts.join(", ")),
    });
    let absent = report
        .checks
        .apiserver
        .filter(|_| report.apiservers.is_empty())
        .map(|_| "kube-apiserver: not in the input.".into());
    csrs.into_iter()
        .chain(absent)
        .chain(report.apiservers.iter().map(apiserver))
        .collect()
}

fn apiserver(row: &ApiserverRow) -> String {
    let ready = row
        .pods
        .iter()
        .filter(|pod| pod.state == PodState::Ready)
        .count();
    let parts = [
        Some(format!("{ready} of {} ready", row.pods.len())).filter(|_| !row.pods.is_empty()),
        match row.verdict {
            ApiserverVerdict::Crashes => Some(format!(
                "fails to start ({})",
                row.reason.unwrap_or("cause unknown")
            )),
            ApiserverVerdict::Starts if row.pods.is_empty() || ready < row.pods.len() => Some(
                format!("starts, by the rules of Kubernetes {}", row.kubernetes),
            ),
            ApiserverVerdict::Starts => None,
            ApiserverVerdict::Unknown => Some("cannot tell whether it starts".into()),
        },
        row.external_oidc
            .filter(|_| row.verdict != ApiserverVerdict::Crashes)
            .map(|is_set| {
                if is_set {
                    "external OIDC"
                } else {
                    "no external OIDC"
                }
                .into()
            }),
    ];
    let whose = row
        .hosted_cluster
        .as_ref()
        .map(|name| format!(" of {name}"))
        .unwrap_or_default();
    format!(
        "kube-apiserver{whose}: {}.",
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

/// What the trial of a fix gave.
pub fn trial(fix: &Fix) -> Option<String> {
    let assuming = fix
        .assumes
        .as_ref()
        .map(|assumption| format!(", assuming {assumption}"))
        .unwrap_or_default();
    fix.outcome
        .as_ref()
        .map(|outcome| format!("Replayed{assuming}: {outcome}."))
}

/// The cells of the table of requested names.
pub fn name_cells(name: &NameComparison) -> [String; 4] {
    let known = |cell: &Option<String>| cell.clone().unwrap_or("?".into());
    let in_certificate = name
        .in_current_certificate
        .map_or("?", |is_in| if is_in { "yes" } else { "no" });
    [
        name.name.clone(),
        known(&name.machine),
        known(&name.node),
        in_certificate.into(),
    ]
}
