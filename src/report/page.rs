//! A cause's manual page.

use super::Topic;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Page {
    pub code: &'static str,
    pub topic: Topic,
    /// One line, for lists.
    pub title: &'static str,
    pub meaning: &'static str,
    pub detection: &'static str,
    /// Commands for a live cluster. Words in capitals are placeholders.
    pub confirm: &'static [&'static str],
    pub fix: &'static str,
}
