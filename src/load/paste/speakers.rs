//! Whose lines follow a command, a path, a heading or a sentence.

use super::command::Command;
use crate::catalogue::Program;
use crate::cluster::names::is_apiserver_pod;
use crate::logs::Speaker;

/// Commands that print a file or a unit's log.
const PRINTERS: [&str; 10] = [
    "cat",
    "tail",
    "head",
    "grep",
    "egrep",
    "less",
    "zcat",
    "journalctl",
    "systemctl",
    "service",
];

/// A name that a shell has yet to fill in shows nothing.
fn literal(word: &&str) -> bool {
    !word.contains(['$', '<', '*'])
}

pub fn of_command(command: &Command) -> Speaker {
    let words = &command.words;
    let line = words.join(" ");
    if let Some(speaker) = of_node_log(&line) {
        return Speaker {
            host: command.host.map(String::from),
            ..speaker
        };
    }
    let namespace = command.flag(&["-n", "--namespace"]).filter(literal);
    let pod = words
        .iter()
        .map(|word| word.trim_start_matches("pod/"))
        .find(|word| is_apiserver_pod(word));
    let is_api_client = ["oc", "kubectl", "omc"].contains(&command.program());
    let prints_a_log = words.contains(&"logs")
        || words.contains(&"node-logs")
        || PRINTERS.contains(&command.program());
    let arguments = words[1..]
        .iter()
        .copied()
        .take_while(|word| *word != "|" || !is_api_client)
        .filter(|word| Some(*word) != namespace);
    let mentioned = Program::mentioned_in(&arguments.collect::<Vec<_>>().join(" "));
    let program = match command.flag(&["-c", "--container"]) {
        Some(container) if is_api_client => Some(Program::named(container)),
        _ if words.contains(&"openssl") => Some(Program::Client),
        _ if mentioned == Some(Program::Apiserver) && (prints_a_log || is_api_client) => mentioned,
        // Another pod's log. A runtime's container or a file may be anyone's.
        _ if prints_a_log && is_api_client && words.iter().all(literal) => {
            mentioned.or(Some(Program::Other))
        }
        _ if prints_a_log => mentioned.filter(|program| *program != Program::Client),
        _ => match Program::named(command.program()) {
            Program::Other => Some(Program::Client),
            program => Some(program),
        },
    };
    let mut speaker = Speaker {
        program,
        certificate: certificate_file(words).map(String::from),
        ..Speaker::default()
    };
    if is_api_client {
        speaker.namespace = namespace.map(String::from);
        speaker.pod = pod.filter(literal).map(String::from);
        speaker.is_previous = words.contains(&"--previous") || words.contains(&"-p");
    } else if prints_a_log {
        speaker.host = command.host.map(String::from);
    }
    speaker
}

/// The one file that a command gives to openssl.
fn certificate_file<'a>(words: &[&'a str]) -> Option<&'a str> {
    let mut files = words
        .iter()
        .filter(|word| word.ends_with(".pem") || word.ends_with(".crt"));
    match (files.next(), files.next()) {
        (Some(only), None) if words.contains(&"openssl") && literal(only) => Some(only),
        _ => None,
    }
}

/// `/var/log/pods/NAMESPACE_POD_UID/CONTAINER/N.log`, or
/// `/var/log/containers/POD_NAMESPACE_CONTAINER-ID.log`.
pub fn of_node_log(line: &str) -> Option<Speaker> {
    let (folder, path) = line.split_once("/var/log/")?.1.split_once('/')?;
    let parts: Vec<&str> = path.split_whitespace().next()?.split(['_', '/']).collect();
    let (namespace, pod, container) = match (folder, &parts[..]) {
        ("pods", [namespace, pod, _, container, _, ..]) => (namespace, pod, *container),
        ("containers", [pod, namespace, file]) => (namespace, pod, file.rsplit_once('-')?.0),
        ("pods" | "containers", _) => {
            return Some(Speaker {
                likely: Program::mentioned_in(path),
                ..Speaker::default()
            });
        }
        _ => return None,
    };
    Some(Speaker {
        namespace: Some(namespace.to_string()),
        pod: Some(*pod).filter(literal).map(String::from),
        ..Speaker::of(Program::named(container))
    })
}

/// `==> NAME [ID] <==`, as minikube and `tail` write it.
pub fn of_heading(line: &str) -> Option<Speaker> {
    let (heading, _) = line.split_once("==> ")?.1.split_once(" <==")?;
    let name = heading.split(' ').next()?;
    Some(if name.contains('.') {
        Speaker::of_file(name)
    } else {
        Speaker::of(Program::named(name))
    })
}

/// A title, or a sentence without its full stop. It counts only if it is about one program.
fn is_unpunctuated_sentence(line: &str) -> bool {
    let is_plain = line.starts_with(|first: char| first.is_uppercase() || first == '#')
        && !line.contains([':', '[', '/'])
        && !line.contains("  ");
    if !is_plain || line.split(' ').count() < 5 {
        return false;
    }
    let mut programs = line.split(' ').filter_map(Program::mentioned_in);
    let first = programs.next();
    first.is_some() && programs.all(|program| Some(program) == first)
}

/// A sentence that introduces a log names its program. Any other sentence only hints at one.
pub fn of_sentence(line: &str, above: &Speaker) -> Option<Speaker> {
    let sentence = line.trim_end().trim_end_matches(['*', '`']);
    let is_prose = !line.starts_with([' ', '\t']) && !sentence.contains(['=', '"', '{', '\\']);
    let is_whole = sentence.ends_with([':', '.', '?']) || is_unpunctuated_sentence(sentence);
    if !is_prose || !is_whole || !sentence.contains(' ') {
        return None;
    }
    let mentioned = Program::mentioned_in(sentence);
    if !sentence.ends_with(':') {
        if above
            .program
            .is_some_and(|program| program != Program::Client)
        {
            return None;
        }
        return Some(Speaker {
            likely: Some(mentioned?),
            ..above.clone()
        });
    }
    // A log has short lines that end in a colon too.
    if mentioned.is_none() && sentence.split(' ').count() < 4 {
        return None;
    }
    let is_log = sentence
        .to_ascii_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|word| matches!(word, "log" | "logs" | "journal"));
    let program = mentioned.or(above.likely);
    Some(Speaker {
        program: if is_log { mentioned } else { None },
        likely: program,
        ..Speaker::default()
    })
}
