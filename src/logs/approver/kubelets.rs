//! Ties the lines on a kubelet, which name no CSR, to a node. Up to ten workers interleave, so a line
//! is tied by what it says. Its position counts only when there is a single candidate.

use std::collections::HashMap;

use rustc_hash::FxHashMap;

use super::event::DialFailure;
use super::log::{Dial, Served};
use super::refusal::Refusal;
use crate::cluster::San;
use crate::finding::before_first_secret;
use crate::logs::quote::{Quote, RawLine};

/// More than the approver has workers.
const MOST_IN_FLIGHT: usize = 16;

/// The nodes that a log has named so far.
#[derive(Default)]
pub struct Kubelets {
    nodes: Vec<Kubelet>,
    node_by_name: FxHashMap<String, usize>,
    node_by_ip: FxHashMap<String, usize>,
    /// The nodes at each stage of the attempts under way.
    dialling: Vec<usize>,
    found: Vec<usize>,
    trying_machine: Vec<usize>,
    no_kubelet_ca: Option<Quote>,
}

/// What the lines so far say of one node.
#[derive(Default)]
pub struct Kubelet {
    /// The line at which the approver last found its certificate, unless the renewal then failed.
    renewed_at: usize,
    pub name: String,
    ip: String,
    /// The last `Current SAN Values` line's two lists.
    current: String,
    requested: String,
    dial: Option<Dial>,
}

impl Kubelet {
    pub fn requested(&self) -> Vec<San> {
        sans(&self.requested)
    }
}

pub fn push_bounded<T>(list: &mut Vec<T>, item: T) {
    if list.len() == MOST_IN_FLIGHT {
        list.remove(0);
    }
    list.push(item);
}

fn take_out(list: &mut Vec<usize>, node: usize) -> bool {
    list.iter()
        .position(|listed| *listed == node)
        .map(|index| list.remove(index))
        .is_some()
}

/// A secret that is split into words would no longer look like one.
fn sans(list: &str) -> Vec<San> {
    before_first_secret(list)
        .split_whitespace()
        .map(San::guess)
        .collect()
}

impl Kubelets {
    fn node(&mut self, name: &str) -> usize {
        // The lines of one attempt name the same node, so look among those under way before
        // hashing.
        let mut under_way = self.dialling.iter().chain(&self.found).copied();
        under_way
            .find(|node| self.nodes[*node].name == name)
            .or_else(|| self.node_by_name.get(name).copied())
            .unwrap_or_else(|| {
                self.nodes.push(Kubelet {
                    name: name.into(),
                    ..Kubelet::default()
                });
                self.node_by_name.insert(name.into(), self.nodes.len() - 1);
                self.nodes.len() - 1
            })
    }

    pub fn forget_stages(&mut self) {
        self.dialling.clear();
        self.found.clear();
        self.trying_machine.clear();
        self.no_kubelet_ca = None;
    }

    pub fn start_dial(&mut self, name: &str, ip: &str) {
        let node = self.node(name);
        if self.nodes[node].ip != ip {
            self.nodes[node].ip = ip.into();
            self.node_by_ip.insert(ip.into(), node);
        }
        push_bounded(&mut self.dialling, node);
    }

    pub fn fail_dial(&mut self, why: &str, seen: RawLine) {
        let named = why
            .strip_prefix("nodes \"")
            .or(why.strip_prefix("node "))
            .and_then(|rest| rest.split(['"', ' ']).next());
        let is_dialled = |node: &usize| {
            let ip = &self.nodes[*node].ip;
            why.ends_with(&format!(" not {ip}"))
                || why.contains(&format!(" {ip}:"))
                || why.contains(&format!("[{ip}]:"))
        };
        let dialled = self
            .dialling
            .iter()
            .copied()
            .find(is_dialled)
            .or((self.dialling.len() == 1).then(|| self.dialling[0]));
        if let Some(node) = named.map(|name| self.node(name)).or(dialled) {
            take_out(&mut self.dialling, node);
            self.nodes[node].dial = Some(Dial {
                served: Served::Nothing(DialFailure::parse(why)),
                quote: Quote::new(seen),
            });
        }
    }

    pub fn find_certificate(&mut self, name: &str, seen: RawLine) {
        let node = self.node(name);
        take_out(&mut self.dialling, node);
        push_bounded(&mut self.found, node);
        let kubelet = &mut self.nodes[node];
        kubelet.renewed_at = seen.number;
        if !matches!(
            kubelet.dial,
            Some(Dial {
                served: Served::Valid { .. },
                ..
            })
        ) {
            let served = Served::Valid {
                sans: None,
                has_other_subject: false,
            };
            kubelet.dial = Some(Dial {
                served,
                quote: Quote::new(seen),
            });
            kubelet.current.clear();
        }
    }

    pub fn compare_sans(&mut self, current: &str, requested: &str, seen: RawLine) {
        let repeats = |node: &usize| {
            self.nodes[*node].current == current && self.nodes[*node].requested == requested
        };
        if let Some(node) = self.found.iter().copied().find(repeats)
            && let Kubelet {
                dial: Some(dial),
                renewed_at,
                ..
            } = &mut self.nodes[node]
        {
            *renewed_at = 0;
            return dial.quote.advance(seen);
        }
        // A certificate is accepted only if it lists the address that was dialled.
        let words = || current.split_whitespace();
        let is_listed = |node: &usize| {
            words().any(|word| word == self.nodes[*node].ip || word == self.nodes[*node].name)
        };
        let known = || {
            words().find_map(|word| {
                self.node_by_ip
                    .get(word)
                    .or(self.node_by_name.get(word))
                    .copied()
            })
        };
        let Some(node) = self.found.iter().copied().find(is_listed).or_else(known) else {
            return;
        };
        let sorted = |list| {
            let mut names = sans(list);
            names.sort();
            names
        };
        // Renewal failed, so if the names are equal it was the subject that differed.
        let served = Served::Valid {
            sans: Some(sans(current)),
            has_other_subject: sorted(current) == sorted(requested),
        };
        let kubelet = &mut self.nodes[node];
        kubelet.renewed_at = 0;
        (kubelet.current, kubelet.requested) = (current.into(), requested.into());
        kubelet.dial = Some(Dial {
            served,
            quote: Quote::new(seen),
        });
    }

    pub fn try_machine(&mut self, name: &str, seen: RawLine) {
        let node = self.node(name);
        self.nodes[node].renewed_at = 0;
        if !take_out(&mut self.found, node) {
            let failed = |failure, quote| Dial {
                served: Served::Nothing(failure),
                quote,
            };
            if take_out(&mut self.dialling, node) {
                self.nodes[node].dial = Some(failed(DialFailure::Other, Quote::new(seen)));
            } else if let Some(quote) = &self.no_kubelet_ca {
                self.nodes[node].dial = Some(failed(DialFailure::NoKubeletCa, quote.clone()));
            }
        }
        push_bounded(&mut self.trying_machine, node);
    }

    /// The node whose Machine check has just failed.
    pub fn refused(&self, refusal: &Refusal, named: Option<&str>) -> Option<&Kubelet> {
        let mut candidates = self.trying_machine.clone();
        candidates.sort_unstable();
        candidates.dedup();
        match refusal {
            Refusal::NoMachineByNodeRef if named.is_some() => {
                candidates.retain(|node| Some(&*self.nodes[*node].name) == named)
            }
            Refusal::NoMachineByNodeRef => {}
            Refusal::NotOnMachine { san, listed, .. } if candidates.len() > 1 => {
                candidates.retain(|node| {
                    let Kubelet {
                        name,
                        ip,
                        requested,
                        ..
                    } = &self.nodes[*node];
                    let is_its_own =
                        |value: &String| value.eq_ignore_ascii_case(name) || value == ip;
                    listed.iter().any(is_its_own)
                        || is_its_own(&san.value)
                        || requested.split(' ').any(|word| word == san.value)
                })
            }
            Refusal::NotOnMachine { .. } => {}
            _ => return None,
        }
        (candidates.len() == 1).then(|| &self.nodes[candidates[0]])
    }

    pub fn note_missing_ca(&mut self, seen: RawLine) {
        self.no_kubelet_ca = Some(Quote::new(seen));
    }

    /// Gives the node whose Machine check has just passed. `named` is the CSR's node, if that is known.
    pub fn approve(
        &mut self,
        named: Option<&str>,
        is_only_attempt: bool,
        seen: RawLine,
    ) -> Option<&str> {
        let node = match (named, &self.trying_machine[..]) {
            (Some(name), trying) => self
                .node_by_name
                .get(name)
                .filter(|node| trying.contains(node))?,
            (None, [sole]) if is_only_attempt => sole,
            _ => return None,
        };
        let kubelet = &mut self.nodes[*node];
        // A kubelet that had no certificate has one after the approval, as at every first boot.
        if let Some(dial) = &mut kubelet.dial
            && matches!(dial.served, Served::Nothing(DialFailure::NoCertificate))
        {
            dial.served = Served::Valid {
                sans: None,
                has_other_subject: false,
            };
            dial.quote = Quote::new(seen);
        }
        Some(&kubelet.name)
    }

    /// The line at which a renewal last passed, or 0.
    pub fn renewed_at(&self, name: &str) -> usize {
        self.node_by_name
            .get(name)
            .map_or(0, |node| self.nodes[*node].renewed_at)
    }

    pub fn into_dials(self) -> HashMap<String, Dial> {
        let nodes = self.nodes.into_iter();
        nodes
            .filter_map(|node| Some((node.name, node.dial?)))
            .collect()
    }
}
