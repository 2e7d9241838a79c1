//! Finds the approver's messages in a sentence that quotes them.

/// How the reasons begin that are the approver's wherever they stand.
const BARE_REASONS: &[&str] = &[
    "IP address '",
    "DNS name '",
    "No target machine for node",
    "failed to find machine ",
    "Pending CSRs: ",
];

/// The text from the first of `leads` on.
fn starting_at<'a>(text: &'a str, leads: &[&str]) -> Option<&'a str> {
    let start = leads
        .iter()
        .filter(|lead| text.contains(**lead))
        .filter_map(|lead| text.find(lead))
        .min()?;
    Some(&text[start..])
}

/// A refusal's reason, with whatever follows it.
pub fn bare_reason(text: &str) -> Option<&str> {
    starting_at(text, BARE_REASONS)
}

/// The stretches that may be a message. One that names its CSR comes first.
pub fn messages(line: &str) -> impl Iterator<Item = &str> {
    let quoted = |leads: &[&str]| starting_at(line, leads).and_then(|rest| rest.split('`').next());
    let named = quoted(&["CSR csr-", "csr-"])
        .filter(|text| text.contains(": ") || text.ends_with(" approved"));
    named.into_iter().chain(quoted(BARE_REASONS))
}
