//! A note to paste into a customer's case: cause, evidence, fix and risk.

use super::overview;
use super::text::{printable, printable_lines, short_path};
use crate::report::{Finding, Gap, Report, Severity};

const MOST_EVIDENCE: usize = 4;

/// Prose in which nothing is markup.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        if "\\`*_[]<>|&~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let text = printable(text);
    let (fence, pad) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub fn code_block<'a>(commands: impl IntoIterator<Item = &'a str>) -> String {
    let lines = commands
        .into_iter()
        .flat_map(printable_lines)
        .collect::<Vec<_>>()
        .join("\n");
    let fence = fence(&lines, 3);
    if lines.is_empty() {
        lines
    } else {
        format!("{fence}sh\n{lines}\n{fence}\n\n")
    }
}

pub fn report(report: &Report) -> String {
    let mut note = format!(
        "## Diagnosis of {}: {}\n\n",
        escaped(&report.source.paths.join(", ")),
        report.status
    );
    if let Some(error) = &report.error {
        return note + &escaped(error) + "\n\n";
    }
    note += &format!("Input: {}\n\n", escaped(&overview::headline(report)));
    note.extend(
        overview::tallies(report)
            .iter()
            .map(|line| format!("- {}\n", escaped(line))),
    );
    note.push('\n');
    note.extend(report.findings.iter().map(finding));
    if !report.gaps.is_empty() {
        note += "### What is missing\n\n";
        note.extend(report.gaps.iter().map(gap));
    }
    note
}

fn paragraph(label: &str, text: &str) -> String {
    format!("**{label}.** {}\n\n", escaped(text))
}

fn finding(finding: &Finding) -> String {
    let whose = finding
        .hosted_cluster
        .as_ref()
        .map(|name| format!(" in {}", escaped(name)))
        .unwrap_or_default();
    let mut note = format!(
        "### {}: `{}`{whose}\n\n{}",
        finding.severity,
        finding.code,
        paragraph("Cause", &finding.summary)
    );
    if finding.severity == Severity::Info {
        return note;
    }
    if !finding.names.is_empty() {
        note += "| Name in the request | Machine | Node | In the current certificate |\n| --- | --- | --- | --- |\n";
        note.extend(finding.names.iter().map(|name| {
            format!(
                "| {} |\n",
                overview::name_cells(name)
                    .map(|cell| escaped(&cell))
                    .join(" | ")
            )
        }));
        note.push('\n');
    }
    for (index, link) in finding.chain.iter().enumerate() {
        let end = if index + 1 == finding.chain.len() {
            "\n"
        } else {
            ""
        };
        note += &format!(
            "{}. {}: {}{}\n{end}",
            index + 1,
            escaped(&link.object),
            escaped(&link.holds),
            if link.broken { " **(broken)**" } else { "" }
        );
    }
    note += "**Evidence.**\n\n";
    for item in finding.evidence().iter().take(MOST_EVIDENCE) {
        note += &format!(
            "- {} ({}): {}\n",
            code(&format!("{}:{}", short_path(item), item.line)),
            escaped(&item.note),
            code(&item.text)
        );
    }
    note += &format!("\n{}", paragraph("Impact", &finding.impact.summary));
    note += &paragraph(
        "Fix",
        &[
            Some(finding.fix.summary.clone()),
            overview::trial(&finding.fix),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" "),
    );
    note += &code_block(finding.fix.commands.iter().map(String::as_str));
    if let Some(advice) = &finding.manual_approval {
        note += &paragraph("Risk of approving by hand", &advice.summary);
        note += &code_block(advice.inspect.iter().map(String::as_str));
        note.extend(advice.approve.iter().map(|approve| {
            format!(
                "Only if its requester and names are right:\n\n{}",
                code_block([approve.as_str()])
            )
        }));
    }
    if !finding.references.is_empty() {
        note += &paragraph("References", &finding.references.join(", "));
    }
    note
}

fn gap(gap: &Gap) -> String {
    let file = gap
        .file
        .as_ref()
        .map(|file| format!("{}: ", code(file)))
        .unwrap_or_default();
    format!(
        "{file}{} {}\n\n{}",
        escaped(&gap.what),
        escaped(&gap.effect),
        code_block(gap.collect.as_deref())
    )
}
