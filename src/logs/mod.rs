//! Log lines and pasted text to typed events.

pub mod approver;
mod line;
pub mod paste;
mod server;

pub use line::Quote;
pub use server::*;
