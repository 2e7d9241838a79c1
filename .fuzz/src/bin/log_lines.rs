#![no_main]

use mgwhy_fuzz::cluster::File;
use mgwhy_fuzz::logs::ServerLog;
use mgwhy_fuzz::logs::approver::{ApproverLog, Fold};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, mut fold, mut server) = (File::default(), Fold::default(), ServerLog::default());
    for (index, line) in String::from_utf8_lossy(bytes).lines().enumerate() {
        fold.push_line(&file, index + 1, line);
        server.push_line(&file, index + 1, line);
        server.push_operator_line(&file, index + 1, line);
    }
    let log = ApproverLog::join(vec![fold.finish()], None);
    for quote in log.last.iter().chain(&server.last) {
        _ = (quote.time(None), quote.cite(""));
    }
});
