//! The journals that must-gather and gather-extra fetch from each Node.

use super::role::{Family, Located, NodeFile, Path, Role};
use crate::load::dump::Layout;

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let is_journal = match path.parts[..] {
        [.., "nodes", _, name] => {
            name.starts_with("journal") || name.trim_end_matches(".gz").ends_with("_logs_kubelet")
        }
        [.., "host_service_logs", _, name] => name.starts_with("kubelet_service.log"),
        _ => false,
    };
    if !is_journal {
        return None;
    }
    let role = Role::Node(Layout::NodeFiles, NodeFile::Journal);
    Some(path.located(path.parts.len() - 1, Family::Node, Some(role)))
}
