//! What the operator says is wrong, and to which stage each complaint belongs.

use super::installer;
use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::apiserver::operator_conditions;
use crate::checks::stages::elsewhere::OF_HOSTED_SERVER;
use crate::checks::stages::troubles::{self, Trouble};
use crate::checks::stages::{StageName, Statement, Stop};
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::cluster::{Condition, Hosted, Meta, Operator};
use crate::finding::{Component, Intent, Task, text};

/// One controller's condition.
pub struct Complaint {
    /// The condition's type, such as `NodeInstallerDegraded`.
    pub kind: String,
    pub stop: Stop,
}

/// By how a condition's type begins. Any other belongs to the stage `operator`.
const TROUBLES: &[(&str, &Trouble)] = &[
    ("NodeControllerDegraded", &troubles::OPERATOR_REPORTS_MASTER),
    ("NodeInstallerDegraded", &troubles::OPERATOR_REPORTS_ROLLOUT),
    ("Installer", &troubles::OPERATOR_REPORTS_ROLLOUT),
    ("MissingStaticPod", &troubles::OPERATOR_REPORTS_ROLLOUT),
    ("GuardControllerDegraded", &troubles::OPERATOR_REPORTS_POD),
    ("StaticPodsAvailable", &troubles::OPERATOR_REPORTS_NO_SERVER),
    ("StaticPod", &troubles::OPERATOR_REPORTS_POD),
    (
        "KubeAPIServerAvailable",
        &troubles::OPERATOR_REPORTS_NO_SERVER,
    ),
];

impl Complaint {
    pub fn statement(&self) -> &Statement {
        &self.stop.statements[0]
    }

    /// `master-1` is not named by `master-10`.
    pub fn names(&self, node: &str) -> bool {
        let message = &self.statement().message;
        let mut ends = message
            .match_indices(node)
            .map(|(at, _)| &message[at + node.len()..]);
        ends.any(|rest| !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric()))
    }
}

/// Whether a ClusterOperator has anything to report.
pub fn is_troubled(operator: &Operator) -> bool {
    !of_cluster_operator(operator).is_empty()
}

/// `None` if no object with these conditions was collected.
pub fn of(plane: &ControlPlane) -> Option<Vec<Complaint>> {
    let mut complaints = match plane.hosted_object() {
        Some(hosted) => of_hosted(hosted)?,
        None if plane.namespace() == Some(APISERVER_NAMESPACE) => of_standalone(plane)?,
        None => return None,
    };
    // A complaint about the OIDC setting has causes of its own.
    let ca = plane.ca_config_map(0).map(|ca| ca.name);
    complaints.retain(|complaint| {
        let condition = Condition {
            kind: complaint.kind.clone(),
            status: "True".into(),
            message: complaint.statement().message.clone(),
            ..Condition::default()
        };
        operator_conditions::Complaint::of(&condition, ca).is_none()
    });
    // That a pod fails or is not available follows from any other complaint.
    complaints.sort_by_key(|complaint| {
        (
            complaint.stop.trouble.stage == StageName::Pod,
            complaint.stop.trouble.stage,
        )
    });
    Some(complaints)
}

fn of_standalone(plane: &ControlPlane) -> Option<Vec<Complaint>> {
    let own = plane.operator();
    if let Some(operator) = own.filter(|operator| operator.is_unmanaged()) {
        let statement = Statement::in_field(
            "Its managementState".into(),
            &operator.metadata,
            &"spec.managementState".into(),
            "Unmanaged",
        );
        return Some(vec![unmanaged(statement)]);
    }
    if let Some(summary) = plane.snapshot().cluster_operators.get("kube-apiserver") {
        return Some(of_cluster_operator(summary));
    }
    let own = own?;
    let is_bad = |condition: &Condition| {
        (condition.kind.ends_with("Degraded") && condition.status == "True")
            || (condition.kind.ends_with("Available") && condition.status == "False")
    };
    let conditions = own
        .status
        .conditions
        .iter()
        .enumerate()
        .filter(|(_, condition)| is_bad(condition));
    Some(
        conditions
            .map(|(index, condition)| whole(&own.metadata, index, condition))
            .collect(),
    )
}

fn of_hosted(hosted: &Hosted) -> Option<Vec<Complaint>> {
    let conditions = &hosted.status.conditions;
    if conditions.is_empty() || hosted.metadata.is_being_deleted {
        return None;
    }
    let failed = OF_HOSTED_SERVER
        .iter()
        .filter_map(|kind| Condition::find(conditions, kind, "False"));
    Some(
        failed
            .map(|(index, condition)| whole(&hosted.metadata, index, condition))
            .collect(),
    )
}

fn of_cluster_operator(operator: &Operator) -> Vec<Complaint> {
    let (meta, conditions) = (&operator.metadata, &operator.status.conditions);
    if let Some((index, condition)) = Condition::find(conditions, "Available", "Unknown")
        && condition.reason == "Unmanaged"
    {
        return vec![unmanaged(Statement::in_condition(meta, index, condition))];
    }
    let failed = [("Degraded", "True"), ("Available", "False")]
        .into_iter()
        .filter_map(|(kind, status)| Condition::find(conditions, kind, status));
    let mut complaints: Vec<Complaint> = failed
        .flat_map(|(index, condition)| by_controller(meta, index, condition))
        .collect();
    for complaint in &mut complaints {
        complaint.stop.is_confirmed = true;
    }
    complaints
}

/// A ClusterOperator has each line of its controllers' conditions as `Type: text`.
fn by_controller(meta: &Meta, index: usize, condition: &Condition) -> Vec<Complaint> {
    let mut parts: Vec<(&str, String)> = Vec::new();
    for line in condition.message.lines() {
        let led = line
            .split_once(": ")
            .filter(|(kind, _)| kind.ends_with(&condition.kind) && !kind.contains(' '));
        let (kind, words) = led.unwrap_or((
            parts.last().map_or(&*condition.kind, |(kind, _)| kind),
            line,
        ));
        match parts.last_mut() {
            Some((last, message)) if *last == kind => *message += &format!("\n{words}"),
            _ => parts.push((kind, words.into())),
        }
    }
    if parts.is_empty() {
        return vec![whole(meta, index, condition)];
    }
    let complaint = |(kind, message): (&str, String)| {
        let source = text!("The operator's condition {}", kind);
        let field = Condition::field(index, "message");
        let tail = message
            .contains("\ninstaller: ")
            .then(|| Statement::in_log_tail(source.clone(), meta, &field, &message));
        let statement = tail
            .flatten()
            .unwrap_or_else(|| Statement::in_field(source, meta, &field, &message));
        new(kind, statement, meta, index, condition)
    };
    parts.into_iter().map(complaint).collect()
}

fn whole(meta: &Meta, index: usize, condition: &Condition) -> Complaint {
    new(
        &condition.kind,
        Statement::in_condition(meta, index, condition),
        meta,
        index,
        condition,
    )
}

fn new(
    kind: &str,
    statement: Statement,
    meta: &Meta,
    index: usize,
    condition: &Condition,
) -> Complaint {
    let row = TROUBLES.iter().find(|(start, _)| kind.starts_with(start));
    let trouble = row.map_or(&troubles::OPERATOR_REPORTS, |(_, trouble)| trouble);
    let place = meta.cite(
        Condition::field(index, "type"),
        text!("The condition is {}", condition.status),
    );
    let mut stop = Stop::new(trouble, place, condition.last_transition_time);
    stop.statements.push(statement);
    stop.steps.push(match kind {
        "NodeControllerDegraded" => Intent::look(
            "Find that master. Check that it runs, and read its kubelet's journal.",
            Component::Cluster,
            "get nodes",
        ),
        "MissingStaticPodControllerDegraded" => installer::read_the_kubelets_journal(),

        _ => Intent::new(
            "Fix that error. The operator's log has more.",
            Task::Log(Component::ApiserverOperator),
        ),
    });
    Complaint {
        kind: kind.into(),
        stop,
    }
}

fn unmanaged(statement: Statement) -> Complaint {
    let mut stop = Stop::new(&troubles::OPERATOR_REPORTS, statement.place.clone(), None);
    stop.is_confirmed = true;
    stop.statements.push(statement);
    Complaint {
        kind: "Unmanaged".into(),
        stop,
    }
}
