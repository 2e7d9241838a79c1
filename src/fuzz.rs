//! The entry points of the fuzz targets in `.fuzz/`. Each must return without a panic for any
//! bytes.

use crate::checks::{self, Question};
use crate::cluster::{Certificate, File, Identity};
use crate::input::Progress;
use crate::logs::ServerLog;
use crate::logs::approver::{ApproverLog, Fold};
use std::path::PathBuf;

/// Reads the bytes as a certificate request and as a CA bundle.
pub fn pem(bytes: &[u8]) {
    _ = Identity::from_request(bytes);
    _ = Certificate::bundle(&String::from_utf8_lossy(bytes));
}

/// Folds the bytes as each program's log.
pub fn log_lines(bytes: &[u8]) {
    let file = File::default();
    let mut approver = Fold::default();
    let mut server = ServerLog::default();
    for (index, line) in String::from_utf8_lossy(bytes).lines().enumerate() {
        approver.push_line(&file, index + 1, line);
        server.push_line(&file, index + 1, line);
        server.push_operator_line(&file, index + 1, line);
    }
    let approver = ApproverLog::join(vec![approver.finish()], None);
    for quote in approver.last.iter().chain(&server.last) {
        _ = quote.time(None);
        _ = quote.cite("");
    }
}

/// Diagnoses the bytes as a PATH.
pub fn pasted_text(bytes: &[u8]) {
    checks::diagnose(&[saved(bytes)], &Question::default(), &Progress::default());
}

/// Diagnoses the bytes as `--auth-config`.
pub fn auth_config(bytes: &[u8]) {
    let question = Question {
        auth_config: Some(saved(bytes)),
        ..Question::default()
    };
    checks::diagnose(&[], &question, &Progress::default());
}

fn saved(bytes: &[u8]) -> PathBuf {
    let file = std::env::temp_dir().join(format!("mgwhy-fuzz-{}", std::process::id()));
    std::fs::write(&file, bytes).expect("the temporary folder is writable");
    file
}
