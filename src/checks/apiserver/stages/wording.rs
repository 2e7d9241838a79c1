//! What a finding on stopped servers says besides the stop: who, the impact, and how to verify.

use super::installer;
use super::instances::Instance;
use crate::advice::intents;
use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::stages::{Clock, StageName, Stop};
use crate::cluster::Kind;
use crate::cluster::names::display_name;
use crate::finding::{
    Command, Component, Draft, Impact, Intent, Task, Text, Untrusted, text, words,
};

/// A control plane with all of its instances.
pub struct Wording<'a> {
    pub plane: &'a ControlPlane<'a>,
    pub clock: Clock,
    pub instances: &'a [Instance<'a>],
}

impl Wording<'_> {
    pub fn who(&self, stop: &Stop, stopped: &[&Instance]) -> Text {
        let is_node = stop.trouble.stage == StageName::Node && !stopped.is_empty();
        match (&node_names(stopped)[..], self.plane.is_hosted()) {
            ([node], true) if is_node => text!("Node {} of kube-apiserver", node),
            ([node], false) if is_node => text!("Master {}", node),
            (_, true) if is_node => {
                text!("{} of kube-apiserver", words::count(stopped.len(), "node"))
            }
            _ if is_node => words::count(stopped.len(), "master"),
            ([], _) | (_, true) => "kube-apiserver".into(),
            ([node], false) => text!("kube-apiserver on {}", node),
            (nodes, false) => text!("kube-apiserver on {} masters", nodes.len()),
        }
    }

    pub fn complete(&self, draft: &mut Draft, stop: &Stop, stopped: &[&Instance]) {
        let plane = self.plane;
        let pods: Vec<&str> = stopped
            .iter()
            .filter_map(|instance| instance.pod?.name())
            .collect();
        let nodes: Vec<&str> = stopped
            .iter()
            .filter_map(|instance| instance.node)
            .collect();
        if plane.is_hosted() && !pods.is_empty() {
            draft.extent = Some(text!(
                "{} of {}",
                pods.len(),
                words::count(self.instances.len(), "pod")
            ));
            draft
                .remarks
                .push(text!("It affects {}.", words::list(&pods)));
        } else if nodes.len() > 1 {
            draft
                .details
                .insert(0, text!("It affects {}.", words::list(node_names(stopped))));
        }
        draft.subjects = pods
            .iter()
            .map(|pod| Kind::Pod.subject(plane.namespace(), pod))
            .collect();
        if !plane.is_hosted() {
            draft
                .subjects
                .extend(nodes.iter().map(|node| Kind::Node.subject(None, node)));
        }
        if stopped.is_empty() {
            let reporter = plane.hosted_object().map(|hosted| &hosted.metadata);
            draft.subjects.extend(
                reporter
                    .or(plane
                        .reporting_operator()
                        .map(|operator| &operator.metadata))
                    .map(|meta| meta.subject()),
            );
        }
        draft.hosted_cluster = plane.hosted_name().map(Untrusted::new);
        draft.control_plane = plane.namespace().map(Untrusted::new);
        // The operator does not notice every fault of a pod.
        draft.verify = Some(match stop.trouble.stage {
            StageName::Node if !plane.is_hosted() => {
                Intent::look("Every master is Ready.", Component::Cluster, "get nodes")
            }
            StageName::Pod | StageName::Start | StageName::Ready if !stopped.is_empty() => {
                Intent::new(
                    "Every pod is ready, and its restarts do not rise.",
                    Task::Pods(Component::Apiserver),
                )
            }
            _ if stopped.is_empty()
                && let Some(hosted) = plane.hosted_object() =>
            {
                Intent::look(
                    "That condition is True.",
                    Component::Management,
                    Command::new("describe").then(hosted.metadata.for_oc()),
                )
            }
            _ => intents::verify_server(),
        });

        let serving = self
            .instances
            .iter()
            .filter(|instance| instance.serves(plane))
            .count();
        let is_known_down = |instance: &Instance| {
            instance.is_crashing
                || instance
                    .first_stop(&self.clock)
                    .is_some_and(|stop| stop.trouble.stage != StageName::Node)
        };
        let has_all = plane
            .namespace()
            .is_some_and(|namespace| plane.snapshot().pods.is_complete_in(namespace));
        draft.is_api_down = serving == 0
            && has_all
            && !self.instances.is_empty()
            && self.instances.iter().all(is_known_down);
        if draft.is_api_down && !plane.is_hosted() && stop.trouble.stage == StageName::Pod {
            draft
                .steps
                .insert(0, installer::read_the_kubelets_journal());
        }
        let impact = self.impact(stop, serving, draft.is_api_down);
        draft.impact.get_or_insert(Impact::new(impact));
        if stop.trouble.stage == StageName::Node && !plane.is_hosted() && self.instances.len() != 1
        {
            draft.caution = Some(
                "Do not reboot or drain a master that still runs. etcd could lose its quorum."
                    .into(),
            );
        }
    }

    fn impact(&self, stop: &Stop, serving: usize, is_api_down: bool) -> Text {
        let state = match serving {
            _ if is_api_down => return "The API is down: no kube-apiserver is ready.".into(),
            0 => "It is unknown how many servers are ready.".into(),
            _ => text!(
                "The API is up on {} of {}.",
                serving,
                words::count(self.instances.len(), "server")
            ),
        };
        match stop.trouble.stage {
            StageName::Start => text!("{} Each restart drops the connections of clients.", state),
            StageName::Operator => {
                text!("{} An update or a new setting may not reach them.", state)
            }
            _ if self.plane.is_hosted() => state,
            _ => text!("{} No update, setting or certificate rolls out.", state),
        }
    }
}

fn node_names<'a>(instances: &[&Instance<'a>]) -> Vec<&'a str> {
    instances
        .iter()
        .filter_map(|instance| instance.node)
        .map(display_name)
        .collect()
}
