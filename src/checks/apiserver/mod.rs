//! Why kube-apiserver crashes: follows the setting to the mounted file, replays start-up, and
//! weighs that against logs and statuses.

mod causes;
mod check;
mod config_edit;
mod config_source;
mod control_plane;
mod crash;
mod etcd_exits;
mod find_control_planes;
mod find_servers;
mod findings;
mod flag_evidence;
mod gaps;
mod issuer;
mod oidc_flags;
mod oidc_intents;
mod oidc_setting;
mod operator_conditions;
mod rows;
mod server;
mod setting_to_file;
mod stages;
mod start_failure;
mod timeline;
mod unready_signs;

pub use crate::replay::startup::Rules;
pub use causes::{ignored_fields, pages};
pub use check::Request;
pub use check::diagnose;
pub use check::with_oidc_servers;
pub use gaps::nothing_collected;

pub use rows::ApiserverRow;
pub use rows::ApiserverVerdict;
pub use server::Server;
