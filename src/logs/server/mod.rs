//! What a kube-apiserver's log says of its start, its death and its OIDC issuers.

mod failure;
mod issuer;
mod log;
mod login;
mod recognise;

pub use failure::{Failure, Fault, FieldError, MissingSource, Problem};
pub use issuer::{IssuerError, IssuerFailure};
pub use log::{FailedReload, PathFlag, ServerLog};
pub use login::{LoginReason, RefusedLogins};
pub use recognise::{BAD_CA, failed_mount};
