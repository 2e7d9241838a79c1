//! A root cause with its evidence and its fix.

use super::{Basis, Severity};
use super::{Page, Safety, Topic, secrets};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    /// The root cause; `mgwhy explain` knows it.
    pub code: &'static str,
    pub topic: Topic,
    /// The rule that refused, if one did.
    pub reason: Option<String>,
    pub severity: Severity,
    pub basis: Basis,
    pub hosted_cluster: Option<String>,
    pub summary: String,
    pub subjects: Vec<Subject>,
    /// Never empty; the first is the place at fault.
    evidence: Vec<Evidence>,
    pub impact: Impact,
    pub fix: Fix,
    pub references: Vec<String>,
    /// For the first node in the summary: each name that it asks for, and who lists it.
    pub names: Vec<NameComparison>,
    /// For the first node in the summary.
    pub manual_approval: Option<ApprovalAdvice>,
    /// The way from what the administrator wrote to what the apiserver reads.
    pub chain: Vec<Link>,
}

impl Finding {
    pub fn new(
        page: &Page,
        severity: Severity,
        basis: Basis,
        summary: String,
        place: Evidence,
    ) -> Self {
        Finding {
            code: page.code,
            topic: page.topic,
            reason: None,
            severity,
            basis,
            hosted_cluster: None,
            summary,
            subjects: Vec::new(),
            evidence: vec![place],
            impact: Impact::default(),
            fix: Fix::default(),
            references: Vec::new(),
            names: Vec::new(),
            manual_approval: None,
            chain: Vec::new(),
        }
    }

    /// Adds evidence, leaving out any that is already cited.
    pub fn cite(&mut self, more: impl IntoIterator<Item = Evidence>) {
        for item in more {
            let same = |known: &Evidence| {
                (&known.file, known.line, &known.text) == (&item.file, item.line, &item.text)
            };
            if !self.evidence.iter().any(same) {
                self.evidence.push(item);
            }
        }
    }

    pub fn evidence(&self) -> &[Evidence] {
        &self.evidence
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Subject {
    pub kind: &'static str,
    pub namespace: Option<String>,
    pub name: String,
}

/// A quotation from the input.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Evidence {
    /// An index into `source.paths`.
    pub input: usize,
    pub file: String,
    pub line: usize,
    /// That line, or a part of it.
    pub text: String,
    pub note: String,
}

impl Evidence {
    const LONGEST_QUOTATION: usize = 400;

    pub fn new(input: usize, file: &str, line: usize, text: &str, note: impl Into<String>) -> Self {
        let text = secrets::before_any(text.trim());
        let text = &text[..text.floor_char_boundary(Self::LONGEST_QUOTATION)];
        Evidence {
            input,
            file: file.into(),
            line,
            text: text.into(),
            note: note.into(),
        }
    }
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Impact {
    pub summary: String,
    /// When things get worse, such as the expiry of the node's current certificate.
    #[schemars(with = "Option<String>")]
    pub deadline: Option<Timestamp>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Fix {
    pub summary: String,
    pub commands: Vec<String>,
    /// The change was applied to a copy of the input, and the replay then passed.
    pub replayed: bool,
    /// What that replay takes for granted.
    pub assumes: Option<String>,
    /// What that replay gave: success, or the next obstacle.
    pub outcome: Option<String>,
}

impl Fix {
    pub fn new(summary: impl Into<String>, commands: impl IntoIterator<Item = String>) -> Self {
        Fix {
            summary: summary.into(),
            commands: commands.into_iter().collect(),
            ..Fix::default()
        }
    }
}

/// A requested name, with the address type under which each object lists it.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NameComparison {
    pub name: String,
    /// An address type, `missing`, or null if the object is not in the input.
    pub machine: Option<String>,
    pub node: Option<String>,
    pub in_current_certificate: Option<bool>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ApprovalAdvice {
    pub safety: Safety,
    pub lasts: Option<bool>,
    pub summary: String,
    /// Commands that find the node's newest CSR on the live cluster and show it. They change nothing.
    pub inspect: Vec<String>,
    /// The command that approves that one CSR; null where that is unsafe.
    pub approve: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Link {
    pub object: String,
    pub holds: String,
    pub broken: bool,
}
