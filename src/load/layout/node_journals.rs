//! The journals that must-gather and gather-extra fetch from each Node.

use super::{Family, Located, NodeFile, Path, Role};
use crate::load::dump::Layout;

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let [.., "nodes", _, name] = path.parts[..] else {
        return None;
    };
    let name = name.trim_end_matches(".gz");
    if name != "journal" && !name.ends_with("_logs_kubelet") {
        return None;
    }
    let role = Role::Node(Layout::NodeFiles, NodeFile::Journal);
    Some(path.located(path.parts.len() - 1, Family::Node, Some(role)))
}
