//! One file per output format. The only code that prints.

mod json_v1;
mod junit;
mod manual;
mod markdown;
mod overview;
mod progress;
mod table;
mod text;

pub use progress::ProgressBar;

use crate::report::{Page, Report, Severity};
use anstream::{AutoStream, ColorChoice};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    JsonLines,
    Junit,
    Markdown,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub color: ColorChoice,
}

/// Prints reports as they come, keeping only what a format needs for its end.
pub struct Printer {
    style: Style,
    is_each: bool,
    shows_traces: bool,
    junit: junit::Suites,
    digest: table::Digest,
}

impl Printer {
    pub fn new(style: Style, is_each: bool, shows_traces: bool, fail_on: Option<Severity>) -> Self {
        Printer {
            style,
            is_each,
            shows_traces,
            junit: junit::Suites::new(fail_on),
            digest: table::Digest::default(),
        }
    }

    pub fn print(&mut self, report: &Report) -> io::Result<()> {
        if let Some(message) = report.error.as_ref().filter(|_| !self.is_each) {
            error(message, self.style);
        }
        match self.style.format {
            Format::Json => return bytes(json_v1::pretty(report)?.as_bytes()),
            Format::JsonLines => return bytes(json_v1::line(report)?.as_bytes()),
            Format::Junit => self.junit.add(report),
            Format::Table if self.is_each => self.digest.add(report),
            Format::Table | Format::Markdown if report.error.is_some() && !self.is_each => {}
            Format::Table => {
                return coloured(&table::report(report, self.shows_traces), self.style);
            }
            Format::Markdown => return bytes(markdown::report(report).as_bytes()),
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        match self.style.format {
            Format::Junit => bytes(self.junit.finish()?.as_bytes()),
            Format::Table if self.is_each => coloured(&self.digest.finish(), self.style),
            _ => Ok(()),
        }
    }
}

/// One cause's page, or all.
pub fn explain(page: Option<&'static Page>, style: Style) -> io::Result<()> {
    let pages = page.map_or_else(crate::checks::registry::pages, |page| vec![page]);
    match (style.format, page) {
        (Format::Json, Some(page)) => bytes(json_v1::pretty(page)?.as_bytes()),
        (Format::Json, None) => bytes(json_v1::pretty(&pages)?.as_bytes()),
        (Format::JsonLines, _) => pages
            .iter()
            .try_for_each(|page| bytes(json_v1::line(page)?.as_bytes())),
        (Format::Markdown, Some(page)) => bytes(manual::markdown_page(page).as_bytes()),
        (Format::Markdown, None) => bytes(manual::markdown_book(&pages).as_bytes()),
        (_, Some(page)) => coloured(&manual::page(page), style),
        (_, None) => coloured(&manual::list(&pages), style),
    }
}

pub fn schema() -> io::Result<()> {
    bytes(json_v1::schema()?.as_bytes())
}

pub fn bytes(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

fn coloured(text: &str, style: Style) -> io::Result<()> {
    let mut stdout = AutoStream::new(io::stdout().lock(), style.color);
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
}

/// If even this cannot be written, there is nobody left to tell.
pub fn error(message: &str, style: Style) {
    _ = AutoStream::new(io::stderr().lock(), style.color)
        .write_all(table::error(message).as_bytes());
}
