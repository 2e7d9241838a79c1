//! From a path in the container to the ConfigMap or Secret key behind it.

use super::replay::{Failure, Fault, Stop};
use crate::cluster::*;
#[allow(unused_imports)]
use crate::report::bridge::*;
use std::collections::BTreeMap;

/// Where the image has files of its own, or the kubelet adds some.
const OUTSIDE_VOLUMES: &[&str] = &[
    "/etc/pki/tls/cert",
    "/etc/pki/ca-trust/extracted/",
    "/etc/ssl/",
    "/usr/",
    "/var/run/",
    "/run/",
    "/dev/",
    "/tmp/",
];

/// What one container can read.
#[derive(Clone)]
pub struct Files<'a> {
    pub snapshot: &'a Snapshot,
    pub namespace: &'a str,
    /// `None` where the input does not show the pod's spec.
    pub pod: Option<(&'a PodSpec, &'a Container)>,
    /// Files that are given in place of the pod's own.
    pub overlay: BTreeMap<String, String>,
}

pub enum Content {
    Text(String),
    Missing,
    Folder,
    /// Unknowable, or a Secret's.
    Unknown,
}

pub struct Resolved<'a> {
    pub content: Content,
    /// The mount that covers the path.
    pub mount: Option<&'a Mount>,
    /// The object and key that supply the file, or the object that would if it had the key.
    pub source: Option<(&'a Data, String)>,
    /// The files that are there, beside a missing one.
    pub siblings: Vec<String>,
}

impl<'a> Resolved<'a> {
    fn plain(content: Content) -> Self {
        Resolved {
            content,
            mount: None,
            source: None,
            siblings: Vec::new(),
        }
    }
}

/// A volume's ConfigMaps and Secrets, and whether it has sources of other kinds too.
fn key_sources(volume: &Volume) -> (Vec<(Kind, &KeySource)>, bool) {
    let parts = volume
        .projected
        .as_ref()
        .map_or(std::slice::from_ref(volume), |projection| {
            &projection.sources
        });
    let sources: Vec<_> = parts
        .iter()
        .filter_map(|part| {
            part.config_map
                .as_ref()
                .map(|source| (Kind::ConfigMap, source))
                .or(part.secret.as_ref().map(|source| (Kind::Secret, source)))
        })
        .collect();
    let has_others = sources.len() < parts.len();
    (sources, has_others)
}

impl<'a> Files<'a> {
    fn object(&self, kind: Kind, name: &str) -> Lookup<'a, Data> {
        if kind == Kind::Secret {
            &self.snapshot.secrets
        } else {
            &self.snapshot.config_maps
        }
        .lookup_in(self.namespace, name)
    }

    pub fn resolve(&self, path: &str) -> Resolved<'a> {
        let resolved = self.in_pod(path);
        match self.overlay.get(path) {
            Some(text) => Resolved {
                content: Content::Text(text.clone()),
                ..resolved
            },
            None => resolved,
        }
    }

    fn in_pod(&self, path: &str) -> Resolved<'a> {
        let Some((spec, container)) = self
            .pod
            .filter(|_| path.starts_with('/') && !path.contains('$') && !path.contains("/.."))
        else {
            return Resolved::plain(Content::Unknown);
        };
        let below = |mount: &'a Mount| {
            let rest = path
                .strip_prefix(mount.mount_path.trim_end_matches('/'))
                .filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
            Some((mount, rest))
        };
        let Some((mount, rest)) = container
            .volume_mounts
            .iter()
            .filter_map(below)
            .max_by_key(|(mount, _)| mount.mount_path.len())
        else {
            let may_be_there = OUTSIDE_VOLUMES
                .iter()
                .any(|prefix| path.starts_with(prefix));
            return Resolved::plain(if may_be_there {
                Content::Unknown
            } else {
                Content::Missing
            });
        };
        let name = mount
            .sub_path
            .split('/')
            .chain(rest.split('/'))
            .filter(|part| !matches!(*part, "" | "."))
            .collect::<Vec<_>>()
            .join("/");
        let mut resolved = match spec.volumes.iter().find(|volume| volume.name == mount.name) {
            Some(Volume {
                host_path: Some(host),
                ..
            }) => self.on_host(&host.path, &name),
            Some(volume) => self.in_volume(volume, &name),
            None => Resolved::plain(Content::Unknown),
        };
        // The kubelet mounts an empty folder for a subPath that names nothing.
        if matches!(resolved.content, Content::Missing) && rest.is_empty() {
            resolved.content = Content::Folder;
        }
        Resolved {
            mount: Some(mount),
            ..resolved
        }
    }

    fn in_volume(&self, volume: &Volume, name: &str) -> Resolved<'a> {
        let (sources, mut is_open) = key_sources(volume);
        let mut missing = Resolved::plain(Content::Missing);
        for (kind, source) in sources {
            let key = if source.items.is_empty() {
                Some(name)
            } else {
                source
                    .items
                    .iter()
                    .find(|item| item.path == name)
                    .map(|item| &*item.key)
            };
            match (self.object(kind, &source.name), key) {
                (Lookup::Found(object), Some(key)) if object.has(key) => return found(object, key),
                (Lookup::Unknown, Some(_)) => is_open = true,
                (object, _) => {
                    let keys = object
                        .found()
                        .into_iter()
                        .flat_map(Data::keys)
                        .filter(|_| source.items.is_empty());
                    missing.siblings.extend(
                        keys.chain(source.items.iter().map(|item| &*item.path))
                            .filter(|file| *file != name)
                            .map(String::from),
                    );
                    missing.source = missing
                        .source
                        .take()
                        .or(object.found().map(|object| (object, name.into())));
                }
            }
        }
        if is_open {
            Resolved::plain(Content::Unknown)
        } else {
            missing
        }
    }

    /// The installer copies each revision's objects to the master as `configmaps/NAME/KEY` and `secrets/NAME/KEY`.
    fn on_host(&self, folder: &str, name: &str) -> Resolved<'a> {
        let suffix = match folder
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .and_then(|last| last.strip_prefix("kube-apiserver-"))
        {
            Some("certs") => Some(""),
            other => other.and_then(|rest| rest.strip_prefix("pod")),
        };
        let (kind, object, key) = match (suffix, &name.split('/').collect::<Vec<_>>()[..]) {
            (Some(suffix), ["configmaps", object, key]) => {
                (Kind::ConfigMap, format!("{object}{suffix}"), *key)
            }
            (Some(suffix), ["secrets", object, key]) => {
                (Kind::Secret, format!("{object}{suffix}"), *key)
            }
            _ => return Resolved::plain(Content::Unknown),
        };
        // Old revisions are pruned from the API, but stay on the master.
        let is_pruned = || {
            suffix.is_some_and(|suffix| {
                self.object(Kind::ConfigMap, &format!("config{suffix}"))
                    .found()
                    .is_none()
            })
        };
        match self.object(kind, &object) {
            Lookup::Found(object) if object.has(key) => found(object, key),
            Lookup::Found(object) => Resolved {
                source: Some((object, key.into())),
                siblings: object.keys().map(String::from).collect(),
                ..Resolved::plain(Content::Missing)
            },
            Lookup::Absent if !is_pruned() => Resolved::plain(Content::Missing),
            _ => Resolved::plain(Content::Unknown),
        }
    }

    /// The kubelet starts no container of a pod whose required objects or keys are absent.
    pub fn check_volumes(&self) -> Result<(), Stop> {
        for volume in self.pod.iter().flat_map(|(spec, _)| &spec.volumes) {
            for (kind, source) in key_sources(volume)
                .0
                .into_iter()
                .filter(|(_, source)| !source.optional)
            {
                let absent_key = |object: &Data| {
                    source
                        .items
                        .iter()
                        .find(|item| !object.has(&item.key))
                        .map(|item| item.key.clone())
                };
                let complaint = match (self.object(kind, &source.name), kind) {
                    (Lookup::Absent, _) => Some(format!(
                        "{} {:?} not found",
                        kind.name().to_lowercase(),
                        source.name
                    )),
                    (Lookup::Found(object), Kind::Secret) => absent_key(object)
                        .map(|key| format!("references non-existent secret key: {key}")),
                    (Lookup::Found(object), _) => absent_key(object)
                        .map(|key| format!("configmap references non-existent config key: {key}")),
                    (Lookup::Unknown, _) => None,
                };
                if let Some(complaint) = complaint {
                    let message = format!(
                        "MountVolume.SetUp failed for volume {:?} : {complaint}",
                        volume.name
                    );
                    return Err(Stop::Refused(Failure {
                        culprit: volume.name.clone(),
                        ..Failure::new(Fault::VolumeSourceMissing, message)
                    }));
                }
            }
        }
        Ok(())
    }

    /// Whether the user has replaced a ConfigMap or a Secret in this namespace.
    pub fn has_what_if(&self) -> bool {
        let mut objects = self
            .snapshot
            .config_maps
            .within(self.namespace)
            .chain(self.snapshot.secrets.within(self.namespace));
        objects.any(|object| object.metadata.is_what_if)
    }
}

fn found<'a>(object: &'a Data, key: &str) -> Resolved<'a> {
    let content = object
        .text(key)
        .map_or(Content::Unknown, |text| Content::Text(text.into()));
    Resolved {
        source: Some((object, key.into())),
        ..Resolved::plain(content)
    }
}
