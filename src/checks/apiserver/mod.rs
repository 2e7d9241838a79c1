//! Why kube-apiserver crashes: follows the setting to the mounted file, replays start-up, and
//! weighs that against logs and statuses.

mod causes;
mod chain;
mod check;
mod commands;
mod config_source;
mod control_plane;
mod crash;
mod discovery;
mod doubt;
mod edit;
mod findings;
mod gaps;
mod issuer;
mod replay;
mod rows;
mod server;
mod servers;
mod start_failure;

pub use causes::pages;
pub use check::{Request, diagnose};
pub use gaps::nothing_collected;
pub use replay::Rules;
pub use rows::{ApiserverRow, ApiserverVerdict};
