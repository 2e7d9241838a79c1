//! Lines to their author, host and time; then one fold, from the catalogue's matches to sightings.
//! The approver's log has a parser of its own.

pub mod approver;
mod cri;
mod journal;
mod last_error;
pub mod line;
mod loaded_certificate;
mod quote;
mod reader;
mod record;
mod routine;
pub mod server;
mod sightings;
mod speaker;
mod stamp;
mod wrappers;

pub use last_error::{LastError, SidecarLog};
pub use loaded_certificate::LoadedCertificate;
pub use quote::{Quote, RawLine, unescapable_part};
pub use reader::{LogReader, Logs};
pub use server::ServerLog;
pub use sightings::{Sighting, Sightings};
pub use speaker::Speaker;
pub use stamp::Stamp;
