//! The two kinds of text in a report: text from the input, and our own sentences.

use super::secrets;
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt;

/// Text from the input, without its secrets. Every name and message in a report has passed through
/// this type. It may still hold control characters and markup, which each output format escapes in
/// its own way.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Untrusted(String);

impl Untrusted {
    /// In characters. No name is this long, but a log line can be.
    const LONGEST: usize = 2000;

    /// Puts a mark in the place of each secret.
    pub fn new(text: impl fmt::Display) -> Self {
        let mut shown = secrets::withheld(text.to_string());
        if let Some((end, _)) = shown.char_indices().nth(Self::LONGEST) {
            shown.truncate(end);
            shown.push('…');
        }
        Untrusted(shown)
    }

    /// Keeps only the start of the text, so that the result stands in the input letter for letter.
    pub fn verbatim(text: &str) -> Self {
        let start = secrets::before_first_secret(text.trim());
        Untrusted(start.chars().take(Self::LONGEST).collect())
    }
}

/// A sentence of ours, or a part of one. It can be shown, but offers no way to search or patch it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Text(String);

/// Builds a [`Text`] like `format!`. Each value passes through [`Untrusted`].
macro_rules! text {
    ($template:literal $(, $value:expr)* $(,)?) => {
        // `concat!` turns off the capture of variables by name, which would bypass `Untrusted`.
        $crate::finding::Text::from_template(
            format!(concat!($template) $(, $crate::finding::Untrusted::new(&$value))*)
        )
    };
}
pub(crate) use text;

impl Text {
    /// For `text!` only.
    #[doc(hidden)]
    pub fn from_template(filled: String) -> Self {
        Text(filled)
    }

    /// Joins texts, as sentences into a paragraph.
    pub fn join<'a>(parts: impl IntoIterator<Item = &'a Text>, separator: &str) -> Self {
        let parts: Vec<&str> = parts.into_iter().map(|part| part.0.as_str()).collect();
        Text(parts.join(separator))
    }
}

/// Only a literal can become a `Text` directly.
impl From<&'static str> for Text {
    fn from(words: &'static str) -> Self {
        Text(words.into())
    }
}

impl fmt::Display for Untrusted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Untrusted;

    #[test]
    fn a_value_loses_its_secret_and_the_sentence_goes_on() {
        let key = "-----BEGIN PRIVATE KEY-----\nMHc";
        assert_eq!(
            text!("The CA is {}. Replace it.", key).to_string(),
            "The CA is <withheld>. Replace it."
        );
    }

    #[test]
    fn a_secret_is_withheld_before_the_text_is_cut() {
        let text = format!("{} http://me:password@proxy", "x".repeat(1985));
        assert!(!Untrusted::new(&text).to_string().contains("pass"));
        assert!(!Untrusted::verbatim(&text).to_string().contains("pass"));
    }
}
