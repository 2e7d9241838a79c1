//! The functions on URLs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::or_fail;
use crate::replay::cel::value::Outcome;
use crate::replay::cel::value::Value::{self, Bool, GoStrings, Map, Text, Url};
use crate::replay::url;

/// Besides letters and digits, Go writes these into a path as they are.
const PLAIN_IN_PATH: &[u8] = b"-_.~$&+,/:;=@";
/// It also keeps a path that was written with these.
const TOLERATED_IN_PATH: &[u8] = b"!'()*[]%";

pub fn is_url(text: &str) -> bool {
    url::is_request_uri(text)
}

pub fn call(name: &str, arguments: &[Value]) -> Option<Outcome> {
    Some(Ok(match (name, arguments) {
        ("isURL", [Text(text)]) => Bool(is_url(text)),
        ("url", [Text(text)]) => {
            let parsed = if is_url(text) {
                url::parse(text, false).ok()
            } else {
                None
            };
            return or_fail(
                parsed.map(|url| Url(Arc::new(url))),
                "URL parse error during conversion from string",
            );
        }
        ("getScheme", [Url(url)]) => Text(url.scheme.clone()),
        ("getHost", [Url(url)]) => Text(unescaped(&url.host)?),
        ("getHostname", [Url(url)]) => Text(unescaped(url.host_name())?),
        ("getPort", [Url(url)]) => Text(url.port().unwrap_or_default().into()),
        ("getEscapedPath", [Url(url)]) => Text(escaped_path(&url.path)?),
        ("getQuery", [Url(url)]) => query(&url.query),
        _ => return None,
    }))
}

/// `None` for a bad escape.
fn unescaped_bytes(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('%');
    let mut bytes: Vec<u8> = parts.next()?.into();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        if digits.starts_with('+') {
            return None;
        }
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(bytes)
}

fn unescaped(text: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&unescaped_bytes(text)?).into())
}

/// One character that needs an escape makes Go write the whole path anew.
fn escaped_path(path: &str) -> Option<String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || PLAIN_IN_PATH.contains(&byte);
    if path
        .bytes()
        .all(|byte| is_plain(byte) || TOLERATED_IN_PATH.contains(&byte))
    {
        return Some(path.into());
    }
    let escaped = unescaped_bytes(path)?.into_iter().map(|byte| {
        if is_plain(byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    });
    Some(escaped.collect())
}

/// Go leaves out a pair that has a semicolon or a bad escape.
fn query(text: &str) -> Value {
    let mut values: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for pair in text.replace('+', " ").split('&') {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        if !pair.is_empty()
            && !pair.contains(';')
            && let (Some(key), Some(value)) = (unescaped(key), unescaped(value))
        {
            values.entry(key).or_default().push(Text(value));
        }
    }
    let lists = values
        .into_iter()
        .map(|(key, values)| (key, GoStrings(values.into())));
    Map(Arc::new(lists.collect()))
}
