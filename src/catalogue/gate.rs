//! One search that tells which rules a text may match. Nearly every line of a log matches none.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

/// The end of a longer literal adds little, and makes the automaton slow to build.
const LONGEST_LITERAL: usize = 16;

/// The DFA searches faster than the NFA, but takes longer to build than a short input takes to read.
const BYTES_BEFORE_DFA: usize = 1 << 20;

/// The literals of all patterns.
pub struct Gate {
    literals: Vec<&'static [u8]>,
    /// For each literal, the index of its rule.
    rules: Vec<usize>,
    nfa: AhoCorasick,
    dfa: OnceLock<AhoCorasick>,
    searched_bytes: AtomicUsize,
}

impl Gate {
    pub fn new(literals: impl Iterator<Item = (usize, &'static [u8])>) -> Self {
        let (rules, literals): (Vec<usize>, Vec<&[u8]>) = literals.unzip();
        Gate {
            nfa: searcher(&literals, AhoCorasickKind::ContiguousNFA),
            dfa: OnceLock::new(),
            searched_bytes: AtomicUsize::new(0),
            literals,
            rules,
        }
    }

    /// The indexes of the rules, in order.
    pub fn candidates(&self, text: &str) -> Vec<usize> {
        let found = self.searcher_for(text).find_overlapping_iter(text);
        let mut rules: Vec<usize> = found.map(|found| self.rules[found.pattern()]).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    fn searcher_for(&self, text: &str) -> &AhoCorasick {
        if let Some(dfa) = self.dfa.get() {
            return dfa;
        }
        let before = self.searched_bytes.fetch_add(text.len(), Ordering::Relaxed);
        if before + text.len() < BYTES_BEFORE_DFA {
            return &self.nfa;
        }
        self.dfa
            .get_or_init(|| searcher(&self.literals, AhoCorasickKind::DFA))
    }
}

fn searcher(literals: &[&[u8]], kind: AhoCorasickKind) -> AhoCorasick {
    let starts = literals
        .iter()
        .map(|literal| &literal[..literal.len().min(LONGEST_LITERAL)]);
    AhoCorasick::builder()
        .kind(Some(kind))
        .build(starts)
        .expect("the literals are few and short")
}

#[cfg(test)]
mod tests {
    use super::{BYTES_BEFORE_DFA, Gate};

    #[test]
    fn a_long_input_gets_the_answers_of_a_short_one() {
        let literals = [(7, "refused"), (2, "connection refused"), (5, "timeout")];
        let gate = Gate::new(
            literals
                .into_iter()
                .map(|(rule, text)| (rule, text.as_bytes())),
        );
        assert_eq!(gate.candidates("dial: connection refused"), [2, 7]);
        assert!(gate.candidates(&"x".repeat(BYTES_BEFORE_DFA)).is_empty());
        assert_eq!(gate.candidates("dial: connection refused"), [2, 7]);
    }
}
