//! Another component approves this kind of CSR.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::owner::{Owner, PERSON};
use crate::cluster::Pod;
use crate::finding::{
    Cause, Command, Component, Draft, Intent, Page, Reason, Severity, Task, text,
};
use crate::load::OWNER_NAMESPACES;

/// A CSR and the component that should approve it.
pub struct OtherOwner<'a> {
    facts: &'a CsrFacts<'a>,
    owner: Owner,
    state: OwnerState<'a>,
}

/// Whether the owner runs.
enum OwnerState<'a> {
    Running,
    /// With one of its pods, none of which is ready.
    Down(&'a Pod),
    NoPod,
    Unknown,
}

impl<'a> Cause<'a> for OtherOwner<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "other-owner",
        title: "Another component approves this CSR",
        meaning: "cluster-machine-approver handles only a node's first client certificate and its \
                  serving certificates. OVN-Kubernetes, Multus, monitoring, kubelet client \
                  renewals, Windows hosts, Karpenter, ACM and HyperShift's break-glass requests \
                  each have their own approver.",
        detection: "The signer, subject, requester and labels show the owner. If none of the \
                    owner's pods is ready, this is an error. If the owner normally approves at \
                    once and the CSR has waited, it is a warning.",
        confirm: &["oc describe csr CSR"],
        fix: "Check the owner that the finding names, not cluster-machine-approver.",
        reasons: &[Reason::OtherSigner, Reason::OtherRequester],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let owner = facts.owner?;
        let in_namespace = owner
            .namespace
            .into_iter()
            .flat_map(|namespace| facts.index.snapshot.pods.within(namespace));
        let pods: Vec<&Pod> = in_namespace.filter(|pod| !pod.is_finished()).collect();
        // A hosted cluster's owners may run in its control plane.
        let has_all_pods = !facts.index.cluster.is_hosted()
            && owner.namespace.is_some_and(|namespace| {
                OWNER_NAMESPACES.contains(&namespace)
                    && facts.index.snapshot.pods.is_complete_in(namespace)
            });
        let state = match pods.first() {
            _ if pods.iter().any(|pod| pod.is_ready()) => OwnerState::Running,
            Some(pod) => OwnerState::Down(pod),
            None if has_all_pods => OwnerState::NoPod,
            None => OwnerState::Unknown,
        };
        Some(Self {
            facts,
            owner,
            state,
        })
    }

    fn severity(&self) -> Severity {
        let has_waited = self.facts.age().is_some_and(|age| age > CsrFacts::GRACE);
        match self.state {
            OwnerState::Down(_) => Severity::Error,
            OwnerState::NoPod if has_waited => Severity::Error,
            _ if has_waited && self.owner.namespace.is_some() => Severity::Warning,
            _ => Severity::Info,
        }
    }

    fn explain(&self) -> Draft {
        let Self { facts, owner, .. } = *self;

        let headline = if owner == PERSON {
            "A CSR waits for a person to approve it".into()
        } else {
            text!("A CSR waits for {} to approve it", owner.name)
        };
        let request = match facts.csr() {
            Some(csr) => csr
                .metadata
                .cite("spec.signerName", text!("The signer of CSR {}", csr.name())),
            None => facts.place(),
        };
        let draft = match self.state {
            OwnerState::Down(pod) => Draft::new(
                headline,
                pod.metadata.cite(
                    "status.containerStatuses[0].ready",
                    text!("Pod {} is not ready", pod.metadata.name),
                ),
            )
            .also([request]),
            _ => Draft::new(headline, request),
        };
        let draft = draft
            .why(text!(
                "The CSR is {}. cluster-machine-approver does not handle such CSRs.",
                owner.request
            ))
            .impact("The requester gets no certificate until the owner approves.");
        let Some(namespace) = owner.namespace else {
            return draft.step(intents::describe_csr(
                facts.name(),
                "Ask the requester whether the CSR is needed.",
            ));
        };
        let text = text!("Check the pods and logs of {}.", owner.name);
        let look = match owner.component() {
            Some(component) => Intent::new(text, Task::Pods(component)),
            None => Intent::look(
                text,
                Component::Cluster,
                Command::new("get pods -n").words(namespace),
            ),
        };
        let state = match self.state {
            OwnerState::Running => text!("{} is running.", owner.name),
            OwnerState::Down(_) => text!("No pod of {} is ready.", owner.name),
            OwnerState::NoPod => text!("{} has no pod.", owner.name),
            OwnerState::Unknown => text!("The pods of {} were not collected.", owner.name),
        };
        draft
            .why(state)
            .step(look)
            .verify(intents::list_csrs("The CSR is Approved,Issued."))
    }
}
