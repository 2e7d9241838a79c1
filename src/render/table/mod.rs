//! The report for a terminal: the answer first.

mod digest;
mod finding;
mod snippet;
mod trace;

pub use digest::Digest;
pub use snippet::error;

use super::overview;
use super::text::{printable, printable_lines, width, wrap};
use crate::report::{Gap, Report, Severity, words};
use anstyle::{AnsiColor, Style};
use comfy_table::{ContentArrangement, Table, presets};

pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const COMMAND: Style = AnsiColor::Cyan.on_default();
/// From this many findings on, a list of them comes first.
const INDEXED_FROM: usize = 3;
const MOST_GAPS: usize = 10;

fn colour(severity: Severity) -> Style {
    match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Blue,
    }
    .on_default()
    .bold()
}

pub fn report(report: &Report, shows_traces: bool) -> String {
    let mut sections = vec![format!(
        "{DIM}{}{DIM:#}\n",
        wrap(&overview::headline(report), "", "").trim_end()
    )];
    if report.findings.len() >= INDEXED_FROM {
        let rows = report.findings.iter().map(|finding| {
            let counted = |kind, noun| {
                Some(
                    finding
                        .subjects
                        .iter()
                        .filter(|subject| subject.kind == kind)
                        .count(),
                )
                .filter(|count| *count > 0)
                .map(|count| words::count(count, noun))
            };
            let parts = [
                finding.hosted_cluster.clone(),
                counted("CertificateSigningRequest", "CSR"),
                counted("Node", "node"),
                counted("Pod", "pod"),
            ];
            vec![
                finding.severity.to_string(),
                finding.code.into(),
                parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            ]
        });
        sections.push(grid(&["Severity", "Cause", "Affects"], rows));
    }
    sections.extend(report.findings.iter().map(finding::finding));
    if shows_traces {
        sections.extend(trace::traces(&report.csrs));
    }
    if !report.gaps.is_empty() {
        let more = report
            .gaps
            .len()
            .checked_sub(MOST_GAPS)
            .filter(|more| *more > 0)
            .map(|more| format!("  … and {more} more; -o json lists them all.\n"));
        sections.push(format!(
            "{BOLD}What is missing{BOLD:#}\n{}",
            report
                .gaps
                .iter()
                .take(MOST_GAPS)
                .map(gap)
                .chain(more)
                .collect::<String>()
        ));
    }
    let tallies: String = overview::tallies(report)
        .iter()
        .map(|line| wrap(line, "", "  "))
        .collect();
    sections.push(format!(
        "{tallies}Result: {BOLD}{}{BOLD:#}.\n",
        report.status
    ));
    sections.join("\n")
}

fn gap(gap: &Gap) -> String {
    let file = gap
        .file
        .as_ref()
        .map(|file| format!("{file}: "))
        .unwrap_or_default();
    wrap(
        &format!("{file}{} {}", gap.what, gap.effect),
        "  - ",
        "    ",
    ) + &commands(&gap.collect, "      ")
}

/// Commands are never wrapped, so that they can be pasted.
fn commands<'a>(commands: impl IntoIterator<Item = &'a String>, indent: &str) -> String {
    commands
        .into_iter()
        .flat_map(|command| printable_lines(command))
        .map(|line| format!("{indent}{COMMAND}{line}{COMMAND:#}\n"))
        .collect()
}

/// Columns without rules, indented by two, with a bold heading if there is one.
fn grid(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(u16::try_from(width()).unwrap_or(u16::MAX));
    if !heading.is_empty() {
        table.set_header(heading);
    }
    table.add_rows(
        rows.into_iter()
            .map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
    );
    table
        .column_iter_mut()
        .for_each(|column| _ = column.set_padding((2, 0)));
    let lines = table.lines().enumerate().map(|(index, line)| match index {
        0 if !heading.is_empty() => format!("{BOLD}{}{BOLD:#}\n", line.trim_end()),
        _ => format!("{}\n", line.trim_end()),
    });
    lines.collect()
}
