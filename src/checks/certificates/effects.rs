//! A broken link takes the place of the findings that show its effect, and is then an error.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::input::Input;
use super::links::Effect;
use crate::checks::outcome::{Drafted, Outcome};
use crate::cluster::Kind;
use crate::finding::{Basis, Page, Severity, text};

/// The finding on some broken links, and what may follow from them.
pub struct RootCause {
    pub finding: Drafted,
    pub effects: Vec<&'static Effect>,
    /// The fault is one of dates.
    pub is_out_of_date: bool,
    /// The ends that have passed. Go's error quotes the one at fault.
    pub ends: Vec<Timestamp>,
}

impl RootCause {
    /// Takes its effects out of the outcomes of both topics, and gives their pages.
    pub fn absorb(&mut self, outcomes: &mut [&mut Outcome], input: &Input) -> Vec<&'static Page> {
        let hits_most_nodes = self.hits_most_nodes(outcomes, input);
        let mut pages = Vec::new();
        for outcome in outcomes {
            let is_effect = |other: &mut Drafted| self.explains(other, hits_most_nodes);
            let effects: Vec<Drafted> = outcome.findings.extract_if(.., is_effect).collect();
            for effect in effects {
                // The other topic has lost its finding, and must not become healthy because of that.
                outcome.is_open = true;
                for event in &mut outcome.timeline {
                    if event.hosted_cluster == effect.draft.hosted_cluster
                        && event
                            .cause
                            .is_some_and(|page| page.code == effect.page.code)
                    {
                        event.cause = Some(self.finding.page);
                    }
                }
                pages.push(effect.page);
                self.take(effect);
            }
        }
        pages
    }

    fn explains(&self, other: &Drafted, hits_most_nodes: bool) -> bool {
        if !other.is_problem() || other.draft.hosted_cluster != self.finding.draft.hosted_cluster {
            return false;
        }
        let is_listed = self.effects.iter().any(|effect| match **effect {
            Effect::IfOutOfDate(code) => code == other.page.code && self.is_out_of_date,
            Effect::IfInDate(code) => code == other.page.code && !self.is_out_of_date,
            Effect::Always(code) => code == other.page.code,
            Effect::OnMostNodes(code) => code == other.page.code && hits_most_nodes,
        });
        let quotes_the_end = |end: &Timestamp| {
            let words = format!("is after {end}");
            let mut places = other.draft.related.iter().chain([&other.draft.primary]);
            places.any(|place| place.quote.to_string().contains(&words))
        };
        is_listed || self.ends.iter().any(quotes_the_end)
    }

    /// A certificate of the API fails for all nodes alike. A few that are down have another cause.
    fn hits_most_nodes(&self, outcomes: &[&mut Outcome], input: &Input) -> bool {
        let is_listed = |other: &&Drafted| {
            let is_it = |effect: &&Effect| matches!(effect, Effect::OnMostNodes(code) if *code == other.page.code);
            other.draft.hosted_cluster.is_none() && self.effects.iter().any(is_it)
        };
        let findings = outcomes.iter().flat_map(|outcome| &outcome.findings);
        let subjects = findings
            .filter(is_listed)
            .flat_map(|other| &other.draft.subjects);
        let nodes: BTreeSet<_> = subjects
            .filter(|subject| subject.kind == Kind::Node.name())
            .collect();
        2 * nodes.len() > input.snapshot.nodes.len()
    }

    /// Makes the effect evidence of its cause.
    fn take(&mut self, effect: Drafted) {
        self.finding.severity = Severity::Error;
        self.finding.target = effect.target;
        let (own, other) = (&mut self.finding.draft, effect.draft);
        if matches!(other.basis, Some(Basis::Log | Basis::ReplayAndLog))
            && own.basis == Some(Basis::Replay)
        {
            own.basis = Some(Basis::ReplayAndLog);
        }
        own.details.push(text!("The effect: {}.", other.headline));
        own.related.push(other.primary);
        own.related.extend(other.related);
        own.subjects.extend(other.subjects);
        own.subjects.sort();
        own.subjects.dedup();
        own.since = own.since.into_iter().chain(other.since).min();
        own.extent = own.extent.take().or(other.extent);
        own.caution = own.caution.take().or(other.caution);
        own.control_plane = own.control_plane.take().or(other.control_plane);
        own.stops_the_server |= other.stops_the_server;
        own.is_api_down |= other.is_api_down;
    }
}
