//! Composed inputs from `testdata/situations.tar.xz`, each with its right answer.

use crate::support::archive::unpacked;
use crate::support::{codes, report, stdout};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::LazyLock;

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| unpacked("situations"));

/// A folder of the archive, the arguments, the codes of the findings, and words that `-v` must
/// show. Words behind a `!` must not be shown.
pub type Row<'a> = (&'a str, &'a str, &'a [&'a str], &'a [&'a str]);

pub fn folder(group: &str, name: &str) -> PathBuf {
    ROOT.join(group).join(name)
}

pub fn check(group: &str, rows: &[Row]) {
    let mut faults = Vec::new();
    for (name, arguments, wanted, words) in rows {
        let folder = folder(group, name);
        let argument = |word: &str| {
            let path = folder.join(word);
            if path.exists() { path } else { word.into() }
        };
        let arguments: Vec<PathBuf> = arguments.split(' ').map(argument).collect();
        let mut arguments: Vec<&dyn AsRef<OsStr>> = arguments.iter().map(|a| a as _).collect();
        let report = report(&arguments);
        if codes(&report) != *wanted {
            faults.push(format!("{name} gives {:?}", codes(&report)));
        }
        arguments.push(&"-v");
        let screen = stdout(&arguments);
        let screen = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        for words in *words {
            let is_right = match words.strip_prefix('!') {
                Some(hidden) => !screen.contains(hidden),
                None => screen.contains(words),
            };
            if !is_right {
                faults.push(format!("{name} fails on {words:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
