//! `--name` and `--node`: every rule's outcome in order, and the log lines.

use super::finding::quotation;
use super::{BOLD, grid};
use crate::render::text::{printable, wrap};
use crate::report::{CsrRow, words};
use std::cmp::Reverse;

/// Newest first. A node's CSRs mostly fare alike, so each course is shown once.
pub fn traces(rows: &[CsrRow]) -> Vec<String> {
    let mut rows: Vec<&CsrRow> = rows.iter().collect();
    rows.sort_by_key(|row| Reverse(row.created_at));
    let course = |row: &CsrRow| {
        (
            row.state,
            row.signer.clone(),
            row.reason,
            row.code,
            row.sans
                .iter()
                .map(|san| san.value.clone())
                .collect::<Vec<_>>(),
        )
    };
    let mut groups: Vec<Vec<&CsrRow>> = Vec::new();
    for row in rows {
        match groups
            .iter_mut()
            .find(|group| course(group[0]) == course(row))
        {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
        .iter()
        .map(|group| trace(group[0], &group[1..]))
        .collect()
}

fn trace(row: &CsrRow, alike: &[&CsrRow]) -> String {
    let verdict = row
        .verdict
        .map(|verdict| {
            format!(
                ", {verdict}{}",
                row.reason
                    .map(|reason| format!(" ({reason})"))
                    .unwrap_or_default()
            )
        })
        .unwrap_or_default();
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: {}{verdict}\n",
        printable(&row.name),
        row.state
    );
    let facts = [
        row.created_at
            .map(|time| format!("Made {}.", words::time(time))),
        row.requester
            .as_ref()
            .map(|requester| format!("Requester: {requester}.")),
        Some(format!("Owner: {}.", row.owner)),
        Some(format!(
            "{} fared alike: {}.",
            words::count(alike.len(), "older CSR"),
            words::list(alike.iter().map(|row| &row.name))
        ))
        .filter(|_| !alike.is_empty()),
    ];
    text += &wrap(
        &facts.into_iter().flatten().collect::<Vec<_>>().join(" "),
        "  ",
        "  ",
    );
    if !row.trace.is_empty() {
        let steps = row.trace.iter().map(|step| {
            vec![
                step.rule.to_string(),
                step.outcome.to_string(),
                step.detail.clone(),
            ]
        });
        text += &format!("\n{}", grid(&["Rule", "Outcome", "Detail"], steps));
    }
    if !row.log_lines.is_empty() {
        text += &format!(
            "\n{}",
            row.log_lines.iter().map(quotation).collect::<String>()
        );
    }
    text
}
