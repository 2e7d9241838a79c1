//! Leaves large values out of an object's YAML, without parsing it.

use std::borrow::Cow;

use super::type_meta::{indent, is_content};
use crate::input::text::{lines, lines_with_ends};

/// Empties the fields with these keys on the second level, such as `status.images`. Every other
/// line keeps its number. Text in another style than that of `oc` stays as it is.
pub(super) fn without<'a>(text: &'a str, keys: &[&str]) -> Cow<'a, str> {
    if keys.is_empty() || super::is_json(text) {
        return text.into();
    }
    let level = second_level(text);
    let mut kept = String::with_capacity(text.len());
    let mut is_in_value = false;
    for line in lines_with_ends(text) {
        let (margin, content) = line.split_at(indent(line));
        let is_item = margin.len() == level && content.starts_with("- ");
        // A block of text may have empty lines.
        if is_in_value && (margin.len() > level || is_item || content == "\n") {
            kept.push('\n');
            continue;
        }
        let key = keys
            .iter()
            .find(|key| margin.len() == level && has_plain_value(content, key));
        is_in_value = key.is_some();
        match key {
            Some(key) => kept.extend([margin, key, ":\n"]),
            None => kept.push_str(line),
        }
    }
    kept.into()
}

/// The value of a field on the second level, if that is one line of base64, as `oc` writes it.
pub(super) fn base64_at<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let level = second_level(text);
    let mut all = lines(text);
    let value = all.find_map(|line| {
        let (margin, content) = line.split_at(indent(line));
        let value = content.strip_prefix(key)?.strip_prefix(": ")?;
        (margin.len() == level).then_some(value)
    })?;
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let is_whole = all
        .next()
        .is_none_or(|next| is_content(next) && indent(next) <= level);
    (is_whole && value.bytes().all(is_base64)).then_some(value)
}

fn second_level(text: &str) -> usize {
    super::type_meta::margin(text) + 2
}

/// After a bracket or a quote, indentation does not show where the value ends.
fn has_plain_value(line: &str, key: &str) -> bool {
    let value = line
        .strip_prefix(key)
        .and_then(|rest| rest.strip_prefix(':'));
    value.is_some_and(|value| {
        value.starts_with([' ', '\n'])
            && !value.trim_start().starts_with(['[', '{', '"', '\'', '&'])
    })
}

#[cfg(test)]
mod tests {
    use super::without;

    #[test]
    fn a_value_goes_and_the_lines_stay() {
        let node = "status:\n  images:\n  - names:\n    - a\n  nodeInfo:\n    images: b\n";
        assert_eq!(
            without(node, &["images"]),
            "status:\n  images:\n\n\n  nodeInfo:\n    images: b\n"
        );
        assert_eq!(
            without("  spec:\n    request: LS0t\n", &["request"]),
            "  spec:\n    request:\n"
        );
    }

    #[test]
    fn other_styles_and_keys_stay() {
        for text in [
            "status:\n  images: [\n    a\n  ]\n",
            "{status: {\n  images:\n    [a]}}\n",
            "status:\n  imagesOfOld: a\n  note: |\n    images: b\n",
        ] {
            assert_eq!(without(text, &["images"]), text);
        }
    }

    #[test]
    fn a_block_goes_on_past_an_empty_line() {
        let text = "data:\n  a: |\n    one\n\n    two\n  b: kept\n";
        assert_eq!(
            super::without(text, &["a"]),
            "data:\n  a:\n\n\n\n  b: kept\n"
        );
    }

    #[test]
    fn only_a_whole_line_of_base64_is_taken_off() {
        let value = |text| super::base64_at(text, "request");
        assert_eq!(
            value("spec:\n  request: TFM=\n  username: a\n"),
            Some("TFM=")
        );
        assert_eq!(value("spec:\n  request: TF\n    M=\n"), None);
        assert_eq!(value("spec:\n  request: \"TFM=\"\n"), None);
        assert_eq!(value("spec:\n  extra:\n    request: TFM=\n"), None);
    }
}
