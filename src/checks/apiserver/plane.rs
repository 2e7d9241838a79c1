//! Finds every control plane in the input, with the setting that its administrator wrote.

use crate::cluster::*;
use crate::load::{Dump, ReleaseSource};
use crate::logs::ServerLog;
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::shell;
use jiff::Timestamp;
use std::collections::BTreeMap;

pub struct Plane<'a> {
    pub snapshot: &'a Snapshot,
    /// Empty where pasted text does not say.
    pub namespace: String,
    pub hosted: Option<HostedNamespace<'a>>,
    pub release: Option<Release>,
    pub now: Option<Timestamp>,
    pub pods: Vec<&'a Pod>,
    pub logs: Vec<&'a ServerLog>,
    /// The authentication configuration in pasted text.
    pub pasted_config: Option<&'a Origin>,
}

/// The OIDC setting in the object that a person may edit.
pub struct Setting<'a> {
    pub object: &'a Meta,
    /// The path of `oidcProviders` in it.
    pub field: &'static str,
    pub providers: &'a [OidcProvider],
    /// Where the CA ConfigMaps that it names belong.
    pub ca_namespace: &'a str,
}

pub fn find(dump: &Dump) -> Vec<Plane<'_>> {
    let snapshot = &dump.cluster.snapshot;
    let empty = |namespace: &str| Plane {
        snapshot,
        namespace: namespace.into(),
        hosted: None,
        release: dump
            .cluster
            .proposal
            .release
            .clone()
            .or(dump.cluster.release.clone()),
        now: dump.cluster.now,
        pods: Vec::new(),
        logs: Vec::new(),
        pasted_config: dump
            .auth_configs
            .iter()
            .max_by_key(|config| config.text.contains("jwt")),
    };
    let with_logs = dump
        .server_logs
        .iter()
        .filter(|log| log.last.is_some() || log.says_anything())
        .map(|log| log.ns());
    let mut planes: BTreeMap<String, Plane> = BTreeMap::new();
    for hosted in HostedNamespace::all(
        snapshot,
        with_logs.filter(|namespace| !namespace.is_empty()),
    ) {
        // A management cluster's release says nothing of the clusters that it hosts.
        let is_stated_for_it = (dump.cluster.release_source == ReleaseSource::Flag
            || dump.cluster.proposal.release.is_some())
            || snapshot.versions.is_empty();
        let release = dump
            .cluster
            .proposal
            .release
            .clone()
            .or(dump.cluster.release.clone())
            .filter(|_| is_stated_for_it);
        let release = if (dump.cluster.release_source == ReleaseSource::Flag
            || dump.cluster.proposal.release.is_some())
        {
            release
        } else {
            hosted.release().or(release)
        };
        planes.insert(
            hosted.namespace.clone(),
            Plane {
                release,
                hosted: Some(hosted.clone()),
                ..empty(&hosted.namespace)
            },
        );
    }
    let pods: Vec<&Pod> = snapshot
        .pods
        .iter()
        .filter(|pod| pod.is_apiserver() && !pod.is_finished())
        .collect();
    let mut namespaces = pods
        .iter()
        .map(|pod| pod.metadata.ns())
        .chain(dump.server_logs.iter().map(|log| log.ns()));
    if namespaces.any(|namespace| namespace == APISERVER_NAMESPACE)
        || !snapshot.apiserver_operators.is_empty()
        || !snapshot.auth_operators.is_empty()
    {
        planes.insert(APISERVER_NAMESPACE.into(), empty(APISERVER_NAMESPACE));
    }

    // What names no namespace belongs to the only plane, if there is just one.
    let sole = planes
        .keys()
        .next()
        .filter(|_| planes.len() == 1)
        .cloned()
        .unwrap_or_default();
    fn home<'p, 'a>(
        planes: &'p mut BTreeMap<String, Plane<'a>>,
        namespace: &str,
        sole: &str,
        empty: impl Fn(&str) -> Plane<'a>,
    ) -> &'p mut Plane<'a> {
        let namespace = if namespace.is_empty() {
            sole
        } else {
            namespace
        };
        planes
            .entry(namespace.into())
            .or_insert_with(|| empty(namespace))
    }
    for pod in pods {
        home(&mut planes, pod.metadata.ns(), &sole, empty)
            .pods
            .push(pod);
    }
    for log in dump
        .server_logs
        .iter()
        .filter(|log| log.last.is_some() || log.says_anything())
    {
        home(&mut planes, log.ns(), &sole, empty).logs.push(log);
    }
    let lone_config = snapshot
        .config_maps
        .iter()
        .find(|config| config.metadata.name == "auth-config" && planes.is_empty());
    if let Some(namespace) = lone_config.map(|config| &*config.metadata.ns()).or(dump
        .auth_configs
        .first()
        .filter(|_| planes.is_empty())
        .map(|_| ""))
    {
        home(&mut planes, namespace, &sole, empty);
    }
    planes.into_values().collect()
}

impl<'a> Plane<'a> {
    /// For a configuration that is checked on its own.
    pub fn none(snapshot: &'a Snapshot, release: Option<Release>, now: Option<Timestamp>) -> Self {
        Plane {
            snapshot,
            namespace: String::new(),
            hosted: None,
            release,
            now,
            pods: Vec::new(),
            logs: Vec::new(),
            pasted_config: None,
        }
    }

    /// Without a namespace, a Deployment's pod still shows by the two hashes in its name.
    pub fn is_hosted(&self) -> bool {
        let is_hashed = |name: &str| matches!(name.split('-').collect::<Vec<_>>()[..], [_, _, template, pod] if (8..=10).contains(&template.len()) && pod.len() == 5);
        let mut names = self
            .pods
            .iter()
            .map(|pod| pod.metadata.name.as_str())
            .chain(self.logs.iter().map(|log| log.pod_name()));
        self.hosted.is_some() || (self.namespace.is_empty() && names.any(|name| is_hashed(name)))
    }

    pub fn hosted_name(&self) -> Option<String> {
        self.hosted
            .as_ref()
            .filter(|hosted| hosted.object().is_some())
            .map(HostedNamespace::name)
    }

    pub fn setting(&self) -> Option<Setting<'a>> {
        match &self.hosted {
            Some(hosted) => hosted.object().map(|object| Setting {
                object: &object.metadata,
                field: "spec.configuration.authentication.oidcProviders",
                providers: object.spec.configuration.authentication.providers(),
                ca_namespace: object.metadata.ns(),
            }),
            None => self
                .snapshot
                .authentications
                .sole()
                .filter(|_| self.namespace == APISERVER_NAMESPACE)
                .map(|object| Setting {
                    object: &object.metadata,
                    field: "spec.oidcProviders",
                    providers: object.spec.providers(),
                    ca_namespace: CONFIG_NAMESPACE,
                }),
        }
    }

    /// The name of the CA ConfigMap of one provider, and that ConfigMap.
    pub fn ca_config_map(&self, provider: usize) -> Option<(&'a str, Lookup<'a, Data>)> {
        let setting = self.setting()?;
        let name = Some(&*setting.providers.get(provider)?.issuer.ca.name)
            .filter(|name| !name.is_empty())?;
        Some((
            name,
            self.snapshot
                .config_maps
                .lookup_in(setting.ca_namespace, name),
        ))
    }

    pub fn operator(&self) -> Option<&'a Operator> {
        self.snapshot
            .apiserver_operators
            .sole()
            .filter(|_| self.namespace == APISERVER_NAMESPACE)
    }

    /// `-n NAMESPACE` for a command, with a placeholder if it is not known.
    pub fn in_namespace(&self) -> String {
        match &*self.namespace {
            "" if self.is_hosted() => "-n CONTROL_PLANE_NAMESPACE".into(),
            "" => format!("-n {APISERVER_NAMESPACE}"),
            namespace => format!("-n {}", shell::quote(namespace)),
        }
    }

    /// The object that holds the OIDC setting, in words and for `oc`. Operators overwrite everything after it.
    pub fn editable(&self) -> (String, String) {
        match self.hosted.as_ref().and_then(HostedNamespace::cluster_name) {
            Some(ClusterName { namespace, name }) => (
                format!("HostedCluster {namespace}/{name}"),
                format!(
                    "-n {} {}",
                    shell::quote(namespace),
                    shell::quote(&format!("hostedcluster/{name}"))
                ),
            ),
            None if self.is_hosted() => (
                "the HostedCluster".into(),
                "-n NAMESPACE hostedcluster/NAME".into(),
            ),
            None => (
                "Authentication cluster".into(),
                "authentication.config.openshift.io/cluster".into(),
            ),
        }
    }
}
