//! Chooses the renderer for a format.

use std::io;

use anstream::ColorChoice;

use super::digest::Digest;
use super::stream::{self, bytes, coloured};
use super::table::{self, Depth};
use super::{approval_script, certificates, html, json_v1, junit, manual, markdown, prose, reply};
use crate::checks::Report;
use crate::checks::registry::{Answer, FoundBy};
use crate::finding::{GapCode, Severity};

/// What to print for a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    JsonLines,
    Junit,
    Markdown,
    Reply,
    Html,
    ApprovalScript,
}

/// The resolved flags that the output depends on.
#[derive(Clone, Copy)]
pub struct Settings {
    pub format: Format,
    pub color: ColorChoice,
    pub is_verbose: bool,
    /// There is one report for each path.
    pub is_each: bool,
    /// The user asked about particular CSRs or nodes.
    pub is_narrow: bool,
    /// The least severity that fails the run; `None` for never.
    pub fail_on: Option<Severity>,
}

/// Prints reports as they come, keeping only what a format needs for its end.
pub struct Printer {
    settings: Settings,
    junit: junit::Suites,
    digest: Digest,
    /// With `--each`, the Markdown that follows the overview.
    notes: String,
}

impl Printer {
    pub fn new(settings: Settings) -> Self {
        Printer {
            settings,
            junit: junit::Suites::new(settings.fail_on),
            digest: Digest::default(),
            notes: String::new(),
        }
    }

    pub fn print(&mut self, report: &Report) -> io::Result<()> {
        let Settings {
            format,
            color,
            is_each,
            is_narrow,
            is_verbose,
            ..
        } = self.settings;
        // With --each, these formats name the error among the other results.
        let is_error_listed = is_each && format != Format::Reply;
        if let Some(error) = &report.error
            && !is_error_listed
        {
            stream::error(error.message(), color);
        }
        match format {
            Format::Json => bytes(json_v1::pretty(&json_v1::Report::new(report))?)?,
            Format::JsonLines => bytes(json_v1::line(&json_v1::Report::new(report))?)?,
            Format::Junit => self.junit.add(report),
            Format::Table | Format::Html if is_each => self.digest.add(report),
            Format::Markdown if is_each => {
                self.digest.add(report);
                self.notes += &markdown::report(report, is_narrow);
            }
            Format::Html => bytes(html::report(report, is_narrow)?)?,
            _ if report.error.is_some() => {}
            Format::Table if let Some(forecast) = &report.certificates.forecast => {
                coloured(&certificates::screen(report, forecast, is_verbose), color)?
            }
            Format::Table => coloured(
                &table::report(
                    report,
                    Depth {
                        is_verbose,
                        is_narrow,
                    },
                ),
                color,
            )?,
            Format::Markdown => bytes(markdown::report(report, is_narrow))?,
            // A mistyped name is no news for the customer.
            Format::Reply
                if let Some(gap) = report
                    .gaps
                    .iter()
                    .find(|gap| gap.code() == GapCode::NoMatch && gap.collect.is_none()) =>
            {
                stream::note(prose::gap(gap), color)
            }
            Format::Reply if is_each => bytes(reply::one_of_several(report))?,
            Format::Reply => bytes(reply::report(report))?,
            Format::ApprovalScript => self.approval_script(report)?,
        }
        Ok(())
    }

    fn approval_script(&self, report: &Report) -> io::Result<()> {
        match approval_script::script(&report.nodes) {
            Some(script) => bytes(script),
            None => {
                for reason in approval_script::why_none(report) {
                    stream::note(reason, self.settings.color);
                }
                Ok(())
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let Settings {
            format,
            color,
            is_each,
            is_verbose,
            ..
        } = self.settings;
        match format {
            Format::Junit => bytes(self.junit.finish()?),
            Format::Table if is_each => coloured(&table::digest(&self.digest, is_verbose), color),
            Format::Markdown if is_each => bytes(markdown::digest(&self.digest) + &self.notes),
            Format::Html if is_each => bytes(html::digest(&self.digest)?),
            _ => Ok(()),
        }
    }
}

/// JSON is an object if the user named the page by its code, and otherwise always a list.
pub fn explain(answer: &Answer, settings: Settings) -> io::Result<()> {
    let pages = &answer.pages;
    let wire: Vec<_> = pages.iter().map(|page| json_v1::Page::new(page)).collect();
    match (settings.format, answer.found_by) {
        (Format::Json, FoundBy::Code) => bytes(json_v1::pretty(&wire[0])?),
        (Format::Json, _) => bytes(json_v1::pretty(&wire)?),
        (Format::JsonLines, _) => wire.iter().try_for_each(|page| bytes(json_v1::line(page)?)),
        (Format::Markdown, _) => bytes(manual::markdown(answer)),
        _ => coloured(&manual::screen(answer), settings.color),
    }
}

pub fn schema() -> io::Result<()> {
    bytes(json_v1::schema()?)
}
