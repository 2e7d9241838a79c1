//! Turns flags into a mode, and a mode into an exit code. Nothing outside this module sees clap.

mod flags;
mod generated;
mod run;

use crate::render;
use flags::Mode;
use run::Exit;
use std::io::ErrorKind;
use std::process::ExitCode;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let (mode, style) = flags::parse();
    let (exit, printed) = match mode {
        Mode::Diagnose(job) => run::run(&job, style),
        Mode::Explain(page) => (Exit::Healthy, render::explain(page, style)),
        Mode::Schema => (Exit::Healthy, render::schema()),
        Mode::Completions(shell) => (Exit::Healthy, render::bytes(&generated::completions(shell))),
        Mode::Man => (Exit::Healthy, render::bytes(&generated::man_page())),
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
