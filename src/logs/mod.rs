//! Log lines to typed events.

pub mod approver;
pub mod line;
mod server;

pub use line::Quote;
pub use server::*;
