//! A line of the input that a finding cites.

use super::text::{Text, Untrusted};

/// One line of evidence. Its neighbours are never shown, since they may be secret.
#[derive(Clone, Debug)]
pub struct Place {
    /// Which of the paths on the command line holds the file.
    pub input: usize,
    pub file: Untrusted,
    pub line: usize,
    /// The line, or a part of it.
    pub quote: Untrusted,
    /// What the line shows.
    pub note: Text,
}

impl Place {
    pub fn new(input: usize, file: &str, line: usize, quote: &str, note: impl Into<Text>) -> Self {
        Place {
            input,
            file: Untrusted::new(file),
            line,
            quote: Untrusted::verbatim(quote),
            note: note.into(),
        }
    }

    /// Whether both quote the same text, whatever their notes say.
    pub fn is_same_as(&self, other: &Place) -> bool {
        self.file == other.file && self.line == other.line && self.quote == other.quote
    }
}
