//! The API's or the ingress router's virtual IP, reported by the node that holds it now.

use super::*;
use crate::cluster::VirtualIp;

const PAGE: Page = Page {
    code: "virtual-ip-in-request",
    topic: Topic::Csr,
    title: "The request includes the API's or the ingress's virtual IP",
    meaning: "The node holds a virtual IP at the moment, and the kubelet reports it as its own. The address moves \
              between nodes, so no Machine lists it.",
    detection: "A serving CSR is refused for an address that the Infrastructure object gives as an API or ingress IP.",
    confirm: &["oc get infrastructure cluster -o jsonpath='{.status.platformStatus}'"],
    fix: "Pin the kubelet's node IP to the host's own address. Approving by hand lasts only until the address moves.",
};

pub static CAUSE: Cause = Cause {
    changes: missing_address::drop_name,
    recurs: true,
    ..Cause::new(PAGE, applies, explain)
};

fn virtual_ip<'a>(case: &Case<'a>) -> Option<&'a VirtualIp<'a>> {
    let san = case.refused_name().filter(|san| san.ip().is_some())?;
    case.scene
        .virtual_ips
        .iter()
        .find(|known| san.is_spelt_by(known.address))
}

fn applies(case: &Case) -> bool {
    virtual_ip(case).is_some()
}

fn explain(case: &Case) -> Explanation {
    let summary = format!(
        "{}. It is the {} virtual IP, which moves between nodes.",
        missing_address::asks(case),
        virtual_ip(case).map_or("", |ip| match ip.serves {
            crate::cluster::VirtualIpUse::Api => "API",
            crate::cluster::VirtualIpUse::Ingress => "ingress",
        })
    );
    let place = case
        .scene
        .snapshot
        .infrastructures
        .sole()
        .zip(virtual_ip(case));
    Explanation::new(
        summary,
        Fix::new(
            "Pin the kubelet's node IP to the host's own address, so that it stops reporting the virtual one.",
            show_node(case),
        ),
    )
    .citing(
        place.map(|(infrastructure, ip)| {
            infrastructure.metadata.old_cite(&ip.field.to_string(), format!("{} is a virtual IP", ip.address))
        }),
    )
    .citing(missing_address::evidence(case))
    .assuming("the kubelet then asks without this address")
}
