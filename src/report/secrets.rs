//! Keeps private keys and passwords out of text that is quoted from the input.

use regex::Regex;
use std::sync::LazyLock;

/// A PEM private key, the same in base64, or a URL's password. Group 1 or 2 is the part to withhold.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s-u:(-----BEGIN [A-Z ]*PRIVATE KEY|LS0tLS1CRUdJTi))|://[^/:@ ]*:([^/@ ]+)@")
        .expect("valid pattern")
});

fn may_hold_one(text: &str) -> bool {
    text.contains("PRIVATE KEY") || text.contains("LS0tLS1CRUdJTi") || text.contains('@')
}

/// The text up to its first secret: still a true quotation.
pub fn before_any(text: &str) -> &str {
    let found = may_hold_one(text).then(|| SECRET.captures(text)).flatten();
    found
        .and_then(|groups| groups.get(1).or(groups.get(2)))
        .map_or(text, |secret| &text[..secret.start()])
}

/// The text without passwords, and cut off where a key begins.
pub fn withheld(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = 0;
    for groups in SECRET.captures_iter(text) {
        let Some(secret) = groups.get(1).or(groups.get(2)) else {
            continue;
        };
        kept.push_str(&text[rest..secret.start()]);
        kept.push_str("<withheld>");
        if groups.get(1).is_some() {
            return kept;
        }
        rest = secret.end();
    }
    kept + &text[rest..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_passwords_are_withheld() {
        assert_eq!(
            withheld("in 'ca: -----BEGIN EC PRIVATE KEY-----\nMHc'"),
            "in 'ca: <withheld>"
        );
        assert_eq!(
            withheld("https://me:pw@sso/x: no"),
            "https://me:<withheld>@sso/x: no"
        );
        assert_eq!(before_any("url: https://me:pw@sso"), "url: https://me:");
        assert_eq!(before_any("https://sso:8443/a@b"), "https://sso:8443/a@b");
    }
}
