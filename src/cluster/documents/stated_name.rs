//! An object's name and namespace, read off its lines.

use super::type_meta::{indent, margin};

/// What `metadata` states.
#[derive(Debug, PartialEq)]
pub struct StatedName<'a> {
    pub name: &'a str,
    pub namespace: &'a str,
}

impl<'a> StatedName<'a> {
    /// `None` unless the text has both fields, in the style of `oc`.
    pub fn of(text: &'a str) -> Option<Self> {
        let margin = margin(text);
        let (_, rest) = text.rsplit_once(&format!("\n{}metadata:\n", " ".repeat(margin)))?;
        let field = |key: &str| {
            rest.lines()
                .take_while(|line| indent(line) > margin)
                .filter(|line| indent(line) == margin + 2)
                .find_map(|line| line.trim().strip_prefix(key))
                .filter(|value| value.bytes().all(is_in_name))
        };
        Some(StatedName {
            name: field("name: ")?,
            namespace: field("namespace: ")?,
        })
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.')
}

#[cfg(test)]
mod tests {
    use super::StatedName;

    #[test]
    fn only_the_objects_own_metadata_counts() {
        let text = "\
data:
  pod.yaml: |
    metadata:
      name: inner
metadata:
  labels:
    name: label
  name: outer
  namespace: ns
";
        let outer = StatedName {
            name: "outer",
            namespace: "ns",
        };
        assert_eq!(StatedName::of(text), Some(outer));
    }

    #[test]
    fn other_styles_are_left_to_the_parser() {
        for text in [
            "data: {}\nmetadata: {name: a, namespace: ns}\n",
            "data: {}\nmetadata:\n  name: 'a'\n  namespace: ns\n",
            "data: {}\nmetadata:\n  name: *a\n  namespace: ns\n",
            "data: {}\nmetadata:\n  name: a\nother:\n  namespace: ns\n",
        ] {
            assert_eq!(StatedName::of(text), None, "{text}");
        }
    }
}
