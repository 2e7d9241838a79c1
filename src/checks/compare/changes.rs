//! Pairs the problems of two collections by cause, cluster and subject.

use std::collections::BTreeSet;

use super::csrs::{self, Hosts};
use super::side::{Absence, Side};
use super::{apiservers, certificates};
use crate::advice::{Api, collect};
use crate::checks::certificates::is_about_a_link;
use crate::checks::comparison::{Change, ChangeState};
use crate::checks::targets;
use crate::finding::{Finding, Gap, Need, Recovery, Subject, Text, Topic, Untrusted, text};

/// The changes, and a gap for each earlier finding whose state is unknown.
#[derive(Default)]
pub struct Found {
    pub changes: Vec<Change>,
    pub gaps: Vec<Gap>,
}

/// `is_reversed` if `after` is the older.
pub fn between(before: &Side, after: &Side, is_reversed: bool) -> Found {
    let mut found = Found::default();
    // Otherwise the next step is to fix the later problem, or to give the two in their order.
    let needs_more_data = after.report.problems().next().is_none() && !is_reversed;
    for old in before.report.problems() {
        let changes = of_earlier(before, old, after, doubt(old, after, is_reversed));
        if needs_more_data
            && changes
                .iter()
                .any(|change| change.state == ChangeState::Unknown)
        {
            found.gaps.push(gap(before, old));
        }
        found.changes.extend(changes);
    }
    for new in after.report.problems() {
        found.changes.extend(of_later(before, after, new));
    }
    found
        .changes
        .sort_by_key(|change| (change.state, change.cause.code));
    found
}

fn of_earlier(
    before: &Side,
    old: &Finding,
    after: &Side,
    doubt: Option<&'static str>,
) -> Vec<Change> {
    let same = after
        .problems_like(old)
        .into_iter()
        .filter(|new| is_same(before, old, after, new));
    let remaining = Subjects::of_all(same);
    let hosts = Hosts::new(before, old, after);
    let change_of = |subject| {
        if remaining.cover(subject) {
            return change(old, subject, ChangeState::Remains, None);
        }
        let absence = match old.page.topic {
            _ if is_about_a_link(old.page) => certificates::absence(old, after),
            Topic::Csr if old.page.recovery == Recovery::OfItsStages => {
                csrs::by_stages(old, subject, after)
            }
            Topic::Csr => hosts.absence(subject),
            Topic::Apiserver => apiservers::absence(before, old, after),
        };
        match (doubt, absence) {
            (None, Absence::Proved(why)) => change(old, subject, ChangeState::Fixed, Some(why)),
            (Some(why), Absence::Proved(_)) => {
                change(old, subject, ChangeState::Unknown, Some(why.into()))
            }
            (_, Absence::Unproved(why)) => change(old, subject, ChangeState::Unknown, Some(why)),
        }
    };
    Subjects::of(old).0.into_iter().map(change_of).collect()
}

/// Why no sign of health in the later data counts as a fix.
fn doubt(old: &Finding, after: &Side, is_reversed: bool) -> Option<&'static str> {
    if is_reversed {
        Some("The data that does not have it is the older.")
    } else if old.page.recovery == Recovery::OnlyAClientSees {
        Some("Only the client that had the error can show whether it has ended.")
    } else if after.is_damaged(old.page.topic) {
        Some("A part of the later data is damaged or missing.")
    } else {
        None
    }
}

/// The subjects that only the later finding has.
fn of_later(before: &Side, after: &Side, new: &Finding) -> Vec<Change> {
    let same = before
        .problems_like(new)
        .into_iter()
        .filter(|old| is_same(before, old, after, new));
    let known = Subjects::of_all(same);
    let (has_the_data, unjudged) = match new.page.topic {
        _ if is_about_a_link(new.page) => (certificates::could_show(before, new), BTreeSet::new()),
        Topic::Csr => match csrs::unjudged_nodes(before, after.cluster_of(new)) {
            Some(nodes) => (true, nodes),
            None => (false, BTreeSet::new()),
        },
        Topic::Apiserver => (apiservers::could_show(before, after, new), BTreeSet::new()),
    };
    let could_show = has_the_data
        && !before.is_damaged(new.page.topic)
        && new.page.recovery != Recovery::OnlyAClientSees;
    let change_of = |subject: Option<&Subject>| {
        if could_show && subject.is_none_or(|subject| !unjudged.contains(&subject.name)) {
            return change(new, subject, ChangeState::New, None);
        }
        let why = "It is there now. The earlier data could not show it.";
        change(new, subject, ChangeState::Unknown, Some(why.into()))
    };
    let subjects = Subjects::of(new).0.into_iter();
    subjects
        .filter(|subject| !known.cover(*subject))
        .map(change_of)
        .collect()
}

/// The hosts of a finding. `None` stands for the whole cluster or control plane. Pods and CSRs get
/// new names all the time, so they are no subjects here.
struct Subjects<'a>(BTreeSet<Option<&'a Subject>>);

impl<'a> Subjects<'a> {
    /// One code has several findings where several things are at fault.
    fn of_all(findings: impl Iterator<Item = &'a Finding>) -> Self {
        Subjects(
            findings
                .flat_map(|finding| Subjects::of(finding).0)
                .collect(),
        )
    }

    fn of(finding: &'a Finding) -> Self {
        let hosts = match (finding.page.topic, finding.page.recovery) {
            (Topic::Csr, Recovery::OfItsSubject | Recovery::OfItsStages) => csrs::hosts(finding),
            _ => Vec::new(),
        };
        if hosts.is_empty() {
            return Subjects(BTreeSet::from([None]));
        }
        Subjects(hosts.into_iter().map(Some).collect())
    }

    /// A finding that names no host may be about any.
    fn cover(&self, subject: Option<&'a Subject>) -> bool {
        match subject {
            Some(_) => self.0.contains(&subject) || self.0.contains(&None),
            None => !self.0.is_empty(),
        }
    }
}

/// Whether two findings with one code are about the same cluster or control plane.
fn is_same(before: &Side, old: &Finding, after: &Side, new: &Finding) -> bool {
    match old.page.topic {
        Topic::Csr => after
            .counterpart(before.cluster_of(old))
            .is_some_and(|cluster| cluster.hosted_name == after.cluster_of(new).hosted_name),
        Topic::Apiserver => apiservers::is_same_plane(before, old, after, new),
    }
}

fn change(
    finding: &Finding,
    subject: Option<&Subject>,
    state: ChangeState,
    why: Option<Text>,
) -> Change {
    let whole = match finding.page.topic {
        Topic::Csr => "the cluster",
        Topic::Apiserver => "kube-apiserver",
    };
    let name = subject
        .map(|subject| &subject.name)
        .or(finding.hosted_cluster.as_ref())
        .or(finding.control_plane.as_ref());
    Change {
        cause: finding.page,
        subject: name.cloned().unwrap_or(Untrusted::new(whole)),
        hosted_cluster: finding.hosted_cluster.clone(),
        state,
        why,
    }
}

fn gap(before: &Side, old: &Finding) -> Gap {
    let gap = Gap::new(
        text!("It is unknown whether {} is fixed.", old.page.code),
        "The later data does not show it, and does not rule it out.",
    );
    match old.page.topic {
        _ if old.page.recovery == Recovery::OnlyAClientSees => gap,
        _ if is_about_a_link(old.page) => {
            gap.collect_with(collect::step(Need::Everything, &targets::own(&before.dump)))
        }

        Topic::Csr => gap.collect_with(collect::step(
            Need::Csrs,
            &targets::of(before.cluster_of(old), Api::Up),
        )),
        Topic::Apiserver => gap.collect_with(apiservers::collect(before, old)),
    }
}
