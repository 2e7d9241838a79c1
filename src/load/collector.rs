//! Receives the entries of one input and files each under the tree that it belongs to.

use super::Topics;
use super::layout::{self, Family, Located, Role};
use super::reading::{self, innermost, lose};
use super::tree::{Mark, Tree};
use crate::cluster::{APPROVER_NAMESPACE, File, MACHINE_API_NAMESPACE};
use crate::input::{Entry, Loss, NESTING, Sink, text};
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

pub struct Collector {
    input: usize,
    name: String,
    topics: Topics,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    trees: BTreeMap<(String, Family), Tree>,
    /// Archives that ended early, each with why.
    cut_off: BTreeMap<String, String>,
    /// Why the input, a single file, is of no use.
    complaint: Option<String>,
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
        let Some((root, parts)) = layout::in_inspect_tree(path) else {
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
    pub fn finish(self) -> Result<Vec<Tree>, String> {
        let Found {
            trees,
            cut_off,
            complaint,
        } = self
            .found
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let mut trees: Vec<Tree> = trees.into_values().collect();
        let is_of_use = |tree: &Tree| match tree.family {
            Family::Note => false,
            Family::Loose => tree.has(Mark::Objects) || tree.has(Mark::Text),
            _ => true,
        };
        if !trees.iter().any(is_of_use) {
            let cut = cut_off.into_iter().map(|(path, why)| {
                if path.is_empty() {
                    why
                } else {
                    format!("{why} ({})", innermost(&path))
                }
            });
            let damaged = trees
                .iter()
                .flat_map(|tree| &tree.damage)
                .map(|damage| damage.gap.what.trim_end_matches('.').to_lowercase());
            return Err(cut
                .chain(complaint)
                .chain(damaged)
                .next()
                .unwrap_or("it holds no dump, objects or log lines".into()));
        }
        trees.retain(|tree| tree.family == Family::Note || is_of_use(tree));

        for (archive, why) in cut_off {
            let inside = if archive.is_empty() {
                String::new()
            } else {
                format!("{archive}{NESTING}")
            };
            trees
                .iter_mut()
                .filter(|tree| tree.root.starts_with(&inside))
                .for_each(|tree| _ = tree.marks.insert(Mark::CutOff));
            let mut note = Tree {
                input: self.input,
                family: Family::Note,
                ..Tree::default()
            };
            let effect = "What came before that point was read. Nothing is concluded from the absence of an object.";
            let file = if archive.is_empty() {
                &self.name
            } else {
                &archive
            };
            note.note_damage(
                file,
                Topics::Both,
                "",
                &why,
                effect,
                "oc adm must-gather".into(),
            );
            trees.push(note);
        }
        Ok(trees)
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
            let (head, _) = text::read(entry.head);
            let complaint = match () {
                () if head.trim().is_empty() && entry.head.len() < 1024 => Some("it is empty"),
                () if head.matches('\0').count() * 200 > head.len() => {
                    Some("it is neither an archive nor text (UTF-16 needs its byte-order mark)")
                }
                () if head.trim_start().starts_with("<!")
                    || head.trim_start().starts_with("<html") =>
                {
                    Some("it is a web page; a download may have ended at a login")
                }
                () => None,
            };
            if entry.is_whole_input {
                self.with_found(|found| found.complaint = complaint.map(String::from));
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

    fn lose(&self, path: &str, loss: Loss, why: io::Error) {
        let why = match why.kind() {
            io::ErrorKind::UnexpectedEof => "it is cut off".into(),
            _ => why.to_string(),
        };
        let mut part = Tree::default();
        match (layout::locate(path).filter(|_| !path.is_empty()), loss) {
            (
                Some(Located {
                    root,
                    family,
                    role: Some(role),
                }),
                _,
            ) if !matches!(family, Family::Loose | Family::Note) => {
                lose(
                    role,
                    &File {
                        input: self.input,
                        path: path.into(),
                    },
                    &why,
                    &mut part,
                );
                self.add(root, family, part);
            }
            // A folder of a tree that cannot be listed may have held anything.
            (_, Loss::Entry) => {
                if let Some((root, _)) = layout::in_inspect_tree(path) {
                    part.marks.insert(Mark::CutOff);
                    part.note_damage(
                        path,
                        Topics::Both,
                        "",
                        &why,
                        "Nothing is concluded from the absence of an object.",
                        "oc adm must-gather".into(),
                    );
                    self.add(root, Family::Inspect, part);
                }
            }
            (_, Loss::RestOfArchive) => {
                self.with_found(|found| _ = found.cut_off.insert(path.into(), why))
            }
        }
    }
}
