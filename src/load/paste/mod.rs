//! Text as people paste it: objects, tables, `oc describe` output and log lines amid prose.
//! A clean `oc get -o yaml` file is the simplest case of it.

mod block;
mod context;
mod describe;
mod fragment;
mod log_lines;
mod markup;
mod table;

pub use block::Block;
pub use markup::without_markup;

use crate::cluster::{
    APPROVER_NAMESPACE, Csr, Detail, File, Kind, Meta, Object, Origin, Release, is_approver_pod,
};
use crate::logs::ServerLog;
use crate::logs::approver::ApproverLog;
use crate::report::CsrState;
use context::Context;
use log_lines::LogLines;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

#[derive(Default)]
pub struct Pasted<'a> {
    /// Stretches that hold whole objects, still to be decoded.
    pub blocks: Vec<Block<'a>>,
    /// Objects known from a table, a description or a fragment.
    pub partial: Vec<Object>,
    pub has_no_machines: bool,
    pub approver: ApproverLog,
    pub servers: Vec<ServerLog>,
    /// Authentication configurations, perhaps abridged.
    pub auth_configs: Vec<Origin>,
    pub release: Option<(Release, Certainty)>,
    pub mentions: Mentions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The only release number in the prose.
    Guessed,
    Stated,
}

/// What the prose talks about. It is no evidence, but says what is worth collecting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mentions {
    pub csrs: bool,
    pub apiserver: bool,
    pub something_stuck: bool,
}

/// `text` has been through `without_markup`.
pub fn read<'a>(file: &File, text: &'a str) -> Pasted<'a> {
    let mut pasted = Pasted::default();
    let mut context = Context::default();
    let mut logs = LogLines::default();
    let mut releases = BTreeSet::new();
    let (mut offset, mut number) = (0, 1);
    // The lines of a fragment or a description are still searched for log lines, but not for more blocks.
    let mut claimed = 0;

    while let Some(line) = text[offset..].split_inclusive('\n').next() {
        let mut length = line.len();
        let place = Place {
            file,
            number,
            context: &context,
        };
        let block = if offset < claimed {
            None
        } else {
            Block::starting(&text[offset..], number)
        };
        match block {
            Some(block) if block.holds_objects() => {
                length = block.end;
                pasted.blocks.push(block);
            }
            block => {
                if let Some(block) = block {
                    claimed = offset + block.end;
                    fragment::read(&block, place, &mut pasted);
                } else if offset >= claimed {
                    claimed = offset + describe::read(&text[offset..], place, &mut pasted.partial);
                    fragment::read_lone_field(line, place, &mut pasted);
                }
                if !logs.push(line.trim_end(), place) {
                    table::read_row(line, place, &mut pasted);
                    read_prose(line, &mut pasted.mentions, &mut releases);
                    context.follow(line);
                } else if !pasted.mentions.csrs && !pasted.mentions.apiserver {
                    read_prose(line, &mut pasted.mentions, &mut BTreeSet::new());
                }
            }
        }
        number += memchr::memchr_iter(b'\n', &text.as_bytes()[offset..offset + length]).count();
        offset += length;
    }

    (pasted.approver, pasted.servers) = logs.finish();
    if releases.len() == 1 && pasted.release.is_none() {
        pasted.release = releases
            .first()
            .and_then(|text| text.parse().ok())
            .map(|release| (release, Certainty::Guessed));
    }
    carry_decisions(&mut pasted.partial);
    carry_readiness(&mut pasted.partial);
    pasted
}

/// Where in the text something stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a File,
    number: usize,
    context: &'a Context,
}

impl Place<'_> {
    fn meta(&self, kind: Kind, name: &str, detail: Detail, text: &str) -> Meta {
        let namespace = match kind {
            Kind::Pod if is_approver_pod(name) => APPROVER_NAMESPACE,
            Kind::Pod | Kind::Event => &self.context.namespace,
            Kind::Machine => crate::cluster::MACHINE_API_NAMESPACE,
            _ => "",
        };
        let origin = Origin::new(self.file, self.number, text);
        Meta {
            name: name.into(),
            namespace: namespace.into(),
            kind,
            detail,
            origin,
            ..Meta::default()
        }
    }
}

fn read_prose<'a>(line: &'a str, mentions: &mut Mentions, releases: &mut BTreeSet<&'a str>) {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let words = r"(?<csr>(?i-u:\bcsrs?\b|signing ?request|approver))|(?<api>(?i-u:api[ -]?server))|(?<stuck>Pending|CrashLoopBackOff)";
        Regex::new(words).expect("valid pattern")
    });
    for found in WORDS.captures_iter(line) {
        mentions.csrs |= found.name("csr").is_some();
        mentions.apiserver |= found.name("api").is_some();
        mentions.something_stuck |= found.name("stuck").is_some();
    }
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
    releases.extend(words.filter(is_release));
}

/// A CSR never becomes pending again, so a decision shown anywhere holds for every sight of it.
fn carry_decisions(objects: &mut [Object]) {
    let csrs = objects.iter_mut().filter_map(|object| {
        if let Object::Csr(csr) = object {
            Some(csr)
        } else {
            None
        }
    });
    let mut csrs: Vec<&mut Arc<Csr>> = csrs.collect();
    csrs.sort_by(|a, b| a.name().cmp(b.name()));
    for sights in csrs.chunk_by_mut(|a, b| a.name() == b.name()) {
        let state = sights
            .iter()
            .map(|csr| csr.state)
            .max()
            .unwrap_or(CsrState::Pending);
        let age = sights.iter().find_map(|csr| csr.metadata.shown_age);
        for csr in sights.iter_mut().map(|csr| Arc::make_mut(csr)) {
            (csr.state, csr.metadata.shown_age) = (state, age);
        }
    }
}

/// A fragment about a pod's last end does not say how it is now, but a table's row does.
fn carry_readiness(objects: &mut [Object]) {
    let pods = objects.iter_mut().filter_map(|object| {
        if let Object::Pod(pod) = object {
            Some(pod)
        } else {
            None
        }
    });
    let (rows, others): (Vec<_>, Vec<_>) = pods.partition(|pod| pod.metadata.detail == Detail::Row);
    let ready: BTreeSet<&str> = rows
        .iter()
        .filter(|pod| pod.is_ready())
        .map(|pod| &*pod.metadata.name)
        .collect();
    for pod in others {
        if pod.metadata.detail == Detail::Described && ready.contains(&*pod.metadata.name) {
            let statuses = &mut Arc::make_mut(pod).status.container_statuses;
            statuses
                .iter_mut()
                .for_each(|status| status.ready |= status.state.waiting.is_none());
        }
    }
}
