//! Counts, lists and times as they stand in a sentence.

use super::text::{Text, Untrusted, text};
use jiff::{SignedDuration, Timestamp};
use std::fmt::Display;

/// `1 CSR`, `4 CSRs`.
pub fn count(number: usize, noun: &'static str) -> Text {
    text!("{} {}{}", number, noun, by_number(number, "", "s"))
}

/// The singular or the plural form.
pub fn by_number(number: usize, one: &'static str, several: &'static str) -> &'static str {
    if number == 1 { one } else { several }
}

/// `a`, `a and b`, `a, b, c and 17 more`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> Text {
    list_of_at_most(3, items)
}

/// A list from which the reader is to choose.
pub fn long_list(items: impl IntoIterator<Item = impl Display>) -> Text {
    list_of_at_most(12, items)
}

fn list_of_at_most(shown: usize, items: impl IntoIterator<Item = impl Display>) -> Text {
    let mut items: Vec<Text> = items.into_iter().map(|item| text!("{}", item)).collect();
    if items.len() > shown + 1 {
        let rest = items.split_off(shown);
        items.push(text!("{} more", rest.len()));
    }
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => text!("{} and {}", Text::join(&items, ", "), last),
        None => "nothing".into(),
    }
}

/// `2022-09-02 10:52 UTC`.
pub fn time(time: Timestamp) -> Text {
    text!("{}", time.strftime("%Y-%m-%d %H:%M UTC"))
}

/// `45 s`, `12 min`, `2 h 25 min`, `7 days`, whatever the sign.
pub fn duration(duration: SignedDuration) -> Text {
    match duration.as_secs().unsigned_abs() {
        seconds @ ..120 => text!("{} s", seconds),
        seconds @ ..3600 => text!("{} min", seconds / 60),
        seconds @ ..172_800 => text!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
        seconds => text!("{} days", seconds / 86_400),
    }
}

/// The start of a message that may be of any length. It ends between two words.
pub fn excerpt(message: &str) -> Text {
    const LONGEST: usize = 600;
    let shown = Untrusted::new(message).to_string();
    match shown.char_indices().nth(LONGEST) {
        Some((end, _)) => text!("{} …", shown[..shown[..end].rfind(' ').unwrap_or(end)]),
        None => text!("{}", shown),
    }
}

#[cfg(test)]
mod tests {
    use super::list;

    #[test]
    fn a_long_list_ends_in_a_count() {
        let listed = |length| list(1..=length).to_string();
        assert_eq!(
            [0, 1, 4, 5].map(listed),
            ["nothing", "1", "1, 2, 3 and 4", "1, 2, 3 and 2 more"]
        );
    }
}
