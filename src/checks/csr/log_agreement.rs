//! How the approver's log stands to the replay of a CSR.

use jiff::SignedDuration;

use super::examined_csr::{CsrFacts, cite_refusal};
use crate::finding::{Draft, Purpose, Reason, text};
use crate::logs::approver::{Refusal, Served};
use crate::replay::approver::Stop;

/// A waiting kubelet asks every 15 minutes, and an issued CSR is cleaned away within two hours.
const SILENCE: SignedDuration = SignedDuration::from_hours(2);

/// How the approver's log stands to the replay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LogView {
    Silent,
    Agrees,
    Disagrees,
    /// The replay cannot tell, so the refusal is the log's.
    Decides,
}

impl CsrFacts<'_> {
    pub fn log_view(&self) -> LogView {
        let Some(logged) = self.logged() else {
            return LogView::Silent;
        };
        let outcome = self.replay().map(|replay| &replay.outcome);
        match outcome {
            Some(Err(Stop::Refused(replayed))) if is_logged_as(replayed, &logged.refusal) => {
                LogView::Agrees
            }
            _ if self.refusal.as_ref() == Some(&logged.refusal) => LogView::Decides,
            None | Some(Err(Stop::Unknown(_))) => LogView::Silent,
            _ if self.is_changed_by_proposal() => LogView::Silent,
            _ => LogView::Disagrees,
        }
    }
}

/// The log has one message for a malformed request and for a wrong requester.
fn is_logged_as(replayed: &Refusal, logged: &Refusal) -> bool {
    if let (Refusal::NotOnMachine { san, .. }, Refusal::NotOnMachine { san: other, .. }) =
        (replayed, logged)
    {
        return san == other;
    }
    let is_about_requester = matches!(
        logged.reason(),
        Reason::OtherRequester | Reason::NotBootstrapper
    );
    replayed.reason() == logged.reason()
        || (replayed.reason() == Reason::InvalidRequest && is_about_requester)
}

/// The node is Ready and has stopped asking, so it may have been served since.
pub fn has_gone_quiet(facts: &CsrFacts) -> bool {
    let key = facts.key().filter(|key| key.purpose == Purpose::Serving);
    let newest = key.and_then(|key| facts.index.newest_pending.get(&key));
    let is_old = newest
        .and_then(|csr| csr.metadata.age(facts.index.cluster.now))
        .is_some_and(|age| age > SILENCE);
    is_old && facts.refusal.is_some() && facts.is_node_alive()
}

/// Cites the log, and says how it stands to the replay.
pub fn compare_with_log(draft: &mut Draft, facts: &CsrFacts) {
    if has_gone_quiet(facts) {
        draft.details.push(
            "The node has sent no CSR for over two hours, so it may have a certificate by now."
                .into(),
        );
    }
    if let Some(logged) = facts.logged() {
        let is_hidden = facts.is_behind_another && facts.refusal.as_ref() != Some(&logged.refusal);
        match facts.log_view() {
            LogView::Silent => {}
            LogView::Disagrees => draft.details.push(text!(
                "The approver's log disagrees: it last refused for {}, so the objects may have \
                 changed since.",
                logged.refusal.reason()
            )),
            _ if is_hidden && matches!(logged.refusal, Refusal::TooManyPending { .. }) => {
                draft
                    .remarks
                    .push("The pending limit hides this from the approver's log.".into());
            }
            _ if is_hidden => draft.remarks.push(
                "The approver stops at an earlier name, so its log does not show this one.".into(),
            ),
            LogView::Agrees => {
                draft.remarks.push("The approver's log agrees.".into());
                draft.prove_with(cite_refusal(logged));
            }
            LogView::Decides => draft.prove_with(cite_refusal(logged)),
        }
        draft.cite(cite_refusal(logged));
    }
    if facts.purpose() == Some(Purpose::Serving)
        && let Some(node) = facts.node_name
        && let Some(dial) = facts
            .index
            .cluster
            .logs
            .iter()
            .find_map(|log| log.dials.get(node))
    {
        draft.cite(dial.quote.cite(match dial.served {
            Served::Nothing(_) => "The approver gets no usable certificate from the kubelet",
            Served::Valid { .. } => "The approver's log shows that the kubelet has a certificate",
        }));
    }
}
