//! The CSR check of one cluster: replay, causes, findings, rows and gaps.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::SignedDuration;
use rayon::prelude::{
    IndexedParallelIterator, IntoParallelIterator, IntoParallelRefIterator, ParallelIterator,
};

use super::causes::{self, Diagnosed, Role};
use super::cluster_index::ClusterIndex;
use super::examined_csr::{CsrFacts, Judged};
use super::joins::Requests;
use super::mismatch::Mismatch;
use super::nodes::{self, NodeRow};
use super::rows::{self, CsrRow};
use super::selection::{Filter, Selection};
use super::{approval, approver_setup, findings, gaps, timeline};
use crate::checks::outcome::Outcome;
use crate::checks::targets;
use crate::checks::view::{Stage, View};
use crate::cluster::{Csr, CsrState, San};
use crate::finding::Severity;
use crate::load::Dump;
use crate::logs::approver::{History, LoggedRefusal, Refusal};
use crate::replay::approver::{Replayer, Stop, TraceStep};

/// The cleaner deletes a pending CSR after a day, within the hour.
const LONGEST_LIFE: SignedDuration = SignedDuration::from_hours(25);

const MOST_NAMES_FOLLOWED: usize = 8;

/// What the check found.
#[derive(Default)]
pub struct Diagnosis {
    pub rows: Vec<CsrRow>,
    pub nodes: Vec<NodeRow>,
    /// Of each cluster of the dump.
    pub requests: Vec<Requests>,
    pub outcome: Outcome,
}

pub fn diagnose(dump: &Dump, stage: Stage, selection: &Selection) -> Diagnosis {
    let filter = Filter::new(selection, dump);
    let mut all = Diagnosis::default();
    for cluster in dump.clusters() {
        let one = of_cluster(&View::new(cluster, stage), &filter, dump);
        all.rows.extend(one.rows);
        all.nodes.extend(one.nodes);
        all.requests.extend(one.requests);
        all.outcome.absorb(one.outcome);
    }
    let has_results = !all.rows.is_empty() || !all.outcome.findings.is_empty();
    for gap in filter.into_gaps(has_results) {
        all.outcome.miss(gap);
    }
    all
}

fn of_cluster(view: &View, filter: &Filter, dump: &Dump) -> Diagnosis {
    let state = approver_setup::state_of(view);
    let index = ClusterIndex::new(
        view,
        Replayer::new(&view.snapshot, &state),
        targets::api(dump),
    );
    let csrs: Vec<&Csr> = index.snapshot.csrs.iter().collect();
    let judged = judge(&index, &csrs);
    let objects = csrs.par_iter().zip(&judged);
    let mut all: Vec<CsrFacts> = objects
        .map(|(csr, judged)| CsrFacts::of_object(&index, csr, judged.as_ref()))
        .collect();
    all.extend(known_only_from_log(&index));
    let has_unplaced = all.iter().any(Requests::is_unplaced);
    all.retain(|facts| filter.admits(facts));

    let behind: Vec<Vec<CsrFacts>> = all.par_iter().map(behind_the_refusal).collect();
    let diagnosed: Vec<Option<Diagnosed>> = all.par_iter().map(causes::of).collect();
    let firsts = diagnosed.par_iter().zip(&behind);
    let hidden: Vec<Diagnosed> = firsts
        .filter_map(|(first, behind)| hidden_cause(first.as_ref()?, behind))
        .collect();

    let mut findings = findings::of(&diagnosed, &hidden);
    if !filter.is_narrow() {
        findings.splice(0..0, causes::of_idle_approver(&index, &findings));
    }
    findings.extend(causes::of_denied(&index, &all));
    let open: Vec<&CsrFacts> = diagnosed
        .iter()
        .flatten()
        .map(|diagnosed| diagnosed.found.input)
        .collect();
    // With a known length, the threads write their rows into one list.
    let objects: Vec<_> = all
        .iter()
        .zip(&diagnosed)
        .filter_map(|(facts, diagnosed)| Some((facts.csr()?, facts, diagnosed.as_ref())))
        .collect();
    let rows = objects.into_par_iter().map(|(csr, facts, diagnosed)| {
        let mut row = rows::of(csr, facts, diagnosed);
        if filter.is_narrow() {
            row.log_lines = rows::log_lines(facts);
        }
        row
    });
    let has_all_csrs = dump.has_all_csrs(index.cluster);
    let mut outcome = Outcome {
        gaps: gaps::of(&index, &open),
        timeline: timeline::of(&index, &all, &diagnosed),
        is_collected: !csrs.is_empty() || has_all_csrs || !findings.is_empty(),
        is_open: diagnosed
            .iter()
            .flatten()
            .any(|diagnosed| diagnosed.role == Role::Unexplained)
            || findings
                .iter()
                .any(|finding| finding.page.code == causes::DENIED),
        findings,
    };
    // Some CSRs without a fault say nothing of the others. A question about one CSR needs only
    // that.
    let has_error = outcome
        .findings
        .iter()
        .any(|finding| finding.severity == Severity::Error);
    if outcome.is_collected && !has_all_csrs && !has_error && !filter.names_a_csr() {
        outcome.miss(gaps::partial_list(&index));
    }
    Diagnosis {
        rows: rows.collect(),
        nodes: nodes::of(diagnosed.iter().flatten()),
        requests: vec![Requests::of(&all, &diagnosed, has_unplaced)],
        outcome,
    }
}

/// Replays each pending CSR. With a proposal, it is also judged without, to see whether the
/// proposal matters to it.
fn judge<'a>(index: &ClusterIndex<'a>, csrs: &[&Csr]) -> Vec<Option<Judged<'a>>> {
    let observed = View::new(index.cluster, Stage::Observed);
    let state = index
        .view
        .has_proposal()
        .then(|| approver_setup::state_of(&observed));
    let before = state
        .as_ref()
        .map(|state| Replayer::new(&observed.snapshot, state));
    let judge_one = |traces: &mut HashSet<Arc<[TraceStep]>>, csr: &Csr| {
        let mut replay = index.replayer.replay(csr);
        // A node repeats its request, so its CSRs can share one trace.
        match traces.get(&replay.steps) {
            Some(same) => replay.steps = same.clone(),
            None => _ = traces.insert(replay.steps.clone()),
        }
        let is_changed_by_proposal =
            before
                .as_ref()
                .is_some_and(|before| match observed.snapshot.csrs.get(csr.name()) {
                    Some(original) => {
                        let outcome = before.judge(original).outcome;
                        // A CSR that would pass anyway, and is pending, has a cause that no
                        // proposal is shown to cure.
                        outcome != replay.outcome && !(outcome.is_ok() && replay.outcome.is_ok())
                    }
                    None => true,
                });
        Judged {
            replay,
            is_changed_by_proposal,
        }
    };
    csrs.par_iter()
        .with_min_len(csrs.len() / rayon::current_num_threads())
        .map_init(HashSet::new, |traces, csr| {
            (csr.state == CsrState::Pending).then(|| judge_one(traces, csr))
        })
        .collect()
}

/// Where the CSRs were not all collected, a refusal that no approval follows stands for its CSR.
fn known_only_from_log<'a>(index: &'a ClusterIndex<'a>) -> Vec<CsrFacts<'a>> {
    if index.snapshot.csrs.is_complete() {
        return Vec::new();
    }
    let mut all = Vec::new();
    for history in index.cluster.logs.iter().flat_map(|log| log.histories()) {
        if let Some(last) = history.refusals.last()
            && !is_known_otherwise(index, history)
            && !history.passes_at_last
            && !last.refusal.is_routine()
            && !has_been_cleaned(index, last)
        {
            all.push(CsrFacts::of_log(index, history, last));
        }
    }
    all.retain(|facts| facts.refusal.is_some());
    // With two approvers, keep the refusal of the one that has the Machine.
    all.sort_by_key(|facts| (facts.name(), facts.has_no_machine(), facts.node_name));
    all.dedup_by(|later, earlier| later.name().is_some() && later.name() == earlier.name());
    all
}

/// The input has its object, or a log has its approval.
fn is_known_otherwise(index: &ClusterIndex, history: &History) -> bool {
    let csrs = &index.snapshot.csrs;
    let Some(name) = &history.csr else {
        return history.node.is_some()
            && csrs.iter().any(|csr| csr.node() == history.node.as_deref());
    };
    let mut histories = index
        .cluster
        .logs
        .iter()
        .filter_map(|log| log.history(name));
    csrs.get(name).is_some() || histories.any(|other| other.approval.is_some())
}

fn has_been_cleaned(index: &ClusterIndex, logged: &LoggedRefusal) -> bool {
    let now = index.cluster.now;
    let end = now.or_else(|| {
        index
            .cluster
            .logs
            .iter()
            .filter_map(|log| log.last.as_ref()?.time(None))
            .max()
    });
    end.zip(logged.last.time(now))
        .is_some_and(|(end, refused)| end.duration_since(refused) > LONGEST_LIFE)
}

/// The same CSR with each refusal that the pending limit, or the first bad name, keeps the approver
/// from reaching.
fn behind_the_refusal<'a>(facts: &CsrFacts<'a>) -> Vec<CsrFacts<'a>> {
    let refusals: Vec<Refusal> = match (&facts.refusal, facts.replay(), facts.machine) {
        (Some(Refusal::TooManyPending { .. }), ..) => {
            behind_the_limit(facts).cloned().into_iter().collect()
        }
        (Some(Refusal::NotOnMachine { .. }), Some(replay), Some(machine)) => {
            let lacking = |san: &San| Refusal::NotOnMachine {
                is_list_known: true,
                san: san.clone(),
                listed: machine.addresses_of(san.kind).map(String::from).collect(),
            };
            // Each costs as much as the CSR itself, so of a long list only some are followed.
            let (some, rest) = replay
                .missing
                .split_at(replay.missing.len().min(MOST_NAMES_FOLLOWED));
            let dangerous = rest.iter().find(|san| !is_harmless(facts, san));
            some.iter().skip(1).chain(dangerous).map(lacking).collect()
        }
        _ => Vec::new(),
    };
    refusals
        .into_iter()
        .map(|refusal| facts.behind(refusal))
        .collect()
}

fn behind_the_limit<'a>(facts: &CsrFacts<'a>) -> Option<&'a Refusal> {
    match facts.replay().map(|replay| &replay.past_limit) {
        Some(Ok(_)) => None,
        Some(Err(Stop::Refused(refusal))) => Some(refusal),
        _ => {
            let mut logged = facts.history?.refusals.iter().map(|logged| &logged.refusal);
            logged.rfind(|refusal| !matches!(refusal, Refusal::TooManyPending { .. }))
        }
    }
}

/// One further cause of a CSR. A name that makes an approval unsafe comes before any other.
fn hidden_cause<'a>(first: &Diagnosed, behind: &'a [CsrFacts<'a>]) -> Option<Diagnosed<'a>> {
    let others = behind.iter().filter_map(causes::of).filter(|other| {
        !other.found.is(first.found.page) && !causes::is_superseded(other.found.page)
    });
    others.min_by_key(|other| {
        let facts = other.found.input;
        Mismatch::of(facts).is_none_or(|mismatch| is_harmless(facts, mismatch.san))
    })
}

fn is_harmless(facts: &CsrFacts, san: &San) -> bool {
    !approval::is_unknown(facts, san) && !approval::is_placeholder(&san.value)
}
