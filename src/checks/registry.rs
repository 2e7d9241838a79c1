//! The list of all causes. It drives `explain`, the completions, JUnit's test cases and docs/causes.md.

use super::{apiserver, csr};
use crate::report::Page;

/// By topic, then by code.
pub fn pages() -> Vec<&'static Page> {
    static ALL: std::sync::LazyLock<Vec<Page>> = std::sync::LazyLock::new(|| {
        csr::pages()
            .chain(apiserver::pages())
            .map(crate::report::bridge::page)
            .collect()
    });
    let mut pages: Vec<&Page> = ALL.iter().collect();
    pages.sort_by_key(|page| (page.topic, page.code));
    pages
}
