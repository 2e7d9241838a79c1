//! `--each` on a terminal: totals, then each cause with its dumps.

use super::overview;
use super::terminal::{BOLD, heading, severity_label, styled, wrap};
use super::text::printable;
use crate::checks::{Report, Status};
use crate::finding::{Page, Severity, Text, text, words};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What is kept of many reports.
#[derive(Default)]
pub struct Digest {
    by_status: BTreeMap<Status, Vec<Entry>>,
    by_cause: BTreeMap<(Severity, &'static str), Cause>,
}

/// One dump in a list.
struct Entry {
    path: String,
    remark: String,
}

/// A cause, and the dumps that have it.
struct Cause {
    page: &'static Page,
    dumps: Vec<Entry>,
}

impl Digest {
    pub fn add(&mut self, report: &Report) {
        let entry = |remark: String| Entry {
            path: report
                .source
                .paths
                .first()
                .map(printable)
                .unwrap_or_default(),
            remark,
        };
        let product = |hosted| overview::product(report.facts_of(hosted)).unwrap_or_default();
        let mut seen = Vec::new();
        for finding in report.problems() {
            let page = finding.page;
            if !seen.contains(&page.code) {
                seen.push(page.code);
                let cause = self.by_cause.entry((finding.severity, page.code));
                let cause = cause.or_insert(Cause {
                    page,
                    dumps: Vec::new(),
                });
                cause
                    .dumps
                    .push(entry(product(finding.hosted_cluster.as_ref())));
            }
        }
        let remark = match (&report.error, report.gaps.first()) {
            (Some(error), _) => error.cause().to_string(),
            (None, Some(gap)) if report.status == Status::Inconclusive => gap.what.to_string(),
            _ => product(overview::sole_guest(report)),
        };
        self.by_status
            .entry(report.status)
            .or_default()
            .push(entry(remark));
    }

    /// Healthy dumps are only counted, unless `is_verbose`.
    pub fn finish(self, is_verbose: bool) -> String {
        let total = self.by_status.values().map(Vec::len).sum();
        let counts = self.by_status.iter().rev();
        let counts: Vec<Text> = counts
            .map(|(status, dumps)| text!("{} {}", dumps.len(), status))
            .collect();
        let totals = text!(
            "{}: {}.",
            words::count(total, "dump"),
            Text::join(&counts, ", ")
        );
        let mut text = styled(BOLD, &wrap(totals, "", ""));

        let mut causes: Vec<_> = self.by_cause.into_iter().collect();
        causes.sort_by_key(|((severity, _), cause)| (*severity, Reverse(cause.dumps.len())));
        for ((severity, code), cause) in causes {
            let dumps = words::count(cause.dumps.len(), "dump");
            text += &format!("\n{}{code}, in {dumps}\n", severity_label(severity));
            text += &wrap(text!("{}.", cause.page.title), "  ", "  ");
            text += &list(&cause.dumps);
        }
        let mut listed = vec![
            (Status::Inconclusive, "Inconclusive"),
            (Status::Unreadable, "Unreadable"),
        ];
        if is_verbose {
            listed.push((Status::Healthy, "Healthy"));
        }
        for (status, title) in listed {
            if let Some(dumps) = self.by_status.get(&status) {
                text += &format!("\n{}{}", heading(title), list(dumps));
            }
        }
        text
    }
}

/// One line for each dump, however long, so that grep gives its path with its remark.
fn list(entries: &[Entry]) -> String {
    let mut text = String::new();
    for entry in entries {
        text += format!("    {}  {}", entry.path, printable(&entry.remark)).trim_end();
        text.push('\n');
    }
    text
}
