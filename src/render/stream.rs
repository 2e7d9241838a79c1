//! Writes to standard output and standard error.

use super::terminal::{ERROR, wrap};
use anstream::{AutoStream, ColorChoice};
use std::fmt::Display;
use std::io::{self, Write};

pub fn bytes(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref())?;
    stdout.flush()
}

/// Removes the colours if they are not wanted.
pub fn coloured(text: &str, color: ColorChoice) -> io::Result<()> {
    let mut stdout = AutoStream::new(io::stdout().lock(), color);
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

pub fn error(message: impl Display, color: ColorChoice) {
    let label = format!("{ERROR}error:{ERROR:#} ");
    to_stderr(&wrap(message, &label, "  "), color);
}

pub fn note(message: impl Display, color: ColorChoice) {
    to_stderr(&wrap(message, "", ""), color);
}

/// A failure is ignored, since there is no other place to report it.
fn to_stderr(text: &str, color: ColorChoice) {
    _ = AutoStream::new(io::stderr().lock(), color).write_all(text.as_bytes());
}
