//! Layouts: which entries are worth opening, and what each one is. Entries in; what was observed,
//! what is proposed, and gaps out.

mod assemble;
mod back_off;
mod certificates;
mod collector;
mod contradictions;
mod damage;
mod dump;
mod error;
mod host_data;
mod insights;
mod inspect_path;
mod interest;
mod layout;
mod loose;
mod membership;
mod merge;
mod namesakes;
mod node;
mod objects;
mod older_dumps;
mod paste;
mod proposal;
mod reading;
mod tree;

pub use damage::{Damage, Lost};
pub use dump::{Cluster, Dump, Layout, Lists, Overrides, ReleaseSource, Source};
pub use error::Error;
pub use interest::{OWNER_NAMESPACES, Topics};

use std::io;
use std::path::{Path, PathBuf};

use crate::cluster::{File, Origin, yaml};
use crate::input::{self, Progress};
use collector::Collector;
use dump::Ledger;

/// Reads the paths as pieces of one cluster.
pub fn load(
    paths: &[PathBuf],
    topics: Topics,
    overrides: &Overrides,
    progress: &Progress,
) -> Result<Dump, Error> {
    let names: Vec<String> = paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let mut trees = Vec::new();
    let mut ledger = Ledger::default();
    for (index, (path, name)) in paths.iter().zip(&names).enumerate() {
        let collector = Collector::new(index, input::name_of(path), topics);
        input::read(path, &collector, progress).map_err(|cause| Error::CannotOpen {
            path: name.clone(),
            cause,
        })?;
        trees.extend(collector.finish(&mut ledger).map_err(|why| Error::NoDump {
            path: name.clone(),
            why,
        })?);
    }
    assemble::assemble(trees, names, ledger, overrides)
}

/// Reads a file that a flag names, or standard input for `-`.
pub fn text_of(path: &Path) -> Result<String, Error> {
    read_small(path).map_err(|cause| Error::CannotOpen {
        path: path.display().to_string(),
        cause,
    })
}

fn read_small(path: &Path) -> io::Result<String> {
    let (text, ending) = if path == Path::new("-") {
        input::text::read(std::io::stdin().lock())
    } else {
        input::text::read(std::fs::File::open(path)?)
    };
    ending?;
    if text.len() > yaml::SIZE_LIMIT {
        return Err(io::Error::other(yaml::YamlError::TooLarge));
    }
    Ok(text)
}

/// Reads the file of `--auth-config`. `input` is its index among the report's paths.
pub fn auth_config(path: &Path, input: usize) -> Result<Origin, Error> {
    let text = read_small(path).map_err(|cause| Error::AuthConfig {
        path: path.display().to_string(),
        cause,
    })?;
    let file = File {
        input,
        path: input::name_of(path).into(),
    };
    Ok(Origin::new(&file, 1, &text))
}

/// The entries of a folder, by name and without hidden ones. `None` if it is no folder, or cannot
/// be listed.
pub fn entries_of(folder: &Path) -> Option<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir().ok()? {
        let entry = entry.ok()?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            entries.push(entry.path());
        }
    }
    entries.sort();
    (!entries.is_empty()).then_some(entries)
}
