//! Where a piece of text came from, and the one resolver from a field to its line.

use crate::report::Evidence;
use saphyr_parser::{Event, Marker, Parser, Span};
use std::sync::Arc;

/// A file in one of the inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct File {
    pub input: usize,
    pub path: Arc<str>,
}

/// A stretch of a file, kept so that lines can be found later for the few fields that get cited.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: File,
    pub first_line: usize,
    pub text: Arc<str>,
}

/// A value that is longer is not quoted with its key.
const LONGEST_VALUE: usize = 120;

impl Origin {
    pub fn new(file: &File, first_line: usize, text: &str) -> Self {
        Origin {
            file: file.clone(),
            first_line,
            text: text.into(),
        }
    }

    /// Cites a field, or the nearest of its parents that is there, or else the first line.
    pub fn cite(&self, field: &str, note: impl Into<String>) -> Evidence {
        let steps: Vec<&str> = field
            .split(['.', '[', ']'])
            .filter(|step| !step.is_empty())
            .collect();
        let place = self.find(&steps).unwrap_or_else(|| self.start());
        self.evidence(place.line, place.with_value, note)
    }

    /// Cites a field's key alone, for values that may be secret. The first of `quotable` that stands in the
    /// value is cited in its place.
    pub fn cite_within(
        &self,
        steps: &[&str],
        quotable: &[&str],
        note: impl Into<String>,
    ) -> Evidence {
        let place = self.find(steps).unwrap_or_else(|| self.start());
        let lines = || self.text.lines().enumerate().skip(place.line);
        let mut quotable = quotable.iter().filter(|text| !text.trim().is_empty());
        match quotable
            .find_map(|text| Some((lines().find(|(_, line)| line.contains(text))?.0, text)))
        {
            Some((line, text)) => self.evidence(line, text, note),
            None => self.evidence(place.line, place.key, note),
        }
    }

    fn evidence(&self, line: usize, text: &str, note: impl Into<String>) -> Evidence {
        Evidence::new(
            self.file.input,
            &self.file.path,
            self.first_line + line,
            text,
            note,
        )
    }

    fn start(&self) -> Place<'_> {
        let mut lines = self.text.lines().enumerate();
        let (line, text) = lines
            .find(|(_, text)| !matches!(text.trim(), "" | "---"))
            .unwrap_or_default();
        let key = text.split_inclusive(':').next().unwrap_or(text);
        // JSON may have the whole object on this line.
        Place {
            line,
            key,
            with_value: if text.trim_start().starts_with('{') {
                key
            } else {
                text
            },
        }
    }

    fn find(&self, steps: &[&str]) -> Option<Place<'_>> {
        let mut events = Parser::new_from_str(&self.text).map_while(Result::ok);
        let mut node = events
            .find(|(event, _)| !matches!(event, Event::StreamStart | Event::DocumentStart(_)))?;
        let mut deepest = None;
        for step in steps {
            let Some((key, child)) = child(&mut events, &node.0, step) else {
                break;
            };
            deepest = Some((
                key,
                matches!(child.0, Event::Scalar(..)).then_some(child.1.end),
            ));
            node = child;
        }
        let (key, value_end) = deepest?;
        let number = key.start.line().checked_sub(1)?;
        let line = self.text.lines().nth(number)?;
        let offset = |mark: Marker| {
            line.char_indices()
                .nth(mark.col())
                .map_or(line.len(), |(at, _)| at)
        };
        let on_this_line =
            |mark: &Marker| mark.line() == key.start.line() && mark.col() > key.start.col();
        let start = offset(key.start);
        let key_end = Some(key.end)
            .filter(on_this_line)
            .map_or(line.len(), offset);
        let key_end = key_end + usize::from(line[key_end..].starts_with(':'));
        let end = value_end
            .filter(on_this_line)
            .map(offset)
            .filter(|end| (key_end..key_end + LONGEST_VALUE).contains(end));
        Some(Place {
            line: number,
            key: &line[start..key_end],
            with_value: &line[start..end.unwrap_or(key_end)],
        })
        .filter(|place| !place.key.trim().is_empty())
    }
}

struct Place<'a> {
    /// Counted from 0 within the origin.
    line: usize,
    key: &'a str,
    with_value: &'a str,
}

type Spanned<'a> = (Event<'a>, Span);

/// Moves to the child of `parent` that `step` names; gives the span of its key and its first event.
fn child<'a>(
    events: &mut impl Iterator<Item = Spanned<'a>>,
    parent: &Event,
    step: &str,
) -> Option<(Span, Spanned<'a>)> {
    match parent {
        Event::MappingStart(..) => loop {
            let (Event::Scalar(key, ..), span) = events.next()? else {
                return None;
            };
            let value = events.next()?;
            if key == step {
                return Some((span, value));
            }
            skip(events, &value.0)?;
        },
        Event::SequenceStart(..) => {
            for _ in 0..step.parse().ok()? {
                let item = events
                    .next()
                    .filter(|(event, _)| *event != Event::SequenceEnd)?;
                skip(events, &item.0)?;
            }
            events
                .next()
                .filter(|(event, _)| *event != Event::SequenceEnd)
                .map(|item| (item.1, item))
        }
        _ => None,
    }
}

/// Moves past the node that begins with `first`.
fn skip<'a>(events: &mut impl Iterator<Item = Spanned<'a>>, first: &Event) -> Option<()> {
    let change = |event: &Event| match event {
        Event::MappingStart(..) | Event::SequenceStart(..) => 1,
        Event::MappingEnd | Event::SequenceEnd => -1,
        _ => 0,
    };
    let mut depth = change(first);
    while depth > 0 {
        depth += change(&events.next()?.0);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cited(text: &str, field: &str) -> (usize, String) {
        let evidence = Origin::new(&File::default(), 10, text).cite(field, "");
        (evidence.line, evidence.text)
    }

    #[test]
    fn finds_a_field_in_yaml_and_in_json() {
        let yaml =
            "spec:\n  addresses: []\nstatus:\n  addresses:\n  - address: ä\n  - address: b\n";
        assert_eq!(cited(yaml, "status.addresses"), (13, "addresses:".into()));
        assert_eq!(
            cited(yaml, "status.addresses[1].address"),
            (15, "address: b".into())
        );
        assert_eq!(
            cited(
                r#"{"ä":1,"status":{"phase":"Failed","x":2}}"#,
                "status.phase"
            ),
            (10, r#""phase":"Failed""#.into())
        );
    }

    #[test]
    fn an_absent_field_is_cited_at_its_parent() {
        assert_eq!(
            cited(
                "kind: Machine\nstatus:\n  phase: Running\n",
                "status.nodeRef"
            ),
            (11, "status:".into())
        );
        assert_eq!(
            cited("---\nkind: Machine\n", "status.nodeRef"),
            (11, "kind: Machine".into())
        );
    }
}
