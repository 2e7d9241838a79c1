//! Turns the cases that share a cause into one finding.

use super::case::{Case, Listing, LogView};
use super::causes::{Cause, Role};
use super::{change, impact, manual};

use crate::logs::approver::{Refusal, Served};
use crate::report::bridge::Purpose;
use crate::report::{Basis, CsrState, Evidence, Finding, NameComparison, Severity, Subject, words};
use jiff::SignedDuration;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

/// A waiting kubelet asks every 15 minutes, and an issued CSR is cleaned away within two hours.
const SILENCE: SignedDuration = SignedDuration::from_hours(2);
const FURTHER_NODES_CITED: usize = 2;

/// `None` only for no cases.
pub fn of(cause: &Cause, mut cases: Vec<Case>) -> Option<Finding> {
    // The worst, newest case with the log behind it speaks for all.
    cases.sort_by_cached_key(|case| {
        let recency = (
            case.csr.map(|csr| csr.metadata.recency()),
            case.logged().map(|logged| logged.last.number),
        );
        (
            severity(cause, case),
            case.log_view() != LogView::Agrees,
            Reverse(recency),
            case.name,
        )
    });
    let mut seen = HashSet::new();
    let distinct: Vec<&Case> = cases
        .iter()
        .filter(|case| {
            seen.insert((
                case.node_name.filter(|_| case.owner.is_none()),
                case.owner.map(|owner| owner.name),
                case.refused_name(),
            ))
        })
        .collect();
    let (&first, others) = distinct.split_first()?;
    let explanation = (cause.explain)(first);

    let mut evidence = explanation
        .evidence
        .into_iter()
        .chain(common_evidence(first));
    let summary = [
        lead(&cases),
        explanation.summary,
        if cause.role == Role::Blockade {
            String::new()
        } else {
            also(others)
        },
        remarks(cause, first),
    ];
    let summary = summary
        .iter()
        .filter(|part| !part.is_empty())
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(" ");
    let mut finding = Finding::new(
        &cause.page,
        severity(cause, first),
        explanation.basis.unwrap_or_else(|| basis(&cases)),
        summary,
        evidence.next()?,
    );
    finding.cite(evidence);
    finding.cite(others.iter().take(FURTHER_NODES_CITED).filter_map(|case| {
        (cause.explain)(case)
            .evidence
            .into_iter()
            .chain(common_evidence(case))
            .next()
    }));

    finding.reason = first
        .refusal
        .as_ref()
        .map(|refusal| refusal.reason().to_string());
    finding.hosted_cluster = first.scene.cluster.hosted_name.clone();
    finding.subjects = subjects(&cases);
    finding.references = explanation.references;
    finding.fix = explanation.fix;
    change::try_out(cause, &cases, &mut finding.fix);
    if cause.role == Role::Blocker
        && first.node_name.is_some()
        && others
            .iter()
            .any(|other| other.node_name != first.node_name)
    {
        finding.fix.summary += &format!(
            " This advice is for {}; `mgwhy csr PATH --node NODE` gives that for another.",
            first.host()
        );
    }
    finding.fix.assumes = finding
        .fix
        .assumes
        .take()
        .filter(|_| finding.fix.outcome.is_some());
    finding.impact = impact::of(&cases);
    if let Some(summary) = explanation.impact {
        finding.impact.summary = summary;
    }
    if cause.role != Role::Bystander {
        finding.names = names(first);
        finding.manual_approval = first.name.map(|_| manual::advice(first, cause));
    }
    Some(finding)
}

/// The node is Ready and has stopped asking, so it may have been served since.
fn has_gone_quiet(case: &Case) -> bool {
    let newest = case
        .node_name
        .and_then(|node| case.scene.newest_pending.get(&(node, Purpose::Serving)));
    let is_old = newest
        .and_then(|csr| csr.metadata.age(case.scene.cluster.now))
        .is_some_and(|age| age > SILENCE);
    is_old
        && case.refusal.is_some()
        && case.purpose() == Some(Purpose::Serving)
        && case.node.found().is_some_and(|node| node.is_ready())
}

fn severity(cause: &Cause, case: &Case) -> Severity {
    match (cause.severity)(case) {
        Severity::Error if has_gone_quiet(case) && (cause.danger)(case).is_none() => {
            Severity::Warning
        }
        severity => severity,
    }
}

fn basis(cases: &[Case]) -> Basis {
    let of_case = |case: &Case| match (case.log_view(), case.replay) {
        (LogView::Agrees, _) => Basis::ReplayAndLog,
        (LogView::Decides, _) | (_, None) => Basis::Log,
        _ => Basis::Replay,
    };
    cases.iter().map(of_case).min().unwrap_or(Basis::Replay)
}

fn lead(cases: &[Case]) -> String {
    let named: Vec<&Case> = cases.iter().filter(|case| case.name.is_some()).collect();
    let Some(first) = named.first() else {
        return String::new();
    };
    let name = first.name.unwrap_or_default();
    match (first.csr.map(|csr| csr.state), named.len()) {
        (Some(CsrState::Pending), 1) => format!("CSR {name} is pending."),
        (Some(CsrState::Pending), count) => format!("{count} CSRs are pending, {name} among them."),
        (Some(_), 1) => format!("CSR {name} has no certificate."),
        (Some(_), count) => format!("{count} CSRs have no certificate, {name} among them."),
        (None, 1) => format!("The approver's log refuses CSR {name}."),
        (None, count) => format!("The approver's log refuses {count} CSRs, {name} among them."),
    }
}

fn also(others: &[&Case]) -> String {
    let brief = |case: &&Case| match (case.owner, case.refused_name()) {
        (Some(owner), _) => Some(format!("{} (owner: {})", case.name?, owner.name)),
        (None, Some(san)) => Some(format!("{} ({})", case.node_name.or(case.name)?, san.value)),
        (None, None) => case.node_name.or(case.name).map(String::from),
    };
    let briefs: Vec<String> = others.iter().filter_map(brief).collect();
    if briefs.is_empty() {
        String::new()
    } else {
        format!("Also affected: {}.", words::list(briefs))
    }
}

fn remarks(cause: &Cause, case: &Case) -> String {
    let mut remarks = Vec::new();
    match (case.log_view(), case.logged()) {
        _ if cause.role == Role::Bystander => {}
        (LogView::Agrees | LogView::Decides, Some(logged))
            if Some(&logged.refusal) != case.refusal.as_ref() && case.is_behind_another =>
        {
            remarks.push(match logged.refusal {
                Refusal::TooManyPending { .. } => "The pending limit hides this from the approver's log.".into(),
                _ => "The approver stops at an earlier name, so its log does not show this one.".into(),
            })
        }
        (LogView::Agrees, _) => remarks.push("The approver's log agrees.".into()),
        (LogView::Disagrees, Some(logged)) => remarks.push(format!(
            "The approver's log disagrees with the replay: it last refused for {}, so the objects may have changed \
             since.",
            logged.refusal.reason()
        )),
        _ => {}
    }
    if has_gone_quiet(case) {
        remarks.push(
            "The node has not asked for over two hours, so it may have been served since.".into(),
        );
    }
    remarks.join(" ")
}

fn common_evidence(case: &Case) -> Vec<Evidence> {
    let logged = case.logged().map(|logged| {
        let times = if logged.count > 1 {
            format!(", {} times", logged.count)
        } else {
            String::new()
        };
        logged.last.old_cite(match case.log_view() {
            LogView::Disagrees => {
                format!("the approver's last refusal, unlike the replay's{times}")
            }
            _ => format!("the approver's refusal{times}"),
        })
    });
    let sighting = case
        .node_name
        .filter(|_| case.purpose() == Some(Purpose::Serving))
        .and_then(|node| {
            case.scene
                .cluster
                .logs
                .iter()
                .find_map(|log| log.dials.get(node))
        });
    let sighting = sighting.map(|sighting| {
        sighting
            .quote
            .old_cite(if matches!(sighting.served, Served::Nothing(_)) {
                "the kubelet shows no usable certificate"
            } else {
                "the kubelet's current certificate"
            })
    });
    let object = case.csr.map(|csr| {
        csr.metadata
            .old_cite("metadata.name", format!("the CSR, {}", csr.state))
    });
    [logged, sighting, object].into_iter().flatten().collect()
}

fn subjects(cases: &[Case]) -> Vec<Subject> {
    let named = |kind, name: &str| Subject {
        kind,
        namespace: None,
        name: name.into(),
    };
    let nodes: BTreeSet<&str> = cases.iter().filter_map(|case| case.node_name).collect();
    let mut seen = HashSet::new();
    let machines = cases
        .iter()
        .filter_map(|case| case.machine)
        .filter(|machine| seen.insert(std::ptr::from_ref(*machine)));
    let machines: BTreeSet<Subject> = machines
        .map(|machine| machine.metadata.old_subject())
        .collect();
    let csrs: BTreeSet<&str> = cases.iter().filter_map(|case| case.name).collect();
    let nodes = nodes.into_iter().map(|name| named("Node", name));
    nodes
        .chain(machines)
        .chain(
            csrs.into_iter()
                .map(|name| named("CertificateSigningRequest", name)),
        )
        .collect()
}

fn names(case: &Case) -> Vec<NameComparison> {
    let cell = |listing, value: &str| match listing {
        Listing::As(_, entry) if entry.address == value => Some(entry.kind.clone()),
        Listing::As(_, entry) => Some(format!("{} {}", entry.kind, entry.address)),
        Listing::Missing => Some("missing".into()),
        Listing::Unknown => None,
    };
    // Without the Machine, the log still tells which of its names or addresses it has.
    let logged = |san: &crate::cluster::San| {
        let is_compared = case
            .refused_name()
            .is_some_and(|refused| refused.kind == san.kind);
        is_compared.then(|| {
            if case.compared_with().contains(&san.value) {
                "listed"
            } else {
                "missing"
            }
            .to_owned()
        })
    };
    let compare = |san: &crate::cluster::San| NameComparison {
        name: san.value.clone(),
        machine: cell(case.on_machine(san), &san.value).or_else(|| logged(san)),
        node: cell(case.on_node(san), &san.value),
        in_current_certificate: case.in_current_certificate(san),
    };
    case.sans()
        .iter()
        .filter(|_| {
            case.refusal
                .as_ref()
                .is_some_and(Refusal::is_by_machine_check)
        })
        .map(compare)
        .collect()
}
