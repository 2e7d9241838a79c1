//! Text as people paste it: objects, tables, `oc describe` output and log lines amid prose.
//! A clean `oc get -o yaml` file is the simplest case of it.

mod block;
mod context;
mod describe;
mod fragment;
mod log_lines;
mod markup;
mod pasted;
mod table;

pub use block::Block;
pub use markup::without_markup;
pub use pasted::{Certainty, Mentions, PastedRelease};

use crate::cluster::{Csr, CsrState, Detail, File, Object, Release};
use context::Context;
use log_lines::LogLines;
use pasted::{Pasted, Position};
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

/// `text` has been through `without_markup`.
pub fn read<'a>(file: &File, text: &'a str) -> Pasted<'a> {
    let mut pasted = Pasted::default();
    let mut context = Context::default();
    let mut logs = LogLines::default();
    let mut releases = BTreeSet::new();
    let (mut offset, mut number) = (0, 1);
    // The lines of a fragment or a description are still searched for log lines, but not for more
    // blocks.
    let mut claimed = 0;

    while let Some(line) = text[offset..].split_inclusive('\n').next() {
        let mut length = line.len();
        let position = Position {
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
                    fragment::read(&block, position, &mut pasted);
                } else if offset >= claimed {
                    claimed =
                        offset + describe::read(&text[offset..], position, &mut pasted.partial);
                    fragment::read_lone_field(line, position, &mut pasted);
                }
                if !logs.push(line.trim_end(), position) {
                    table::read_row(line, position, &mut pasted);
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

    logs.finish(&mut pasted);
    if releases.len() == 1 && pasted.release.is_none() {
        pasted.release = releases
            .first()
            .and_then(|text| text.parse().ok())
            .map(|release| PastedRelease {
                release,
                certainty: Certainty::Guessed,
            });
    }
    carry_decisions(&mut pasted.partial);
    carry_readiness(&mut pasted.partial);
    pasted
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
