//! What the input lacks for a full CSR diagnosis, and how to collect it.

use super::case::Case;
use super::replay::{Missing, NEWEST_READ, Replayer, Setup, Stop};
use super::scene::Scene;

use crate::load::ReleaseSource;
use crate::report::{CsrState, Gap, Rule, StepOutcome, words};

/// `cases` are those that need explaining.
pub fn of(scene: &Scene, cases: &[&Case]) -> Vec<Gap> {
    let pending: Vec<&Case> = cases
        .iter()
        .copied()
        .filter(|case| case.state() == CsrState::Pending && case.owner.is_none())
        .collect();
    let (cluster, snapshot) = (scene.cluster, scene.snapshot);
    let mut gaps = Vec::new();
    let mut note = |is_so: bool, what: &str, effect: &str, collect: String| {
        let place = cluster
            .hosted_name
            .as_ref()
            .map(|name| format!("Hosted cluster {name}: "))
            .unwrap_or_default();
        gaps.extend(is_so.then(|| Gap::new(format!("{place}{what}"), effect, Some(collect))));
    };
    if pending.is_empty() {
        return gaps;
    }
    let lacks = |missing| {
        pending.iter().any(|case| {
            case.replay
                .is_some_and(|replay| replay.past_limit == Err(Stop::Unknown(missing)))
        })
    };
    let is_unknown = |rule| {
        pending.iter().any(|case| {
            case.replay.is_some_and(|replay| {
                replay
                    .steps
                    .iter()
                    .any(|step| step.rule == rule && step.outcome == StepOutcome::Unknown)
            })
        })
    };
    let elsewhere = if cluster.is_hosted() {
        " Collect this on the management cluster."
    } else {
        ""
    };

    note(
        cluster.is_masked,
        "Names and addresses are masked, but not those inside the requests.",
        "No request is compared with a Machine or a Node.",
        "oc adm must-gather".into(),
    );
    note(
        !cluster.is_masked
            && (lacks(Missing::Request)
                || lacks(Missing::CreationTimes)
                || pending.iter().any(|case| case.csr.is_none())),
        "The CSRs themselves are not in the input in full.",
        "The approver's rules cannot be replayed, and a CSR may have been approved since.",
        "oc get csr -o yaml > csr.yaml".into(),
    );
    let machines = format!("{} > machines.yaml", scene.get_machines_command("yaml"));
    note(
        !scene.has_all_machines(),
        "The input does not hold all Machines.",
        &format!("A Machine that is not in it is not taken to be absent.{elsewhere}"),
        machines,
    );
    note(
        !snapshot.nodes.is_complete(),
        "The input does not hold all Nodes.",
        "It may not show whether a node exists, or why it has an address.",
        "oc get nodes -o yaml > nodes.yaml".into(),
    );
    note(
        cluster.logs.is_empty(),
        "The approver's log is not in the input.",
        &format!(
            "Nothing confirms the replay{}.{elsewhere}",
            if is_unknown(Rule::Renewal) {
                ", and it cannot tell whether a serving CSR would pass by renewal"
            } else {
                ""
            }
        ),
        format!(
            "{} --all-containers > approver.log",
            scene.approver_command("logs")
        ),
    );
    note(
        snapshot.uses_sdn() == Some(true)
            && !snapshot.host_subnets.is_complete()
            && pending.iter().any(|case| case.refused_name().is_some()),
        "The HostSubnets are not in the input.",
        "An egress IP cannot be told from another address.",
        "oc get hostsubnets -o yaml > hostsubnets.yaml".into(),
    );
    note(
        snapshot.uses_sdn() != Some(true)
            && !snapshot.egress_ips.is_complete()
            && pending.iter().any(|case| may_be_egress_ip(case)),
        "The input does not hold all EgressIP objects.",
        "An egress IP cannot be told from a second interface.",
        "oc get egressips.k8s.ovn.org -o yaml > egressips.yaml".into(),
    );
    let newest = format!("{}.{}", NEWEST_READ.0, NEWEST_READ.1);
    let assumed = match (&scene.release, cluster.release_source) {
        (None, _) => {
            format!("The input does not state the release, so the rules of {newest} are assumed.")
        }
        (Some(release), ReleaseSource::Prose) => {
            format!("The release {release} is taken from the prose.")
        }
        (Some(release), _) => {
            format!(
                "The approver of {release} was not read or recorded, so the nearest known rules are assumed."
            )
        }
    };
    note(
        scene.rules().are_assumed,
        &assumed,
        "The real approver may decide otherwise; --release sets another.",
        "oc get clusterversion -o yaml > clusterversion.yaml".into(),
    );
    gaps.extend(boundary(scene, &pending));
    gaps
}

fn may_be_egress_ip(case: &Case) -> bool {
    let is_explained = |san| matches!(case.on_node(san), super::case::Listing::As(_, entry) if entry.kind == crate::cluster::Address::EXTERNAL_IP);
    case.refused_name().is_some_and(|san| {
        !is_explained(san)
            && san
                .ip()
                .is_some_and(|ip| !case.scene.egress_ips.contains_key(&ip))
    })
}

/// Names the CSRs on which the readings of a release differ, unless the log has settled it.
fn boundary(scene: &Scene, pending: &[&Case]) -> Option<Gap> {
    let open: Vec<_> = pending
        .iter()
        .filter(|case| case.logged().is_none())
        .filter_map(|case| case.csr.zip(case.replay))
        .collect();
    let describe = |outcome: &super::replay::Outcome| {
        super::replay::refusal(outcome).map(|refusal| refusal.reason())
    };
    scene.rules().other_readings().into_iter().filter(|_| !open.is_empty()).find_map(|rules| {
        let setup = Setup { rules, ..scene.replayer.setup.clone() };
        let other = Replayer::new(scene.snapshot, &setup);
        let differing = open
            .iter()
            .map(|(csr, replay)| (csr.name(), describe(&replay.outcome), describe(&other.judge(csr).outcome)))
            .filter(|(_, ours, theirs)| ours != theirs);
        let differing: Vec<String> = differing
            .map(|(name, _, theirs)| {
                format!("{name} ({})", theirs.map_or("no refusal".into(), |reason| reason.to_string()))
            })
            .collect();
        let what = format!(
            "Release {} sits on the boundary of a change to the approver, and the input does not show on which side.",
            scene.release.as_ref()?
        );
        let effect = format!("By the other reading the verdict differs for {}.", words::list(&differing));
        (!differing.is_empty()).then(|| {
            Gap::new(what, effect, Some(format!("{} --all-containers > approver.log", scene.approver_command("logs"))))
        })
    })
}
