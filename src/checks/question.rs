//! What the user wants to know.

use super::apiserver::Rules;
use super::csr::Selection;
use super::login::LoginFiles;
use crate::load::{Overrides, Topics};
use std::path::PathBuf;

/// The resolved flags that a diagnosis depends on.
#[derive(Clone, Default)]
pub struct Question {
    pub topics: Topics,
    pub overrides: Overrides,
    pub selection: Selection,
    /// A control plane's namespace, or a hosted cluster's name.
    pub namespace: Option<String>,
    pub auth_config: Option<PathBuf>,
    pub kubernetes: Option<Rules>,
    /// Set if the question is about a login.
    pub login: Option<LoginFiles>,
}
