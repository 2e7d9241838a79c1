//! Finds the objects in one YAML document by its lines, without parsing it.

use std::ops::Range;

use saphyr_parser::{Event, Parser};

use super::document::{DocumentError, Documents, LineCounter, Notation};
use super::type_meta::{indent, is_content, is_key, unquoted};
use crate::cluster::yaml::YamlError;
use crate::input::text::lines_with_ends;

/// How a document holds items.
enum Items {
    /// It has no key `items`.
    None,
    /// In block style: the bytes of each item, from its dash on.
    Block(Vec<Range<usize>>),
    /// In flow style, which takes a parser to split.
    Flow,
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
        found.damage = Some(DocumentError::Tabs);
        return;
    }
    let items = if !is_flow {
        items_of_block(text, first)
    } else if text.contains("items") {
        Items::Flow
    } else {
        Items::None
    };
    let whole = lines.document(text, Notation::Yaml, None);
    let stated = match items {
        Items::None => None,
        _ => Some(whole.type_meta()).filter(|stated| stated.may_be_list()),
    };
    let Some(stated) = stated else {
        found.objects.push(whole);
        return;
    };
    found.is_list = true;
    found.typed_lists.extend(stated.of_items());
    if has_more_pages(text, indent(first)) {
        found.damage = Some(DocumentError::OnePage);
    }
    let mut item =
        |bytes: Range<usize>| lines.document(&text[bytes], Notation::Yaml, stated.of_items());
    if let Items::Block(mut items) = items {
        // Keys are sorted, so `kind` follows the items. Without it, the last item may be a fragment
        // that parses.
        if stated.kind.is_empty() && !is_dash(first) {
            items.pop();
            found.damage = Some(DocumentError::ListCutOff);
        }
        for bytes in items {
            let mut document = item(bytes);
            document.text = document.text.replacen('-', " ", 1).into();
            found.objects.push(document);
        }
    } else {
        match flow_items(text) {
            Ok(items) => found.objects.extend(items.into_iter().map(item)),
            Err(error) => found.damage = Some(error.into()),
        }
    }
}

/// Whether the List's own `metadata` has a token that asks the server for the next page.
fn has_more_pages(text: &str, margin: usize) -> bool {
    let key = format!("\n{}metadata:\n", " ".repeat(margin));
    let Some((_, rest)) = text.rsplit_once(&key) else {
        return false;
    };
    let fields = rest.lines().take_while(|line| indent(line) > margin);
    let mut tokens = fields.filter_map(|line| line.trim().strip_prefix("continue:"));
    tokens.any(|token| !unquoted(token.trim()).is_empty())
}

fn is_dash(line: &str) -> bool {
    line.trim_start().starts_with("- ") || line.trim() == "-"
}

/// `first` is the document's first line with content. If it has a dash, the document is a bare
/// list.
fn items_of_block(text: &str, first: &str) -> Items {
    let margin = indent(first);
    let mut items: Vec<Range<usize>> = Vec::new();
    let mut has_items = is_dash(first);
    let mut is_in_items = has_items;
    let mut dash_indent: Option<usize> = None;
    let mut end = 0;
    for line in lines_with_ends(text) {
        let start = end;
        end += line.len();
        // Nearly every line is one from inside an item.
        let is_inside = dash_indent.is_some_and(|dash| {
            line.as_bytes()
                .get(..=dash)
                .is_some_and(|start| start.iter().all(|byte| *byte == b' '))
        });
        if is_in_items
            && is_inside
            && let Some(item) = items.last_mut()
        {
            item.end = end;
        } else if is_in_items
            && is_dash(line)
            && *dash_indent.get_or_insert(indent(line)) == indent(line)
        {
            items.push(start..end);
        } else if indent(line) <= margin && is_content(line) && is_key(line) {
            let (key, value) = line.trim().split_once(':').unwrap_or_default();
            is_in_items = unquoted(key) == "items";
            has_items |= is_in_items;
            if is_in_items && value.trim_start().starts_with('[') {
                return Items::Flow;
            }
        } else if is_in_items && let Some(item) = items.last_mut() {
            item.end = end;
        }
    }
    if has_items {
        Items::Block(items)
    } else {
        Items::None
    }
}

/// The `{…}` items of a List written in flow style.
fn flow_items(text: &str) -> Result<Vec<Range<usize>>, YamlError> {
    let mut offsets = text.char_indices().map(|(at, _)| at).enumerate().peekable();
    let mut offset = |index: usize| {
        while offsets.next_if(|(seen, _)| *seen < index).is_some() {}
        offsets.peek().map_or(text.len(), |(_, at)| *at)
    };
    let mut items = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    let mut in_items = false;
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| YamlError::Invalid(error.to_string()))?;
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
