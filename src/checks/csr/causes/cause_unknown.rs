//! Pending, and the input does not show why.

use super::*;
use crate::checks::csr::replay::{Approval, Missing, Stop};

const PAGE: Page = Page {
    code: "cause-unknown",
    topic: Topic::Csr,
    title: "It is pending, and the input does not show why",
    meaning: "The replay needs something that was not collected, or it approves a CSR that has stayed pending and no \
              log says why.",
    detection: "No other cause applies to a pending CSR. The report's gaps name what is missing.",
    confirm: &[crate::checks::csr::COLLECT_ALL],
    fix: "Collect what is missing and run mgwhy again.",
};

pub static CAUSE: Cause = Cause {
    severity: |_| Severity::Warning,
    ..Cause::new(PAGE, |_| true, explain)
};

fn explain(case: &Case) -> Explanation {
    let why = match case.replay.map(|replay| &replay.outcome) {
        Some(Ok(Approval::Renewal | Approval::Egress)) => {
            "it would pass as a renewal, but only if the approver can reach the kubelet and that serves the \
             certificate it was last issued"
        }
        Some(Ok(_)) => "it passes the replay, and no log shows what the approver made of it",
        Some(Err(Stop::Unknown(Missing::Machines))) => "the Machines are not all in the input",
        Some(Err(Stop::Unknown(Missing::Nodes))) => "the Nodes are not all in the input",
        _ if case.scene.cluster.is_masked => {
            "the dump is masked, so its names cannot be compared with the request's"
        }
        _ => "the request itself is not in the input",
    };
    let whose = case
        .node_name
        .map(|node| format!(" for node {node}"))
        .unwrap_or_default();
    let commands = PAGE
        .confirm
        .iter()
        .filter(|_| !case.scene.cluster.is_hosted())
        .map(|command| command.to_string());
    Explanation::new(
        format!("The input does not show why{whose}: {why}."),
        Fix::new(PAGE.fix, commands),
    )
}
