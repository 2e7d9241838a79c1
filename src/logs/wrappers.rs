//! Takes a log line out of the quoting that a ticket system, a status or an export has put around it.

use super::line::{Line, unquote};

/// Whether the line may have curly quotes or HTML entities.
pub fn may_be_marked_up(raw: &str) -> bool {
    let bytes = raw.as_bytes();
    !raw.is_ascii()
        || memchr::memchr_iter(b'&', bytes).any(|at| matches!(bytes.get(at + 1), Some(b'q' | b'#')))
}

/// The text inside one layer of quoting. It may have several lines. `None` for a plain line.
pub fn unwrapped(raw: &str, line: &Line) -> Option<String> {
    // Word processors and chat programs turn straight quotes into these.
    if !raw.is_ascii() && raw.contains(['‘', '’', '“', '”']) {
        return Some(raw.replace(['‘', '’'], "'").replace(['“', '”'], "\""));
    }
    if memchr::memchr(b'&', raw.as_bytes()).is_some()
        && ["&quot;", "&#34;", "&#39;", "&#x27;"]
            .iter()
            .any(|entity| raw.contains(entity))
    {
        return Some(html_escape::decode_html_entities(raw).into());
    }
    let start = enclosing_string(raw, line)?;
    let quoted = &raw[start..];
    // CSV doubles the quotes inside a cell.
    if quoted.contains("\"\"") && !quoted.contains("\\\"\"") {
        return Some(unquote(&format!(
            "\"{}",
            quoted[1..].replace('\\', "\\\\").replace("\"\"", "\\\"")
        )));
    }
    Some(unquote(quoted))
}

/// Where the string begins in which log lines stand, as in a container's status.
fn enclosing_string(raw: &str, line: &Line) -> Option<usize> {
    let before = if line.has_header() { line.prefix } else { raw };
    memchr::memchr2(b'\\', b'"', before.as_bytes())?;
    if let Some(line_break) = before.find("\\n") {
        let value = before[..line_break].rfind("message")?;
        let colon = value + raw[value..].find(':')?;
        return Some(colon + raw[colon..].find('"')?);
    }
    // Only a collector's own prefix, which has no colon before a space, may stand between the quote
    // and the header. A log store's labels have quotes of their own.
    line.level()?;
    let quote = line.prefix.rfind('"')?;
    let after = &line.prefix[quote + 1..];
    (!after.starts_with(['}', ',', ';']) && (!after.contains(": ") || after.contains("]: ")))
        .then_some(quote)
}
