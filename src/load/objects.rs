//! Decodes the objects of one file into a tree, and records what was lost.

use super::interest::{self, Topics};
use super::tree::{Mark, Tree};
use crate::cluster::documents::{self, Document};
use crate::cluster::{Detail, EVERYWHERE, File, Kind, Object};
use crate::report::shell;
use rayon::prelude::*;
use std::sync::Arc;

/// Kinds whose absence decides a CSR's verdict, and which people list without a selector.
const LISTED_WHOLE: [Kind; 6] = [
    Kind::Csr,
    Kind::Node,
    Kind::Machine,
    Kind::CapiMachine,
    Kind::HostSubnet,
    Kind::EgressIp,
];
/// Below this many items, sharing a List among threads costs more than it saves.
const ITEMS_PER_THREAD: usize = 32;

pub struct ObjectFile<'a> {
    pub file: &'a File,
    /// What its place or its name says that it holds.
    pub kind: Option<Kind>,
    pub namespace: &'a str,
}

impl ObjectFile<'_> {
    /// A file that a collector wrote, so that anything but its objects is damage.
    pub fn read_collected(&self, text: &str, ending: std::io::Result<()>, tree: &mut Tree) {
        let mut found = documents::split(text, 1);
        let lacks_its_end = !found.is_list && !documents::is_json(text) && !text.ends_with('\n');
        let complaint = match ending {
            Err(error) => Some(error.to_string()),
            Ok(()) if text.trim().is_empty() && self.kind.is_some() => Some("it is empty".into()),
            Ok(()) if text.starts_with("This file contained potentially sensitive") => {
                Some("CI has removed its content".into())
            }
            Ok(()) if lacks_its_end && !text.is_empty() => {
                let limit = crate::cluster::yaml::check_limits(text)
                    .err()
                    .filter(|why| why.contains("limit"));
                Some(limit.unwrap_or(
                    "it ends in the middle of a line, so it is taken to be cut off".into(),
                ))
            }
            Ok(()) => None,
        };
        if complaint.is_some() && !found.is_list {
            found.objects.pop();
        }
        if let Some(why) = complaint.or(found.damage) {
            self.lose(self.kind, &why, tree);
        }
        self.decode(&found.objects, self.kind, tree);
    }

    /// The stretches of objects in a file that a person saved or pasted.
    pub fn read_loose(&self, blocks: &[crate::load::paste::Block], tree: &mut Tree) {
        let mut singles = Vec::new();
        for block in blocks {
            let found = documents::split(&block.text, block.first_line);
            let first = tree.objects.len();
            tree.marks.insert(Mark::Objects);
            self.decode(&found.objects, None, tree);
            if block.is_abridged {
                tree.objects[first..]
                    .iter_mut()
                    .for_each(distrust_what_it_lacks);
                continue;
            }
            let kinds = tree.objects[first..]
                .iter()
                .map(|object| object.meta().kind);
            match found.is_list {
                true if found.objects.is_empty() => tree
                    .listed
                    .extend(self.kind.map(|kind| (kind, EVERYWHERE.into()))),
                true => tree.listed.extend(
                    kinds
                        .filter(|kind| LISTED_WHOLE.contains(kind))
                        .map(|kind| (kind, EVERYWHERE.into())),
                ),
                false => singles.extend(kinds),
            }
            if let Some(why) = block.damage.as_ref().or(found.damage.as_ref()) {
                self.lose(None, why, tree);
            }
        }
        // Several documents of a kind are a list too, but a lone object says nothing of its siblings.
        let is_listed = |kind: &Kind| singles.iter().filter(|single| *single == kind).count() > 1;
        tree.listed.extend(
            LISTED_WHOLE
                .iter()
                .copied()
                .filter(is_listed)
                .map(|kind| (kind, EVERYWHERE.into())),
        );
    }

    fn decode(&self, documents: &[Document], expected: Option<Kind>, tree: &mut Tree) {
        let decode = |document: &Document| match document.kind(expected) {
            Some(kind) if interest::may_be_wanted(kind, &document.text) => {
                Some(document.decode(kind, self.file).map_err(|why| {
                    (
                        Some(kind),
                        format!(
                            "the {} that begins at line {}: {why}",
                            kind.name(),
                            document.line
                        ),
                    )
                }))
            }
            None if document.type_meta().kind.is_empty() || expected.is_some() => Some(Err((
                expected,
                format!(
                    "the object that begins at line {} does not state the expected kind",
                    document.line
                ),
            ))),
            _ => None,
        };
        let decoded: Vec<_> = match documents.len() {
            ..ITEMS_PER_THREAD => documents.iter().filter_map(decode).collect(),
            _ => documents.par_iter().filter_map(decode).collect(),
        };
        let mut has_complained = false;
        for outcome in decoded {
            match outcome {
                Ok(object) => tree
                    .objects
                    .extend(Some(object).filter(|object| interest::is_wanted(object.meta()))),
                Err((kind, _)) if has_complained => self.mark_damaged(kind, tree),
                Err((kind, why)) => {
                    has_complained = true;
                    self.lose(kind, &why, tree);
                }
            }
        }
    }

    fn mark_damaged(&self, kind: Option<Kind>, tree: &mut Tree) {
        let scope = |kind| {
            if kind == Kind::Machine {
                EVERYWHERE
            } else {
                self.namespace
            }
        };
        let kinds = kind.map_or(LISTED_WHOLE.to_vec(), |kind| vec![kind]);
        tree.damaged
            .extend(kinds.into_iter().map(|kind| (kind, scope(kind).into())));
    }

    pub fn lose(&self, kind: Option<Kind>, why: &str, tree: &mut Tree) {
        self.mark_damaged(kind, tree);
        let topics = kind
            .and_then(|kind| interest::needing(kind, self.namespace))
            .unwrap_or(Topics::Both);
        let effect = format!(
            "{} may be missing, so nothing is concluded from the absence of one.",
            kind.map_or("Objects".into(), |kind| format!("{} objects", kind.name()))
        );
        let scope = if self.namespace.is_empty() {
            "-A".into()
        } else {
            format!("-n {}", shell::quote(self.namespace))
        };
        let collect = match kind {
            Some(Kind::Secret) => format!("oc adm inspect secrets {scope}"),
            Some(kind) => format!("oc get {} {scope} -o yaml", kind.for_oc()),
            None => {
                "oc get csr,nodes,machines.machine.openshift.io,clusterversion -A -o yaml".into()
            }
        };
        tree.note_damage(
            &self.file.path,
            topics,
            self.namespace,
            why,
            &effect,
            collect,
        );
    }
}

/// An abridged Node or Machine may have more addresses than it shows.
fn distrust_what_it_lacks(object: &mut Object) {
    match object {
        Object::Node(node) => Arc::make_mut(node).metadata.detail = Detail::Row,
        Object::Machine(machine) | Object::CapiMachine(machine) => {
            Arc::make_mut(machine).metadata.detail = Detail::Row
        }
        _ => {}
    }
}
