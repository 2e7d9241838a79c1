//! What happened when.

use super::page::Page;
use super::text::{Text, Untrusted};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt::Display;

/// Something that happened to one node or pod, with its repeats.
#[derive(Clone, Debug)]
pub struct TimelineEvent {
    pub at: Timestamp,
    /// The time of the last repeat.
    pub until: Option<Timestamp>,
    pub count: usize,
    pub kind: EventKind,
    pub subject: Untrusted,
    pub hosted_cluster: Option<Untrusted>,
    pub what: Text,
    pub cause: Option<&'static Page>,
}

/// What an event of the timeline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    MachineCreated,
    MachineUpdated,
    RevisionCreated,
    PodCreated,
    CsrPending,
    CsrNotIssued,
    CertificateIssued,
    CertificateExpires,
    Crash,
    Recovery,
    FaultBegins,
}

impl TimelineEvent {
    pub fn new(
        at: Timestamp,
        kind: EventKind,
        subject: impl Display,
        what: impl Into<Text>,
    ) -> Self {
        TimelineEvent {
            at: to_the_second(at),
            until: None,
            count: 1,
            kind,
            subject: Untrusted::new(subject),
            hosted_cluster: None,
            what: what.into(),
            cause: None,
        }
    }

    /// It happened `count` times in all, and for the last time at `last`.
    pub fn repeated(self, count: usize, last: Timestamp) -> Self {
        let last = to_the_second(last);
        TimelineEvent {
            until: (count > 1 && last > self.at).then_some(last),
            count,
            ..self
        }
    }

    pub fn because_of(self, cause: Option<&'static Page>) -> Self {
        TimelineEvent { cause, ..self }
    }
}

/// A log's times have fractions and an object's do not. Without them, times also sort as text.
fn to_the_second(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}
