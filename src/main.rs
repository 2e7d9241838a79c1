//! The `mgwhy` command.

use std::process::ExitCode;

/// A large dump takes a million small allocations, for which this is faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    mgwhy::cli::main()
}
