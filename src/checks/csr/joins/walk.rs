//! Walks the stages of one host.

use super::hosts::Host;
use super::machine::{self, Ignition};
use super::node_pool;
use super::requests::Newest;
use crate::checks::stages::host::{self, NodeTroubles};
use crate::checks::stages::{
    Clock, Passage, StageName, StageRow, StageState, Stop, Walk, troubles,
};
use crate::cluster::{Machine, NodePool};
use crate::finding::Page;
use crate::logs::Sightings;

/// What the input has of one cluster, besides the host itself.
pub struct Surroundings<'a> {
    pub clock: Clock,
    pub sightings: &'a Sightings,
    pub pools: Vec<&'a NodePool>,
    pub has_all_csrs: bool,
    /// A Machine that has no Node here had none when it was collected.
    pub has_all_nodes: bool,
    /// A host that has no CSR here has sent none.
    pub shows_silence: bool,
    /// All objects were collected together, at a known time.
    pub is_of_one_time: bool,
}

/// The stages of a host. The causes of CSRs explain a stop at those.
pub struct Stages {
    instance: Passage,
    ignition: Passage,
    client: Request,
    serving: Request,
    ready: Passage,
}

enum Request {
    Filed(Newest),
    /// No CSR is known.
    Other(Passage),
}

impl<'a> Surroundings<'a> {
    pub fn pool_of(&self, machine: &Machine) -> Option<&'a NodePool> {
        let annotation = machine.metadata.annotations.node_pool.as_deref()?;
        self.pools
            .iter()
            .copied()
            .find(|pool| pool.is_called(annotation))
    }

    pub fn walk(&self, host: &Host) -> Stages {
        let (client, serving) = host
            .requests
            .map_or((None, None), |requests| (requests.client, requests.serving));
        let is_running = host.machine.is_some_and(Machine::has_joined);
        let has_joined = host.node.is_some() || serving.is_some() || is_running;
        let has_asked = has_joined || client.is_some();
        let ready = host.node.map_or(Passage::Unknown, |node| {
            let troubles = NodeTroubles {
                down: &troubles::NODE_DOWN,
                boots: &troubles::NODE_BOOTS,
            };
            match host::stale_heartbeat(node, &self.clock) {
                Some(stale) if self.is_of_one_time => stale.into(),
                _ => host::readiness(node, host.machine, troubles, &self.clock),
            }
        });
        let is_ready = matches!(ready, Passage::Passed);
        let mut stages = Stages {
            instance: Passage::passed_if(
                has_asked || host.machine.is_some_and(Machine::has_instance),
            ),
            ignition: Passage::passed_if(has_asked),
            client: match client {
                // A Ready node has a client certificate, whatever has become of an older request.
                Some(Newest::Waiting) if is_ready => Request::Other(Passage::Passed),
                Some(newest) => Request::Filed(newest),
                None => Request::Other(Passage::passed_if(has_joined)),
            },
            // A kubelet without a serving certificate keeps asking for one.
            serving: serving.map_or(
                Request::Other(Passage::passed_if(is_ready && self.has_all_csrs)),
                Request::Filed,
            ),
            ready,
        };
        if let Some(machine) = host
            .machine
            .filter(|machine| !machine.metadata.is_being_deleted && !is_ready)
        {
            self.walk_machine(machine, has_asked, &mut stages);
            if host.node.is_none() && self.has_all_nodes {
                match (client, machine.node()) {
                    (Some(Newest::Issued(at)), None) => {
                        stages.ready = machine::unregistered(machine, at).into()
                    }
                    (_, Some(node)) => stages.ready = machine::node_is_gone(machine, node).into(),
                    _ => {}
                }
            }
        }
        stages
    }

    fn walk_machine(&self, machine: &Machine, has_asked: bool, stages: &mut Stages) {
        let pool = self.pool_of(machine);
        if machine.has_failed() || (!has_asked && machine.awaits_instance()) {
            let mut stop = machine::without_instance(machine);
            stop.statements
                .extend(pool.and_then(node_pool::on_machines));
            stages.instance = stop.into();
        } else if !has_asked && machine.has_instance() {
            let of_pool = pool.and_then(node_pool::on_ignition);
            let mut stop = match of_pool {
                None if !self.shows_silence => machine::without_node(machine, self.has_all_csrs),
                _ => Ignition::of(machine, self.sightings).stop(machine),
            };
            if of_pool.is_some() && !self.shows_silence {
                stop.facts.clear();
            }
            stop.statements.extend(of_pool);
            match stop.trouble.stage {
                StageName::Ignition => stages.ignition = stop.into(),
                StageName::ClientCsr => {
                    (stages.ignition, stages.client) =
                        (Passage::Passed, Request::Other(stop.into()))
                }
                _ => stages.ready = stop.into(),
            }
        }
    }
}

impl Request {
    fn cause(&self) -> Option<&'static Page> {
        match self {
            Request::Filed(Newest::Stopped(page)) => Some(page),
            _ => None,
        }
    }

    fn row(&self, name: StageName, clock: &Clock) -> StageRow {
        let state = match self {
            Request::Other(passage) => return passage.row(name, clock),
            Request::Filed(Newest::Issued(_)) => StageState::Passed,
            Request::Filed(Newest::Waiting) => StageState::Waiting,
            Request::Filed(Newest::Stopped(_)) => StageState::Stopped,
        };
        StageRow {
            name,
            state,
            detail: self.cause().map(|page| page.title.into()),
        }
    }
}

impl Stages {
    /// The first stop that no CSR explains.
    pub fn own_stop(&self) -> Option<&Stop> {
        let before_csrs = self.instance.stop().or(self.ignition.stop());
        match &self.client {
            Request::Filed(Newest::Stopped(_)) => before_csrs,
            Request::Filed(_) => before_csrs.or(self.ready.stop()),
            Request::Other(client) => before_csrs.or(client.stop()).or(self.ready.stop()),
        }
    }

    /// `code` is that of the finding on its own stop.
    pub fn into_walk(self, code: Option<&'static str>, clock: &Clock) -> Walk {
        let own = self.own_stop().map(|stop| stop.trouble.stage).zip(code);
        let of_client = self
            .client
            .cause()
            .map(|page| (StageName::ClientCsr, page.code));
        let of_serving = self
            .serving
            .cause()
            .map(|page| (StageName::ServingCsr, page.code));
        let (stops_at, code) = own.or(of_client).or(of_serving).unzip();
        let stages = vec![
            self.instance.row(StageName::Instance, clock),
            self.ignition.row(StageName::Ignition, clock),
            self.client.row(StageName::ClientCsr, clock),
            self.serving.row(StageName::ServingCsr, clock),
            self.ready.row(StageName::Ready, clock),
        ];
        Walk {
            stages,
            stops_at,
            code,
        }
    }
}
