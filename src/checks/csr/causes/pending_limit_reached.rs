//! So many CSRs are pending that the approver judges none.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::snapshot_edit::Change;
use crate::checks::csr::{impact, owner};
use crate::finding::{Bug, Cause, Component, Draft, Intent, Page, Reason, Recovery, Task, text};
use crate::logs::approver::Refusal;
use crate::replay::approver::{Behaviour, Since};

/// The changes after which fewer CSRs of other components count, oldest first.
const FIXES: [(Behaviour, Bug); 3] = [
    (Behaviour::CountsOnlyNodeCsrs, Bug::Jira(21594)),
    (Behaviour::DoesNotCountMultus, Bug::Jira(23544)),
    (Behaviour::SignerFilter, Bug::Jira(36404)),
];

/// A CSR that the limit refuses, with the approver's two numbers.
pub struct PendingLimitReached<'a> {
    facts: &'a CsrFacts<'a>,
    pending: usize,
    limit: usize,
}

impl<'a> Cause<'a> for PendingLimitReached<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "pending-limit-reached",
        title: "Too many CSRs are pending, so the approver ignores all of them",
        meaning: "If the pending CSRs of the last hour exceed the number of Machines or Nodes by \
                  more than 100, the approver refuses every CSR, including valid ones. A waiting \
                  kubelet sends a CSR every 15 minutes, so a few dozen nodes are enough. Usually \
                  another fault caused the pending CSRs.",
        detection: "The replayed count is over the limit, or the log says so. Each CSR is also \
                    judged without the limit, and a refusal there is a finding of its own.",
        confirm: &[
            "oc get csr --no-headers | grep -c Pending",
            "oc -n openshift-cluster-machine-approver logs deployment/machine-approver \
             --all-containers | grep 'Max pending'",
        ],
        fix: "Fix the cause of the pending CSRs first, or they will come back. Then delete the \
              pending kubelet CSRs; each kubelet sends a new one. Add nodes in smaller batches. \
              Other components' CSRs count less from about 4.11.56, and not at all from about \
              4.16.30 and 4.17.11. Before 4.10 the limit grows only with Machines.",
        messages: &[
            "Pending CSRs: N; Max pending allowed: L. Ignoring all CSRs as too many recent \
             pending CSRs seen",
        ],
        reasons: &[Reason::TooManyPending],
        bugs: &[FIXES[0].1, FIXES[1].1, FIXES[2].1, Bug::Bugzilla(2028019)],
        recovery: Recovery::OfTheCsrList,
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let Some(Refusal::TooManyPending { pending, limit }) = facts.refusal else {
            return None;
        };
        Some(Self {
            facts,
            pending,
            limit,
        })
    }

    /// After the deletion each kubelet has one CSR, like its newest.
    fn changes(&self) -> Vec<Change<'a>> {
        let newest = self
            .facts
            .key()
            .and_then(|key| self.facts.index.newest_pending.get(&key));
        match (self.facts.csr(), newest) {
            (Some(csr), Some(newest)) if csr.name() != newest.name() => {
                vec![Change::DeleteCsr(csr)]
            }
            _ => Vec::new(),
        }
    }

    fn explain(&self) -> Draft {
        let index = self.facts.index;
        let counted = index
            .snapshot
            .csrs
            .iter()
            .filter(|csr| index.replayer.counts_as_pending(csr));
        let foreign = counted
            .filter(|csr| owner::of_request(csr).is_some())
            .count();
        let mut draft = Draft::new(
            "The approver ignores all CSRs because too many are pending",
            self.facts.place(),
        )
        .why(text!(
            "{} CSRs of the last hour are pending, and the limit is {}.",
            self.pending,
            self.limit
        ))
        .impact(impact::ALL_NODES)
        .assuming("each kubelet has one CSR pending");
        if foreign > 0 {
            draft = draft.why(text!(
                "{} of them belong to other components, and this release counts those too.",
                foreign
            ));
        }
        if foreign * 2 > self.pending {
            self.fix_foreign(draft)
        } else {
            self.fix_own(draft)
        }
    }
}

impl PendingLimitReached<'_> {
    fn fix_own(&self, draft: Draft) -> Draft {
        let text = "Delete the pending kubelet CSRs. Each kubelet sends a new one.";
        draft
            .step(Intent::advise(
                "Fix the cause of the pending CSRs first, or they will come back.",
            ))
            .step(Intent::new(text, Task::DeletePendingCsrs))
    }

    fn fix_foreign(&self, draft: Draft) -> Draft {
        let index = self.facts.index;
        let list = "get csr --sort-by=.spec.signerName";
        let text = "Find the components that own these CSRs, and repair their approvers.";
        let draft = draft.step(Intent::look(text, Component::Cluster, list));
        for (behaviour, bug) in FIXES {
            if !index.rules().have(behaviour)
                && let Some(release) =
                    Since::first_release(&[behaviour.since()], index.release.as_ref())
            {
                let update = text!(
                    "Or update to {}, where fewer of them count.",
                    intents::from_release(&release)
                );
                return draft.step(Intent::change_manually(update)).bugs(&[bug]);
            }
        }
        draft
    }
}
