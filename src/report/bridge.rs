//! Lets the causes that have not moved to `finding` yet use the typed layers. It goes with the last of them.

use super::{Evidence, Gap, Subject, shell};
pub use crate::cluster::names::*;
use crate::cluster::{ContainerStatus, Data, Meta, Origin, Pod};
pub use crate::finding::Purpose;
use crate::finding::{self, Action, Command, FieldPath, Place, Word};
use crate::logs::{Quote, ServerLog};

fn evidence(place: Place, note: impl Into<String>) -> Evidence {
    Evidence::new(
        place.input,
        &place.file.to_string(),
        place.line,
        &place.quote.to_string(),
        note,
    )
}

fn shell_text(command: &Command) -> String {
    let words = command.as_words().iter().map(|word| match word {
        Word::Own(text) | Word::Placeholder(text) => text.to_string(),
        Word::Value(value) => shell::quote(&value.to_string()),
    });
    words.collect::<Vec<_>>().join(" ")
}

impl From<finding::Gap> for Gap {
    fn from(gap: finding::Gap) -> Self {
        Gap {
            file: gap.file.map(|file| file.to_string()),
            what: gap.what.to_string(),
            effect: gap.effect.to_string(),
            collect: match gap.collect.and_then(|step| step.action) {
                Some(Action::Run(command)) => Some(shell_text(&command)),
                _ => None,
            },
        }
    }
}

impl Origin {
    pub fn old_cite(&self, field: &str, note: impl Into<String>) -> Evidence {
        evidence(self.cite(&FieldPath::parse(field), ""), note)
    }

    pub fn old_cite_within(
        &self,
        steps: &[&str],
        quotable: &[&str],
        note: impl Into<String>,
    ) -> Evidence {
        let field = steps
            .iter()
            .fold(FieldPath::default(), |path, step| match step.parse() {
                Ok(index) => path.index(index),
                Err(_) => path.key(step),
            });
        evidence(self.cite_within(&field, quotable, ""), note)
    }
}

impl Meta {
    pub fn old_cite(&self, field: &str, note: impl Into<String>) -> Evidence {
        self.origin.old_cite(field, note)
    }

    pub fn ns(&self) -> &str {
        self.namespace().unwrap_or_default()
    }

    pub fn old_subject(&self) -> Subject {
        Subject {
            kind: self.kind.name(),
            namespace: self.namespace.clone(),
            name: self.name.clone(),
        }
    }

    pub fn old_for_oc(&self) -> String {
        shell_text(&self.for_oc())
    }

    pub fn for_oc_in_namespace(&self) -> String {
        shell::quote(&format!("{}/{}", self.kind.for_oc(), self.name))
    }
}

impl Data {
    pub fn old_cite_key(&self, key: &str, quotable: &[&str], note: impl Into<String>) -> Evidence {
        evidence(self.cite_key(key, quotable, ""), note)
    }
}

impl Quote {
    pub fn old_cite(&self, note: impl Into<String>) -> Evidence {
        evidence(self.cite(""), note)
    }
}

impl ServerLog {
    pub fn pod_name(&self) -> &str {
        self.pod.as_deref().unwrap_or_default()
    }

    pub fn ns(&self) -> &str {
        self.namespace.as_deref().unwrap_or_default()
    }
}

impl Pod {
    pub fn indexed_status(
        &self,
        is_it: impl Fn(&str) -> bool,
    ) -> Option<(usize, &ContainerStatus)> {
        self.status
            .container_statuses
            .iter()
            .enumerate()
            .find(|(_, status)| is_it(&status.name))
    }
}
