//! The cluster that advice is for.

use super::distributions::{self, Profile};
use crate::cluster::{Distribution, Release};
use crate::finding::{Clusters, Command, Site, Text, text};

/// All that decides how something is done in one cluster.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// `None` if nothing shows it.
    pub distribution: Option<Distribution>,
    /// Set if the control plane runs in a management cluster.
    pub hosting: Option<Hosting>,
    pub release: Option<Release>,
    pub api: Api,
    /// The input is a log-bundle, which has all that the bootstrap host and the masters can give.
    pub has_log_bundle: bool,
    pub approval: Approval,
}

/// Where a hosted control plane is, as far as the input shows that.
#[derive(Clone, Debug, Default)]
pub struct Hosting {
    pub namespace: Option<String>,
    pub cluster_namespace: Option<String>,
    pub cluster_name: Option<String>,
}

/// Whether the cluster's own API can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Api {
    /// Nothing shows that it is down.
    #[default]
    Up,
    /// The input is one host's data, which people collect when they have no API.
    InDoubt,
    Down,
    /// The installation has not ended.
    NotInstalled,
}

/// How the CSR that a finding describes may be approved. Each `Text` says why, or what to check.
#[derive(Clone, Debug, Default)]
pub enum Approval {
    /// The approval script knows the node.
    ByScript(Text),
    ByName(Text),
    /// With the CSR's name.
    Unsafe(Option<String>),
    #[default]
    Unjudged,
}

impl Target {
    pub fn is_openshift(&self) -> bool {
        self.hosting.is_some() || self.distribution == Some(Distribution::OpenShift)
    }

    /// OpenShift is only assumed.
    pub(super) fn is_unknown(&self) -> bool {
        self.hosting.is_none() && self.distribution.is_none()
    }

    /// `None` for OpenShift, and if the distribution is not known.
    pub fn profile(&self) -> Option<&'static Profile> {
        if self.hosting.is_some() {
            return None;
        }
        self.distribution.and_then(distributions::profile)
    }

    pub(super) fn has_no_api(&self) -> bool {
        matches!(self.api, Api::Down | Api::NotInstalled)
    }

    pub(super) fn is_in(&self, clusters: Clusters) -> bool {
        match clusters {
            Clusters::All => true,
            Clusters::OpenShift => self.is_openshift(),
            Clusters::Standalone => self.is_openshift() && self.hosting.is_none(),
            Clusters::Hosted => self.hosting.is_some(),
            Clusters::Other => self.profile().is_some(),
            Clusters::Kubeadm => self.distribution == Some(Distribution::Kubeadm),
        }
    }

    pub(super) fn client(&self) -> Command {
        Command::new(if self.is_openshift() { "oc" } else { "kubectl" })
    }

    /// Where the CSRs and Nodes are.
    pub fn guest(&self) -> Option<Site> {
        self.hosting.as_ref().map(|_| Site::Guest)
    }

    /// Where the control plane and the Machines are.
    pub(super) fn management(&self) -> Option<Site> {
        self.hosting.as_ref().map(|_| Site::Management)
    }
}

impl Hosting {
    /// The words that name the HostedCluster.
    pub fn hosted_cluster(&self) -> Command {
        let name = self
            .cluster_name
            .as_ref()
            .map(|name| text!("hostedcluster/{}", name));
        Command::new("-n")
            .value_or(self.cluster_namespace.as_ref(), "NAMESPACE")
            .value_or(name, "hostedcluster/NAME")
    }

    pub(super) fn in_namespace(&self) -> Command {
        Command::new("oc -n").value_or(self.namespace.as_ref(), "CONTROL_PLANE_NAMESPACE")
    }
}
