//! The one list of a finding's sections. Markdown, the reply and the page only give it their markup.

use std::collections::BTreeMap;

use super::prose::{self, Cells, Length};
use crate::cluster::Kind;
use crate::finding::{Bug, Finding, Place, Step, Text, Untrusted, text};

/// A finding's own sentences name up to this many subjects.
const NAMED_IN_A_SENTENCE: usize = 4;

/// Whom the text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Engineer,
    /// A customer is told nothing of mgwhy's methods, and no path.
    Customer,
}

/// A heading with at least one block.
pub struct Section<'a> {
    pub heading: Heading,
    pub blocks: Vec<Block<'a>>,
}

/// What a section is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Caution,
    Why,
    Affected,
    Impact,
    Fix,
    /// There is nothing to do but to collect more data.
    Next,
    Verify,
    Approval,
    Bugs,
    Evidence,
}

/// A part of a section.
pub enum Block<'a> {
    Paragraph(Text),
    Table(Cells),
    /// A numbered list.
    Steps(&'a [Step]),
    Step(&'a Step),
    Bugs(&'a [Bug]),
    Places(&'a [Place]),
}

impl Heading {
    pub fn name(self, reader: Reader) -> &'static str {
        match (self, reader) {
            (Heading::Caution, _) => "Important",
            (Heading::Why, _) => "Why",
            (Heading::Affected, _) => "Affected",
            (Heading::Impact, _) => "Impact",
            (Heading::Fix | Heading::Next, Reader::Customer) => "What to do",
            (Heading::Fix, Reader::Engineer) => "Fix",
            (Heading::Next, Reader::Engineer) => "Next",
            (Heading::Verify, Reader::Customer) => "How to verify",
            (Heading::Verify, Reader::Engineer) => "Verify",
            (Heading::Approval, _) => "Manual approval",
            (Heading::Bugs, Reader::Customer) => "Related bugs",
            (Heading::Bugs, Reader::Engineer) => "Bugs",
            (Heading::Evidence, _) => "Evidence",
        }
    }
}

pub fn of(finding: &Finding, reader: Reader) -> Vec<Section<'_>> {
    let paragraphs = |texts: Vec<Text>| texts.into_iter().map(Block::Paragraph).collect();
    let fix_heading = if finding.fix.only_collects() {
        Heading::Next
    } else {
        Heading::Fix
    };
    let mut sections = Vec::new();
    let mut add = |heading, blocks: Vec<_>| {
        if !blocks.is_empty() {
            sections.push(Section { heading, blocks });
        }
    };
    add(
        Heading::Caution,
        paragraphs(prose::cautions(finding, Length::Whole)),
    );
    add(Heading::Why, why(finding, reader));
    add(Heading::Affected, paragraphs(affected(finding)));
    add(
        Heading::Impact,
        paragraphs(vec![finding.impact.summary.clone()]),
    );
    add(fix_heading, fix(finding, reader));
    add(
        Heading::Verify,
        finding.verify.iter().map(Block::Step).collect(),
    );
    if reader == Reader::Engineer {
        let advice = prose::approval(finding).cloned();
        add(Heading::Approval, paragraphs(advice.into_iter().collect()));
    }
    if !finding.bugs.is_empty() {
        add(Heading::Bugs, vec![Block::Bugs(&finding.bugs)]);
    }
    if reader == Reader::Engineer {
        let chain = prose::chain(finding).map(Block::Table);
        let places = Block::Places(finding.places());
        add(
            Heading::Evidence,
            chain.into_iter().chain([places]).collect(),
        );
    }
    sections
}

fn why(finding: &Finding, reader: Reader) -> Vec<Block<'_>> {
    let mut sentences = prose::why(finding, Length::Whole);
    let mut names = None;
    if reader == Reader::Engineer {
        sentences.extend(prose::remarks(finding));
        names = prose::names(prose::requested_names(finding));
    }
    let mut blocks = Vec::new();
    if !sentences.is_empty() {
        blocks.push(Block::Paragraph(Text::join(&sentences, " ")));
    }
    blocks.extend(names.map(Block::Table));
    blocks
}

/// Every node, and the other subjects where the finding's sentences name only some. CSRs are left out, since their names
/// change every 15 minutes.
fn affected(finding: &Finding) -> Vec<Text> {
    let mut by_kind: BTreeMap<&str, Vec<&Untrusted>> = BTreeMap::new();
    for subject in &finding.subjects {
        by_kind.entry(subject.kind).or_default().push(&subject.name);
    }
    by_kind.retain(|kind, names| {
        *kind == Kind::Node.name()
            || (*kind != Kind::Csr.name() && names.len() > NAMED_IN_A_SENTENCE)
    });
    let sentence = |(kind, names): (&str, Vec<&Untrusted>)| {
        let lead = match names.len() {
            1 => text!("{}", kind),
            count => text!("{} {}s:", count, kind),
        };
        prose::listing(lead, &names, Length::Whole)
    };
    by_kind.into_iter().map(sentence).collect()
}

fn fix(finding: &Finding, reader: Reader) -> Vec<Block<'_>> {
    let fix = &finding.fix;
    if fix.steps.is_empty() {
        return Vec::new();
    }
    let sequel = match reader {
        Reader::Engineer => prose::trial(fix),
        Reader::Customer if fix.only_collects() => {
            Some("Then attach the result to this case.".into())
        }
        Reader::Customer => None,
    };
    let mut blocks = vec![Block::Steps(&fix.steps)];
    blocks.extend(sequel.map(Block::Paragraph));
    blocks
}
