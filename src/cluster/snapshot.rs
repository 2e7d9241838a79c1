//! One cluster's objects, by kind.

use std::sync::Arc;

use super::api_server::ApiServer;
use super::collection::{Collection, Coverage, Resource, Scope};
use super::config::{Authentication, ClusterVersion, Infrastructure, Network, Operator};
use super::csr::Csr;
use super::documents::{Document, DocumentError, StatedName};
use super::event::Event;
use super::host::{EgressIp, HostSubnet, Machine, Node};
use super::hosted::Hosted;
use super::kind::Kind;
use super::meta::Meta;
use super::names::APISERVER_NAMESPACE;
use super::node_pool::NodePool;
use super::origin::{File, Origin};
use super::volume::Data;
use super::workload::{Deployment, Pod};

macro_rules! resources {
    ($($type:ty),*) => {$(
        impl Resource for $type {
            fn meta(&self) -> &Meta { &self.metadata }
            fn meta_mut(&mut self) -> &mut Meta { &mut self.metadata }
        }
    )*};
}

resources!(
    Csr,
    Node,
    Machine,
    Pod,
    Deployment,
    Data,
    Event,
    ClusterVersion
);
resources!(
    Infrastructure,
    Network,
    Authentication,
    Operator,
    HostSubnet,
    EgressIp,
    Hosted,
    NodePool
);

resources!(ApiServer);

/// Declares `Object` and `Snapshot` from rows of kind, type and field.
macro_rules! snapshot {
    ($($kind:ident($type:ty) $field:ident;)*) => {
        /// An object of any kind. Two are equal if the values that mgwhy reads are equal.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Object {
            $($kind(Arc<$type>),)*
        }

        impl Object {
            fn parse(kind: Kind, document: &Document, origin: Origin) -> Result<Object, DocumentError> {
                Ok(match kind { $(Kind::$kind => Object::$kind(placed(document.parse()?, kind, origin)),)* })
            }

            pub fn meta(&self) -> &Meta {
                match self { $(Object::$kind(object) => object.meta(),)* }
            }
        }

        /// One cluster's objects. Cloning shares them, so a copy to try a fix on is cheap.
        #[derive(Clone, Debug, Default)]
        pub struct Snapshot {
            $(pub $field: Collection<$type>,)*
        }

        impl Snapshot {
            /// Replaces any object of the same kind and name.
            pub fn insert(&mut self, object: Object) {
                match object { $(Object::$kind(object) => self.$field.insert(object),)* }
            }

            /// The object with the same kind, namespace and name.
            pub fn counterpart(&self, meta: &Meta) -> Option<Object> {
                match meta.kind { $(Kind::$kind => self.$field.counterpart(meta).cloned().map(Object::$kind),)* }
            }

            pub fn coverage(&self, kind: Kind) -> &Coverage {
                match kind { $(Kind::$kind => &self.$field.coverage,)* }
            }

            pub fn coverage_mut(&mut self, kind: Kind) -> &mut Coverage {
                match kind { $(Kind::$kind => &mut self.$field.coverage,)* }
            }
        }
    };
}

snapshot! {
    Csr(Csr) csrs;
    Node(Node) nodes;
    Machine(Machine) machines;
    CapiMachine(Machine) capi_machines;
    Pod(Pod) pods;
    Deployment(Deployment) deployments;
    ConfigMap(Data) config_maps;
    Secret(Data) secrets;
    Event(Event) events;
    ClusterVersion(ClusterVersion) versions;
    ClusterOperator(Operator) cluster_operators;
    Infrastructure(Infrastructure) infrastructures;
    Network(Network) networks;
    ApiServer(ApiServer) api_servers;
    Authentication(Authentication) authentications;
    ApiserverOperator(Operator) apiserver_operators;
    AuthOperator(Operator) auth_operators;
    HostSubnet(HostSubnet) host_subnets;
    EgressIp(EgressIp) egress_ips;
    HostedCluster(Hosted) hosted_clusters;
    HostedControlPlane(Hosted) control_planes;
    NodePool(NodePool) node_pools;
}

fn placed<T: Resource>(mut object: T, kind: Kind, origin: Origin) -> Arc<T> {
    let meta = object.meta_mut();
    meta.kind = kind;
    meta.origin = origin;
    Arc::new(object)
}

/// kube-apiserver's copy of the system's trust store.
fn has_the_public_cas(config_map: &str) -> bool {
    StatedName::of(config_map).is_some_and(|stated| {
        stated.name == "trusted-ca-bundle" && stated.namespace == APISERVER_NAMESPACE
    })
}

/// Each service account's Secret has a copy of the CAs. Only the bootstrapper's is on a link of trust.
fn is_a_pods_token(secret: &str) -> bool {
    secret.contains("type: kubernetes.io/service-account-token")
        && !secret.contains("node-bootstrapper")
}

impl Object {
    pub fn decode(kind: Kind, document: &Document, file: &File) -> Result<Object, DocumentError> {
        // These fields are most of their objects' text, and no check reads them.
        let document = document.without(match kind {
            Kind::Node => &["images", "managedFields"],
            Kind::ClusterOperator => &["managedFields", "relatedObjects"],
            Kind::ConfigMap if has_the_public_cas(&document.text) => {
                &["managedFields", "ca-bundle.crt"]
            }
            Kind::ConfigMap => &["managedFields", "pod.yaml"],
            Kind::Secret if is_a_pods_token(&document.text) => {
                &["managedFields", "token", "service-ca.crt", "ca.crt"]
            }
            Kind::Secret => &["managedFields", "token", ".dockercfg", "service-ca.crt"],
            _ => &["managedFields"],
        });
        // Only text that a finding may quote is kept.
        let origin = |text: &str| Origin::new(file, document.line, text);
        let origin = match kind {
            Kind::Secret => origin(&document.without(&["ca.crt", "tls.crt", "tls.key"]).text)
                .narrowed_to("metadata.name"),
            Kind::Csr => origin(&document.without(&["request", "certificate"]).text),
            _ => origin(&document.text),
        };
        let object = match kind {
            Kind::Csr => Object::Csr(placed(Csr::decode(&document)?, kind, origin)),
            _ => Object::parse(kind, &document, origin)?,
        };
        if object.meta().name.is_empty() {
            return Err(DocumentError::NoName);
        }
        Ok(object)
    }
}

impl Snapshot {
    pub fn mark_listed(&mut self, kind: Kind, scope: Scope) {
        self.coverage_mut(kind).listed.insert(scope);
    }

    pub fn mark_damaged(&mut self, kind: Kind, scope: Scope) {
        self.coverage_mut(kind).damaged.insert(scope);
    }

    /// The Machines of the Machine API, or those of cluster-api.
    pub fn machines_of(&self, kind: Kind) -> &Collection<Machine> {
        if kind == Kind::CapiMachine {
            &self.capi_machines
        } else {
            &self.machines
        }
    }

    pub fn machines_of_mut(&mut self, kind: Kind) -> &mut Collection<Machine> {
        if kind == Kind::CapiMachine {
            &mut self.capi_machines
        } else {
            &mut self.machines
        }
    }

    /// The Node with this name, or else with this address.
    pub fn node_called(&self, name: &str) -> Option<&Node> {
        let has_address = |node: &&Node| {
            node.status
                .addresses
                .iter()
                .any(|entry| entry.address == name)
        };
        self.nodes
            .get(name)
            .or_else(|| self.nodes.iter().find(has_address))
    }

    /// `None` if the Network object was not collected.
    pub fn uses_sdn(&self) -> Option<bool> {
        self.networks.sole().map(Network::is_sdn)
    }

    pub fn has_machine_api_turned_off(&self) -> bool {
        self.versions
            .sole()
            .is_some_and(|version| version.status.capabilities.is_disabled("MachineAPI"))
    }
}
