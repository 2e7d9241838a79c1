//! Lists the wanted files of a folder, and reads them on all cores.

use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rayon::prelude::{ParallelBridge, ParallelIterator};
use walkdir::WalkDir;

use super::container::{Unpacker, not_a_file};
use super::limits::MEBIBYTE;
use super::meter::Progress;
use super::sink::{Loss, Sink};

/// A file that the sink wants.
struct Wanted {
    /// Its path below the root, with `/` as the separator.
    name: String,
    path: PathBuf,
}

pub fn walk(root: &Path, sink: &dyn Sink, progress: &Progress) {
    let read = |Wanted { name, path }| match File::open(path) {
        Ok(file) => {
            progress.expect(file.metadata().map_or(0, |metadata| metadata.len()));
            Unpacker::new(sink, progress).file(&name, file);
        }
        Err(error) => sink.lose(Some(&name), Loss::Entry, error),
    };
    // A long log is one long job, so it starts as soon as it is found. The other logs come last: until
    // the first log has loaded the known messages, they could only wait.
    rayon::in_place_scope(|scope| {
        let (mut others, mut short_logs) = (Vec::new(), Vec::new());
        let mut is_first_log = true;
        list(root, sink, |file| {
            if !file.name.contains(".log") {
                others.push(file);
            } else if std::mem::take(&mut is_first_log) || is_long(&file.path) {
                scope.spawn(move |_| read(file));
            } else {
                short_logs.push(file);
            }
        });
        others
            .into_iter()
            .chain(short_logs)
            .par_bridge()
            .for_each(read);
    });
}

fn is_long(log: &Path) -> bool {
    log.metadata()
        .is_ok_and(|metadata| metadata.len() > 2 * MEBIBYTE)
}

fn list(root: &Path, sink: &dyn Sink, mut found: impl FnMut(Wanted)) {
    let relative = |path: &Path| {
        path.strip_prefix(root)
            .unwrap_or(path)
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, "/")
    };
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
                    found(Wanted {
                        name,
                        path: entry.into_path(),
                    });
                }
            }
            Err(error) => sink.lose(
                error.path().map(relative).as_deref(),
                Loss::Entry,
                error.into(),
            ),
        }
    }
}
