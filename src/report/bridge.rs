//! Lets the causes that have not moved to `finding` yet use the typed layers. It goes with the last of them.

use super::{Evidence, Gap, Subject, shell};
use crate::finding::{self, Action, Command, Place, Word};

fn evidence(place: Place, note: impl Into<String>) -> Evidence {
    Evidence::new(
        place.input,
        &place.file.to_string(),
        place.line,
        &place.quote.to_string(),
        note,
    )
}

fn shell_text(command: &Command) -> String {
    let words = command.as_words().iter().map(|word| match word {
        Word::Own(text) | Word::Placeholder(text) => text.to_string(),
        Word::Value(value) => shell::quote(&value.to_string()),
    });
    words.collect::<Vec<_>>().join(" ")
}

impl From<finding::Gap> for Gap {
    fn from(gap: finding::Gap) -> Self {
        Gap {
            file: gap.file.map(|file| file.to_string()),
            what: gap.what.to_string(),
            effect: gap.effect.to_string(),
            collect: match gap.collect.and_then(|step| step.action) {
                Some(Action::Run(command)) => Some(shell_text(&command)),
                _ => None,
            },
        }
    }
}

fn cited(place: &Place) -> Evidence {
    evidence(place.clone(), place.note.to_string())
}

pub fn page(page: &finding::Page) -> super::Page {
    let finding::Page {
        code,
        topic,
        title,
        meaning,
        detection,
        confirm,
        fix,
        ..
    } = *page;
    super::Page {
        code,
        topic,
        title,
        meaning,
        detection,
        confirm,
        fix,
    }
}

pub fn command(step: &finding::Step) -> Option<String> {
    match step.action.as_ref()? {
        Action::Run(command) | Action::Confirm { show: command, .. } => Some(shell_text(command)),
        Action::ApprovalScript => None,
    }
}

impl From<finding::Finding> for super::Finding {
    fn from(new: finding::Finding) -> Self {
        let mut summary = format!("{}.", new.headline);
        for sentence in new.caution.iter().chain(&new.details).chain(&new.remarks) {
            summary += &format!(" {sentence}");
        }
        let mut old = super::Finding::new(
            &page(new.page),
            new.severity,
            new.basis,
            summary,
            cited(&new.places()[0]),
        );
        old.cite(new.places().iter().map(cited));
        if let Some(finding::RefusedBy::Approver(reason)) = new.refused_by {
            old.reason = Some(reason.to_string());
        }
        if new.refused_by == Some(finding::RefusedBy::Apiserver) {
            old.reason = Some(new.page.code.into());
        }
        if let Some(finding::Exhibit::Chain(links)) = &new.exhibit {
            old.chain = links
                .iter()
                .map(|link| super::Link {
                    object: link.object.to_string(),
                    holds: link.holds.to_string(),
                    broken: link.is_broken,
                })
                .collect();
        }
        old.hosted_cluster = new.hosted_cluster.map(|name| name.to_string());
        let subject = |subject: finding::Subject| Subject {
            kind: subject.kind,
            namespace: subject.namespace.map(|name| name.to_string()),
            name: subject.name.to_string(),
        };
        old.subjects = new.subjects.into_iter().map(subject).collect();
        old.impact = super::Impact {
            summary: new.impact.summary.to_string(),
            deadline: new.impact.deadline,
        };
        let texts = finding::Text::join(new.fix.steps.iter().map(|step| &step.text), " ");
        old.fix = super::Fix::new(texts.to_string(), new.fix.steps.iter().filter_map(command));
        if let Some(trial) = new.fix.trial {
            old.fix.replayed = trial.passes;
            old.fix.assumes = trial.assumes.map(|text| text.to_string());
            old.fix.outcome = Some(trial.outcome.to_string());
        }
        old.references = new.bugs.iter().map(ToString::to_string).collect();
        if let Some(finding::Exhibit::Request { names, approval }) = new.exhibit {
            let cell = |listed| match listed {
                finding::Listed::As { address_type, .. } => Some(address_type.to_string()),
                finding::Listed::ByLog => Some("listed".into()),
                finding::Listed::Missing => Some("missing".into()),
                finding::Listed::Unknown => None,
            };
            old.names = names
                .into_iter()
                .map(|row| super::NameComparison {
                    name: row.name.to_string(),
                    machine: cell(row.machine),
                    node: cell(row.node),
                    in_current_certificate: row.in_current_certificate,
                })
                .collect();
            old.manual_approval = approval.map(|advice| super::ApprovalAdvice {
                safety: advice.safety,
                lasts: advice.lasts,
                summary: advice.summary.to_string(),
                inspect: Vec::new(),
                approve: None,
            });
        }
        old
    }
}

impl From<crate::checks::csr::CsrRow> for super::CsrRow {
    fn from(row: crate::checks::csr::CsrRow) -> Self {
        let text = |name: Option<finding::Untrusted>| name.map(|name| name.to_string());
        super::CsrRow {
            name: row.name.to_string(),
            created_at: row.created_at,
            signer: text(row.signer),
            requester: text(row.requester),
            node: text(row.node),
            machine: text(row.machine),
            hosted_cluster: text(row.hosted_cluster),
            state: row.state,
            owner: row.owner,
            sans: row
                .sans
                .iter()
                .map(|san| super::SanRow {
                    kind: san.kind,
                    value: san.value.to_string(),
                    on_machine: san.on_machine,
                    on_node: san.on_node,
                    in_current_certificate: san.in_current_certificate,
                })
                .collect(),
            verdict: row.verdict,
            reason: row.reason,
            code: row.cause.map(|page| page.code),
            manual_approval: row.manual_approval.map(|approval| super::ManualApproval {
                safety: approval.safety,
                lasts: approval.lasts,
            }),
            trace: row
                .trace
                .iter()
                .map(|step| super::Step {
                    rule: step.rule,
                    outcome: step.outcome,
                    detail: step.detail.to_string(),
                })
                .collect(),
            log_lines: row.log_lines.iter().map(cited).collect(),
        }
    }
}

impl From<crate::checks::apiserver::ApiserverRow> for super::ApiserverRow {
    fn from(row: crate::checks::apiserver::ApiserverRow) -> Self {
        let text = |name: Option<finding::Untrusted>| name.map(|name| name.to_string());
        super::ApiserverRow {
            namespace: text(row.namespace),
            hosted_cluster: text(row.hosted_cluster),
            verdict: row.verdict,
            reason: row.reason.map(|page| page.code),
            errors: row
                .errors
                .into_iter()
                .map(|error| super::FieldError {
                    field: text(error.field),
                    message: error.message.to_string(),
                })
                .collect(),
            pods: row
                .pods
                .into_iter()
                .map(|pod| super::PodRow {
                    name: pod.name.to_string(),
                    node: text(pod.node),
                    revision: pod.revision,
                    state: pod.state,
                    restarts: pod.restarts,
                })
                .collect(),
            external_oidc: row.external_oidc,
            kubernetes: row.rules.to_string(),
            rules_assumed: row.rules.are_assumed,
        }
    }
}
