//! Evidence on a terminal. A quotation is one line of the input: its neighbours may be secret.

use crate::finding::Place;
use crate::render::terminal::{DIM, styled, width, wrap};
use crate::render::text::{location, printable, quotation};
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use textwrap::core::display_width;

/// The columns that a snippet's frame and line number take.
const FRAME: usize = 12;

/// One line with a note, in the form that miette draws.
#[derive(Debug, thiserror::Error)]
#[error("")]
struct Snippet {
    line: usize,
    text: String,
    note: String,
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let span = (0, self.text.len()).into();
        let first_line = self.line.saturating_sub(1);
        Ok(Box::new(MietteSpanContents::new(
            self.text.as_bytes(),
            span,
            first_line,
            0,
            1,
        )))
    }
}

impl Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::at(0..self.text.len(), &self.note);
        Some(Box::new([label].into_iter()))
    }
}

impl Snippet {
    fn draw(&self) -> String {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode())
            .with_links(false)
            .with_context_lines(0);
        let mut drawn = String::new();
        // Writing to a string cannot fail.
        _ = handler.render_report(&mut drawn, self);
        // miette begins with the message, which is empty here, and with a frame for the file's
        // name.
        let body = drawn.lines().skip_while(|line| !line.contains('╭')).skip(1);
        body.map(|line| format!("  {line}\n")).collect()
    }
}

/// The file and line, and then a snippet if the line is short enough for one.
pub fn in_full(place: &Place) -> String {
    let heading = styled(DIM, &format!("  {}", printable(location(place))));
    let note = printable(&place.note);
    let Some(text) = quotation(place) else {
        return heading + &wrap(note, "    ", "    ");
    };
    let length = display_width(&text);
    // The note begins under the middle of the text.
    if length.max(length / 2 + display_width(&note)) + FRAME <= width() {
        return heading
            + &Snippet {
                line: place.line,
                text,
                note,
            }
            .draw();
    }
    heading + &wrap(format!("{note}:"), "    ", "    ") + &wrap(text, "      ", "      ")
}

/// The note with the line's number, and at most two lines of the quotation.
pub fn in_short(place: &Place, label: &str, margin: &str) -> String {
    let Some(quote) = quotation(place) else {
        return wrap(
            format!("{} (line {}, at {})", place.note, place.line, place.quote),
            label,
            margin,
        );
    };
    // Wrapping leaves the end of the first line empty.
    let room = (width() - margin.len()) * 7 / 4;
    let note = wrap(
        format!("{} (line {}):", place.note, place.line),
        label,
        margin,
    );
    note + &styled(DIM, &wrap(abridged(&quote, room), margin, margin))
}

/// Leaves out whole words from the middle. A message has its subject at the start, and its point at
/// the end.
fn abridged(quote: &str, room: usize) -> String {
    let words: Vec<&str> = quote.split_whitespace().collect();
    let length = |words: &[&str]| {
        words
            .iter()
            .map(|word| display_width(word) + 1)
            .sum::<usize>()
    };
    if length(&words) <= room {
        return words.join(" ");
    }
    let head = (0..words.len())
        .rfind(|end| length(&words[..*end]) <= room / 2)
        .unwrap_or(0);
    let fits = |start: &usize| length(&words[..head]) + length(&words[*start..]) <= room;
    let tail = (head..words.len()).find(fits).unwrap_or(words.len() - 1);
    if tail == head {
        return words.join(" ");
    }
    [&words[..head], &["…"], &words[tail..]].concat().join(" ")
}

#[cfg(test)]
mod tests {
    use super::{abridged, in_full};
    use crate::finding::Place;

    fn drawn(quote: &str) -> String {
        let place = Place::new(0, "dump/namespaces/a.yaml", 61, quote, "Here");
        anstream::adapter::strip_str(&in_full(&place)).to_string()
    }

    /// This pins the output of miette, of which `draw` drops the first lines.
    #[test]
    fn a_snippet_has_the_line_and_the_note() {
        let lines = [
            "  namespaces/a.yaml:61",
            "   61 │ phase: Failed",
            "      · ──────┬──────",
            "      ·       ╰── Here",
            "      ╰────\n",
        ];
        assert_eq!(drawn("phase: Failed"), lines.join("\n"));
    }

    #[test]
    fn a_bare_key_gets_no_snippet() {
        assert_eq!(drawn("addresses:"), "  namespaces/a.yaml:61\n    Here\n");
    }

    #[test]
    fn a_long_message_keeps_its_start_and_its_end_in_whole_words() {
        let message = "csr-a: the list of addresses has 10.0.0.5";
        assert_eq!(abridged(message, 24), "csr-a: the … has 10.0.0.5");
        assert_eq!(abridged(message, 3), "… 10.0.0.5");
        assert_eq!(abridged(message, 80), message);
    }
}
