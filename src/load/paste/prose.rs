//! What the sentences of a ticket speak of.

use super::pasted::Mentions;
use crate::cluster::Release;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub fn note_mentions(line: &str, mentions: &mut Mentions) {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let words = r"(?<csr>(?i-u:\bcsrs?\b|signing ?request|approver))|(?<api>(?i-u:api[ -]?server))|(?<stuck>Pending|CrashLoopBackOff)";
        Regex::new(words).expect("valid pattern")
    });
    for found in WORDS.captures_iter(line) {
        mentions.csrs |= found.name("csr").is_some();
        // The signer of client certificates has the server in its name.
        mentions.apiserver |= found
            .name("api")
            .is_some_and(|word| !line[word.end()..].starts_with("-client"));
        mentions.something_stuck |= found.name("stuck").is_some();
    }
}

pub fn note_releases(line: &str, releases: &mut BTreeSet<String>) {
    let is_release = |word: &&str| {
        let suffix = word.split_once('-').map_or("", |(_, suffix)| suffix);
        // A kernel such as 4.18.0-240.el8 looks much the same.
        let is_openshift = suffix.is_empty()
            || ["0.nightly", "0.ci", "rc.", "ec."]
                .iter()
                .any(|lead| suffix.starts_with(lead));
        word.starts_with("4.")
            && word.matches('.').count() >= 2
            && is_openshift
            && word.parse::<Release>().is_ok()
    };
    let words = line
        .split_whitespace()
        .map(|word| word.trim_matches(|c: char| !c.is_ascii_alphanumeric()));
    releases.extend(words.filter(is_release).map(String::from));
}
