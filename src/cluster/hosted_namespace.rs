//! The hosted control planes that a snapshot holds.

use super::hosted::Hosted;
use super::names::{APISERVER_NAMESPACE, APPROVER_NAMESPACE};
use super::release::Release;
use super::snapshot::Snapshot;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A namespace that runs another cluster's control plane.
#[derive(Clone, Debug)]
pub struct HostedNamespace<'a> {
    pub namespace: String,
    pub cluster: Option<&'a Hosted>,
    pub control_plane: Option<&'a Hosted>,
}

/// A HostedCluster's namespace and name.
#[derive(Clone, Copy, Debug)]
pub struct ClusterName<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
}

impl fmt::Display for ClusterName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.namespace, self.name)
    }
}

/// HyperShift names a control plane's namespace after the HostedCluster's, with this suffix.
fn suffix(cluster: &str) -> String {
    format!("-{}", cluster.replace('.', "-"))
}

impl<'a> HostedNamespace<'a> {
    /// `also` are namespaces in which something else, such as a log, shows a control plane.
    pub fn all<'n>(snapshot: &'a Snapshot, also: impl Iterator<Item = &'n str>) -> Vec<Self> {
        let mut clusters = BTreeMap::new();
        for cluster in snapshot.hosted_clusters.iter() {
            let home = cluster.metadata.namespace().unwrap_or_default();
            clusters.insert(format!("{home}{}", suffix(&cluster.metadata.name)), cluster);
        }
        let pods = snapshot
            .pods
            .iter()
            .filter(|pod| pod.is_apiserver())
            .map(|pod| &pod.metadata);
        let deployments = snapshot
            .deployments
            .iter()
            .map(|deployment| &deployment.metadata);
        let residents = pods
            .chain(deployments.filter(|meta| meta.name == "kube-apiserver"))
            .chain(snapshot.control_planes.iter().map(|plane| &plane.metadata));

        let mut namespaces: BTreeSet<String> = residents
            .filter_map(|meta| meta.namespace.clone())
            .collect();
        namespaces.extend(clusters.keys().cloned());
        namespaces.extend(also.map(String::from));
        namespaces.retain(|namespace| {
            !matches!(
                namespace.as_str(),
                "kube-system" | APISERVER_NAMESPACE | APPROVER_NAMESPACE
            )
        });
        namespaces
            .into_iter()
            .map(|namespace| HostedNamespace {
                cluster: clusters.get(&namespace).copied(),
                control_plane: snapshot.control_planes.within(&namespace).next(),
                namespace,
            })
            .collect()
    }

    /// The HostedCluster, or else the HostedControlPlane that copies it.
    pub fn object(&self) -> Option<&'a Hosted> {
        self.cluster.or(self.control_plane)
    }

    /// Without the HostedCluster, its name follows from the HostedControlPlane's name and
    /// namespace.
    pub fn cluster_name(&self) -> Option<ClusterName<'_>> {
        if let Some(cluster) = self.cluster {
            return Some(ClusterName {
                namespace: cluster.metadata.namespace()?,
                name: &cluster.metadata.name,
            });
        }
        let name = &self.control_plane?.metadata.name;
        Some(ClusterName {
            namespace: self.namespace.strip_suffix(&suffix(name))?,
            name,
        })
    }

    /// What a report calls the cluster.
    pub fn name(&self) -> String {
        match self.cluster_name() {
            Some(name) => name.to_string(),
            None => self.namespace.clone(),
        }
    }

    pub fn release(&self) -> Option<Release> {
        self.cluster
            .into_iter()
            .chain(self.control_plane)
            .find_map(Hosted::release)
    }
}
