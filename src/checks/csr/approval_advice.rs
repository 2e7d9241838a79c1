//! What a finding says about approving its CSRs manually.

use super::approval::{self, Sequel};
use super::causes::Role;
use super::examined_csr::CsrFacts;
use super::pending_by_node::{PendingByNode, is_unsafe};
use crate::advice::Approval;
use crate::cluster::names::display_name;
use crate::finding::{ApprovalAdvice, Ban, Purpose, Safety, Text, Untrusted, text};

/// The advice on the CSR that a finding describes.
pub struct Advice {
    pub words: ApprovalAdvice,
    pub method: Approval,
}

/// The verdict is that of the node's newest CSR, unless the described one is itself unsafe.
pub fn advice(facts: &CsrFacts, role: Role, pending: &PendingByNode) -> Advice {
    let deciding = pending.deciding(facts);
    let judged = match deciding {
        Some(deciding) if !is_unsafe(facts) => deciding,
        _ => facts,
    };
    let ground = approval::ground(judged);
    let reason = reason(facts, judged);
    let sequel = approval::sequel(judged, ground, role.recurs());
    let summary = match sequel {
        _ if ground.safety() == Safety::Unsafe => {
            let older = older_and_unsafe(facts, deciding);
            let object = older.map_or("".into(), |older| text!(" {}", older));
            text!("Do not approve{}. {}", object, reason)
        }
        Some(sequel) => text!("{} {}", reason, sequel.describe()),
        None => reason.clone(),
    };
    let method = if ground.safety() == Safety::Unsafe {
        Approval::Unsafe(judged.name().map(String::from))
    } else if deciding.is_some() {
        Approval::ByScript(reason)
    } else {
        Approval::ByName(reason)
    };
    Advice {
        words: ApprovalAdvice {
            safety: ground.safety(),
            lasts: sequel.map(Sequel::lasts),
            summary,
            node: facts.node_name.map(Untrusted::new),
            purpose: facts.purpose(),
        },
        method,
    }
}

/// Set if this CSR, or the newest of its node, must not be approved.
pub fn ban(facts: &CsrFacts, pending: &PendingByNode) -> Option<Ban> {
    let deciding = pending.deciding(facts);
    let judged = [Some(facts), deciding]
        .into_iter()
        .flatten()
        .find(|one| is_unsafe(one))?;
    let request = match (older_and_unsafe(facts, deciding), facts.node_name) {
        (Some(older), _) => older,
        (None, Some(node)) => text!(
            "the {} of {}",
            Purpose::csr_noun(facts.purpose()),
            display_name(node)
        ),
        (None, None) => facts
            .name()
            .map_or("this request".into(), |name| text!("CSR {}", name)),
    };
    Some(Ban {
        request,
        reason: reason(facts, judged),
    })
}

/// The name of an unsafe CSR whose node has since sent one that is issued, or may be approved.
fn older_and_unsafe(facts: &CsrFacts, deciding: Option<&CsrFacts>) -> Option<Text> {
    let has_successor =
        || facts.issued_later().is_some() || deciding.is_some_and(|newest| !is_unsafe(newest));
    if !is_unsafe(facts) || !has_successor() {
        return None;
    }
    Some(text!(
        "the older CSR {} of {}",
        facts.name()?,
        display_name(facts.node_name?)
    ))
}

/// Names the judged CSR where its safety is not that of the described one.
fn reason(described: &CsrFacts, judged: &CsrFacts) -> Text {
    let ground = approval::ground(judged);
    if approval::ground(described).safety() == ground.safety() {
        ground.describe(judged)
    } else {
        ground.describe_newest(judged)
    }
}
