//! A running server's failures to fetch an issuer's discovery document.

use crate::logs::line::between;
use crate::logs::quote::{Quote, RawLine};

/// How the server's message begins. It repeats every ten seconds.
pub(super) const LEAD: &str = "oidc authenticator: initializing plugin: ";

/// The latest run of failures with one issuer.
#[derive(Clone, Debug)]
pub struct IssuerFailure {
    /// Without a final slash. `None` if the message does not name it.
    pub issuer: Option<String>,
    pub error: IssuerError,
    pub first: Quote,
    pub last: Quote,
}

/// Why the server cannot use an issuer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IssuerError {
    Expired,
    Untrusted,
    /// The issuer reports another URL for itself.
    Mismatch,
    Unreachable,
}

impl IssuerFailure {
    const MOST_ISSUERS: usize = 256;

    /// `why` is the message after `LEAD`.
    pub(super) fn record(failures: &mut Vec<IssuerFailure>, why: &str, line: RawLine) {
        let issuer = between(why, "Get \"", "/.well-known").or(between(why, "expected \"", "\""));
        let error = if why.contains("certificate has expired") {
            IssuerError::Expired
        } else if why.contains("x509: ") {
            IssuerError::Untrusted
        } else if why.contains("did not match the issuer") {
            IssuerError::Mismatch
        } else {
            IssuerError::Unreachable
        };
        let new = || IssuerFailure {
            issuer: issuer.map(String::from),
            error,
            first: Quote::new(line),
            last: Quote::new(line),
        };
        let has_room = failures.len() < Self::MOST_ISSUERS;
        match failures
            .iter_mut()
            .find(|known| known.issuer.as_deref() == issuer)
        {
            Some(known) if known.error == error => known.last.advance(line),
            Some(known) => *known = new(),
            None if has_room => failures.push(new()),
            None => {}
        }
    }

    /// The end of the message, after the request that failed.
    pub fn detail(&self) -> &str {
        let message = self.last.message();
        match message
            .split_once("openid-configuration\": ")
            .or(message.split_once(LEAD))
        {
            Some((_, detail)) => detail,
            None => message,
        }
    }
}
