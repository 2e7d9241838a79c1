//! Markdown in which text from a dump stays text.

use super::prose;
use super::shell::Script;
use super::text::printable;
use crate::finding::Step;
use std::fmt::Display;

/// The width of commands, which are read in a case's comment box.
const WIDTH: usize = 80;

/// Prose in which nothing is markup.
pub fn escaped(text: impl Display) -> String {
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

pub fn code(text: impl Display) -> String {
    let text = printable(text);
    let fence = fence(&text, 1);
    let pad = if text.contains('`') { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// `lines` must have no control characters from the input.
pub fn code_block(language: &str, lines: &str) -> String {
    let fence = fence(lines, 3);
    format!("{fence}{language}\n{}\n{fence}\n\n", lines.trim_end())
}

pub fn paragraph(label: &str, text: impl Display) -> String {
    format!("**{label}.** {}\n\n", escaped(text))
}

pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = format!(
        "| {} |\n|{}\n",
        heading.join(" | "),
        " --- |".repeat(heading.len())
    );
    for row in rows {
        let cells: Vec<String> = row.iter().map(escaped).collect();
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text + "\n"
}

/// A step's command as a block, or nothing.
pub fn command(step: &Step) -> String {
    match step.action.as_ref().and_then(Script::of) {
        Some(script) => code_block("sh", &script.lines(WIDTH).join("\n")),
        None => String::new(),
    }
}

/// An item of a numbered list. `body` is Markdown, and may have several paragraphs.
pub fn item(number: usize, body: &str) -> String {
    let marker = format!("{number}. ");
    let indented = textwrap::indent(body, &" ".repeat(marker.len()));
    format!("{marker}{}", indented.trim_start())
}

/// A step's sentence, and its command.
pub fn step(step: &Step) -> String {
    format!("{}\n\n{}", escaped(prose::step(step, None)), command(step))
}
