//! What `--each` keeps of many reports for its overview.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::overview;
use crate::checks::{Report, Status};
use crate::finding::{Area, Page, Severity, Step, Text, text, words};

/// The dumps by status and by cause, each in the order given.
#[derive(Default)]
pub struct Digest {
    count: usize,
    by_status: BTreeMap<Status, Vec<Entry>>,
    by_area: BTreeMap<Area, BTreeMap<&'static str, Cause>>,
}

/// One dump in a list.
pub struct Entry {
    /// Its place among the inputs, since a path may be given twice.
    index: usize,
    pub path: String,
    /// The product, or why there is no diagnosis.
    pub remark: String,
    /// Under a cause, the finding's headline. Under a status, the counts of the findings.
    pub result: Text,
}

/// A cause, and the dumps that have it.
pub struct Cause {
    pub page: &'static Page,
    /// The worst in any dump.
    pub severity: Severity,
    pub dumps: Vec<Entry>,
    /// The fix in the first dump.
    pub steps: Vec<Step>,
}

/// The causes of one area: the worst first, and then the most frequent.
pub struct AreaGroup<'a> {
    pub area: Area,
    pub causes: Vec<&'a Cause>,
    dumps: usize,
}

impl Digest {
    pub fn add(&mut self, report: &Report) {
        let index = self.count;
        self.count += 1;
        let path = report.source.paths.first().map(ToString::to_string);
        let entry = |remark: String, result: Text| Entry {
            index,
            path: path.clone().unwrap_or_default(),
            remark,
            result,
        };
        let product = |hosted| overview::product(report.facts_of(hosted)).unwrap_or_default();
        for finding in report.problems() {
            let causes = self.by_area.entry(finding.area).or_default();
            let cause = causes.entry(finding.page.code).or_insert_with(|| Cause {
                page: finding.page,
                severity: finding.severity,
                dumps: Vec::new(),
                steps: finding.fix.steps.clone(),
            });
            cause.severity = cause.severity.min(finding.severity);
            if cause.dumps.last().is_none_or(|last| last.index != index) {
                let mut remark = product(finding.hosted_cluster.as_ref());
                if finding.severity != Severity::Error {
                    remark = format!("{remark} ({})", finding.severity).trim().into();
                }
                cause.dumps.push(entry(remark, finding.headline.clone()));
            }
        }
        let remark = match (&report.error, report.gaps.first()) {
            (Some(error), _) => error.cause().to_string(),
            (None, Some(gap)) if report.status == Status::Inconclusive => {
                format!("{}: {}", gap.code(), gap.what)
            }
            _ => {
                let assumption = overview::assumption(report);
                assumption.map_or_else(
                    || product(overview::sole_guest(report)),
                    |text| text.to_string(),
                )
            }
        };
        let result = Text::join(&overview::result(report), " ");
        let alike = self.by_status.entry(report.status).or_default();
        alike.push(entry(remark, result));
    }

    /// `4 dumps: 1 unreadable, 3 faulty.`
    pub fn totals(&self) -> Text {
        let counts: Vec<Text> = self
            .statuses()
            .map(|(status, dumps)| match status {
                Status::Healthy => text!("{} with no error found", dumps.len()),
                _ => text!("{} {}", dumps.len(), status),
            })
            .collect();
        text!(
            "{}: {}.",
            words::count(self.count, "dump"),
            Text::join(&counts, ", ")
        )
    }

    /// The worst first.
    pub fn statuses(&self) -> impl Iterator<Item = (&Status, &Vec<Entry>)> {
        self.by_status.iter().rev()
    }

    pub fn with_status(&self, status: Status) -> &[Entry] {
        self.by_status.get(&status).map_or(&[], Vec::as_slice)
    }

    /// The worst first, and then the most frequent.
    pub fn areas(&self) -> Vec<AreaGroup<'_>> {
        let mut groups = Vec::new();
        for (area, causes) in &self.by_area {
            let mut causes: Vec<&Cause> = causes.values().collect();
            causes.sort_by_key(|cause| (cause.severity, Reverse(cause.dumps.len())));
            let entries = causes.iter().flat_map(|cause| &cause.dumps);
            let dumps: BTreeSet<usize> = entries.map(|entry| entry.index).collect();
            groups.push(AreaGroup {
                area: *area,
                causes,
                dumps: dumps.len(),
            });
        }
        groups.sort_by_key(|group| (group.causes[0].severity, Reverse(group.dumps)));
        groups
    }
}

impl AreaGroup<'_> {
    /// `Area machine, in 2 dumps`.
    pub fn heading(&self) -> Text {
        text!(
            "Area {}, in {}",
            self.area,
            words::count(self.dumps, "dump")
        )
    }
}

impl Cause {
    /// `ca-is-path, in 2 dumps`.
    pub fn heading(&self) -> Text {
        text!(
            "{}, in {}",
            self.page.code,
            words::count(self.dumps.len(), "dump")
        )
    }
}
