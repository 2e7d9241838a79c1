//! Reads one file of a host.

use std::sync::{Arc, LazyLock};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use regex::Regex;

use crate::catalogue::Program;
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::cluster::{Data, Distribution, File, Kind, Object, Origin, Pod, Release, documents};
use crate::finding::text;
use crate::input::{self, Entry};
use crate::load::host_data::{Inspection, Run};
use crate::load::layout::{LogName, NodeFile};
use crate::load::objects::ObjectFile;
use crate::load::tree::{Mark, Tree};
use crate::logs::{LogReader, Logs, RawLine, Speaker};

pub fn read(kind: NodeFile, file: &File, entry: Entry, tree: &mut Tree) {
    // A dump has journals too, and their paths show nothing.
    if !matches!(kind, NodeFile::Journal) {
        tree.distribution = Distribution::shown_by(&file.path);
    }
    // `sos clean` replaces names and addresses with other valid ones.
    if file.path.contains("-obfuscated") {
        tree.mark(Mark::Obfuscated);
    }
    match kind {
        NodeFile::Log(name) => read_log(name, file, entry, tree),
        NodeFile::Journal => {
            let (logs, ending) = Logs::read(file, entry.content, &Speaker::default());
            tree.add_logs(logs, &Speaker::default());
            if let Err(error) = ending {
                tree.lose_file(&file.path, text!("{}", error));
            }
        }
        _ => match input::text::read(entry.content) {
            (content, Ok(())) => read_text(kind, file, &content, tree),
            (_, Err(error)) => tree.lose_file(&file.path, text!("{}", error)),
        },
    }
}

fn read_log(name: LogName, file: &File, entry: Entry, tree: &mut Tree) {
    let speaker = Speaker {
        program: name.program,
        namespace: name.namespace.map(String::from),
        pod: name.pod.map(String::from),
        ..Speaker::default()
    };
    let programs = Program::OF_CONTAINERS
        .into_iter()
        .filter(|program| name.program.is_none_or(|named| named == *program));
    let mut readers: Vec<_> = programs
        .map(|program| (program, Speaker::of(program), LogReader::default()))
        .collect();
    let ending = input::text::for_each_line(entry.content, |number, raw| {
        for (_, speaker, reader) in &mut readers {
            reader.push(RawLine::new(file, number, raw), speaker);
        }
    });
    let readings = readers
        .into_iter()
        .map(|(program, speaker, reader)| (program, reader.finish(file, &speaker)));
    tree.node.runs.push(Run {
        speaker,
        id: name.id.map(String::from),
        attempt: name.attempt,
        readings: readings.collect(),
    });
    if let (Err(error), Some(_)) = (ending, name.program) {
        tree.lose_file(&file.path, text!("{}", error));
    }
}

fn read_text(kind: NodeFile, file: &File, content: &str, tree: &mut Tree) {
    match kind {
        NodeFile::Manifest => tree.node.manifest = manifest(file, content, tree),
        NodeFile::RevisionManifest(revision) => {
            // An old revision that cannot be read does no harm.
            let pod = manifest(file, content, &mut Tree::default());
            tree.node.revisions.extend(pod.map(|pod| (revision, pod)));
        }
        NodeFile::ConfigMapKey {
            revision,
            name,
            key,
        } => {
            let data = key_of(name, revision, key, Origin::new(file, 1, content));
            tree.node
                .config_maps
                .insert(data.metadata.name.clone(), data);
        }
        NodeFile::Certificate { revision, name } => {
            let mut data = key_of(name, revision, "tls.crt", Origin::new(file, 1, content));
            data.metadata.kind = Kind::Secret;
            tree.objects.push(Object::Secret(Arc::new(data)));
        }
        // For a container that is gone, the file has crictl's error.
        NodeFile::Inspection => {
            if let Ok(mut inspection) = serde_json::from_str::<Inspection>(content) {
                inspection.origin = Origin::new(file, 1, content);
                tree.node.inspections.push(inspection);
            }
        }
        NodeFile::HostName => {
            tree.node.host_name = content.split_whitespace().next().map(String::from)
        }
        NodeFile::Date => {
            let date = DateTime::strptime("%a %b %e %H:%M:%S UTC %Y", content.trim());
            tree.node.date = date.and_then(|date| TimeZone::UTC.to_timestamp(date)).ok();
        }
        NodeFile::Release(revision) => tree
            .node
            .releases
            .extend(release(content).map(|release| (revision, release))),
        NodeFile::Log(_) | NodeFile::Journal => {}
    }
}

/// In the API, the copy of a revision has the revision after its name.
fn key_of(name: &str, revision: Option<u32>, key: &str, file: Origin) -> Data {
    let name = match revision {
        Some(revision) => format!("{name}-{revision}"),
        None => name.into(),
    };
    Data::of_file(APISERVER_NAMESPACE, &name, key, file)
}

/// The pod is called just `kube-apiserver` here. The kubelet adds the node's name.
fn manifest(file: &File, content: &str, tree: &mut Tree) -> Option<Pod> {
    let objects = ObjectFile {
        file,
        kind: Some(Kind::Pod),
        namespace: Some(APISERVER_NAMESPACE),
    };
    let document = documents::split(content, 1).objects.pop();
    match document.map(|document| Object::decode(Kind::Pod, &document, file)) {
        Some(Ok(Object::Pod(pod))) => Some(Arc::unwrap_or_clone(pod)),
        _ => {
            objects.lose(Some(Kind::Pod), "it holds no whole pod".into(), tree);
            None
        }
    }
}

/// From os-release, the list of packages or the operator's build. Only the minor release is true.
fn release(content: &str) -> Option<Release> {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:OPENSHIFT_VERSION="?|openshift-(?:hyperkube|kubelet)-|\A)([45]\.[1-9][0-9]*|5\.0)"#).expect("valid pattern")
    });
    VERSION.captures(content)?[1].parse().ok()
}
