//! A root cause with its evidence and its fix, and the one way to build it.

use std::ops::Deref;

use jiff::Timestamp;

use super::draft::{Basis, Draft, Impact, RefusedBy, Severity, Subject};
use super::exhibit::Exhibit;
use super::fix::{Fix, Step};
use super::further::FurtherRequest;
use super::intent::Adviser;
use super::page::{Area, Bug, Page};
use super::place::Place;
use super::text::{Text, Untrusted};

/// In characters.
const LONGEST_HEADLINE: usize = 160;

/// One root cause in one cluster. Its fields can be read, and not written.
#[derive(Clone, Debug)]
pub struct Finding(Fields);

/// What a finding holds. `Draft` describes the fields that both have.
#[derive(Clone, Debug)]
pub struct Fields {
    pub page: &'static Page,
    pub area: Area,
    pub refused_by: Option<RefusedBy>,
    pub severity: Severity,
    pub basis: Basis,
    pub hosted_cluster: Option<Untrusted>,
    pub control_plane: Option<Untrusted>,
    pub headline: Text,
    pub extent: Option<Text>,
    pub caution: Option<Text>,
    pub details: Vec<Text>,
    pub remarks: Vec<Text>,
    pub since: Option<Timestamp>,
    pub subjects: Vec<Subject>,
    pub further: Vec<FurtherRequest>,
    /// Never empty. The first is the place at fault.
    places: Vec<Place>,
    proof: Place,
    pub impact: Impact,
    pub stops_the_server: bool,
    pub is_api_down: bool,
    pub fix: Fix,
    pub verify: Option<Step>,
    pub bugs: Vec<Bug>,
    pub exhibit: Option<Exhibit>,
}

impl Deref for Finding {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        &self.0
    }
}

impl Finding {
    pub fn new(
        page: &'static Page,
        severity: Severity,
        draft: Draft,
        adviser: &impl Adviser,
    ) -> Self {
        let proof = draft.proof.unwrap_or_else(|| draft.primary.clone());
        let mut places = vec![draft.primary];
        for place in draft.related.into_iter().chain([proof.clone()]) {
            if !places.iter().any(|known| known.is_same_as(&place)) {
                places.push(place);
            }
        }
        let mut steps = Vec::new();
        for step in draft.steps.iter().flat_map(|intent| adviser.steps(intent)) {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
        let fix = Fix {
            steps,
            trial: draft.trial,
        };
        // More data is no fix, so there is nothing to verify.
        let verify = if fix.only_collects() {
            None
        } else {
            draft.verify
        };
        // Only a very long name from the input makes a headline too long.
        let fits = draft.headline.to_string().chars().count() <= LONGEST_HEADLINE;
        Finding(Fields {
            page,
            area: draft.area.unwrap_or(page.area),
            refused_by: draft.refused_by,
            severity,
            basis: draft.basis.unwrap_or(Basis::Status),
            hosted_cluster: draft.hosted_cluster,
            control_plane: draft.control_plane,
            headline: if fits {
                draft.headline
            } else {
                page.title.into()
            },
            extent: draft.extent,
            caution: draft.caution,
            details: draft.details,
            remarks: draft.remarks,
            since: draft.since,
            subjects: draft.subjects,
            further: draft.further,
            proof: places
                .iter()
                .find(|place| place.is_same_as(&proof))
                .cloned()
                .unwrap_or(proof),
            places,
            impact: draft.impact.unwrap_or(Impact::new("Unknown.")),
            stops_the_server: draft.stops_the_server,
            is_api_down: draft.is_api_down,
            fix,
            verify: verify.and_then(|intent| adviser.steps(&intent).pop()),
            bugs: draft.bugs,
            exhibit: draft.exhibit,
        })
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The place that convinces best on its own.
    pub fn proof(&self) -> &Place {
        &self.proof
    }

    /// An error or a warning, as opposed to a note.
    pub fn is_problem(&self) -> bool {
        self.severity != Severity::Info
    }
}
