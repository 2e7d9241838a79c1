//! Tries a cause's fix on a copy of the snapshot.

use std::collections::BTreeSet;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::examined_csr::CsrFacts;
use super::snapshot_edit::Change;
use crate::cluster::Csr;
use crate::finding::{Match, Text, Trial, text, words};
use crate::logs::approver::Refusal;
use crate::replay::approver::{Outcome, Replayer, Stop};

/// Applies the matches' changes and replays their CSRs. `None` if there is nothing to apply, or no
/// way to tell.
pub fn try_out<'a>(matches: &[&Match<'a, CsrFacts<'a>>], assumes: Option<Text>) -> Option<Trial> {
    let (first, others) = matches.split_first()?;

    let mut changes: Vec<Change> = others
        .par_iter()
        .flat_map_iter(|other| other.changes())
        .collect();

    // Applied last, the first match's own change prevails.
    changes.extend(first.changes());
    if changes.is_empty() {
        return None;
    }
    let index = first.input.index;
    let mut snapshot = index.snapshot.clone();
    let mut state = index.replayer.state.clone();
    for change in changes {
        change.apply(&mut snapshot, &mut state);
    }
    let replayer = Replayer::new(&snapshot, &state);
    let csrs: Vec<&Csr> = matches
        .iter()
        .filter_map(|found| snapshot.csrs.get(found.input.name()?))
        .collect();
    let outcomes: Vec<Outcome> = csrs
        .par_iter()
        .map(|csr| replayer.judge(csr).outcome)
        .collect();
    if outcomes
        .iter()
        .all(|outcome| matches!(outcome, Err(Stop::Unknown(_))))
    {
        return None;
    }
    Some(Trial {
        passes: outcomes.iter().all(Result::is_ok),
        assumes,
        outcome: describe(&outcomes),
    })
}

fn describe(outcomes: &[Outcome]) -> Text {
    let stops = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
    let obstacles: BTreeSet<Text> = stops.map(obstacle).collect();
    let passing = outcomes.iter().filter(|outcome| outcome.is_ok()).count();
    match (passing, outcomes.len()) {
        (1, 1) => "the CSR then passes".into(),
        (0, 1) => text!("the CSR is then refused for {}", words::list(obstacles)),
        (0, _) => text!("the CSRs are then refused for {}", words::list(obstacles)),
        (2, 2) => "both CSRs then pass".into(),
        (passing, total) if passing == total => text!("all {} CSRs then pass", total),
        (passing, total) => text!(
            "{} of {} CSRs then {}, and the rest {} another fix",
            passing,
            total,
            words::by_number(passing, "passes", "pass"),
            words::by_number(total - passing, "needs", "need")
        ),
    }
}

fn obstacle(stop: &Stop) -> Text {
    match stop {
        Stop::Refused(Refusal::NotOnMachine { san, .. }) => text!("the name {}", san.value),
        Stop::Refused(refusal) => text!("{}", refusal.reason()),
        Stop::Unknown(_) => "a reason that the collected data does not show".into(),
    }
}
