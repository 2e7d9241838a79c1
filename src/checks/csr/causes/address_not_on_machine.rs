//! The Machine lacks a name or an address, and the input does not show why.

use super::*;

const PAGE: Page = Page {
    code: "address-not-on-machine",
    topic: Topic::Csr,
    title: "The Machine lacks a requested name or address, for a reason not shown",
    meaning: "The approver refuses a serving CSR because its Machine does not list one of the names. Whether that is \
              a floating IP, an egress IP, a second interface or a name that the host should not have cannot be told \
              without the Node.",
    detection: "The log or the replay refuses a name or an address, and the input does not hold the Node's full list \
                of addresses.",
    confirm: &[
        "oc get node NODE -o jsonpath='{.status.addresses}'",
        "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
    ],
    fix: "Collect the Nodes and Machines and run mgwhy again with them; the fix depends on where the address comes \
          from.",
};

pub static CAUSE: Cause = Cause::new(PAGE, |case| case.refused_name().is_some(), explain);

fn explain(case: &Case) -> Explanation {
    let is_new = case
        .refused_name()
        .and_then(|san| case.in_current_certificate(san))
        == Some(false);
    let summary = format!(
        "{}.{} The input does not show where it comes from.",
        missing_address::asks(case),
        if is_new {
            " The kubelet's current certificate lacks it too, so it is new on the host."
        } else {
            ""
        }
    );
    let fix = "Find the address in the Node's list. If it is an ExternalIP or a second interface that the provider \
               knows, the Machine needs a refresh; an egress or virtual IP needs the kubelet's node IP pinned. With \
               the objects listed under what is missing, mgwhy can tell which.";
    Explanation::new(
        summary,
        Fix::new(fix, show_node(case).into_iter().chain([show_machine(case)])),
    )
    .citing(missing_address::evidence(case))
}
