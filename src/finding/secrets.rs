//! Finds private keys, passwords and tokens in text from the input.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

const WITHHELD: &str = "<withheld>";

/// The first capture group that matches is the secret.
const PATTERNS: &[&str] = &[
    // A PEM private key, or any PEM in base64. Nothing after its start is shown.
    r"((?:-----BEGIN [A-Z ]*PRIVATE KEY|LS0tLS1CRUdJTi)(?s:.*))",
    // An error about a missing kind or version repeats the whole file, with any key in it.
    r"' is missing in '((?s:.+))",
    // From Kubernetes 1.34 an error about an encryption provider repeats it as JSON, with its keys.
    r#""Secret\\*":\\*"([^"\\]+)"#,
    // The password of a login command.
    r#"\blogin\b[^\r\n]*?[\s"'](?:-p|--password)["',=\s]+([^\s"']+)"#,
    // A URL's password. Its user may be `name@domain`. Go ends it at the last `@`, and people leave `/`, `#` and spaces in it
    // unescaped. Digits that end at a slash, a space or a quote are a port.
    r#"://[^\s/:\["']*:(\d*(?:[^\d\s/"'][^"\r\n]*)?)@"#,
    // A token in the place of a URL's user.
    r#"://([^\s/:@"']+)@"#,
    // Go takes a password with `#` or `/` in it for a port, and repeats it.
    r#"invalid port \\*":(.*?)\\*" after host"#,
    r"(?i:bearer) +([A-Za-z0-9._~+/=-]{12,})",
    r#"(?i:secret|password|passwd|token)=([^\s&"'\\]+)"#,
    r#"(?i:password|passwd|token|client[-_]?secret)\\*["']?[=:] ?\\*["']([^"'\\]+)"#,
    r"(?i:client[-_]?secret|password): (\S+)",
    r"Authorization: Basic (\S+)",
    // The second part of a bootstrap token.
    r#"(?i:token)[ :"\\]+[a-z0-9]{6}\.([a-z0-9]{16})"#,
    // A JSON Web Token, and an OpenShift OAuth token.
    r"(eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_.-]+|sha256~[A-Za-z0-9_-]+)",
];

/// The byte ranges of the secrets, in order.
fn secrets(text: &str) -> impl Iterator<Item = Range<usize>> {
    // Without Unicode's tables the patterns compile several times as fast.
    static SECRET: LazyLock<Regex> = LazyLock::new(|| {
        RegexBuilder::new(&PATTERNS.join("|"))
            .unicode(false)
            .build()
            .expect("valid patterns")
    });
    // Nearly all text is a plain name, which cannot match. It is not worth compiling the patterns
    // for that.
    let may_match =
        text.contains(['@', '=', '~', ' ', '"']) || text.contains("eyJ") || text.contains("LS0t");
    let matches = may_match.then(|| SECRET.captures_iter(text.as_bytes()));
    matches
        .into_iter()
        .flatten()
        .filter_map(|groups| groups.iter().skip(1).flatten().next())
        .map(|secret| {
            text.floor_char_boundary(secret.start())..text.ceil_char_boundary(secret.end())
        })
}

/// The text up to its first secret. That is still a true quotation.
pub fn before_first_secret(text: &str) -> &str {
    match secrets(text).next() {
        Some(secret) => &text[..secret.start],
        None => text,
    }
}

/// The text with a mark in the place of each secret.
pub fn withheld(mut text: String) -> String {
    let found: Vec<Range<usize>> = secrets(&text).collect();
    for secret in found.into_iter().rev() {
        text.replace_range(secret, WITHHELD);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{before_first_secret, withheld};

    #[test]
    fn each_kind_of_secret_is_withheld() {
        for (text, shown) in [
            (
                "in 'ca: -----BEGIN EC PRIVATE KEY-----\nMHc'",
                "in 'ca: <withheld>",
            ),
            ("https://me:pw@sso/x: no", "https://me:<withheld>@sso/x: no"),
            (r#"--password="pw" x"#, r#"--password="<withheld>" x"#),
            (
                r#"{\"clientSecret\":\"pw\"}"#,
                r#"{\"clientSecret\":\"<withheld>\"}"#,
            ),
            ("client-secret: pw", "client-secret: <withheld>"),
            (
                "Authorization: Basic cHc=",
                "Authorization: Basic <withheld>",
            ),
            ("token abcdef.0123456789abcdef", "token abcdef.<withheld>"),
            ("https://é:pä@sso", "https://é:<withheld>@sso"),
            ("https://me:1234@sso", "https://me:<withheld>@sso"),
            ("https://me:p@s/s w#d@sso", "https://me:<withheld>@sso"),
            ("https://ghp_abc@sso", "https://<withheld>@sso"),
            ("https://me@a.b:pw@sso", "https://me@a.b:<withheld>@sso"),
            (
                "oc login -u me -p pw api",
                "oc login -u me -p <withheld> api",
            ),
            (
                "'Kind' is missing in 'secret: a2V5'",
                "'Kind' is missing in '<withheld>",
            ),
            (
                r#"invalid port ":pa" after host"#,
                r#"invalid port ":<withheld>" after host"#,
            ),
            (
                "https://sso?client_secret=abc&x=1",
                "https://sso?client_secret=<withheld>&x=1",
            ),
            (
                "Bearer abcdefghijklmnop was refused",
                "Bearer <withheld> was refused",
            ),
            (
                "got eyJhbGciOiJSUzI1.eyJzdWIi.c2ln here",
                "got <withheld> here",
            ),
        ] {
            assert_eq!(withheld(text.into()), shown);
            assert_eq!(
                withheld(shown.into()),
                shown,
                "withholding twice changes nothing"
            );
        }
    }

    #[test]
    fn ports_addresses_and_prose_are_no_secrets() {
        for text in [
            "https://sso:8443/a@b",
            "https://[fd00::1]:6443/apis for me@example.com",
            "invalid bearer token",
            "secret \"ca\" not found",
        ] {
            assert_eq!(withheld(text.into()), text);
        }
    }

    #[test]
    fn a_quotation_ends_before_a_secret() {
        assert_eq!(
            before_first_secret("url: https://me:pw@sso"),
            "url: https://me:"
        );
    }
}
