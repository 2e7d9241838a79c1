//! Reads a fatal message of kube-apiserver, or a kubelet's mount error, as a `Failure`.

use std::sync::LazyLock;

use regex::Regex;

use super::failure::{Failure, Fault, FieldError, MissingSource, Problem};
use crate::catalogue::{self, Hit, Signal};
use crate::cluster::Kind;
use crate::finding::FieldPath;
use crate::logs::line::between;

/// Go's error for a bundle without a certificate, whatever the type of key.
pub const BAD_CA: &str = "data does not contain any valid RSA or ECDSA certificates";

/// The catalogue's entry for a fatal error.
pub(super) fn rule(message: &str) -> Option<Hit> {
    catalogue::find_fatal(message).filter(|hit| hit.rule.means != Some(Signal::NamesFlag))
}

pub fn failure(message: &str) -> Failure {
    // This message goes on to print the whole file, which may hold anything.
    let message = match message.split_once(" is missing in '") {
        Some((start, _)) => format!("{start} is missing"),
        None => message.into(),
    };
    let errors = field_errors(&message);
    match fault(&message) {
        Fault::ConfigInvalid => Failure::invalid(message, errors),
        fault => Failure {
            fault,
            message,
            errors,
        },
    }
}

fn fault(message: &str) -> Fault {
    let Some(hit) = rule(message) else {
        return Fault::Unrecognised;
    };
    match hit.rule.means {
        Some(Signal::FileMissing) => Fault::FileNotMounted {
            path: hit.captures.get("path").unwrap_or_default(),
        },
        Some(Signal::FlagsConflict) => Fault::FlagsConflict,
        Some(Signal::BadCa) => {
            let refused = field_errors(message)
                .into_iter()
                .find(|error| error.problem == Problem::BadCa);
            Fault::BadCa {
                provider: refused
                    .and_then(|error| error.field.first_index())
                    .unwrap_or(0),
            }
        }
        Some(Signal::ConfigUnreadable) => Fault::ConfigUnreadable {
            is_strict: message.contains("strict decoding error"),
        },
        Some(Signal::ConfigInvalid) => Fault::ConfigInvalid,
        _ => Fault::Listed(hit),
    }
}

/// A bad client CA ends in the same words, and has nothing to do with OIDC.
fn is_about_issuer_ca(message: &str) -> bool {
    message.contains("issuer.certificateAuthority: ")
        && (message.contains(BAD_CA) || message.contains("x509: "))
}

/// Splits `[jwt[0].a: Invalid value: …, jwt[0].b: Required value]` at each field.
fn field_errors(message: &str) -> Vec<FieldError> {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let path = r"(?:jwt|anonymous)(?:\[[0-9]+\]|\.[A-Za-z]+)*";
        let refused =
            format!("({path}): (?:Invalid|Required|Duplicate|Too many|Forbidden|Unsupported)");
        Regex::new(&format!(
            r#"{refused}|(?:unknown|duplicate) field "([^"]+)""#
        ))
        .expect("valid pattern")
    });
    let found: Vec<_> = FIELD.captures_iter(message).collect();
    let starts: Vec<usize> = found
        .iter()
        .map(|groups| groups.get_match().start())
        .collect();
    let is_bracketed = starts
        .first()
        .is_some_and(|start| message[..*start].ends_with('['));
    let mut errors = Vec::new();
    for (index, groups) in found.iter().enumerate() {
        let text = match starts.get(index + 1) {
            Some(next) => message[starts[index]..*next].trim_end_matches([',', ' ']),
            None if is_bracketed => message[starts[index]..].trim_end().trim_end_matches(']'),
            None => message[starts[index]..].trim_end_matches([',', ' ']),
        };
        let Some(field) = groups.get(1).or(groups.get(2)) else {
            continue;
        };
        let problem = if groups.get(2).is_some() {
            Problem::Undecodable
        } else if is_about_issuer_ca(text) {
            Problem::BadCa
        } else {
            Problem::Other
        };
        errors.push(FieldError {
            field: FieldPath::parse(field.as_str()),
            problem,
            message: text.into(),
        });
    }
    errors
}

/// Reads the message of a FailedMount event. `None` unless an object or a key is missing.
pub fn failed_mount(message: &str) -> Option<Failure> {
    let source = if message.ends_with("not found") {
        let kind = if message.contains("secret \"") {
            Kind::Secret
        } else if message.contains("configmap \"") {
            Kind::ConfigMap
        } else {
            return None;
        };
        MissingSource::Object {
            kind,
            name: message.rsplit('"').nth(1)?.into(),
        }
    } else if message.contains("non-existent") {
        MissingSource::Key(message.rsplit(": ").next()?.into())
    } else {
        return None;
    };
    let volume = between(message, "\"", "\"")?.into();
    Some(Failure::new(
        Fault::VolumeSourceMissing { volume, source },
        message,
    ))
}

#[cfg(test)]
mod tests {
    use super::{BAD_CA, Fault, failure};

    #[test]
    fn only_the_issuers_ca_is_an_oidc_fault() {
        let issuer = format!(
            "[jwt[0].issuer.url: Required value, jwt[1].issuer.certificateAuthority: Invalid \
             value: \"<omitted>\": {BAD_CA}]"
        );
        assert_eq!(failure(&issuer).fault, Fault::BadCa { provider: 1 });
        let client = format!("error loading CA bundle for \"client-ca-bundle::/ca\": {BAD_CA}");
        assert!(matches!(failure(&client).fault, Fault::Listed(_)));
    }

    #[test]
    fn a_list_of_errors_is_split_by_field() {
        let errors = failure(
            "[jwt[0].issuer.url: Required value, jwt[0].issuer.audiences[1]: Duplicate value: \
             \"a\"]",
        )
        .errors;
        let messages: Vec<&str> = errors.iter().map(|error| error.message.as_str()).collect();
        assert_eq!(
            messages,
            [
                "jwt[0].issuer.url: Required value",
                "jwt[0].issuer.audiences[1]: Duplicate value: \"a\""
            ]
        );
    }

    #[test]
    fn the_echo_of_a_whole_file_is_dropped() {
        assert_eq!(
            failure("Object 'Kind' is missing in 'a: b'").message,
            "Object 'Kind' is missing"
        );
    }
}
