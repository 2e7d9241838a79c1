//! Groups, usages or subject are not those that the approver expects.

use crate::advice::intents;
use crate::checks::csr::approval::{self, Ground};
use crate::checks::csr::examined_csr::CsrFacts;
use crate::finding::{Area, Bug, Cause, Draft, Intent, Match, Page, Reason, text};
use crate::logs::approver::{Malformation, Refusal};

const TWO_USAGES: Bug = Bug::Jira(11225);
const INSTALLER_GROUPS: Bug = Bug::Jira(8349);

/// A CSR for a kubelet signer that the approver refuses for its form.
pub struct MalformedRequest<'a> {
    facts: &'a CsrFacts<'a>,
    sender: Sender,
}

/// Who sends such a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    /// It asks for two usages.
    NewerKubelet,
    /// Its bootstrap certificate lacks a group.
    MasterOfOldInstaller,
    /// With the fault, or `None` if the request does not parse.
    NoKubelet(Option<Malformation>),
}

impl Sender {
    /// `None` for a match of another cause.
    pub fn of_match<'a>(found: &Match<'a, CsrFacts<'a>>) -> Option<Self> {
        if !found.is(MalformedRequest::PAGE) {
            return None;
        }
        Some(MalformedRequest::detect(found.input)?.sender)
    }
}

impl<'a> Cause<'a> for MalformedRequest<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "malformed-request",
        area: Area::Node,
        title: "The request's groups, usages or subject are wrong",
        meaning: "The CSR is for a kubelet signer, but is not what the approver expects of a \
                  kubelet. A person or another program made it, or a kubelet that is newer than \
                  the approver.",
        detection: "The approver stops at the requester, the groups, the usages, the subject or \
                    the PEM, and no other component owns the CSR.",
        confirm: &[
            "oc describe csr CSR",
            "oc get csr CSR -o jsonpath='{.spec.groups} {.spec.usages}'",
        ],
        fix: "Find out who sends the request. A kubelet of Kubernetes 1.27 or later asks for two \
              usages, which needs the approver of 4.13 or later. A master with a bootstrap \
              certificate from before March 2023 lacks a group, and needs a manual approval.",
        messages: &[
            "Too few usages",
            "Too few groups",
            "Mismatched CommonName",
            "CSR does not appear to be a node serving cert",
        ],
        reasons: &[
            Reason::InvalidRequest,
            Reason::UnparsableRequest,
            Reason::NotBootstrapper,
            Reason::OtherRequester,
            Reason::OtherSigner,
        ],
        bugs: &[TWO_USAGES, INSTALLER_GROUPS],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let stopped_at = match facts.refusal.as_ref()? {
            Refusal::Invalid(fault) => Some(*fault),
            Refusal::NotBootstrapper | Refusal::OtherRequester | Refusal::OtherSigner => {
                Some(Malformation::Requester)
            }
            Refusal::Unparsable => None,
            _ => return None,
        };
        // The approver stops at the first fault. A later one may show that no kubelet sent the
        // request.
        let sender = match approval::ground(facts) {
            Ground::Malformed(fault) => Sender::NoKubelet(Some(fault)),
            _ if stopped_at == Some(Malformation::Usages) => Sender::NewerKubelet,
            _ if facts.refusal == Some(Refusal::NotBootstrapper) => Sender::MasterOfOldInstaller,
            _ => Sender::NoKubelet(stopped_at),
        };
        Some(Self { facts, sender })
    }

    fn explain(&self) -> Draft {
        let facts = self.facts;
        let node = facts.node_title();
        match self.sender {
            Sender::NewerKubelet => Draft::new(
                text!("{} has a kubelet that is newer than the approver", node),
                facts.place(),
            )
            .why(
                "A kubelet of Kubernetes 1.27 or later asks for two usages. The approver accepts \
                 that from 4.13.",
            )
            .step(Intent::change_manually(
                "Update the cluster to 4.13.0 or later, or run a kubelet of the cluster's version.",
            ))
            .bugs(&[TWO_USAGES]),
            Sender::MasterOfOldInstaller => Draft::new(
                text!("{} uses a bootstrap certificate that lacks a group", node),
                facts.place(),
            )
            .why(
                "Before March 2023 the installer left out the group system:serviceaccounts, and \
                 the approver requires it.",
            )
            .step(Intent::approve("Approve the client CSR manually."))
            .bugs(&[INSTALLER_GROUPS]),
            Sender::NoKubelet(fault) => {
                let requester = facts
                    .csr()
                    .and_then(|csr| csr.username.as_deref())
                    .unwrap_or("an unknown requester");
                let place = match facts.csr() {
                    Some(csr) => csr.metadata.cite(
                        "spec.username",
                        text!("The requester of CSR {}", csr.name()),
                    ),
                    None => facts.place(),
                };
                let defect = match fault {
                    Some(Malformation::Usages) => "no kubelet asks for its usages",
                    Some(fault) => fault.describe(),
                    None => "it cannot be parsed",
                };
                Draft::new(
                    text!("A CSR is not what a kubelet sends: {}", defect),
                    place,
                )
                .why(text!(
                    "The request is for a kubelet certificate. The requester is {}.",
                    requester
                ))
                .impact("The requester gets no certificate.")
                .step(intents::describe_csr(
                    facts.name(),
                    "Find out which person or program sends this request.",
                ))
                .verify(intents::list_csrs("No new such CSR appears."))
            }
        }
    }
}
