//! What the last command and the last table header say about the lines below them.

use crate::cluster::Kind;
use crate::cluster::names::{APISERVER_CONTAINER, is_apiserver_pod};

/// What is known about the lines that follow.
#[derive(Debug, Default)]
pub struct Context {
    /// `None` if the command names none, or hides it in a variable.
    pub namespace: Option<String>,
    pub speaker: Speaker,
    pub is_previous: bool,
    /// What the command lists.
    pub kind: Option<Kind>,
    pub header: String,
    filter: Filter,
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
        let (command, pipeline) = words.split_at(
            words
                .iter()
                .position(|word| word.starts_with('|'))
                .unwrap_or(words.len()),
        );
        let mut arguments = command.iter().skip(1);
        let mut plain = Vec::new();
        let mut selectors: Vec<&str> = pipeline.iter().skip(1).copied().collect();
        while let Some(word) = arguments.next() {
            match word.split('=').next().unwrap_or(word) {
                "-l" | "--selector" | "--field-selector" if word.contains('=') => {
                    selectors.push(word)
                }
                "-l" | "--selector" | "--field-selector" => selectors.extend(arguments.next()),
                "-n" | "--namespace" | "-o" | "--output" | "--sort-by" if !word.contains('=') => {
                    _ = arguments.next()
                }
                flag if flag.starts_with('-') => {}
                _ => plain.push(*word),
            }
        }
        // More than `get KIND` names an object.
        if plain.len() != 2 || plain[1].contains('/') {
            return Filter::Some;
        }
        match selectors[..] {
            [] => Filter::All,
            [selector] | ["grep", selector] if selector.contains("apiserver") => {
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

/// Whose log or status follows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Speaker {
    #[default]
    Unknown,
    /// With the pod's name, if the text has it.
    Apiserver(Option<String>),
    Other,
}

impl Speaker {
    pub fn pod(&self) -> Option<&str> {
        match self {
            Speaker::Apiserver(pod) => pod.as_deref(),
            _ => None,
        }
    }
}

impl Context {
    pub fn follow(&mut self, line: &str) {
        let mut words = line.split_whitespace();
        if matches!(words.next(), Some("NAME" | "NAMESPACE")) {
            // A second heading belongs to another command, which the text does not show.
            if !self.header.is_empty() {
                self.filter = Filter::Unknown;
            }
            self.header = line.into();
        } else if let Some(command) = command(line) {
            *self = Context::of(&command);
        } else if let Some(context) =
            Context::of_node_log(line).or_else(|| Context::of_heading(line))
        {
            *self = context;
        }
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

    fn of(words: &[&str]) -> Self {
        let flag = |names: &[&str]| {
            let joined = words.iter().find_map(|word| {
                names
                    .iter()
                    .find_map(|name| word.strip_prefix(name)?.strip_prefix('='))
            });
            joined.or_else(|| {
                words
                    .windows(2)
                    .find(|pair| names.contains(&pair[0]))
                    .map(|pair| pair[1])
            })
        };
        let namespace = flag(&["-n", "--namespace"]).filter(|name| !name.contains(['$', '<']));
        let pod = words
            .iter()
            .map(|word| word.trim_start_matches("pod/"))
            .find(|word| is_apiserver_pod(word));
        let names_apiserver = words
            .iter()
            .any(|word| word.contains("kube-apiserver") && !word.contains("operator"));
        let speaker = match flag(&["-c", "--container"]) {
            Some(container) if container != "kube-apiserver" => Speaker::Other,
            _ if names_apiserver => Speaker::Apiserver(
                pod.filter(|pod| !pod.contains(['$', '<', '*']))
                    .map(String::from),
            ),
            _ if words[0] == "journalctl"
                || (words[0] != "crictl"
                    && words.contains(&"logs")
                    && !words.iter().any(|word| word.contains('$'))) =>
            {
                Speaker::Other
            }
            _ => Speaker::Unknown,
        };
        Context {
            namespace: namespace.map(String::from),
            speaker,
            is_previous: words.contains(&"--previous") || words.contains(&"-p"),
            kind: words.iter().find_map(|word| kind_called(word)),
            filter: Filter::of(words),
            header: String::new(),
        }
    }

    /// `/var/log/pods/NAMESPACE_POD_UID/CONTAINER/N.log`, or
    /// `/var/log/containers/POD_NAMESPACE_CONTAINER-ID.log`.
    fn of_node_log(line: &str) -> Option<Self> {
        let (folder, path) = line.split_once("/var/log/")?.1.split_once('/')?;
        let parts: Vec<&str> = path.split_whitespace().next()?.split(['_', '/']).collect();
        let (namespace, pod, container) = match (folder, &parts[..]) {
            ("pods", [namespace, pod, _, container, _, ..]) => (namespace, pod, *container),
            ("containers", [pod, namespace, file]) => (namespace, pod, file.rsplit_once('-')?.0),
            ("pods" | "containers", _) => return Some(Context::default()),
            _ => return None,
        };
        let pod = Some(pod.to_string()).filter(|pod| !pod.contains('*'));
        Some(Context {
            namespace: Some(namespace.to_string()),
            speaker: if container == APISERVER_CONTAINER {
                Speaker::Apiserver(pod)
            } else {
                Speaker::Other
            },
            ..Context::default()
        })
    }

    /// `==> NAME [ID] <==`, as minikube and `tail` write it.
    fn of_heading(line: &str) -> Option<Self> {
        let (name, _) = line.split_once("==> ")?.1.split_once(" <==")?;
        let speaker = match name.split(' ').next()? {
            APISERVER_CONTAINER => Speaker::Apiserver(None),
            // A file's name may be anything.
            name if name.contains('.') => Speaker::Unknown,
            _ => Speaker::Other,
        };
        Some(Context {
            speaker,
            ..Context::default()
        })
    }
}

/// The words of a command that follows a prompt or starts the line.
fn command(line: &str) -> Option<Vec<&str>> {
    let words: Vec<&str> = line
        .split_whitespace()
        .map(|word| word.trim_matches(['"', '\'', '`']))
        .collect();
    let start = words.iter().position(|word| {
        matches!(
            word.trim_start_matches(['$', '#']),
            "oc" | "kubectl" | "omc" | "crictl" | "journalctl"
        )
    })?;
    let follows_prompt = start == 0
        || words[start - 1].ends_with(['$', '#', '>', '%', '❯', ':'])
        || words[start - 1] == "sudo";
    follows_prompt.then(|| words[start..].to_vec())
}

pub fn is_command(line: &str) -> bool {
    command(line).is_some()
}

/// A line that stands for others that were left out.
pub fn is_elision(line: &str) -> bool {
    let line = line.trim();
    let inner = line.trim_matches(['[', ']', '(', ')', '<', '>', ' ']);
    line.len() < 30 && (matches!(inner, "..." | "…" | "...." | "snip") || line.contains("snip>"))
}
