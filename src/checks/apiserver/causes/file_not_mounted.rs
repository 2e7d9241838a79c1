//! A flag names a file that the container does not have.

use super::*;
use crate::checks::apiserver::files::Content;

const PAGE: Page = Page {
    code: "file-not-mounted",
    topic: Topic::Apiserver,
    title: "A flag names a file that no volume provides",
    meaning: "The path is not under any mount, or the ConfigMap or Secret there has no such key. A file on the host \
              is not in the container. A path with user-serving-cert in it means that a named certificate's Secret is \
              absent.",
    detection: "The replay follows the path through mounts, subPath, items and projections to a key; or the server \
                says that it cannot open the file.",
    confirm: &["oc -n NAMESPACE get pod POD -o jsonpath='{.spec.volumes}'"],
    fix: "Add the key or create the Secret at its source, or name a path that is mounted.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(
        Fault::FileNotMounted,
        |message| path(message).is_some(),
        explain,
    ),
};

fn path(message: &str) -> Option<&str> {
    let before = message
        .split_once(": no such file or directory")
        .or(message.split_once(": is a directory"))?
        .0;
    let (lead, path) = before.rsplit_once(' ')?;
    ["open", "read", "stat"]
        .iter()
        .any(|verb| lead.ends_with(verb))
        .then_some(path)
}

fn explain(incident: &Incident) -> Explanation {
    let (plane, instance) = (incident.plane, incident.instance);
    let path = path(incident.message()).unwrap_or_default();
    let logged = instance
        .logs
        .iter()
        .find_map(|log| log.path_flags.get(path));
    let flag = instance
        .launch
        .flags
        .naming(path)
        .or(logged.map(|flag| flag.name.as_str()));
    let file = instance.launch.files.resolve(path);
    let why = match (&file.content, file.mount, &file.source) {
        (Content::Missing | Content::Folder, Some(_), Some((holder, _))) => format!(
            " {} {} is mounted there, and has only {}.",
            holder.metadata.kind.name(),
            holder.metadata.name,
            words::list(&file.siblings)
        ),
        (Content::Missing | Content::Folder, Some(mount), None) => {
            format!(
                " Volume {} covers that path, and does not have it.",
                mount.name
            )
        }
        (Content::Missing, None, _) => {
            " No mount covers that path; a file on the host is not in the container.".into()
        }
        _ if !path.starts_with("/etc/kubernetes/") => {
            " A file on the host is not in the container unless a volume mounts it.".into()
        }
        _ => String::new(),
    };
    let summary = format!(
        "{} names {path}, which the container does not have.{why}",
        flag.map_or("a setting".into(), |flag| format!("--{flag}"))
    );

    let name = path.rsplit('/').next().unwrap_or(path);
    let source = plane
        .ca_config_map(0)
        .and_then(|(_, source)| source.found())
        .filter(|_| flag == Some("oidc-ca-file") && file.source.is_some());
    let sole_sibling = file
        .source
        .as_ref()
        .zip(file.siblings.first().filter(|_| file.siblings.len() == 1))
        .and_then(|((holder, _), key)| holder.text(key));
    let fix = match source {
        Some(source) => Fix::new(
            format!(
                "This flag does take a path. Add the CA to ConfigMap {} under the key {name} as well.",
                source.metadata.name
            ),
            [format!(
                "oc set data {} \\\n  --from-file={}",
                source.metadata.old_for_oc(),
                shell::quote(&format!("{name}=issuer-ca.pem"))
            )],
        ),
        None if path.contains("user-serving-cert") => Fix::new(
            "Create the Secret that the named certificate refers to in openshift-config, or remove that entry.",
            ["oc get apiserver/cluster -o yaml".into()],
        ),
        None if !plane.is_hosted()
            && flag.is_some_and(|flag| {
                flag.starts_with("oidc-")
                    || plane
                        .operator()
                        .is_some_and(|operator| operator.overrides_flag(flag))
            }) =>
        {
            Fix::new(
                "Remove the flag from unsupportedConfigOverrides, or name a path under \
                 /etc/kubernetes/static-pod-resources or static-pod-certs: only those are mounted.",
                [EDIT_OVERRIDES.into()],
            )
        }
        None => Fix::new(
            "Restore the key or the object at its source; the operator copies it from there.",
            [format!(
                "oc {} get configmaps,secrets",
                plane.in_namespace()
            )],
        ),
    };
    let holder = file
        .source
        .as_ref()
        .filter(|(holder, _)| holder.metadata.kind == crate::cluster::Kind::ConfigMap);
    Explanation::new(summary, fix)
        .citing(flag.and_then(|flag| instance.cite_flag(flag, "the path")))
        .citing(logged.map(|flag| flag.quote.old_cite("the flag in force")))
        .citing(holder.zip(file.siblings.first()).map(|((holder, _), key)| {
            holder.old_cite_key(key, &[], format!("there is no key {name}"))
        }))
        .trying(
            sole_sibling.map(|text| Edit::SetFile(path.into(), text.into())),
            "the existing key's content is also there under that name",
        )
}
