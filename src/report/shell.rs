//! Text from a dump as one word of a suggested POSIX shell command.

pub fn quote(text: &str) -> String {
    let printable = text.replace(char::is_control, "\u{fffd}");
    // Quoting fails only on NUL, which is a control character.
    shlex::try_quote(&printable)
        .map(String::from)
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::quote;

    #[test]
    fn a_name_stays_one_word() {
        assert_eq!(
            quote("machine/worker-0.example.com"),
            "machine/worker-0.example.com"
        );
        assert_eq!(
            shlex::split(&quote("a 'b' $(id)\n")).unwrap(),
            ["a 'b' $(id)\u{fffd}"]
        );
    }
}
