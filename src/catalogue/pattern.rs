//! A regular expression that is compiled at its first use, and the words without which it cannot match.

use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};
use regex_syntax::hir::{Hir, HirKind};

/// One pattern of an entry.
#[derive(Debug)]
pub struct Pattern {
    source: String,
    compiled: OnceLock<Regex>,
    literals: OnceLock<Vec<Vec<u8>>>,
}

impl Pattern {
    /// klog escapes the quotes inside a value, so each quote also matches with backslashes before it.
    pub fn new(text: &str) -> Self {
        let mut source = String::new();
        let mut is_in_class = false;
        let mut is_escaped = false;
        for letter in text.chars() {
            match letter {
                _ if is_escaped => {}
                '[' => is_in_class = true,
                ']' => is_in_class = false,
                '"' if !is_in_class => source += r"\\*",
                _ => {}
            }
            is_escaped = letter == '\\' && !is_escaped;
            source.push(letter);
        }
        Pattern {
            source,
            compiled: OnceLock::new(),
            literals: OnceLock::new(),
        }
    }

    pub fn regex(&self) -> &Regex {
        let compile = || {
            RegexBuilder::new(&self.source)
                .unicode(false)
                .dot_matches_new_line(true)
                .build()
        };
        self.compiled
            .get_or_init(|| compile().expect("a test compiles every pattern"))
    }

    pub fn captures<'a>(&self, text: &'a str) -> Option<Captures<'a>> {
        self.regex().captures(text.as_bytes())
    }

    /// Every match has one of these in it.
    pub fn literals(&self) -> &[Vec<u8>] {
        self.literals.get_or_init(|| {
            let mut parser = regex_syntax::ParserBuilder::new()
                .unicode(false)
                .utf8(false)
                .build();
            let hir = parser
                .parse(&self.source)
                .expect("a test compiles every pattern");
            required(&hir).expect("a test finds a literal in every pattern")
        })
    }
}

fn required(hir: &Hir) -> Option<Vec<Vec<u8>>> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(vec![literal.0.to_vec()]),
        HirKind::Capture(group) => required(&group.sub),
        HirKind::Repetition(repetition) if repetition.min > 0 => required(&repetition.sub),
        HirKind::Alternation(choices) => {
            let each: Option<Vec<_>> = choices.iter().map(required).collect();
            Some(each?.concat())
        }
        HirKind::Concat(parts) => {
            let shortest = |literals: &Vec<Vec<u8>>| literals.iter().map(Vec::len).min();
            parts.iter().filter_map(required).max_by_key(shortest)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn the_longest_required_words_are_taken() {
        let pattern = Pattern::new(r"ab\d+(?:longer|longest one)(?:never required)?");
        assert_eq!(
            pattern.literals(),
            [b"longer".to_vec(), b"longest one".to_vec()]
        );
    }

    #[test]
    fn a_quote_matches_however_it_is_escaped() {
        let pattern = Pattern::new(r#"User "[^"]+" cannot"#);
        for text in [
            r#"User "a" cannot"#,
            r#"User \"a\" cannot"#,
            r#"User \\\"a\\\" cannot"#,
        ] {
            assert!(pattern.captures(text).is_some(), "{text}");
        }
    }
}
