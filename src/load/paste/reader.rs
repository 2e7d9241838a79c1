//! Goes through pasted text, and hands each line or block to the reader of its form.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::block::Block;
use super::context::Context;
use super::pasted::{Certainty, Pasted, PastedRelease, Position};
use super::wrapping::{Wrapping, is_whole_log_line};
use super::{crictl, describe, fragment, prose, table};
use crate::cluster::names::is_apiserver_pod;
use crate::cluster::{Csr, CsrState, Detail, File, Kind, Object};
use crate::load::layout::innermost;
use crate::logs::{LogReader, RawLine};

/// In a longer text, what the log lines speak of says nothing of the question.
const LINES_OF_A_TICKET: usize = 200;

/// The state of reading one file, which may come in several parts.
pub struct Reader<'f> {
    file: &'f File,
    /// The number of the next line.
    number: usize,
    context: Context,
    logs: LogReader,
    releases: BTreeSet<String>,
    /// The kind of the table whose rows are being read, if it is whole so far.
    open_table: Option<Kind>,
    /// A row of that table is a kube-apiserver pod.
    table_has_server: bool,
    latest_attempt: Option<crictl::Attempt>,
    pasted: Pasted,
}

fn line_count(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

impl<'f> Reader<'f> {
    pub fn new(file: &'f File) -> Self {
        Reader {
            file,
            number: 1,
            context: Context::of_file(innermost(&file.path)),
            logs: LogReader::default(),
            releases: BTreeSet::new(),
            open_table: None,
            table_has_server: false,
            latest_attempt: None,
            pasted: Pasted::default(),
        }
    }

    fn skip(&mut self, text: &str) {
        self.number += line_count(text);
    }

    /// `text` has been through `without_markup`. Gives the stretches that hold whole objects.
    pub fn read<'a>(&mut self, text: &'a str) -> Vec<Block<'a>> {
        let flags = super::server_flags::find(text, self.file, self.number);
        self.pasted.auth_configs.extend(flags);
        let wrapping = Wrapping::of(text);
        let mut blocks = Vec::new();
        let mut offset = 0;
        // One line may hold thousands of objects, so its end is looked for only once.
        let mut line_end = 0;
        // The lines of a fragment or a description are still searched for log lines, but not for
        // more blocks.
        let mut claimed = 0;
        while offset < text.len() {
            let rest = &text[offset..];
            if line_end <= offset {
                line_end = memchr::memchr(b'\n', rest.as_bytes())
                    .map_or(text.len(), |end| offset + end + 1);
            }
            let line = &text[offset..line_end];
            // No table or object begins as a log line does, and a long log has little else.
            if wrapping.is_none() && offset >= claimed && is_whole_log_line(line) {
                self.read_line(line, &[]);
                self.number += 1;
                offset = line_end;
                continue;
            }
            let mut length = line.len();
            let position = Position {
                file: self.file,
                number: self.number,
                context: &self.context,
            };
            let mut block = None;
            if offset >= claimed {
                block = Block::starting(rest, line, self.number);
            }
            if let Some(joined) = wrapping.as_ref().and_then(|wrapping| wrapping.join(rest)) {
                length = joined.length;
                self.read_line(&joined.text, &joined.parts);
            } else if let Some(block) = block.take_if(|block| block.holds_objects()) {
                length = block.end;
                blocks.push(block);
            } else {
                if let Some(block) = block {
                    claimed = offset + block.end;
                    fragment::read(&block, position, &mut self.pasted);
                } else if offset >= claimed {
                    claimed = offset + describe::read(rest, position, &mut self.pasted.partial);
                    fragment::read_lone_field(line, position, &mut self.pasted);
                }
                self.read_line(line, &[]);
            }
            self.skip(&rest[..length]);
            offset += length;
        }
        self.pasted.has_objects |= !blocks.is_empty();
        blocks
    }

    /// `parts` are the lines of the input, if `line` was joined from several.
    fn read_line(&mut self, line: &str, parts: &[&str]) {
        let position = Position {
            file: self.file,
            number: self.number,
            context: &self.context,
        };
        let pasted = &mut self.pasted;
        // Markdown's inline code.
        let raw = line.trim_end();
        let raw = raw
            .strip_prefix('`')
            .map_or(raw, |code| code.strip_suffix('`').unwrap_or(code));
        if self.logs.push(
            RawLine {
                parts,
                ..RawLine::new(self.file, self.number, raw)
            },
            &self.context.speaker,
        ) {
            if is_cut_by_pager(raw) {
                pasted.cut_line.get_or_insert(self.number);
            }
            if self.number < LINES_OF_A_TICKET
                && !pasted.mentions.csrs
                && !pasted.mentions.apiserver
                && !self.logs.has_known_program()
            {
                prose::note_mentions(line, &mut pasted.mentions);
            }
            return;
        }
        if is_part_of_csr(line) {
            pasted.cut_object.get_or_insert((Kind::Csr, self.number));
        }
        pasted.has_refused_list |=
            line.starts_with("Error from server (") && line.contains("cannot list");
        crictl::read_row(line, position, &mut self.latest_attempt);
        match table::read_row(line, position, pasted) {
            Some(kind) if self.context.lists_all(kind) => {
                let is_server = |cell: &str| is_apiserver_pod(cell.trim_start_matches("pod/"));
                self.table_has_server = (self.table_has_server && self.open_table.is_some())
                    || line.split_whitespace().any(is_server);
                self.open_table = Some(kind);
            }
            Some(_) => {}
            None if table::is_incomplete(line) => {
                self.open_table = None;
                self.context.note_omission();
            }
            None if line.trim().is_empty() => {}
            None => pasted.end_table(self.open_table.take(), self.table_has_server),
        }
        prose::note_mentions(line, &mut pasted.mentions);
        prose::note_releases(line, &mut self.releases);
        if self.context.follow(line) {
            self.logs.interrupt();
        }
    }

    pub fn finish(self) -> Pasted {
        let mut pasted = self.pasted;
        pasted.end_table(self.open_table, self.table_has_server);
        pasted.logs = self.logs.finish(self.file, &self.context.speaker);
        let has_pod = pasted
            .partial
            .iter()
            .any(|object| object.meta().kind == Kind::Pod);
        if !has_pod && let Some(pod) = self.latest_attempt.and_then(|attempt| attempt.exited) {
            pasted.partial.push(Object::Pod(Arc::new(pod)));
        }
        if self.releases.len() == 1 && pasted.release.is_none() {
            let release = self.releases.first().and_then(|text| text.parse().ok());
            pasted.release = release.map(|release| PastedRelease {
                release,
                certainty: Certainty::Guessed,
            });
        }
        carry_decisions(&mut pasted.partial);
        carry_readiness(&mut pasted.partial);
        pasted
    }
}

/// `less` ends a line that is too wide with `>`, and systemctl puts dots into it.
fn is_cut_by_pager(line: &str) -> bool {
    let is_cut = (line.ends_with('>') && !line.contains('<')) || line.ends_with('…');
    is_cut && line.len() >= 79 && line.contains("]: ")
}

/// A field that only a CSR object has, or the start of a CSR's row without its end.
fn is_part_of_csr(line: &str) -> bool {
    let fields = [
        "signerName: ",
        "\"signerName\":",
        "request: LS0t",
        "\"request\": \"LS0t",
    ];
    fields.iter().any(|field| line.contains(field)) || table::is_cut_csr_row(line)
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
