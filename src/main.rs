//! Turns flags into a mode, and a mode into an exit code.

mod apiserver;
mod cli;
mod cluster;
mod csr;
mod diagnosis;
mod input;
mod load;
mod logs;
mod registry;
mod render;
mod report;
mod run;

use cli::Mode;
use run::Exit;
use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    let (mode, style) = cli::parse();
    let (exit, printed) = match mode {
        Mode::Diagnose(job) => run::run(&job, style),
        Mode::Explain(page) => (Exit::Healthy, render::explain(page, style)),
        Mode::Schema => (Exit::Healthy, render::schema()),
        Mode::Print(bytes) => (Exit::Healthy, render::bytes(&bytes)),
    };
    match printed {
        // A reader such as `head` that closes the pipe has all it wants; that is no error.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            render::error(&format!("Cannot write the output: {error}."), style);
            ExitCode::from(Exit::Unreadable.code())
        }
        _ => ExitCode::from(exit.code()),
    }
}
