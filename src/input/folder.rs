//! Lists the wanted files of a folder, then reads them on all cores.

use super::container::{Unpacker, not_a_file};
use super::meter::Progress;
use super::sink::{Loss, Sink};
use rayon::prelude::{ParallelBridge, ParallelIterator};
use std::fs::File;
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
                if !entry.file_type().is_file() {
                    sink.lose(Some(&name), Loss::NotAFile, not_a_file());
                } else if sink.wants(&name) {
                    files.push((name, entry.into_path()));
                }
            }
            Err(error) => sink.lose(
                error.path().map(relative).as_deref(),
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
            Err(error) => sink.lose(Some(&name), Loss::Entry, error),
        });
}
