//! Finds the objects in one YAML document by its lines, without parsing it.

use super::{Documents, LineCounter, TypeMeta};
use saphyr_parser::{Event, Parser};

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().bytes().next(), None | Some(b'#'))
}

/// Reads `apiVersion` and `kind` off the lines, since a parse to learn what to parse would double the cost.
pub(super) fn block_type_meta(text: &str) -> TypeMeta {
    let mut lines = text.lines().filter(|line| is_content(line)).peekable();
    let margin = lines.peek().map_or(0, |line| indent(line));
    let mut stated = TypeMeta::default();
    for (key, value) in lines
        .filter(|line| indent(line) == margin)
        .filter_map(|line| line.split_once(':'))
    {
        let value = || {
            value
                .split_whitespace()
                .next()
                .unwrap_or_default()
                .trim_matches(['"', '\''])
                .to_owned()
        };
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

pub(super) fn split_yaml<'a>(
    text: &'a str,
    lines: &mut LineCounter<'a>,
    found: &mut Documents<'a>,
) {
    let Some(first) = text.lines().find(|line| is_content(line)) else {
        return;
    };
    let is_flow = first.trim_start().starts_with('{');
    if !is_flow && text.contains("\n\t") {
        return found.damage = Some("it is indented with tabs, which YAML forbids".into());
    }
    let margin = indent(first);
    let is_dash = |line: &str| line.trim_start().starts_with("- ") || line.trim() == "-";
    let is_bare_list = is_dash(first);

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
            let value = line
                .trim()
                .split_once(':')
                .filter(|(key, _)| key.trim_matches(['"', '\'']) == "items");
            in_items = value.is_some();
            has_items |= in_items;
            has_flow_items |= value.is_some_and(|(_, value)| value.trim_start().starts_with('['));
        } else if let Some(item) = items.last_mut().filter(|_| in_items) {
            item.end = end;
        }
    }

    let whole = lines.document(text, false, None);
    let stated = if has_items || has_flow_items {
        whole.type_meta()
    } else {
        TypeMeta::default()
    };
    if !(has_items || has_flow_items) || !(stated.kind.is_empty() || stated.kind.ends_with("List"))
    {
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
