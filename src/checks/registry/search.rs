//! Finds the pages for what a person gives to `explain`.

use super::terms::{self, Term};
use super::words;
use crate::catalogue::{self, LoginReason};
use crate::finding::{Bug, Page};

/// The pages that fit, the best first.
pub struct Answer {
    pub pages: Vec<&'static Page>,
    pub found_by: FoundBy,
}

/// What the query was.
#[derive(Clone, Copy)]
pub enum FoundBy {
    /// There was no query, and the answer has every page.
    Nothing,
    Code,
    /// An alert, a port or a status code. It may have no pages.
    Term(&'static Term),
    /// A reason, a bug's id, a message or other words.
    Search,
}

/// `None` if nothing fits.
pub fn among(all: Vec<&'static Page>, query: Option<&str>) -> Option<Answer> {
    let found = |pages, found_by| Some(Answer { pages, found_by });
    let Some(query) = query.map(str::trim) else {
        return found(all, FoundBy::Nothing);
    };
    let id = query.to_lowercase();
    if let Some(page) = all.iter().find(|page| page.code == id) {
        return found(vec![page], FoundBy::Code);
    }
    let is_a_bug = id.starts_with("ocpbugs-");
    if !is_a_bug && let Some(term) = terms::named_by(query) {
        return found(term.pages(&all), FoundBy::Term(term));
    }
    let mut pages: Vec<&Page> = all
        .iter()
        .copied()
        .filter(|page| cites(page, &id))
        .collect();
    if pages.is_empty() && is_a_bug {
        return None;
    }
    if pages.is_empty() {
        pages = by_message(query, &all);
        if pages.is_empty() {
            pages = words::ranked(query, &all);
        }
    }
    if !pages.is_empty() {
        return found(pages, FoundBy::Search);
    }
    let term = terms::port_in(query)?;
    found(term.pages(&all), FoundBy::Term(term))
}

/// Whether the page has this reason, bug or area.
fn cites(page: &Page, id: &str) -> bool {
    let is_the_bug = |bug: &Bug| {
        let (Bug::Jira(number) | Bug::Bugzilla(number)) = bug;
        [bug.to_string(), bug.url(), number.to_string()]
            .iter()
            .any(|spelling| spelling.eq_ignore_ascii_case(id))
    };
    let is_login_reason = serde_plain::from_str::<LoginReason>(id).is_ok();
    (is_login_reason && matches!(page.code, "login-refused" | "logins-refused"))
        || page.reasons.iter().any(|reason| reason.to_string() == id)
        || page.bugs.iter().any(is_the_bug)
        || page.area.to_string() == id
}

/// The pages whose messages the query quotes, and those of the catalogue's entries that it matches.
/// A pasted message shows no author, so every entry counts.
fn by_message(query: &str, all: &[&'static Page]) -> Vec<&'static Page> {
    let fatal = catalogue::find_fatal(query).and_then(|hit| hit.rule.page);
    let mut pages: Vec<&Page> = fatal.into_iter().collect();
    let lacks = |pages: &[&Page], page: &Page| pages.iter().all(|known| known.code != page.code);
    while let Some(page) = catalogue::find(query, |rule| {
        rule.page.is_some_and(|page| lacks(&pages, page))
    })
    .and_then(|hit| hit.rule.page)
    {
        pages.push(page);
    }
    let mut quoted = words::quoted(query, all);
    quoted.retain(|page| lacks(&pages, page));
    pages.extend(quoted);
    words::sort_by_fit(&mut pages, query);
    pages
}

#[cfg(test)]
mod tests {
    use super::FoundBy;
    use crate::checks::registry::answer;

    fn codes(query: &str) -> Vec<&'static str> {
        let pages = answer(Some(query)).map_or(Vec::new(), |answer| answer.pages);
        pages.iter().map(|page| page.code).collect()
    }

    #[test]
    fn a_page_is_found_by_bug_reason_message_or_symptom() {
        assert_eq!(codes("ocpbugs-30991"), ["ca-is-path"]);
        for query in [
            "ip-not-in-machine",
            "IP address '35.211.234.95' not in machine addresses: 10.0.0.5",
            "remote error: tls: internal error",
        ] {
            let found = codes(query);
            assert!(found.contains(&"external-ip-not-on-machine"), "{query}");
            assert!(!found.contains(&"etcd-unreachable"), "{query}");
        }
    }

    #[test]
    fn the_best_fit_is_first() {
        for (query, best) in [
            ("401", "logins-refused"),
            ("HTTP 401 Unauthorized", "logins-refused"),
            ("port 6443", "api-unreachable"),
            ("Error: unknown flag: --foo", "unknown-flag"),
            ("22623", "ignition-gets-no-config"),
            ("egress ip", "egress-ip-in-request"),
            (
                "[FIRING:1] MachineApproverMaxPendingCSRsReached (warning)",
                "pending-limit-reached",
            ),
            (
                "E0302 08:10:11.000 1 oidc.go:335] oidc authenticator: initializing plugin: oidc: \
                 issuer did not match the issuer returned by provider, expected \"https://x/\" got \
                 \"https://x\"",
                "issuer-mismatch",
            ),
        ] {
            assert_eq!(codes(query).first(), Some(&best), "{query}");
        }
        for query in ["quorum", "etcdmembersdown", "KubeAPIDown", "etcd"] {
            assert!(!codes(query).is_empty(), "{query}");
        }
    }

    #[test]
    fn an_alert_without_a_cause_is_still_explained() {
        let answer = answer(Some("PodSecurityViolation")).unwrap();
        assert!(answer.pages.is_empty() && matches!(answer.found_by, FoundBy::Term(_)));
    }

    #[test]
    fn unrelated_words_find_nothing() {
        for query in ["OCPBUGS-1", "printer toner error", "", "...", "418", "the"] {
            assert!(answer(Some(query)).is_none(), "{query}");
        }
    }
}
