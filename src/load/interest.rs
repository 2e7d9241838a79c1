//! Which objects each topic needs.

use super::certificates;
use crate::cluster::documents::StatedName;
use crate::cluster::names::{
    APISERVER_NAMESPACE, APPROVER_NAMESPACE, AUTH_CONFIG_MAP, CONFIG_NAMESPACE,
    KUBELET_CA_CONFIG_MAP, MANAGED_CONFIG_NAMESPACE, WINDOWS_NAMESPACE, installer_of,
    is_apiserver_pod, is_approver_pod, is_hosted_etcd_pod,
};
use crate::cluster::{Kind, Meta};
use crate::finding::Topic;

/// The topics that were asked for, or that need a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topics {
    Only(Topic),
    /// Of a file with certificates. A topic is no less healthy without it.
    Neither,
    #[default]
    Both,
}

const CSR: Topics = Topics::Only(Topic::Csr);
const APISERVER: Topics = Topics::Only(Topic::Apiserver);

impl Topics {
    pub fn has(self, topic: Topic) -> bool {
        self == Topics::Both || self == Topics::Only(topic)
    }

    pub fn overlap(self, other: Topics) -> bool {
        [Topic::Csr, Topic::Apiserver]
            .into_iter()
            .any(|topic| self.has(topic) && other.has(topic))
    }
}

/// Where the other components that approve CSRs run.
pub const OWNER_NAMESPACES: &[&str] = &[
    "openshift-network-node-identity",
    "openshift-network-operator",
    "openshift-kube-controller-manager",
    "openshift-authentication-operator",
    WINDOWS_NAMESPACE,
];

/// Pods that share a namespace with such a component.
const HELPER_PODS: [&str; 4] = [
    "-guard-",
    "installer-",
    "revision-pruner-",
    "iptables-alerter-",
];

/// A hosted control plane, or a HostedCluster's own ConfigMaps, can be in any namespace but the
/// platform's.
pub fn may_be_hosted(namespace: &str) -> bool {
    !namespace.starts_with("openshift-") && !namespace.starts_with("kube-")
}

/// The topics for which objects of this kind are read from this namespace; `None` is any.
pub fn needing(kind: Kind, namespace: Option<&str>) -> Option<Topics> {
    if certificates::may_be_in(kind, namespace) {
        return Some(Topics::Both);
    }
    relying_on(kind, namespace)
}

/// The topics that cannot be judged if such objects are lost.
pub fn losing(kind: Kind, namespace: Option<&str>) -> Option<Topics> {
    let is_optional = certificates::may_be_in(kind, namespace);
    relying_on(kind, namespace).or(is_optional.then_some(Topics::Neither))
}

fn relying_on(kind: Kind, namespace: Option<&str>) -> Option<Topics> {
    let is_users = namespace.is_none_or(may_be_hosted);
    Some(match (kind, namespace) {
        (Kind::ApiServer, _) => return None,
        (
            Kind::Csr
            | Kind::Machine
            | Kind::CapiMachine
            | Kind::NodePool
            | Kind::Network
            | Kind::HostSubnet
            | Kind::EgressIp,
            _,
        ) => CSR,
        (Kind::Authentication | Kind::ApiserverOperator | Kind::AuthOperator, _) => APISERVER,
        (Kind::Node | Kind::ClusterVersion | Kind::Infrastructure, _) => Topics::Both,

        (Kind::ClusterOperator, _) => Topics::Both,
        (Kind::HostedCluster | Kind::HostedControlPlane, _) => Topics::Both,
        (Kind::Pod | Kind::Deployment | Kind::ConfigMap, Some(APPROVER_NAMESPACE)) => CSR,
        (Kind::ConfigMap, Some(WINDOWS_NAMESPACE)) => CSR,
        (Kind::Pod, Some(namespace)) if OWNER_NAMESPACES.contains(&namespace) => CSR,
        (Kind::ConfigMap, Some(MANAGED_CONFIG_NAMESPACE) | None) => Topics::Both,
        (Kind::ConfigMap, Some(CONFIG_NAMESPACE)) | (_, Some(APISERVER_NAMESPACE)) => APISERVER,
        (Kind::Pod | Kind::Deployment, _) if is_users => Topics::Both,
        _ if is_users => APISERVER,
        _ => return None,
    })
}

pub fn is_wanted_pod(namespace: Option<&str>, name: &str) -> bool {
    is_apiserver_pod(name)
        || is_approver_pod(name)
        || is_hosted_etcd_pod(name)
        || (namespace == Some(APISERVER_NAMESPACE) && installer_of(name).is_some())
        || (namespace.is_some_and(|namespace| OWNER_NAMESPACES.contains(&namespace))
            && !HELPER_PODS.iter().any(|part| name.contains(part)))
}

/// A look at an object's text that saves parsing most of the pods, events and ConfigMaps in a List.
pub fn may_be_wanted(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Pod if let Some(stated) = StatedName::of(text) => {
            is_wanted_pod(Some(stated.namespace), stated.name)
        }
        Kind::Pod => [
            "kube-apiserver-",
            "machine-approver",
            "app: installer",
            "\"installer\"",
            "app: etcd",
            "\"etcd\"",
        ]
        .iter()
        .chain(OWNER_NAMESPACES)
        .any(|word| text.contains(word)),
        Kind::Deployment => text.contains("kube-apiserver") || text.contains("machine-approver"),
        Kind::Event => {
            let is_bad = text.contains("Warning") || text.contains("will be restarted");
            is_bad && text.contains("kube-apiserver") && !text.contains("kube-apiserver-guard-")
        }
        Kind::ConfigMap | Kind::Secret => StatedName::of(text).is_none_or(|stated| {
            is_wanted(&Meta {
                kind,
                name: stated.name.into(),
                namespace: Some(stated.namespace.into()),
                ..Meta::default()
            })
        }),
        _ => true,
    }
}

pub fn is_wanted(meta: &Meta) -> bool {
    if certificates::is_wanted(meta) {
        return true;
    }
    relying_on(meta.kind, meta.namespace()).is_some()
        && match meta.kind {
            Kind::Pod => is_wanted_pod(meta.namespace(), &meta.name),
            Kind::Deployment => meta.name == "kube-apiserver" || is_approver_pod(&meta.name),
            Kind::Event => is_apiserver_pod(&meta.name) || installer_of(&meta.name).is_some(),
            Kind::ConfigMap if meta.namespace() == Some(MANAGED_CONFIG_NAMESPACE) => {
                matches!(&*meta.name, KUBELET_CA_CONFIG_MAP | AUTH_CONFIG_MAP)
            }
            _ => true,
        }
}
