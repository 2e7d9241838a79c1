//! A sosreport. Its static pods and `/var/log/pods` are as on the host.

use super::role::{Family, Located, LogName, NodeFile, Path, Role};
use crate::load::dump::Layout;

/// The host's folders that a sosreport copies.
const HOST_FOLDERS: [&str; 10] = [
    "boot", "dev", "etc", "lib", "opt", "proc", "run", "sys", "usr", "var",
];

/// The index of the first part below the report's top folder.
pub(super) fn top(parts: &[&str]) -> Option<usize> {
    let is_own =
        |part: &&str| ["sos_commands", "sos_logs", "sos_reports", "sos_strings"].contains(part);
    let below_name = || {
        let is_top =
            |pair: &[&str]| pair[0].starts_with("sosreport-") && HOST_FOLDERS.contains(&pair[1]);
        Some(parts.windows(2).position(is_top)? + 1)
    };
    parts.iter().position(is_own).or_else(below_name)
}

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let top = match path.parts[..] {
        [.., "usr", "lib", "os-release"] => path.parts.len() - 3,
        _ => top(&path.parts)?,
    };
    let file = match path.parts[top..] {
        ["usr", "lib", "os-release"] => {
            return Some(path.located(
                top,
                Family::Node,
                Some(Role::Node(Layout::NodeFiles, NodeFile::Release(None))),
            ));
        }
        ["sos_commands", "host", "hostname"] => Some(NodeFile::HostName),
        ["sos_commands", "date", "date_--utc"] => Some(NodeFile::Date),
        ["sos_commands", "rpm", name] if name.contains("-qa") => Some(NodeFile::Release(None)),
        ["sos_commands", "crio", .., name] if name.starts_with("crictl_inspect_") => {
            Some(NodeFile::Inspection)
        }
        ["sos_commands", "crio", .., name] => name.strip_prefix("crictl_logs_-t_").map(|id| {
            NodeFile::Log(LogName {
                id: Some(id),
                ..LogName::default()
            })
        }),
        ["sos_commands" | "sos_strings", _, name]
            if name.contains("journalctl_--no-pager_--unit_kubelet") =>
        {
            Some(NodeFile::Journal)
        }
        _ => None,
    };
    Some(path.located(
        top,
        Family::Node,
        file.map(|file| Role::Node(Layout::Sosreport, file)),
    ))
}
