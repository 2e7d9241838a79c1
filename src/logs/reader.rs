//! The one reader of log lines. It gives each line its author, host and time, and hands it to a fold.

use std::collections::HashMap;
use std::io::{self, Read};

use super::approver::{self, ApproverLog};
use super::cri::{Joined, Joiner, Record};
use super::line::{Line, between};
use super::quote::{RawLine, Seen};
use super::routine::Routine;
use super::server::ServerLog;
use super::sightings::{Sighting, Sightings};
use super::speaker::{self, Attribution, Speaker};
use super::stamp::Stamp;
use super::{record, wrappers};
use crate::catalogue::{self, Author, Hit, Program, Search, Signal, Source};
use crate::cluster::File;

const MOST_WRAPPERS: usize = 3;

/// What the lines of one file say.
#[derive(Default)]
pub struct Logs {
    pub approver: ApproverLog,
    pub servers: Vec<ServerLog>,
    /// The messages of all other programs.
    pub sightings: Sightings,
    /// It has a line of a program that mgwhy knows, if only a routine one.
    pub has_known_program: bool,
}

/// The state of reading one file.
#[derive(Default)]
pub struct LogReader {
    approver: approver::Fold,
    servers: Vec<ServerLog>,
    server_by_speaker: HashMap<Speaker, usize>,
    /// The server that wrote the last such line.
    last_server: usize,
    sightings: Sightings,
    has_known_program: bool,
    joiner: Joiner,
    /// The last program that a line of this run of lines showed.
    previous: Option<Program>,
    /// A line without a time was written with the one above it.
    stamp: Option<Stamp>,
    routine: Routine,
    search: Search,
}

impl Logs {
    /// Reads a file that is one log. Also says whether it could be read to its end.
    pub fn read(file: &File, content: impl Read, speaker: &Speaker) -> (Logs, io::Result<()>) {
        let mut reader = LogReader::default();
        let ending = crate::input::text::for_each_line(content, |number, raw| {
            reader.push(RawLine::new(file, number, raw), speaker);
        });
        (reader.finish(file, speaker), ending)
    }
}

impl LogReader {
    /// Says whether the line was a log's.
    pub fn push(&mut self, raw: RawLine, speaker: &Speaker) -> bool {
        match self.joiner.push(raw.number, raw.raw) {
            Record::Whole => self.push_plain(raw, speaker) || self.unwrap(raw, speaker, 0),
            Record::Unfinished => true,
            Record::Finishes(joined) => self.push_joined(raw.file, &joined, speaker),
        }
    }

    pub fn has_known_program(&self) -> bool {
        self.has_known_program
    }

    /// The lines that follow do not go on from those above.
    pub fn interrupt(&mut self) {
        (self.previous, self.stamp) = (None, None);
        self.routine.forget();
    }

    pub fn finish(mut self, file: &File, speaker: &Speaker) -> Logs {
        for joined in std::mem::take(&mut self.joiner).finish() {
            self.push_joined(file, &joined, speaker);
        }
        self.servers.iter_mut().for_each(ServerLog::close_block);
        Logs {
            approver: self.approver.finish(),
            servers: self.servers,
            sightings: self.sightings,
            has_known_program: self.has_known_program,
        }
    }

    /// Takes the lines of which a long log is made at little cost, and says whether this was one.
    fn push_plain(&mut self, raw: RawLine, speaker: &Speaker) -> bool {
        if wrappers::may_be_marked_up(raw.raw) {
            return false;
        }
        if speaker.program != Some(Program::Approver) {
            let sequel = self.routine.sequel(raw.raw);
            return sequel
                .is_some_and(|sequel| self.search.is_unknown(sequel.message, sequel.author));
        }
        let line = Line::parse(raw.raw);
        let is_its_own = line.level().is_some()
            && line.has_only_a_time_before_it()
            && matches!(
                Program::with_source_file(line.source_file),
                None | Some(Program::Approver)
            );
        if is_its_own {
            self.has_known_program = true;
            self.approver.push_own(raw, line.message);
        }
        is_its_own
    }

    fn push_joined(&mut self, file: &File, joined: &Joined, speaker: &Speaker) -> bool {
        let raw = RawLine {
            parts: &joined.parts(),
            ..RawLine::new(file, joined.number, &joined.text)
        };
        self.unwrap(raw, speaker, 0)
    }

    fn unwrap(&mut self, raw: RawLine, speaker: &Speaker, depth: usize) -> bool {
        let raw = RawLine {
            raw: raw.raw.trim_ascii_start(),
            ..raw
        };
        let line = Line::parse(raw.raw);
        if depth == MOST_WRAPPERS {
            return self.read(raw, &line, speaker);
        }
        if let Some(outer) = raw
            .raw
            .trim_end_matches([',', ' '])
            .ends_with(['}', ']'])
            .then(|| Line::without_header(raw.raw))
            && let records = record::parse(outer.message, speaker)
            && !records.is_empty()
        {
            let around = speaker.attribute(&outer, None);
            for mut record in records {
                self.stamp = record.time.map(Stamp::from).or(self.stamp);
                record.speaker.program = record.speaker.program.or(around.process);
                record.speaker.host = record.speaker.host.or(around.host.map(String::from));
                record.speaker.pod = record.speaker.pod.or(around.pod.map(String::from));
                self.push_inner(&record.text, raw, &record.speaker, depth);
            }
            return true;
        }
        match wrappers::unwrapped(raw.raw, &line) {
            Some(text) => self.push_inner(&text, raw, speaker, depth),
            None => self.read(raw, &line, speaker),
        }
    }

    fn push_inner(&mut self, text: &str, outer: RawLine, speaker: &Speaker, depth: usize) -> bool {
        let mut is_log = false;
        for raw in text.lines() {
            is_log |= self.unwrap(
                RawLine {
                    raw,
                    was_escaped: true,
                    ..outer
                },
                speaker,
                depth + 1,
            );
        }
        is_log
    }

    fn read(&mut self, raw: RawLine, line: &Line, speaker: &Speaker) -> bool {
        self.routine.forget();
        if raw.raw.is_empty() {
            self.previous = self
                .previous
                .filter(|program| *program == Program::Apiserver);
            return false;
        }
        let is_log = line.has_header() || line.journal().is_some();
        let said = speaker.attribute(line, self.previous);
        if line.journal().is_none() {
            self.previous = said
                .shown
                .filter(|program| *program != Program::Client)
                .or(self.previous);
        } else if said.process == Some(Program::AllInOne) {
            self.previous = speaker::component(line, self.previous);
        }
        self.has_known_program |= is_log
            && said
                .process
                .is_some_and(|program| program != Program::Other);
        match said.author.named {
            Some(Program::Approver) if line.level().is_some() => {
                self.approver.push_own(raw, line.message);
                return true;
            }
            None | Some(Program::Approver | Program::Client)
                if self.approver.push_pasted(raw, line) =>
            {
                return true;
            }
            _ => {}
        }
        let hit = self.search.find(line.message, said.author);
        let hit = hit.or_else(|| as_exit(line, said.author));

        let stamp = line.stamp();
        // An export's own time has the year that the line inside it lacks.
        if let Some(own) = stamp.filter(|own| {
            own.has_year() || !raw.was_escaped || self.stamp.is_none_or(|outer| !outer.has_year())
        }) {
            self.stamp = Some(own);
        }
        let is_about_server = hit.as_ref().is_some_and(is_about_server);
        if hit
            .as_ref()
            .is_some_and(|hit| hit.rule.means == Some(Signal::ServerStarts))
        {
            self.previous = Some(Program::Apiserver);
            self.has_known_program = true;
        }
        if is_about_server || matches!(said.author.named, None | Some(Program::Apiserver)) {
            let stamp = self.stamp;
            let own_hit = if is_about_server { hit.as_ref() } else { None };
            self.server(speaker, &said)
                .push(raw, line, said.author, own_hit, stamp);
        }
        // After an exit, the next line may end its block. A process that holds several programs has no one author.
        let has_one_author = !matches!(said.author.named, None | Some(Program::Client))
            && said.author.named == said.process;
        let may_exit = hit
            .as_ref()
            .is_some_and(|hit| hit.rule.means == Some(Signal::Exit));
        if has_one_author && !may_exit && !raw.was_escaped && line.level().is_some() {
            self.routine.remember(raw.raw, line, said.author);
        }
        if is_log
            && said.process.is_some()
            && let Some(stamp) = self.stamp
        {
            self.sightings.note_line(said.host, said.process, stamp);
        }
        match hit {
            Some(mut hit) if !is_about_server => {
                if let Some(path) = &speaker.certificate {
                    hit.captures.add("path", path);
                }
                self.add(hit, raw, line, &said);
            }
            _ => {}
        }
        is_log
    }

    fn add(&mut self, hit: Hit, raw: RawLine, line: &Line, said: &Attribution) {
        let is_own_log =
            !hit.rule.is_from(Source::Anyone) && !hit.rule.is_from(Source::Log(Program::Client));
        // A kubelet's line names its node, even where no prefix does.
        let mut host = said
            .host
            .map(String::from)
            .or_else(|| hit.captures.get("host"));
        if host.is_none() && is_own_log {
            host = between(line.message, " node=\"", "\"").map(String::from);
        }
        // The line of a known program on a known host is noted already.
        let is_noted = said.host.is_some() && said.process.is_some() && line.has_header();
        if !is_noted && let Some(stamp) = self.stamp {
            self.sightings
                .note_line(host.as_deref(), said.process, stamp);
        }
        let seen = Seen::new(
            RawLine {
                raw: &line.message[hit.span.clone()],
                ..raw
            },
            self.stamp,
        );
        self.sightings
            .add(Sighting::new(hit, seen, host, said.process));
    }

    /// The log of the server that wrote a line.
    fn server(&mut self, around: &Speaker, said: &Attribution) -> &mut ServerLog {
        let is_the_last = self.servers.get(self.last_server).is_some_and(|log| {
            log.pod.as_deref() == said.pod
                && log.host.as_deref() == said.host
                && log.namespace == around.namespace
                && log.is_previous == around.is_previous
        });
        if !is_the_last {
            let speaker = Speaker {
                host: said.host.map(String::from),
                pod: said.pod.map(String::from),
                program: None,
                likely: None,
                ..around.clone()
            };
            self.last_server =
                *self
                    .server_by_speaker
                    .entry(speaker)
                    .or_insert_with_key(|speaker| {
                        self.servers.push(ServerLog::new(speaker));
                        self.servers.len() - 1
                    });
        }
        &mut self.servers[self.last_server]
    }
}

/// klog's level F ends the program, whatever the words. Newer releases write `command failed` in
/// its place, so that entry has the advice. kube-apiserver's exits have a reader of their own.
fn as_exit(line: &Line, author: Author) -> Option<Hit> {
    let is_known = matches!(author.named, Some(Program::Kubelet | Program::Bootkube));
    if !is_known || line.level() != Some(b'F') {
        return None;
    }
    let as_newer = format!("\"command failed\" err={}", line.message);
    let hit = catalogue::find(&as_newer, |rule| rule.is_by(author))?;
    Some(Hit {
        span: 0..line.message.len(),
        ..hit
    })
}

fn is_about_server(hit: &Hit) -> bool {
    let sources = [
        Source::Fatal,
        Source::Log(Program::Apiserver),
        Source::Log(Program::ControlPlaneOperator),
    ];
    sources.into_iter().any(|source| hit.rule.is_from(source))
}
