//! Approving by hand: whether it is safe, whether it lasts, and how to do it for one node only.

use super::case::{Case, Listing};
use super::causes::{Cause, is_placeholder};
use super::replay::{Behaviour, Live};
use crate::cluster::San;
use crate::report::bridge::Purpose;
use crate::report::{ApprovalAdvice, ManualApproval, Safety, SanKind, shell, words};

pub fn verdict(case: &Case, cause: &Cause) -> ManualApproval {
    let (safety, _) = safety(case, cause);
    ManualApproval {
        safety,
        lasts: lasts(case, cause, safety).0,
    }
}

/// Whether the node's next serving request would pass as a renewal of one that is approved by hand.
pub fn enables_renewal(case: &Case, cause: &Cause) -> bool {
    case.purpose() == Some(Purpose::Serving) && verdict(case, cause).lasts == Some(true)
}

fn is_known_elsewhere(case: &Case, san: &San) -> bool {
    san.ip()
        .is_some_and(|ip| case.scene.egress_ips.contains_key(&ip))
        || case
            .scene
            .virtual_ips
            .iter()
            .any(|vip| san.is_spelt_by(vip.address))
}

/// A Node's addresses come from the same kubelet that asks, so only the Machine can vouch.
fn safety(case: &Case, cause: &Cause) -> (Safety, &'static str) {
    let sans = case.sans();
    let is_unknown = |san: &San| {
        let is_missing = matches!(
            (case.on_machine(san), case.on_node(san)),
            (Listing::Missing, Listing::Missing)
        );
        (is_missing && !is_known_elsewhere(case, san))
            || matches!(san.kind, SanKind::Email | SanKind::Uri)
    };
    let shows_all_names = case.csr.is_some_and(|csr| csr.identity().is_some())
        || case
            .history
            .is_some_and(|history| !history.requested.is_empty());
    let is_vouched_for = shows_all_names
        && case.machine.is_some()
        && sans
            .iter()
            .all(|san| case.on_machine(san).is_listed() == Some(true));
    match ((cause.danger)(case), case.purpose()) {
        (Some(why), _) => (Safety::Unsafe, why),
        _ if case.node_name.is_some_and(is_placeholder)
            || sans.iter().any(|san| is_placeholder(&san.value)) =>
        {
            (Safety::Unsafe, "it asks for a placeholder name.")
        }
        _ if case.owner.is_some() => (
            Safety::CheckFirst,
            "another component is meant to approve it.",
        ),
        (_, Some(Purpose::Serving)) if sans.iter().any(is_unknown) => (
            Safety::Unsafe,
            "it asks for a name that no object in the cluster knows.",
        ),
        (_, Some(Purpose::Serving)) if is_vouched_for && !sans.is_empty() => (
            Safety::Safe,
            "its Machine lists every name that it asks for.",
        ),
        (_, Some(Purpose::Serving)) => (
            Safety::CheckFirst,
            "that every name in the request is this host's, by the cloud's or the network's records. The Node's own \
             list proves nothing: the same kubelet writes it.",
        ),
        (_, Some(Purpose::Client)) => (
            Safety::CheckFirst,
            "that this host is yours and is being added or restarted now. A client certificate gives a node's access, \
             secrets included.",
        ),
        (_, None) => (Safety::CheckFirst, "who asks, and for which names."),
    }
}

fn lasts(case: &Case, cause: &Cause, safety: Safety) -> (Option<bool>, &'static str) {
    let is_unreachable = matches!(case.live(), Some(Live::Nothing(why)) if ["connection refused", "timeout", "no route"].iter().any(|sign| why.contains(sign)));
    let dialled = case.node.found().and_then(|node| node.first_internal_ip());
    let lacks_dialled_ip = case.csr.is_some_and(|csr| csr.identity().is_some())
        && dialled.is_some_and(|ip| !case.sans().iter().any(|san| san.is_spelt_by(ip)));
    let has_no_ca = case
        .scene
        .snapshot
        .config_maps
        .lookup_in(
            crate::cluster::names::MANAGED_CONFIG_NAMESPACE,
            "csr-controller-ca",
        )
        .is_absent();
    match case.purpose() {
        _ if case.owner.is_some() || safety == Safety::Unsafe => (None, ""),
        Some(Purpose::Client) => (Some(true), "It lasts, and the node's serving CSR follows."),
        _ if cause.recurs => (
            Some(false),
            "It does not last: the node's next request meets the same fault.",
        ),
        None => (None, ""),
        Some(Purpose::Serving) if case.would_pass() => (Some(true), "It lasts."),
        Some(Purpose::Serving)
            if case.scene.rules().have(Behaviour::MachineOnly) && case.machine.is_some() =>
        {
            (
                Some(false),
                "It does not last: this release does not renew for a node that has a Machine.",
            )
        }
        Some(Purpose::Serving) if is_unreachable => (
            Some(false),
            "It does not last while the approver cannot reach the kubelet's port.",
        ),
        Some(Purpose::Serving) if lacks_dialled_ip || has_no_ca => (
            Some(false),
            "It does not last: the approver could not verify the new certificate when it renews.",
        ),
        Some(Purpose::Serving) => (Some(true), "It lasts while the names stay the same."),
    }
}

/// The CSRs in a dump are stale, since a kubelet makes a new key every 15 minutes. So this finds the newest.
fn find_newest(purpose: Purpose) -> String {
    let by_node = match purpose {
        Purpose::Serving => {
            "grep 'kubelet-serving.*Pending' | grep -F \" system:node:$node \" |\n  cut -d' ' -f1"
        }
        // The requester is the same for all nodes; only the request names this one.
        Purpose::Client => {
            "grep 'node-bootstrapper.*Pending' | cut -d' ' -f1 |\n  while read -r name; do\n    oc describe csr \
             \"$name\" | awk '/Common Name:/ {print $3}' |\n      grep -qxF \"system:node:$node\" && echo \"$name\"\n  \
             done"
        }
    };
    format!("csr=$(oc get csr --sort-by=.metadata.creationTimestamp |\n  {by_node} | tail -n 1)")
}

pub fn advice(case: &Case, cause: &Cause) -> ApprovalAdvice {
    let (safety, why) = safety(case, cause);
    let (lasts, how_long) = lasts(case, cause, safety);
    let unvouched = case
        .sans()
        .iter()
        .filter(|san| case.machine.is_some() && case.on_machine(san).is_listed() == Some(false));
    let unvouched: Vec<&str> = unvouched.map(|san| &*san.value).collect();
    let summary = match safety {
        Safety::Safe => format!("Safe: {why} {how_long}"),
        Safety::CheckFirst if !unvouched.is_empty() && case.purpose() == Some(Purpose::Serving) => {
            format!(
                "Check first, in the cloud's or the network's records, that this host owns {}. {how_long}",
                words::list(unvouched)
            )
        }
        Safety::CheckFirst => format!("Check first {why} {how_long}"),
        Safety::Unsafe => format!("Do not: {why}"),
    };
    let is_in_guest = case.scene.cluster.is_hosted() && safety != Safety::Unsafe;
    let summary = format!(
        "{}{}",
        summary.trim_end(),
        if is_in_guest {
            " Run these against the hosted cluster."
        } else {
            ""
        }
    );
    match case
        .node_name
        .zip(case.purpose())
        .filter(|_| safety != Safety::Unsafe)
    {
        Some((node, purpose)) => {
            let inspect = vec![
                format!("node={}", shell::quote(node)),
                find_newest(purpose),
                "oc describe csr \"${csr:?}\"".into(),
            ];
            ApprovalAdvice {
                safety,
                lasts,
                summary,
                inspect,
                approve: Some("oc adm certificate approve \"${csr:?}\"".into()),
            }
        }
        None => ApprovalAdvice {
            safety,
            lasts,
            summary,
            inspect: Vec::new(),
            approve: None,
        },
    }
}
