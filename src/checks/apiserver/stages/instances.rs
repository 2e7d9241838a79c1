//! Finds each master or replica, and walks its stages.

use std::collections::BTreeSet;

use super::complaints::Complaint;
use super::installer::{self, Master};
use super::pods::Pods;
use super::restarts;
use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::apiserver::server::Server;
use crate::checks::stages::host::{self, NodeTroubles};
use crate::checks::stages::{Clock, Passage, StageName, Stop, Wait, troubles};
use crate::cluster::Pod;
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::finding::Intent;

/// One master, or one replica of a hosted kube-apiserver.
pub struct Instance<'a> {
    pub node: Option<&'a str>,
    pub pod: Option<&'a Pod>,
    /// The causes of a failed start explain this.
    pub is_crashing: bool,
    /// The operator is giving it a new revision.
    is_next: bool,
    pub passages: Passages,
}

/// The stages that each instance has of its own.
#[derive(Clone)]
pub struct Passages {
    pub node: Passage,
    pub installer: Passage,
    pub pod: Passage,
    pub start: Passage,
    pub ready: Passage,
    pub sidecars: Passage,
}

const UNKNOWN: Passages = Passages {
    node: Passage::Unknown,
    installer: Passage::Unknown,
    pod: Passage::Unknown,
    start: Passage::Unknown,
    ready: Passage::Unknown,
    sidecars: Passage::Unknown,
};

pub fn all<'a>(
    plane: &'a ControlPlane<'a>,
    running: &[Server],
    clock: &Clock,
) -> Vec<Instance<'a>> {
    let pods = Pods::new(plane);
    let crashing: BTreeSet<&str> = running
        .iter()
        .filter(|server| server.is_crashing())
        .filter_map(|server| Some(&*server.seen.object?.name))
        .collect();
    let mut masters = masters(plane);
    let mut instances = Vec::new();
    // An old replica that is being deleted is no instance.
    for pod in plane
        .pods
        .iter()
        .filter(|pod| !(pod.is_terminating() && plane.is_hosted()))
    {
        let node = pod.spec.node_name.as_deref();
        masters.retain(|master| {
            Some(*master) != node && !pod.metadata.name.ends_with(&format!("apiserver-{master}"))
        });
        let is_crashing = crashing.contains(&*pod.metadata.name);
        instances.push(Instance::new(&pods, node, Some(pod), is_crashing, clock));
    }
    instances.extend(
        masters
            .into_iter()
            .map(|master| Instance::new(&pods, Some(master), None, false, clock)),
    );
    instances.sort_by_key(|instance| instance.node);
    if let Some(missing) = installer::missing_replicas(plane) {
        let passages = Passages {
            installer: missing.stop.into(),
            ..UNKNOWN
        };
        let lacking = || Instance {
            node: None,
            pod: None,
            is_crashing: false,
            is_next: false,
            passages: passages.clone(),
        };
        instances.extend(std::iter::repeat_with(lacking).take(missing.count));
    }
    instances
}

fn masters<'a>(plane: &ControlPlane<'a>) -> BTreeSet<&'a str> {
    if plane.namespace() != Some(APISERVER_NAMESPACE) {
        return BTreeSet::new();
    }
    let counted = plane
        .operator()
        .into_iter()
        .flat_map(|operator| &operator.status.node_statuses);
    let labelled = plane
        .snapshot()
        .nodes
        .iter()
        .filter(|node| node.is_master());
    let labelled = labelled.map(|node| node.metadata.name.as_str());
    counted
        .map(|status| status.node_name.as_str())
        .chain(labelled)
        .collect()
}

impl<'a> Instance<'a> {
    fn new(
        pods: &Pods<'a>,
        node: Option<&'a str>,
        pod: Option<&'a Pod>,
        is_crashing: bool,
        clock: &Clock,
    ) -> Self {
        let plane = pods.plane;
        let master = match (node, plane.namespace()) {
            (Some(name), Some(APISERVER_NAMESPACE)) => Some(Master::new(plane, name)),
            _ => None,
        };
        let is_next = master
            .as_ref()
            .is_some_and(|master| master.pending_revision().is_some());
        let mut passages = Passages {
            node: node_passage(plane, node, pod, clock),
            ..UNKNOWN
        };
        // The status of a pod is out of date when its kubelet is silent.
        if !pod.is_some_and(|pod| plane.is_node_silent(pod))
            && (pod.is_some() || passages.node.stop().is_none())
        {
            passages.installer = match &master {
                Some(master) => master.passage(pods, pod),
                None => Passage::passed_if(pod.is_some()),
            };
            if let Some(pod) = pod.filter(|pod| !pod.metadata.is_from_node) {
                passages.walk_pod(pods, pod, is_crashing, clock);
            }
        }
        Instance {
            node,
            pod,
            is_crashing,
            is_next,
            passages,
        }
    }

    /// Its stop that explains the others. A node that is down explains all, and a pod that fails
    /// keeps the installer from going on.
    pub fn first_stop(&self, clock: &Clock) -> Option<&Stop> {
        let Passages {
            node,
            installer,
            pod,
            start,
            ready,
            sidecars,
        } = &self.passages;
        if node.stop().is_some() {
            return node.stop();
        }
        if self.is_crashing {
            return start.stop();
        }
        let held = [pod, start, ready, sidecars, installer]
            .into_iter()
            .filter_map(Passage::stop);
        held.min_by_key(|stop| stop.wait(clock) == Wait::Normal)
    }

    /// A hosted server waits for etcd in an init container, and is not ready without etcd or its key.
    pub fn attach_dependency(&mut self, complaint: &Complaint, clock: &Clock) -> bool {
        let is_about_etcd = complaint.kind == "EtcdAvailable";
        let Passages {
            pod,
            ready,
            sidecars,
            ..
        } = &mut self.passages;
        let held = match (pod, ready, sidecars) {
            _ if !is_about_etcd && !complaint.kind.ends_with("KMSConfig") => return false,
            (Passage::Held(stop), ..)
                if is_about_etcd && self.pod.is_some_and(Pod::waits_for_etcd) =>
            {
                stop
            }
            (_, Passage::Held(stop), _) => stop,
            (.., Passage::Held(stop)) if !is_about_etcd => stop,
            _ => return false,
        };
        held.statements.insert(0, complaint.statement().clone());
        covers(held, complaint, clock)
    }

    /// Takes the operator's words on this instance, and says whether they are about it.
    pub fn attach_complaint(
        &mut self,
        complaint: &Complaint,
        names_a_master: bool,
        clock: &Clock,
    ) -> bool {
        let stage = complaint.stop.trouble.stage;
        let is_named = self.node.is_some_and(|node| complaint.names(node));
        let is_about_rollout = stage == StageName::Installer && self.is_next && !names_a_master;
        if !is_named && !is_about_rollout {
            return false;
        }
        let Passages {
            node,
            installer,
            pod,
            start,
            ready,
            sidecars,
        } = &mut self.passages;
        let held = [node, pod, start, ready, sidecars, installer]
            .into_iter()
            .find(|passage| passage.stop().is_some());
        match held {
            Some(Passage::Held(stop))
                if stage != StageName::Node || stop.trouble.stage == StageName::Node =>
            {
                stop.statements.push(complaint.statement().clone());

                stop.is_confirmed |= complaint.stop.is_confirmed
                    && !stop.trouble.is_expected
                    && stage != StageName::Operator;
                stop.since = stop.since.or(complaint.stop.since);
                return covers(stop, complaint, clock);
            }
            _ if self.is_crashing && stage != StageName::Node => {}
            _ if stage == StageName::Node => {
                self.passages.node = Stop {
                    trouble: &troubles::MASTER_DOWN,
                    ..complaint.stop.clone()
                }
                .into()
            }
            _ if stage == StageName::Installer => {
                self.passages.installer = complaint.stop.clone().into()
            }
            _ => return false,
        }
        true
    }

    /// Whether clients reach it. A master's load balancer asks the server, and a Service the pod.
    pub fn serves(&self, plane: &ControlPlane) -> bool {
        let passage = if plane.is_hosted() {
            &self.passages.sidecars
        } else {
            &self.passages.ready
        };
        matches!(passage, Passage::Passed)
    }
}

/// A stop within its normal time, such as a reboot, does not explain an older complaint about something else.
fn covers(stop: &Stop, complaint: &Complaint, clock: &Clock) -> bool {
    let is_older = complaint
        .stop
        .since
        .zip(stop.since)
        .is_some_and(|(complained, stopped)| complained < stopped);
    let is_about_the_node = complaint.stop.trouble.stage == StageName::Node;
    !is_older
        || is_about_the_node
        || stop.wait(clock) != Wait::Normal
        || complaint.stop.wait(clock) == Wait::Normal
}

impl Passages {
    fn walk_pod(&mut self, pods: &Pods, pod: &Pod, is_crashing: bool, clock: &Clock) {
        self.pod = pods.creation(pod);
        if !matches!(self.pod, Passage::Passed) {
            return;
        }
        self.start = match restarts::of(pods, pod, clock) {
            Some(stop) if !is_crashing || stop.trouble.error.is_some() => stop.into(),
            _ => Passage::passed_if(!is_crashing),
        };
        if !is_crashing || pod.is_ready() {
            self.ready = pods.readiness(pod);
        }
        if matches!(self.ready, Passage::Passed) {
            self.sidecars = pods.sidecars(pod);
        }
    }
}

fn node_passage(
    plane: &ControlPlane,
    name: Option<&str>,
    pod: Option<&Pod>,
    clock: &Clock,
) -> Passage {
    let snapshot = plane.snapshot();
    let is_silent = pod.is_some_and(|pod| plane.is_node_silent(pod));
    match (name.and_then(|name| snapshot.nodes.get(name)), pod) {
        // A management cluster's node matters only to the pods on it.
        (_, Some(pod)) if plane.is_hosted() && pod.is_ready() && !is_silent => Passage::Passed,
        (Some(node), _) => {
            let machine = snapshot
                .machines
                .iter()
                .find(|machine| machine.node() == name);
            let troubles = NodeTroubles {
                down: &troubles::MASTER_DOWN,
                boots: &troubles::MASTER_BOOTS,
            };
            host::readiness(node, machine, troubles, clock)
        }
        (None, Some(pod)) if is_silent => {
            let place = pod.metadata.cite("status.conditions", pod.metadata.title());
            let mut stop = Stop::new(&troubles::MASTER_DOWN, place, pod.unready_since());
            stop.facts.push("The pod is not Ready though its containers last were, so its kubelet has stopped reporting.".into());
            stop.steps.push(Intent::advise(
                "Check that the host runs, and read its kubelet's journal.",
            ));
            stop.into()
        }
        (None, pod) => Passage::passed_if(pod.is_some_and(Pod::is_ready)),
    }
}
