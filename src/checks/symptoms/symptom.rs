//! A sighting that has not ended, and the node that it is about.

use std::collections::HashMap;

use crate::catalogue::{Captures, Program, Source};
use crate::cluster::names::display_name;
use crate::cluster::{Node, Snapshot};
use crate::finding::{Page, Place, Severity, text};
use crate::logs::Sighting;

/// One message about one host.
pub struct Symptom<'a> {
    pub sighting: &'a Sighting,
    pub page: &'static Page,
    /// The Node's name if there is one, and else the name or address in the line.
    pub host: Option<String>,
    pub node: Option<&'a Node>,
}

/// The Nodes by their names, short names and addresses.
pub struct Nodes<'a>(HashMap<&'a str, &'a Node>);

impl<'a> Nodes<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let mut by_name = HashMap::new();
        for node in snapshot.nodes.iter() {
            let addresses = node.status.addresses.iter().map(|entry| &*entry.address);
            for name in addresses.chain([display_name(&node.metadata.name)]) {
                by_name.entry(name).or_insert(node);
            }
            by_name.insert(&node.metadata.name, node);
        }
        Nodes(by_name)
    }
}

impl<'a> Symptom<'a> {
    /// `None` for a message that is no cause.
    pub fn of(sighting: &'a Sighting, nodes: &Nodes<'a>) -> Option<Self> {
        // A client's error is about the node that it names, wherever the client runs.
        let is_own_log = !sighting.rule.is_from(Source::Anyone)
            && !sighting.rule.is_from(Source::Log(Program::Client))
            && !sighting.rule.is_from(Source::Log(Program::Bootkube));
        let named = sighting
            .captures
            .get("node")
            .map(|name| name.trim_matches(['[', ']']).to_owned())
            .filter(|name| !["127.0.0.1", "::1"].contains(&name.as_str()));
        let host = if named.is_none() && is_own_log {
            sighting.host.clone()
        } else {
            named
        };
        let node = host.as_deref().and_then(|host| nodes.0.get(host)).copied();
        Some(Symptom {
            sighting,
            page: sighting.rule.page?,
            host: node.map(|node| node.metadata.name.clone()).or(host),
            node,
        })
    }

    /// Empty if the line names no host.
    pub fn short_host(&self) -> &str {
        display_name(self.host.as_deref().unwrap_or_default())
    }

    pub fn severity(&self) -> Severity {
        let rule = self.sighting.rule;
        match rule.error_after {
            Some(normal) if self.sighting.span().is_some_and(|span| span > normal) => {
                Severity::Error
            }
            Some(_) => Severity::Warning,
            None if self.sighting.count < rule.many => Severity::Warning,
            None => rule.severity.unwrap_or(Severity::Error),
        }
    }

    /// The message's parts, and `host`.
    pub fn captures(&self) -> Captures {
        let mut captures = Captures::default();
        if let Some(host) = &self.host {
            captures.add("host", host);
        }
        captures.with(&self.sighting.captures)
    }

    pub fn cite(&self) -> Place {
        self.sighting.last.cite(match &self.sighting.host {
            Some(host) => text!("The log of {}", host),
            None => "The message".into(),
        })
    }
}
