//! Turns the CSRs that share a cause into one finding.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem::{Discriminant, discriminant};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rayon::prelude::ParallelSliceMut;

use super::causes::{self, Diagnosed, Role, Sender};
use super::examined_csr::CsrFacts;
use super::log_agreement::{LogView, compare_with_log, has_gone_quiet};
use super::mismatch::Mismatch;
use super::pending_by_node::{PendingByNode, is_unsafe};
use super::requested_names::name_rows;
use super::snapshot_edit::Change;
use super::{approval_advice, fix_trial, impact};
use crate::advice::intents;
use crate::checks::outcome::Drafted;
use crate::cluster::names::display_name;
use crate::cluster::{CsrState, Kind};
use crate::finding::{
    Ban, Basis, Command, Component, Draft, Exhibit, FurtherRequest, Intent, Purpose, RefusedBy,
    Severity, Subject, Text, Untrusted, text, words,
};

const FURTHER_NODES_CITED: usize = 2;

/// For more nodes than this, the step that verifies lists all CSRs.
const MOST_NODES_IN_A_COMMAND: usize = 3;

/// One finding for each cause and thing at fault: those that stop the approver first, then by the
/// number of CSRs. `hidden` are the causes that the approver does not get as far as.
pub fn of<'a>(diagnosed: &[Option<Diagnosed<'a>>], hidden: &[Diagnosed<'a>]) -> Vec<Drafted> {
    let pending = PendingByNode::new(diagnosed.iter().flatten());
    let mut groups: Vec<Group> = Vec::new();
    let mut behind_limit = BTreeMap::new();
    let all: Vec<&Diagnosed> = diagnosed.iter().flatten().chain(hidden).collect();
    let faults: Vec<Fault> = all.par_iter().map(|one| Fault::of(one)).collect();
    for (one, fault) in all.into_iter().zip(faults) {
        match groups.iter_mut().find(|group| group.fault.is_like(&fault)) {
            Some(group) => {
                group.fault.fix = group.fault.fix.or(fault.fix);
                group.csrs.push(one);
            }
            None => groups.push(Group {
                fault,
                csrs: vec![one],
            }),
        }
        if one.found.input.is_behind_another {
            *behind_limit.entry(fault.code).or_insert(0) += 1;
        }
    }
    groups.sort_by_key(|group| {
        let rank = group.csrs[0].role.rank();
        (rank, Reverse(group.csrs.len()), group.fault.code)
    });
    let mut findings: Vec<Drafted> = groups
        .into_iter()
        .map(|group| group.into_finding(&pending))
        .collect();
    if let Some(limit) = findings
        .iter_mut()
        .find(|finding| causes::is_pending_limit(finding.page))
        && let Some((code, count)) = behind_limit.into_iter().max_by_key(|(_, count)| *count)
    {
        limit.draft.details.push(text!(
            "Without the limit, {} would be refused for {}.",
            words::count(count, "CSR"),
            code
        ));
    }
    findings
}

/// What the CSRs of one finding share.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fault<'a> {
    code: &'static str,
    /// Malformed requests have one code, and a different fix for each sender.
    sender: Option<Sender>,
    /// The component to check, where the CSR is another's.
    owner: Option<&'static str>,
    /// The kind of change that cures it. `None` if the input shows too little to say.
    fix: Option<Discriminant<Change<'a>>>,
}

impl<'a> Fault<'a> {
    fn of(diagnosed: &Diagnosed<'a>) -> Self {
        let found = &diagnosed.found;
        Fault {
            code: found.page.code,
            sender: Sender::of_match(found),
            owner: match found.input.owner {
                Some(owner) if causes::is_other_owner(found.page) => Some(owner.name),
                _ => None,
            },
            fix: found.changes().first().map(discriminant),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let has_one_fix = self
            .fix
            .zip(other.fix)
            .is_none_or(|(own, others)| own == others);
        self.code == other.code
            && self.sender == other.sender
            && self.owner == other.owner
            && has_one_fix
    }
}

/// The CSRs of one finding. There is at least one.
struct Group<'g, 'a> {
    fault: Fault<'a>,
    csrs: Vec<&'g Diagnosed<'a>>,
}

impl<'g, 'a> Group<'g, 'a> {
    fn all(&self) -> impl Iterator<Item = &'a CsrFacts<'a>> {
        self.csrs.iter().map(|diagnosed| diagnosed.found.input)
    }

    /// One CSR for each node and refused name. An unsafe CSR is never
    /// hidden behind a safe one.
    fn distinct(&self) -> Vec<&'g Diagnosed<'a>> {
        let mut seen = HashSet::new();
        let is_new = |diagnosed: &&Diagnosed<'a>| {
            let facts = diagnosed.found.input;
            seen.insert((
                facts.node_name,
                Mismatch::of(facts).map(|mismatch| mismatch.san),
                is_unsafe(facts),
            ))
        };
        self.csrs.iter().copied().filter(is_new).collect()
    }

    fn into_finding(mut self, pending: &PendingByNode) -> Drafted {
        // The finding describes the worst, newest CSR that the log confirms and that a person could
        // approve.
        self.csrs.par_sort_by_cached_key(|diagnosed| {
            let facts = diagnosed.found.input;
            let is_unconfirmed = facts.log_view() != LogView::Agrees;
            (
                severity(diagnosed),
                is_unsafe(facts) || pending.deciding(facts).is_some_and(is_unsafe),
                is_unconfirmed,
                Reverse(facts.recency()),
                facts.name(),
            )
        });
        let first = self.csrs[0];
        let facts = first.found.input;
        let mut draft = first.found.explain();
        let assumes = draft.assumes.clone();

        draft.basis.get_or_insert(self.basis());
        draft
            .impact
            .get_or_insert_with(|| impact::of(facts, self.all()));
        let mut target = facts.index.target.clone();
        draft.refused_by = facts
            .refusal
            .as_ref()
            .map(|refusal| RefusedBy::Approver(refusal.reason()));
        draft.hosted_cluster = facts.index.cluster.hosted_name.as_ref().map(Untrusted::new);
        draft.extent = self.extent();
        draft.since = draft
            .since
            .into_iter()
            .chain(self.all().filter_map(CsrFacts::since))
            .min();
        draft.subjects = self.subjects();
        draft.trial = fix_trial::try_out(
            &self
                .csrs
                .iter()
                .map(|diagnosed| &diagnosed.found)
                .collect::<Vec<_>>(),
            assumes,
        );
        draft.remarks.extend(identification(facts));
        let own_ban = approval_advice::ban(facts, pending);
        if first.role != Role::NotARefusal {
            compare_with_log(&mut draft, facts);
            draft.verify.get_or_insert_with(|| self.verification());
            let advice = approval_advice::advice(facts, first.role, pending);
            if let Some(ban) = &own_ban {
                draft.caution = Some(text!("Do not approve {}. {}", ban.request, ban.reason));
            }
            draft.exhibit = Some(Exhibit::Request {
                names: name_rows(facts),
                approval: facts.name().and(Some(advice.words)),
            });
            target.approval = advice.method;
        }
        draft.cite(facts.place());
        if first.role != Role::StopsApprover {
            self.name_the_others(&mut draft, own_ban, pending);
        }
        Drafted {
            page: first.found.page,
            severity: severity(first),
            draft,
            target,
        }
    }

    fn basis(&self) -> Basis {
        let of_csr = |facts: &CsrFacts| match facts.log_view() {
            LogView::Agrees => Basis::ReplayAndLog,
            LogView::Decides => Basis::Log,
            _ if facts.replay().is_none() => Basis::Log,
            _ => Basis::Replay,
        };
        self.all().map(of_csr).min().unwrap_or(Basis::Replay)
    }

    /// `4 serving CSRs of 2 nodes are pending`.
    fn extent(&self) -> Option<Text> {
        let named: Vec<&CsrFacts> = self.all().filter(|facts| facts.name().is_some()).collect();
        let first = named.first()?;
        let is_guessed = first.csr().is_some_and(|csr| !csr.shows_purpose());
        let is_mixed = named.iter().any(|facts| facts.purpose() != first.purpose());
        let noun = Purpose::csr_noun(if is_guessed || is_mixed {
            None
        } else {
            first.purpose()
        });
        let nodes: HashSet<&str> = named.iter().filter_map(|facts| facts.node_name).collect();
        let of_nodes = if nodes.len() > 1 {
            text!(" of {} nodes", nodes.len())
        } else {
            "".into()
        };
        let state = match first.csr().map(|csr| csr.state) {
            Some(CsrState::Pending) => "pending",
            Some(_) => "without a certificate",
            None => "refused in the log",
        };
        Some(text!(
            "{}{} {}",
            words::count(named.len(), noun),
            of_nodes,
            state
        ))
    }

    fn subjects(&self) -> Vec<Subject> {
        let nodes: BTreeSet<&str> = self.all().filter_map(|facts| facts.node_name).collect();
        let csrs: BTreeSet<&str> = self.all().filter_map(CsrFacts::name).collect();
        let mut seen = HashSet::new();
        let machines = self
            .all()
            .filter_map(|facts| facts.machine)
            .filter(|machine| seen.insert(std::ptr::from_ref(*machine)));
        let machines: BTreeSet<Subject> =
            machines.map(|machine| machine.metadata.subject()).collect();
        let nodes = nodes.into_iter().map(|name| Kind::Node.subject(None, name));
        nodes
            .chain(machines)
            .chain(csrs.into_iter().map(|name| Kind::Csr.subject(None, name)))
            .collect()
    }

    /// The further requests, with those that must not be approved.
    fn name_the_others(&self, draft: &mut Draft, own_ban: Option<Ban>, pending: &PendingByNode) {
        let distinct = self.distinct();
        let [first, others @ ..] = &distinct[..] else {
            return;
        };
        let mut senders = HashSet::from([title(first.found.input)]);
        let mut banned: HashSet<Text> = own_ban.into_iter().map(|ban| ban.request).collect();
        for other in others {
            let facts = other.found.input;
            let Some(description) = brief(facts) else {
                continue;
            };
            let sender = title(facts).filter(|title| senders.insert(Some(title)));
            draft.further.push(FurtherRequest {
                sender: sender.map(Untrusted::new),
                description,
                ban: match first.role {
                    Role::NotARefusal => None,
                    _ => approval_advice::ban(facts, pending)
                        .filter(|ban| banned.insert(ban.request.clone())),
                },
            });
        }
        draft.steps.extend(repetition(&distinct));
        for other in others.iter().take(FURTHER_NODES_CITED) {
            draft.cite(other.found.explain().primary);
        }
    }

    /// The step covers every node of the finding.
    fn verification(&self) -> Intent {
        let nodes: BTreeSet<&str> = self.all().filter_map(|facts| facts.node_name).collect();
        let all_have = |purpose| self.all().all(|facts| facts.purpose() == Some(purpose));
        if all_have(Purpose::Client) {
            let text = match nodes.len() {
                0 | 1 => "The node is listed and becomes Ready.".into(),
                count => text!("Each of the {} nodes is listed and becomes Ready.", count),
            };
            return Intent::look(text, Component::Cluster, "get nodes");
        }
        if !all_have(Purpose::Serving) || self.all().any(|facts| facts.node_name.is_none()) {
            return intents::list_csrs("Within 17 minutes the newest CSRs are Approved,Issued.");
        }
        let requester = |node| text!(":{}", prefix_of(node));
        let grep = Command::new("get csr | grep -F");
        let command = match nodes.first() {
            Some(node) if nodes.len() == 1 => grep.value(requester(node)),
            _ if nodes.len() > MOST_NODES_IN_A_COMMAND => {
                Command::new("get csr --sort-by=.metadata.creationTimestamp")
            }
            _ => nodes
                .iter()
                .fold(grep, |grep, node| grep.words("-e").value(requester(node))),
        };
        let text = match nodes.len() {
            1 => "Within 17 minutes the node's newest CSR is Approved,Issued.".into(),
            count => text!(
                "Within 17 minutes the newest CSR of each of the {} nodes is Approved,Issued.",
                count
            ),
        };
        Intent::look(text, Component::Cluster, command)
    }
}

/// The steps of a fix name one Machine or one host. This step covers the others.
fn repetition(distinct: &[&Diagnosed]) -> Option<Intent> {
    let mut machines: Vec<&str> = Vec::new();
    let mut hosts = HashSet::new();
    let mut seen = HashSet::new();
    for change in distinct.iter().flat_map(|one| one.found.changes()) {
        match change {
            Change::AddAddresses(machine, _)
            | Change::Link(machine, _)
            | Change::RemoveMachine(machine)
                if seen.insert(machine.name()) =>
            {
                machines.push(machine.name())
            }
            Change::DropName(csr, _) | Change::Rename(csr, _) => _ = hosts.insert(csr.node()),
            _ => {}
        }
    }
    let text = match &machines[..] {
        [_, second] => text!("Do the same for Machine {}.", second),
        [_, _, ..] => text!(
            "Do the same for the Machines of the other {} nodes.",
            machines.len() - 1
        ),
        _ if hosts.len() > 1 => {
            "Repeat this on each other host, with its own name and addresses.".into()
        }
        _ => return None,
    };
    Some(Intent::change_manually(text))
}

fn severity(diagnosed: &Diagnosed) -> Severity {
    let facts = diagnosed.found.input;
    match diagnosed.found.severity() {
        Severity::Error if has_gone_quiet(facts) && !is_unsafe(facts) => Severity::Warning,
        severity => severity,
    }
}

/// The full names of what the headline describes.
fn identification(facts: &CsrFacts) -> Option<Text> {
    match (facts.name(), facts.node_name) {
        (Some(name), Some(node)) => Some(text!("This describes CSR {} of node {}.", name, node)),
        (Some(name), None) => Some(text!("This describes CSR {}.", name)),
        (None, Some(node)) => Some(text!("This describes node {}.", node)),
        (None, None) => None,
    }
}

/// The node, or else the CSR.
fn title<'a>(facts: &CsrFacts<'a>) -> Option<&'a str> {
    facts.node_name.map(display_name).or(facts.name())
}

fn brief(facts: &CsrFacts) -> Option<Text> {
    let who = facts.node_name.or(facts.name())?;
    match Mismatch::of(facts) {
        Some(mismatch) if mismatch.san.value != who => {
            Some(text!("{} ({})", who, mismatch.san.value))
        }
        _ => Some(text!("{}", who)),
    }
}

/// The start of a node's name. It ends in a dot or a space, so that `worker-1` does not match `worker-10`.
fn prefix_of(node: &str) -> String {
    let length = display_name(node).len();
    node.get(..=length)
        .map_or_else(|| format!("{node} "), String::from)
}
