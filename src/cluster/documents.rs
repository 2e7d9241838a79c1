//! Cuts a YAML or JSON file into the texts of its objects, so that each is parsed, kept or lost on its own.

use super::{File, Kind, Object, Origin, yaml};
use saphyr_parser::{Event, Parser};
use serde::Deserialize;
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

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
        parsed.map_err(|message| match (message.find("string \""), message.rfind(", expected")) {
            (Some(start), Some(end)) if start < end => format!("{}string{}", &message[..start], &message[end..]),
            _ => message,
        })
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
            stated if stated.api_version.is_empty() => {
                expected.into_iter().chain(Kind::ALL.iter().copied()).find(|kind| kind.name() == stated.kind)
            }
            stated => Kind::of(&stated.api_version, &stated.kind),
        }
    }

    pub fn origin(&self, file: &File) -> Origin {
        Origin::new(file, self.line, &self.text)
    }

    pub fn decode(&self, kind: Kind, file: &File) -> Result<Object, String> {
        // No finding quotes a Secret, so its text is not even kept.
        let origin = if kind == Kind::Secret { Origin::new(file, self.line, "") } else { self.origin(file) };
        let object = Object::decode(kind, self, origin)?;
        if object.meta().name.is_empty() { Err("it has no metadata.name".into()) } else { Ok(object) }
    }
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// `first_line` is the file's line on which `text` begins.
pub fn split(text: &str, first_line: usize) -> Documents<'_> {
    let mut found = Documents::default();
    let mut lines = LineCounter { text, offset: 0, line: first_line };
    if is_json(text) {
        split_json(&mut lines, &mut found);
    } else {
        let is_marker = |line: &str| matches!(line.trim_end(), "---" | "...") || line.starts_with("--- #");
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
        Document { text: part.into(), line: self.line, is_json, implied }
    }
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().bytes().next(), None | Some(b'#'))
}

/// Reads `apiVersion` and `kind` off the lines, since a parse to learn what to parse would double the cost.
fn block_type_meta(text: &str) -> TypeMeta {
    let mut lines = text.lines().filter(|line| is_content(line)).peekable();
    let margin = lines.peek().map_or(0, |line| indent(line));
    let mut stated = TypeMeta::default();
    for (key, value) in lines.filter(|line| indent(line) == margin).filter_map(|line| line.split_once(':')) {
        let value = || value.split_whitespace().next().unwrap_or_default().trim_matches(['"', '\'']).to_owned();
        match key.trim().trim_matches(['"', '\'']) {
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

fn split_yaml<'a>(text: &'a str, lines: &mut LineCounter<'a>, found: &mut Documents<'a>) {
    let Some(first) = text.lines().find(|line| is_content(line)) else { return };
    if text.contains("\n\t") && !first.trim_start().starts_with('{') {
        return found.damage = Some("it is indented with tabs, which YAML forbids".into());
    }
    let margin = indent(first);
    let is_dash = |line: &str| line.trim_start().starts_with("- ") || line.trim() == "-";
    let is_bare_list = is_dash(first);
    let is_flow = first.trim_start().starts_with('{');

    let mut items: Vec<std::ops::Range<usize>> = Vec::new();
    let (mut has_items, mut in_items, mut dash_indent) = (is_bare_list, is_bare_list, None);
    let mut has_flow_items = is_flow && text.contains("items");
    let mut end = 0;
    for line in text.split_inclusive('\n').take_while(|_| !is_flow) {
        let start = end;
        end += line.len();
        if in_items && is_dash(line) && *dash_indent.get_or_insert(indent(line)) == indent(line) {
            items.push(start..end);
        } else if indent(line) <= margin && is_content(line) && is_key(line) {
            let value = line.trim().split_once(':').filter(|(key, _)| key.trim_matches(['"', '\'']) == "items");
            in_items = value.is_some();
            has_items |= in_items;
            has_flow_items |= value.is_some_and(|(_, value)| value.trim_start().starts_with('['));
        } else if let Some(item) = items.last_mut().filter(|_| in_items) {
            item.end = end;
        }
    }

    let whole = lines.document(text, false, None);
    let stated = if has_items || has_flow_items { whole.type_meta() } else { TypeMeta::default() };
    if !(has_items || has_flow_items) || !(stated.kind.is_empty() || stated.kind.ends_with("List")) {
        return found.objects.push(whole);
    }
    found.is_list = true;
    if has_flow_items {
        items = flow_items(text).unwrap_or_else(|why| {
            found.damage = Some(why);
            Vec::new()
        });
    } else if stated.kind.is_empty() && !is_bare_list {
        // Keys are sorted, so `kind` follows the items. Without it, the last item may be a fragment that parses.
        items.pop();
        found.damage = Some("the List is cut off".into());
    }
    for item in items {
        let mut document = lines.document(&text[item], false, stated.of_items());
        if !has_flow_items {
            document.text = document.text.replacen('-', " ", 1).into();
        }
        found.objects.push(document);
    }
}

/// Whether a line begins with a plain or quoted word and a colon.
pub fn is_key(line: &str) -> bool {
    line.trim().split_once(':').is_some_and(|(key, value)| {
        let key = key.trim_matches(['"', '\'']);
        !key.is_empty()
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (value.is_empty() || value.starts_with(' '))
    })
}

/// The `{…}` items of a List written in flow style.
fn flow_items(text: &str) -> Result<Vec<std::ops::Range<usize>>, String> {
    let mut offsets = text.char_indices().map(|(at, _)| at).enumerate().peekable();
    let mut offset = |index: usize| {
        while offsets.next_if(|(seen, _)| *seen < index).is_some() {}
        offsets.peek().map_or(text.len(), |(_, at)| *at)
    };
    let (mut items, mut depth, mut start, mut in_items) = (Vec::new(), 0, 0, false);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| error.to_string())?;
        match event {
            Event::Scalar(key, ..) if depth == 1 => in_items = key == "items",
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                depth += 1;
                if depth == 3 {
                    start = offset(span.start.index());
                }
            }
            Event::MappingEnd | Event::SequenceEnd => {
                depth -= 1;
                if depth == 2 && in_items {
                    items.push(start..text.ceil_char_boundary(offset(span.start.index()) + 1));
                }
            }
            _ => {}
        }
    }
    Ok(items)
}

fn split_json<'a>(lines: &mut LineCounter<'a>, found: &mut Documents<'a>) {
    let mut rest = lines.text.trim_start();
    while !rest.is_empty() {
        let mut list = JsonList::default();
        let outcome = (&mut list).deserialize(&mut serde_json::Deserializer::from_str(rest));
        let is_list = list.has_items && (list.stated.kind.is_empty() || list.stated.kind.ends_with("List"));
        if is_list {
            found.is_list = true;
            found.objects.extend(list.items.iter().map(|item| lines.document(item, true, list.stated.of_items())));
        }
        let length = match outcome.and_then(|()| json_length(rest)) {
            Ok(length) => length,
            Err(error) => return found.damage = Some(error.to_string()),
        };
        if !is_list {
            found.objects.push(lines.document(&rest[..length], true, None));
        }
        rest = rest[length..].trim_start();
    }
}

/// The length of the JSON value with which `text` begins.
pub fn json_length(text: &str) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// Collects items as they are met, so that those before any damage are kept.
#[derive(Default)]
struct JsonList<'a> {
    stated: TypeMeta,
    has_items: bool,
    items: Vec<&'a str>,
}

impl<'de> DeserializeSeed<'de> for &mut JsonList<'de> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonList<'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or a list of objects")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.has_items = true;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.has_items = true;
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.items.push(item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            match key.as_str() {
                "apiVersion" => self.stated.api_version = fields.next_value()?,
                "kind" => self.stated.kind = fields.next_value()?,
                "items" => fields.next_value_seed(&mut *self)?,
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> (Vec<(usize, String)>, bool) {
        let found = split(text, 1);
        let decoded = found.objects.iter().map(|document| {
            let object = document.decode(document.kind(None).unwrap(), &File::default()).unwrap();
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
        let list =
            "---\n{apiVersion: v1, kind: NodeList, items: [\n {metadata: {name: \"ä\"}},\n {metadata: {name: b}}]}\n";
        assert_eq!(names(list), (vec![(3, "ä".into()), (4, "b".into())], false));
    }

    #[test]
    fn a_list_that_is_cut_off_keeps_its_whole_items() {
        let node = "- apiVersion: v1\n  kind: Node\n  metadata:\n    name: a\n";
        assert_eq!(names(&format!("apiVersion: v1\nitems:\n{node}{node}")), (vec![(3, "a".into())], true));
        let json = r#"{"items": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}, {"apiV"#;
        assert_eq!(names(json), (vec![(1, "a".into())], true));
    }
}
