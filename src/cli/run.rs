//! Runs a job's diagnoses, several at a time, prints them in order, and gives the exit code.

use super::flags::Job;
use crate::checks;
use crate::input::Progress;
use crate::render::{self, Printer, Style};
use crate::report::{Report, Severity, Status};
use std::collections::VecDeque;
use std::{io, thread};

/// Ordered so that the greatest of several reports' is the run's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Healthy,
    Inconclusive,
    Faulty,
    Unreadable,
}

impl Exit {
    fn of(report: &Report, fail_on: Option<Severity>) -> Self {
        match (report.status, fail_on) {
            (Status::Unreadable, _) => Exit::Unreadable,
            (_, None) => Exit::Healthy,
            (_, Some(least))
                if report
                    .findings
                    .iter()
                    .any(|finding| finding.severity <= least) =>
            {
                Exit::Faulty
            }
            (Status::Inconclusive, _) => Exit::Inconclusive,
            _ => Exit::Healthy,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Exit::Healthy => 0,
            Exit::Faulty => 1,
            Exit::Unreadable => 2,
            Exit::Inconclusive => 3,
        }
    }
}

/// The exit code holds even if printing fails.
pub fn run(job: &Job, style: Style) -> (Exit, io::Result<()>) {
    let progress = Progress::default();
    let mut printer = Printer::new(
        style,
        job.is_each,
        job.question.selection.is_narrow(),
        job.fail_on,
    );
    let mut exit = Exit::Healthy;
    let printed = thread::scope(|scope| {
        let bar = render::ProgressBar::start(scope, &progress);
        // Only as many reports as there are cores are under way or waiting, however many paths there are.
        let at_once = thread::available_parallelism().map_or(1, usize::from);
        let mut started = job.inputs.iter().map(|paths| {
            (
                paths,
                scope.spawn(|| checks::diagnose(paths, &job.question, &progress)),
            )
        });
        let mut under_way: VecDeque<_> = started.by_ref().take(at_once).collect();
        while let Some((paths, worker)) = under_way.pop_front() {
            let report = worker.join().unwrap_or_else(|_| {
                Report::unreadable(
                    paths
                        .iter()
                        .map(|path| path.display().to_string())
                        .collect(),
                    "mgwhy failed on this input. That is a bug in mgwhy.".into(),
                )
            });
            under_way.extend(started.next());
            exit = exit.max(Exit::of(&report, job.fail_on));
            bar.hidden_while(|| printer.print(&report))?;
        }
        Ok(())
    });
    (exit, printed.and_then(|()| printer.finish()))
}
