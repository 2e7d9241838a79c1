//! Why CSRs are pending: replays the approver on each, then finds the cause behind each refusal.

mod advice;
mod case;
pub mod causes;
mod change;
mod findings;
mod gaps;
mod health;
mod impact;
mod likeness;
mod manual;
mod owner;
mod replay;
mod rows;
mod scene;
mod setup;

use crate::load::Cluster;
use crate::logs::approver::{History, Refusal};
use crate::report::{CsrRow, CsrState, Finding, Gap};
use case::Case;
use causes::Cause;
use jiff::SignedDuration;
use rayon::prelude::*;
use replay::{Replay, Replayer};
use scene::Scene;
use std::collections::BTreeMap;

/// The smallest dump that has all that the approver looks at.
pub const COLLECT_ALL: &str = "oc adm inspect clusteroperator/machine-approver \\\n  clusteroperator/machine-api $(oc get nodes -o name)";
/// The cleaner deletes a pending CSR after a day, within the hour.
const LONGEST_LIFE: SignedDuration = SignedDuration::from_hours(25);

/// `--name` and `--node`.
#[derive(Clone, Default)]
pub struct Selection {
    pub name: Option<String>,
    pub node: Option<String>,
}

impl Selection {
    pub fn is_narrow(&self) -> bool {
        self.name.is_some() || self.node.is_some()
    }

    fn admits(&self, case: &Case) -> bool {
        let is_its_node = |wanted: &str| {
            case.node_name
                .is_some_and(|node| node == wanted || likeness::short_name(node) == wanted)
        };
        self.name
            .as_deref()
            .is_none_or(|name| case.name == Some(name))
            && self.node.as_deref().is_none_or(is_its_node)
    }
}

pub struct Diagnosis {
    pub rows: Vec<CsrRow>,
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
    /// The input shows CSRs, or that there are none.
    pub is_collected: bool,
    /// A CSR is pending and the input does not show why.
    pub is_open: bool,
}

pub fn are_rules_assumed(cluster: &Cluster) -> bool {
    setup::rules(cluster).are_assumed
}

pub fn diagnose(cluster: &Cluster, selection: &Selection) -> Diagnosis {
    let setup = setup::of(cluster);
    let scene = Scene::new(cluster, Replayer::new(&cluster.snapshot, &setup));
    let csrs: Vec<_> = cluster.snapshot.csrs.iter().collect();
    let replays: Vec<Option<Replay>> = csrs
        .par_iter()
        .map(|csr| (csr.state == CsrState::Pending).then(|| scene.replayer.replay(csr)))
        .collect();
    let mut cases: Vec<Case> = csrs
        .par_iter()
        .zip(&replays)
        .map(|(csr, replay)| Case::of_csr(&scene, csr, replay.as_ref()))
        .collect();
    cases.extend(known_only_from_log(&scene));
    cases.retain(|case| selection.admits(case));

    let explained: Vec<(Option<&Cause>, Option<CsrRow>)> = cases
        .par_iter()
        .map(|case| {
            let cause = causes::of(case);
            let log_lines = if selection.is_narrow() {
                rows::log_lines(case)
            } else {
                Vec::new()
            };
            (
                cause,
                rows::of(case, cause).map(|row| CsrRow { log_lines, ..row }),
            )
        })
        .collect();

    let mut by_cause: BTreeMap<&str, (&Cause, Vec<Case>)> = BTreeMap::new();
    let mut file = |cause: &'static Cause, case| {
        by_cause
            .entry(cause.page.code)
            .or_insert((cause, Vec::new()))
            .1
            .push(case)
    };
    let mut faulty = Vec::new();
    for (case, (cause, _)) in cases.iter().zip(&explained) {
        let Some(cause) = cause else { continue };
        faulty.push(case);
        file(cause, case.clone());
        hidden_fault(case, cause)
            .into_iter()
            .for_each(|(cause, case)| file(cause, case));
    }
    if scene.outage.is_some() && !selection.is_narrow() {
        let cause = &causes::APPROVER_NOT_WORKING;
        by_cause
            .entry(cause.page.code)
            .or_insert_with(|| (cause, vec![Case::new(&scene, None, None, None, None)]));
    }

    let is_open = by_cause.contains_key(causes::CAUSE_UNKNOWN.page.code);
    let mut groups: Vec<_> = by_cause.into_values().collect();
    groups.sort_by_key(|(cause, cases)| (cause.role, std::cmp::Reverse(cases.len())));

    Diagnosis {
        gaps: gaps::of(&scene, &faulty),
        is_collected: !csrs.is_empty() || cluster.snapshot.csrs.is_complete() || !groups.is_empty(),
        is_open,
        findings: groups
            .into_iter()
            .filter_map(|(cause, cases)| findings::of(cause, cases))
            .collect(),
        rows: explained.into_iter().filter_map(|(_, row)| row).collect(),
    }
}

/// Where the CSRs were not all collected, a refusal that no approval follows stands for its CSR.
fn known_only_from_log<'a>(scene: &'a Scene<'a>) -> Vec<Case<'a>> {
    let (snapshot, logs) = (scene.snapshot, &scene.cluster.logs);
    if snapshot.csrs.is_complete() {
        return Vec::new();
    }
    let now = scene.cluster.now;
    let end = now.or_else(|| {
        logs.iter()
            .filter_map(|log| log.last.as_ref()?.time(None))
            .max()
    });
    let is_open = |name: Option<&str>, history: &History| {
        let Some(last) = history.refusals.last() else {
            return false;
        };
        let is_elsewhere = match name {
            Some(name) => {
                snapshot.csrs.get(name).is_some()
                    || logs.iter().any(|log| {
                        log.history(name)
                            .is_some_and(|other| other.approval.is_some())
                    })
            }
            None => snapshot
                .csrs
                .iter()
                .any(|csr| csr.node().is_some() && csr.node() == history.node.as_deref()),
        };
        let is_expired = end
            .zip(last.last.time(now))
            .is_some_and(|(end, refused)| end.duration_since(refused) > LONGEST_LIFE);
        // Releases without the signer filter refuse other components' CSRs in these words all day long.
        let is_routine = match &last.refusal {
            Refusal::OtherSigner | Refusal::OtherRequester | Refusal::NotBootstrapper => true,
            Refusal::Invalid(why) => *why == crate::logs::approver::Malformation::OtherComponent,
            _ => false,
        };
        !is_elsewhere && !is_expired && !is_routine
    };
    let histories = logs
        .iter()
        .flat_map(|log| log.histories())
        .filter(|history| is_open(history.csr.as_deref(), history));
    let mut cases: Vec<Case> = histories
        .map(|history| Case::new(scene, history.csr.as_deref(), None, None, Some(history)))
        .filter(|case| case.refusal.is_some())
        .collect();
    cases.sort_by_key(|case| {
        (
            case.name,
            case.name.is_none().then_some(case.node_name),
            case.refusal.as_ref().is_some_and(Refusal::is_no_machine),
        )
    });
    cases.dedup_by(|later, earlier| later.name.is_some() && later.name == earlier.name);
    cases
}

/// A second cause that the pending limit, or the first bad name, keeps the approver from reaching.
fn hidden_fault<'a>(case: &Case<'a>, first: &Cause) -> Option<(&'static Cause, Case<'a>)> {
    let refusals: Vec<Refusal> = match case.refusal.as_ref()? {
        Refusal::TooManyPending { .. } => {
            let earlier = case
                .history
                .into_iter()
                .flat_map(|history| history.refusals.iter().rev())
                .map(|logged| &logged.refusal);
            let earlier = earlier
                .filter(|refusal| !matches!(refusal, Refusal::TooManyPending { .. }))
                .take(1);
            match case.replay.map(|replay| &replay.past_limit) {
                Some(Ok(_)) => Vec::new(),
                Some(Err(replay::Stop::Refused(refusal))) => vec![refusal.clone()],
                _ => earlier.cloned().collect(),
            }
        }
        Refusal::NotOnMachine { .. } => {
            let (replay, machine) = case.replay.zip(case.machine)?;
            let lacking = |san: &crate::cluster::San| Refusal::NotOnMachine {
                san: san.clone(),
                listed: machine.addresses_of(san.kind).map(String::from).collect(),
            };
            replay.missing.iter().skip(1).map(lacking).collect()
        }
        _ => return None,
    };
    let hidden = refusals
        .into_iter()
        .map(|refusal| case.behind(refusal))
        .filter_map(|case| Some((causes::of(&case)?, case)));
    hidden
        .filter(|(cause, _)| cause.page.code != first.page.code)
        .min_by_key(|(cause, case)| (cause.danger)(case).is_none())
}
