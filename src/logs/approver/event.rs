//! One message of the approver, in the wording of any release.

use crate::logs::line::{between, unquote};
use std::borrow::Cow;

/// What one message means.
#[derive(Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// Up to 4.7 there is one worker, so a new attempt also ends the last.
    Attempt {
        csr: &'a str,
        is_alone: bool,
    },
    Approved(&'a str),
    /// Text about a CSR that may be a refusal.
    Remark {
        csr: Option<&'a str>,
        why: &'a str,
    },
    /// The same, from a line that only repeats an earlier one.
    Echo {
        csr: &'a str,
        why: Cow<'a, str>,
    },
    AttemptEnded(&'a str),
    Dropped(&'a str),
    Dialling {
        node: &'a str,
        ip: &'a str,
    },
    DialFailed(&'a str),
    NoKubeletCa,
    FoundCertificate(&'a str),
    /// The names in the kubelet's certificate, and those in the request.
    Sans {
        current: &'a str,
        requested: &'a str,
    },
    TryingMachine(&'a str),
    ClientFlowDisabled(bool),
    Leading,
    Stuck(Trouble),
}

/// What keeps the approver from judging CSRs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    CannotList,
    /// This also happens whenever the API is briefly away, and the next success is not logged.
    CannotReadLease,
    LostLease,
    ManagerFailed,
}

/// Why the approver got no usable certificate from a kubelet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialFailure {
    /// The kubelet's port does not answer the approver.
    Unreachable,
    /// The approver has no CA to verify a kubelet with, so it does not dial.
    NoKubeletCa,
    /// The kubelet has no serving certificate.
    NoCertificate,
    /// The certificate is expired, is from another CA, or lacks the dialled address.
    InvalidCertificate,
    /// Another error, or one that could not be tied to the node.
    Other,
}

impl DialFailure {
    pub(super) fn parse(why: &str) -> Self {
        if ["connection refused", "timeout", "no route"]
            .iter()
            .any(|words| why.contains(words))
        {
            DialFailure::Unreachable
        } else if why.contains("tls: internal error") {
            DialFailure::NoCertificate
        } else if why.contains("x509: ") {
            DialFailure::InvalidCertificate
        } else {
            DialFailure::Other
        }
    }
}

impl<'a> Event<'a> {
    pub fn parse(message: &'a str) -> Option<Self> {
        let after = |lead: &str| message.strip_prefix(lead);
        // Nearly all of a long log is decided by the first letter and one comparison.
        let known = match message.as_bytes().first()? {
            b'R' => after("Reconciling CSR: ").map(|csr| Event::Attempt {
                csr,
                is_alone: false,
            }),
            b'r' => after("retrieving serving cert from ").and_then(dialling),
            b'F' => after("Found existing serving cert for ")
                .map(Event::FoundCertificate)
                .or_else(|| {
                    after("Falling back to machine-api authorization for ")
                        .map(Event::TryingMachine)
                })
                .or_else(|| {
                    after("Failed to retrieve current serving cert: ").map(Event::DialFailed)
                }),
            b'C' if message.starts_with("Could not use ") => return None,
            b'C' => after("Current SAN Values: [")
                .and_then(sans)
                .or_else(|| after("CSR ").and_then(before_4_8)),
            b'E' => after("Error syncing csr ").and_then(sync_error),
            b'D' => after("Dropping CSR \"")
                .and_then(|rest| Some(Event::Dropped(rest.split_once('"')?.0))),
            b'&' => Some(Event::Remark {
                csr: None,
                why: message,
            }),
            _ => None,
        };
        known
            .or_else(|| about_a_csr(message))
            .or_else(|| rare(message))
    }
}

fn dialling(rest: &str) -> Option<Event<'_>> {
    let space = rest.bytes().position(|byte| byte == b' ')?;
    let ip = rest[space + 1..]
        .rsplit_once(':')?
        .0
        .trim_matches(['(', '[', ']']);
    Some(Event::Dialling {
        node: &rest[..space],
        ip,
    })
}

fn sans(rest: &str) -> Option<Event<'_>> {
    let (current, rest) = rest.split_once(']')?;
    Some(Event::Sans {
        current,
        requested: rest.strip_prefix(", CSR SAN Values: [")?.split_once(']')?.0,
    })
}

fn before_4_8(rest: &str) -> Option<Event<'_>> {
    let (csr, what) = rest.split_once(' ')?;
    match what {
        "added" => Some(Event::Attempt {
            csr,
            is_alone: true,
        }),
        "approved" | "is already approved" => Some(Event::Approved(csr)),
        _ => what
            .strip_prefix("not authorized: ")
            .map(|why| Event::Remark {
                csr: Some(csr),
                why,
            }),
    }
}

fn sync_error(rest: &str) -> Option<Event<'_>> {
    let (csr, why) = rest.split_once(": ")?;
    Some(if why.starts_with("failed to list") {
        Event::Stuck(Trouble::CannotList)
    } else {
        Event::Echo {
            csr,
            why: why.into(),
        }
    })
}

/// `NAME: text`, from 4.8.
fn about_a_csr(message: &str) -> Option<Event<'_>> {
    let space = message.bytes().position(|byte| byte == b' ')?;
    let csr = message[..space]
        .strip_suffix(':')
        .filter(|name| name.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit()))
        // Every client of the API writes `k8s.io/…/factory.go:134: Failed to list …`.
        .filter(|name| !name.contains('/') && !name.contains(".go:"))?;
    Some(match &message[space + 1..] {
        "CSR does not appear to be client csr" => Event::Attempt {
            csr,
            is_alone: false,
        },
        "CSR not authorized" => Event::AttemptEnded(csr),
        "CSR is already approved" => Event::Approved(csr),
        why if why.starts_with("Failed to list ") || why.starts_with("failed to list ") => {
            Event::Stuck(Trouble::CannotList)
        }
        why => Event::Remark {
            csr: Some(csr),
            why,
        },
    })
}

fn rare(message: &str) -> Option<Event<'_>> {
    let has = |text: &str| message.contains(text);
    let starts = |text: &str| message.starts_with(text);
    let is_about_lease = has("machine-approver-leader") || has("machine-approver-capi-leader");
    if starts("\"Reconciler error\"") {
        let why = unquote(message.split_once("err=")?.1);
        Some(Event::Echo {
            csr: between(message, " name=\"", "\"")?,
            why: why.into(),
        })
    } else if starts("Pending CSRs: ")
        || starts("ignoring all CSRs")
        || starts("error parsing request CSR")
    {
        Some(Event::Remark {
            csr: None,
            why: message,
        })
    } else if starts("failed to get kubelet CA") {
        Some(Event::NoKubeletCa)
    } else if starts("machine approver config: ") {
        Some(Event::ClientFlowDisabled(has("Disabled:true")))
    } else if starts("unable to run the manager") {
        Some(Event::Stuck(Trouble::ManagerFailed))
    } else if starts("Starting Machine Approver")
        || (is_about_lease && has("uccessfully acquired lease"))
    {
        Some(Event::Leading)
    } else if is_about_lease && has("ailed to renew lease") {
        Some(Event::Stuck(Trouble::LostLease))
    } else if is_about_lease && has("rror retrieving ") {
        Some(Event::Stuck(Trouble::CannotReadLease))
    } else {
        None
    }
}
