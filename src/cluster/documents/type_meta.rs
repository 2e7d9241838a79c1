//! An object's `apiVersion` and `kind`, and the tests on a line of YAML by which they are found.

use serde::Deserialize;

use crate::cluster::kind::Kind;
use crate::input::text::lines;

/// What an object says that it is. As in Kubernetes, a field that is left out is empty.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TypeMeta {
    pub api_version: String,
    pub kind: String,
}

impl TypeMeta {
    /// Reads the two fields off the lines, since a parse to learn what to parse would double the
    /// cost.
    pub(super) fn of_block(text: &str) -> Self {
        let margin = margin(text);
        // Most lines stand deeper, which their first bytes show.
        let is_deeper = |line: &str| line.as_bytes().get(margin) == Some(&b' ');
        let top_level = lines(text)
            .filter(|line| !is_deeper(line) && indent(line) == margin && is_content(line));
        let mut stated = TypeMeta::default();
        for (key, value) in top_level.filter_map(|line| line.split_once(':')) {
            let value = || unquoted(value.split_whitespace().next().unwrap_or_default()).to_owned();
            match unquoted(key.trim()) {
                "apiVersion" => stated.api_version = value(),
                "kind" => stated.kind = value(),
                _ => {}
            }
            if !stated.api_version.is_empty() && !stated.kind.is_empty() {
                break;
            }
        }
        stated
    }

    /// Whether a document with items is a List. One that was cut off has lost its kind.
    pub(super) fn may_be_list(&self) -> bool {
        self.kind.is_empty() || self.kind.ends_with("List")
    }

    pub(super) fn of_items(&self) -> Option<Kind> {
        Kind::of(&self.api_version, self.kind.strip_suffix("List")?)
    }
}

pub(super) fn unquoted(word: &str) -> &str {
    word.trim_matches(['"', '\''])
}

pub fn indent(line: &str) -> usize {
    line.bytes()
        .take_while(|byte| matches!(byte, b' ' | b'\t'))
        .count()
}

/// The indentation of a document's top level.
pub(super) fn margin(text: &str) -> usize {
    lines(text).find(|line| is_content(line)).map_or(0, indent)
}

/// Neither blank nor a comment.
pub(super) fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().bytes().next(), None | Some(b'#'))
}

/// Whether a line begins with a plain or quoted word and a colon.
pub fn is_key(line: &str) -> bool {
    let Some((key, value)) = line.trim().split_once(':') else {
        return false;
    };
    let key = unquoted(key);
    !key.is_empty()
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (value.is_empty() || value.starts_with(' '))
}
