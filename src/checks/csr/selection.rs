//! `--name` and `--node`.

use super::facts::CsrFacts;
use crate::cluster::names::short_name;

/// The CSRs that the user asks about.
#[derive(Clone, Default)]
pub struct Selection {
    pub name: Option<String>,
    pub node: Option<String>,
}

impl Selection {
    pub fn is_narrow(&self) -> bool {
        self.name.is_some() || self.node.is_some()
    }

    pub(super) fn admits(&self, facts: &CsrFacts) -> bool {
        let is_its_node = |wanted: &str| {
            facts
                .node_name
                .is_some_and(|node| node == wanted || short_name(node) == wanted)
        };
        self.name
            .as_deref()
            .is_none_or(|name| facts.name() == Some(name))
            && self.node.as_deref().is_none_or(is_its_node)
    }
}
