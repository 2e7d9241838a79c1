//! The `mgwhy` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    mgwhy::cli::main()
}
