//! A CSR's row in the report.

use super::case::Case;
use super::causes::{Cause, HOST_HAS_NO_MACHINE};
use super::replay::Stop;
use super::{manual, owner};
use crate::logs::approver::Refusal;
use crate::report::{CsrRow, CsrState, CsrVerdict, Evidence, Reason, SanRow};

/// `None` for a CSR that only the log knows.
pub fn of(case: &Case, cause: Option<&Cause>) -> Option<CsrRow> {
    let csr = case.csr?;
    let cause = cause.filter(|_| csr.state == CsrState::Pending);
    let is_by_hand = cause.is_some_and(|cause| cause.page.code == HOST_HAS_NO_MACHINE.page.code);
    let sans = csr.sans().iter().map(|san| SanRow {
        kind: san.kind,
        value: san.value.clone(),
        on_machine: case.machine.and_then(|_| case.on_machine(san).is_listed()),
        on_node: case
            .node
            .found()
            .and_then(|_| case.on_node(san).is_listed()),
        in_current_certificate: case.in_current_certificate(san),
    });
    Some(CsrRow {
        name: csr.name().into(),
        created_at: csr.metadata.creation_timestamp,
        signer: csr.signer.clone(),
        requester: csr.username.clone(),
        node: case.node_name.map(String::from),
        machine: case.machine.map(|machine| machine.name().into()),
        hosted_cluster: case.scene.cluster.hosted_name.clone(),
        state: csr.state,
        owner: case.owner.map_or(
            if is_by_hand {
                owner::PERSON
            } else {
                owner::APPROVER
            },
            |owner| owner.name,
        ),
        sans: sans.collect(),
        verdict: case.replay.map(|replay| match &replay.outcome {
            Ok(_) => CsrVerdict::Approve,
            Err(Stop::Unknown(_)) => CsrVerdict::Unknown,
            Err(Stop::Refused(refusal))
                if matches!(
                    refusal.reason(),
                    Reason::OtherSigner | Reason::OtherRequester
                ) =>
            {
                CsrVerdict::Ignore
            }
            Err(Stop::Refused(_)) => CsrVerdict::Refuse,
        }),
        reason: case.refusal.as_ref().map(Refusal::reason),
        code: cause.map(|cause| cause.page.code),
        manual_approval: cause.map(|cause| manual::verdict(case, cause)),
        trace: case
            .replay
            .map(|replay| replay.steps.clone())
            .unwrap_or_default(),
        log_lines: Vec::new(),
    })
}

/// The lines that the folds kept about this CSR and its node, in the order of their files.
pub fn log_lines(case: &Case) -> Vec<Evidence> {
    let mut lines = Vec::new();
    for log in &case.scene.cluster.logs {
        let Some(history) = case.name.and_then(|name| log.history(name)) else {
            continue;
        };
        lines.extend(
            history
                .first_attempt
                .iter()
                .map(|quote| (quote, "first attempt".to_owned())),
        );
        for refusal in &history.refusals {
            lines.push((&refusal.first, "refused".into()));
            lines.extend((refusal.count > 1).then(|| {
                (
                    &refusal.last,
                    format!("the last of {} such refusals", refusal.count),
                )
            }));
        }
        lines.extend(
            history
                .approval
                .iter()
                .map(|quote| (quote, "approved".into())),
        );
        lines.extend(
            history
                .dropped
                .iter()
                .map(|quote| (quote, "given up".into())),
        );
        let sighting = case
            .node_name
            .and_then(|node| log.dials.get(node))
            .filter(|_| !case.sans().is_empty());
        lines.extend(sighting.map(|sighting| {
            (
                &sighting.quote,
                "the last look at the kubelet's certificate".into(),
            )
        }));
    }
    lines.sort_by_key(|(quote, _)| (quote.time(case.scene.now()), quote.number));
    lines
        .into_iter()
        .map(|(quote, note)| quote.old_cite(note))
        .collect()
}
