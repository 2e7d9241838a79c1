//! The files that belong to no tree: a collector's notes, its bulk, and loose files.

use super::role::{Family, Located, Path, Role};

/// Folders in which collectors keep gigabytes that no check needs.
const BULK: &[&str] = &[
    "audit_logs",
    "etcd_info",
    "host_service_logs",
    "ingress_controllers",
    "insights-data",
    "junit",
    "machine_config_ondisk",
    "metrics",
    "monitoring",
    "network_logs",
    "oc_cmds",
    "pod_network_connectivity_check",
    "static-pods",
    "web_hooks",
];

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let (name, folders) = (path.name(), path.folders());
    let is_bulk = folders.iter().any(|folder| BULK.contains(folder))
        || folders
            .iter()
            .rev()
            .skip(1)
            .any(|folder| *folder == "nodes");
    let note = |role| Some(path.located(folders.len(), Family::Note, Some(role)));
    match name {
        "timestamp" => note(Role::Timestamp),
        "version" => note(Role::Version),
        "watermark.txt" => note(Role::Watermark),
        _ if is_bulk && !name.contains("must-gather") => Some(Located {
            root: path.text,
            family: Family::Bulk,
            role: None,
        }),
        _ if name.starts_with("aggregated-discovery") || name == "event-filter.html" => None,
        _ => Some(Located::loose(path.text)),
    }
}
