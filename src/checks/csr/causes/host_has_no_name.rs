//! The host never got its name.

use super::*;

const PAGE: Page = Page {
    code: "host-has-no-name",
    topic: Topic::Csr,
    title: "The host calls itself localhost",
    meaning: "The kubelet started before the host had a name from DHCP, reverse DNS or its guest settings. Approved, \
              it would register under the placeholder, and clash with the next such host.",
    detection: "A refused CSR is for a node, or asks for a name, whose first label is localhost or fedora.",
    confirm: &[
        "oc describe csr CSR",
        "oc get machines.machine.openshift.io -n openshift-machine-api -o wide",
    ],
    fix: "Never approve it. Give the host its name, then restart the kubelet or replace the Machine.",
};

pub static CAUSE: Cause = Cause {
    danger: |_| Some("the host would register under a placeholder name."),
    ..Cause::new(PAGE, |case| placeholder(case).is_some(), explain)
};

pub fn is_placeholder(name: &str) -> bool {
    let short = crate::checks::csr::likeness::short_name(name);
    ["localhost", "localhost4", "localhost6"]
        .iter()
        .any(|known| short.eq_ignore_ascii_case(known))
        || name == "fedora"
}

fn placeholder<'c>(case: &'c Case) -> Option<&'c str> {
    case.refusal.as_ref()?;
    case.node_name
        .into_iter()
        .chain(case.refused_name().map(|san| &*san.value))
        .find(|name| is_placeholder(name))
}

fn explain(case: &Case) -> Explanation {
    let summary = format!(
        "The host calls itself {}: it never got its name from DHCP, reverse DNS or its guest settings.",
        placeholder(case).unwrap_or_default()
    );
    let fix = "Find the host by the Machine that has no node yet, or by its console. Give it its name, then restart \
               the kubelet or replace the Machine.";
    Explanation::new(
        summary,
        Fix::new(fix, [case.scene.get_machines_command("wide")]),
    )
}
