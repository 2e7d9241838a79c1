//! A kubelet's CSR is pending in a cluster that is not OpenShift.

use crate::checks::csr::facts::CsrFacts;
use crate::checks::distributions::{self, Profile};
use crate::finding::{Cause, Command, Draft, Page, Purpose, Severity, Step, text};

/// A pending CSR to which cluster-machine-approver's rules do not apply.
pub struct OtherDistribution<'a> {
    facts: &'a CsrFacts<'a>,
    profile: &'static Profile,
    purpose: Purpose,
}

impl<'a> Cause<'a> for OtherDistribution<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "pending-outside-openshift",
        title: "A kubelet's CSR is pending, and the cluster is not OpenShift",
        meaning: "Only OpenShift runs cluster-machine-approver. In plain Kubernetes, \
                  kube-controller-manager approves client CSRs if RBAC allows it, and nothing \
                  approves serving CSRs.",
        detection: "The text has the marks of another distribution, such as a bootstrap token as \
                    requester, and none of OpenShift.",
        confirm: &["kubectl get csr"],
        fix: "The finding says who approves on this distribution. Check the requester and the \
              names of a CSR before you approve it.",
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let profile = distributions::profile(facts.index.cluster.other_distribution()?)?;
        Some(Self {
            facts,
            profile,
            purpose: facts.purpose()?,
        })
    }

    fn severity(&self) -> Severity {
        if self.facts.age().is_some_and(|age| age < CsrFacts::GRACE) {
            Severity::Warning
        } else {
            Severity::Error
        }
    }

    fn explain(&self) -> Draft {
        let on_csr = |verb| Command::new(verb).value_or(None::<&str>, "NEWEST_CSR");
        let (kind, approver) = match self.purpose {
            Purpose::Client => ("client", self.profile.client_approver),
            Purpose::Serving => ("serving", self.profile.serving_approver),
        };
        Draft::new(
            text!(
                "{} has a {} CSR that nothing has approved",
                self.facts.node_title(),
                kind
            ),
            self.facts.place(),
        )
        .why(approver)
        .step(Step::approve_one(
            "Check that the requester and the names are the node's own, and then approve its \
             newest CSR.",
            on_csr("kubectl describe csr"),
            on_csr("kubectl certificate approve"),
        ))
        .verify(Step::look(
            "The CSR is Approved,Issued.",
            Command::new("kubectl get csr"),
        ))
    }
}
