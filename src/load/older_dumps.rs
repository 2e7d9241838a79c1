//! Of two dumps of one cluster, the newer counts wherever both hold a kind.

use super::damage::Lost;
use super::layout::Family;
use super::tree::{Listing, Mark, Tree};
use crate::cluster::names::APPROVER_NAMESPACE;
use crate::cluster::{Kind, Scope};
use crate::finding::{Gap, text, words};
use jiff::{SignedDuration, Timestamp};
use std::collections::BTreeSet;

/// The images of one must-gather lie side by side, and each starts at a time of its own.
const ONE_COLLECTION: SignedDuration = SignedDuration::from_hours(3);

/// Gives each dump the time of the nearest `timestamp` file above it.
pub fn date(trees: &mut [Tree]) {
    for index in 0..trees.len() {
        let dump = &trees[index];
        if dump.family != Family::Inspect {
            continue;
        }
        let notes = trees.iter().filter(|note| {
            note.family == Family::Note
                && note.started.is_some()
                && note.input == dump.input
                && dump.root.starts_with(&note.root)
        });
        trees[index].dumped_at = notes
            .max_by_key(|note| note.root.len())
            .and_then(|note| note.started);
    }
}

/// The older of two dumps that both hold a kind.
pub struct Outdated {
    pub older: Timestamp,
    pub newer: Timestamp,
}

impl Outdated {
    pub fn gap(&self) -> Gap {
        Gap::new(
            text!(
                "Of the dump of {}, only what the newer dump lacks was used.",
                words::time(self.older)
            ),
            "To see what changed, run: mgwhy compare OLDER NEWER",
        )
    }
}

/// `trees` are those of one cluster. Gives the latest dump that has outdated another.
pub fn drop_outdated(trees: &mut [Tree]) -> Option<Outdated> {
    let dumps: Vec<usize> = (0..trees.len())
        .filter(|index| trees[*index].dumped_at.is_some())
        .collect();
    let mut all = Vec::new();
    for older in &dumps {
        for newer in &dumps {
            if let Ok([older, newer]) = trees.get_disjoint_mut([*older, *newer])
                && let Some(outdated) = outdate(older, newer)
            {
                all.push(outdated);
            }
        }
    }
    all.into_iter()
        .max_by_key(|outdated| (outdated.newer, outdated.older))
}

fn outdate(older: &mut Tree, newer: &Tree) -> Option<Outdated> {
    let times = Outdated {
        older: older.dumped_at?,
        newer: newer.dumped_at?,
    };
    let least = if older.input == newer.input {
        ONE_COLLECTION
    } else {
        SignedDuration::ZERO
    };
    if times.newer.duration_since(times.older) <= least {
        return None;
    }
    let lists = whole_lists(newer);
    let is_listed = |kind, namespace: Option<&str>| {
        lists.contains(&Listing::new(kind, namespace)) || lists.contains(&Listing::everywhere(kind))
    };
    let count = older.objects.len();
    older
        .objects
        .retain(|object| !is_listed(object.meta().kind, object.meta().namespace()));
    if older.objects.len() == count {
        return None;
    }
    // A log describes the objects of its own time.
    let is_log_outdated = |namespace: &str| {
        is_listed(Kind::Pod, Some(namespace))
            || (namespace == APPROVER_NAMESPACE && is_listed(Kind::Csr, None))
    };
    older
        .server_logs
        .retain(|log| !log.namespace.as_deref().is_some_and(is_log_outdated));
    older
        .approver_logs
        .retain(|log| !is_log_outdated(&log.namespace));
    older.damaged.retain(|listing| !lists.contains(listing));
    older.damage.retain(|damage| match &damage.lost {
        Lost::Objects(Some(kind)) => !is_listed(*kind, damage.namespace.as_deref()),
        Lost::Log { namespace, .. } => !is_log_outdated(namespace),
        _ => true,
    });
    Some(times)
}

/// `oc adm inspect node/NAME` writes the same folder as a list of all Nodes. Pods have no such
/// folder, so their lists are always whole.
fn whole_lists(tree: &Tree) -> BTreeSet<&Listing> {
    let marks = [
        Mark::VersionFile,
        Mark::MachineApiOperator,
        Mark::ApproverOperator,
    ];
    let has_hosted = tree.names_of(Kind::HostedControlPlane).next().is_some();
    let is_whole_dump = has_hosted || marks.into_iter().any(|mark| tree.has(mark));
    let is_damaged = |listing: &Listing| {
        let everywhere = Listing {
            kind: listing.kind,
            scope: Scope::Cluster,
        };
        tree.damaged.contains(listing) || tree.damaged.contains(&everywhere)
    };
    tree.listed
        .iter()
        .filter(|listing| (is_whole_dump || listing.kind == Kind::Pod) && !is_damaged(listing))
        .collect()
}
