//! Counts, lists and times as they stand in a sentence.

use jiff::{SignedDuration, Timestamp};

/// `1 CSR`, `4 CSRs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b, c and 17 more`.
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 3;
    let mut items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    if items.len() > SHOWN + 1 {
        let rest = items.split_off(SHOWN).len();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
        None => "nothing".into(),
    }
}

pub fn time(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M UTC").to_string()
}

/// `45 s`, `12 min`, `2 h 25 min`, `7 days`, whatever the sign.
pub fn duration(duration: SignedDuration) -> String {
    match duration.as_secs().unsigned_abs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
        seconds => format!("{} days", seconds / 86_400),
    }
}

/// The start of a message that may be of any length.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(600) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
