//! The sentences about a report as a whole that the formats for people share.

use std::collections::{BTreeMap, BTreeSet};

use crate::advice::distributions;
use crate::checks::apiserver::{ApiserverRow, ApiserverVerdict};
use crate::checks::login::LoginRow;
use crate::checks::{ChangeState, Check, ClusterFacts, Comparison, Report, Status};
use crate::cluster::{CsrState, PodState};
use crate::finding::{Severity, Text, Untrusted, text, words};
use crate::load::{Layout, Source};

const MOST_ISSUERS: usize = 3;
/// From this many control planes on, they are counted and not listed.
const COUNTED_FROM: usize = 5;

/// A HyperShift dump with one hosted cluster is about that cluster, not about the cluster that
/// hosts it.
pub fn sole_guest(report: &Report) -> Option<&Untrusted> {
    let [guest] = &report.hosted_clusters[..] else {
        return None;
    };
    let mut problems = report.problems().peekable();
    let is_about_guest = if problems.peek().is_some() {
        problems.all(|finding| finding.hosted_cluster.is_some())
    } else {
        report.cluster.release.is_none()
    };
    is_about_guest.then_some(&guest.name)
}

/// `OpenShift 4.11.2 on GCP`.
pub fn product(facts: &ClusterFacts) -> Option<String> {
    if let Some(profile) = facts.distribution.and_then(distributions::profile) {
        return Some(format!("{}, not OpenShift", profile.name));
    }
    Some(format!("OpenShift {}", release_and_platform(facts)?))
}

fn release_and_platform(facts: &ClusterFacts) -> Option<String> {
    // The platform of a user-provisioned cluster is called None.
    let platform = facts
        .platform
        .as_ref()
        .map(|platform| match platform.to_string().as_str() {
            "None" | "External" => format!("platform {platform}"),
            _ => platform.to_string(),
        });
    match (&facts.release, platform) {
        (Some(release), Some(platform)) => Some(format!("{release} on {platform}")),
        (Some(release), None) => Some(release.to_string()),
        (None, Some(platform)) => Some(format!("on {platform}")),
        (None, None) => None,
    }
}

/// `must-gather of 2022-09-02 10:52 UTC`.
pub fn input(source: &Source) -> String {
    let kind = match source.layout {
        Some(Layout::MustGather) if source.is_plug_in => "a plug-in's must-gather",
        Some(Layout::MustGather) => "must-gather",
        Some(Layout::MustGatherClean) => "masked must-gather",
        Some(Layout::Hypershift) => "HyperShift dump",
        Some(Layout::GatherExtra) => "gather-extra",
        Some(Layout::Inspect) => "oc adm inspect",
        Some(Layout::Insights) => "Insights archive",
        Some(Layout::LogBundle) => "installer's log-bundle",
        Some(Layout::Sosreport) => "sosreport",
        Some(Layout::NodeFiles) => "files from a node",
        Some(Layout::OcGet) => "output of oc get",
        Some(Layout::Text) => "pasted text or log files",
        None => "authentication configuration",
    };
    match source.collected_at {
        Some(time) => format!("{kind} of {}", words::time(time)),
        None => kind.into(),
    }
}

/// The items of the first line.
pub fn header(report: &Report) -> Vec<String> {
    let guest = sole_guest(report);
    let mut items = Vec::new();
    match guest {
        Some(name) => {
            items.push(format!("Hosted cluster {name}"));
            items.extend(release_and_platform(report.facts_of(guest)));
        }
        None => items.extend(product(&report.cluster)),
    }
    if guest.is_none() && !report.hosted_clusters.is_empty() {
        items.push(words::count(report.hosted_clusters.len(), "hosted cluster").to_string());
    }
    let is_assumed = report.cluster.distribution.is_none() && report.source.layout.is_some();
    if is_assumed && items.is_empty() {
        items.push("distribution unknown".into());
    }
    items.push(input(&report.source));
    items
}

/// What became of the input's files.
pub fn ledger(report: &Report) -> Text {
    let ledger = report.source.ledger;
    let in_gaps = report.gaps.iter().filter_map(|gap| gap.file.as_ref());
    text!(
        "Files: {} read, {} named in a gap, and {} and {} passed over because no check needs them.",
        ledger.read,
        in_gaps.collect::<BTreeSet<_>>().len(),
        words::count(ledger.passed_over, "file"),
        words::count(ledger.folders_passed_over, "folder")
    )
}

/// Says that the report is not about the cluster as it is.
pub fn assumption(report: &Report) -> Option<Text> {
    let proposal = report.proposal.as_ref()?;
    let Some(update) = &proposal.update else {
        return Some("This report assumes that your change is applied.".into());
    };
    let also = if proposal.changes_objects {
        ", and that your change is applied"
    } else {
        ""
    };
    Some(text!(
        "This report assumes release {} in place of {}{}.",
        update.to,
        update.from,
        also
    ))
}

/// What a proposal changes.
pub fn proposal(report: &Report) -> Option<Text> {
    let fixed = &report.proposal.as_ref()?.fixed;
    let intro = assumption(report)?;
    if fixed.is_empty() {
        return Some(text!("{} The change fixes no finding.", intro));
    }
    let names = fixed.iter().map(|finding| match &finding.hosted_cluster {
        Some(cluster) => text!("{} in {}", finding.page.code, cluster),
        None => finding.page.code.into(),
    });
    Some(text!(
        "{} In simulation the change fixes {}.",
        intro,
        words::list(names)
    ))
}

/// `1 error: ca-is-path. 2 warnings: ….`, or why there is none.
pub fn result(report: &Report) -> Vec<Text> {
    let tally = |severity, noun| {
        let mut count = 0;
        let mut codes = Vec::new();
        for finding in report
            .findings
            .iter()
            .filter(|finding| finding.severity == severity)
        {
            count += 1;
            if !codes.contains(&finding.page.code) {
                codes.push(finding.page.code);
            }
        }
        let codes = match codes[..] {
            [] => return None,
            [worst, _, _, ..] => text!("{} and {} other causes", worst, codes.len() - 1),
            _ => words::list(codes),
        };
        Some(text!("{}: {}.", words::count(count, noun), codes))
    };
    let warnings = tally(Severity::Warning, "warning");
    with_verdict(report, tally(Severity::Error, "error"), warnings)
}

/// The result without codes: `1 error. 2 warnings.`
pub fn plain_result(report: &Report) -> Text {
    let tally = |severity, noun| {
        let problems = report.problems();
        let count = problems.filter(|one| one.severity == severity).count();
        (count > 0).then(|| text!("{}.", words::count(count, noun)))
    };
    let errors = tally(Severity::Error, "error");
    let sentences = with_verdict(report, errors, tally(Severity::Warning, "warning"));
    Text::join(&sentences, " ")
}

/// The sentences on the errors, the warnings and the changes. With no error, the first says how
/// much that proves.
fn with_verdict(report: &Report, errors: Option<Text>, warnings: Option<Text>) -> Vec<Text> {
    let first = match errors {
        Some(errors) => errors,
        None if warnings.is_none() && has_unknown_change(report) => {
            "Cannot tell whether the earlier faults are fixed.".into()
        }
        None if report.status != Status::Healthy => "Cannot tell: more data is needed.".into(),
        None if warnings.is_some() => "No errors.".into(),
        None => text!(
            "No {} fault found{}.",
            checked_topics(report),
            scope(report)
        ),
    };
    let changes = report.comparison.as_ref().and_then(count_changes);
    [first].into_iter().chain(warnings).chain(changes).collect()
}

fn has_unknown_change(report: &Report) -> bool {
    let comparison = report.comparison.as_ref();
    comparison.is_some_and(Comparison::has_unknown_change)
}

/// `CSR or kube-apiserver`. An all-clear says nothing of the rest of the cluster.
pub fn checked_topics(report: &Report) -> &'static str {
    match (report.checks.csr, report.checks.apiserver) {
        (Some(Check::Healthy), Some(Check::Healthy)) => "CSR or kube-apiserver",
        (Some(Check::Healthy), _) => "CSR",
        _ if report.certificates.forecast.is_some() => "certificate",
        _ if !report.logins.is_empty() => "login",
        _ => "kube-apiserver",
    }
}

/// ` for node worker-3`, where the report is not about all.
pub fn scope(report: &Report) -> Text {
    report
        .selection
        .as_ref()
        .map_or("".into(), |selection| text!(" for {}", selection))
}

/// People would take "healthy" for a verdict on the whole cluster.
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Healthy => "no error found",
        Status::Inconclusive => "inconclusive",
        Status::Faulty => "faulty",
        Status::Unreadable => "unreadable",
    }
}

/// `Changes: 1 unknown, 20 fixed.`
fn count_changes(comparison: &Comparison) -> Option<Text> {
    let by_state = comparison
        .changes
        .chunk_by(|one, other| one.state == other.state);
    let counts: Vec<Text> = by_state
        .map(|alike| match alike[0].state {
            ChangeState::Remains => text!("{} remaining", alike.len()),
            state => text!("{} {}", alike.len(), state),
        })
        .collect();
    (!counts.is_empty()).then(|| text!("Changes: {}.", Text::join(&counts, ", ")))
}

/// The topic that a whole dump lacks. Nobody expects both topics in a paste.
pub fn not_collected(report: &Report) -> Option<Text> {
    let is_paste = matches!(report.source.layout, Some(Layout::Text | Layout::OcGet));
    if is_paste && report.status != Status::Healthy {
        return None;
    }
    match (report.checks.csr, report.checks.apiserver) {
        (Some(Check::NotCollected), Some(Check::NotCollected)) => None,
        (Some(Check::NotCollected), _) => Some("Not collected: CSRs.".into()),
        (_, Some(Check::NotCollected)) => Some("Not collected: kube-apiserver.".into()),
        _ => None,
    }
}

/// One sentence for the CSRs, and one for each control plane unless they are many and `is_brief`.
pub fn tallies(report: &Report, is_brief: bool) -> Vec<Text> {
    let mut lines: Vec<Text> = csrs(report).into_iter().collect();
    if is_brief && report.apiservers.len() >= COUNTED_FROM {
        let rows = report.apiservers.iter();
        let starting = rows.filter(|row| row.verdict == ApiserverVerdict::Starts);
        lines.push(text!(
            "kube-apiserver: starts in {} of {} control planes.",
            starting.count(),
            report.apiservers.len()
        ));
    } else {
        for row in &report.apiservers {
            lines.push(apiserver(row));
            if row.verdict == ApiserverVerdict::Starts {
                lines.extend(row.issuers.iter().take(MOST_ISSUERS).cloned());
            }
        }
    }
    if report.certificates.forecast.is_some() {
        lines.push(text!(
            "Certificates: {} checked.",
            words::count(report.certificates.rows.len(), "link")
        ));
    }
    lines.extend(report.logins.iter().flat_map(|row| login(row, is_brief)));
    lines.extend(journals(report));
    lines.extend(plug_in(report));
    lines
}

/// Why a must-gather has nothing on a topic.
pub fn plug_in(report: &Report) -> Option<Text> {
    let topics = [report.checks.csr, report.checks.apiserver];
    let sentence = "This must-gather was made with a plug-in's --image. The default one is needed.";
    (report.source.is_plug_in && topics.contains(&Some(Check::NotCollected)))
        .then(|| sentence.into())
}

/// Says that a journal was read, since one without a fault leaves no other trace.
fn journals(report: &Report) -> Option<Text> {
    let hosts = match &report.journals[..] {
        [] => return None,
        [only] if *only == Untrusted::new("") => "".into(),
        [only] => text!(" of {}", only),
        several => text!(" of {} hosts", several.len()),
    };
    let is_quiet = report.findings.is_empty() && report.checks.csr.is_some();
    let result = if is_quiet {
        ", and no known message in it shows a current fault"
    } else {
        ""
    };
    Some(text!("Kubelet's journal{}: read{}.", hosts, result))
}

fn login(row: &LoginRow, is_brief: bool) -> Vec<Text> {
    let mut lines = Vec::new();
    if let Some(user) = &row.user {
        let place = row
            .hosted_cluster
            .as_ref()
            .map_or("".into(), |name| text!(" by {}", name));
        lines.push(text!(
            "The login is accepted{}, as \"{}\".",
            place,
            user.username
        ));
        lines.push(match &user.groups[..] {
            [] => "Groups: none.".into(),
            groups => text!("Groups: {}.", words::long_list(groups)),
        });
        if !user.uid.is_empty() {
            lines.push(text!("UID: {}.", user.uid));
        }
        lines.extend(
            user.extra
                .iter()
                .map(|(key, values)| text!("Extra {}: {}.", key, words::list(values))),
        );
    }
    if !is_brief && !row.passed.is_empty() {
        lines.push(text!("Checks passed: {}.", row.passed.join(", ")));
    }
    if row.user.is_some() || !is_brief {
        lines.extend(
            row.assumes
                .iter()
                .map(|clause| text!("This assumes that {}.", clause)),
        );
    }
    lines
}

fn csrs(report: &Report) -> Option<Text> {
    let mut states: BTreeMap<CsrState, usize> = BTreeMap::new();
    for row in &report.csrs {
        *states.entry(row.state).or_default() += 1;
    }
    if states.is_empty() {
        let is_known =
            report.checks.csr == Some(Check::Healthy) && report.source.layout != Some(Layout::Text);
        return is_known.then(|| text!("CSRs{}: none.", scope(report)));
    }
    let mut counts = Vec::new();
    if !states.contains_key(&CsrState::Pending) {
        counts.push("none pending".into());
    }
    counts.extend(
        states
            .iter()
            .map(|(state, count)| text!("{} {}", count, state)),
    );
    Some(text!(
        "CSRs{}: {}.",
        scope(report),
        Text::join(&counts, ", ")
    ))
}

fn apiserver(row: &ApiserverRow) -> Text {
    let ready = row
        .pods
        .iter()
        .filter(|pod| pod.state == PodState::Ready)
        .count();
    // A master or a replica may lack its pod.
    let expected = row.pods.len().max(row.instances.len());
    let mut parts = Vec::new();
    if !row.pods.is_empty() {
        parts.push(text!(
            "{} of {} ready",
            ready,
            words::count(expected, "pod")
        ));
    }
    match (row.verdict, row.reason) {
        (ApiserverVerdict::Crashes, Some(page)) => {
            parts.push(text!("fails to start ({})", page.code))
        }
        (ApiserverVerdict::Crashes, None) => parts.push("fails to start".into()),
        (ApiserverVerdict::Starts, _) if ready > 0 && ready == row.pods.len() => {}
        (ApiserverVerdict::Starts, _) => {
            parts.push(text!("starts, by the rules of Kubernetes {}", row.rules))
        }
        (ApiserverVerdict::Unknown, _) => parts.push("unknown whether it starts".into()),
    }
    match row.external_oidc {
        _ if row.verdict == ApiserverVerdict::Crashes => {}
        Some(true) => parts.push("external OIDC".into()),
        Some(false) => parts.push("no external OIDC".into()),
        None => {}
    }
    let parts = Text::join(&parts, ", ");
    match &row.hosted_cluster {
        Some(name) => text!("kube-apiserver of {}: {}.", name, parts),
        None => text!("kube-apiserver: {}.", parts),
    }
}
