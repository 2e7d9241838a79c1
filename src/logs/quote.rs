//! A log line that is kept as evidence.

use super::line::Line;
use crate::cluster::File;
use crate::finding::{Place, Text, before_first_secret};
use jiff::Timestamp;

/// A line of a file, as a fold sees it.
#[derive(Clone, Copy)]
pub struct RawLine<'a> {
    pub file: &'a File,
    pub number: usize,
    pub raw: &'a str,
    /// The file has it inside a JSON string, so `raw` is not there letter for letter.
    pub was_escaped: bool,
}

impl<'a> RawLine<'a> {
    pub fn new(file: &'a File, number: usize, raw: &'a str) -> Self {
        RawLine {
            file,
            number,
            raw,
            was_escaped: false,
        }
    }
}

/// An owned copy of a line, with its place.
#[derive(Clone, Debug)]
pub struct Quote {
    pub file: File,
    pub number: usize,
    raw: String,
    was_escaped: bool,
}

impl Quote {
    pub(super) fn new(line: RawLine) -> Self {
        Quote {
            file: line.file.clone(),
            number: line.number,
            raw: line.raw.into(),
            was_escaped: line.was_escaped,
        }
    }

    /// Becomes a later line of the same file, without allocating.
    pub(super) fn advance(&mut self, line: RawLine) {
        self.number = line.number;
        self.was_escaped = line.was_escaped;
        line.raw.clone_into(&mut self.raw);
    }

    pub(super) fn keep_latest(slot: &mut Option<Quote>, line: RawLine) {
        match slot {
            Some(quote) => quote.advance(line),
            None => *slot = Some(Quote::new(line)),
        }
    }

    pub fn message(&self) -> &str {
        Line::parse(&self.raw).message
    }

    /// When it was written. klog writes no year, so without a prefix that takes `now`.
    pub fn date(&self, now: Option<Timestamp>) -> Option<Timestamp> {
        Line::parse(&self.raw).time(now)
    }

    /// A time for comparing lines with each other. Where no year is known, it is in a made-up one.
    pub fn time(&self, now: Option<Timestamp>) -> Option<Timestamp> {
        const END_OF_A_LEAP_YEAR: Timestamp = Timestamp::constant(978_220_799, 0);
        self.date(now.or(Some(END_OF_A_LEAP_YEAR)))
    }

    pub fn cite(&self, note: impl Into<Text>) -> Place {
        let quote = if self.was_escaped {
            unescapable_part(self.message())
        } else {
            self.message()
        };
        Place::new(self.file.input, &self.file.path, self.number, quote, note)
    }
}

/// The longest stretch of a message that reads the same however often it was quoted.
pub fn unescapable_part(message: &str) -> &str {
    // A stretch from the middle of a secret would no longer look like one.
    let message = before_first_secret(message);
    let parts =
        message.split(|c: char| c.is_control() || matches!(c, '"' | '\'' | '\\' | '<' | '>' | '&'));
    parts
        .max_by_key(|part| part.trim().len())
        .unwrap_or_default()
        .trim()
}
