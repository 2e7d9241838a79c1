//! Sorts pasted log lines by the program that wrote them, and hands them to that program's fold.

use super::context::Speaker;
use super::pasted::{Pasted, Position};
use crate::cluster::names::{APISERVER_CONTAINER, is_apiserver_pod};
use crate::logs::approver::Fold;
use crate::logs::cri::{Joiner, Record};
use crate::logs::line::{Line, between, unquote};
use crate::logs::{Program, RawLine, ServerLog, signs};
use std::collections::HashMap;

/// How the reasons begin that are the approver's wherever they stand.
const BARE_REASONS: &[&str] = &[
    "IP address '",
    "DNS name '",
    "No target machine for node",
    "failed to find machine ",
    "Pending CSRs: ",
];
const MOST_ESCAPES: usize = 3;

/// The folds of all programs whose lines one text may hold.
#[derive(Default)]
pub struct LogLines {
    approver: Fold,
    signs: signs::Fold,
    joiner: Joiner,
    pub has_kubelet_lines: bool,
    /// The last line that showed its program, in this run of log lines, was not the server's.
    follows_other_program: bool,
    servers: Vec<ServerLog>,
    /// The index of each server's log.
    by_author: HashMap<Author, usize>,
}

/// What tells one server's log from another.
#[derive(PartialEq, Eq, Hash)]
struct Author {
    namespace: Option<String>,
    pod: Option<String>,
    is_previous: bool,
}

impl LogLines {
    /// Says whether the line was a log's. `parts` are the lines that it was joined from, if any.
    pub fn push(&mut self, raw: &str, parts: &[&str], position: Position) -> bool {
        // Markdown's inline code.
        let raw = raw
            .strip_prefix('`')
            .map_or(raw, |code| code.strip_suffix('`').unwrap_or(code));
        match self.joiner.push(position.number, raw) {
            Record::Whole => {}
            Record::Unfinished => return true,
            Record::Finishes(joined) => {
                let position = Position {
                    number: joined.number,
                    ..position
                };
                return self.push_escaped(&joined.text, &joined.parts(), position, 0);
            }
        }
        // Word processors and chat programs turn straight quotes into these.
        if raw.contains(['‘', '’', '“', '”']) {
            let straight = raw.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
            return self.push_escaped(&straight, parts, position, 1);
        }
        self.push_escaped(raw, parts, position, 0)
    }

    pub fn finish(mut self, pasted: &mut Pasted) {
        self.servers.retain(ServerLog::says_anything);
        pasted.approver = self.approver.finish();
        pasted.servers = self.servers;
        pasted.signs = self.signs.finish();
        pasted.has_kubelet_lines = self.has_kubelet_lines;
    }

    fn push_escaped(
        &mut self,
        raw: &str,
        parts: &[&str],
        position: Position,
        escapes: usize,
    ) -> bool {
        let line = Line::parse(raw);
        if escapes < MOST_ESCAPES
            && let Some(start) = enclosing_string(raw, &line)
        {
            let inner = unquote(&raw[start..]);
            return inner.lines().fold(false, |any, raw| {
                self.push_escaped(raw, parts, position, escapes + 1) | any
            });
        }
        let seen = RawLine {
            file: position.file,
            number: position.number,
            raw: raw.trim_start(),
            was_escaped: escapes > 0,
            parts,
        };
        let line = Line::parse(seen.raw);
        let author = Program::of(&line);
        self.has_kubelet_lines |= author == Some(Program::Kubelet);
        let may_be_approvers = matches!(author, None | Some(Program::Approver));
        if line.level().is_some() && may_be_approvers && self.push_approver(seen, line.message) {
            return true;
        }
        let has_sign = self.signs.push(seen, &line, author);
        if line.level().is_some() || line.journal().is_some() {
            self.push_server(seen, &line, author, position);
            return true;
        }
        if has_sign && line.message.contains("CSR") {
            return true;
        }

        // People also quote a message on its own, in the middle of a sentence.
        let from = |leads: &[&str]| {
            let raw = seen.raw[leads.iter().filter_map(|lead| seen.raw.find(lead)).min()?..]
                .split('`')
                .next()?;
            Some(RawLine { raw, ..seen })
        };
        let is_a_message =
            |seen: &RawLine| seen.raw.contains(": ") || seen.raw.ends_with(" approved");
        if from(&["CSR csr-", "csr-"])
            .filter(is_a_message)
            .is_some_and(|seen| self.push_approver(seen, seen.raw))
        {
            return true;
        }
        if from(BARE_REASONS).is_some_and(|seen| self.push_approver(seen, seen.raw)) {
            return true;
        }
        self.log_for(position, None).push_operator_line(seen);
        match from(&[
            "\"command failed\" err=",
            "oidc authenticator: initializing plugin: ",
            "Unable to authenticate the request",
        ]) {
            Some(seen) => self.push_server(seen, &Line::parse(seen.raw), None, position),
            None => {
                let is_complaint = |seen: &RawLine| {
                    [
                        "Invalid value",
                        "Required value",
                        "Duplicate value",
                        "unknown field",
                    ]
                    .iter()
                    .any(|words| seen.raw.contains(words))
                };
                match from(&["strict decoding error: ", "[jwt[", "jwt["]).filter(is_complaint) {
                    Some(seen) => self
                        .log_for(position, None)
                        .push_unattributed(seen, seen.raw),
                    None => _ = self.push_server(seen, &line, None, position),
                }
                false
            }
        }
    }

    fn push_approver(&mut self, seen: RawLine, message: &str) -> bool {
        let reason = || {
            BARE_REASONS
                .iter()
                .find_map(|lead| Some(&message[message.find(lead)?..]))
        };
        let is_its = self.approver.push(seen, message)
            || reason().is_some_and(|why| self.approver.push_bare_reason(seen, why));
        if is_its {
            self.approver.note_span(seen);
        }
        is_its
    }

    fn push_server(
        &mut self,
        seen: RawLine,
        line: &Line,
        author: Option<Program>,
        position: Position,
    ) -> bool {
        if let Some(author) = author {
            self.follows_other_program = author != Program::Apiserver && line.journal().is_none();
        } else if line.level().is_none() && line.message.is_empty() {
            self.follows_other_program = false;
        }
        let speaker =
            match between(line.prefix, "[pod/", "]").and_then(|label| label.split_once('/')) {
                Some((pod, APISERVER_CONTAINER)) if is_apiserver_pod(pod) => {
                    Speaker::Apiserver(Some(pod.into()))
                }
                Some(_) => Speaker::Other,
                None => match (author, line.journal()) {
                    (Some(Program::Apiserver), Some(_)) => Speaker::Apiserver(None),
                    (None, Some(_)) => Speaker::Unknown,
                    (None | Some(Program::Apiserver), None) => position.context.speaker.clone(),
                    _ => Speaker::Other,
                },
            };
        let could_be_anyones = match line.level() {
            Some(level) => {
                level == b'F'
                    || line.message.contains("failed to run Kubelet")
                    || (self.follows_other_program
                        && line.message.starts_with("\"command failed\""))
            }
            None => ["Error: ", "panic: ", "fatal error: "]
                .iter()
                .any(|lead| line.message.starts_with(lead)),
        };
        let pod = match speaker {
            Speaker::Apiserver(pod) => pod,
            Speaker::Unknown if could_be_anyones => {
                self.log_for(position, None)
                    .push_unattributed(seen, line.message);
                return true;
            }
            Speaker::Unknown => None,
            Speaker::Other => return false,
        };
        self.log_for(position, pod.as_deref()).push(seen, line);
        true
    }

    fn log_for(&mut self, position: Position, pod: Option<&str>) -> &mut ServerLog {
        let namespace = position.context.namespace.as_deref();
        let is_previous = position.context.is_previous;
        let author = Author {
            namespace: namespace.map(String::from),
            pod: pod.map(String::from),
            is_previous,
        };
        let index = *self.by_author.entry(author).or_insert_with(|| {
            self.servers
                .push(ServerLog::new(namespace, pod, is_previous));
            self.servers.len() - 1
        });
        &mut self.servers[index]
    }
}

/// Where the JSON string begins in which log lines stand, as in a container's status or a log
/// collector's record.
fn enclosing_string(raw: &str, line: &Line) -> Option<usize> {
    let before = if line.level().is_some() {
        line.prefix
    } else {
        raw
    };
    if let Some(line_break) = before.find("\\n") {
        let value = before[..line_break].rfind("message")?;
        return raw[value..]
            .find(':')
            .and_then(|colon| Some(value + colon + raw[value + colon..].find('"')?));
    }
    // Only a collector's own prefix, which has no colon before a space, may stand between the quote
    // and the header.
    line.prefix
        .rfind('"')
        .filter(|quote| line.level().is_some() && !line.prefix[*quote..].contains(": "))
}
