//! Log lines to typed events. Upstream's text is parsed here, once.

pub mod approver;
pub mod container;
pub mod cri;
pub mod journal;
pub mod line;
pub mod operator;
mod program;
mod quote;
pub mod server;
pub mod signs;

pub use program::Program;
pub use quote::{Quote, RawLine, unescapable_part};
pub use server::ServerLog;
