//! Layouts: which entries are worth opening, and what each one is. Entries in; what was observed, what is
//! proposed, and gaps out.

mod assemble;
pub mod collect;
mod collector;
mod damage;
mod dump;
mod error;
mod insights;
mod interest;
mod layout;
mod membership;
mod merge;
mod objects;
mod paste;
mod proposal;
mod reading;
mod tree;

pub use dump::{Cluster, Dump, Layout, Overrides, ReleaseSource, Source};
pub use error::Error;
pub use interest::Topics;

use crate::input::{self, Progress};
use collector::Collector;
use std::path::PathBuf;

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
    for (index, (path, name)) in paths.iter().zip(&names).enumerate() {
        let collector = Collector::new(index, input::name_of(path), topics);
        input::read(path, &collector, progress).map_err(|cause| Error::CannotOpen {
            path: name.clone(),
            cause,
        })?;
        trees.extend(collector.finish().map_err(|why| Error::NoDump {
            path: name.clone(),
            why,
        })?);
    }
    assemble::assemble(trees, names, overrides)
}
