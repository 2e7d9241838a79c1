//! The sentences and cells about one finding or node that several formats share.

use crate::checks::csr::{CsrRow, NodeRow};
use crate::finding::{
    Action, Exhibit, Finding, Fix, Gap, Link, Listed, NameRow, Safety, Site, Step, Text, Untrusted,
    Word, text, words,
};
use jiff::Timestamp;
use std::cmp::Reverse;

/// How a user of mgwhy gets the script for a step that approves.
pub const APPROVAL_HINT: &str = "--approval-script prints a script for this.";

/// A table whose cells are not yet escaped.
pub struct Cells {
    pub heading: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Cells {
    /// Leaves out the columns in which no cell is known.
    fn new<const N: usize>(heading: [&'static str; N], rows: Vec<[Option<String>; N]>) -> Self {
        let is_known = |column: &usize| rows.iter().any(|row| row[*column].is_some());
        let columns: Vec<usize> = (0..N).filter(is_known).collect();
        let cells = |row: &[Option<String>; N]| {
            let cell = |column: &usize| row[*column].clone().unwrap_or("-".into());
            columns.iter().map(cell).collect()
        };
        Cells {
            heading: columns.iter().map(|column| heading[*column]).collect(),
            rows: rows.iter().map(cells).collect(),
        }
    }
}

/// `4 serving CSRs pending since 2022-09-02 11:01 UTC.`
pub fn extent(finding: &Finding) -> Option<Text> {
    match (&finding.extent, finding.since.map(words::time)) {
        (Some(extent), Some(since)) => Some(text!("{} since {}.", extent, since)),
        (Some(extent), None) => Some(text!("{}.", extent)),
        (None, Some(since)) if finding.is_problem() => Some(text!("Since {}.", since)),
        (None, _) => None,
    }
}

/// The finding as a paragraph that stands alone.
pub fn summary(finding: &Finding) -> Text {
    let mut sentences = vec![text!("{}.", finding.headline)];
    sentences.extend(extent(finding));
    sentences.extend(finding.caution.clone());
    sentences.extend(finding.details.iter().chain(&finding.remarks).cloned());
    Text::join(&sentences, " ")
}

/// A step's text, with where it runs unless that is where the step `before` it ran.
pub fn step(step: &Step, before: Option<&Step>) -> Text {
    let mut sentences = vec![step.text.clone()];
    let is_same_site = before.is_some_and(|before| before.site == step.site);
    if let Some(site) = step.site
        && !is_same_site
    {
        let verb = if step.action.is_some() { "Run" } else { "Do" };
        let place = match site {
            Site::Management => "the management cluster",
            Site::Guest => "the hosted cluster",
            Site::Node => "the node",
        };
        sentences.push(text!("{} this on {}.", verb, place));
    }
    let commands = match &step.action {
        Some(Action::Run(command) | Action::Collect(command)) => vec![command],
        Some(Action::Confirm { show, run, .. }) => vec![show, run],
        Some(Action::ApprovalScript) | None => Vec::new(),
    };
    let mut all_words = commands.iter().flat_map(|command| command.as_words());
    if all_words.any(|word| matches!(word, Word::Placeholder(_))) {
        sentences.push("Replace the words in capitals.".into());
    }
    Text::join(&sentences, " ")
}

/// What came of trying the fix on a copy of the input.
pub fn trial(fix: &Fix) -> Option<Text> {
    let trial = fix.trial.as_ref()?;
    Some(match &trial.assumes {
        Some(assumption) => text!("Simulated: if {}, {}.", assumption, trial.outcome),
        None => text!("Simulated: {}.", trial.outcome),
    })
}

/// Whether a person may approve the CSR that the finding describes.
pub fn approval(finding: &Finding) -> Option<&Text> {
    match &finding.exhibit {
        Some(Exhibit::Request {
            approval: Some(advice),
            ..
        }) => Some(&advice.summary),
        _ => None,
    }
}

pub fn gap(gap: &Gap) -> Text {
    match &gap.file {
        Some(file) => text!("{}: {} {}", file, gap.what, gap.effect),
        None => text!("{} {}", gap.what, gap.effect),
    }
}

/// The gaps, with one in the place of many that differ only in their file. JSON names each file.
pub fn folded(gaps: &[Gap]) -> Vec<Gap> {
    let mut folded = Vec::new();
    for alike in gaps.chunk_by(|one, other| {
        one.file.is_some()
            && other.file.is_some()
            && one.what == other.what
            && one.effect == other.effect
    }) {
        match (&alike[0].file, alike.len()) {
            (Some(first), count @ 4..) => folded.push(Gap {
                file: Some(Untrusted::new(text!("{} and {} more", first, count - 1))),
                ..alike[0].clone()
            }),
            _ => folded.extend_from_slice(alike),
        }
    }
    folded
}

/// The different steps that would close the gaps, without those in `shown`.
pub fn collection<'a>(gaps: &'a [Gap], shown: &[&Step]) -> Vec<&'a Step> {
    let mut steps: Vec<&Step> = Vec::new();
    for step in gaps.iter().filter_map(|gap| gap.collect.as_ref()) {
        if !steps.contains(&step) && !shown.contains(&step) {
            steps.push(step);
        }
    }
    steps
}

/// The steps of the findings' fixes.
pub fn steps_of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<&'a Step> {
    findings
        .into_iter()
        .flat_map(|finding| &finding.fix.steps)
        .collect()
}

/// The requested names of the CSR that the finding describes.
pub fn requested_names(finding: &Finding) -> &[NameRow] {
    match &finding.exhibit {
        Some(Exhibit::Request { names, .. }) => names,
        _ => &[],
    }
}

/// Who lists each requested name. `None` if that is not known for any.
pub fn names<'a>(names: impl IntoIterator<Item = &'a NameRow>) -> Option<Cells> {
    let listed = |listed: &Listed| match listed {
        Listed::As {
            spelling: Some(_), ..
        } => Some("other spelling".into()),
        Listed::As { address_type, .. } => Some(address_type.to_string()),
        Listed::ByLog => Some("listed".into()),
        Listed::Missing => Some("MISSING".into()),
        Listed::Unknown => None,
    };
    let row = |name: &NameRow| {
        let mark = if name.is_ip_as_dns_name {
            " (as DNS)"
        } else {
            ""
        };
        let yes_or_no = |is_in| String::from(if is_in { "yes" } else { "no" });
        [
            Some(format!("{}{mark}", name.name)),
            listed(&name.machine),
            listed(&name.node),
            name.in_current_certificate.map(yes_or_no),
        ]
    };
    let heading = ["Requested", "Machine", "Node", "In certificate"];
    let cells = Cells::new(heading, names.into_iter().map(row).collect());
    (cells.heading.len() > 1).then_some(cells)
}

/// The way from the OIDC setting to the file.
pub fn chain(finding: &Finding) -> Option<Cells> {
    let Some(Exhibit::Chain(links)) = &finding.exhibit else {
        return None;
    };
    let row = |link: &Link| {
        let state = if link.is_broken { "BROKEN" } else { "" };
        [
            link.object.to_string(),
            link.holds.to_string(),
            state.into(),
        ]
        .map(Some)
    };
    let heading = ["From the setting to the file", "Holds", "State"];
    (!links.is_empty()).then(|| Cells::new(heading, links.iter().map(row).collect()))
}

/// Why a node's CSR must not be approved.
pub fn refusal(node: &NodeRow) -> Option<Text> {
    let request = node
        .requests
        .iter()
        .find(|request| request.safety == Safety::Unsafe)?;
    Some(text!(
        "Do not approve the {} CSR of {}. {}",
        request.purpose.name(),
        node.name,
        request.advice
    ))
}

/// The nodes with one cause in one cluster.
pub struct NodeGroup<'a> {
    pub title: Text,
    pub nodes: Vec<&'a NodeRow>,
}

impl NodeGroup<'_> {
    pub fn cells(&self) -> Cells {
        let time = |time: Timestamp| time.strftime("%Y-%m-%dT%H:%MZ").to_string();
        let row = |node: &&NodeRow| {
            [
                Some(node.name.to_string()),
                node.newest_csr.as_ref().map(ToString::to_string),
                node.pending_since.map(time),
                node.certificate_expires.map(time),
                Some(node.safety.to_string()),
            ]
        };
        let heading = [
            "Node",
            "Newest CSR",
            "Pending since",
            "Cert expires",
            "Approval",
        ];
        Cells::new(heading, self.nodes.iter().map(row).collect())
    }

    pub fn refusals(&self) -> Vec<Text> {
        self.nodes.iter().filter_map(|node| refusal(node)).collect()
    }
}

pub fn nodes_by_cause(nodes: &[NodeRow]) -> Vec<NodeGroup<'_>> {
    let key = |node: &NodeRow| (node.hosted_cluster.clone(), node.cause.code);
    let mut nodes: Vec<&NodeRow> = nodes.iter().collect();
    nodes.sort_by_cached_key(|node| key(node));
    let mut groups = Vec::new();
    for alike in nodes.chunk_by(|one, other| key(one) == key(other)) {
        let code = alike[0].cause.code;
        groups.push(NodeGroup {
            title: match &alike[0].hosted_cluster {
                Some(cluster) => text!("Nodes of {} with {}", cluster, code),
                None => text!("Nodes with {}", code),
            },
            nodes: alike.to_vec(),
        });
    }
    groups
}

/// A CSR whose rule trace is shown, and the older ones that had the same result.
pub struct Traced<'a> {
    pub csr: &'a CsrRow,
    pub alike: Vec<&'a CsrRow>,
}

/// Newest first. For a narrow question, one for each node and result; otherwise one for each cause.
pub fn traces(rows: &[CsrRow], is_narrow: bool) -> Vec<Traced<'_>> {
    let code = |row: &CsrRow| row.cause.map(|page| page.code);
    let is_alike = |one: &CsrRow, other: &CsrRow| {
        let names = |row: &CsrRow| {
            row.sans
                .iter()
                .map(|san| san.value.clone())
                .collect::<Vec<_>>()
        };
        let is_same_request =
            || one.node == other.node && one.signer == other.signer && names(one) == names(other);
        (one.state, one.reason, code(one)) == (other.state, other.reason, code(other))
            && (!is_narrow || is_same_request())
    };
    let mut rows: Vec<&CsrRow> = rows
        .iter()
        .filter(|row| is_narrow || !row.trace.is_empty())
        .collect();
    rows.sort_by_key(|row| Reverse(row.created_at));
    let mut traces: Vec<Traced> = Vec::new();
    for csr in rows {
        match traces.iter_mut().find(|traced| is_alike(traced.csr, csr)) {
            Some(traced) => traced.alike.push(csr),
            None => traces.push(Traced {
                csr,
                alike: Vec::new(),
            }),
        }
    }
    traces
}

impl Traced<'_> {
    pub fn description(&self) -> Text {
        let csr = self.csr;
        let mut sentences = vec![text!("It is {}.", csr.state)];
        sentences.extend(
            csr.reason
                .map(|reason| text!("The approver stops at {}.", reason)),
        );
        sentences.extend(
            csr.created_at
                .map(|time| text!("Created: {}.", words::time(time))),
        );
        sentences.extend(
            csr.requester
                .as_ref()
                .map(|user| text!("Requester: {}.", user)),
        );
        sentences.push(text!("Owner: {}.", csr.owner));
        if !self.alike.is_empty() {
            sentences.push(text!(
                "{} had the same result: {}.",
                words::count(self.alike.len(), "other CSR"),
                words::list(self.alike.iter().map(|row| &row.name))
            ));
        }
        Text::join(&sentences, " ")
    }

    pub fn rules(&self) -> Cells {
        let rows = self.csr.trace.iter().map(|step| {
            [
                step.rule.to_string(),
                step.outcome.to_string(),
                step.detail.to_string(),
            ]
            .map(Some)
        });
        Cells::new(["Rule", "Outcome", "Detail"], rows.collect())
    }
}
