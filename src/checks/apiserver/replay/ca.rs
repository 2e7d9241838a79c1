//! Says what a CA value is, when it is not the PEM that the server wants.

use crate::cluster::{BundleError, Certificate, decode_base64, pem_blocks};

const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
/// How PEM begins once it is encoded again.
pub const BASE64_OF_BEGIN: &str = "LS0tLS1CRUdJTi";
const END: &str = "-----END CERTIFICATE-----";

pub fn is_path(value: &str) -> bool {
    let value = value.trim();
    let is_file_name = [".crt", ".pem", ".cer", ".cert", ".ca"]
        .iter()
        .any(|ending| value.ends_with(ending));
    let is_rooted = ["/", "./", "../", "~/", "file:/"]
        .iter()
        .any(|start| value.starts_with(start));
    (is_rooted || is_file_name)
        && value.len() < 256
        && !value.contains('\n')
        && !value.contains("-----")
}

fn from_base64(value: &str) -> Option<String> {
    String::from_utf8(decode_base64(value)?)
        .ok()
        .filter(|text| text.contains("-----BEGIN "))
}

/// The end of a sentence that begins "It holds". It never quotes the value, which may be a key.
pub fn describe(value: &str) -> &'static str {
    let has_marker_line = value.lines().any(|line| line.trim_end() == BEGIN);
    let blocks = pem_blocks(value);
    match () {
        () if value.trim().is_empty() => "only white space",
        () if is_path(value) => "a file path",
        () if Certificate::bundle(value).err() == Some(BundleError::Malformed) => {
            "a certificate that does not parse, as when one is truncated or has lost a line"
        }
        () if value.starts_with(BASE64_OF_BEGIN) || from_base64(value).is_some() => {
            "base64 of PEM, so it is encoded once too often"
        }
        () if value.contains("PRIVATE KEY-----") && !value.contains(BEGIN) => {
            "a private key and no certificate; treat that key as exposed"
        }
        () if value.contains("-----\\n") => {
            "PEM whose line breaks are written as the two characters \\n"
        }
        () if value.starts_with('\u{feff}') => "PEM behind a byte-order mark",
        () if blocks.iter().any(|block| block.label == "CERTIFICATE") => {
            "a PEM certificate with header lines, which Go skips"
        }
        () if !blocks.is_empty() => "a PEM block of another type than CERTIFICATE",
        () if value.contains("----------BEGIN") => {
            "certificates that are joined without a line break"
        }
        () if !has_marker_line && value.lines().any(|line| line.trim() == BEGIN) => {
            "PEM whose BEGIN and END lines are indented"
        }
        () if !has_marker_line && value.contains(BEGIN) => "PEM that has lost its line breaks",
        () if has_marker_line && !value.contains(END) => {
            "a truncated certificate, without its END line"
        }
        () if has_marker_line => "a certificate whose base64 or END line is damaged",
        () if decode_base64(value).is_some_and(|der| der.starts_with(&[0x30, 0x82])) => {
            "a certificate's base64 without its BEGIN and END lines"
        }
        () if !value.trim().contains(char::is_whitespace) && value.len() < 254 => {
            "a name, and no certificate"
        }
        () => "text with no PEM certificate in it",
    }
}

/// The certificates that the value was meant to hold, if they can be recovered.
pub fn repair(value: &str) -> Option<String> {
    let text = from_base64(value).unwrap_or_else(|| value.replace("\\n", "\n"));
    let bodies = text
        .split(BEGIN)
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(END)?.0.trim()));
    Some(
        bodies
            .map(|body| format!("{BEGIN}\n{body}\n{END}\n"))
            .collect::<String>(),
    )
    .filter(|pem| Certificate::bundle(pem).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use base64::Engine;

    #[test]
    fn names_what_a_bad_value_is_and_recovers_what_it_can() {
        let key = rcgen::generate_simple_self_signed(["ca".to_owned()]).unwrap();
        let pem = key.cert.pem();
        for (value, word, is_recoverable) in [
            ("/etc/ca.crt".to_owned(), "path", false),
            (
                base64::engine::general_purpose::STANDARD.encode(&pem),
                "base64 of PEM",
                true,
            ),
            (pem.replace('\n', "\\n"), "two characters", true),
            (pem.replace('\n', " "), "lost its line breaks", true),
            (key.signing_key.serialize_pem(), "private key", false),
            (pem[..200].to_owned(), "truncated", false),
        ] {
            assert!(
                describe(&value).contains(word),
                "{word}: {}",
                describe(&value)
            );
            assert_eq!(repair(&value).is_some(), is_recoverable, "{word}");
        }
    }
}
