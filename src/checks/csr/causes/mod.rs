//! One file per root cause: its code, its manual page and its detection.

mod address_not_on_machine;
mod approved_but_not_signed;
mod approver_not_working;
mod awaiting_approver;
mod cause_unknown;
mod client_approval_disabled;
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
mod missing_address;
mod node_bootstraps_again;
mod not_retried;
mod other_owner;
mod pending_limit_reached;
mod request_older_than_machine;
mod signer_refused;
mod spelling_differs;
mod stale_machine;
mod superseded_request;
mod unknown_name_in_request;
mod virtual_ip_in_request;

pub use approver_not_working::CAUSE as APPROVER_NOT_WORKING;
pub use cause_unknown::CAUSE as CAUSE_UNKNOWN;
pub use host_has_no_machine::CAUSE as HOST_HAS_NO_MACHINE;
pub use host_has_no_name::is_placeholder;

use super::advice::{self, Situation};
use super::case::Case;
use super::change::Change;
use crate::logs::approver::Refusal;
use crate::report::{Basis, CsrState, Evidence, Fix, Page, Severity, Topic, shell, words};

/// The first cause that applies is taken, so each stands before its look-alikes.
pub static ALL: &[&Cause] = &[
    &signer_refused::CAUSE,
    &approved_but_not_signed::CAUSE,
    &other_owner::CAUSE,
    &pending_limit_reached::CAUSE,
    &client_approval_disabled::CAUSE,
    &malformed_request::CAUSE,
    &host_has_no_name::CAUSE,
    &node_bootstraps_again::CAUSE,
    &stale_machine::CAUSE,
    &joined_too_late::CAUSE,
    &request_older_than_machine::CAUSE,
    &machine_has_no_addresses::CAUSE,
    &spelling_differs::CAUSE,
    &egress_ip_in_request::CAUSE,
    &virtual_ip_in_request::CAUSE,
    &external_ip_not_on_machine::CAUSE,
    &internal_ip_not_on_machine::CAUSE,
    &machine_not_linked::CAUSE,
    &host_name_differs::CAUSE,
    &unknown_name_in_request::CAUSE,
    &address_not_on_machine::CAUSE,
    &host_has_no_machine::CAUSE,
    &machine_not_found::CAUSE,
    &approver_not_working::CAUSE,
    &not_retried::CAUSE,
    &awaiting_approver::CAUSE,
    &cause_unknown::CAUSE,
    &superseded_request::CAUSE,
];

/// `None` for a CSR that is issued or denied.
pub fn of(case: &Case) -> Option<&'static Cause> {
    if matches!(case.state(), CsrState::Issued | CsrState::Denied) {
        return None;
    }
    let cause = ALL.iter().copied().find(|cause| (cause.applies)(case))?;
    let matters_anyway = [&unknown_name_in_request::CAUSE, &other_owner::CAUSE]
        .iter()
        .any(|kept| kept.page.code == cause.page.code);
    Some(
        if !matters_anyway && (superseded_request::CAUSE.applies)(case) {
            &superseded_request::CAUSE
        } else {
            cause
        },
    )
}

pub struct Cause {
    pub page: Page,
    pub applies: fn(&Case) -> bool,
    /// Called only for the few cases that a finding spells out.
    pub explain: fn(&Case) -> Explanation,
    pub severity: fn(&Case) -> Severity,
    /// The fix as changes to the snapshot, for the replay to try.
    pub changes: for<'a> fn(&Case<'a>) -> Vec<Change<'a>>,
    /// Why approving by hand is unsafe, beyond what holds for every CSR.
    pub danger: fn(&Case) -> Option<&'static str>,
    /// The node's next serving request meets the same fault even after an approval by hand.
    pub recurs: bool,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It keeps the approver from judging any CSR.
    Blockade,
    /// It keeps the approver from approving, so a person might approve in its place.
    Blocker,
    /// Approving is not the question.
    Bystander,
}

impl Cause {
    const fn new(
        page: Page,
        applies: fn(&Case) -> bool,
        explain: fn(&Case) -> Explanation,
    ) -> Self {
        Cause {
            page,
            applies,
            explain,
            severity: |_| Severity::Error,
            changes: |_| Vec::new(),
            danger: |_| None,
            recurs: false,
            role: Role::Blocker,
        }
    }
}

/// One case in words. The CSR itself and its log lines are cited without being asked for.
#[derive(Default)]
pub struct Explanation {
    pub summary: String,
    pub evidence: Vec<Evidence>,
    pub fix: Fix,
    pub references: Vec<String>,
    /// In place of what follows from the replay and the log.
    pub basis: Option<Basis>,
    /// In place of what a missing certificate breaks.
    pub impact: Option<String>,
}

impl Explanation {
    fn new(summary: String, fix: Fix) -> Self {
        Explanation {
            summary,
            fix,
            ..Explanation::default()
        }
    }

    fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    fn assuming(mut self, assumption: &str) -> Self {
        self.fix.assumes = Some(assumption.into());
        self
    }

    /// Adds what the table of advice has for this platform and release.
    fn advised(mut self, case: &Case, situation: Situation) -> Self {
        if let Some(advice) = advice::find(case.scene, &[situation]) {
            self.fix.summary = format!("{} {}", self.fix.summary, advice.text)
                .trim()
                .into();
            self.references.extend(
                advice
                    .references
                    .iter()
                    .map(|reference| reference.to_string()),
            );
        }
        self
    }
}

fn is_no_machine(case: &Case) -> bool {
    case.refusal.as_ref().is_some_and(Refusal::is_no_machine)
}

/// The command that shows the case's Machine, or lists them all.
fn show_machine(case: &Case) -> String {
    match case.machine.or(case.likely.map(|(machine, _)| machine)) {
        Some(machine) => format!("oc get {} -o yaml", machine.metadata.old_for_oc()),
        None => case.scene.get_machines_command("wide"),
    }
}

fn show_node(case: &Case) -> Option<String> {
    case.node_name.map(|node| {
        format!(
            "oc get {} -o jsonpath='{{.status.addresses}}'",
            shell::quote(&format!("node/{node}"))
        )
    })
}

/// The command that shows a log of the Machine API's controllers.
fn controller_log(case: &Case, container: &str) -> String {
    match case.scene.cluster.is_hosted() {
        true => format!(
            "oc {} logs deployment/capi-provider",
            case.scene.in_approver_namespace()
        ),
        false => format!(
            "oc -n openshift-machine-api logs deployment/machine-api-controllers \\\n  -c {container}"
        ),
    }
}
