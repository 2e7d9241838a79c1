//! Makes text from a dump safe to show.

use std::fmt::Display;

use crate::finding::Place;

/// Control characters, and those that reorder or break a line without showing.
pub fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line in which every character stands for itself.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        match c {
            '\n' | '\t' | '\r' => shown.push(' '),
            _ if is_active(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// `file:line`, without the long folders above the inspect tree.
pub fn location(place: &Place) -> String {
    let file = place.file.to_string();
    // A HyperShift dump has a second inspect tree in such a folder.
    let folder = |name: &str| {
        let mut starts = file.match_indices(name).map(|(at, _)| at);
        starts
            .find(|at| (*at == 0 || file[..*at].ends_with(['/', '!'])) && file[*at..].contains('/'))
    };
    let start = folder("hostedcluster-").or_else(|| {
        ["namespaces/", "cluster-scoped-resources/"]
            .into_iter()
            .filter_map(folder)
            .min()
    });
    format!("{}:{}", &file[start.unwrap_or(0)..], place.line)
}

/// The quotation, unless it is only a key, whose value stands on other lines or is withheld.
pub fn quotation(place: &Place) -> Option<String> {
    let quote = printable(&place.quote);
    let is_bare_key = quote.ends_with(':') && !quote.contains(' ');
    (!is_bare_key && !quote.is_empty()).then_some(quote)
}
