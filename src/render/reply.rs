//! `-o reply`: Markdown for the customer. It has no local path, and no word of mgwhy or its
//! methods.

use super::markup::{self, bullets, code_block, escaped, item, paragraph};
use super::sections::Reader;
use super::{approval_script, changes, elsewhere, overview, prose};
use crate::advice::{Target, collect};
use crate::checks::{ChangeState, Comparison, Report, Status};
use crate::finding::{Finding, Need, Step, Text, text, words};

const SCRIPT_FILE: &str = "approve-csrs.sh";

pub fn report(report: &Report) -> String {
    let problems: Vec<&Finding> = report.problems().collect();
    let mut reply = opening(report, problems.len());
    reply.extend(report.comparison.as_ref().map(changes));
    for (index, finding) in problems.iter().enumerate() {
        let title = match &finding.hosted_cluster {
            Some(cluster) => text!("{} (hosted cluster {})", finding.headline, cluster),
            None => finding.headline.clone(),
        };
        if problems.len() == 1 {
            reply += &format!("## {}\n\n", escaped(title));
        } else {
            reply += &format!("## Problem {}: {}\n\n", index + 1, escaped(title));
        }
        reply += &problem(finding);
    }
    if problems.is_empty() {
        for note in &report.findings {
            let mut sentences = vec![text!("{}.", note.headline)];
            sentences.extend(prose::why(note, prose::Length::Whole));
            reply += &paragraph("Note", Text::join(&sentences, " "));
        }
    }
    if !report.elsewhere.is_empty() {
        reply += "## Other conditions\n\nThe cluster also reports the following. We have not \
                  diagnosed these conditions.\n\n";
        reply += &bullets(report.elsewhere.iter().map(elsewhere::in_full));
    }
    reply += &request_for_data(report);
    let steps = prose::steps_of(problems);
    if steps.into_iter().any(Step::is_approval)
        && let Some(script) = approval_script::script(&report.nodes)
    {
        reply += &format!("## The approval script\n\nSave this as `{SCRIPT_FILE}`.\n\n");
        reply += &code_block("bash", &script);
    }
    reply.trim_end().to_owned() + "\n"
}

/// With `--each`, a line that is no part of the reply says which dump it is for.
pub fn one_of_several(one: &Report) -> String {
    let path = words::list(&one.source.paths);
    format!(
        "---\n\nReply for {}:\n\n---\n\n{}\n",
        escaped(path),
        report(one)
    )
}

fn opening(report: &Report, problems: usize) -> String {
    let product = overview::product(report.facts_of(overview::sole_guest(report)));
    let has_other_release = report
        .proposal
        .as_ref()
        .is_some_and(|proposal| proposal.update.is_some());
    let reviewed = match product {
        Some(product) if !has_other_release => format!(
            "We have reviewed the data from your cluster ({}).",
            escaped(product)
        ),
        _ => "We have reviewed the data that you sent.".into(),
    };
    let reviewed = match overview::assumption(report) {
        Some(assumption) => format!("{reviewed} {}", escaped(assumption)),
        None => reviewed,
    };
    let mut text = match (problems, report.status) {
        (0, Status::Healthy) => format!(
            "{reviewed} We {} no {} fault{}. We checked the following:\n\n",
            if report.proposal.is_some() {
                "then expect"
            } else {
                "found"
            },
            overview::checked_topics(report),
            escaped(overview::scope(report))
        ),
        (0, _) if report.comparison.is_some() => {
            format!("{reviewed} It does not confirm the fix, so we need more data.\n\n")
        }
        (0, _) => format!("{reviewed} It does not show a cause, so we need more data.\n\n"),
        (1, _) => format!("{reviewed} We found one problem.\n\n"),
        (count, _) => {
            format!("{reviewed} We found {count} problems. The most urgent is first.\n\n")
        }
    };
    if problems == 0 && report.status == Status::Healthy {
        text += &bullets(overview::tallies(report, true));
    } else if let Some(sentence) = overview::plug_in(report) {
        text += &format!("{}\n\n", escaped(sentence));
    }
    if let Some(proposal) = report
        .proposal
        .as_ref()
        .filter(|proposal| !proposal.fixed.is_empty())
    {
        text += "We expect the change to fix the following:\n\n";
        text += &bullets(
            proposal
                .fixed
                .iter()
                .map(|finding| text!("{}.", finding.headline)),
        );
    }
    text
}

fn changes(comparison: &Comparison) -> String {
    if comparison.changes.is_empty() {
        return String::new();
    }
    let mut text = String::from("Compared with the data that you sent before:\n\n");
    for group in changes::groups(comparison) {
        let label = match group.state {
            ChangeState::New => "New",
            ChangeState::Remains => "Not fixed",
            ChangeState::Unknown => "Not confirmed",
            ChangeState::Fixed => "Fixed",
        };
        text += &format!("- **{label}.** {}\n", escaped(group.describe_plainly()));
    }
    text + "\n"
}

fn problem(finding: &Finding) -> String {
    let extent = prose::extent(finding).map(|extent| format!("{}\n\n", escaped(extent)));
    let approval = format!(
        "Use the script at the end of this message. It shows each CSR and asks before it \
         approves.\n\n{}",
        code_block("sh", &format!("bash {SCRIPT_FILE}"))
    );
    extent.unwrap_or_default() + &markup::sections(finding, Reader::Customer, &approval)
}

fn request_for_data(report: &Report) -> String {
    let must_gather = collect::step(
        Need::Everything,
        &Target {
            distribution: report.cluster.distribution,
            ..Target::default()
        },
    );
    let asked = prose::steps_of(report.problems());
    let mut steps = prose::collection(&report.gaps, &asked);
    let purpose = match report.status {
        Status::Inconclusive => "Run the following, and attach the result to this case.",
        _ => "To let us confirm this, run the following, and attach the result to this case.",
    };
    if steps.is_empty() && asked.is_empty() && report.status == Status::Inconclusive {
        steps.push(&must_gather);
    }
    if steps.is_empty() {
        return String::new();
    }
    let mut text = format!("## What to send us\n\n{purpose}\n\n");
    for (index, step) in steps.into_iter().enumerate() {
        text += &item(index + 1, &markup::step(step));
    }
    text
}
