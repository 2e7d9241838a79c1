//! Data from one host. The files come in any order, and are put together after the pass.

mod file;
mod host;
mod placing;

pub use file::read;
pub use placing::settle;
