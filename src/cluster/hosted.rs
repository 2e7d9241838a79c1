//! HyperShift's objects, and the hosted control planes that a snapshot holds.

use super::meta::or_default;
use super::{
    APISERVER_NAMESPACE, AuthenticationSpec, Condition, Meta, Release, Snapshot, VersionStatus,
};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};

/// A HostedCluster, or the HostedControlPlane that copies it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Hosted {
    pub metadata: Meta,
    pub spec: HostedSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: HostedStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostedSpec {
    #[serde(rename = "clusterID")]
    pub cluster_id: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub configuration: HostedConfiguration,
    pub platform: Platform,
    release: Image,
    release_image: String,
    /// Present when Karpenter makes nodes.
    pub auto_node: Option<BTreeMap<String, IgnoredAny>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct HostedConfiguration {
    #[serde(deserialize_with = "or_default")]
    pub authentication: AuthenticationSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Platform {
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Image {
    image: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostedStatus {
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
    version: Option<StatusVersion>,
    version_status: Option<VersionStatus>,
}

/// A HostedCluster has an object here, a HostedControlPlane a string.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
enum StatusVersion {
    Plain(String),
    Detailed(VersionStatus),
}

impl Hosted {
    fn release(&self) -> Option<Release> {
        let stated = match &self.status.version {
            Some(StatusVersion::Plain(version)) => Some(version.as_str()),
            Some(StatusVersion::Detailed(status)) => status.version(),
            None => None,
        };
        let stated = self
            .status
            .version_status
            .as_ref()
            .and_then(VersionStatus::version)
            .or(stated);
        let tagged = || {
            [&self.spec.release.image, &self.spec.release_image]
                .into_iter()
                .find_map(|image| Release::of_image(image))
        };
        stated
            .and_then(|version| version.parse().ok())
            .or_else(tagged)
    }
}

/// A namespace that runs another cluster's control plane.
#[derive(Clone, Debug)]
pub struct HostedPlane<'a> {
    pub namespace: String,
    pub cluster: Option<&'a Hosted>,
    pub control_plane: Option<&'a Hosted>,
}

impl<'a> HostedPlane<'a> {
    pub fn object(&self) -> Option<&'a Hosted> {
        self.cluster.or(self.control_plane)
    }

    /// The HostedCluster's namespace and name, as far as the control plane's namespace gives them away.
    pub fn cluster_name(&self) -> Option<(&str, &str)> {
        if let Some(cluster) = self.cluster {
            return Some((&cluster.metadata.namespace, &cluster.metadata.name));
        }
        let name = &self.control_plane?.metadata.name;
        Some((
            self.namespace
                .strip_suffix(&format!("-{}", name.replace('.', "-")))?,
            name,
        ))
    }

    pub fn name(&self) -> String {
        self.cluster_name().map_or_else(
            || self.namespace.clone(),
            |(namespace, name)| format!("{namespace}/{name}"),
        )
    }

    pub fn release(&self) -> Option<Release> {
        self.cluster
            .into_iter()
            .chain(self.control_plane)
            .find_map(Hosted::release)
    }
}

impl Snapshot {
    /// `also` are namespaces in which something else, such as a log, shows a control plane.
    pub fn hosted_planes<'a>(&self, also: impl Iterator<Item = &'a str>) -> Vec<HostedPlane<'_>> {
        let home = |cluster: &Hosted| {
            format!(
                "{}-{}",
                cluster.metadata.namespace,
                cluster.metadata.name.replace('.', "-")
            )
        };
        let clusters: BTreeMap<String, &Hosted> = self
            .hosted_clusters
            .iter()
            .map(|cluster| (home(cluster), cluster))
            .collect();
        let pods = self
            .pods
            .iter()
            .filter(|pod| pod.is_apiserver())
            .map(|pod| &pod.metadata);
        let deployments = self
            .deployments
            .iter()
            .map(|deployment| &deployment.metadata)
            .filter(|meta| meta.name == "kube-apiserver");
        let residents = pods
            .chain(deployments)
            .chain(self.control_planes.iter().map(|plane| &plane.metadata));
        let mut namespaces: BTreeSet<String> =
            residents.map(|meta| meta.namespace.clone()).collect();
        namespaces.extend(clusters.keys().cloned().chain(also.map(String::from)));
        namespaces.retain(|namespace| {
            !matches!(
                namespace.as_str(),
                "" | "kube-system" | APISERVER_NAMESPACE | super::APPROVER_NAMESPACE
            )
        });
        let plane = |namespace: String| HostedPlane {
            cluster: clusters.get(&namespace).copied(),
            control_plane: self.control_planes.within(&namespace).next(),
            namespace,
        };
        namespaces.into_iter().map(plane).collect()
    }
}
