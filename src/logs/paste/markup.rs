//! Takes off what mail, chat, Jira and terminals add to pasted text. Every line keeps its number.

use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

pub fn without_markup(text: &str) -> Cow<'_, str> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let fence = r"```[a-z]*|~~~+|\{(?:code|noformat|quote)(?::[^}\n]*)?\}";
        let quoting = r"^(?:> ?)+";
        let colour = r"\x1b\[[0-9;]*[mK]";
        let invisible = "[\u{200b}\u{feff}]";
        Regex::new(&format!("(?m){quoting}|{fence}|{colour}|{invisible}|(\u{a0})")).expect("valid pattern")
    });
    MARKUP.replace_all(text, |found: &regex::Captures| if found.get(1).is_some() { " " } else { "" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_goes_and_lines_stay() {
        let text = "{code:bash}a\u{a0}b{code}\n```yaml\n> >   c: \x1b[31md\x1b[0m\n";
        assert_eq!(super::without_markup(text), "a b\n\n  c: d\n");
    }
}
