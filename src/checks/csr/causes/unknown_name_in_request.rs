//! A name or an address that neither the Node nor the Machine has.

use super::*;
use crate::checks::csr::case::Listing;

const PAGE: Page = Page {
    code: "unknown-name-in-request",
    topic: Topic::Csr,
    title: "The request has a name that neither Node nor Machine knows",
    meaning: "A kubelet asks only for the addresses in its Node. So the host has since lost this one, or something \
              else holds the node's credentials and wants a certificate for a name that is not its own.",
    detection: "A serving CSR is refused for a name or an address that is in neither object, and is no egress or \
                virtual IP.",
    confirm: &[
        "oc describe csr CSR",
        "oc get node NODE -o jsonpath='{.status.addresses}'",
    ],
    fix: "Do not approve it. Find out whether the host ever had the name. If so, delete the CSR; if not, treat the \
          node's credentials as compromised.",
};

pub static CAUSE: Cause = Cause {
    danger: |_| Some("it asks for a name that no object in the cluster knows."),
    ..Cause::new(PAGE, applies, explain)
};

fn applies(case: &Case) -> bool {
    case.refused_name()
        .is_some_and(|san| matches!(case.on_node(san), Listing::Missing))
}

fn explain(case: &Case) -> Explanation {
    let nor = if case.node.is_absent() {
        "There is no such Node."
    } else {
        "Nor does the Node."
    };
    let fix = "Find out whether the host ever had this name. If it did, the CSR is out of date and can be deleted. If \
               not, something else is using the node's credentials.";
    let describe = case
        .name
        .map(|name| format!("oc describe {}", shell::quote(&format!("csr/{name}"))));
    Explanation::new(
        format!("{}. {nor}", missing_address::asks(case)),
        Fix::new(fix, describe.into_iter().chain(show_node(case))),
    )
    .citing(missing_address::evidence(case))
    .citing(
        case.node
            .found()
            .map(|node| node.metadata.old_cite("status.addresses", "nor is it here")),
    )
}
