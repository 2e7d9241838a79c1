//! A program's messages as a table of patterns.

use regex::{Captures, Regex};

/// Each pattern with what it stands for.
pub struct Table<T>(Vec<(Regex, T)>);

impl<T: Copy> Table<T> {
    /// `flags` stand before each pattern.
    pub fn new(flags: &str, rows: &[(&str, T)]) -> Self {
        let compile = |(pattern, meaning): &(&str, T)| {
            (
                Regex::new(&format!("{flags}{pattern}")).expect("valid pattern"),
                *meaning,
            )
        };
        Table(rows.iter().map(compile).collect())
    }

    /// The first row that matches.
    pub fn find<'a>(&self, message: &'a str) -> Option<(Captures<'a>, T)> {
        let mut rows = self.0.iter();
        rows.find_map(|(pattern, meaning)| Some((pattern.captures(message)?, *meaning)))
    }
}
