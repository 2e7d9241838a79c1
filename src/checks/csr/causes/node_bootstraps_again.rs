//! A node that exists asks for a first certificate.

use super::*;

const PAGE: Page = Page {
    code: "node-bootstraps-again",
    topic: Topic::Csr,
    title: "An existing node lost its client certificate",
    meaning: "The kubelet's client certificate expired, as after a long shutdown, or the host was installed anew. It \
              falls back to the bootstrap account, and the approver never approves that for a Node that exists. If \
              the Node is Ready, a second host is using its name.",
    detection: "A client CSR from the node bootstrapper names an existing Node, and is not a leftover from before \
                that node joined.",
    confirm: &["oc get nodes", "oc describe csr CSR"],
    fix: "Approving by hand is the documented recovery: the client CSR, then the serving CSR that follows. Use an \
          admin or recovery kubeconfig. Do not approve for a Node that is Ready.",
};

pub static CAUSE: Cause = Cause {
    danger: |case| {
        is_ready(case)
            .then_some("the Node is Ready, so another host may be asking for its identity.")
    },
    ..Cause::new(
        PAGE,
        |case| case.refusal == Some(Refusal::NodeExists),
        explain,
    )
};

fn is_ready(case: &Case) -> bool {
    case.node.found().is_some_and(|node| node.is_ready())
}

fn explain(case: &Case) -> Explanation {
    let (why, fix) = match is_ready(case) {
        true => (
            "The Node is Ready, so a second host may be using its name.",
            "Find out which host sends these requests. Rename it or shut it down.",
        ),
        false => (
            "Its client certificate expired, as after a long shutdown, or the host was installed anew.",
            "Approve by hand, as below: this client CSR, then the serving CSR that follows. Use an admin or recovery \
             kubeconfig; the node's own may not approve.",
        ),
    };
    let summary = format!(
        "Node {} already exists, yet asks for a first client certificate, which the approver never grants. {why}",
        case.host()
    );
    let place = case.node.found().map(|node| {
        let field = node
            .status
            .conditions
            .iter()
            .enumerate()
            .find(|(_, condition)| condition.kind == "Ready")
            .map_or("metadata.name".into(), |(index, _)| {
                format!("status.conditions[{index}].status")
            });
        node.metadata.old_cite(
            &field,
            if node.is_ready() {
                "the Node exists and is Ready"
            } else {
                "the Node exists and is not Ready"
            },
        )
    });
    let impact = is_ready(case).then(|| "The host that asks cannot join.".into());
    Explanation {
        impact,
        ..Explanation::new(summary, Fix::new(fix, ["oc get nodes".into()])).citing(place)
    }
}
