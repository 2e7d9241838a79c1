//! Adds each symptom to the finding that explains it, and makes findings of the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::{self, MOST_CITED};
use super::precedence::Causes;
use super::symptom::{Nodes, Symptom};
use super::{expiry, history};
use crate::checks::csr::Selection;
use crate::checks::listed::Listed;
use crate::checks::outcome::{Drafted, Outcome};
use crate::checks::targets;
use crate::cluster::Kind;
use crate::cluster::names::display_name;
use crate::finding::{Adviser, Area, Basis, Draft, Purpose, Topic, text, words};
use crate::load::Dump;

pub fn add(dump: &Dump, topic: Topic, selection: &Selection, outcome: &mut Outcome) {
    let nodes = Nodes::of(&dump.cluster.observed);
    let files = expiry::of(dump);
    if topic == Topic::Csr {
        outcome.gaps.extend(files.undated);
    }
    let all = dump
        .sightings
        .current()
        .chain(&files.expired)
        .filter_map(|sighting| Symptom::of(sighting, &nodes));
    let selected = selection.hosts(dump);
    let is_selected = |symptom: &Symptom| match (&selected, &symptom.host) {
        (Some(hosts), Some(host)) => hosts.contains(display_name(host)),
        _ => true,
    };
    let all: Vec<Symptom> = all.filter(is_selected).collect();
    let (own, others) = all
        .into_iter()
        .partition(|symptom| symptom.page.topic == topic);
    let mut current = history::set_aside(others, dump, &mut Outcome::default());
    current.extend(history::set_aside(own, dump, outcome));
    let causes = Causes::of(&current, dump);
    current.retain(|symptom| symptom.page.topic == topic);
    let unexplained = evidence::cite(&mut outcome.findings, current);
    let mut effects: BTreeMap<&str, Vec<Symptom>> = BTreeMap::new();
    let mut by_cause: BTreeMap<_, Vec<Symptom>> = BTreeMap::new();
    for symptom in unexplained {
        if let Some(code) = causes.behind(&symptom) {
            effects.entry(code).or_default().push(symptom);
            continue;
        }
        // The hosts of one fault are the subjects of one finding.
        let at_fault = match symptom.sighting.rule.per.as_deref() {
            Some("node") => None,
            _ => symptom.sighting.subject(),
        };
        by_cause
            .entry((symptom.page.code, at_fault))
            .or_default()
            .push(symptom);
    }
    let mut groups: Vec<Vec<Symptom>> = by_cause.into_values().collect();
    for group in &mut groups {
        group.sort_by_key(|symptom| {
            (
                symptom.severity(),
                symptom.sighting.rule.index,
                symptom.host.is_none(),
            )
        });
    }
    groups.sort_by_key(|group| group[0].sighting.rule.index);
    for group in groups {
        let effects = effects.get(group[0].page.code);
        let mut finding = finding(&group, effects.map_or(&[], Vec::as_slice), dump);
        if !applies_here(&finding) {
            continue;
        }
        // A log has the reason, which a table lacks.
        let is_thinner = |known: &mut Drafted| {
            known.page.code == finding.page.code && known.draft.basis != Some(Basis::Log)
        };
        for known in outcome
            .findings
            .extract_if(.., is_thinner)
            .collect::<Vec<_>>()
        {
            finding.draft.cite(known.draft.primary);
            finding.draft.subjects.extend(known.draft.subjects);
            finding.draft.subjects.sort();
            finding.draft.subjects.dedup();
        }
        outcome.findings.push(finding);
        outcome.is_collected = true;
        outcome.is_open = true;
    }
}

/// `group` has the symptoms of one cause, the strongest first. `effects` yield to that cause.
fn finding(group: &[Symptom], effects: &[Symptom], dump: &Dump) -> Drafted {
    let first = &group[0];
    // An optional stretch of the words may use a part of another line of the same host.
    let of_same_host = effects
        .iter()
        .filter(|effect| effect.short_host() == first.short_host());
    let captures = of_same_host.fold(first.captures(), |captures, effect| {
        captures.with(&effect.sighting.captures)
    });
    let further = group[1..].iter().chain(effects).take(MOST_CITED);
    let listed = Listed {
        rule: first.sighting.rule,
        captures: &captures,
    };
    let since = group
        .iter()
        .filter_map(|symptom| symptom.sighting.first.date(dump.cluster.now))
        .min();
    let draft = Draft::new(listed.headline(), first.cite())
        .basis(Basis::Log)
        .since(since);
    let mut draft = listed.complete(draft).also(further.map(Symptom::cite));
    let target = targets::own(dump);
    if let Some(profile) = target.profile()
        && listed.rule.certificate == Some(Purpose::Serving)
        && listed.rule.area == Some(Area::Approval)
    {
        draft = draft.why(profile.serving_approver);
    }
    let hosts: BTreeSet<&str> = group
        .iter()
        .filter_map(|symptom| symptom.host.as_deref())
        .collect();
    if hosts.len() > 1 {
        draft = draft.why(text!("It affects {}.", words::list(&hosts)));
    }
    draft.subjects = hosts
        .into_iter()
        .map(|host| Kind::Node.subject(None, host))
        .collect();
    if let Some(csr) = first.sighting.captures.get("csr") {
        draft.subjects.push(Kind::Csr.subject(None, &csr));
    }
    Drafted {
        page: first.page,
        // What has lasted too long shows that its cause has too.
        severity: effects
            .iter()
            .map(Symptom::severity)
            .fold(first.severity(), Ord::min),
        draft,
        target,
    }
}

/// An entry with no step for this distribution describes nothing that is wrong on it.
fn applies_here(finding: &Drafted) -> bool {
    let mut intents = finding.draft.steps.iter();
    intents.any(|intent| !finding.target.steps(intent).is_empty())
}
