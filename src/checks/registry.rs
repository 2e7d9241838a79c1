//! The list of all causes. It drives `explain`, the completions, JUnit's test cases and docs/causes.md.

use super::{apiserver, csr};
use crate::report::Page;

/// By topic, then by code.
pub fn pages() -> Vec<&'static Page> {
    let mut pages: Vec<&Page> = csr::causes::ALL
        .iter()
        .map(|cause| &cause.page)
        .chain(apiserver::causes::ALL.iter().map(|cause| &cause.page))
        .collect();
    pages.sort_by_key(|page| (page.topic, page.code));
    pages
}
