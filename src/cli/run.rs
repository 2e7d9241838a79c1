//! Runs a job's diagnoses, several at a time, prints them in order, and gives the exit code.

use super::mode::Job;
use crate::checks::{self, Report, Status};
use crate::finding::Severity;
use crate::input::Progress;
use crate::load::{self, Error};
use crate::render::{Printer, ProgressBar, Settings};
use std::collections::VecDeque;
use std::path::PathBuf;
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
        if report.status == Status::Unreadable {
            return Exit::Unreadable;
        }
        let Some(least) = fail_on else {
            return Exit::Healthy;
        };
        if report
            .findings
            .iter()
            .any(|finding| finding.severity <= least)
        {
            Exit::Faulty
        } else if report.status == Status::Inconclusive {
            Exit::Inconclusive
        } else {
            Exit::Healthy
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

/// Every input is checked even after printing has failed, so that the exit code is always right.
pub fn run(job: &Job, settings: Settings) -> (Exit, io::Result<()>) {
    let progress = Progress::default();
    let mut printer = Printer::new(settings);
    let mut exit = Exit::Healthy;
    let mut printed = Ok(());
    thread::scope(|scope| {
        let bar = ProgressBar::start(scope, &progress);
        let mut take = |report: Report| {
            exit = exit.max(Exit::of(&report, settings.fail_on));
            if printed.is_ok() {
                printed = bar.hidden_while(|| printer.print(&report));
            }
        };
        in_order(&job.inputs, job, settings.is_each, &progress, &mut take);
    });
    (exit, printed.and_then(|()| printer.finish()))
}

fn report_of(paths: &[PathBuf], job: &Job, progress: &Progress) -> Report {
    match &job.before {
        Some(before) => checks::compare(before, &paths[0], &job.question, progress),
        None => checks::diagnose(paths, &job.question, progress),
    }
}

/// Only as many reports as there are cores are under way or waiting, however many inputs there are.
fn in_order(
    inputs: &[Vec<PathBuf>],
    job: &Job,
    is_each: bool,
    progress: &Progress,
    take: &mut dyn FnMut(Report),
) {
    let at_once = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let mut workers = inputs
            .iter()
            .map(|paths| scope.spawn(|| report_of(paths, job, progress)));
        let mut under_way: VecDeque<_> = workers.by_ref().take(at_once).collect();
        for paths in inputs {
            let report = match under_way.pop_front().map(|worker| worker.join()) {
                Some(Ok(report)) => report,
                _ => Report::unreadable(paths, Error::Internal),
            };
            under_way.extend(workers.next());
            // With --each, a folder that holds dumps of different clusters stands for its entries.
            if is_each
                && let Some(Error::DifferentClusters { .. }) = report.error
                && let Some(entries) = load::entries_of(&paths[0])
            {
                let inputs: Vec<_> = entries.into_iter().map(|entry| vec![entry]).collect();
                in_order(&inputs, job, is_each, progress, take);
            } else {
                take(report);
            }
        }
    });
}
