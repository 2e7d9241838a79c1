//! mgwhy has no library, so the fuzz targets compile its modules themselves.

#![allow(dead_code, unused_imports)]

#[path = "../../src/apiserver/mod.rs"]
mod apiserver;
#[path = "../../src/cluster/mod.rs"]
pub mod cluster;
#[path = "../../src/csr/mod.rs"]
mod csr;
#[path = "../../src/diagnosis.rs"]
mod diagnosis;
#[path = "../../src/input/mod.rs"]
mod input;
#[path = "../../src/load/mod.rs"]
mod load;
#[path = "../../src/logs/mod.rs"]
pub mod logs;
#[path = "../../src/report/mod.rs"]
mod report;

/// Runs a whole diagnosis of the bytes, as a path or as `--auth-config`.
pub fn diagnose(bytes: &[u8], is_auth_config: bool) {
    let file = std::env::temp_dir().join(format!("mgwhy-fuzz-{}", std::process::id()));
    std::fs::write(&file, bytes).expect("the temporary folder is writable");
    let question = diagnosis::Question {
        topics: load::Topics::Both,
        overrides: Default::default(),
        selection: Default::default(),
        namespace: None,
        auth_config: is_auth_config.then(|| file.clone()),
        kubernetes: None,
    };
    let paths = if is_auth_config { Vec::new() } else { vec![file] };
    diagnosis::report(&paths, &question, &input::Progress::default());
}
