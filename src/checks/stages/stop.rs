//! A stage that has not passed, and the finding on it.

use jiff::{SignedDuration, Timestamp};

use super::clock::{Clock, Wait};
use super::row::{StageName, StageRow, StageState};
use super::statement::Statement;
use super::troubles::Trouble;
use crate::catalogue::{self, Hit, Rule, Source};
use crate::checks::listed::Listed;
use crate::finding::{Area, Basis, Draft, Intent, Page, Place, Text, text, words};

/// What the input shows of one stage.
#[derive(Clone)]
pub enum Passage {
    Passed,
    Unknown,
    Held(Box<Stop>),
}

/// A stage that is held up, for however long.
#[derive(Clone)]
pub struct Stop {
    pub trouble: &'static Trouble,
    /// The field that shows it.
    pub place: Place,
    pub since: Option<Timestamp>,
    /// For how long, where a table gives that in place of a time.
    pub age: Option<SignedDuration>,
    /// The cluster has already waited out short trouble.
    pub is_confirmed: bool,
    /// Nothing will try again, so it is a fault even during an installation.
    pub is_final: bool,
    /// Our own sentences on what the objects show.
    pub facts: Vec<Text>,
    /// The most telling first.
    pub statements: Vec<Statement>,
    /// The next place to look, unless the catalogue has advice.
    pub steps: Vec<Intent>,
}

/// The entry of the catalogue that one of a stop's statements matches.
struct Reason<'a> {
    hit: Hit,
    statement: &'a Statement,
}

impl From<Stop> for Passage {
    fn from(stop: Stop) -> Self {
        Passage::Held(Box::new(stop))
    }
}

impl Passage {
    pub fn passed_if(is_shown: bool) -> Self {
        if is_shown {
            Passage::Passed
        } else {
            Passage::Unknown
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        match self {
            Passage::Held(stop) => Some(stop),
            _ => None,
        }
    }

    pub fn row(&self, name: StageName, clock: &Clock) -> StageRow {
        let state = match self {
            Passage::Passed => StageState::Passed,
            Passage::Unknown => StageState::Unknown,
            Passage::Held(stop) if stop.wait(clock) == Wait::Normal => StageState::Waiting,
            Passage::Held(_) => StageState::Stopped,
        };
        StageRow {
            name,
            state,
            detail: self.stop().and_then(Stop::detail),
        }
    }
}

impl Stop {
    pub fn new(trouble: &'static Trouble, place: Place, since: Option<Timestamp>) -> Self {
        Stop {
            trouble,
            place,
            since,
            age: None,
            is_confirmed: false,
            is_final: false,
            facts: Vec::new(),
            statements: Vec::new(),
            steps: Vec::new(),
        }
    }

    fn reason(&self) -> Option<Reason<'_>> {
        let topic = self.trouble.page.topic;
        self.statements.iter().find_map(|statement| {
            let applies = |rule: &Rule| {
                rule.is_from(Source::Status) && rule.page.is_none_or(|page| page.topic == topic)
            };
            let hit = catalogue::find(&statement.message, applies)
                .or_else(|| catalogue::find(&statement.label, applies))?;
            Some(Reason { hit, statement })
        })
    }

    /// How long it has lasted, against its normal time.
    pub fn wait(&self, clock: &Clock) -> Wait {
        let normal = clock.normal_time(self.trouble);
        let at_least = clock
            .at_least_since(self.since)
            .filter(|waited| *waited > normal);
        match self.age.or(clock.since(self.since)).or(at_least) {
            _ if clock.is_installing && !self.is_final => Wait::Normal,
            _ if self.is_confirmed && self.trouble.error.is_some() => Wait::Overdue,
            _ if self.is_confirmed => Wait::Late,
            None => Wait::Undated,
            Some(waited) if waited <= normal => Wait::Normal,
            Some(waited) if self.trouble.error.is_some_and(|limit| waited > limit) => Wait::Overdue,
            Some(_) => Wait::Late,
        }
    }

    pub fn page(&self) -> &'static Page {
        self.reason()
            .and_then(|reason| reason.hit.rule.page)
            .unwrap_or(self.trouble.page)
    }

    /// Stops with the same key are one fault.
    pub fn key(&self) -> impl Ord + use<> {
        let reason = self.reason().map(|reason| reason.hit.rule.index);
        (self.trouble.stage, self.trouble.one, reason)
    }

    /// The area of its reason, if the catalogue knows that.
    pub fn known_area(&self) -> Option<Area> {
        self.reason()?.hit.rule.area
    }

    /// The statement that tells most.
    pub fn statement(&self) -> Option<&Statement> {
        self.reason()
            .map(|reason| reason.statement)
            .or(self.statements.first())
    }

    fn detail(&self) -> Option<Text> {
        self.statement()
            .map(Statement::excerpt)
            .or(self.facts.first().cloned())
    }

    /// `kube-apiserver on m0 does not start`. `who` names `count` subjects.
    pub fn clause(&self, who: &Text, count: usize) -> Text {
        text!(
            "{} {}",
            who,
            words::by_number(count, self.trouble.one, self.trouble.several)
        )
    }

    /// `stops` are one fault, and the first is described.
    pub fn draft(stops: &[&Stop], who: &Text, clock: &Clock) -> Draft {
        let first = stops[0];
        let mut draft = Draft::new(first.clause(who, stops.len()), first.place.clone())
            .basis(Basis::Status)
            .since(stops.iter().filter_map(|stop| stop.since).min());
        draft.details.extend(first.facts.clone());
        // The first statement tells most, even where only a later one has a known reason.
        let mut quoted: Vec<&Statement> = first
            .statements
            .first()
            .into_iter()
            .chain(first.statement())
            .collect();
        quoted.dedup_by_key(|statement| statement.message.clone());
        draft
            .details
            .extend(quoted.iter().map(|statement| statement.sentence()));
        draft.proof = quoted.last().map(|statement| statement.place.clone());
        if first.wait(clock) == Wait::Undated {
            draft.details.push(
                "It is unknown for how long. A few minutes are normal during an update.".into(),
            );
        }
        let others = first
            .statements
            .iter()
            .filter(|other| quoted.iter().all(|quoted| quoted.message != other.message));
        draft
            .remarks
            .extend(others.take(3).map(Statement::sentence));
        draft.related.extend(
            first
                .statements
                .iter()
                .map(|statement| statement.place.clone()),
        );
        draft
            .related
            .extend(stops[1..].iter().take(4).map(|stop| stop.place.clone()));

        let Some(Reason { hit, .. }) = first.reason() else {
            return draft.steps(first.steps.clone());
        };
        let listed = Listed {
            rule: hit.rule,
            captures: &hit.captures,
        };
        draft.headline = text!("{}: {}", draft.headline, listed.headline());
        listed.complete(draft)
    }
}
