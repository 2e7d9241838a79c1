//! `-o html`: one file that loads nothing, and can be read without a script.

mod chart;
mod escape;

use super::digest::Digest;
use super::lanes::{self, Lanes};
use super::shell::Script;
use super::{approval_script, changes, overview, prose, text};
use crate::checks::{Report, Status};
use crate::finding::{Finding, Risk, Step, words};
use askama::Template;
use chart::Chart;
use std::io;

const COMMAND_WIDTH: usize = 96;

#[derive(Template)]
#[template(path = "report.html", config = "src/render/html/askama.toml")]
struct ReportPage<'a> {
    report: &'a Report,
    is_narrow: bool,
    lanes: &'a Lanes<'a>,
    chart: Option<Chart<'a>>,
    script: Option<String>,
}

#[derive(Template)]
#[template(path = "digest.html", config = "src/render/html/askama.toml")]
struct DigestPage<'a> {
    digest: &'a Digest,
}

pub fn report(report: &Report, is_narrow: bool) -> io::Result<String> {
    let lanes = Lanes::of(report);
    let page = ReportPage {
        report,
        is_narrow,
        lanes: &lanes,
        chart: Chart::of(&lanes, report.source.collected_at),
        script: approval_script::for_the_fixes(report),
    };
    page.render().map_err(io::Error::other)
}

pub fn digest(digest: &Digest) -> io::Result<String> {
    DigestPage { digest }.render().map_err(io::Error::other)
}

impl ReportPage<'_> {
    /// The worst problem is the answer. Where there is no problem, the notes are.
    fn is_unfolded(&self, finding: &Finding) -> bool {
        let worst = self.report.problems().next();
        worst.is_none_or(|worst| std::ptr::eq(worst, finding))
    }

    fn steps_to_collect(&self) -> Vec<&Step> {
        prose::collection(&self.report.gaps, &prose::steps_of(&self.report.findings))
    }
}

/// The lines of a step's command, if it has one.
fn command(step: &Step) -> Option<Vec<String>> {
    let script = Script::of(step.action.as_ref()?)?;
    Some(script.lines(COMMAND_WIDTH))
}
