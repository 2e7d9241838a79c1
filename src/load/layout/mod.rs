//! What a file is, from its path alone. Each layout is one file, and one entry of `LAYOUTS`.

mod gather_extra;
mod insights;
mod inspect;
pub mod log_bundle;
mod node_files;
mod node_journals;
mod role;
mod side_files;
mod sosreport;

use super::interest::Topics;
use role::Path;

pub use role::{Family, Located, LogName, NodeFile, Role, innermost, kind_named_by};

/// The first that knows a path decides.
const LAYOUTS: [for<'a> fn(&Path<'a>) -> Option<Located<'a>>; 8] = [
    node_files::locate,
    sosreport::locate,
    inspect::locate,
    log_bundle::locate,
    node_journals::locate,
    insights::locate,
    gather_extra::locate,
    side_files::locate,
];

pub fn locate(path: &str) -> Option<Located<'_>> {
    let path = Path::new(path);
    let name = path.name();
    let is_hidden = name.starts_with('.') && name != ".openshift_install.log";
    // A must-gather holds an Insights archive of some hours before.
    if is_hidden
        || ["Thumbs.db", "desktop.ini"].contains(&name)
        || path.folders().contains(&"insights-data")
    {
        return None;
    }
    LAYOUTS.iter().find_map(|layout| layout(&path))
}

/// Whether a folder can hold a file that matters.
pub fn enters(folder: &str, topics: Topics) -> bool {
    let path = Path::new(folder);
    match sosreport::top(&path.parts) {
        Some(top) => !matches!(path.parts[top], "proc" | "sys" | "dev"),
        None => inspect::enters(folder, topics),
    }
}

/// A sosreport has folders that are named like those of a dump.
pub fn is_in_sosreport(path: &str) -> bool {
    path.contains("sos") && sosreport::top(&Path::new(path).parts).is_some()
}

#[cfg(test)]
mod tests {
    use super::{Family, Role, locate};

    #[test]
    fn each_layout_names_the_same_log_in_its_own_way() {
        for (path, family) in [
            (
                "mg/namespaces/ns/pods/kube-apiserver-a/kube-apiserver/kube-apiserver/logs/\
                 previous.log",
                Family::Inspect,
            ),
            (
                "dump.tar!namespaces/ns/core/pods/logs/kube-apiserver-a-kube-apiserver-previous.\
                 log",
                Family::Inspect,
            ),
            (
                "gather-extra/pods/ns_kube-apiserver-a_kube-apiserver_previous.log.gz",
                Family::GatherExtra,
            ),
            (
                "config/pod/ns/logs/kube-apiserver-a/kube-apiserver_previous.log",
                Family::Insights,
            ),
        ] {
            let located = locate(path).unwrap();
            assert_eq!(located.family, family, "{path}");
            let role = located.role;
            assert!(
                matches!(
                    role,
                    Some(Role::Log {
                        namespace: "ns",
                        pod: "kube-apiserver-a",
                        is_previous: true,
                        ..
                    })
                ),
                "{path}"
            );
        }
    }

    #[test]
    fn the_log_of_a_guard_pod_has_no_role() {
        let path = "namespaces/ns/pods/kube-apiserver-guard-a/kube-apiserver/kube-apiserver/logs/\
                    current.log";
        assert!(locate(path).unwrap().role.is_none());
    }
}
