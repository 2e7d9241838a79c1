//! It would pass now, but the approver has stopped looking at it.

use crate::advice::intents;
use crate::checks::csr::examined_csr::{CsrFacts, cite_refusal};
use crate::finding::{Cause, Draft, Page, Severity, text};
use crate::logs::approver::{LoggedRefusal, Refusal};
use crate::replay::approver::Behaviour;

/// A CSR that passes the replay, with the refusal after which the approver dropped it.
pub struct NotRetried<'a> {
    facts: &'a CsrFacts<'a>,
    logged: &'a LoggedRefusal,
}

impl<'a> Cause<'a> for NotRetried<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "not-retried",
        title: "The CSR would pass now, but the approver does not retry it",
        meaning: "The approver refused this CSR for a reason that it does not retry, or it used \
                  up its retries. That reason is now gone. The approver looks at the CSR again \
                  only when it restarts or resyncs its cache, which takes up to about ten hours.",
        detection: "The replay approves, and the log's last line about the CSR is a refusal that \
                    this release does not retry.",
        confirm: &[
            "oc -n openshift-cluster-machine-approver logs deployment/machine-approver \
             --all-containers | grep CSR",
        ],
        fix: "Wait up to 15 minutes for the kubelet's next CSR, or restart the approver.",
        messages: &["Dropping CSR \"NAME\" out of the queue"],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let logged = facts.logged()?;
        let would_pass = facts.would_pass() && !facts.is_changed_by_proposal();
        (would_pass && !is_retried(facts, &logged.refusal)).then_some(Self { facts, logged })
    }

    fn severity(&self) -> Severity {
        Severity::Warning
    }

    fn explain(&self) -> Draft {
        let headline = text!(
            "{} has a CSR that would pass now, but is not retried",
            self.facts.node_title()
        );
        let fix = "Wait up to 15 minutes for the node's next CSR, or restart the approver.";
        Draft::new(headline, cite_refusal(self.logged))
            .why("The approver does not retry a CSR after this kind of refusal.")
            .step(intents::restart_approver(fix))
    }
}

/// Whether the approver queues a CSR again after this refusal.
fn is_retried(facts: &CsrFacts, refusal: &Refusal) -> bool {
    let rules = facts.index.rules();
    match refusal {
        Refusal::TooManyPending { .. } => false,
        // Before 4.8 every other refusal is retried 30 times.
        _ if !rules.have(Behaviour::ControllerRuntime) => facts
            .history
            .is_none_or(|history| history.dropped.is_none()),
        Refusal::NotOnMachine { .. } => {
            refusal.has_empty_list() || !rules.have(Behaviour::MachineOnly)
        }
        Refusal::Unparsable | Refusal::ClientFlowDisabled => true,
        other => other.is_no_machine(),
    }
}
