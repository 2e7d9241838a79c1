//! One file for each root cause of a pending CSR, and the order in which they are tried.

mod address_not_on_machine;
mod approved_but_not_signed;
mod approver_not_working;
mod awaiting_approver;
mod cause_unknown;
mod client_approval_disabled;
mod csr_denied;
mod egress_ip_in_request;
mod external_ip_not_on_machine;
mod host_has_no_machine;
mod host_has_no_name;
mod host_name_differs;
mod internal_ip_not_on_machine;
mod joined_too_late;

mod machine_has_no_addresses;
mod machine_not_found;
mod machine_not_linked;
mod malformed_request;
mod node_bootstraps_again;
mod not_retried;
mod old_nodes_bootstrap;
mod other_distribution;
mod other_owner;
mod pending_limit_reached;
mod request_older_than_machine;
mod signer_refused;
mod spelling_differs;
mod stale_machine;
mod superseded_request;
mod unknown_name_in_request;
mod virtual_ip_in_request;

pub use csr_denied::{CODE as DENIED, page as denied_page};
pub use malformed_request::Sender;

use super::cluster_index::ClusterIndex;
use super::examined_csr::CsrFacts;
use super::impact;
use crate::checks::outcome::Drafted;
use crate::cluster::CsrState;
use crate::finding::{Cause, Detector, Impact, Match, Page, Symptom, Untrusted};
use approver_not_working::ApproverDown;
use superseded_request::SupersededRequest;

/// The precedence of the causes. The first that is detected is taken, so each stands before its
/// look-alikes. `superseded-request` then replaces it, unless its row says that it matters anyway.
fn in_order<'a>() -> [Row<'a>; 29] {
    use Role::{
        ManualByDesign, NotARefusal, RecurringRefusal, Refusal, StopsApprover, Unexplained,
    };
    [
        row::<signer_refused::SignerRefused>(NotARefusal),
        row::<approved_but_not_signed::ApprovedButNotSigned>(NotARefusal),
        row::<other_distribution::OtherDistribution>(NotARefusal),
        row::<other_owner::OtherOwner>(NotARefusal).matters_anyway(),
        row::<pending_limit_reached::PendingLimitReached>(StopsApprover),
        row::<client_approval_disabled::ClientApprovalDisabled>(Refusal),
        row::<malformed_request::MalformedRequest>(RecurringRefusal),
        row::<host_has_no_name::HostHasNoName>(Refusal),
        row::<node_bootstraps_again::NodeBootstrapsAgain>(Refusal),
        row::<stale_machine::StaleMachine>(Refusal),
        row::<joined_too_late::JoinedTooLate>(Refusal),
        row::<request_older_than_machine::RequestOlderThanMachine>(Refusal),
        row::<machine_has_no_addresses::MachineHasNoAddresses>(Refusal),
        row::<spelling_differs::SpellingDiffers>(Refusal),
        row::<egress_ip_in_request::EgressIpInRequest>(RecurringRefusal),
        row::<virtual_ip_in_request::VirtualIpInRequest>(RecurringRefusal),
        row::<external_ip_not_on_machine::ExternalIpNotOnMachine>(Refusal),
        row::<internal_ip_not_on_machine::InternalIpNotOnMachine>(Refusal),
        row::<machine_not_linked::MachineNotLinked>(Refusal),
        row::<host_name_differs::HostNameDiffers>(Refusal),
        row::<unknown_name_in_request::UnknownNameInRequest>(Refusal).matters_anyway(),
        row::<address_not_on_machine::AddressNotOnMachine>(Refusal),
        row::<machine_not_found::MachineNotFound>(Refusal),
        row::<host_has_no_machine::HostHasNoMachine>(ManualByDesign),
        row::<approver_not_working::ApproverNotWorking>(StopsApprover),
        row::<not_retried::NotRetried>(Refusal),
        row::<awaiting_approver::AwaitingApprover>(NotARefusal),
        row::<old_nodes_bootstrap::OldNodesBootstrap>(Unexplained),
        row::<cause_unknown::CauseUnknown>(Unexplained),
    ]
}

/// What a cause means for the approval of a CSR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The approver judges no CSR at all.
    StopsApprover,
    /// The approver does not approve this CSR, so a person might.
    Refusal,
    /// Likewise, and the node's next serving request meets the same fault even then.
    RecurringRefusal,
    /// A person is the CSR's owner.
    ManualByDesign,
    Unexplained,
    /// Approving is not the question.
    NotARefusal,
}

impl Role {
    pub fn recurs(self) -> bool {
        matches!(self, Role::StopsApprover | Role::RecurringRefusal)
    }

    /// Findings of a lower rank come first.
    pub fn rank(self) -> u8 {
        match self {
            Role::StopsApprover => 0,
            Role::NotARefusal => 2,
            _ => 1,
        }
    }
}

/// A cause in the list.
struct Row<'a> {
    detector: Detector<'a, CsrFacts<'a>>,
    role: Role,
    /// It is reported even if the node has since been issued a later CSR.
    matters_anyway: bool,
}

fn row<'a, C: Cause<'a, Input = CsrFacts<'a>>>(role: Role) -> Row<'a> {
    Row {
        detector: Detector::of::<C>(),
        role,
        matters_anyway: false,
    }
}

impl Row<'_> {
    fn matters_anyway(self) -> Self {
        Row {
            matters_anyway: true,
            ..self
        }
    }
}

/// A CSR with its cause.
pub struct Diagnosed<'a> {
    pub found: Match<'a, CsrFacts<'a>>,
    pub role: Role,
}

/// `None` for a CSR that is issued or denied.
pub fn of<'a>(facts: &'a CsrFacts<'a>) -> Option<Diagnosed<'a>> {
    if matches!(facts.state(), CsrState::Issued | CsrState::Denied) {
        return None;
    }
    let (row, found) = in_order()
        .into_iter()
        .find_map(|row| row.detector.detect(facts).map(|found| (row, found)))?;
    if !row.matters_anyway
        && let Some(found) = Detector::of::<SupersededRequest>().detect(facts)
    {
        return Some(Diagnosed {
            found,
            role: Role::NotARefusal,
        });
    }
    Some(Diagnosed {
        found,
        role: row.role,
    })
}

/// The finding for an approver that is down, where no CSR has that cause.
pub fn of_idle_approver<'a>(index: &'a ClusterIndex<'a>, others: &[Drafted]) -> Option<Drafted> {
    if others
        .iter()
        .any(|finding| finding.page.code == ApproverDown::PAGE.code)
    {
        return None;
    }
    let found = Detector::of::<ApproverDown>().detect(index)?;
    Some(about_cluster(&found, index))
}

/// The finding for the nodes whose newest CSR is denied, and is among `selected`.
pub fn of_denied<'a>(index: &'a ClusterIndex<'a>, selected: &[CsrFacts]) -> Option<Drafted> {
    csr_denied::detect(index, selected).map(|found| about_cluster(&found, index))
}

pub const NOT_SIGNED: &Page = approved_but_not_signed::ApprovedButNotSigned::PAGE;

fn about_cluster(found: &Match<impl Symptom>, index: &ClusterIndex) -> Drafted {
    let mut draft = found.explain();
    draft.impact.get_or_insert(Impact::new(impact::ALL_NODES));
    draft.hosted_cluster = index.cluster.hosted_name.as_ref().map(Untrusted::new);
    Drafted::new(found, draft, index.target.clone())
}

pub fn is_superseded(page: &Page) -> bool {
    page.code == SupersededRequest::PAGE.code
}

pub fn is_other_owner(page: &Page) -> bool {
    page.code == other_owner::OtherOwner::PAGE.code
}

pub fn is_pending_limit(page: &Page) -> bool {
    page.code == pending_limit_reached::PendingLimitReached::PAGE.code
}

pub fn pages() -> impl Iterator<Item = &'static Page> {
    in_order()
        .map(|row| row.detector.page)
        .into_iter()
        .chain([SupersededRequest::PAGE])
}
