//! Walks folders and streams archives into named entries. Knows nothing of Kubernetes.

mod container;
mod folder;
pub mod limits;
mod meter;
pub mod text;

pub use meter::Progress;

use container::Unpacker;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Separates an archive's name from the path of an entry in it.
pub const NESTING: char = '!';

/// A file, already decompressed.
pub struct Entry<'a> {
    /// Relative to the input, with `/` between folders on every system.
    pub path: &'a str,
    /// The input is this one file.
    pub is_whole_input: bool,
    /// The first bytes of `content`, for telling what it is.
    pub head: &'a [u8],
    pub content: &'a mut dyn Read,
}

/// What could not be read.
pub enum Loss {
    /// One file or folder.
    Entry,
    /// Whatever else an archive held.
    RestOfArchive,
}

/// Chooses entries and receives them, from several threads and in any order.
pub trait Sink: Sync {
    fn enters(&self, folder: &str) -> bool;
    fn wants(&self, file: &str) -> bool;
    fn take(&self, entry: Entry<'_>);
    /// `path` is empty for the input itself.
    fn lose(&self, path: &str, loss: Loss, why: io::Error);
}

/// Feeds `sink` from a folder, a file or, for `-`, standard input. Fails only if the path cannot be opened.
pub fn read(path: &Path, sink: &dyn Sink, progress: &Progress) -> io::Result<()> {
    let name = name_of(path);
    if path == Path::new("-") {
        Unpacker::new(sink, progress).whole_stream(&name, &mut io::stdin().lock());
    } else if path.metadata()?.is_dir() {
        path.read_dir()?;
        folder::walk(path, sink, progress);
    } else {
        let file = File::open(path)?;
        progress.expect(file.metadata()?.len());
        Unpacker::new(sink, progress).whole_file(&name, file);
    }
    Ok(())
}

/// What evidence calls an input that is a single file.
pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}
