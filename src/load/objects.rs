//! Decodes the objects of one file into a tree, and records what was lost.

use std::io;
use std::sync::Arc;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::damage::{Damage, Lost};
use super::interest::{self, Topics};
use super::paste::Block;
use super::tree::{Listing, Mark, Tree};
use crate::cluster::documents::{self, Document};
use crate::cluster::names::is_apiserver_pod;
use crate::cluster::{Detail, File, Kind, Object, yaml};
use crate::finding::{Text, text};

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

/// A file that holds objects.
pub struct ObjectFile<'a> {
    pub file: &'a File,
    /// What its place or its name says that it holds.
    pub kind: Option<Kind>,
    pub namespace: Option<&'a str>,
}

/// A document that should have been an object.
struct Undecoded {
    kind: Option<Kind>,
    why: Text,
}

impl ObjectFile<'_> {
    /// A file that a collector wrote, so that anything but its objects is damage.
    pub fn read_collected(&self, text: &str, ending: io::Result<()>, tree: &mut Tree) {
        let mut found = documents::split(text, 1);
        let complaint = match ending {
            Err(error) => Some(text!("{}", error)),
            Ok(()) => self.complaint(text, found.is_list),
        };
        if complaint.is_some() && !found.is_list {
            found.objects.pop();
        }
        if let Some(why) = complaint.or(found.damage.map(|error| text!("{}", error))) {
            self.lose(self.kind, why, tree);
        }
        self.decode(&found.objects, self.kind, tree);
    }

    /// Why a collector's file is not whole, if its text shows that.
    fn complaint(&self, text: &str, is_list: bool) -> Option<Text> {
        if text.trim().is_empty() && self.kind.is_some() {
            return Some(Damage::EMPTY.into());
        }
        if text.starts_with("This file contained potentially sensitive") {
            return Some("CI has removed its content".into());
        }
        if is_list || documents::is_json(text) || text.is_empty() {
            return None;
        }
        if text.ends_with('\n') {
            let is_cut = self.lacks_its_end(text) && yaml::check_limits(text).is_ok();
            return is_cut
                .then(|| "its object lacks its last fields, so it is probably cut off".into());
        }
        match yaml::check_limits(text) {
            Err(error) if error.is_limit() => Some(text!("{}", error)),
            _ => Some("it ends in the middle of a line, so it is probably cut off".into()),
        }
    }

    /// `oc` sorts the keys, so a stored object of these kinds has a known one near its end.
    fn lacks_its_end(&self, text: &str) -> bool {
        let has = |key: &str| text.contains(&format!("\n{key}:"));
        let has_last_key = match self.kind {
            Some(Kind::Pod) => has("  phase"),
            Some(Kind::Node) => has("  nodeInfo"),
            Some(Kind::Csr) => has("  username") && (has("  conditions") || !has("  certificate")),
            Some(
                Kind::Deployment | Kind::ClusterVersion | Kind::Infrastructure | Kind::Network,
            ) => has("status"),
            // No controller may have written a status yet.
            Some(Kind::Machine | Kind::CapiMachine) => {
                has("  phase") || (has("spec") && !has("  addresses"))
            }
            Some(Kind::HostedCluster | Kind::HostedControlPlane | Kind::Authentication) => {
                has("spec")
            }
            _ => true,
        };
        // An object that a person wrote has no uid, and need not have a status.
        let is_stored = has("  uid") || (!has("spec") && !has("status"));
        text.trim_end().ends_with(':') || (is_stored && !has_last_key)
    }

    /// The stretches of objects in a file that a person saved or pasted.
    pub fn read_loose(&self, blocks: &[Block], tree: &mut Tree) {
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
            let is_server = |object: &Object| {
                object.meta().kind == Kind::Pod && is_apiserver_pod(&object.meta().name)
            };
            if found.is_list && tree.objects[first..].iter().any(is_server) {
                tree.marks.insert(Mark::PodList);
            }
            if !found.is_list {
                singles.extend(kinds);
            } else if found.objects.is_empty() {
                tree.listed.extend(self.kind.map(Listing::everywhere));
            } else {
                tree.listed.extend(
                    kinds
                        .filter(|kind| LISTED_WHOLE.contains(kind))
                        .map(Listing::everywhere),
                );
            }
            let typed = found
                .typed_lists
                .iter()
                .filter(|kind| LISTED_WHOLE.contains(kind));
            tree.listed.extend(typed.copied().map(Listing::everywhere));
            if let Some(error) = block.damage.as_ref().or(found.damage.as_ref()) {
                self.lose(None, text!("{}", error), tree);
            }
        }
        // Several documents of a kind are a list too, but a lone object says nothing of its
        // siblings.
        for kind in LISTED_WHOLE {
            if singles.iter().filter(|single| **single == kind).count() > 1 {
                tree.listed.insert(Listing::everywhere(kind));
            }
        }
    }

    fn decode(&self, documents: &[Document], expected: Option<Kind>, tree: &mut Tree) {
        let decode = |document| self.decode_one(document, expected);
        let decoded: Vec<_> = if documents.len() < ITEMS_PER_THREAD {
            documents.iter().map(decode).collect()
        } else {
            documents.par_iter().map(decode).collect()
        };
        let mut has_complained = false;
        for outcome in decoded {
            match outcome {
                Ok(object) => tree.objects.extend(object),
                Err(lost) if has_complained => self.mark_damaged(lost.kind, tree),
                Err(lost) => {
                    has_complained = true;
                    self.lose(lost.kind, lost.why, tree);
                }
            }
        }
    }

    /// `None` for an object that no check needs.
    fn decode_one(
        &self,
        document: &Document,
        expected: Option<Kind>,
    ) -> Result<Option<Object>, Undecoded> {
        let Some(kind) = document.kind(expected) else {
            if expected.is_none() && !document.type_meta().kind.is_empty() {
                return Ok(None);
            }
            let why = text!(
                "the object that begins at line {} does not state the expected kind",
                document.line
            );
            return Err(Undecoded {
                kind: expected,
                why,
            });
        };
        if !interest::may_be_wanted(kind, &document.text) {
            return Ok(None);
        }
        match Object::decode(kind, document, self.file) {
            Ok(object) => Ok(Some(object).filter(|object| interest::is_wanted(object.meta()))),
            Err(error) => {
                let why = text!(
                    "the {} that begins at line {}: {}",
                    kind.name(),
                    document.line,
                    error
                );
                Err(Undecoded {
                    kind: Some(kind),
                    why,
                })
            }
        }
    }

    fn mark_damaged(&self, kind: Option<Kind>, tree: &mut Tree) {
        let kinds = kind.map_or(LISTED_WHOLE.to_vec(), |kind| vec![kind]);
        tree.damaged.extend(
            kinds
                .into_iter()
                .map(|kind| Listing::new(kind, self.namespace)),
        );
    }

    pub fn lose(&self, kind: Option<Kind>, why: Text, tree: &mut Tree) {
        self.mark_damaged(kind, tree);
        let topics = kind.and_then(|kind| interest::losing(kind, self.namespace));
        tree.damage.push(Damage {
            topics: topics.unwrap_or(Topics::Both),
            file: self.file.path.to_string(),
            namespace: self.namespace.map(String::from),
            why,
            lost: Lost::Objects(kind),
        });
    }
}

/// An abridged Node or Machine may have more addresses than it shows, and a setting more fields.
fn distrust_what_it_lacks(object: &mut Object) {
    match object {
        Object::Node(node) => Arc::make_mut(node).metadata.detail = Detail::Row,
        Object::Machine(machine) | Object::CapiMachine(machine) => {
            Arc::make_mut(machine).metadata.detail = Detail::Row
        }
        Object::Authentication(setting) => {
            Arc::make_mut(setting).metadata.detail = Detail::Described
        }
        Object::HostedCluster(cluster) => {
            Arc::make_mut(cluster).metadata.detail = Detail::Described
        }
        _ => {}
    }
}
