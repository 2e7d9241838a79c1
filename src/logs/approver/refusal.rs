//! Why the approver refuses a CSR: the vocabulary that its log and the replay share.

use jiff::Timestamp;

use crate::cluster::names::short_name;
use crate::cluster::{San, SanKind, parse_ip};
use crate::finding::{Reason, before_first_secret};
use crate::logs::line::between;

/// The rule at which the approver stops, with the values that it compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    OtherSigner,
    OtherRequester,
    TooManyPending {
        pending: usize,
        limit: usize,
    },
    /// The log's own error is not kept.
    Unparsable,
    /// The approver stops at the first fault. The request may have more.
    Invalid(Malformation),
    ClientFlowDisabled,
    NotBootstrapper,
    NodeExists,
    NoMachineByName,
    NoMachineByNodeRef,
    MachineHasNode,
    /// The window is open at both ends.
    OutsideWindow {
        created: Timestamp,
        opens: Timestamp,
        closes: Timestamp,
    },
    /// `listed` are the Machine's names, or its addresses, whichever `san` is.
    NotOnMachine {
        san: San,
        /// False if a person has written something else in the place of the list.
        is_list_known: bool,
        listed: Box<[String]>,
    },
}

/// A way in which a request differs from a kubelet's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformation {
    Requester,
    Groups,
    Usages,
    CommonName,
    EmptyNodeName,
    Organization,
    /// A client request with names or addresses, or a serving request with e-mail addresses or
    /// URIs.
    Names,
    /// Only the log tells this apart: another component's client request, which old releases judge
    /// too.
    OtherComponent,
}

impl Malformation {
    /// As a clause about the request.
    pub fn describe(self) -> &'static str {
        match self {
            Malformation::Requester => "its requester does not fit its signer",
            Malformation::Groups => "its groups are not a kubelet's",
            Malformation::Usages => "this release does not accept its usages",
            Malformation::CommonName => "its common name is not the requesting node's",
            Malformation::EmptyNodeName => "its common name has no node name",
            Malformation::Organization => "its organization is not exactly system:nodes",
            Malformation::Names => "it has a name of the wrong type",
            Malformation::OtherComponent => "it is another component's request",
        }
    }
}

/// The log's words for each malformation. Releases differ in the case of the first letter.
const MALFORMATIONS: &[(&str, Malformation)] = &[
    ("oo few groups", Malformation::Groups),
    ("not in \"system:authenticated\"", Malformation::Groups),
    ("Not in system:authenticated", Malformation::Groups),
    ("oo few usages", Malformation::Usages),
    ("issing usages", Malformation::Usages),
    ("ismatched CommonName", Malformation::CommonName),
    ("doesn't include system:nodes", Malformation::Organization),
    ("has empty node name", Malformation::EmptyNodeName),
];

/// A refusal as one log line words it.
pub(super) struct Worded<'a> {
    pub refusal: Refusal,
    /// The node, if the line names it.
    pub node: Option<&'a str>,
}

impl Refusal {
    /// Releases without the signer filter refuse other components' CSRs in these ways all day long.
    pub fn is_routine(&self) -> bool {
        matches!(
            self,
            Refusal::OtherSigner
                | Refusal::OtherRequester
                | Refusal::NotBootstrapper
                | Refusal::Invalid(Malformation::OtherComponent)
        )
    }

    pub fn reason(&self) -> Reason {
        match self {
            Refusal::OtherSigner => Reason::OtherSigner,
            Refusal::OtherRequester => Reason::OtherRequester,
            Refusal::TooManyPending { .. } => Reason::TooManyPending,
            Refusal::Unparsable => Reason::UnparsableRequest,
            Refusal::Invalid(_) => Reason::InvalidRequest,
            Refusal::ClientFlowDisabled => Reason::ClientFlowDisabled,
            Refusal::NotBootstrapper => Reason::NotBootstrapper,
            Refusal::NodeExists => Reason::NodeExists,
            Refusal::NoMachineByName | Refusal::NoMachineByNodeRef => Reason::NoMachine,
            Refusal::MachineHasNode => Reason::MachineHasNode,
            Refusal::OutsideWindow { .. } => Reason::OutsideTimeWindow,
            Refusal::NotOnMachine { san, .. } if san.kind == SanKind::Ip => Reason::IpNotInMachine,
            Refusal::NotOnMachine { .. } => Reason::DnsNotInMachine,
        }
    }

    pub fn is_no_machine(&self) -> bool {
        self.reason() == Reason::NoMachine
    }

    /// The Machine is known to have no name or address of the refused kind.
    pub fn has_empty_list(&self) -> bool {
        matches!(self, Refusal::NotOnMachine { listed, is_list_known: true, .. } if listed.is_empty())
    }

    /// The Machine is tried after renewal, so such a refusal shows that renewal failed too.
    pub fn is_by_machine_check(&self) -> bool {
        matches!(
            self,
            Refusal::NoMachineByNodeRef | Refusal::NotOnMachine { .. }
        )
    }

    /// Reads the wording of any release.
    pub(super) fn parse(why: &str) -> Option<Worded<'_>> {
        about_a_node(why).or_else(|| {
            Some(Worded {
                refusal: about_the_request(why)?,
                node: None,
            })
        })
    }
}

/// The refusals whose wording may name the node.
fn about_a_node(why: &str) -> Option<Worded<'_>> {
    let has = |text: &str| why.contains(text);
    let word_after = |text: &str| {
        why.split_once(text)?
            .1
            .split([' ', ',', '"'])
            .find(|word| !word.is_empty())
    };
    let worded = |refusal, node| Some(Worded { refusal, node });
    if has("' not in machine addresses") {
        worded(not_on_machine(why, SanKind::Ip)?, None)
    } else if has("' not in machine names") {
        worded(not_on_machine(why, SanKind::Dns)?, None)
    } else if has("No target machine") {
        worded(Refusal::NoMachineByNodeRef, word_after("for node"))
    } else if has("nable to find machine for node") {
        worded(Refusal::NoMachineByNodeRef, None)
    } else if has("failed to find machine") {
        worded(
            Refusal::NoMachineByName,
            word_after("for node").or(word_after("matching")),
        )
    } else if has("already has node ref") {
        // From 4.10 the line prints the whole reference in place of the node's name.
        worded(
            Refusal::MachineHasNode,
            between(why, ",Name:", ",").or(word_after("for node")),
        )
    } else if why.starts_with("node ") && has(" already exists") {
        worded(Refusal::NodeExists, word_after("node"))
    } else {
        None
    }
}

fn about_the_request(why: &str) -> Option<Refusal> {
    let has_any = |texts: &[&str]| texts.iter().any(|text| why.contains(text));
    if has_any(&["not in range ("]) {
        window(why)
    } else if has_any(&["too many recent pending CSRs", "Max pending allowed"]) {
        limit(why)
    } else if has_any(&["the flow is disabled"]) {
        Some(Refusal::ClientFlowDisabled)
    } else if has_any(&["has wrong user", "valid node bootstrapper"]) {
        Some(Refusal::NotBootstrapper)
    } else if has_any(&["Failed to parse csr", "error parsing request CSR"]) {
        Some(Refusal::Unparsable)
    } else if has_any(&[
        "unsupported signerName",
        "not permitted to approve requests",
    ]) {
        Some(Refusal::OtherSigner)
    } else if has_any(&[
        "Ignoring csr because",
        "a node serving cert",
        "match expected prefix",
    ]) || why == "Empty name"
    {
        Some(Refusal::OtherRequester)
    } else {
        let (_, malformation) = MALFORMATIONS
            .iter()
            .find(|(words, _)| why.contains(words))?;
        let is_foreign = has_any(&["client auth", "system:ovn-node", "system:multus"]);
        Some(Refusal::Invalid(if is_foreign {
            Malformation::OtherComponent
        } else {
            *malformation
        }))
    }
}

/// `IP address 'A' not in machine addresses: B C`, and the same for names.
fn not_on_machine(why: &str, kind: SanKind) -> Option<Refusal> {
    let lead = if kind == SanKind::Ip {
        "IP address '"
    } else {
        "DNS name '"
    };
    let san = San::new(kind, between(why, lead, "' not in")?);
    let (_, list) = why.split_once("' not in machine ")?.1.split_once(':')?;
    let words: Vec<&str> = before_first_secret(list).split_whitespace().collect();
    // In a ticket, prose may follow on the same line. The list ends at punctuation, or at a word
    // that is no entry.
    let mut listed = Vec::new();
    for word in &words {
        let mut entry = word
            .split("</")
            .next()
            .unwrap_or(word)
            .trim_end_matches(['"', '\'', ']', ')', '}', '`', '*', '|', ',', ';', '!', '?']);
        if kind == SanKind::Ip {
            entry = entry.trim_end_matches('.');
        }
        let is_entry = if kind == SanKind::Ip {
            is_address(entry)
        } else {
            is_host_name(entry, &words, &san.value)
        };
        if !is_entry {
            break;
        }
        listed.push(entry.to_owned());
        if entry != *word {
            break;
        }
    }
    let is_punctuation = |word: &&str| word.chars().all(|c| r#""'\])}`,;"#.contains(c));
    Some(Refusal::NotOnMachine {
        san,
        is_list_known: !listed.is_empty() || words.first().is_none_or(is_punctuation),
        listed: listed.into(),
    })
}

/// An address as a Machine may write it, or as must-gather-clean and Insights mask it.
fn is_address(word: &str) -> bool {
    let address = word.split(['/', '%']).next().unwrap_or(word);
    let is_dotted_quad = address
        .split('.')
        .filter(|part| part.parse::<u16>().is_ok() || part.starts_with('x'))
        .count()
        == 4;
    parse_ip(address).is_some() || is_dotted_quad || word.starts_with("x-ipv")
}

/// A word of letters alone may be prose. It counts if it stands alone, or if it is the start of
/// another name.
fn is_host_name(word: &str, words: &[&str], requested: &str) -> bool {
    let name = word.trim_end_matches('.');
    if name.is_empty()
        || !name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || ".-_:<>".contains(c))
    {
        return false;
    }
    let others = words.iter().chain([&requested]);
    let namesakes = others
        .filter(|other| short_name(other).eq_ignore_ascii_case(name))
        .count();
    !name.chars().all(|c| c.is_ascii_alphabetic()) || words.len() == 1 || namesakes > 1
}

fn window(why: &str) -> Option<Refusal> {
    let time =
        |text: &str| Timestamp::strptime("%Y-%m-%d %H:%M:%S %z", text.rsplit_once(' ')?.0).ok();
    let (opens, closes) = between(why, "not in range (", ")")?.split_once(", ")?;
    let created = time(between(why, "creation time ", " not in range")?)?;
    Some(Refusal::OutsideWindow {
        created,
        opens: time(opens)?,
        closes: time(closes)?,
    })
}

fn limit(why: &str) -> Option<Refusal> {
    let number = |label: &str| {
        why.split_once(label)?
            .1
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let pending = number("Pending CSRs: ").or_else(|| number("CSRs seen: "))?;
    // 4.1 does not print its limit, which was fixed.
    Some(Refusal::TooManyPending {
        pending,
        limit: number("Max pending allowed: ").unwrap_or(100),
    })
}

#[cfg(test)]
mod tests {
    use super::Refusal;

    fn listed(why: &str) -> String {
        match Refusal::parse(why).unwrap().refusal {
            Refusal::NotOnMachine { listed, .. } => listed.join(" "),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn prose_after_the_addresses_is_no_address() {
        for (rest, addresses) in [
            ("10.0.0.5 exactly as before", "10.0.0.5"),
            ("10.0.0.5 fd00::5. 2 days now", "10.0.0.5 fd00::5"),
            ("10.0.0.5, 10.0.0.6 is another host", "10.0.0.5"),
            (
                "FD00:0::5/64 x-ipv4-0000000001-x 4.12 too",
                "FD00:0::5/64 x-ipv4-0000000001-x",
            ),
            ("and nothing else", ""),
        ] {
            assert_eq!(
                listed(&format!(
                    "IP address '10.9.9.9' not in machine addresses: {rest}"
                )),
                addresses
            );
        }
    }

    #[test]
    fn prose_after_the_names_is_no_name() {
        for (rest, names) in [
            ("w0 and we do not know why", "w0"),
            ("alpha", "alpha"),
            (
                "alpha alpha.example.net. since Monday",
                "alpha alpha.example.net.",
            ),
            ("Beta which is odd", "Beta"),
            ("w0.example.net, w1 is fine", "w0.example.net"),
            ("and that is all", ""),
        ] {
            assert_eq!(
                listed(&format!(
                    "DNS name 'beta.example.com' not in machine names: {rest}"
                )),
                names
            );
        }
    }
}
