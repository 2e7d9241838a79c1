//! What every CSR goes through before and after its flow.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};

use super::reconcile::Reconcile;
use super::rules::Behaviour;
use super::state::ApproverState;
use super::trace::{Missing, Rule, Stop};
use crate::cluster::names::{
    BOOTSTRAPPER, CLIENT_SIGNER, NODE_PREFIX, NODES_GROUP, SERVING_SIGNER,
};
use crate::cluster::{Csr, Identity, Kind, Request};
use crate::finding::Purpose;
use crate::logs::approver::Refusal;

const HEADROOM: usize = 100;
const RECENT: SignedDuration = SignedDuration::from_hours(1);
const RECENTLY_APPROVED: SignedDuration = SignedDuration::from_secs(30);
pub const CLOCK_SKEW: SignedDuration = SignedDuration::from_secs(10);
const OWN_APPROVAL: &str =
    "This CSR was approved by the Node CSR Approver (cluster-machine-approver)";

pub const BOOTSTRAPPER_GROUPS: [&str; 3] = [
    "system:authenticated",
    "system:serviceaccounts",
    "system:serviceaccounts:openshift-machine-config-operator",
];

/// Whether the node bootstrapper asks, with exactly its groups. `None` if the input does not show
/// the groups.
pub(super) fn has_bootstrappers_groups(csr: &Csr) -> Option<bool> {
    if !csr.is_from_bootstrapper() {
        return Some(false);
    }
    let groups: BTreeSet<&str> = csr.groups.as_ref()?.iter().map(String::as_str).collect();
    Some(groups == BTreeSet::from(BOOTSTRAPPER_GROUPS))
}

/// `None` if the input does not show enough of the CSR.
fn has_fitting_requester(csr: &Csr) -> Option<bool> {
    match csr.signer.as_deref()? {
        SERVING_SIGNER => Some(
            csr.groups
                .as_ref()?
                .iter()
                .any(|group| group == NODES_GROUP),
        ),
        CLIENT_SIGNER => Some(csr.username.as_ref()? == BOOTSTRAPPER),
        _ => Some(false),
    }
}

/// Whether a CSR counts towards the pending limit. A denied one does: upstream looks only for an
/// approval.
pub fn counts_as_pending(csr: &Csr, state: &ApproverState) -> bool {
    let lies_within =
        |age: Option<SignedDuration>, span| age.is_some_and(|age| -CLOCK_SKEW < age && age < span);
    let since = |time: Option<Timestamp>| Some(state.now?.duration_since(time?));
    if !lies_within(csr.metadata.age(state.now), RECENT) {
        return false;
    }
    if state.rules.have(Behaviour::SignerFilter) {
        let is_by_another = csr
            .condition("Approved")
            .is_some_and(|approval| approval.message != OWN_APPROVAL);
        let is_open = !csr.is_approved()
            || (is_by_another && lies_within(since(csr.approved_at()), RECENTLY_APPROVED));
        return is_open && has_fitting_requester(csr).unwrap_or(csr.purpose().is_some());
    }
    let is_from_node = csr
        .username
        .as_ref()
        .is_some_and(|user| user.starts_with(NODE_PREFIX));
    let is_multus = || {
        csr.identity()
            .is_some_and(|request| request.common_name.starts_with("system:multus:"))
    };
    let is_uncounted = state.rules.have(Behaviour::DoesNotCountMultus) && is_multus();
    let is_node_csr =
        has_bootstrappers_groups(csr).unwrap_or(true) || (is_from_node && !is_uncounted);
    !csr.is_approved() && (is_node_csr || !state.rules.have(Behaviour::CountsOnlyNodeCsrs))
}

impl<'b> Reconcile<'_, 'b> {
    fn foreign_signer(&self) -> Option<&'b str> {
        self.csr
            .signer
            .as_deref()
            .filter(|signer| ![SERVING_SIGNER, CLIENT_SIGNER].contains(signer))
    }

    pub(super) fn filter(&mut self) -> Result<(), Stop> {
        if !self.has(Behaviour::SignerFilter) {
            self.trace.skip(
                Rule::Signer,
                "this release judges every CSR, whatever its signer",
            );
            return Ok(());
        }
        match (self.foreign_signer(), &self.csr.signer) {
            (Some(signer), _) => {
                return self.trace.refuse(
                    Rule::Signer,
                    Refusal::OtherSigner,
                    format_args!("{signer} is no kubelet signer"),
                );
            }
            (None, Some(signer)) => self.trace.pass(Rule::Signer, signer),
            (None, None) => self.trace.doubt(
                Rule::Signer,
                Missing::Request,
                "the signer was not collected",
            ),
        }
        let user = self.csr.username.as_deref().unwrap_or_default();
        match has_fitting_requester(self.csr) {
            Some(true) => self.trace.pass(Rule::Requester, user),
            None => self.trace.doubt(
                Rule::Requester,
                Missing::Request,
                "the requester's groups were not collected",
            ),
            Some(false) => {
                let demand = if self.csr.purpose() == Some(Purpose::Serving) {
                    "in the group system:nodes"
                } else {
                    "the node bootstrapper"
                };
                return self.trace.refuse(
                    Rule::Requester,
                    Refusal::OtherRequester,
                    format_args!("{user} is not {demand}"),
                );
            }
        }
        Ok(())
    }

    pub(super) fn pending_limit(&mut self, pending: usize) -> Result<(), Stop> {
        let counts_nodes = self.has(Behaviour::LimitCountsNodes);
        let limit = HEADROOM
            + self.machines.all.len().max(if counts_nodes {
                self.snapshot.nodes.len()
            } else {
                0
            });
        let is_limit_known =
            self.machines.is_complete && (!counts_nodes || self.snapshot.nodes.is_complete());
        let detail = format_args!(
            "{pending} pending within the last hour; the limit is {}{limit}",
            if is_limit_known { "" } else { "at least " }
        );
        match (pending <= limit, is_limit_known) {
            (true, _) => self.trace.pass(Rule::PendingLimit, detail),
            (false, true) => {
                return self.trace.refuse(
                    Rule::PendingLimit,
                    Refusal::TooManyPending { pending, limit },
                    detail,
                );
            }
            (false, false) => self.trace.doubt(
                Rule::PendingLimit,
                if self.machines.is_complete {
                    Missing::Nodes
                } else {
                    Missing::Machines
                },
                detail,
            ),
        }
        Ok(())
    }

    pub(super) fn request(&mut self) -> Result<&'b Identity, Stop> {
        let reads_machine_api = self
            .state
            .approvers
            .iter()
            .flatten()
            .any(|source| source.kind == Kind::Machine);
        if reads_machine_api
            && self.snapshot.has_machine_api_turned_off()
            && !self.has(Behaviour::MachineApiIsOptional)
        {
            return self.trace.give_up(
                Rule::Machine,
                Missing::MachineApi,
                "without the Machine API this release fails before it judges any CSR",
            );
        }
        let is_no_nodes = self.csr.username.is_some()
            && !self.csr.is_from_bootstrapper()
            && self.csr.requesting_node().is_none();
        match &self.csr.request {
            Request::Parsed(request) => Ok(request),
            Request::Unparsable(why) => self.trace.refuse(Rule::Request, Refusal::Unparsable, why),
            // Whatever it holds, neither flow takes a request from such a user.
            Request::Hidden if is_no_nodes => self.trace.refuse(
                Rule::Requester,
                Refusal::OtherRequester,
                "the requester is neither a node nor the node bootstrapper",
            ),
            Request::Hidden => self.trace.give_up(
                Rule::Request,
                Missing::Request,
                "the request was not collected, or is masked",
            ),
        }
    }

    /// The approver's role covers only the two kubelet signers, so the API server refuses any other
    /// approval.
    pub(super) fn record_approval(&mut self) -> Result<(), Stop> {
        match self.foreign_signer() {
            Some(signer) => self.trace.refuse(
                Rule::Signer,
                Refusal::OtherSigner,
                format_args!("the approver may not approve for {signer}"),
            ),
            None => Ok(()),
        }
    }
}
