//! Makes text from a dump safe to show, and fits prose to the screen.

use crate::report::Evidence;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Control characters, and those that reorder or break a line without showing.
pub fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line in which every character stands for itself.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' | '\r' => shown.push(' '),
            _ if is_active(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// A command keeps its own line breaks; `shell::quote` has taken out any from the dump.
pub fn printable_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(printable)
}

pub fn width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout())
        .map_or(80, |(width, _)| usize::from(width.0).clamp(60, 100))
}

/// Names and paths are never split, so that they can be searched for and copied.
pub fn wrap(text: &str, first_indent: &str, indent: &str) -> String {
    let options = Options::new(width())
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .break_words(false);
    let options = options
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(
        &printable(text),
        options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit),
    ) + "\n"
}

/// A file without the long folders above its inspect tree.
pub fn short_path(evidence: &Evidence) -> &str {
    let start = ["namespaces/", "cluster-scoped-resources/"]
        .iter()
        .filter_map(|top| evidence.file.find(top))
        .min();
    &evidence.file[start
        .filter(|_| !evidence.file.contains("hostedcluster-"))
        .unwrap_or(0)..]
}
