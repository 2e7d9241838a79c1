//! The list of all causes. It drives `explain`, the completions and docs/causes.md.

mod search;
mod terms;
mod words;

use super::{apiserver, certificates, csr, login};
use crate::catalogue;
use crate::finding::Page;

pub use search::{Answer, FoundBy};

/// `None` if nothing fits.
pub fn answer(query: Option<&str>) -> Option<Answer> {
    search::among(pages(), query)
}

/// By topic, then by code.
pub fn pages() -> Vec<&'static Page> {
    let mut pages: Vec<&Page> = csr::pages()
        .chain(apiserver::pages())
        .chain(super::stages::pages::ALL)
        .chain(certificates::pages())
        .chain(catalogue::pages())
        .chain(login::pages())
        .collect();
    pages.sort_by_key(|page| (page.topic, page.code));
    // A cause that is code may have a message in the catalogue too.
    pages.dedup_by_key(|page| page.code);
    pages
}

#[cfg(test)]
mod tests {
    use super::pages;

    #[test]
    fn every_page_has_its_own_code_and_all_its_texts() {
        let pages = pages();
        let codes: std::collections::BTreeSet<&str> = pages.iter().map(|page| page.code).collect();
        assert_eq!(codes.len(), pages.len());
        for page in pages {
            let texts = [
                page.code,
                page.title,
                page.meaning,
                page.detection,
                page.fix,
            ];
            assert!(!texts.contains(&""), "{page:?}");
        }
    }
}
