//! The sentences and cells about one finding or gap that several formats share.

use std::fmt::Display;

use crate::finding::{
    Action, Ban, Exhibit, Finding, Fix, Gap, Link, Listed, NameRow, Site, Step, Text, Untrusted,
    Word, text, words,
};

/// How a user of mgwhy gets the script for a step that approves.
pub const APPROVAL_HINT: &str = "--approval-script prints a script for this.";

/// A table whose cells are not yet escaped.
pub struct Cells {
    pub heading: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Cells {
    /// Leaves out the columns in which no cell is known.
    pub fn new<const N: usize>(heading: [&'static str; N], rows: Vec<[Option<String>; N]>) -> Self {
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

/// How much of a list is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// A few items, and the number of the rest.
    Short,
    Whole,
}

/// `Also affected: a, b and c.`, with `Also affected:` as the `lead`.
pub fn listing<T: Display>(lead: Text, items: &[T], length: Length) -> Text {
    // `text!` would cut a long list off.
    let each: Vec<Text> = items.iter().map(|item| text!("{}", item)).collect();
    let list = match each.split_last() {
        Some((last, rest)) if length == Length::Whole && !rest.is_empty() => {
            Text::join([&Text::join(rest, ", "), last], " and ")
        }
        _ => words::list(each),
    };
    Text::join([&lead, &" ".into(), &list, &".".into()], "")
}

/// The finding as a paragraph that stands alone.
pub fn summary(finding: &Finding) -> Text {
    let mut sentences = vec![text!("{}.", finding.headline)];
    sentences.extend(extent(finding));
    sentences.extend(cautions(finding, Length::Short));
    sentences.extend(why(finding, Length::Short));
    sentences.extend(remarks(finding));
    let further: Vec<&Text> = finding.further.iter().map(|one| &one.description).collect();
    if !further.is_empty() {
        sentences.push(listing(
            "The other requests:".into(),
            &further,
            Length::Short,
        ));
    }
    Text::join(&sentences, " ")
}

/// The sentences on the root cause, and on who else has it.
pub fn why(finding: &Finding, length: Length) -> Vec<Text> {
    let mut affected: Vec<Text> = Vec::new();

    for further in &finding.further {
        let name = match (length, &further.sender) {
            (_, None) => continue,
            (Length::Whole, Some(_)) => further.description.clone(),
            (Length::Short, Some(sender)) => text!("{}", sender),
        };

        affected.push(name);
    }
    let mut sentences = finding.details.clone();
    if !affected.is_empty() {
        sentences.push(listing("Also affected:".into(), &affected, length));
    }

    sentences
}

/// The remarks that say something new.
pub fn remarks(finding: &Finding) -> impl Iterator<Item = Text> {
    let remarks = finding.remarks.iter();
    remarks
        .filter(|remark| !finding.details.contains(remark))
        .cloned()
}

/// What the reader must not do.
pub fn cautions(finding: &Finding, length: Length) -> Vec<Text> {
    let mut bans: Vec<&Ban> = finding.further.iter().flat_map(|one| &one.ban).collect();
    bans.sort_by_key(|ban| (&ban.reason, &ban.request));
    let forbid = |bans: &[&Ban]| {
        let requests: Vec<&Text> = bans.iter().map(|ban| &ban.request).collect();
        listing("Do not approve".into(), &requests, length)
    };
    let by_reason: Vec<&[&Ban]> = bans
        .chunk_by(|one, other| one.reason == other.reason)
        .collect();
    let mut cautions: Vec<Text> = finding.caution.iter().cloned().collect();
    if length == Length::Short && by_reason.len() > 1 {
        cautions.push(forbid(&bans));
        return cautions;
    }
    for alike in by_reason {
        cautions.push(Text::join([&forbid(alike), &alike[0].reason], " "));
    }
    if length == Length::Whole && !bans.is_empty() {
        cautions.push("Find out which hosts send the requests that must not be approved.".into());
    }
    cautions
}

/// The findings in their order, with those of one cause in several clusters together.
pub fn by_cause(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let mut causes: Vec<Vec<&Finding>> = Vec::new();
    for one in findings {
        match causes
            .iter_mut()
            .find(|alike| is_same_cause_elsewhere(alike, one))
        {
            Some(alike) => alike.push(one),
            None => causes.push(vec![one]),
        }
    }
    causes
}

/// Two findings of one code in one cluster have different things at fault.
fn is_same_cause_elsewhere(alike: &[&Finding], other: &Finding) -> bool {
    let is_here = |one: &&Finding| {
        (&one.hosted_cluster, &one.control_plane) == (&other.hosted_cluster, &other.control_plane)
    };
    alike[0].page.code == other.page.code && !alike.iter().any(is_here)
}

/// `clusters/demo (API down)`.
pub fn cluster_name(finding: &Finding) -> Text {
    let name = finding.hosted_cluster.clone();
    let name = name.unwrap_or(Untrusted::new("the management cluster"));
    if finding.is_api_down {
        text!("{} (API down)", name)
    } else {
        text!("{}", name)
    }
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
