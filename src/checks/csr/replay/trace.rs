//! The record of a replay, rule by rule.

use crate::logs::approver::Refusal;
use crate::report::{Rule, Step, StepOutcome};
use std::fmt::Display;

/// Why a replay ended without approving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Refused(Refusal),
    Unknown(Missing),
}

/// What the input would have to hold for a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Missing {
    Request,
    Machines,
    Nodes,
    CreationTimes,
    /// Before 4.14 the approver fails on every CSR when the Machine API is absent.
    MachineApi,
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Only the outcome is wanted.
    pub is_silent: bool,
    /// A rule could not be checked. A later refusal still stands, but an approval does not.
    pub doubt: Option<Missing>,
}

impl Trace {
    pub fn note(&mut self, rule: Rule, outcome: StepOutcome, detail: impl Display) {
        if !self.is_silent {
            self.steps.push(Step {
                rule,
                outcome,
                detail: detail.to_string(),
            });
        }
    }

    pub fn pass(&mut self, rule: Rule, detail: impl Display) {
        self.note(rule, StepOutcome::Pass, detail);
    }

    pub fn skip(&mut self, rule: Rule, detail: impl Display) {
        self.note(rule, StepOutcome::Skip, detail);
    }

    pub fn refuse<T>(
        &mut self,
        rule: Rule,
        refusal: Refusal,
        detail: impl Display,
    ) -> Result<T, Stop> {
        self.note(rule, StepOutcome::Fail, detail);
        Err(Stop::Refused(refusal))
    }

    pub fn give_up<T>(
        &mut self,
        rule: Rule,
        missing: Missing,
        detail: impl Display,
    ) -> Result<T, Stop> {
        self.note(rule, StepOutcome::Unknown, detail);
        Err(Stop::Unknown(missing))
    }

    pub fn doubt(&mut self, rule: Rule, missing: Missing, detail: impl Display) {
        self.note(rule, StepOutcome::Unknown, detail);
        self.doubt.get_or_insert(missing);
    }
}
