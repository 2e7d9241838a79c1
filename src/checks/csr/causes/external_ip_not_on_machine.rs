//! A public or floating address that the Machine has not caught up with.

use super::*;
use crate::cluster::Address;

const PAGE: Page = Page {
    code: "external-ip-not-on-machine",
    topic: Topic::Csr,
    title: "The node has a public or floating IP that its Machine lacks",
    meaning: "Someone attached an external address to the host. The kubelet now asks for a certificate that includes \
              it, but the approver accepts only addresses that the Machine lists, and the Machine has not been \
              refreshed.",
    detection: "A serving CSR is refused for an address that the Node lists as ExternalIP, or for the ExternalDNS \
                name that goes with one, and that is no egress or virtual IP.",
    confirm: &[
        "oc get node NODE -o jsonpath='{.status.addresses}'",
        "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o jsonpath='{.status.addresses}'",
    ],
    fix: "Get the Machine refreshed by adding an annotation to it, or detach the address. On OpenStack up to 4.9 the \
          Machine can never gain the address: approve by hand after checking it, and never edit the providerSpec, \
          which re-creates the instance.",
};

pub static CAUSE: Cause = Cause {
    changes: missing_address::refresh,
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    missing_address::on_node_as(case, &[Address::EXTERNAL_IP, Address::EXTERNAL_DNS]).is_some()
}

fn explain(case: &Case) -> Explanation {
    missing_address::explain_stale_list(
        case,
        format!(
            "{}: an external address was attached to the host.",
            missing_address::asks(case)
        ),
    )
}
