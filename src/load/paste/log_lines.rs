//! Sorts pasted log lines by the program that wrote them, and hands them to that program's fold.

use super::context::Speaker;
use super::pasted::{Pasted, Position};
use crate::cluster::names::{APISERVER_CONTAINER, is_apiserver_pod};
use crate::logs::approver::Fold;
use crate::logs::line::{Line, between, unquote};
use crate::logs::{RawLine, ServerLog};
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
        if line.level().is_some() {
            if !self.push_approver(seen, line.message) {
                self.push_server(seen, &line, position);
            }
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
        self.log_for(position, None)
            .push_operator_line(position.file, position.number, seen.raw);
        match from(&[
            "\"command failed\" err=",
            "oidc authenticator: initializing plugin: ",
        ]) {
            Some(seen) => self.push_server(seen, &Line::parse(seen.raw), position),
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
                    None => _ = self.push_server(seen, &line, position),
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

    fn push_server(&mut self, seen: RawLine, line: &Line, position: Position) -> bool {
        let is_from_journal = ["kubenswrapper[", "hyperkube[", "kubelet[", "crio["]
            .iter()
            .any(|unit| line.prefix.contains(unit));
        let speaker =
            match between(line.prefix, "[pod/", "]").and_then(|label| label.split_once('/')) {
                Some((pod, APISERVER_CONTAINER)) if is_apiserver_pod(pod) => {
                    Speaker::Apiserver(Some(pod.into()))
                }
                Some(_) => Speaker::Other,
                None if is_from_journal => Speaker::Other,
                None => position.context.speaker.clone(),
            };
        let could_be_anyones = match line.level() {
            Some(level) => level == b'F' || line.message.contains("failed to run Kubelet"),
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
