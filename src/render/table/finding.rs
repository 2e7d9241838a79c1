//! One finding on a terminal.

use super::{BOLD, DIM, colour, commands, grid, snippet};
use crate::render::overview;
use crate::render::text::{printable, short_path, width, wrap};
use crate::report::{Evidence, Finding, Severity};

const MARGIN: &str = "           ";
const COMMAND_MARGIN: &str = "    ";
const MOST_NAMES: usize = 8;
const MOST_FURTHER_EVIDENCE: usize = 3;

pub fn finding(finding: &Finding) -> String {
    let style = colour(finding.severity);
    let whose = finding
        .hosted_cluster
        .as_ref()
        .map(|name| format!(" in {}", printable(name)))
        .unwrap_or_default();
    let mut text = format!(
        "{style}{}[{}]{style:#}{whose}\n{}",
        finding.severity,
        finding.code,
        wrap(&finding.summary, "  ", "  ")
    );
    if finding.severity == Severity::Info {
        return text;
    }
    if !finding.names.is_empty() {
        let rows = finding
            .names
            .iter()
            .take(MOST_NAMES)
            .map(overview::name_cells);
        let rows: Vec<[String; 4]> = rows.collect();
        // The summary has the name at fault in full, so a long one may be cut here.
        let widest = |column: usize| {
            rows.iter()
                .map(|row| row[column].len())
                .max()
                .unwrap_or(0)
                .max("Machine".len())
        };
        let room = width()
            .saturating_sub(widest(1) + widest(2) + "In cert".len() + 9)
            .max(20);
        let rows = rows
            .iter()
            .map(|[name, rest @ ..]| [&[snippet::cut(name, room)], &rest[..]].concat());
        text += &format!(
            "\n{}",
            grid(&["Name in the request", "Machine", "Node", "In cert"], rows)
        );
    }
    let (place, further) = finding.evidence().split_at(1);
    text.extend(
        place
            .iter()
            .map(|place| format!("\n{}", snippet::snippet(place))),
    );

    text += &labelled("Fix", &finding.fix.summary);
    text += &commands(&finding.fix.commands, COMMAND_MARGIN);
    text.extend(overview::trial(&finding.fix).map(|trial| wrap(&trial, MARGIN, MARGIN)));
    text += &labelled("Impact", &finding.impact.summary);
    if let Some(advice) = &finding.manual_approval {
        text += &labelled("By hand", &advice.summary);
        text += &commands(&advice.inspect, COMMAND_MARGIN);
        if advice.approve.is_some() {
            text += &format!(
                "{MARGIN}Only if its requester and names are right:\n{}",
                commands(&advice.approve, COMMAND_MARGIN)
            );
        }
    }
    if !finding.references.is_empty() {
        text += &labelled("See", &finding.references.join(", "));
    }

    if !finding.chain.is_empty() {
        let rows = finding.chain.iter().map(|link| {
            vec![
                link.object.clone(),
                link.holds.clone(),
                if link.broken { "BROKEN" } else { "" }.into(),
            ]
        });
        text += &format!(
            "\n{}",
            grid(&["From setting to file", "", ""], rows)
                .replace("BROKEN", &format!("{style}BROKEN{style:#}"))
        );
    }
    if !further.is_empty() {
        text += &format!(
            "\n{}",
            further
                .iter()
                .take(MOST_FURTHER_EVIDENCE)
                .map(quotation)
                .collect::<String>()
        );
    }
    text
}

fn labelled(label: &str, body: &str) -> String {
    let label = format!("  {BOLD}{label:width$}{BOLD:#}", width = MARGIN.len() - 2);
    wrap(body, &label, MARGIN)
}

/// A piece of evidence in short: the file's own name, the note and the start of the text.
pub fn quotation(evidence: &Evidence) -> String {
    let name = short_path(evidence).rsplit('/').next().unwrap_or_default();
    let place = wrap(
        &format!("{name}:{}: {}", evidence.line, evidence.note),
        "  ",
        "  ",
    );
    format!(
        "{place}{DIM}{}{DIM:#}\n",
        wrap(
            &snippet::cut(&evidence.text, 2 * width() - 20),
            "      ",
            "      "
        )
        .trim_end()
    )
}
