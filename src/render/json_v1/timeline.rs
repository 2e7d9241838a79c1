//! The timeline of a JSON report.

use crate::finding::{self, EventKind, Text, Untrusted};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

/// Something that happened to one node or pod, with its repeats.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TimelineEvent<'a> {
    /// The expiry of a certificate may lie after the collection.
    #[schemars(with = "String")]
    at: Timestamp,
    /// The time of the last repeat.
    #[schemars(with = "Option<String>")]
    until: Option<Timestamp>,
    count: usize,
    kind: EventKind,
    subject: &'a Untrusted,
    hosted_cluster: &'a Option<Untrusted>,
    what: &'a Text,
    /// The cause that the event belongs to.
    code: Option<&'static str>,
}

impl<'a> TimelineEvent<'a> {
    pub fn new(event: &'a finding::TimelineEvent) -> Self {
        TimelineEvent {
            at: event.at,
            until: event.until,
            count: event.count,
            kind: event.kind,
            subject: &event.subject,
            hosted_cluster: &event.hosted_cluster,
            what: &event.what,
            code: event.cause.map(|page| page.code),
        }
    }
}
