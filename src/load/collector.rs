//! Receives the entries of one input and files each under the tree that it belongs to.

use super::dump::Ledger;
use super::inspect_path::InspectPath;
use super::interest::Topics;
use super::layout::{self, Family, Located, Role, innermost};
use super::objects::ObjectFile;
use super::tree::{Mark, Tree};
use super::{loose, reading};
use crate::cluster::File;
use crate::cluster::names::{APPROVER_NAMESPACE, MACHINE_API_NAMESPACE};
use crate::finding::{Text, text, words};
use crate::input::{Entry, Loss, NESTING, Sink};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, PoisonError};

/// The `Sink` for one input.
pub struct Collector {
    input: usize,
    name: String,
    topics: Topics,
    found: Mutex<Found>,
}

/// What the threads have found so far.
#[derive(Default)]
struct Found {
    trees: BTreeMap<(String, Family), Tree>,
    /// Archives that ended early, each with why. `None` is the input itself.
    cut_off: BTreeMap<Option<String>, Text>,
    /// Why the input, a single file, is of no use.
    complaint: Option<&'static str>,
    ledger: Ledger,
    /// The files that were passed over because of their folder, and the first of them by name.
    bulk_files: usize,
    first_bulk_file: Option<String>,
}

impl Collector {
    pub fn new(input: usize, name: String, topics: Topics) -> Self {
        Collector {
            input,
            name,
            topics,
            found: Mutex::default(),
        }
    }

    fn with_found(&self, change: impl FnOnce(&mut Found)) {
        change(&mut self.found.lock().unwrap_or_else(PoisonError::into_inner));
    }

    fn add(&self, root: &str, family: Family, part: Tree) {
        let empty = || Tree {
            input: self.input,
            root: root.into(),
            family,
            ..Tree::default()
        };
        self.with_found(|found| {
            found
                .trees
                .entry((root.into(), family))
                .or_insert_with(empty)
                .absorb(part)
        });
    }

    /// Records what a path shows merely by being there.
    fn notice(&self, path: &str) {
        if layout::is_in_sosreport(path) {
            return;
        }
        let Some(InspectPath { root, parts }) = InspectPath::of(path) else {
            return;
        };
        let mark = match parts[..] {
            ["namespaces", MACHINE_API_NAMESPACE, ..] => Some(Mark::MachineApiNamespace),
            ["namespaces", APPROVER_NAMESPACE, ..] => Some(Mark::ApproverNamespace),
            ["namespaces", _, "core", "pods", "logs", ..] => Some(Mark::HypershiftLogs),
            [.., "clusteroperators", file] if file.starts_with("machine-api.") => {
                Some(Mark::MachineApiOperator)
            }
            [.., "clusteroperators", file] if file.starts_with("machine-approver.") => {
                Some(Mark::ApproverOperator)
            }
            _ if path.contains("x-ipv4-") || path.contains("x-ipv6-") => Some(Mark::Cleaned),
            ["cluster-scoped-resources", "core", "nodes", ..] => Some(Mark::NodesFolder),
            // Even a tree with nothing that matters is a dump.
            [_] | [_, _, _] => None,
            _ => return,
        };
        self.add(
            root,
            Family::Inspect,
            Tree {
                marks: mark.into_iter().collect(),
                ..Tree::default()
            },
        );
    }

    /// The trees of this input, or why it is no dump.
    pub fn finish(self, ledger: &mut Ledger) -> Result<Vec<Tree>, Text> {
        let found = self
            .found
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if !found.trees.values().any(is_of_use) {
            return Err(found.why_useless());
        }
        ledger.add(found.ledger);
        let mut trees: Vec<Tree> = found.trees.into_values().collect();
        trees.retain(|tree| {
            tree.family == Family::Note || is_of_use(tree) || !tree.damage.is_empty()
        });
        let note = |path: &str, why| {
            let mut tree = Tree {
                input: self.input,
                family: Family::Note,
                ..Tree::default()
            };
            tree.lose_file(path, why);
            tree
        };
        let has_dump = trees
            .iter()
            .any(|tree| tree.family.is_dump() || tree.family == Family::Node);
        if !has_dump && let Some(path) = &found.first_bulk_file {
            let count = words::count(found.bulk_files, "file");
            trees.push(note(
                path,
                text!(
                    "folders of this name are not opened ({}); give such a file as a path of its \
                     own",
                    count
                ),
            ));
        }
        for (archive, why) in found.cut_off {
            let is_inside = |tree: &&mut Tree| {
                archive
                    .as_ref()
                    .is_none_or(|archive| tree.root.starts_with(&format!("{archive}{NESTING}")))
            };
            for tree in trees.iter_mut().filter(is_inside) {
                tree.mark(Mark::CutOff);
            }
            trees.push(note(archive.as_ref().unwrap_or(&self.name), why));
        }
        Ok(trees)
    }
}

impl Found {
    fn why_useless(&self) -> Text {
        match self.cut_off.first_key_value() {
            Some((None, why)) => return why.clone(),
            Some((Some(archive), why)) => return text!("{} ({})", why, innermost(archive)),
            None => {}
        }
        if let Some(complaint) = self.complaint {
            return complaint.into();
        }
        match self.trees.values().flat_map(|tree| &tree.damage).next() {
            Some(damage) if self.trees.len() > 1 => {
                text!("{} ({})", damage.why, innermost(&damage.file))
            }
            Some(damage) => damage.why.clone(),
            None => "it holds no dump, objects or log lines".into(),
        }
    }
}

fn is_of_use(tree: &Tree) -> bool {
    match tree.family {
        Family::Note | Family::Bulk => false,
        Family::Loose => tree.has(Mark::Objects) || tree.has(Mark::Text),
        _ => true,
    }
}

impl Collector {
    fn file(&self, path: &str) -> File {
        File {
            input: self.input,
            path: path.into(),
        }
    }

    /// Says whether the file may matter.
    fn read_loose(&self, entry: Entry, tree: &mut Tree) -> bool {
        let file = self.file(entry.path);
        let Some(complaint) = loose::complaint(entry.head) else {
            return loose::read(&file, entry, tree);
        };
        if entry.is_whole_input {
            self.with_found(|found| found.complaint = Some(complaint));
        } else if !loose::is_media(entry.head) {
            let kind = layout::kind_named_by(entry.path);
            ObjectFile {
                file: &file,
                kind,
                namespace: None,
            }
            .lose(kind, complaint.into(), tree);
        }
        false
    }
}

impl Sink for Collector {
    fn enters(&self, folder: &str) -> bool {
        self.notice(folder);
        let is_wanted = layout::enters(folder, self.topics);
        if !is_wanted {
            self.with_found(|found| found.ledger.folders_passed_over += 1);
        }
        is_wanted
    }

    fn wants(&self, file: &str) -> bool {
        self.notice(file);
        let located = layout::locate(file);
        let role = located.as_ref().and_then(|located| located.role);
        if role.is_some_and(|role| role.topics().overlap(self.topics)) {
            return true;
        }
        self.with_found(|found| {
            found.ledger.passed_over += 1;
            if located.is_some_and(|located| located.family == Family::Bulk) {
                found.bulk_files += 1;
                if found
                    .first_bulk_file
                    .as_deref()
                    .is_none_or(|first| file < first)
                {
                    found.first_bulk_file = Some(file.into());
                }
            }
        });
        false
    }

    fn take(&self, entry: Entry) {
        let located = if entry.is_whole_input {
            Some(Located::loose(entry.path))
        } else {
            layout::locate(entry.path)
        };
        let Some(Located {
            root,
            family,
            role: Some(role),
        }) = located
        else {
            return;
        };
        let mut part = Tree::default();
        let mut is_read = true;
        if family == Family::Loose {
            is_read = self.read_loose(entry, &mut part);
        } else {
            reading::read(role, &self.file(entry.path), entry, &mut part);
        }
        self.with_found(|found| {
            if is_read {
                found.ledger.read += 1;
            } else if part.damage.is_empty() {
                found.ledger.passed_over += 1;
            }
        });
        if is_read || !part.damage.is_empty() {
            self.add(root, family, part);
        }
    }

    fn lose(&self, path: Option<&str>, loss: Loss, error: io::Error) {
        let why = match error.kind() {
            io::ErrorKind::UnexpectedEof => "it is cut off".into(),
            _ => text!("{}", error),
        };
        let located = path.and_then(layout::locate);
        let (Some(path), Some(Located { root, family, role })) = (path, located) else {
            if loss == Loss::RestOfArchive {
                self.with_found(|found| _ = found.cut_off.insert(path.map(String::from), why));
            }
            return;
        };
        let mut part = Tree::default();
        match role {
            Some(Role::Loose) if loss == Loss::RestOfArchive => {
                return self.with_found(|found| _ = found.cut_off.insert(Some(path.into()), why));
            }
            // A host's log is there twice, and sosreports are full of links.
            _ if family == Family::Node && loss == Loss::NotAFile => {
                return self.with_found(|found| found.ledger.passed_over += 1);
            }
            // A folder of a tree that cannot be listed may have held anything.
            None | Some(Role::PackedFolder)
                if family == Family::Inspect && layout::enters(path, self.topics) =>
            {
                part.mark(Mark::CutOff);
                part.lose_file(path, why);
            }
            Some(role) if role.topics().overlap(self.topics) && family != Family::Note => {
                reading::lose(role, &self.file(path), why, &mut part);
            }
            _ => return self.with_found(|found| found.ledger.passed_over += 1),
        }
        self.add(root, family, part);
    }
}
