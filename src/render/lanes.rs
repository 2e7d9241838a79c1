//! The part of a timeline that people are shown, as one lane for each node or pod.

use super::prose::Cells;
use crate::checks::Report;
use crate::finding::{Severity, Text, TimelineEvent, Untrusted, text, words};
use std::collections::{BTreeMap, HashMap};

const MOST_LANES: usize = 20;

/// The lanes with the worst events.
pub struct Lanes<'a> {
    pub shown: Vec<Lane<'a>>,
    hidden: usize,
}

/// The events of one node or pod, oldest first. There is at least one.
pub struct Lane<'a> {
    pub name: Text,
    pub marks: Vec<Mark<'a>>,
}

/// An event, with the severity of the finding that it belongs to.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub event: &'a TimelineEvent,
    pub severity: Option<Severity>,
}

impl<'a> Lanes<'a> {
    pub fn of(report: &'a Report) -> Self {
        let severities: HashMap<_, _> = report
            .findings
            .iter()
            .map(|finding| {
                (
                    (&finding.hosted_cluster, finding.page.code),
                    finding.severity,
                )
            })
            .collect();
        let mut by_subject: BTreeMap<(&Option<Untrusted>, &Untrusted), Vec<Mark>> = BTreeMap::new();
        for event in &report.timeline {
            let severity = event
                .cause
                .and_then(|page| severities.get(&(&event.hosted_cluster, page.code)).copied());
            let marks = by_subject
                .entry((&event.hosted_cluster, &event.subject))
                .or_default();
            marks.push(Mark { event, severity });
        }
        let mut lanes: Vec<Vec<Mark>> = by_subject.into_values().collect();
        lanes.sort_by_cached_key(|marks| {
            let worst = marks.iter().filter_map(|mark| mark.severity).min();
            (worst.is_none(), worst)
        });
        let hidden = lanes.len().saturating_sub(MOST_LANES);
        let has_several_clusters = report.hosted_clusters.len() > 1;
        let lane = |marks: Vec<Mark<'a>>| Lane {
            name: match &marks[0].event.hosted_cluster {
                Some(cluster) if has_several_clusters => {
                    text!("{} ({})", marks[0].event.subject, cluster)
                }
                _ => text!("{}", marks[0].event.subject),
            },
            marks,
        };
        Lanes {
            shown: lanes.into_iter().take(MOST_LANES).map(lane).collect(),
            hidden,
        }
    }

    /// The events of all shown lanes, oldest first.
    pub fn cells(&self) -> Cells {
        let mut events = Vec::new();
        for lane in &self.shown {
            events.extend(lane.marks.iter().map(|mark| (&lane.name, mark.event)));
        }
        events.sort_by_key(|(_, event)| event.at);
        let rows = events.into_iter().map(|(subject, event)| {
            vec![
                words::time(event.at).to_string(),
                subject.to_string(),
                describe(event).to_string(),
            ]
        });
        Cells {
            heading: vec!["Time", "Subject", "Event"],
            rows: rows.collect(),
        }
    }

    /// A sentence on the lanes that are left out.
    pub fn omission(&self) -> Option<Text> {
        (self.hidden > 0).then(|| {
            text!(
                "-o json has the events of {} more nodes or pods.",
                self.hidden
            )
        })
    }
}

/// `96 serving CSRs pending, the last at 2025-03-04 11:55 UTC [external-ip-not-on-machine]`.
pub fn describe(event: &TimelineEvent) -> Text {
    let mut parts = vec![match event.until {
        Some(until) => text!("{}, the last at {}", event.what, words::time(until)),
        None => event.what.clone(),
    }];
    parts.extend(event.cause.map(|page| text!("[{}]", page.code)));
    Text::join(&parts, " ")
}
