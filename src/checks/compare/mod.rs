//! Did the fix work? Diagnoses two collections of one cluster, and sets their problems side by
//! side. A problem that the later one does not show is fixed only if it could have shown it.

mod apiservers;
mod certificates;
mod changes;
mod csrs;
mod side;

use std::path::Path;

use super::comparison::Comparison;
use super::question::Question;
use super::report::{Report, Status};
use crate::input::Progress;
use crate::load::{Error, Overrides};
use side::Side;

/// The report of `after`, with the changes since `before`.
pub fn compare(before: &Path, after: &Path, question: &Question, progress: &Progress) -> Report {
    match load_and_compare(before, after, question, progress) {
        Ok(report) => report,
        Err(error) => Report::unreadable(&[before.into(), after.into()], error),
    }
}

fn load_and_compare(
    before: &Path,
    after: &Path,
    question: &Question,
    progress: &Progress,
) -> Result<Report, Error> {
    // One time cannot be that of both collections.
    let earlier = Question {
        overrides: Overrides {
            at: None,
            ..question.overrides.clone()
        },
        ..question.clone()
    };
    let before = Side::load(before, &earlier, progress)?;
    let after = Side::load(after, question, progress)?;
    side::check_same_cluster(&before, &after)?;
    let is_reversed = after.is_older_than(&before);
    let found = changes::between(&before, &after, is_reversed);
    let comparison = Comparison {
        is_reversed,
        before: before.report.source,
        changes: found.changes,
    };
    let mut report = after.report;
    report.gaps.extend(found.gaps);
    // A script would take exit code 0 for "the fix worked".
    if report.status == Status::Healthy && comparison.has_unknown_change() {
        report.status = Status::Inconclusive;
    }
    report.comparison = Some(comparison);
    Ok(report)
}
