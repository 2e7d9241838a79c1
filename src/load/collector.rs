//! Receives the entries of one input and files each under the tree that it belongs to.

use super::damage::Damage;
use super::interest::Topics;
use super::layout::{self, Family, InspectPath, Located, Role};
use super::reading::{self, innermost, lose};
use super::tree::{Mark, Tree};
use crate::cluster::File;
use crate::cluster::names::{APPROVER_NAMESPACE, MACHINE_API_NAMESPACE};
use crate::finding::{Text, text};
use crate::input::{self, Entry, Loss, NESTING, Sink};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, PoisonError};

/// A loose file inside a folder or an archive is read only if it begins with one of these.
const SIGNS: &[&str] = &[
    "apiVersion",
    "\"items\"",
    "csr",
    "CSR",
    "apiserver",
    "approver",
    "command failed",
    "NAME ",
];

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
        let Some(InspectPath { root, parts }) = layout::in_inspect_tree(path) else {
            return;
        };
        let mark = match parts[..] {
            ["namespaces", MACHINE_API_NAMESPACE, ..] => Some(Mark::MachineApiNamespace),
            ["namespaces", APPROVER_NAMESPACE, ..] => Some(Mark::ApproverNamespace),
            ["namespaces", _, "core", "pods", "logs", ..] => Some(Mark::HypershiftLogs),
            [.., "clusteroperators", "machine-api.yaml"] => Some(Mark::MachineApiOperator),
            [.., "clusteroperators", "machine-approver.yaml"] => Some(Mark::ApproverOperator),
            _ if path.contains("x-ipv4-") || path.contains("x-ipv6-") => Some(Mark::Cleaned),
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
    pub fn finish(self) -> Result<Vec<Tree>, Text> {
        let found = self
            .found
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if !found.trees.values().any(is_of_use) {
            return Err(found.why_useless());
        }
        let mut trees: Vec<Tree> = found.trees.into_values().collect();
        trees.retain(|tree| tree.family == Family::Note || is_of_use(tree));
        for (archive, why) in found.cut_off {
            let is_inside = |tree: &&mut Tree| {
                archive
                    .as_ref()
                    .is_none_or(|archive| tree.root.starts_with(&format!("{archive}{NESTING}")))
            };
            for tree in trees.iter_mut().filter(is_inside) {
                tree.mark(Mark::CutOff);
            }
            trees.push(Tree {
                input: self.input,
                family: Family::Note,
                damage: vec![Damage::of_files(
                    archive.as_ref().unwrap_or(&self.name),
                    why,
                )],
                ..Tree::default()
            });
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
            Some(damage) => damage.why.clone(),
            None => "it holds no dump, objects or log lines".into(),
        }
    }
}

fn is_of_use(tree: &Tree) -> bool {
    match tree.family {
        Family::Note => false,
        Family::Loose => tree.has(Mark::Objects) || tree.has(Mark::Text),
        _ => true,
    }
}

/// Why a loose file with this start cannot be a ticket or a file of objects.
fn complaint(head: &str, byte_count: usize) -> Option<&'static str> {
    let start = head.trim_start();
    if start.is_empty() && byte_count < 1024 {
        Some("it is empty")
    } else if head.matches('\0').count() * 200 > head.len() {
        Some("it is neither an archive nor text (UTF-16 needs its byte-order mark)")
    } else if start.starts_with("<!") || start.starts_with("<html") {
        Some("it is a web page; a download may have ended at a login")
    } else {
        None
    }
}

impl Sink for Collector {
    fn enters(&self, folder: &str) -> bool {
        self.notice(folder);
        layout::enters(folder, self.topics)
    }

    fn wants(&self, file: &str) -> bool {
        self.notice(file);
        layout::locate(file)
            .and_then(|located| located.role)
            .is_some_and(|role| role.topics().overlap(self.topics))
    }

    fn take(&self, entry: Entry) {
        let whole = Located {
            root: entry.path,
            family: Family::Loose,
            role: Some(Role::Loose),
        };
        let located = if entry.is_whole_input {
            Some(whole)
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
        if family == Family::Loose {
            let (head, _) = input::text::read(entry.head);
            let complaint = complaint(&head, entry.head.len());
            if entry.is_whole_input {
                self.with_found(|found| found.complaint = complaint);
            }
            if complaint.is_some()
                || !(entry.is_whole_input || SIGNS.iter().any(|sign| head.contains(sign)))
            {
                return;
            }
        }
        let mut part = Tree::default();
        reading::read(role, self.input, entry, &mut part);
        self.add(root, family, part);
    }

    fn lose(&self, path: Option<&str>, loss: Loss, error: io::Error) {
        let why = match error.kind() {
            io::ErrorKind::UnexpectedEof => "it is cut off".into(),
            _ => text!("{}", error),
        };
        let mut part = Tree::default();
        if let Some(path) = path
            && let Some(Located {
                root,
                family,
                role: Some(role),
            }) = layout::locate(path)
            && !matches!(family, Family::Loose | Family::Note)
        {
            lose(
                role,
                &File {
                    input: self.input,
                    path: path.into(),
                },
                why,
                &mut part,
            );
            self.add(root, family, part);
        } else if loss == Loss::RestOfArchive {
            self.with_found(|found| {
                found.cut_off.insert(path.map(String::from), why);
            });
        } else if let Some(path) = path
            && let Some(InspectPath { root, .. }) = layout::in_inspect_tree(path)
        {
            // A folder of a tree that cannot be listed may have held anything.
            part.mark(Mark::CutOff);
            part.damage.push(Damage::of_files(path, why));
            self.add(root, Family::Inspect, part);
        }
    }
}
