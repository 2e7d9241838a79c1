//! Cuts a YAML or JSON file into the texts of its objects, so that each is parsed, kept or lost on its own.

mod json;
mod lines;

pub use json::json_length;
pub use lines::{indent, is_key};

use super::{File, Kind, Object, Origin, yaml};
use json::split_json;
use lines::{block_type_meta, split_yaml};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

/// One object's text.
pub struct Document<'a> {
    pub text: Cow<'a, str>,
    /// The file's line on which the text begins.
    pub line: usize,
    is_json: bool,
    /// The kind that a typed List implies for its items.
    implied: Option<Kind>,
}

#[derive(Default)]
pub struct Documents<'a> {
    pub objects: Vec<Document<'a>>,
    /// The text is a List, perhaps an empty one.
    pub is_list: bool,
    /// Why there may have been more.
    pub damage: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TypeMeta {
    pub api_version: String,
    pub kind: String,
}

impl TypeMeta {
    fn of_items(&self) -> Option<Kind> {
        Kind::of(&self.api_version, self.kind.strip_suffix("List")?)
    }
}

impl Document<'_> {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        let parsed = match self.is_json {
            true => serde_json::from_str(&self.text).map_err(|error| error.to_string()),
            false => yaml::parse(&self.text),
        };
        // A complaint about a type quotes the value, which may be a secret.
        parsed.map_err(
            |message| match (message.find("string \""), message.rfind(", expected")) {
                (Some(start), Some(end)) if start < end => {
                    format!("{}string{}", &message[..start], &message[end..])
                }
                _ => message,
            },
        )
    }

    pub fn type_meta(&self) -> TypeMeta {
        match self.is_json || self.text.trim_start().starts_with('{') {
            true => self.parse().unwrap_or_default(),
            false => block_type_meta(&self.text),
        }
    }

    /// The kind that the object states, else the one that its List or its place implies.
    pub fn kind(&self, expected: Option<Kind>) -> Option<Kind> {
        match self.type_meta() {
            stated if stated.kind.is_empty() => self.implied.or(expected),
            stated if stated.api_version.is_empty() => expected
                .into_iter()
                .chain(Kind::ALL.iter().copied())
                .find(|kind| kind.name() == stated.kind),
            stated => Kind::of(&stated.api_version, &stated.kind),
        }
    }

    pub fn origin(&self, file: &File) -> Origin {
        Origin::new(file, self.line, &self.text)
    }

    pub fn decode(&self, kind: Kind, file: &File) -> Result<Object, String> {
        // No finding quotes a Secret, so its text is not even kept.
        let origin = if kind == Kind::Secret {
            Origin::new(file, self.line, "")
        } else {
            self.origin(file)
        };
        let object = Object::decode(kind, self, origin)?;
        if object.meta().name.is_empty() {
            Err("it has no metadata.name".into())
        } else {
            Ok(object)
        }
    }
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// `first_line` is the file's line on which `text` begins.
pub fn split(text: &str, first_line: usize) -> Documents<'_> {
    let mut found = Documents::default();
    let mut lines = LineCounter {
        text,
        offset: 0,
        line: first_line,
    };
    if is_json(text) {
        split_json(&mut lines, &mut found);
    } else {
        let is_marker =
            |line: &str| matches!(line.trim_end(), "---" | "...") || line.starts_with("--- #");
        let (mut start, mut end) = (0, 0);
        for line in text.split_inclusive('\n') {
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

/// Gives the lines of successive parts of one text.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn document(&mut self, part: &'a str, is_json: bool, implied: Option<Kind>) -> Document<'a> {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.offset..offset]).count();
        self.offset = offset;
        Document {
            text: part.into(),
            line: self.line,
            is_json,
            implied,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> (Vec<(usize, String)>, bool) {
        let found = split(text, 1);
        let decoded = found.objects.iter().map(|document| {
            let object = document
                .decode(document.kind(None).unwrap(), &File::default())
                .unwrap();
            (document.line, object.meta().name.clone())
        });
        (decoded.collect(), found.damage.is_some())
    }

    const LIST: &str = "apiVersion: v1\nitems:\n- metadata:\n    name: a\n- metadata:\n    name: b\nkind: NodeList\n";

    #[test]
    fn items_take_their_kind_from_a_typed_list() {
        assert_eq!(names(LIST), (vec![(3, "a".into()), (5, "b".into())], false));
    }

    #[test]
    fn flow_style_is_split_too() {
        let list = "---\n{apiVersion: v1, kind: NodeList, items: [\n {metadata: {name: \"ä\"}},\n {metadata: {name: b}}]}\n";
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
