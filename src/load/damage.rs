//! A file that could not be read in full.

use super::collect;
use super::interest::Topics;
use crate::cluster::Kind;
use crate::finding::{Gap, Text, Topic, Untrusted, text};

/// A damaged file, and the topics that need it.
pub struct Damage {
    pub topics: Topics,
    pub(super) file: String,
    /// Where it is in a namespace, which may turn out not to matter.
    pub(super) namespace: Option<String>,
    /// A clause, such as `it is empty`.
    pub(super) why: Text,
    pub(super) lost: Lost,
}

/// What a damaged file should have held.
pub(super) enum Lost {
    Objects(Option<Kind>),
    Log {
        namespace: String,
        pod: String,
    },
    /// A folder or the rest of an archive, which may have held anything.
    Files,
    /// No file is damaged, but another source shows that the list of this kind is not whole.
    Listing(Kind),
}

impl Damage {
    pub(super) fn of_files(file: &str, why: Text) -> Self {
        Damage {
            topics: Topics::Both,
            file: file.into(),
            namespace: None,
            why,
            lost: Lost::Files,
        }
    }

    pub(super) fn of_contradiction(kind: Kind, why: Text) -> Self {
        Damage {
            topics: Topics::Only(Topic::Csr),
            lost: Lost::Listing(kind),
            ..Damage::of_files("", why)
        }
    }

    pub fn gap(&self) -> Gap {
        let what = text!("The file could not be read in full: {}.", self.why);
        let gap = match &self.lost {
            Lost::Listing(kind) => {
                let what = text!("Some {} objects are missing: {}.", kind.name(), self.why);
                return Gap::new(what, "They were not collected, or have been deleted.")
                    .collect_with(collect::objects(Some(*kind), None));
            }
            Lost::Objects(kind) => {
                let objects = kind.map_or("Kubernetes", Kind::name);
                Gap::new(
                    what,
                    text!(
                        "{} objects may be missing, so it is unknown whether one exists.",
                        objects
                    ),
                )
                .collect_with(collect::objects(*kind, self.namespace.as_deref()))
            }
            Lost::Log { namespace, pod } => Gap::new(what, "The other lines of the log were used.")
                .collect_with(collect::pod_log(namespace, pod)),
            Lost::Files => Gap::new(what, "The rest was read, but any object may be missing.")
                .collect_with(collect::must_gather()),
        };
        Gap {
            file: Some(Untrusted::new(&self.file)),
            ..gap
        }
    }
}
