//! Nothing stands in its way.

use super::*;
use crate::checks::csr::case::LogView;
use jiff::SignedDuration;

/// Long enough for a restarted approver to get its lease.
pub const GRACE: SignedDuration = SignedDuration::from_mins(3);

const PAGE: Page = Page {
    code: "awaiting-approver",
    topic: Topic::Csr,
    title: "It would pass, and the approver has not got to it yet",
    meaning: "The CSR is moments old, was approved while the dump was being collected, waits for a retry after its \
              cause has gone, or passes with the objects that you replaced.",
    detection: "The replay approves, and the CSR is under three minutes old or the log's last refusal is one that is \
                retried. Or the log shows its approval.",
    confirm: &["oc get csr"],
    fix: "Nothing, unless it is still pending after the approver's longest back-off, about 17 minutes.",
};

pub static CAUSE: Cause = Cause {
    severity: |case| {
        if case.log_view() == LogView::Disagrees {
            Severity::Warning
        } else {
            Severity::Info
        }
    },
    role: Role::Bystander,
    ..Cause::new(
        PAGE,
        |case| case.refusal.is_none() && why(case).is_some(),
        explain,
    )
};

fn why(case: &Case) -> Option<String> {
    Some(match case.logged() {
        _ if case
            .history
            .is_some_and(|history| history.approval.is_some()) =>
        {
            "was approved while the input was being collected, as the approver's log shows".into()
        }
        _ if !case.would_pass() => return None,
        _ if case.is_what_if() => "passes with the objects or the release that you supplied".into(),
        Some(logged) => format!(
            "passes the replay, but the approver's log last refused it for {}. The objects may have changed since; \
             the approver retries within 17 minutes",
            logged.refusal.reason()
        ),
        None if case.age()? <= GRACE => "is only moments old, and would pass".into(),
        None => return None,
    })
}

fn explain(case: &Case) -> Explanation {
    let approval = case
        .history
        .and_then(|history| history.approval.as_ref())
        .map(|quote| quote.old_cite("approved"));
    let summary = format!(
        "The request of {} {}.",
        case.host(),
        why(case).unwrap_or_default()
    );
    Explanation {
        impact: Some("None, if it is approved shortly.".into()),
        ..Explanation::new(summary, Fix::new(PAGE.fix, ["oc get csr".into()])).citing(approval)
    }
}
