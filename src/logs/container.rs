//! Reads one container's log with the fold of its program.

use super::approver::{self, ApproverLog};
use super::cri::{Joined, Joiner, Record};
use super::line::Line;
use super::program::Program;
use super::quote::RawLine;
use super::server::ServerLog;
use crate::cluster::File;
use crate::input;
use std::io::{self, Read};

/// What the folds made of a log. Those of other programs than the log's are empty.
pub struct ContainerLog {
    pub approver: ApproverLog,
    pub server: ServerLog,
    /// Whether the log could be read to its end.
    pub ending: io::Result<()>,
}

/// `programs` are those that may have written the log.
pub fn read(file: &File, content: impl Read, programs: &[Program]) -> ContainerLog {
    let mut approver = approver::Fold::default();
    let mut server = ServerLog::default();
    let mut fold = |raw: RawLine| {
        for program in programs {
            match program {
                Program::Approver => approver.push_line(raw),
                Program::Apiserver => server.push(raw, &Line::parse(raw.raw)),
                Program::ControlPlaneOperator => server.push_operator_line(raw),
                Program::Kubelet | Program::AllInOne | Program::Other => {}
            }
        }
    };
    let mut joiner = Joiner::default();
    let ending =
        input::text::for_each_line(content, |number, raw| match joiner.push(number, raw) {
            Record::Whole => fold(RawLine::new(file, number, raw)),
            Record::Unfinished => {}
            Record::Finishes(joined) => fold_joined(file, &joined, &mut fold),
        });
    for joined in joiner.finish() {
        fold_joined(file, &joined, &mut fold);
    }
    ContainerLog {
        approver: approver.finish(),
        server,
        ending,
    }
}

fn fold_joined(file: &File, joined: &Joined, fold: &mut impl FnMut(RawLine)) {
    fold(RawLine {
        parts: &joined.parts(),
        ..RawLine::new(file, joined.number, &joined.text)
    });
}
