//! Log lines to typed events. Upstream's text is parsed here, once.

pub mod approver;
pub mod line;
pub mod operator;
mod quote;
pub mod server;

pub use quote::{Quote, RawLine, unescapable_part};
pub use server::ServerLog;
