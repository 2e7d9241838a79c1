//! What a cause says about one match.

use super::exhibit::Exhibit;
use super::fix::Step;
use super::page::Bug;
use super::place::Place;
use super::text::{Text, Untrusted};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

/// A cause's words. The check adds what all findings of its topic share, and makes a `Finding` of
/// them. An option that is `None` gets the topic's default.
#[derive(Clone, Debug)]
pub struct Draft {
    /// What is wrong, as one sentence without a full stop.
    pub headline: Text,
    /// Why, in sentences.
    pub details: Vec<Text>,
    pub primary: Place,
    pub related: Vec<Place>,
    pub impact: Option<Impact>,
    pub steps: Vec<Step>,
    /// What a trial of the fix takes for granted, as a clause.
    pub assumes: Option<Text>,
    pub verify: Option<Step>,
    pub bugs: Vec<Bug>,
    pub basis: Option<Basis>,
    pub since: Option<Timestamp>,
    pub subjects: Vec<Subject>,
    pub exhibit: Option<Exhibit>,
    /// The check that refuses a login.
    pub login_rule: Option<String>,
}

/// How bad a finding is. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// What a finding rests on. The strongest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    ReplayAndLog,
    Replay,
    Log,
    Status,
}

derive_display_from_serialize!(Severity);
derive_display_from_serialize!(Basis);

/// What breaks.
#[derive(Clone, Debug)]
pub struct Impact {
    pub summary: Text,
    /// When it gets worse, such as the expiry of the node's current certificate.
    pub deadline: Option<Timestamp>,
}

impl Impact {
    pub fn new(summary: impl Into<Text>) -> Self {
        Impact {
            summary: summary.into(),
            deadline: None,
        }
    }
}

/// An object that a finding is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    /// The name of its Kubernetes kind.
    pub kind: &'static str,
    pub namespace: Option<Untrusted>,
    pub name: Untrusted,
}

impl Draft {
    /// `primary` is the place at fault. No finding can be built without one.
    pub fn new(headline: impl Into<Text>, primary: Place) -> Self {
        Draft {
            headline: headline.into(),
            details: Vec::new(),
            primary,
            related: Vec::new(),
            impact: None,
            steps: Vec::new(),
            assumes: None,
            verify: None,
            bugs: Vec::new(),
            basis: None,
            since: None,
            subjects: Vec::new(),
            exhibit: None,
            login_rule: None,
        }
    }

    pub fn why(mut self, sentence: impl Into<Text>) -> Self {
        self.details.push(sentence.into());
        self
    }

    /// Cites further places.
    pub fn also(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.related.extend(places);
        self
    }

    pub fn impact(mut self, summary: impl Into<Text>) -> Self {
        self.impact = Some(Impact::new(summary));
        self
    }

    pub fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    pub fn steps(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.steps.extend(steps);
        self
    }

    pub fn assuming(mut self, clause: &'static str) -> Self {
        self.assumes = Some(clause.into());
        self
    }

    pub fn verify(mut self, step: Step) -> Self {
        self.verify = Some(step);
        self
    }

    pub fn bugs(mut self, bugs: &[Bug]) -> Self {
        self.bugs.extend(bugs);
        self
    }

    pub fn basis(mut self, basis: Basis) -> Self {
        self.basis = Some(basis);
        self
    }

    pub fn since(mut self, time: Option<Timestamp>) -> Self {
        self.since = time;
        self
    }
}
