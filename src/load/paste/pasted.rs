//! What pasted text holds, and the place of one line in it.

use std::collections::BTreeSet;

use super::context::Context;
use crate::cluster::names::{APPROVER_NAMESPACE, MACHINE_API_NAMESPACE, is_approver_pod};
use crate::cluster::{Detail, File, Kind, Meta, Object, Origin, Release};
use crate::logs::{Logs, ServerLog};

/// All that was recognised in one text.
#[derive(Default)]
pub struct Pasted {
    pub has_objects: bool,
    /// Objects known from a table, a description or a fragment.
    pub partial: Vec<Object>,
    /// The kinds of which it has an unfiltered table, perhaps an empty one.
    pub whole_tables: BTreeSet<Kind>,
    /// One of those tables has the kube-apiserver pods.
    pub lists_servers: bool,
    /// oc prints an empty List beside this error.
    pub has_refused_list: bool,
    /// The first line that is a part of an object, and could not be read as one.
    pub cut_object: Option<(Kind, usize)>,
    /// The first line of a journal that a pager has cut.
    pub cut_line: Option<usize>,
    pub logs: Logs,
    /// Authentication configurations, perhaps abridged.
    pub auth_configs: Vec<Origin>,
    pub release: Option<PastedRelease>,
    pub mentions: Mentions,
}

impl Pasted {
    pub fn end_table(&mut self, kind: Option<Kind>, has_server: bool) {
        self.whole_tables.extend(kind);
        self.lists_servers |= kind == Some(Kind::Pod) && has_server;
    }

    /// As opposed to a clean file of objects, or text on another subject.
    pub fn is_ticket(&self) -> bool {
        let Mentions {
            csrs,
            apiserver,
            something_stuck,
        } = self.mentions;
        self.logs.approver.says_anything()
            || self.logs.servers.iter().any(ServerLog::says_anything)
            || !self.logs.sightings.is_empty()
            || self.logs.has_known_program
            || !self.whole_tables.is_empty()
            || (self.cut_object.is_some() && !self.has_objects)
            || !self.partial.is_empty()
            || !self.auth_configs.is_empty()
            || (!self.has_objects && (csrs || apiserver || something_stuck))
    }
}

/// A release that pasted text names.
pub struct PastedRelease {
    pub release: Release,
    pub certainty: Certainty,
}

/// How pasted text names a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The only release number in the prose.
    Guessed,
    Stated,
}

/// What the prose talks about. It is no evidence, but says what is worth collecting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mentions {
    pub csrs: bool,
    pub apiserver: bool,
    pub something_stuck: bool,
}

/// Where in the text something stands.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub file: &'a File,
    pub number: usize,
    pub context: &'a Context,
}

impl Position<'_> {
    /// The metadata of an object that `text` shows in part.
    pub fn meta(&self, kind: Kind, name: &str, detail: Detail, text: &str) -> Meta {
        let namespace = match kind {
            Kind::Pod if is_approver_pod(name) => Some(APPROVER_NAMESPACE),
            Kind::Pod | Kind::Event => self.context.speaker.namespace.as_deref(),
            Kind::Machine => Some(MACHINE_API_NAMESPACE),
            _ => None,
        };
        Meta {
            name: name.into(),
            namespace: namespace.map(String::from),
            kind,
            detail,
            origin: Origin::new(self.file, self.number, text),
            ..Meta::default()
        }
    }
}
