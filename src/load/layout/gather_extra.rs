//! The artifacts of Prow's gather-extra step.

use super::role::{Family, Located, Path, Role, kind_named_by, log};

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let folders = path.folders();
    if folders.last() == Some(&"pods")
        && let Some(name) = GatherExtraLog::parse(path.name())
    {
        let role = log(name.namespace, name.pod, name.container, name.is_previous);
        return Some(path.located(folders.len() - 1, Family::GatherExtra, role));
    }
    let is_at_top = folders.contains(&"gather-extra")
        && matches!(folders.last(), Some(&("gather-extra" | "artifacts")));
    is_at_top.then(|| path.located(folders.len(), Family::GatherExtra, role(path.name())))
}

fn role(name: &str) -> Option<Role<'_>> {
    let kind = match name {
        "config-resources.json" => None,
        _ if name.contains(".json") => Some(kind_named_by(name)?),
        _ => return None,
    };
    Some(Role::Objects {
        kind,
        namespace: None,
        is_listing: true,
    })
}

/// The name of a log in gather-extra: `NAMESPACE_POD_CONTAINER[_previous].log[.gz]`.
struct GatherExtraLog<'a> {
    namespace: &'a str,
    pod: &'a str,
    container: &'a str,
    is_previous: bool,
}

impl<'a> GatherExtraLog<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let fields: Vec<&str> = name.rsplit_once(".log")?.0.split('_').collect();
        match fields[..] {
            [namespace, pod, container] | [namespace, pod, container, "previous"] => {
                Some(GatherExtraLog {
                    namespace,
                    pod,
                    container,
                    is_previous: fields.len() == 4,
                })
            }
            _ => None,
        }
    }
}
