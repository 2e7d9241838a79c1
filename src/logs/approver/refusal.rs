//! Why the approver refuses a CSR: the vocabulary that its log and the replay share.

use crate::cluster::San;
use crate::logs::line::between;
use crate::report::{Reason, SanKind};
use jiff::Timestamp;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    OtherSigner,
    OtherRequester,
    TooManyPending {
        pending: usize,
        limit: usize,
    },
    Unparsable(String),
    Invalid(String),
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
        listed: Vec<String>,
    },
}

impl Refusal {
    pub fn reason(&self) -> Reason {
        match self {
            Refusal::OtherSigner => Reason::OtherSigner,
            Refusal::OtherRequester => Reason::OtherRequester,
            Refusal::TooManyPending { .. } => Reason::TooManyPending,
            Refusal::Unparsable(_) => Reason::UnparsableRequest,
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

    /// The Machine is tried after renewal, so such a refusal shows that renewal failed too.
    pub fn is_by_machine_check(&self) -> bool {
        matches!(
            self,
            Refusal::NoMachineByNodeRef | Refusal::NotOnMachine { .. }
        )
    }

    /// Reads the wording of any release; gives the node too where the text names it.
    pub(super) fn parse(why: &str) -> Option<(Refusal, Option<&str>)> {
        let has = |text: &str| why.contains(text);
        let word_after = |text: &str| {
            why.split_once(text)?
                .1
                .split([' ', ',', '"'])
                .find(|word| !word.is_empty())
        };
        let missing = |kind, start, list| {
            let listed = why.split_once(list)?.1.split_once(':')?.1;
            // In a ticket, prose may follow on the same line.
            let is_entry = |word: &&str| {
                kind == SanKind::Dns
                    || word.contains(|c: char| c.is_ascii_digit() || c == ':' || c == 'x')
            };
            let listed = listed
                .split_whitespace()
                .map(|word| word.trim_end_matches(['"', ']']))
                .take_while(is_entry)
                .map(String::from)
                .collect();
            Some((
                Refusal::NotOnMachine {
                    san: San::new(kind, between(why, start, "' not in")?),
                    listed,
                },
                None,
            ))
        };
        let malformed = [
            "oo few groups",
            "oo few usages",
            "issing usages",
            "ismatched CommonName",
            "doesn't include system:nodes",
            "not in \"system:authenticated\"",
            "Not in system:authenticated",
            "has empty node name",
        ];

        Some(match () {
            () if has("' not in machine addresses") => {
                missing(SanKind::Ip, "IP address '", "not in machine addresses")?
            }
            () if has("' not in machine names") => {
                missing(SanKind::Dns, "DNS name '", "not in machine names")?
            }
            () if has("No target machine") => (Refusal::NoMachineByNodeRef, word_after("for node")),
            () if has("nable to find machine for node") => (Refusal::NoMachineByNodeRef, None),
            () if has("failed to find machine") => (
                Refusal::NoMachineByName,
                word_after("for node").or(word_after("matching")),
            ),
            () if has("already has node ref") => (
                Refusal::MachineHasNode,
                between(why, ",Name:", ",").or(word_after("for node")),
            ),
            () if why.starts_with("node ") && has(" already exists") => {
                (Refusal::NodeExists, word_after("node"))
            }
            () if has("not in range (") => (window(why)?, None),
            () if has("too many recent pending CSRs") || has("Max pending allowed") => {
                (limit(why)?, None)
            }
            () if has("the flow is disabled") => (Refusal::ClientFlowDisabled, None),
            () if has("has wrong user") || has("valid node bootstrapper") => {
                (Refusal::NotBootstrapper, None)
            }
            () if has("Failed to parse csr") || has("error parsing request CSR") => {
                (Refusal::Unparsable(detail(why)), None)
            }
            () if has("unsupported signerName") || has("not permitted to approve requests") => {
                (Refusal::OtherSigner, None)
            }
            () if has("Ignoring csr because")
                || has("a node serving cert")
                || has("match expected prefix")
                || why == "Empty name" =>
            {
                (Refusal::OtherRequester, None)
            }
            () if malformed.iter().any(|text| has(text)) => (Refusal::Invalid(detail(why)), None),
            () => return None,
        })
    }
}

fn detail(why: &str) -> String {
    ["cannot approve: ", "parse csr: ", "request CSR: "]
        .iter()
        .find_map(|lead| why.split_once(lead))
        .map_or(why, |(_, rest)| rest)
        .into()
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
