//! What a kube-apiserver's log says of its start, its death and its OIDC issuers.

use super::line::{Line, Quote, Seen, between, unquote};
use crate::cluster::File;
use std::collections::BTreeMap;

pub use super::line::unescapable_part;

const MOST_ENTRIES: usize = 256;
const LONGEST_MESSAGE: usize = 64 << 10;

#[derive(Clone, Debug, Default)]
pub struct ServerLog {
    /// Empty where pasted text does not say.
    pub namespace: String,
    pub pod: String,
    pub is_previous: bool,
    pub fatal: Option<Fatal>,
    /// Pasted errors that any program might have written; they count only if their wording is the apiserver's.
    pub unattributed: Vec<Fatal>,
    /// Flags whose value is a path, by that path.
    pub path_flags: BTreeMap<String, (String, Quote)>,
    /// Failed dials, by etcd's address.
    pub etcd_dials: BTreeMap<String, Quote>,
    /// The last failure to reach each issuer.
    pub issuer_failures: BTreeMap<String, Quote>,
    /// Set while the last reload of the authentication configuration is a failed one.
    pub failed_reload: Option<Fatal>,
    /// From the control-plane operator or a condition: the CA ConfigMap lacks its key.
    pub missing_ca_key: Option<Quote>,
    pub last: Option<Quote>,
    /// Inside an `err=<` block.
    is_continuing: bool,
}

/// An error as the server worded it.
#[derive(Clone, Debug)]
pub struct Fatal {
    pub message: String,
    pub quote: Quote,
}

impl ServerLog {
    pub fn new(namespace: &str, pod: &str, is_previous: bool) -> Self {
        ServerLog {
            namespace: namespace.into(),
            pod: pod.into(),
            is_previous,
            ..ServerLog::default()
        }
    }

    /// Reads the end of a log that a container's status holds.
    pub fn of_message(message: &str) -> Self {
        let mut log = ServerLog::default();
        message
            .lines()
            .for_each(|raw| log.push_line(&File::default(), 0, raw));
        log
    }

    pub fn push_line(&mut self, file: &File, number: usize, raw: &str) {
        self.push(
            Seen {
                file,
                number,
                raw,
                was_escaped: false,
            },
            &Line::parse(raw),
        );
    }

    /// Takes a line of the control-plane operator's log, of which one message matters.
    pub fn push_operator_line(&mut self, file: &File, number: usize, raw: &str) {
        if let Some(start) = missing_ca_key(raw) {
            Quote::keep_latest(
                &mut self.missing_ca_key,
                Seen {
                    file,
                    number,
                    raw: &raw[start..],
                    was_escaped: false,
                },
            );
        }
    }

    pub fn push(&mut self, seen: Seen, line: &Line) {
        let message = line.message;
        if line.level().is_some() {
            self.is_continuing = false;
            Quote::keep_latest(&mut self.last, seen);
        }
        let error = |message: String| {
            Some(Fatal {
                message,
                quote: Quote::new(seen),
            })
        };
        let err_value = || message.split_once("err=").map(|(_, value)| unquote(value));

        if self.is_continuing {
            self.is_continuing = message.trim() != ">";
            if let Some(fatal) = self
                .fatal
                .as_mut()
                .filter(|fatal| self.is_continuing && fatal.message.len() < LONGEST_MESSAGE)
            {
                fatal.message = format!("{}\n{}", fatal.message, message.trim())
                    .trim()
                    .into();
            }
        } else if message.starts_with("\"command failed\"") {
            self.is_continuing = message.ends_with("err=<");
            self.fatal = error(
                err_value()
                    .filter(|_| !self.is_continuing)
                    .unwrap_or_default(),
            );
        } else if line.level() == Some(b'F') {
            self.fatal = error(message.into());
        } else if line.level().is_none()
            && ["Error: ", "panic: ", "fatal error: "]
                .iter()
                .any(|lead| message.starts_with(lead))
        {
            self.fatal = error(message.strip_prefix("Error: ").unwrap_or(message).into());
        } else if let Some((flag, path)) = message
            .strip_prefix("FLAG: --")
            .and_then(|flag| flag.split_once('='))
        {
            if path.starts_with("\"/") && self.path_flags.len() < MOST_ENTRIES {
                self.path_flags
                    .insert(unquote(path), (flag.into(), Quote::new(seen)));
            }
        } else if let Some(failure) =
            message.strip_prefix("oidc authenticator: initializing plugin: ")
        {
            let issuer = between(failure, "Get \"", "/.well-known").or(between(
                failure,
                "expected \"",
                "\"",
            ));
            keep_latest(&mut self.issuer_failures, issuer.unwrap_or_default(), seen);
        } else if message.starts_with("\"failed to ")
            && message.contains(" authentication config\"")
        {
            self.failed_reload = error(err_value().unwrap_or_default());
        } else if message.starts_with("\"reloaded authentication config\"") {
            self.failed_reload = None;
        } else if line.level() == Some(b'W') && message.contains("addrConn.createTransport failed")
        {
            let address =
                between(message, "Addr: \"", "\"").or(between(message, "\"Addr\": \"", "\""));
            address
                .into_iter()
                .for_each(|address| keep_latest(&mut self.etcd_dials, address, seen));
        }
    }

    pub fn push_unattributed(&mut self, seen: Seen, message: &str) {
        if self.unattributed.len() < MOST_ENTRIES {
            self.unattributed.push(Fatal {
                message: message.strip_prefix("Error: ").unwrap_or(message).into(),
                quote: Quote::new(seen),
            });
        }
    }

    pub fn says_anything(&self) -> bool {
        self.fatal.is_some()
            || !self.unattributed.is_empty()
            || self.failed_reload.is_some()
            || self.missing_ca_key.is_some()
            || !self.issuer_failures.is_empty()
    }
}

fn keep_latest(quotes: &mut BTreeMap<String, Quote>, key: &str, seen: Seen) {
    if let Some(quote) = quotes.get_mut(key) {
        quote.advance(seen);
    } else if quotes.len() < MOST_ENTRIES {
        quotes.insert(key.into(), Quote::new(seen));
    }
}

/// Where an operator's complaint about the CA ConfigMap's key begins.
pub fn missing_ca_key(text: &str) -> Option<usize> {
    if !text.contains("ca-bundle.crt") {
        return None;
    }
    let is_about_oidc = || {
        [
            "issuer certificate authority",
            "ExternalOIDC",
            "authentication config",
            "openshift-config/",
        ]
        .iter()
        .any(|lead| text.contains(lead))
    };
    let complaint = text
        .find("does not contain key")
        .or(text.find("missing or empty"))
        .filter(|_| is_about_oidc())?;
    Some(text[..complaint].rfind("configmap").unwrap_or(complaint))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fatal_error_of_several_lines_is_joined() {
        let log = ServerLog::of_message(
            "E0102 03:04:05.000000 1 run.go:74] \"command failed\" err=<\n\tstrict decoding error:\n\t  line 6: key\n \
             >\nI0102 03:04:06.000000 1 main.go:2] Termination finished\n",
        );
        assert_eq!(
            log.fatal.unwrap().message,
            "strict decoding error:\nline 6: key"
        );
    }
}
