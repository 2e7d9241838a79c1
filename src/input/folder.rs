//! Lists the wanted files of a folder, then reads them on all cores.

use super::container::Unpacker;
use super::{Loss, Progress, Sink};
use rayon::prelude::*;
use std::fs::File;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};
use walkdir::WalkDir;

pub fn walk(root: &Path, sink: &dyn Sink, progress: &Progress) {
    let relative = |path: &Path| {
        path.strip_prefix(root)
            .unwrap_or(path)
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, "/")
    };
    let mut files = Vec::new();
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    for entry in entries
        .filter_entry(|entry| !entry.file_type().is_dir() || sink.enters(&relative(entry.path())))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                let name = relative(entry.path());
                match (sink.wants(&name), entry.file_type().is_file()) {
                    (true, true) => files.push((name, entry.into_path())),
                    (true, false) => sink.lose(&name, Loss::Entry, not_a_file()),
                    (false, _) => {}
                }
            }
            Err(error) => sink.lose(
                &error.path().map(relative).unwrap_or_default(),
                Loss::Entry,
                error.into(),
            ),
        }
    }

    // A log is one long job, so start those first and let the small files fill in around them.
    files.sort_by_key(|(name, _)| !name.contains(".log"));
    files
        .into_iter()
        .par_bridge()
        .for_each(|(name, path)| match File::open(path) {
            Ok(file) => {
                progress.expect(file.metadata().map_or(0, |metadata| metadata.len()));
                Unpacker::new(sink, progress).file(&name, file);
            }
            Err(error) => sink.lose(&name, Loss::Entry, error),
        });
}

pub fn not_a_file() -> io::Error {
    io::Error::other("it is a link or a device, and those are not followed")
}
