//! The escaping of every value in the templates.

use crate::render::text::printable;
use askama::filters::Escaper;
use std::fmt;

/// Prow decodes entities once before the browser gets the page. A `<` or `&` that is directly
/// followed by a tag stays text even then. An attribute cannot hold a tag, so no text from a dump
/// may stand in one.
#[derive(Clone, Copy)]
pub struct Inert;

impl Escaper for Inert {
    fn write_escaped_str<W: fmt::Write>(&self, mut page: W, text: &str) -> fmt::Result {
        for c in printable(text).chars() {
            match c {
                // Inside SVG, a tag without the slash would hide the rest of the text.
                '<' => page.write_str("&lt;<wbr/>")?,
                '&' => page.write_str("&amp;<wbr/>")?,
                '>' => page.write_str("&gt;")?,
                _ => page.write_char(c)?,
            }
        }
        Ok(())
    }
}
