//! Merges the objects of several trees into what was observed and what is proposed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::layout::Family;
use super::proposal::Proposal;
use super::tree::Tree;
use crate::cluster::{Detail, Kind, Meta, Object, Scope, Snapshot};
use crate::input::NESTING;

/// The objects of one cluster.
#[derive(Default)]
pub struct Merged {
    pub observed: Snapshot,
    pub proposal: Proposal,
}

/// What one more copy of an object is.
#[derive(Debug, PartialEq, Eq)]
enum Copy {
    Observation,
    Proposal,
    /// It has the same values as the copy that is known.
    Repeat,
    /// It is older, or shows less.
    Outdated,
}

pub fn merge<'a>(trees: impl Iterator<Item = &'a Tree>) -> Merged {
    let mut by_input: BTreeMap<usize, Vec<&Tree>> = BTreeMap::new();
    for tree in trees {
        by_input.entry(tree.input).or_default().push(tree);
    }
    let mut merged = Merged::default();
    for trees in by_input.values() {
        merged.add_input(trees);
    }
    if merged.observed.has_machine_api_turned_off() {
        merged.observed.mark_listed(Kind::Machine, Scope::Cluster);
    }
    merged
}

impl Merged {
    fn add_input(&mut self, trees: &[&Tree]) {
        let mut objects = Vec::new();
        for tree in trees {
            objects.extend(tree.objects.iter().map(|object| (object, tree.family)));
        }
        // The last copy wins: the highest resourceVersion, then a collector's, then the outermost,
        // whatever the order of reading.
        objects.sort_by_cached_key(|(object, family)| {
            let meta = object.meta();
            let path = &meta.origin.file.path;
            (
                meta.version(),
                *family != Family::Loose,
                Reverse(path.matches(NESTING).count()),
                // An editor's backup has a longer name than the file that was edited.
                Reverse(path.len()),
                path.clone(),
                meta.origin.first_line,
            )
        });
        for (object, family) in objects {
            match classify(object, family, &self.observed) {
                Copy::Observation => {
                    self.proposal.withdraw(object.meta());
                    self.observed.insert(object.clone());
                }
                Copy::Proposal => self.proposal.insert(object.clone()),
                Copy::Repeat => self.proposal.withdraw(object.meta()),
                Copy::Outdated => {}
            }
        }
        for tree in trees {
            for listing in &tree.listed {
                self.observed
                    .mark_listed(listing.kind, listing.scope.clone());
            }
            for listing in &tree.damaged {
                self.observed
                    .mark_damaged(listing.kind, listing.scope.clone());
            }
        }
    }
}

/// `known` has the listings of the earlier inputs only.
fn classify(object: &Object, family: Family, known: &Snapshot) -> Copy {
    let new = object.meta();
    // A master's copy of an object is never an edit of it.
    if family == Family::Node {
        return if known.counterpart(new).is_some() {
            Copy::Outdated
        } else {
            Copy::Observation
        };
    }
    let Some(counterpart) = known.counterpart(new) else {
        return if is_still_to_create(new, known) {
            Copy::Proposal
        } else {
            Copy::Observation
        };
    };
    let old = counterpart.meta();
    if new.detail < old.detail {
        Copy::Outdated
    } else if new.origin.file.input == old.origin.file.input || old.detail != Detail::Whole {
        Copy::Observation
    } else if *object == counterpart {
        Copy::Repeat
    } else if new.version() > old.version() {
        Copy::Observation
    } else if family == Family::Loose || new.version() == old.version() {
        Copy::Proposal
    } else {
        // An object in an older dump is history, not an edit.
        Copy::Outdated
    }
}

/// No server has stored it, and the cluster is known not to have it.
fn is_still_to_create(meta: &Meta, known: &Snapshot) -> bool {
    meta.detail == Detail::Whole
        && meta.resource_version.is_none()
        && known
            .coverage(meta.kind)
            .is_complete(&Scope::of(meta.namespace()))
}

#[cfg(test)]
mod tests {
    use super::{Copy, Family, classify};
    use crate::cluster::{File, Kind, Object, Scope, Snapshot, documents};

    fn config_map(input: usize, text: &str) -> Object {
        let file = File {
            input,
            ..File::default()
        };
        Object::decode(
            Kind::ConfigMap,
            &documents::split(text, 1).objects[0],
            &file,
        )
        .unwrap()
    }

    fn second(family: Family, text: &str) -> Copy {
        let mut known = Snapshot::default();
        known.insert(config_map(
            0,
            "metadata:\n  name: a\n  resourceVersion: '7'\ndata:\n  k: v\n",
        ));
        known.mark_listed(Kind::ConfigMap, Scope::Cluster);
        classify(&config_map(1, text), family, &known)
    }

    #[test]
    fn other_text_is_no_edit() {
        let same = r#"{"data": {"k": "v"}, "metadata": {"name": "a", "uid": "1"}}"#;
        assert_eq!(second(Family::Loose, same), Copy::Repeat);
    }

    #[test]
    fn other_values_are_an_edit_unless_the_server_stored_them_at_another_time() {
        let at = |version| {
            format!(
                r#"{{"data": {{"k": "w"}}, "metadata": {{"name": "a", "resourceVersion": "{version}"}}}}"#
            )
        };
        assert_eq!(second(Family::Loose, &at(7)), Copy::Proposal);
        assert_eq!(second(Family::Loose, &at(10)), Copy::Observation);
        assert_eq!(second(Family::Inspect, &at(6)), Copy::Outdated);
    }

    #[test]
    fn an_absent_object_that_was_never_stored_is_a_proposal() {
        assert_eq!(
            second(Family::Loose, "metadata:\n  name: b\n"),
            Copy::Proposal
        );
        assert_eq!(
            second(
                Family::Loose,
                "metadata:\n  name: b\n  resourceVersion: '9'\n"
            ),
            Copy::Observation
        );
    }
}
