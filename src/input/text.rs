//! Bytes to text, whole or line by line.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits;

/// A byte-order mark decides the encoding; without one it is UTF-8.
fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// The text as far as it can be read, and whether that is all of it.
pub fn read(bytes: impl Read) -> (String, io::Result<()>) {
    let mut text = String::new();
    let ending = for_each_piece(bytes, |piece| {
        if let Err(error) = limits::check_file_size(text.len() + piece.len()) {
            text = String::new();
            return Err(error);
        }
        text.push_str(piece);
        Ok(())
    });
    (text, ending)
}

/// Passes the text in pieces of about a mebibyte, with `\n` for every line end. A piece ends with
/// a line unless that is very long.
pub fn for_each_piece(
    bytes: impl Read,
    mut visit: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    let mut reader = BufReader::new(decoded(bytes));
    let mut buffer = Vec::with_capacity(4096);
    loop {
        buffer.clear();
        let ending = fill_piece(&mut reader, &mut buffer);
        let piece = UTF_8.decode_without_bom_handling(&buffer).0;
        if piece.contains('\r') {
            visit(
                &piece
                    .replace("\r\r\n", "\n")
                    .replace("\r\n", "\n")
                    .replace('\r', "\n"),
            )?;
        } else {
            visit(&piece)?;
        }
        if ending.is_err() || (buffer.len() as u64) < limits::MEBIBYTE {
            return ending;
        }
    }
}

fn fill_piece(reader: &mut impl BufRead, buffer: &mut Vec<u8>) -> io::Result<()> {
    if (reader.take(limits::MEBIBYTE).read_to_end(buffer)? as u64) < limits::MEBIBYTE {
        return Ok(());
    }
    reader.take(limits::MEBIBYTE).read_until(b'\n', buffer)?;
    // The bytes that go on with a character begin with the bits 10.
    while let Some(&byte) = reader.fill_buf()?.first().filter(|byte| *byte >> 6 == 0b10) {
        buffer.push(byte);
        reader.consume(1);
        if buffer.len() as u64 > 3 * limits::MEBIBYTE {
            break;
        }
    }
    Ok(())
}

/// Passes each line with its number. A line past the limit is left out, and reported once the rest
/// is read.
pub fn for_each_line(bytes: impl Read, mut visit: impl FnMut(usize, &str)) -> io::Result<()> {
    let mut reader = decoded(bytes);
    let mut buffer = vec![0; 64 << 10];
    let (mut filled, mut number) = (0, 0);
    let (mut skipping, mut first_skipped) = (false, None);
    loop {
        let count = reader.read(&mut buffer[filled..])?;
        let after_last_newline =
            memchr::memrchr(b'\n', &buffer[filled..filled + count]).map(|at| filled + at + 1);
        filled += count;
        let whole_lines = if count == 0 {
            filled
        } else {
            after_last_newline.unwrap_or(0)
        };
        for line in lines(&UTF_8.decode_without_bom_handling(&buffer[..whole_lines]).0) {
            number += 1;
            if !std::mem::take(&mut skipping) {
                visit(number, line);
            }
        }
        buffer.copy_within(whole_lines..filled, 0);
        filled -= whole_lines;

        if count == 0 {
            let limit = |line| {
                format!(
                    "{} MiB for one line, at line {line}",
                    limits::LINE_BYTES >> 20
                )
            };
            return first_skipped.map_or(Ok(()), |line| Err(limits::exceeded(limit(line))));
        } else if filled >= limits::LINE_BYTES {
            (filled, skipping) = (0, true);
            first_skipped.get_or_insert(number + 1);
        } else if filled == buffer.len() {
            buffer.resize(filled * 2, 0);
        }
    }
}

/// Like `split_inclusive('\n')`, and several times as fast.
pub fn lines_with_ends(text: &str) -> impl Iterator<Item = &str> {
    let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    let mut start = 0;
    ends.chain(unended)
        .map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    lines_with_ends(text).map(|line| {
        let line = line.strip_suffix('\n').unwrap_or(line);
        line.strip_suffix('\r').unwrap_or(line)
    })
}

#[cfg(test)]
mod tests {
    use super::{for_each_line, limits};

    fn lines(bytes: &[u8]) -> (Vec<(usize, String)>, bool) {
        let mut seen = Vec::new();
        let ending = for_each_line(bytes, |number, line| seen.push((number, line.to_owned())));
        (seen, ending.is_ok())
    }

    #[test]
    fn lines_survive_their_encoding() {
        let utf16: Vec<u8> = "\u{feff}a\r\nö"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(
            lines(&utf16),
            (vec![(1, "a".into()), (2, "ö".into())], true)
        );
    }

    #[test]
    fn an_endless_line_costs_only_itself() {
        let text = format!("a\n{}\nb\n", "x".repeat(3 * limits::LINE_BYTES));
        assert_eq!(
            lines(text.as_bytes()),
            (vec![(1, "a".into()), (3, "b".into())], false)
        );
    }
}
