//! A Node that is not Ready, whether a master or a worker.

use jiff::{SignedDuration, Timestamp};

use super::clock::Clock;
use super::statement::Statement;
use super::stop::{Passage, Stop};
use super::troubles::{self, Trouble};
use crate::cluster::{Condition, Detail, Machine, Node};
use crate::finding::{Intent, Need, text};

/// A Node that is younger may still be starting its network.
const NEW: SignedDuration = SignedDuration::from_mins(30);

/// The trouble for a node that should be up, and for one that is expected to be down for a while.
pub struct NodeTroubles {
    pub down: &'static Trouble,
    pub boots: &'static Trouble,
}

/// Whether the kubelet's last report is long before `now`. The Node may still read Ready.
pub fn has_stopped_reporting(node: &Node, now: Option<Timestamp>) -> bool {
    let heartbeat = node.readiness().and_then(|ready| ready.last_heartbeat_time);
    now.zip(heartbeat)
        .is_some_and(|(now, last)| now.duration_since(last) > troubles::NODE_SILENT.normal)
}

/// A Node that reads Ready, though its kubelet has long been silent.
pub fn stale_heartbeat(node: &Node, clock: &Clock) -> Option<Stop> {
    let (index, ready) = Condition::find(&node.status.conditions, "Ready", "True")?;
    if !has_stopped_reporting(node, clock.now) {
        return None;
    }
    let place = node.metadata.cite(
        Condition::field(index, "lastHeartbeatTime"),
        node.metadata.title(),
    );
    let mut stop = Stop::new(&troubles::NODE_SILENT, place, ready.last_heartbeat_time);
    stop.facts.push(
        "The Node still reads Ready, so kube-controller-manager has not noticed. Both use api-int."
            .into(),
    );
    stop.steps = next_steps();
    Some(stop)
}

fn next_steps() -> Vec<Intent> {
    vec![
        Intent::advise(
            "Check that the host runs, and that it can reach the API. Then read its kubelet's journal.",
        ),
        Intent::collect(Need::Journal),
    ]
}

pub fn readiness(
    node: &Node,
    machine: Option<&Machine>,
    troubles: NodeTroubles,
    clock: &Clock,
) -> Passage {
    let conditions = &node.status.conditions;
    let Some(index) = conditions
        .iter()
        .position(|condition| condition.kind == "Ready")
    else {
        return Passage::Unknown;
    };
    let ready = &conditions[index];
    if ready.status == "True" {
        return Passage::Passed;
    }
    let meta = &node.metadata;
    let is_new = meta.age(clock.now).is_some_and(|age| age < NEW);
    let is_leaving =
        meta.is_being_deleted || machine.is_some_and(|machine| machine.metadata.is_being_deleted);
    let trouble = if is_new || is_leaving || node.is_being_updated() {
        troubles.boots
    } else {
        troubles.down
    };
    let place = meta.cite(
        Condition::field(index, "status"),
        text!("Node {}", meta.name),
    );
    let mut stop = Stop::new(trouble, place, ready.last_transition_time);
    if is_new {
        stop.age = meta.shown_age;
    }
    if meta.detail == Detail::Whole {
        stop.statements
            .push(Statement::in_condition(meta, index, ready));
    }
    if let Some(machine) = machine
        && let Some(state) = machine.halted_state()
    {
        let field = "metadata.annotations".into();
        let message = format!("the instance is {state}");
        let mut statement = Statement::in_field(
            text!("Machine {}", machine.name()),
            &machine.metadata,
            &field,
            state,
        );
        statement.message = message;
        stop.facts
            .extend(stop.statements.first().map(Statement::sentence));
        stop.statements.insert(0, statement);
    }
    stop.steps = next_steps();
    stop.into()
}
