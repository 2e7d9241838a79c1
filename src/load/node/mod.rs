//! Data from one host. The files come in any order, and are put together after the pass.

mod data;
mod file;
mod host;
mod placing;

pub use data::NodeData;
pub use file::read;
pub use placing::settle;
