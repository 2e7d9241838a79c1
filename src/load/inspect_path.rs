//! Paths in the tree that `oc adm inspect` writes, also after a person has packed or renamed a part
//! of it.

use crate::cluster::Kind;
use crate::input::NESTING;

/// A file or folder of an inspect tree.
pub struct InspectPath<'a> {
    /// The path of the tree's top, with its final separator.
    pub root: &'a str,
    /// The parts of the path below the root, as `oc` had named them. A List has no extension here.
    pub parts: Vec<&'a str>,
}

impl<'a> InspectPath<'a> {
    pub fn of(path: &'a str) -> Option<Self> {
        let mut root_length = 0;
        let mut parts: Vec<&str> = Vec::new();
        let mut is_after_archive = false;
        let mut start = 0;
        // This runs twice for each file and folder of a dump.
        for end in memchr::memchr2_iter(b'/', NESTING as u8, path.as_bytes()).chain([path.len()]) {
            let (name, step) = (&path[start..end], &path[start..path.len().min(end + 1)]);
            start = end + 1;
            if step.is_empty() {
                break;
            }
            if parts.is_empty() && !is_top(name) {
                root_length += step.len();
            } else if !(is_after_archive && parts.last() == Some(&name)) {
                // `pods.tar.gz` usually has a folder `pods`, which is then left out.
                parts.push(restored(&parts, without_archive_ending(name)));
            }
            is_after_archive = step.ends_with(NESTING);
        }
        (!parts.is_empty()).then(|| InspectPath {
            root: &path[..root_length],
            parts,
        })
    }
}

fn is_top(name: &str) -> bool {
    matches!(name, "namespaces" | "cluster-scoped-resources")
}

pub fn is_archive(name: &str) -> bool {
    without_archive_ending(name) != name
}

fn without_archive_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, "tar" | "tgz" | "zip" | "7z" | "rar")) => stem,
        Some((stem, compression)) if compression.len() <= "zstd".len() => {
            stem.strip_suffix(".tar").unwrap_or(name)
        }
        _ => name,
    }
}

/// A name without what a person has added to it, as in `machines.bak` or `core (1)`.
fn restored<'a>(above: &[&str], name: &'a str) -> &'a str {
    let up_to = |is_part: fn(char) -> bool| name.split(|c| !is_part(c)).next().unwrap_or(name);
    match above {
        ["namespaces"] => up_to(|c| c.is_ascii_alphanumeric() || c == '-'),
        ["namespaces", _] | ["cluster-scoped-resources"] => restored_group(name),
        ["namespaces", _, "pods"] => name,
        ["namespaces", _, _] | ["cluster-scoped-resources", _] => {
            up_to(|c| c.is_ascii_alphanumeric())
        }
        _ => name,
    }
}

fn restored_group(name: &str) -> &str {
    // `apps.openshift.io` is a group of its own, and no copy of `apps`.
    if [".io", ".org", ".com", ".yaml"]
        .iter()
        .any(|ending| name.ends_with(ending))
    {
        return name;
    }
    let mut known = Kind::ALL
        .iter()
        .map(|kind| folder_of(*kind))
        .chain(["pods"]);
    let is_start = |group: &&str| {
        let rest = name.strip_prefix(*group);
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
    };
    known.find(is_start).unwrap_or(name)
}

pub fn folder_of(kind: Kind) -> &'static str {
    if kind.group().is_empty() {
        "core"
    } else {
        kind.group()
    }
}

pub fn kind_at(group: &str, plural: &str) -> Option<Kind> {
    let mut kinds = Kind::ALL.iter().copied();
    kinds.find(|kind| kind.plural() == plural && folder_of(*kind) == group)
}

#[cfg(test)]
mod tests {
    use super::InspectPath;

    #[test]
    fn a_packed_or_renamed_folder_has_its_old_name() {
        for path in [
            "mg/namespaces/ns/core/pods/a.yaml",
            "mg/namespaces/ns.bak/core (1)/pods_old/a.yaml",
            "mg/namespaces/ns/core/pods.tar.gz!pods/a.yaml",
            "mg/namespaces/ns/core.zip!pods/a.yaml",
        ] {
            let found = InspectPath::of(path).unwrap();
            assert_eq!(
                (found.root, found.parts.join("/")),
                ("mg/", "namespaces/ns/core/pods/a.yaml".into())
            );
        }
        let other = InspectPath::of("namespaces/ns/apps.openshift.io/deployments.yaml").unwrap();
        assert_eq!(other.parts[2], "apps.openshift.io");
    }
}
