//! Typed objects, each with its origin, gathered in a `Snapshot`; and releases.

mod certificate;
mod config;
mod csr;
pub mod documents;
mod host;
mod hosted;
mod kind;
mod meta;
mod origin;
mod release;
mod snapshot;
mod volume;
mod workload;
pub mod yaml;

pub use certificate::*;
pub use config::*;
pub use csr::*;
pub use host::*;
pub use hosted::*;
pub use kind::*;
pub use meta::*;
pub use origin::*;
pub use release::*;
pub use snapshot::*;
pub use volume::*;
pub use workload::*;

pub const APPROVER_NAMESPACE: &str = "openshift-cluster-machine-approver";
pub const APISERVER_NAMESPACE: &str = "openshift-kube-apiserver";
pub const MACHINE_API_NAMESPACE: &str = "openshift-machine-api";
pub const CLUSTER_API_NAMESPACE: &str = "openshift-cluster-api";
pub const CONFIG_NAMESPACE: &str = "openshift-config";
pub const MANAGED_CONFIG_NAMESPACE: &str = "openshift-config-managed";
pub const WINDOWS_NAMESPACE: &str = "openshift-windows-machine-config-operator";
/// The key under which OpenShift keeps CA certificates in a ConfigMap.
pub const CA_BUNDLE_KEY: &str = "ca-bundle.crt";
