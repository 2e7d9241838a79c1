//! What was read from one tree of files, before it is known which cluster that is.

use super::layout::Family;
use super::{Damage, Topics};
use crate::cluster::{Kind, Object, Origin, Release};
use crate::load::paste::{Certainty, Mentions};
use crate::logs::ServerLog;
use crate::logs::approver::ApproverLog;
use crate::report::Gap;
use jiff::Timestamp;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Tree {
    pub input: usize,
    pub root: String,
    pub family: Family,
    pub objects: Vec<Object>,
    /// Kinds, each with a namespace, of which the tree has the whole list, and those of which it lost some.
    pub listed: BTreeSet<(Kind, String)>,
    pub damaged: BTreeSet<(Kind, String)>,
    pub damage: Vec<Damage>,
    pub approver_logs: Vec<PodLog>,
    pub server_logs: Vec<ServerLog>,
    pub auth_configs: Vec<Origin>,
    pub marks: BTreeSet<Mark>,
    pub started: Option<Timestamp>,
    pub id: Option<String>,
    pub release: Option<(Release, Certainty)>,
    pub mentions: Mentions,
}

pub struct PodLog {
    pub namespace: String,
    pub pod: String,
    pub log: ApproverLog,
}

/// A sign of what kind of dump a tree is, or of what its collector asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    VersionFile,
    MachineApiNamespace,
    ApproverNamespace,
    /// A ClusterOperator has a file of its own only if it was inspected, and with it all its related objects.
    MachineApiOperator,
    ApproverOperator,
    HypershiftLogs,
    Cleaned,
    Obfuscated,
    /// It holds `oc get -o` output, if only of kinds that no check needs.
    Objects,
    /// It holds tables, descriptions or log lines.
    Text,
    /// An archive ended early, so anything may be missing.
    CutOff,
}

impl Tree {
    /// Adds what another file of the same tree held.
    pub fn absorb(&mut self, other: Tree) {
        self.objects.extend(other.objects);
        self.listed.extend(other.listed);
        self.damaged.extend(other.damaged);
        self.damage.extend(other.damage);
        self.approver_logs.extend(other.approver_logs);
        self.server_logs.extend(other.server_logs);
        self.auth_configs.extend(other.auth_configs);
        self.marks.extend(other.marks);
        self.started = self.started.into_iter().chain(other.started).min();
        self.id = self.id.take().or(other.id);
        self.release = self.release.take().or(other.release);
        self.mentions.csrs |= other.mentions.csrs;
        self.mentions.apiserver |= other.mentions.apiserver;
        self.mentions.something_stuck |= other.mentions.something_stuck;
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn note_damage(
        &mut self,
        file: &str,
        topics: Topics,
        namespace: &str,
        why: &str,
        effect: &str,
        collect: String,
    ) {
        let gap = Gap {
            file: Some(file.into()),
            ..Gap::new(
                format!("It could not be read in full: {why}."),
                effect,
                Some(collect),
            )
        };
        self.damage.push(Damage {
            topics,
            gap,
            namespace: namespace.into(),
        });
    }

    pub fn cluster_ids(&self) -> impl Iterator<Item = &str> {
        let stated = self.objects.iter().filter_map(|object| match object {
            Object::ClusterVersion(version) => version.spec.cluster_id.as_deref(),
            _ => None,
        });
        stated.chain(self.id.as_deref())
    }

    pub fn names_of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.objects
            .iter()
            .map(Object::meta)
            .filter(move |meta| meta.kind == kind)
            .map(|meta| meta.name.as_str())
    }
}
