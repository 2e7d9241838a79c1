//! The way from what the administrator wrote to what the server reads, with the link that is broken.

use super::files::Content;
use super::flags::OPENSHIFT_CONFIG;
use super::incident::Incident;
use super::replay::{CONFIG_FLAG, Fault, ca, refused_ca};
use crate::cluster::{Certificate, Lookup, Meta};
use crate::report::bridge::CA_BUNDLE_KEY;
use crate::report::{Link, secrets, words};

fn link(object: String, holds: String, broken: bool) -> Link {
    Link {
        object,
        holds,
        broken,
    }
}

fn named(meta: &Meta) -> String {
    format!("{} {}", meta.kind.name(), meta.name)
}

/// Empty unless the fault lies on that way.
pub fn of(incident: &Incident) -> Vec<Link> {
    let Incident {
        plane,
        instance,
        fault,
        ..
    } = *incident;
    let (flags, files) = (&instance.launch.flags, &instance.launch.files);
    let Some(failure) = incident.replayed.filter(|_| files.pod.is_some()) else {
        return Vec::new();
    };
    let flag = if flags.last(CONFIG_FLAG).is_some() {
        CONFIG_FLAG
    } else {
        "oidc-ca-file"
    };
    let file = flags.last(flag).map(|path| (path, files.resolve(path)));
    let is_on_the_way = match fault {
        Fault::FileNotMounted => failure.culprit == flag,
        Fault::VolumeSourceMissing => file
            .as_ref()
            .and_then(|(_, file)| file.mount)
            .is_some_and(|mount| mount.name == failure.culprit),
        _ => true,
    };
    if !is_on_the_way {
        return Vec::new();
    }

    let field = failure
        .errors
        .iter()
        .find_map(|error| error.field.as_deref());
    let index = refused_ca(&failure.errors)
        .or_else(|| field?.strip_prefix("jwt[")?.split(']').next()?.parse().ok())
        .unwrap_or(0);
    let mut chain = Vec::new();
    let mut is_broken_at_source = false;
    if let Some((setting, provider)) = plane
        .setting()
        .and_then(|setting| Some((setting.providers.get(index)?, setting)))
        .map(|(provider, setting)| (setting, provider))
    {
        is_broken_at_source = fault == Fault::ConfigInvalid
            && !plane
                .operator()
                .is_some_and(|operator| operator.overrides_flag(CONFIG_FLAG))
            && flag == CONFIG_FLAG;
        chain.push(link(
            named(setting.object),
            format!("issuer {}", secrets::withheld(&provider.issuer.url)),
            is_broken_at_source,
        ));
    }
    if let Some((name, config_map)) = plane.ca_config_map(index) {
        let (holds, is_sound) = match config_map {
            Lookup::Found(found) => match found.text(CA_BUNDLE_KEY) {
                Some(pem) if Certificate::bundle(&pem).is_ok() => {
                    (format!("{CA_BUNDLE_KEY}: valid PEM"), true)
                }
                Some(other) => (format!("{CA_BUNDLE_KEY}: {}", ca::describe(&other)), false),
                None => (format!("only {}", words::list(found.keys())), false),
            },
            Lookup::Absent => ("does not exist".into(), false),
            Lookup::Unknown => ("not in the input".into(), true),
        };
        let is_broken = !is_sound && fault == Fault::CaNotPem;
        is_broken_at_source |= is_broken;
        chain.push(link(format!("ConfigMap {name}"), holds, is_broken));
    }

    if let Some((holder, key)) = file
        .as_ref()
        .and_then(|(_, file)| file.source.as_ref())
        .filter(|_| flag == CONFIG_FLAG && !instance.is_on_trial())
    {
        let is_at_fault = matches!(
            fault,
            Fault::CaIsPath | Fault::CaNotPem | Fault::ConfigInvalid | Fault::ConfigUnreadable
        );
        let holds = match (fault, field) {
            (Fault::CaIsPath, _) => format!("{key}: a path in place of the PEM"),
            (_, Some(field)) if is_at_fault => format!("{key}: {field} is refused"),
            _ if is_at_fault => format!("{key}: refused"),
            _ => key.clone(),
        };
        chain.push(link(
            named(&holder.metadata),
            holds,
            is_at_fault && !is_broken_at_source,
        ));
    }

    let flag_holder = flags
        .last(OPENSHIFT_CONFIG)
        .and_then(|path| files.resolve(path).source)
        .map_or("Command line".into(), |(holder, _)| named(&holder.metadata));
    let set = flags
        .oidc_names()
        .chain(flags.last(CONFIG_FLAG).map(|_| CONFIG_FLAG))
        .map(|name| format!("--{name}"));
    chain.push(link(
        flag_holder,
        words::list(set),
        fault == Fault::FlagsConflict || (fault == Fault::ConfigInvalid && flag != CONFIG_FLAG),
    ));

    if let Some((path, file)) = file {
        let holds = match (&file.content, file.mount) {
            (Content::Missing | Content::Folder, None) => format!("{path}: no mount covers it"),
            (Content::Missing | Content::Folder, Some(_)) if file.siblings.is_empty() => {
                format!("{path}: missing")
            }
            (Content::Missing | Content::Folder, Some(_)) => {
                format!(
                    "{path}: missing; the volume has {}",
                    words::list(&file.siblings)
                )
            }
            _ => path.into(),
        };
        let object = file
            .mount
            .map_or("Container".into(), |mount| format!("Volume {}", mount.name));
        chain.push(link(
            object,
            holds,
            matches!(fault, Fault::FileNotMounted | Fault::VolumeSourceMissing),
        ));
    }
    chain
}
