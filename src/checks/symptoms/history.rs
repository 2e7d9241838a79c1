//! Sets aside the symptoms that a later dump shows to have ended, and names them.

use std::collections::{BTreeMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::symptom::Symptom;
use crate::checks::outcome::Outcome;
use crate::cluster::names::display_name;
use crate::cluster::{CsrState, Node};
use crate::finding::{Gap, text, words};
use crate::load::Dump;

/// A kubelet that waits logs a line at least this often.
const RECENT: SignedDuration = SignedDuration::from_mins(20);
/// A journal's clock may be this far behind UTC.
const MOST_BEHIND_UTC: SignedDuration = SignedDuration::from_hours(12);

/// The last line on one cause in one file.
struct End {
    at: Timestamp,
    /// In another time zone it would be recent.
    is_in_doubt: bool,
}

/// Gives the symptoms that may still hold.
pub fn set_aside<'a>(
    symptoms: Vec<Symptom<'a>>,
    dump: &Dump,
    outcome: &mut Outcome,
) -> Vec<Symptom<'a>> {
    let (Some(collected), true) = (dump.source.collected_at, dump.lists.is_dump) else {
        return symptoms;
    };
    let csrs = &dump.cluster.observed.csrs;
    let open = csrs.iter().filter(|csr| csr.state != CsrState::Issued);
    let waiting: HashSet<&str> = open
        .map(|csr| display_name(csr.node().unwrap_or_default()))
        .collect();
    let may_still_hold = |symptom: &Symptom| match (&symptom.host, symptom.node) {
        _ if symptom.sighting.rule.api.is_some() => false,
        (Some(host), _) if waiting.contains(display_name(host)) => true,
        (_, Some(node)) if !node.is_ready() => true,
        (None, _) if !waiting.is_empty() => symptom.sighting.rule.certificate.is_some(),
        _ => symptom.sighting.rule.certificate.is_some() && !csrs.is_complete(),
    };
    let mut current = Vec::new();
    let mut ended = BTreeMap::new();
    for symptom in symptoms {
        let last = &symptom.sighting.last;
        // The collector has used the API, so only a later line can show that it is down.
        // Likewise a node that is Ready has got past what every start logs.
        let rule = symptom.sighting.rule;
        let has_started = rule.error_after.is_some()
            && rule.certificate.is_none()
            && symptom.node.is_some_and(Node::is_ready);
        let limit = if rule.api.is_some() || has_started {
            SignedDuration::ZERO
        } else {
            RECENT
        };
        match last.date(Some(collected)) {
            Some(at) if collected.duration_since(at) > limit && !may_still_hold(&symptom) => {
                let has_no_zone = last.stamp.is_some_and(|stamp| !stamp.has_year());
                let is_in_doubt = has_no_zone && collected.duration_since(at) < MOST_BEHIND_UTC;
                let key = (last.quote.file.path.clone(), symptom.page.code);
                let latest = ended.entry(key).or_insert(End { at, is_in_doubt });
                latest.at = latest.at.max(at);
                latest.is_in_doubt |= is_in_doubt;
            }
            _ => current.push(symptom),
        }
    }
    for ((file, code), End { at, is_in_doubt }) in ended {
        let what = text!(
            "Its lines on {} end at {}, before the dump, and were set aside.",
            code,
            words::time(at)
        );
        if is_in_doubt {
            outcome.miss(Gap::new(what, "The lines have no time zone. If the host does not keep UTC, the fault may last.").about(&file));
        } else {
            outcome
                .gaps
                .push(Gap::new(what, "The dump does not show that fault.").about(&file));
        }
    }
    current
}
