//! Cuts a YAML or JSON file into the texts of its objects, so that each is parsed, kept or lost on
//! its own.

mod abridge;
mod document;
mod json;
mod lines;
mod stated_name;
mod type_meta;

pub use document::{Document, DocumentError, Documents};
pub use json::json_length;
pub use stated_name::StatedName;
pub use type_meta::{indent, is_key};

use crate::input::text::lines_with_ends;
use document::LineCounter;
use json::split_json;
use lines::split_yaml;

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// `first_line` is the file's line on which `text` begins.
pub fn split(text: &str, first_line: usize) -> Documents<'_> {
    let mut found = Documents::default();
    let mut lines = LineCounter::new(text, first_line);
    if is_json(text) {
        split_json(&mut lines, &mut found);
    } else {
        let is_marker =
            |line: &str| matches!(line.trim_end(), "---" | "...") || line.starts_with("--- #");
        let (mut start, mut end) = (0, 0);
        for line in lines_with_ends(text) {
            end += line.len();
            if is_marker(line) {
                split_yaml(&text[start..end - line.len()], &mut lines, &mut found);
                start = end;
            }
        }
        split_yaml(&text[start..], &mut lines, &mut found);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::split;
    use serde_json::Value;

    fn names(text: &str) -> (Vec<(usize, String)>, bool) {
        let found = split(text, 1);
        let decoded = found.objects.iter().map(|document| {
            assert_eq!(document.kind(None).unwrap().name(), "Node");
            let object: Value = document.parse().unwrap();
            (
                document.line,
                object["metadata"]["name"].as_str().unwrap().to_owned(),
            )
        });
        (decoded.collect(), found.damage.is_some())
    }

    const LIST: &str = "apiVersion: v1\nitems:\n- metadata:\n    name: a\n- metadata:\n    name: \
                        b\nkind: NodeList\n";

    #[test]
    fn items_take_their_kind_from_a_typed_list() {
        assert_eq!(names(LIST), (vec![(3, "a".into()), (5, "b".into())], false));
    }

    #[test]
    fn flow_style_is_split_too() {
        let list = "---\n{apiVersion: v1, kind: NodeList, items: [\n {metadata: {name: \"ä\"}},\n \
                    {metadata: {name: b}}]}\n";
        assert_eq!(names(list), (vec![(3, "ä".into()), (4, "b".into())], false));
    }

    #[test]
    fn a_list_that_is_cut_off_keeps_its_whole_items() {
        let node = "- apiVersion: v1\n  kind: Node\n  metadata:\n    name: a\n";
        assert_eq!(
            names(&format!("apiVersion: v1\nitems:\n{node}{node}")),
            (vec![(3, "a".into())], true)
        );
        let json =
            r#"{"items": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}, {"apiV"#;
        assert_eq!(names(json), (vec![(1, "a".into())], true));
    }
}
