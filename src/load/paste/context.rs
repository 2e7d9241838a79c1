//! What the last command and the last table header say about the lines below them.

use super::command::Command;
use super::speakers;
use crate::catalogue::Program;
use crate::cluster::Kind;
use crate::logs::Speaker;

/// What is known about the lines that follow.
#[derive(Debug, Default)]
pub struct Context {
    /// Whose log or status follows. Its namespace is `None` if the command names none, or hides it in
    /// a variable.
    pub speaker: Speaker,
    /// What the command lists.
    pub kind: Option<Kind>,
    pub header: String,
    filter: Filter,
    /// The program after which the file is named.
    of_file: Option<Program>,
}

/// Which rows the output below has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Filter {
    /// No command is shown, so only a heading suggests that no `grep` ran.
    #[default]
    Unknown,
    All,
    AllApiservers,
    Some,
}

impl Filter {
    fn of(words: &[&str]) -> Self {
        let line = words.join(" ");
        let (command, pipeline) = line.split_once('|').unwrap_or((&line, ""));
        let mut arguments = command.split_whitespace().skip(1);
        let mut plain = Vec::new();
        let mut selectors: Vec<&str> = pipeline.split_whitespace().collect();
        while let Some(word) = arguments.next() {
            match word.split('=').next().unwrap_or(word) {
                "-l" | "--selector" | "--field-selector" if word.contains('=') => {
                    selectors.push(word)
                }
                "-l" | "--selector" | "--field-selector" => selectors.extend(arguments.next()),
                "-n" | "--namespace" | "-o" | "--output" | "--sort-by" if !word.contains('=') => {
                    _ = arguments.next()
                }
                flag if flag.starts_with("-l") => selectors.push(word),
                flag if flag.starts_with('-') => {}
                _ => plain.push(word),
            }
        }
        // More than `get KIND` names an object.
        if plain.len() != 2 || plain[1].contains('/') {
            return Filter::Some;
        }
        match selectors[..] {
            [] => Filter::All,
            [selector] | ["grep", selector]
                if ["apiserver", "apiserver-", "apiserver=true"]
                    .iter()
                    .any(|end| selector.ends_with(end)) =>
            {
                Filter::AllApiservers
            }
            _ => Filter::Some,
        }
    }
}

/// The kind that a word of a command stands for.
fn kind_called(word: &str) -> Option<Kind> {
    match word.split('.').next()? {
        "machine" | "machines" => Some(Kind::Machine),
        "csr" | "csrs" | "certificatesigningrequests" => Some(Kind::Csr),
        _ => None,
    }
}

impl Context {
    pub fn of_file(name: &str) -> Self {
        let speaker = Speaker::of_file(name);
        Context {
            of_file: speaker.program,
            speaker,
            ..Context::default()
        }
    }

    /// The kube-apiserver pod that the command names.
    pub fn apiserver_pod(&self) -> Option<&str> {
        if self.is_about_apiserver() {
            self.speaker.pod.as_deref()
        } else {
            None
        }
    }

    pub fn is_about_apiserver(&self) -> bool {
        self.speaker.program == Some(Program::Apiserver)
    }

    /// Says whether the line begins something new.
    pub fn follow(&mut self, line: &str) -> bool {
        if matches!(line.split_whitespace().next(), Some("NAME" | "NAMESPACE")) {
            // A second heading belongs to another command, which the text does not show.
            if !self.header.is_empty() {
                self.filter = Filter::Unknown;
            }
            self.header = line.into();
        } else if let Some(command) = Command::of(line) {
            *self = Context {
                of_file: self.of_file,
                ..Context::of(&command)
            };
            // `crictl logs ID` names no program.
            self.speaker.program = self.speaker.program.or(self.of_file);
        } else if let Some(speaker) =
            speakers::of_node_log(line).or_else(|| speakers::of_heading(line))
        {
            *self = Context {
                speaker,
                of_file: self.of_file,
                ..Context::default()
            };
        } else if let Some(speaker) = speakers::of_sentence(line, &self.speaker) {
            self.speaker = speaker;
            if self
                .speaker
                .likely
                .is_none_or(|likely| Some(likely) == self.of_file)
            {
                self.speaker.program = self.speaker.program.or(self.of_file);
            }
        } else {
            return false;
        }
        true
    }

    /// Whether the rows below are all objects of their kind, or for pods all apiservers.
    pub fn lists_all(&self, kind: Kind) -> bool {
        let last_column = match kind {
            Kind::Csr => "CONDITION",
            Kind::Node => "VERSION",
            _ => "AGE",
        };
        match self.filter {
            Filter::Unknown => self.header.contains(last_column),
            Filter::All => self.header.is_empty() || self.header.contains(last_column),
            Filter::AllApiservers => kind == Kind::Pod,
            Filter::Some => false,
        }
    }

    /// Some of the rows were left out, or cannot be read.
    pub fn note_omission(&mut self) {
        self.filter = Filter::Some;
    }

    fn of(command: &Command) -> Self {
        Context {
            speaker: speakers::of_command(command),
            kind: command.words.iter().find_map(|word| kind_called(word)),
            filter: Filter::of(&command.words),
            ..Context::default()
        }
    }
}

/// A line that stands for others that were left out.
pub fn is_elision(line: &str) -> bool {
    let line = line.trim();
    let inner = line.trim_matches(['[', ']', '(', ')', '<', '>', ' ']);
    line.len() < 30 && (matches!(inner, "..." | "…" | "...." | "snip") || line.contains("snip>"))
}
