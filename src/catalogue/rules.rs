//! Loads the entries, and finds the one that a message matches.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::LazyLock;

use serde::Deserialize;

use super::author::{Author, Source};
use super::captures::Captures;
use super::entry::{self, Entry};
use super::gate::Gate;
use super::pattern::Pattern;
use super::{LoginReason, Signal, manual};
use crate::cluster::yaml;
use crate::finding::Page;

/// Of the entries that match a message, the first counts.
const FILES: &[&str] = &[
    include_str!("messages/status_of_servers.yaml"),
    include_str!("messages/status_of_nodes.yaml"),
    include_str!("messages/kubelet.yaml"),
    include_str!("messages/kubelet_identity.yaml"),
    include_str!("messages/kubelet_start.yaml"),
    include_str!("messages/approvers.yaml"),
    include_str!("messages/ignition.yaml"),
    include_str!("messages/installation.yaml"),
    include_str!("messages/calls_to_kubelet.yaml"),
    include_str!("messages/calls_to_api.yaml"),
    include_str!("messages/expired_files.yaml"),
    include_str!("messages/clients.yaml"),
    include_str!("messages/oauth.yaml"),
    include_str!("messages/apiserver_start_and_exit.yaml"),
    include_str!("messages/certificates.yaml"),
    include_str!("messages/logins.yaml"),
    include_str!("messages/apiserver.yaml"),
    include_str!("messages/fatal_host.yaml"),
    include_str!("messages/running_etcd.yaml"),
    include_str!("messages/running_data.yaml"),
    include_str!("messages/running_backends.yaml"),
    include_str!("messages/running_certificates.yaml"),
    include_str!("messages/running_state.yaml"),
    include_str!("messages/fatal_oidc.yaml"),
    include_str!("messages/fatal_time_outs.yaml"),
    include_str!("messages/fatal_flags.yaml"),
    include_str!("messages/fatal_settings.yaml"),
    include_str!("messages/fatal_certificates.yaml"),
    include_str!("messages/fatal_network.yaml"),
    include_str!("messages/fatal_other.yaml"),
    include_str!("messages/pasted_conditions.yaml"),
    include_str!("messages/etcd.yaml"),
    include_str!("messages/probes.yaml"),
];

/// Go's connection errors: what was called, and how the call failed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Connections {
    to: BTreeMap<String, Vec<String>>,
    fails: BTreeMap<String, String>,
}

/// An entry with its patterns.
#[derive(Debug)]
pub struct Rule {
    /// Its place in the order of precedence.
    pub index: usize,
    entry: &'static Entry,
    /// `None` for a message that is no cause.
    pub page: Option<&'static Page>,
    /// One of these must match.
    patterns: Vec<Pattern>,
    /// So must one of these, if there are any.
    also: Vec<Pattern>,
    unless: Option<Pattern>,
}

impl Deref for Rule {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        self.entry
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Rule {}

/// A rule that a message matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub rule: &'static Rule,
    /// The bytes of the message that the patterns cover.
    pub span: Range<usize>,
    pub captures: Captures,
}

static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| FILES.iter().flat_map(|file| entry::parse(file)).collect());

static PAGES: LazyLock<BTreeMap<&str, Page>> = LazyLock::new(|| {
    let mut by_code: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for entry in ENTRIES.iter() {
        if let Some(code) = &entry.code {
            by_code.entry(code).or_default().push(entry);
        }
    }
    by_code
        .into_iter()
        .map(|(code, entries)| (code, manual::page(code, &entries)))
        .collect()
});

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let connections =
        yaml::parse_own(include_str!("messages/connections.yaml")).expect("a valid table");
    let entries = ENTRIES.iter().enumerate();
    entries
        .map(|(index, entry)| Rule::new(index, entry, &connections))
        .collect()
});

/// The wide patterns for a fatal error would let most lines of a log through.
static GATE: LazyLock<Gate> =
    LazyLock::new(|| gate(|rule| rule.distinctive || rule.from != [Source::Fatal]));

static FATAL_GATE: LazyLock<Gate> = LazyLock::new(|| gate(|rule| rule.is_from(Source::Fatal)));

pub(super) fn gate(includes: impl Fn(&Rule) -> bool) -> Gate {
    let patterns = RULES
        .iter()
        .filter(|rule| includes(rule))
        .flat_map(|rule| rule.patterns.iter().map(|pattern| (rule.index, pattern)));
    Gate::new(patterns.flat_map(|(index, pattern)| {
        pattern
            .literals()
            .iter()
            .map(move |literal| (index, literal.as_slice()))
    }))
}

#[cfg(test)]
pub fn rules() -> &'static [Rule] {
    &RULES
}

pub fn pages() -> impl Iterator<Item = &'static Page> {
    PAGES.values()
}

/// The entry with the words for a reason.
pub fn login_rule(reason: LoginReason) -> &'static Rule {
    let mut rules = RULES.iter();
    rules
        .find(|rule| rule.login == Some(reason))
        .expect("a test finds an entry for each reason")
}

/// The first rule that `applies`, and that the message matches.
pub fn find(message: &str, applies: impl Fn(&Rule) -> bool) -> Option<Hit> {
    find_through(&GATE, message, applies)
}

pub(super) fn find_through(
    gate: &Gate,
    message: &str,
    applies: impl Fn(&Rule) -> bool,
) -> Option<Hit> {
    let candidates = gate
        .candidates(message)
        .into_iter()
        .map(|index| &RULES[index]);
    candidates
        .filter(|rule| applies(rule))
        .find_map(|rule| rule.apply(message))
}

/// The first rule for an error with which kube-apiserver exits. The end of an error gives the
/// defect and its start the setting, so the capture `flag` may come from a later rule.
pub fn find_fatal(error: &str) -> Option<Hit> {
    let candidates = FATAL_GATE.candidates(error).into_iter();
    let mut hits = candidates.filter_map(|index| RULES[index].apply(error));
    let mut hit = hits.next()?;
    let borrowed = || hits.find_map(|other| other.rule.flag.as_ref());
    if let Some(flag) = hit.rule.flag.as_ref().or_else(borrowed) {
        hit.captures.add("flag", flag);
    }
    Some(hit)
}

impl Rule {
    fn new(index: usize, entry: &'static Entry, connections: &Connections) -> Self {
        let failures = entry
            .fails
            .iter()
            .map(|name| format!("(?<error>{})", connections.fails[name]));
        let callees = entry.to.iter().flat_map(|name| &connections.to[name]);
        Rule {
            index,
            entry,
            page: entry.code.as_deref().map(|code| &PAGES[code]),
            patterns: entry
                .patterns
                .iter()
                .cloned()
                .chain(failures)
                .map(|text| Pattern::new(&text))
                .collect(),
            also: entry
                .and
                .iter()
                .chain(callees)
                .map(|text| Pattern::new(text))
                .collect(),
            unless: entry.unless.as_deref().map(Pattern::new),
        }
    }

    pub fn is_from(&self, source: Source) -> bool {
        self.from.contains(&source)
    }

    /// Whether this message follows from the other one.
    pub fn yields_to_rule(&self, other: &Rule) -> bool {
        let code = other.code.as_ref();
        code.is_some_and(|code| self.yields_to.contains(code))
    }

    pub fn is_a_failed_reload(&self) -> bool {
        self.ended_by.contains(&Signal::ConfigReloaded)
    }

    /// Whether a line of this author can be the message.
    pub fn is_by(&self, author: Author) -> bool {
        self.from
            .iter()
            .any(|source| author.may_write(*source, self.distinctive))
    }

    fn apply(&'static self, message: &str) -> Option<Hit> {
        let mut hit = Hit {
            rule: self,
            span: message.len()..0,
            captures: Captures::default(),
        };
        let mut take_first = |patterns: &'static [Pattern]| {
            let (pattern, groups) = patterns
                .iter()
                .find_map(|pattern| Some((pattern, pattern.captures(message)?)))?;
            let whole = groups.get_match();
            hit.span.start = hit
                .span
                .start
                .min(message.floor_char_boundary(whole.start()));
            hit.span.end = hit.span.end.max(message.ceil_char_boundary(whole.end()));
            for name in pattern.regex().capture_names().flatten() {
                if let Some(group) = groups.name(name) {
                    hit.captures
                        .add(name, &String::from_utf8_lossy(group.as_bytes()));
                }
            }
            Some(())
        };
        take_first(&self.patterns)?;
        if !self.also.is_empty() {
            take_first(&self.also)?;
        }
        let is_excluded = self
            .unless
            .as_ref()
            .is_some_and(|unless| unless.regex().is_match(message.as_bytes()));
        (!is_excluded).then_some(hit)
    }
}
