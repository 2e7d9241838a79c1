//! An egress IP that the kubelet takes for one of its own addresses.

use super::*;
use crate::cluster::{Kind, Meta};

const PAGE: Page = Page {
    code: "egress-ip-in-request",
    topic: Topic::Csr,
    title: "The request includes an egress IP",
    meaning: "An egress IP was placed on the node's interface, and the kubelet reports it as its own. No Machine \
              lists such an address, and it moves between nodes.",
    detection: "A serving CSR is refused for an address that an EgressIP object holds, or that a HostSubnet lists in \
                egressIPs or, for this node, covers with egressCIDRs.",
    confirm: &["oc get egressips.k8s.ovn.org", "oc get hostsubnets"],
    fix: "Pin the kubelet's node IP so that it does not report the address, or update to a release that accepts it. \
          Approving by hand lasts only until the address moves.",
};

pub static CAUSE: Cause = Cause {
    changes: missing_address::drop_name,
    recurs: true,
    ..Cause::new(PAGE, applies, explain)
};

fn source<'a>(case: &Case<'a>) -> Option<(&'a Meta, &'static str)> {
    let ip = case.refused_name()?.ip()?;
    case.scene.egress_ips.get(&ip).copied().or_else(|| {
        let subnet = case
            .scene
            .snapshot
            .host_subnets
            .get(case.node_name?)
            .filter(|_| case.scene.snapshot.uses_sdn() != Some(false))?;
        subnet
            .ranges()?
            .iter()
            .any(|range| range.contains(&ip))
            .then_some((&subnet.metadata, "egressCIDRs"))
    })
}

fn applies(case: &Case) -> bool {
    source(case).is_some()
}

fn explain(case: &Case) -> Explanation {
    let holder = source(case)
        .map(|(meta, _)| format!("{} {}", meta.kind.name(), meta.name))
        .unwrap_or_default();
    let summary = format!(
        "{}. It is an egress IP, by {holder}.",
        missing_address::asks(case)
    );
    let list = format!(
        "oc get {}",
        source(case)
            .map_or(Kind::EgressIp, |(meta, _)| meta.kind)
            .for_oc()
    );
    let fix = Fix::new(
        "Pin the kubelet's node IP so that it stops reporting the address, or move the egress IP off this node.",
        [list],
    );
    Explanation::new(summary, fix)
        .citing(source(case).map(|(meta, field)| {
            meta.old_cite(
                field,
                format!("{} is an egress IP", missing_address::refused(case)),
            )
        }))
        .citing(missing_address::evidence(case))
        .advised(case, Situation::EgressIp)
        .assuming("the kubelet then asks without this address")
}
