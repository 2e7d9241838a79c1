//! A root cause with its evidence and its fix.

use super::draft::{Basis, Draft, Impact, Severity, Subject};
use super::exhibit::Exhibit;
use super::fix::{Fix, Step};
use super::page::{Bug, Page, Reason};
use super::place::Place;
use super::text::{Text, Untrusted};
use jiff::Timestamp;

/// In characters.
const LONGEST_HEADLINE: usize = 160;

/// One root cause in one cluster.
#[derive(Clone, Debug)]
pub struct Finding {
    pub page: &'static Page,
    pub refused_by: Option<RefusedBy>,
    pub severity: Severity,
    pub basis: Basis,
    pub hosted_cluster: Option<Untrusted>,
    /// The namespace of the kube-apiserver that it is about.
    pub control_plane: Option<Untrusted>,
    pub headline: Text,
    /// How many CSRs or pods it affects.
    pub extent: Option<Text>,
    /// What the reader must not do.
    pub caution: Option<Text>,
    pub details: Vec<Text>,
    /// How the sources stand to each other, and what else is affected. A short report leaves these
    /// out.
    pub remarks: Vec<Text>,
    /// The earliest sign of it in the input.
    pub since: Option<Timestamp>,
    pub subjects: Vec<Subject>,
    /// Never empty. The first is the place at fault.
    places: Vec<Place>,
    /// The index of the place that convinces best on its own.
    proof: usize,
    pub impact: Impact,
    /// It is a failed start of kube-apiserver.
    pub stops_the_server: bool,
    /// No kube-apiserver of the cluster is ready.
    pub is_api_down: bool,
    pub fix: Fix,
    pub verify: Option<Step>,
    pub bugs: Vec<Bug>,
    pub exhibit: Option<Exhibit>,
}

/// Whose rule refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RefusedBy {
    LoginCheck(String),
    Approver(Reason),
    /// The cause's code names the rule.
    Apiserver,
}

impl Finding {
    /// `basis` and `impact` are the topic's defaults, for a draft that has none.
    pub fn new(
        page: &'static Page,
        severity: Severity,
        draft: Draft,
        basis: Basis,
        impact: Impact,
    ) -> Self {
        // Only a very long name from the input makes a headline too long.
        let fits = draft.headline.to_string().chars().count() <= LONGEST_HEADLINE;
        let mut finding = Finding {
            page,
            refused_by: draft.login_rule.map(RefusedBy::LoginCheck),
            severity,
            basis: draft.basis.unwrap_or(basis),
            hosted_cluster: None,
            control_plane: None,
            headline: if fits {
                draft.headline
            } else {
                page.title.into()
            },
            extent: None,
            caution: None,
            details: draft.details,
            remarks: Vec::new(),
            since: draft.since,
            subjects: draft.subjects,
            places: vec![draft.primary],
            proof: 0,
            impact: draft.impact.unwrap_or(impact),
            stops_the_server: false,
            is_api_down: false,
            fix: Fix {
                steps: draft.steps,
                trial: None,
            },
            verify: draft.verify,
            bugs: draft.bugs,
            exhibit: draft.exhibit,
        };
        for place in draft.related {
            finding.cite(place);
        }
        finding
    }

    /// Adds a place unless it is cited already, and gives its index.
    pub fn cite(&mut self, place: Place) -> usize {
        if let Some(index) = self
            .places
            .iter()
            .position(|known| known.is_same_as(&place))
        {
            return index;
        }
        self.places.push(place);
        self.places.len() - 1
    }

    /// Cites a place, and makes it the one that a short report shows.
    pub fn prove_with(&mut self, place: Place) {
        self.proof = self.cite(place);
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn proof(&self) -> &Place {
        &self.places[self.proof]
    }

    /// An error or a warning, as opposed to a note.
    pub fn is_problem(&self) -> bool {
        self.severity != Severity::Info
    }
}
