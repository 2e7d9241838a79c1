//! `--each` as a table: one row for each dump, then the causes ranked by count.

use super::grid;
use crate::report::{Report, Severity};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Digest {
    rows: Vec<Vec<String>>,
    dumps_by_cause: BTreeMap<&'static str, usize>,
}

impl Digest {
    pub fn add(&mut self, report: &Report) {
        let codes: BTreeSet<&str> = report
            .findings
            .iter()
            .filter(|finding| finding.severity < Severity::Info)
            .map(|finding| finding.code)
            .collect();
        codes
            .iter()
            .for_each(|code| *self.dumps_by_cause.entry(code).or_default() += 1);
        // An error goes on to say what was expected, which is the same for every row.
        let error = report.error.as_ref().map(|error| {
            error
                .split(". ")
                .next()
                .unwrap_or(error)
                .rsplit(": ")
                .next()
                .unwrap_or(error)
                .to_owned()
        });
        let causes = error.unwrap_or_else(|| codes.into_iter().collect::<Vec<_>>().join(" "));
        self.rows.push(vec![
            report.source.paths.first().cloned().unwrap_or_default(),
            report.status.to_string(),
            causes,
        ]);
    }

    pub fn finish(self) -> String {
        let mut ranked: Vec<_> = self.dumps_by_cause.into_iter().collect();
        ranked.sort_by_key(|(_, dumps)| Reverse(*dumps));
        let dumps = grid(&["Dump", "Status", "Causes"], self.rows);
        match ranked.is_empty() {
            true => dumps,
            false => format!(
                "{dumps}\n{}",
                grid(
                    &["Dumps", "Cause"],
                    ranked
                        .into_iter()
                        .map(|(code, dumps)| vec![dumps.to_string(), code.into()])
                )
            ),
        }
    }
}
