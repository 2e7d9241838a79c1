//! Evidence and errors, drawn by miette. A snippet is one line: its neighbours may be secret.

use crate::render::text::{printable, short_path, width};
use crate::report::Evidence;
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};

/// Columns that the frame and the line number take.
const FRAME: usize = 10;

#[derive(Debug, thiserror::Error)]
#[error("")]
struct Snippet {
    file: String,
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
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            span,
            self.line.saturating_sub(1),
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
        Some(Box::new(
            [LabeledSpan::at(0..self.text.len(), &self.note)].into_iter(),
        ))
    }
}

fn draw(diagnostic: &dyn Diagnostic) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode())
        .with_width(width())
        .with_links(false)
        .with_context_lines(0);
    let handler = handler
        .with_break_words(false)
        .with_word_separator(textwrap::WordSeparator::AsciiSpace)
        .with_word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut drawn = String::new();
    // Writing to a string cannot fail.
    _ = handler.render_report(&mut drawn, diagnostic);
    drawn
}

pub fn cut(text: &str, most: usize) -> String {
    let text = printable(text);
    text.char_indices()
        .nth(most)
        .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// Leaves out folders from the start of a path until it fits.
fn fitted(path: &str, most: usize) -> String {
    let mut parts: Vec<&str> = path.split('/').collect();
    let mut shown = path.to_owned();
    while shown.chars().count() > most && parts.len() > 1 {
        parts.remove(0);
        shown = format!("…/{}", parts.join("/"));
    }
    shown
}

pub fn snippet(evidence: &Evidence) -> String {
    let snippet = Snippet {
        file: printable(&fitted(short_path(evidence), width() - FRAME - 6)),
        line: evidence.line,
        text: cut(&evidence.text, width() - FRAME),
        note: printable(&evidence.note),
    };
    // miette heads a report with its message, which is empty here, and gives a column, which evidence does not have.
    let drawn = draw(&snippet).replacen(
        &format!(":{}:1", evidence.line),
        &format!(":{}", evidence.line),
        1,
    );
    drawn
        .lines()
        .skip_while(|line| !line.contains('╭'))
        .map(|line| format!(" {line}\n"))
        .collect()
}

pub fn error(message: &str) -> String {
    draw(&miette::MietteDiagnostic::new(printable(message)))
}
