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
mod generate;
mod issuer;
mod login_advice;
pub mod replay;
mod rows;
mod server;
mod servers;
mod start_failure;
mod timeline;

pub use causes::pages;
pub use check::{Request, diagnose, with_oidc_servers};
pub use commands::collect_standalone;
pub use gaps::nothing_collected;
pub use login_advice::LoginAdvice;
pub use replay::Rules;
pub use rows::{ApiserverRow, ApiserverVerdict};
pub use server::Server;
