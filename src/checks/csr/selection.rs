//! `--name` and `--node`.

use std::collections::BTreeSet;

use super::examined_csr::CsrFacts;
use crate::advice::collect;
use crate::checks::targets;
use crate::cluster::names::{display_name, short_name};
use crate::cluster::{Csr, CsrState, Machine, San};
use crate::finding::{Gap, GapCode, Need, Text, text, words};
use crate::load::Dump;

/// The CSRs that the user asks about.
#[derive(Clone, Default)]
pub struct Selection {
    pub name: Option<String>,
    /// Each is a node's or a Machine's name, a part of it, or one of its addresses.
    pub nodes: Vec<String>,
}

impl Selection {
    pub fn is_narrow(&self) -> bool {
        self.name.is_some() || !self.nodes.is_empty()
    }

    /// `node worker-3`. `None` if it is about all.
    pub fn title(&self) -> Option<Text> {
        match (&self.name, self.nodes.len()) {
            (Some(name), _) => Some(text!("CSR {}", name)),
            (None, 0) => None,
            (None, count) => Some(text!(
                "{} {}",
                words::by_number(count, "node", "nodes"),
                words::long_list(&self.nodes)
            )),
        }
    }

    /// The short names of the hosts that it is about. `None` if it is about all.
    pub fn hosts(&self, dump: &Dump) -> Option<BTreeSet<String>> {
        let named = csrs(dump)
            .filter(|csr| Some(csr.name()) == self.name.as_deref())
            .filter_map(Csr::node);
        let called = self
            .nodes
            .iter()
            .flat_map(|wanted| nodes_called(dump, wanted));
        self.is_narrow().then(|| {
            named
                .chain(called)
                .map(|name| display_name(name).into())
                .collect()
        })
    }
}

/// A selection, with its nodes looked up in a dump.
pub struct Filter<'a> {
    selection: &'a Selection,
    dump: &'a Dump,
    nodes: BTreeSet<&'a str>,
    /// One for each `--node` that fits no node, or several.
    misses: Vec<Gap>,
}

impl<'a> Filter<'a> {
    pub fn new(selection: &'a Selection, dump: &'a Dump) -> Self {
        let mut filter = Filter {
            selection,
            dump,
            nodes: BTreeSet::new(),
            misses: Vec::new(),
        };
        for wanted in &selection.nodes {
            let found = nodes_called(dump, wanted);
            match found.len() {
                1 => filter.nodes.extend(found),
                0 => filter.miss(text!(
                    "No node or Machine has the name or address {}.",
                    wanted
                )),
                // A guess could put the wrong node into an approval script.
                count => filter.misses.push(Gap::new(
                    text!(
                        "{} fits {} nodes: {}.",
                        wanted,
                        count,
                        words::long_list(found)
                    ),
                    "Give more of the name.",
                )),
            }
        }
        filter
    }

    pub fn is_narrow(&self) -> bool {
        self.selection.is_narrow()
    }

    pub fn names_a_csr(&self) -> bool {
        self.selection.name.is_some()
    }

    pub fn admits(&self, facts: &CsrFacts) -> bool {
        let name = self.selection.name.as_deref();
        let hosts = [facts.node_name, facts.any_machine().map(Machine::name)];
        name.is_none_or(|name| facts.name() == Some(name))
            && (self.selection.nodes.is_empty()
                || hosts
                    .into_iter()
                    .flatten()
                    .any(|host| self.nodes.contains(host)))
    }

    /// What was asked for and not found. `has_results` if any CSR was admitted.
    pub fn into_gaps(mut self, has_results: bool) -> Vec<Gap> {
        // A node without a CSR is then judged by its stages.
        let mut clusters = self.dump.clusters();
        let has_all_csrs = clusters.any(|cluster| self.dump.has_all_csrs(cluster));
        let is_answered = has_results || (has_all_csrs && !self.names_a_csr());
        if self.is_narrow() && !is_answered && self.misses.is_empty() {
            let nodes = words::list(&self.nodes);
            self.miss(match &self.selection.name {
                Some(name) if self.nodes.is_empty() => {
                    text!("No collected CSR is called {}.", name)
                }
                Some(name) => text!("No collected CSR of {} is called {}.", nodes, name),
                None => text!("No collected CSR belongs to {}.", nodes),
            });
        }
        let misses = self.misses.into_iter();
        misses.map(|gap| gap.with_code(GapCode::NoMatch)).collect()
    }

    fn miss(&mut self, what: Text) {
        let pending = csrs(self.dump).filter(|csr| csr.state == CsrState::Pending);
        let candidates: BTreeSet<&str> = pending.filter_map(Csr::node).collect();
        self.misses.push(if candidates.is_empty() {
            Gap::new(what, "CSRs are deleted within a day, so it may be gone.")
                .collect_with(collect::step(Need::Csrs, &targets::own(self.dump)))
        } else {
            let candidates = words::long_list(candidates);
            Gap::new(what, text!("Nodes with pending CSRs: {}.", candidates))
        });
    }
}

fn csrs(dump: &Dump) -> impl Iterator<Item = &Csr> {
    dump.clusters()
        .flat_map(|cluster| cluster.observed.csrs.iter())
}

/// `worker-1` is no part of `worker-10`.
fn has_part(name: &str, part: &str) -> bool {
    let (name, part) = (name.to_lowercase(), part.to_lowercase());
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut rests = name
        .match_indices(&part)
        .map(|(at, _)| &name[at + part.len()..]);
    rests.any(|rest| !(part.ends_with(is_digit) && rest.starts_with(is_digit)))
}

/// Tries the whole name, the name up to its first dot, a Machine's name, an address, and then any part of a name.
fn nodes_called<'a>(dump: &'a Dump, wanted: &str) -> BTreeSet<&'a str> {
    let address = San::guess(wanted);
    let mut names = BTreeSet::new();
    let mut holders = BTreeSet::new();
    for cluster in dump.clusters() {
        for node in cluster.observed.nodes.iter() {
            let name = node.metadata.name.as_str();
            names.insert(name);
            let mut entries = node.status.addresses.iter();
            if entries.any(|entry| address.is_spelt_by(&entry.address)) {
                holders.insert(name);
            }
        }
        let histories = cluster.logs.iter().flat_map(|log| log.histories());
        names.extend(histories.filter_map(|history| history.node.as_deref()));
    }
    let logged = dump
        .sightings
        .latest()
        .filter_map(|sighting| sighting.captures.raw("node").or(sighting.host.as_deref()));
    let known: BTreeSet<&str> = names
        .iter()
        .copied()
        .chain(csrs(dump).filter_map(Csr::node))
        .map(display_name)
        .collect();
    names.extend(logged.filter(|host| {
        !known.contains(display_name(host)) && dump.cluster.observed.node_called(host).is_none()
    }));
    for csr in csrs(dump) {
        names.extend(csr.node());
        if csr.sans().iter().any(|san| address.is_spelt_by(&san.value)) {
            holders.extend(csr.node());
        }
    }
    // A Machine stands for its node, or else for itself.
    let (mut by_machine, mut by_part_of_machine) = (BTreeSet::new(), BTreeSet::new());
    let hosts = names.clone();
    for machine in dump.clusters().flat_map(|cluster| {
        cluster
            .observed
            .machines
            .iter()
            .chain(cluster.observed.capi_machines.iter())
    }) {
        let host = machine.node().or(machine
            .internal_dns_names()
            .find(|name| hosts.contains(name)));
        let host = host.unwrap_or(machine.name());
        names.insert(host);
        if machine.name() == wanted {
            by_machine.insert(host);
        } else if has_part(machine.name(), wanted) {
            by_part_of_machine.insert(host);
        }
    }
    let those =
        |fits: &dyn Fn(&str) -> bool| names.iter().copied().filter(|name| fits(name)).collect();

    let attempts: [BTreeSet<&str>; 6] = [
        those(&|name| name == wanted),
        those(&|name| short_name(name) == wanted),
        by_machine,
        holders,
        those(&|name| has_part(name, wanted)),
        by_part_of_machine,
    ];
    attempts
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}
