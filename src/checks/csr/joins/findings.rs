//! Makes one finding of each fault that the nodes' stages show, unless another finding explains it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::hosts::{self, Host};
use super::requests::Requests;
use super::walk::{Stages, Surroundings};
use super::{machine, node_pool, signer};
use crate::advice::intents;
use crate::checks::csr::causes;
use crate::checks::csr::selection::Selection;
use crate::checks::outcome::{Drafted, Outcome};
use crate::checks::stages::{Clock, JoinRow, StageName, Stop, Wait, pages};
use crate::checks::targets;
use crate::checks::view::{Stage, View};
use crate::cluster::names::display_name;
use crate::cluster::{Hosted, HostedNamespace, Kind, Node};
use crate::finding::{
    Command, Component, Draft, Impact, Intent, Purpose, Severity, Subject, Text, Untrusted, text,
    words,
};
use crate::load::{Cluster, Dump};

/// The findings so far, of both topics.
pub struct Known<'a> {
    pub of_csrs: &'a mut Outcome,
    pub of_servers: &'a mut Outcome,
}

/// `requests` has those of each cluster of the dump.
pub fn check(
    dump: &Dump,
    stage: Stage,
    selection: &Selection,
    requests: &[Requests],
    mut known: Known,
) -> Vec<JoinRow> {
    let selected = selection.hosts(dump);
    let all_hosted = HostedNamespace::all(&dump.cluster.observed, std::iter::empty());
    let hosted: HashMap<String, &Hosted> = all_hosted
        .iter()
        .filter_map(|hosted| Some((hosted.name(), hosted.object()?)))
        .collect();
    let mut rows = Vec::new();
    for (cluster, requests) in dump.clusters().zip(requests) {
        let view = View::new(cluster, stage);
        let snapshot = &view.snapshot;
        let has_all_csrs = dump.has_all_csrs(cluster);
        let pools = dump
            .cluster
            .observed
            .node_pools
            .iter()
            .filter(|pool| Some(pool.hosted_cluster()) == cluster.hosted_name);
        let around = Surroundings {
            clock: Clock::new(
                cluster,
                cluster
                    .hosted_name
                    .as_ref()
                    .and_then(|name| hosted.get(name).copied()),
            ),
            sightings: &dump.sightings,
            pools: pools.collect(),
            has_all_csrs,
            is_of_one_time: cluster.collected_at.is_some()
                && dump.source.paths.len() == 1
                && !dump.source.has_older_dump,
            has_all_nodes: has_all_nodes(cluster, dump),
            shows_silence: has_all_csrs && !requests.has_unplaced && !cluster.is_masked,
        };
        let mut hosts = hosts::all(cluster, snapshot, requests);
        hosts.retain(|host| is_selected(host, selected.as_ref()));
        let stages: Vec<Stages> = hosts.iter().map(|host| around.walk(host)).collect();
        let mut joins = Joins {
            dump,
            cluster,
            around: &around,
            known: &mut known,
        };
        let codes = joins.report_hosts(&hosts, &stages);
        if selected.is_none() {
            joins.report_pools(&hosts, &stages);
        }
        for ((host, stages), code) in hosts.iter().zip(stages).zip(codes) {
            rows.push(JoinRow {
                name: Untrusted::new(host.name),
                machine: host.machine.map(|machine| Untrusted::new(machine.name())),
                hosted_cluster: cluster.hosted_name.as_ref().map(Untrusted::new),
                walk: stages.into_walk(code, &around.clock),
            });
        }
    }
    let mut unsigned = known
        .of_csrs
        .findings
        .iter_mut()
        .filter(|finding| finding.page.code == causes::NOT_SIGNED.code);
    if let Some(finding) = unsigned.find(|finding| finding.draft.hosted_cluster.is_none()) {
        signer::add_words(&mut finding.draft, &dump.cluster.observed, &dump.sightings);
    }
    fold_masters(&rows, known);
    rows
}

/// A list of Nodes from another day may lack those that have joined since.
fn has_all_nodes(cluster: &Cluster, dump: &Dump) -> bool {
    let snapshot = &cluster.observed;
    let machines = snapshot
        .machines
        .iter()
        .chain(snapshot.capi_machines.iter());
    let of_nodes = snapshot.nodes.iter().map(|node| &node.metadata);
    let mut objects = of_nodes.chain(machines.map(|machine| &machine.metadata));
    snapshot.nodes.is_complete()
        && !cluster.is_masked
        && !dump.source.has_older_dump
        && objects.all(|object| Some(object.origin.file.input) == dump.source.dated_input)
}

fn is_selected(host: &Host, selected: Option<&BTreeSet<String>>) -> bool {
    let names = [Some(host.name), host.machine.map(|machine| machine.name())];
    selected.is_none_or(|selected| {
        names
            .into_iter()
            .flatten()
            .any(|name| selected.contains(display_name(name)))
    })
}

/// Masters that are not ready because their client CSRs are pending are no second fault.
fn fold_masters(rows: &[JoinRow], known: Known) {
    let waiting = rows
        .iter()
        .filter(|row| row.walk.stops_at == Some(StageName::ClientCsr));
    let codes: HashMap<&Untrusted, &str> = waiting
        .filter_map(|row| Some((&row.name, row.walk.code?)))
        .collect();
    let servers = known.of_servers;
    servers.findings.retain(|finding| {
        let mut nodes = finding
            .draft
            .subjects
            .iter()
            .filter(|subject| subject.kind == Kind::Node.name());
        let code = nodes.clone().next().and_then(|node| codes.get(&node.name));
        let cause = known
            .of_csrs
            .findings
            .iter_mut()
            .find(|cause| Some(&cause.page.code) == code && cause.severity == Severity::Error);
        match cause {
            Some(cause)
                if finding.page.code == pages::MASTER_NOT_READY.code
                    && nodes.all(|node| codes.contains_key(&node.name)) =>
            {
                cause.draft.cite(finding.draft.primary.clone());
                cause
                    .draft
                    .remarks
                    .push(text!("{}.", finding.draft.headline));
                servers.is_open = true;
                false
            }
            _ => true,
        }
    });
}

/// One cluster, while its stops become findings.
struct Joins<'a, 'k> {
    dump: &'a Dump,
    cluster: &'a Cluster,
    around: &'a Surroundings<'a>,
    known: &'a mut Known<'k>,
}

impl Joins<'_, '_> {
    /// Gives the code of the finding on each host's own stop.
    fn report_hosts(&mut self, hosts: &[Host], stages: &[Stages]) -> Vec<Option<&'static str>> {
        let clock = &self.around.clock;
        let mut codes = vec![None; hosts.len()];
        let mut by_fault = BTreeMap::new();
        let mut explained = None;
        for (index, stop) in stages
            .iter()
            .enumerate()
            .filter_map(|(index, stages)| Some((index, stages.own_stop()?)))
        {
            if stop.wait(clock) == Wait::Normal {
                continue;
            }
            let explained = explained.get_or_insert_with(|| self.explained_nodes());
            codes[index] = explained.get(display_name(hosts[index].name)).copied();
            if codes[index].is_none() {
                by_fault
                    .entry(stop.key())
                    .or_insert_with(Vec::new)
                    .push((index, stop));
            }
        }
        let is_held = stages.iter().any(|stages| stages.own_stop().is_some());
        if clock.is_installing && is_held {
            self.known.of_csrs.is_open = true;
            if !self.known.of_servers.is_open {
                self.known.of_csrs.gaps.push(Clock::installation_gap());
            }
        }
        for mut group in by_fault.into_values() {
            group.sort_by_key(|(_, stop)| (stop.wait(clock), stop.since));
            let stops: Vec<&Stop> = group.iter().map(|(_, stop)| *stop).collect();
            let stopped: Vec<&Host> = group.iter().map(|(index, _)| &hosts[*index]).collect();
            // Such a master's pods read ready too, whatever they do.
            let is_silent_master = |node: &Node| node.is_master() && node.is_ready();
            self.known.of_servers.is_open |= stopped
                .iter()
                .any(|host| host.node.is_some_and(is_silent_master));
            let draft = self.draft(&stops, &stopped);
            let code = self.add(stops[0], draft);
            for (index, _) in group {
                codes[index] = Some(code);
            }
        }
        codes
    }

    /// The nodes whose state a finding explains: one on a master, or on a line of the node's journal.
    fn explained_nodes(&self) -> HashMap<String, &'static str> {
        let logged = self
            .dump
            .sightings
            .current()
            .filter(|sighting| sighting.rule.certificate != Some(Purpose::Serving));
        let logged: BTreeSet<&str> = logged
            .filter_map(|sighting| Some(sighting.rule.page?.code))
            .collect();
        let findings = self
            .known
            .of_csrs
            .findings
            .iter()
            .chain(&self.known.of_servers.findings);
        let mut explained = HashMap::new();
        for finding in findings.filter(|finding| finding.is_problem()) {
            let code = finding.page.code;
            if code == pages::MASTER_NOT_READY.code || logged.contains(code) {
                let nodes = finding
                    .draft
                    .subjects
                    .iter()
                    .filter(|subject| subject.kind == Kind::Node.name());
                explained
                    .extend(nodes.map(|node| (display_name(&node.name.to_string()).into(), code)));
            }
        }
        explained
    }

    /// A pool is a finding only where none of its Machines shows more.
    fn report_pools(&mut self, hosts: &[Host], stages: &[Stages]) {
        let around = self.around;
        let is_api_down = self.known.of_servers.findings.iter().any(|finding| {
            finding.draft.is_api_down
                && finding.draft.hosted_cluster
                    == self.cluster.hosted_name.as_ref().map(Untrusted::new)
        });
        if is_api_down {
            return;
        }
        for pool in &around.pools {
            let mut own = hosts.iter().zip(stages).filter(|(host, _)| {
                host.machine
                    .and_then(|machine| around.pool_of(machine))
                    .is_some_and(|own| own.metadata == pool.metadata)
            });
            if own.any(|(host, stages)| {
                stages.own_stop().is_some() || (host.requests.is_some() && host.node.is_none())
            }) {
                continue;
            }
            if let Some(stop) =
                node_pool::stop(pool).filter(|stop| stop.wait(&around.clock) != Wait::Normal)
            {
                let mut draft = Stop::draft(&[&stop], &pool.metadata.title(), &around.clock);
                draft.subjects.push(pool.metadata.subject());
                draft.impact.get_or_insert(Impact::new(
                    "The hosted cluster has fewer workers than it should.",
                ));
                let get = Command::new("get").then(pool.metadata.for_oc());
                draft.verify = Some(Intent::look(
                    "The pool has its nodes.",
                    Component::Management,
                    get,
                ));
                self.add(&stop, draft);
            }
        }
    }

    fn draft(&self, stops: &[&Stop], stopped: &[&Host]) -> Draft {
        let is_node = stops[0].trouble.page.code == pages::NODE_NOT_READY.code;
        let subject = |host: &&Host| match host.machine {
            Some(machine) if !is_node => machine.metadata.subject(),
            _ => Kind::Node.subject(None, host.name),
        };
        let subjects: Vec<Subject> = stopped.iter().map(subject).collect();
        let names: Vec<Text> = subjects
            .iter()
            .map(|subject| text!("{}", display_name(&subject.name.to_string())))
            .collect();
        let who = match &names[..] {
            [name] => text!("{} {}", subjects[0].kind, name),
            _ => words::count(names.len(), subjects[0].kind),
        };
        let mut draft = Stop::draft(stops, &who, &self.around.clock);
        if names.len() > 1 {
            draft
                .details
                .insert(0, text!("It affects {}.", words::list(&names)));
        }
        draft.subjects = subjects;
        if is_node {
            draft.impact.get_or_insert(Impact::new(
                "No new pod runs there. The pods that are there may be moved or be down.",
            ));
            draft.verify = Some(if stopped[0].node.is_some_and(Node::is_ready) {
                let text = "The first time in each row is less than 5 minutes ago.";
                Intent::look(
                    text,
                    Component::Cluster,
                    "describe nodes | grep -w KubeletReady",
                )
            } else {
                Intent::look("Every node is Ready.", Component::Cluster, "get nodes")
            });
        } else {
            draft.impact.get_or_insert(Impact::new(words::by_number(
                names.len(),
                "No node joins from this Machine.",
                "No node joins from these Machines.",
            )));
            draft
                .steps
                .extend(stopped[0].machine.and_then(machine::replace));
            draft.verify = Some(intents::list_machines(
                self.cluster.is_hosted(),
                "Every Machine is Running, and has a node.",
            ));
        }
        draft
    }

    fn add(&mut self, stop: &Stop, mut draft: Draft) -> &'static str {
        let wait = stop.wait(&self.around.clock);
        let page = stop.page();
        draft.hosted_cluster = self.cluster.hosted_name.as_ref().map(Untrusted::new);
        let outcome = &mut *self.known.of_csrs;
        outcome.findings.push(Drafted {
            page,
            severity: wait.severity().unwrap_or(Severity::Warning),
            draft,
            target: targets::of(self.cluster, targets::api(self.dump)),
        });
        // Without the CSRs, a warning says nothing of the rest of the topic.
        outcome.is_open |= wait == Wait::Undated || !self.around.has_all_csrs;
        outcome.is_collected = true;
        page.code
    }
}
