//! Who wrote a line, and on which host: by what stands around the line, and by the line itself.

use super::line::{Line, between};
use crate::catalogue::{Author, Program};
use crate::cluster::names::is_apiserver_pod;

/// What a file's place, a command or a sentence says about the lines below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Speaker {
    pub program: Option<Program>,
    /// It is only mentioned.
    pub likely: Option<Program>,
    pub host: Option<String>,
    pub namespace: Option<String>,
    pub pod: Option<String>,
    pub is_previous: bool,
    /// The certificate file that the command prints.
    pub certificate: Option<String>,
}

/// The same for one line, whose own prefix and header come first.
pub(super) struct Attribution<'a> {
    pub author: Author,
    /// Whose log goes on while this line is written.
    pub process: Option<Program>,
    /// The program that the line's own source file or words show.
    pub shown: Option<Program>,
    pub host: Option<&'a str>,
    pub pod: Option<&'a str>,
}

impl Speaker {
    pub fn of(program: Program) -> Self {
        Speaker {
            program: Some(program),
            ..Speaker::default()
        }
    }

    /// A file called `kubelet.log` is that program's log. Any other name is only a hint.
    pub fn of_file(name: &str) -> Self {
        // `kube-apiserver-etcd-down.log` is the server's log.
        let before_etcd = name
            .find("etcd")
            .and_then(|at| Program::mentioned_in(&name[..at]));
        let program = before_etcd
            .filter(|program| *program == Program::Apiserver)
            .or(Program::mentioned_in(name));
        Speaker {
            program: if name.contains(".log") { program } else { None },
            likely: program,
            ..Speaker::default()
        }
    }

    /// `previous` is the program of the last line above that showed its own.
    pub(super) fn attribute<'a>(
        &'a self,
        line: &Line<'a>,
        previous: Option<Program>,
    ) -> Attribution<'a> {
        let mut host = self.host.as_deref();
        let mut pod = self.pod.as_deref();
        let mut by_prefix = None;
        if let Some(journal) = line.journal() {
            (host, pod) = (journal.host.or(host), None);
            by_prefix = Some(Program::named(journal.unit));
        } else if let Some((name, container)) = pod_label(line.prefix) {
            pod = Some(name);
            by_prefix = Some(of_container(Some(name), container));
        } else if let Some(container) = label(line.prefix, &["container=\"", "container_name=\""]) {
            host = label(line.prefix, &["host=\"", "node=\"", "node_name=\""]).or(host);
            pod = label(line.prefix, &["pod=\"", "pod_name=\""]).or(pod);
            by_prefix = Some(of_container(pod, container));
        }
        let shown = Program::with_source_file(line.source_file)
            .or_else(|| self.by_wording(line, by_prefix));
        let named = match by_prefix.or(shown).or(self.program) {
            Some(Program::AllInOne) => shown.or(component(line, previous)),
            named => named,
        };
        let process = by_prefix.or(named).or(self.program);
        let author = Author {
            named,
            likely: if process == Some(Program::AllInOne) {
                None
            } else {
                previous.or(self.likely)
            },
            is_bare: !line.has_header(),
        };
        Attribution {
            author,
            process: process.or(author.likely),
            shown,
            host,
            pod,
        }
    }

    /// The search is left out where the author is certain, and for routine lines.
    fn by_wording(&self, line: &Line, by_prefix: Option<Program>) -> Option<Program> {
        let is_certain = match by_prefix {
            Some(program) => program != Program::AllInOne,
            None => {
                matches!(self.program, Some(Program::Apiserver | Program::Approver))
                    && line.has_header()
            }
        };
        if is_certain || line.level() == Some(b'I') {
            return None;
        }
        Program::with_wording(line.message)
    }
}

/// MicroShift puts a component's name before klog's header. The further lines of one record have
/// neither. Its server's lines are known by their words.
pub(super) fn component(line: &Line, previous: Option<Program>) -> Option<Program> {
    let program = if line.has_header() {
        Program::named(line.prefix.trim_end().rsplit(' ').next()?)
    } else if line.message.starts_with([' ', '}']) {
        previous?
    } else {
        return None;
    };
    matches!(program, Program::Etcd | Program::Kubelet).then_some(program)
}

/// Guards and operators have containers with the server's name.
pub(super) fn of_container(pod: Option<&str>, container: &str) -> Program {
    match Program::named(container) {
        Program::Apiserver
            if pod.is_some_and(|pod| !is_apiserver_pod(pod.trim_start_matches("bootstrap-"))) =>
        {
            Program::Other
        }
        program => program,
    }
}

/// The pod and the container that `oc logs --prefix` writes.
fn pod_label(prefix: &str) -> Option<(&str, &str)> {
    let start = memchr::memchr(b'[', prefix.as_bytes())?;
    between(&prefix[start..], "[pod/", "]")?.split_once('/')
}

/// A label of a log store, as in `{container="kube-apiserver"}`.
fn label<'a>(prefix: &'a str, keys: &[&str]) -> Option<&'a str> {
    if !prefix.ends_with("} ") {
        return None;
    }
    keys.iter().find_map(|key| between(prefix, key, "\""))
}
