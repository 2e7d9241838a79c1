//! What reading an input hands over, and to whom.

use std::io::{self, Read};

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
#[derive(PartialEq, Eq)]
pub enum Loss {
    /// One file or folder.
    Entry,
    /// A link or a device, which may stand for a file or a folder.
    NotAFile,
    /// Whatever else an archive held.
    RestOfArchive,
}

/// Chooses entries and receives them, from several threads and in any order.
pub trait Sink: Sync {
    fn enters(&self, folder: &str) -> bool;
    fn wants(&self, file: &str) -> bool;
    fn take(&self, entry: Entry<'_>);
    /// `path` is `None` for the input itself.
    fn lose(&self, path: Option<&str>, loss: Loss, why: io::Error);
}
