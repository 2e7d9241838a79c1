//! Folds one kube-apiserver log as it passes.

use std::collections::BTreeMap;

use jiff::SignedDuration;

use super::dial_block::DialBlock;
use super::fatal::{Fatal, Run, SAME_EXIT};
use crate::catalogue::{self, Author, Hit, Program, Signal, Source};
use crate::cluster::File;
use crate::logs::LoadedCertificate;
use crate::logs::line::{Line, unquote};
use crate::logs::quote::{Quote, RawLine, Seen};
use crate::logs::sightings::{Sighting, Sightings};
use crate::logs::speaker::Speaker;
use crate::logs::stamp::Stamp;

const MOST_FLAGS: usize = 1024;
const LONGEST_MESSAGE: usize = 64 << 10;
/// A start that fails does so within this time of serving.
const SETTLED: SignedDuration = SignedDuration::from_mins(2);
/// How far before a time-out its cause is logged.
const LOOK_BACK: SignedDuration = SignedDuration::from_mins(5);

/// The log of one kube-apiserver, or of the control-plane operator beside it.
#[derive(Clone, Debug, Default)]
pub struct ServerLog {
    /// `None` where pasted text does not say.
    pub namespace: Option<String>,
    pub pod: Option<String>,
    pub host: Option<String>,
    pub is_previous: bool,
    fatal: Option<Fatal>,
    /// The last fatal error that any program might have written.
    stray: Option<Fatal>,
    /// The `FLAG:` lines, by the flag's name.
    pub flags: BTreeMap<String, LoggedFlag>,
    pub sightings: Sightings,
    /// The latest line with a header.
    pub last: Option<Seen>,
    /// The error inside an `err=<` block, which is not whole yet.
    open_block: Option<(Fatal, Author)>,
    dial_block: DialBlock,
    run: Run,
}

/// The value that the server logged for a flag.
#[derive(Clone, Debug)]
pub struct LoggedFlag {
    pub value: String,
    pub quote: Quote,
}

impl ServerLog {
    pub fn new(speaker: &Speaker) -> Self {
        ServerLog {
            namespace: speaker.namespace.clone(),
            pod: speaker.pod.clone(),
            host: speaker.host.clone(),
            is_previous: speaker.is_previous,
            ..ServerLog::default()
        }
    }

    /// `hit` is the line's match, if that is a message of the server.
    pub(in crate::logs) fn push(
        &mut self,
        raw: RawLine,
        line: &Line,
        author: Author,
        hit: Option<&Hit>,
        stamp: Option<Stamp>,
    ) {
        if line.has_header() {
            self.close_block();
            self.note_line(raw, stamp);
        } else if self.open_block.is_some() {
            return self.continue_block(line.message.trim());
        }
        let seen = |text| Seen::new(RawLine { raw: text, ..raw }, stamp);
        let joined = self.dial_block.push(line, author);
        let hit = joined.as_ref().or(hit);
        let signal = hit.and_then(|hit| hit.rule.means);
        if line.level() == Some(b'F') && signal != Some(Signal::ServerExit) {
            let error = hit
                .filter(|hit| hit.rule.means == Some(Signal::Exit))
                .and_then(|hit| hit.captures.raw("error"));
            let fatal = match error {
                Some(error) => Fatal::new(error, seen(line.message)),
                None => Fatal::plain(line.message, seen(line.message)),
            };
            return self.exit(fatal, author);
        }
        let Some(hit) = hit else { return };
        let matched = &line.message[hit.span.clone()];
        let error = hit.captures.raw("error").unwrap_or_default();
        if signal == Some(Signal::KeyPairLoaded) {
            self.run.next_pair = None;
        }
        match signal {
            Some(Signal::ServerStarts) => self.run = Run::begun(seen(matched)),
            Some(Signal::NamesFlag) => self.run.next_pair = hit.rule.flag.as_deref(),
            _ if hit.rule.is_from(Source::Fatal) => {
                let rest = line.message[hit.span.start..]
                    .split('`')
                    .next()
                    .unwrap_or(matched);
                self.exit(Fatal::new(rest, seen(rest)), author);
            }
            Some(Signal::Exit) if error == "<" => {
                self.open_block = Some((Fatal::new("", seen(matched)), author))
            }
            Some(Signal::Exit) if matched.starts_with("Error: ") => {
                self.exit(Fatal::plain(error, seen(matched)), author)
            }
            Some(Signal::Exit) => self.exit(Fatal::new(error, seen(matched)), author),
            Some(Signal::ServerExit) => {
                let author = Author {
                    named: Some(Program::Apiserver),
                    ..author
                };
                self.exit(Fatal::new(error, seen(matched)), author);
            }
            Some(Signal::ServerUsage) => self.fatal = self.stray.take().or(self.fatal.take()),
            Some(Signal::FlagValue) if self.flags.len() < MOST_FLAGS => {
                let value = unquote(hit.captures.raw("value").unwrap_or_default());
                let quote = seen(matched).quote;
                self.flags.extend(
                    hit.captures
                        .get("flag")
                        .map(|name| (name, LoggedFlag { value, quote })),
                );
            }
            Some(Signal::FlagValue | Signal::Harmless) => {}
            _ => self
                .sightings
                .add(Sighting::new(hit.clone(), seen(matched), None, None)),
        }
    }

    fn note_line(&mut self, raw: RawLine, stamp: Option<Stamp>) {
        match &mut self.last {
            Some(last)
                if last
                    .stamp
                    .zip(stamp)
                    .is_some_and(|(last, new)| last.since(new).is_positive()) =>
            {
                return;
            }
            Some(last) => last.advance(raw, stamp),
            None => self.last = Some(Seen::new(raw, stamp)),
        }
        if let Some(stamp) = stamp {
            self.sightings.note_line(None, None, stamp);
        }
    }

    /// Of two errors the later counts. But a wrapper or the runtime may add one that says less.
    fn exit(&mut self, mut fatal: Fatal, author: Author) {
        fatal.run = self.run.clone();
        let may_be_the_servers = author
            .program()
            .is_none_or(|program| program == Program::Apiserver)
            && (!author.is_bare || fatal.is_known());
        let slot = if fatal.is_the_servers(author) {
            &mut self.fatal
        } else if may_be_the_servers {
            &mut self.stray
        } else {
            return;
        };
        let is_replaced = slot.as_ref().is_none_or(|known| {
            let is_same_exit = fatal
                .seen
                .since(&known.seen)
                .is_none_or(|gap| gap.abs() < SAME_EXIT);
            if is_same_exit && fatal.detail() != known.detail() {
                return fatal.detail() > known.detail();
            }
            fatal.seen.is_after(&known.seen)
        });
        if is_replaced {
            *slot = Some(fatal);
        }
    }

    /// klog writes a value with line breaks between `err=<` and `>`.
    fn continue_block(&mut self, text: &str) {
        match &mut self.open_block {
            _ if text == ">" => self.close_block(),
            Some((fatal, _)) if fatal.message.len() < LONGEST_MESSAGE => {
                fatal.message += if fatal.message.is_empty() { "" } else { "\n" };
                fatal.message += text;
            }
            _ => {}
        }
    }

    pub(in crate::logs) fn close_block(&mut self) {
        if let Some((fatal, author)) = self.open_block.take() {
            self.exit(fatal, author);
        }
    }

    /// Adds another file of the same server's log.
    pub fn absorb(&mut self, other: ServerLog) {
        let later = |one: Option<Fatal>, other: Option<Fatal>| {
            one.into_iter().chain(other).reduce(|one, other| {
                if other.seen.is_after(&one.seen) {
                    other
                } else {
                    one
                }
            })
        };
        self.fatal = later(self.fatal.take(), other.fatal);
        self.stray = later(self.stray.take(), other.stray);
        self.flags.extend(other.flags);
        self.sightings.absorb(other.sightings);
        let lasts = self.last.take().into_iter().chain(other.last);
        self.last = lasts.reduce(|one, other| if other.is_after(&one) { other } else { one });
    }

    /// What a sentence calls the server.
    pub fn name(&self) -> &str {
        self.pod
            .as_deref()
            .or(self.host.as_deref())
            .unwrap_or("kube-apiserver")
    }

    /// The file that it was read from.
    pub fn file(&self) -> Option<&File> {
        let of_fatal = self
            .fatal
            .iter()
            .chain(&self.stray)
            .map(|fatal| &fatal.seen);
        let mut lines = self
            .last
            .iter()
            .chain(of_fatal)
            .chain(self.sightings.latest().map(|sighting| &sighting.last));
        lines.next().map(|seen| &seen.quote.file)
    }

    /// The error with which the last run ended. A journal may go on with a run that works.
    pub fn death(&self) -> Option<&Fatal> {
        let fatal = self.fatal.as_ref()?;
        let has_settled = |serves: &Sighting| {
            let ran = self.last.as_ref().and_then(|last| last.since(&serves.last));
            serves.last.is_after(&fatal.seen) && ran.is_some_and(|ran| ran > SETTLED)
        };
        (!self.sightings.with(Signal::ServerServes).any(has_settled)).then_some(fatal)
    }

    /// A fatal error whose author nothing shows.
    pub fn stray_error(&self) -> Option<&Fatal> {
        if self.fatal.is_some() {
            None
        } else {
            self.stray.as_ref()
        }
    }

    /// The faults that can have stopped the server, the most specific first: the one that the fatal
    /// error has in it, or else those of the same run in the minutes before.
    pub fn faults_before(&self, fatal: &Fatal) -> Vec<Sighting> {
        if let Some(hit) = catalogue::find(&fatal.message, |rule| rule.stops && !rule.last_resort) {
            return vec![Sighting::new(hit, fatal.seen.clone(), None, None)];
        }
        let is_near = |sighting: &&Sighting| {
            let age = fatal.seen.since(&sighting.last);
            age.is_none_or(|age| age < LOOK_BACK) && fatal.follows(sighting)
        };
        self.sightings
            .latest()
            .filter(|sighting| sighting.rule.stops)
            .filter(is_near)
            .cloned()
            .collect()
    }

    /// The last reload of the authentication configuration, if that failed.
    pub fn failed_reload(&self) -> Option<&Sighting> {
        self.sightings
            .current()
            .find(|sighting| sighting.rule.is_a_failed_reload())
    }

    pub fn says_anything(&self) -> bool {
        let is_a_fault = |sighting: &Sighting| {
            if let Some(loaded) = LoadedCertificate::of(sighting) {
                return loaded.had_expired();
            }
            !matches!(
                sighting.rule.means,
                Some(Signal::ServerServes | Signal::ConfigReloaded)
            )
        };
        self.fatal.is_some() || self.stray.is_some() || self.sightings.latest().any(is_a_fault)
    }
}
