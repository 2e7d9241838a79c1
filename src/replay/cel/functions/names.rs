//! Kubernetes' named formats, such as `format.dns1123Label()`.

use super::urls::is_url;
use crate::replay::cel::library::FORMATS;
use crate::replay::cel::value::Outcome;
use crate::replay::cel::value::Value::{self, Complaints, Format, Text};
use crate::replay::go::is_dns_label;

const LONGEST_LABEL: usize = 63;
const LONGEST_DOMAIN: usize = 253;

pub fn call(name: &str, arguments: &[Value]) -> Option<Outcome> {
    let named = |name: &str| {
        let mut names = FORMATS.split_whitespace();
        let name = names.find_map(|known| known.strip_prefix("format.").filter(|own| *own == name));
        name.map(Format)
    };
    Some(Ok(match (name, arguments) {
        ("format.named", [Text(name)]) => Value::optional(named(name)),
        ("validate", [Format(format), Text(text)]) => {
            Value::optional((!is_valid(format, text)?).then_some(Complaints))
        }
        (_, []) => named(name.strip_prefix("format.")?)?,
        _ => return None,
    }))
}

/// `None` for a format whose rules are not here.
fn is_valid(format: &str, text: &str) -> Option<bool> {
    if let Some(format) = format.strip_suffix("Prefix") {
        // Kubernetes puts a letter in the place of a final dash, and of the character before it.
        return match text.strip_suffix('-') {
            Some(start) if !start.is_empty() => {
                is_valid(format, &format!("{}a", start.get(..start.len() - 1)?))
            }
            _ => is_valid(format, text),
        };
    }
    let is_short = text.len() <= LONGEST_LABEL;
    Some(match format {
        "dns1123Label" => is_short && is_dns_label(text),
        "dns1035Label" => is_short && is_dns_label(text) && text.starts_with(char::is_alphabetic),
        "dns1123Subdomain" => is_domain(text),
        "labelValue" => text.is_empty() || is_name(text),
        "qualifiedName" => match text.split_once('/') {
            Some((domain, name)) => is_domain(domain) && is_name(name),
            None => is_name(text),
        },
        "uri" => is_url(text),
        "uuid" => is_uuid(text),
        "date" => {
            text.len() == "2024-02-29".len() && jiff::civil::Date::strptime("%F", text).is_ok()
        }
        _ => return None,
    })
}

/// Letters and digits, with `inner` only between them.
fn is_word(text: &str, inner: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || inner.contains(c))
}

fn is_domain(text: &str) -> bool {
    text.len() <= LONGEST_DOMAIN && text.split('.').all(is_dns_label)
}

fn is_name(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && is_word(text, "-_.")
}

/// Each dash may be left out.
fn is_uuid(text: &str) -> bool {
    let mut rest = text;
    for length in [8, 4, 4, 4, 12] {
        if length != 8 {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        match rest.split_at_checked(length) {
            Some((group, after)) if group.chars().all(|c| c.is_ascii_hexdigit()) => rest = after,
            _ => return false,
        }
    }
    rest.is_empty()
}
