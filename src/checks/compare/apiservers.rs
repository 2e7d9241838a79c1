//! What proves that a fault of kube-apiserver has ended.

use super::side::{Absence, Side};
use crate::advice::{Api, Hosting, collect};
use crate::checks::apiserver::{ApiserverRow, ApiserverVerdict};
use crate::checks::stages::StageState;
use crate::checks::targets;
use crate::cluster::PodState;
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::finding::{Basis, Finding, Need, Recovery, Step};

/// The row that `side` has for the control plane of a finding of the `other` side. Pasted text may
/// name no namespace, and is then about the only control plane.
fn row_for<'a>(side: &'a Side, other: &Side, finding: &Finding) -> Option<&'a ApiserverRow> {
    if finding.hosted_cluster.is_some() && is_replaced(side, other, finding) {
        return None;
    }
    match &side.report.apiservers[..] {
        [sole] if finding.control_plane.is_none() => Some(sole),
        [sole] if sole.namespace.is_none() && other.report.apiservers.len() <= 1 => Some(sole),
        _ => side.server_in(&finding.control_plane),
    }
}

/// Whether `side` has another hosted cluster under the name of the finding's.
fn is_replaced(side: &Side, other: &Side, finding: &Finding) -> bool {
    let namesake = finding
        .hosted_cluster
        .as_ref()
        .and_then(|name| side.hosted_called(name));
    namesake.is_some() && side.counterpart(other.cluster_of(finding)).is_none()
}

pub fn is_same_plane(before: &Side, old: &Finding, after: &Side, new: &Finding) -> bool {
    let is_unnamed = old.control_plane.is_none() || new.control_plane.is_none();
    let are_sole = before.report.apiservers.len() <= 1 && after.report.apiservers.len() <= 1;
    (old.control_plane == new.control_plane || (is_unnamed && are_sole))
        && !is_replaced(after, before, old)
}

pub fn absence(before: &Side, old: &Finding, after: &Side) -> Absence {
    let Some(row) = row_for(after, before, old).filter(|row| !row.pods.is_empty()) else {
        return Absence::unproved("The later data does not have the pods of this kube-apiserver.");
    };
    if old.page.recovery == Recovery::OfItsStages {
        let mut stages = row
            .instances
            .iter()
            .flat_map(|instance| &instance.walk.stages);
        return if !row.instances.is_empty() && stages.all(|stage| stage.state == StageState::Passed)
        {
            Absence::proved("Every server has passed all stages.")
        } else {
            Absence::unproved("Not every server is seen to pass all stages.")
        };
    }
    if let Some(why) = lack(row, old) {
        return Absence::unproved(why);
    }
    let are_all_ready = row.pods.iter().all(|pod| pod.state == PodState::Ready);
    if row.verdict == ApiserverVerdict::Starts && are_all_ready {
        Absence::proved("All pods are ready, and the later data does not have the fault.")
    } else if old.stops_the_server && is_replayed(old) && row.collected.does_replay_pass {
        Absence::proved("The configuration is valid now.")
    } else if row.verdict == ApiserverVerdict::Crashes {
        Absence::unproved("The server stops at another fault, which may hide this one.")
    } else {
        Absence::unproved("It is unknown whether all pods run.")
    }
}

pub fn could_show(before: &Side, after: &Side, new: &Finding) -> bool {
    row_for(before, after, new)
        .is_some_and(|row| row.verdict != ApiserverVerdict::Unknown && lack(row, new).is_none())
}

fn is_replayed(finding: &Finding) -> bool {
    matches!(finding.basis, Basis::Replay | Basis::ReplayAndLog)
}

/// What a control plane's data lacks to show a finding. Its pods show any crash.
fn lack(row: &ApiserverRow, finding: &Finding) -> Option<&'static str> {
    if is_replayed(finding)
        && row.external_oidc.is_none()
        && row.verdict != ApiserverVerdict::Crashes
    {
        Some("The later data does not have the server's configuration.")
    } else if finding.stops_the_server
        || matches!(
            finding.page.recovery,
            Recovery::OfThePods | Recovery::OfItsStages
        )
    {
        None
    } else if finding.basis == Basis::Log && !row.collected.has_current_log {
        Some("The later data does not have the server's log.")
    } else if finding.basis != Basis::Log && !row.collected.has_setting {
        Some("The later data does not have the OIDC setting, its CA or its operator's status.")
    } else {
        None
    }
}

pub fn collect(before: &Side, finding: &Finding) -> Step {
    let mut target = targets::of(&before.dump.cluster, Api::Up);
    let namespace = finding.control_plane.as_ref().map(ToString::to_string);
    if target.is_openshift()
        && namespace
            .as_ref()
            .is_some_and(|namespace| namespace != APISERVER_NAMESPACE)
    {
        target.hosting = Some(Hosting {
            namespace,
            ..Hosting::default()
        });
    }
    collect::step(Need::Server, &target)
}
