//! A node that exists asks for a first certificate.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::cluster::{Condition, Node};
use crate::finding::{Area, Cause, Draft, Intent, Page, Place, Reason, text};
use crate::logs::approver::Refusal;

/// A client CSR from the bootstrapper for a Node that exists.
pub struct NodeBootstrapsAgain<'a>(&'a CsrFacts<'a>);

impl<'a> Cause<'a> for NodeBootstrapsAgain<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "node-bootstraps-again",
        area: Area::Certificates,
        title: "An existing node has lost its client certificate",
        meaning: "The kubelet's client certificate expired, as after a long shutdown, or the host \
                  was reinstalled. The kubelet then uses the bootstrap account, and the approver \
                  never approves that for a Node that exists. If the Node is Ready, a second host \
                  is using its name.",
        detection: "A client CSR from the node bootstrapper names an existing Node, and is not \
                    left over from before that node joined.",
        confirm: &["oc get nodes", "oc describe csr CSR"],
        fix: "Manual approval is the documented recovery. Approve the client CSR, and then the \
              serving CSR that follows. Use an admin or recovery kubeconfig. Do not approve for a \
              Node that is Ready.",
        messages: &["node N already exists"],
        reasons: &[Reason::NodeExists],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        (facts.refusal == Some(Refusal::NodeExists)).then_some(Self(facts))
    }

    fn explain(&self) -> Draft {
        let facts = self.0;
        let node = facts.node.found();
        let place = node.map_or_else(|| facts.place(), cite_readiness);
        if facts.is_node_alive() {
            return Draft::new(
                text!(
                    "{} is Ready, but a host asks to join under its name",
                    facts.node_title()
                ),
                place,
            )
            .why(
                "A second host may be using the name. The approver never accepts a new host for a \
                 Node that exists.",
            )
            .impact("The host that asks cannot join.")
            .step(Intent::change_manually(
                "Find the host that sends these requests. Rename it or shut it down.",
            ))
            .verify(intents::list_csrs(
                "No new client CSR appears within 15 minutes.",
            ));
        }
        let draft = Draft::new(
            text!("{} has lost its client certificate", facts.node_title()),
            place,
        )
        .why("The certificate expired, as after a long shutdown, or the host was reinstalled.")
        .why("The approver never approves a new one for a Node that exists.");
        // A hosted control plane does not go down with its nodes.
        if facts.index.cluster.is_hosted() {
            return draft.step(Intent::approve(
                "Approve the client CSR, and then the serving CSR.",
            ));
        }
        draft
            .step(intents::use_recovery_kubeconfig())
            .step(Intent::approve(
                "Approve the client CSRs, those of masters first.",
            ))
            .step(Intent::change_manually(
                "Approve the serving CSRs that follow. Repeat until none is pending.",
            ))
    }
}

fn cite_readiness(node: &Node) -> Place {
    let note = if node.is_ready() {
        "The Node exists and reads Ready"
    } else {
        "The Node exists and is not Ready"
    };
    match node
        .status
        .conditions
        .iter()
        .position(|condition| condition.kind == "Ready")
    {
        Some(index) => node.metadata.cite(Condition::field(index, "status"), note),
        None => node.metadata.cite("metadata.name", note),
    }
}
