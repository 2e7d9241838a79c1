//! Who is meant to approve a CSR.

use crate::cluster::*;
use crate::load::Cluster;
#[allow(unused_imports)]
use crate::report::bridge::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub name: &'static str,
    /// Where its pods run, if in this cluster.
    pub namespace: Option<&'static str>,
    /// What such a CSR is, as the end of a sentence that begins "It is".
    pub request: &'static str,
    /// It approves at once when it works.
    pub is_prompt: bool,
}

const fn component(name: &'static str, namespace: &'static str, request: &'static str) -> Owner {
    Owner {
        name,
        namespace: Some(namespace),
        request,
        is_prompt: true,
    }
}

const fn elsewhere(name: &'static str, request: &'static str) -> Owner {
    Owner {
        name,
        namespace: None,
        request,
        is_prompt: false,
    }
}

pub const APPROVER: &str = "cluster-machine-approver";
pub const PERSON: &str = "person";
const CONTROLLER_MANAGER: &str = "openshift-kube-controller-manager";
const NODE_IDENTITY: &str = "openshift-network-node-identity";

/// The owner by the look of the CSR alone; `None` if it is a node's request to the approver.
pub fn of_request(csr: &Csr) -> Option<Owner> {
    let subject = csr.identity().map_or("", |request| &request.common_name);
    let signer = csr.signer.as_deref().unwrap_or_default();
    let user = csr.username.as_deref().unwrap_or_default();
    let has_label = |label| csr.metadata.label(label).is_some();
    let is = |prefix: &str| subject.starts_with(prefix) || user.starts_with(prefix);
    let is_renewal = csr.requesting_node().is_some()
        && csr
            .identity()
            .is_none_or(|request| request.common_name == user && request.sans.is_empty());
    Some(match csr.purpose() {
        Some(Purpose::Client) if is_renewal => component(
            "kube-controller-manager",
            CONTROLLER_MANAGER,
            "a kubelet's renewal of its client certificate",
        ),
        Some(_) if !signer.is_empty() || !(is("system:ovn-node:") || is("system:multus:")) => {
            return None;
        }
        _ if is("system:ovn-node:") => component(
            "ovnkube-identity",
            NODE_IDENTITY,
            "a node's OVN-Kubernetes certificate",
        ),
        _ if is("system:multus:") => component(
            "ovnkube-identity",
            NODE_IDENTITY,
            "a node's Multus certificate",
        ),
        _ if signer == "network.openshift.io/signer" => component(
            "cluster-network-operator",
            "openshift-network-operator",
            "an OVN IPsec certificate",
        ),
        _ if has_label("metrics.openshift.io/csr.subject")
            || csr
                .name()
                .starts_with("system:openshift:openshift-monitoring-") =>
        {
            component(
                "cluster-policy-controller",
                CONTROLLER_MANAGER,
                "the monitoring stack's client certificate",
            )
        }
        _ if has_label("authentication.openshift.io/csr")
            || csr
                .name()
                .starts_with("system:openshift:openshift-authenticator") =>
        {
            component(
                "authentication-operator",
                "openshift-authentication-operator",
                "the OAuth authenticator's client certificate",
            )
        }
        _ if signer.starts_with("hypershift.openshift.io/") => elsewhere(
            "control-plane-pki-operator",
            "a break-glass request, which waits for a CertificateSigningRequestApproval of the same name",
        ),
        _ if has_label("open-cluster-management.io/addon-name") => elsewhere(
            "ocm-addon-manager",
            "a managed cluster's add-on request to its hub",
        ),
        _ if has_label("open-cluster-management.io/cluster-name")
            || is("system:open-cluster-management:") =>
        {
            elsewhere(
                "ocm-registration-controller",
                "a managed cluster's registration, which first waits for the cluster to be accepted",
            )
        }
        _ if csr.identity().is_none()
            && csr.requesting_node().is_some()
            && signer == "kubernetes.io/kube-apiserver-client" =>
        {
            component(
                "ovnkube-identity",
                NODE_IDENTITY,
                "by its signer and requester a node's OVN-Kubernetes or Multus certificate",
            )
        }
        _ if signer.is_empty() || signer.starts_with("kubernetes.io/") => elsewhere(
            PERSON,
            "no kubelet's request, and no stock component approves it",
        ),
        _ => elsewhere(
            "custom-signer",
            "for a signer that is not part of OpenShift",
        ),
    })
}

/// The owner of the requests of a host that has no Machine, unless that is a person.
pub fn of_host(node: &str, cluster: &Cluster) -> Option<Owner> {
    let snapshot = &cluster.snapshot;
    let label = |key| {
        snapshot
            .nodes
            .get(node)
            .and_then(|node| node.metadata.label(key))
    };
    let short = |name: &str| name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let instances = snapshot
        .config_maps
        .get_in(WINDOWS_NAMESPACE, "windows-instances");
    match label("kubernetes.io/os") {
        os if os == Some("windows")
            || instances.is_some_and(|instances| {
                instances.keys().any(|host| short(host) == short(node))
            }) =>
        {
            Some(component(
                "windows-machine-config-operator",
                WINDOWS_NAMESPACE,
                "from a Windows host that has no Machine",
            ))
        }
        os if label("karpenter.sh/nodepool").is_some()
            || (cluster.has_karpenter && os.is_none()) =>
        {
            Some(elsewhere(
                "karpenter-operator",
                "from a node without a Machine in a cluster where Karpenter makes nodes",
            ))
        }
        _ => None,
    }
}
