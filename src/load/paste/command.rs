//! A command in pasted text, with its prompt.

use std::sync::LazyLock;

use regex::Regex;

/// These are known as commands even without a prompt.
const TOOLS: [&str; 8] = [
    "oc",
    "kubectl",
    "omc",
    "crictl",
    "journalctl",
    "openshift-install",
    "./openshift-install",
    "openssl",
];

/// A command whose output follows.
pub struct Command<'a> {
    /// From the program's name on, without `sudo`.
    pub words: Vec<&'a str>,
    /// The host in the prompt.
    pub host: Option<&'a str>,
}

impl<'a> Command<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        // A bare `#` also begins a comment or a heading, so it is a prompt only before a known tool.
        static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u)^\s*(?:\[?[\w.-]+@(?<host>[\w.-]+)[ :](?u:[^#$])*[#$]|\$) ")
                .expect("valid pattern")
        });
        let prompt = PROMPT.captures(line);
        let after_prompt = &line[prompt.as_ref().map_or(0, |prompt| prompt.get_match().end())..];
        let words: Vec<&str> = after_prompt
            .split_whitespace()
            .map(|word| word.trim_matches(['"', '\'', '`']))
            .collect();
        let start = match tool_position(&words) {
            Some(start) => start,
            None if prompt.is_some() => words.iter().position(|word| *word != "sudo")?,
            None => return None,
        };
        let host = prompt.and_then(|prompt| prompt.name("host"));
        Some(Command {
            words: words[start..].to_vec(),
            host: host.map(|host| host.as_str()),
        })
    }

    pub fn program(&self) -> &'a str {
        let name = self.words[0].trim_start_matches(['$', '#']);
        name.rsplit('/').next().unwrap_or(name)
    }

    pub fn flag(&self, names: &[&str]) -> Option<&'a str> {
        let joined = self.words.iter().find_map(|word| {
            names
                .iter()
                .find_map(|name| word.strip_prefix(name)?.strip_prefix('='))
        });
        let apart = self.words.windows(2).find(|pair| names.contains(&pair[0]));
        joined.or(apart.map(|pair| pair[1]))
    }
}

fn tool_position(words: &[&str]) -> Option<usize> {
    let start = words
        .iter()
        .position(|word| TOOLS.contains(&word.trim_start_matches(['$', '#'])))?;
    let follows_prompt = start == 0
        || words[start - 1].ends_with(['$', '#', '>', '%', '❯', ':'])
        || words[start - 1] == "sudo";
    follows_prompt.then_some(start)
}

pub fn is_command(line: &str) -> bool {
    Command::of(line).is_some()
}
