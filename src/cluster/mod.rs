//! Typed objects, each with its origin, gathered in a `Snapshot`; and releases.

mod api_server;
mod args;
mod certificate;
mod collection;
mod config;
mod csr;
mod distribution;
pub mod documents;
mod event;
mod host;
mod hosted;
mod hosted_namespace;
mod kind;
mod meta;
pub mod names;
mod node_pool;
mod oidc_provider;
mod origin;
mod release;
mod snapshot;
mod volume;
mod workload;
mod written_flags;
pub mod yaml;

pub use api_server::NamedCertificate;
pub use args::Args;
pub use certificate::{
    BundleError, Certificate, Identity, San, SanKind, decode_base64, parse_ip, pem_blocks,
};
pub use collection::{Collection, Coverage, Lookup, Scope};
pub use config::{Infrastructure, NodeRevision, Operator, VirtualIp, VirtualIpUse};
pub use csr::{Csr, CsrState, Request};
pub use distribution::Distribution;
pub use event::Event;
pub use host::{
    Address, EgressAssignment, EgressIp, EgressIpSpec, EgressIpStatus, HostSpec, HostSubnet,
    ListedAddress, Machine, MachineStatus, Node, NodeStatus,
};
pub use hosted::Hosted;
pub use hosted_namespace::{ClusterName, HostedNamespace};
pub use kind::Kind;
pub use meta::{Condition, Detail, Meta, Named, ObjectKey};
pub use node_pool::NodePool;
pub use oidc_provider::{AuthenticationSpec, OidcProvider};
pub use origin::{File, Origin};
pub use release::{Minor, Patch, Release};
pub use snapshot::{Object, Snapshot};
pub use volume::{Data, KeySource, Mount, Volume};
pub use workload::{
    Container, ContainerState, ContainerStatus, Deployment, Pod, PodSpec, PodState, PodStatus,
    StateDetail,
};
pub use written_flags::{WrittenFlag, oidc_flags};
