//! Reads a fatal message of kube-apiserver, or a kubelet's mount error, as a `Failure`.

use super::failure::{Failure, Fault, FieldError, MissingSource, Problem};
use crate::cluster::Kind;
use crate::finding::FieldPath;
use crate::logs::line::between;
use regex::Regex;
use std::sync::LazyLock;

/// Go's error for a bundle without a certificate, whatever the type of key.
pub const BAD_CA: &str = "data does not contain any valid RSA or ECDSA certificates";

/// Before 1.34 a decoding error does not say which file it is about, so only words that point at
/// this one count.
const UNREADABLE: &[&str] = &[
    "failed to load authentication configuration",
    "empty config data",
    "empty config file",
    "\"jwt",
    ".jwt",
    "\"anonymous",
    "AuthenticationConfig",
];
/// The errors about other files have a prefix, so at the very start these are about this one too.
const UNREADABLE_AT_START: &[&str] = &[
    "strict decoding error",
    "couldn't get version/kind",
    "yaml: ",
    "Object 'Kind' is missing",
    "Object 'apiVersion' is missing",
    "no kind ",
];
const INVALID: &[&str] = &[
    "jwt[",
    "jwt: ",
    "invalid authentication configuration",
    "issuer.url: ",
    "oidc: ",
    "oidc-issuer-url",
    "--oidc-",
    "anonymous: ",
    "anonymous.conditions",
    "StructuredAuthenticationConfiguration",
];

pub(super) fn failure(message: &str) -> Failure {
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

/// The order matters: the tests at the end are the widest.
fn fault(message: &str) -> Fault {
    let has = |words: &str| message.contains(words);
    let has_any = |signs: &[&str]| signs.iter().copied().any(has);
    if let Some(path) = unopened_path(message) {
        Fault::FileNotMounted { path: path.into() }
    } else if has("oidc-* flags are mutually exclusive") {
        Fault::FlagsConflict
    } else if let Some((_, rest)) = message.split_once("unknown flag: --") {
        Fault::UnknownFlag {
            flag: rest.split_whitespace().next().unwrap_or_default().into(),
        }
    } else if has_any(&[
        "private key does not match public key",
        "private key type does not match",
    ]) {
        Fault::KeyMismatch {
            is_named: has("SNI"),
        }
    } else if message == "context deadline exceeded"
        || (has_any(&["storage factory", "storage backend"])
            && has_any(&["deadline exceeded", "connection refused", "dial tcp"]))
    {
        Fault::EtcdUnreachable
    } else if has("loading audit policy file") {
        Fault::AuditPolicyInvalid {
            value: between(message, "\"", "\"").map(String::from),
        }
    } else if has_any(&[
        "encryption provider configuration",
        "EncryptionConfiguration",
    ]) || (has("error while parsing")
        && has_any(&["resources[", "resources:", "ncryption"]))
    {
        Fault::EncryptionConfigInvalid
    } else if is_about_issuer_ca(message) {
        let provider = between(message, "jwt[", "].issuer.certificateAuthority")
            .and_then(|index| index.parse().ok());
        let refused = field_errors(message)
            .into_iter()
            .find(|error| error.problem == Problem::BadCa);
        Fault::BadCa {
            provider: refused
                .and_then(|error| error.field.first_index())
                .or(provider)
                .unwrap_or(0),
        }
    } else if has_any(UNREADABLE)
        || UNREADABLE_AT_START
            .iter()
            .any(|start| message.starts_with(start))
    {
        Fault::ConfigUnreadable {
            is_strict: has("strict decoding error"),
        }
    } else if has_any(INVALID) {
        Fault::ConfigInvalid
    } else {
        Fault::Unrecognised
    }
}

/// A bad client CA ends in the same words, and has nothing to do with OIDC.
fn is_about_issuer_ca(message: &str) -> bool {
    message.contains("issuer.certificateAuthority: ")
        && (message.contains(BAD_CA) || message.contains("x509: "))
}

fn unopened_path(message: &str) -> Option<&str> {
    let (before, _) = message
        .split_once(": no such file or directory")
        .or(message.split_once(": is a directory"))?;
    let (lead, path) = before.rsplit_once(' ')?;
    ["open", "read", "stat"]
        .iter()
        .any(|verb| lead.ends_with(verb))
        .then_some(path)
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
        } else {
            Kind::ConfigMap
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
        assert_eq!(
            failure(&format!("error loading CA bundle: {BAD_CA}")).fault,
            Fault::Unrecognised
        );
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
