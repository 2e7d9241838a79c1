//! The one table of the kinds that mgwhy reads. It yields `Kind`, `Object` and the fields of `Snapshot`.

use super::documents::Document;
use super::*;
use std::sync::Arc;

pub trait Resource: Clone {
    fn meta(&self) -> &Meta;
    fn meta_mut(&mut self) -> &mut Meta;
}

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
    ClusterVersion,
    Infrastructure,
    Network
);
resources!(Authentication, Operator, HostSubnet, EgressIp, Hosted);

macro_rules! kinds {
    ($($variant:ident($type:ty) $field:ident = $group:literal $name:literal $plural:literal;)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind {
            #[default]
            $($variant,)*
        }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$variant),*];

            pub fn group(self) -> &'static str {
                match self { $(Kind::$variant => $group,)* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Kind::$variant => $name,)* }
            }

            pub fn plural(self) -> &'static str {
                match self { $(Kind::$variant => $plural,)* }
            }
        }

        /// An object of any kind, on its way into a snapshot.
        #[derive(Clone, Debug)]
        pub enum Object {
            $($variant(Arc<$type>),)*
        }

        impl Object {
            pub(super) fn decode(kind: Kind, document: &Document, origin: Origin) -> Result<Object, String> {
                Ok(match kind { $(Kind::$variant => Object::$variant(placed(document.parse()?, kind, origin)),)* })
            }

            pub fn meta(&self) -> &Meta {
                match self { $(Object::$variant(object) => object.meta(),)* }
            }
        }

        /// One cluster's objects. Cloning shares them, so a copy to try a fix on is cheap.
        #[derive(Clone, Debug, Default)]
        pub struct Snapshot {
            $(pub $field: Collection<$type>,)*
        }

        impl Snapshot {
            pub fn insert(&mut self, object: Object) {
                match object { $(Object::$variant(object) => self.$field.insert(object),)* }
            }

            pub fn coverage_mut(&mut self, kind: Kind) -> &mut Coverage {
                match kind { $(Kind::$variant => &mut self.$field.coverage,)* }
            }
        }
    };
}

kinds! {
    Csr(Csr) csrs = "certificates.k8s.io" "CertificateSigningRequest" "certificatesigningrequests";
    Node(Node) nodes = "" "Node" "nodes";
    Machine(Machine) machines = "machine.openshift.io" "Machine" "machines";
    CapiMachine(Machine) capi_machines = "cluster.x-k8s.io" "Machine" "machines";
    Pod(Pod) pods = "" "Pod" "pods";
    Deployment(Deployment) deployments = "apps" "Deployment" "deployments";
    ConfigMap(Data) config_maps = "" "ConfigMap" "configmaps";
    Secret(Data) secrets = "" "Secret" "secrets";
    Event(Event) events = "" "Event" "events";
    ClusterVersion(ClusterVersion) versions = "config.openshift.io" "ClusterVersion" "clusterversions";
    Infrastructure(Infrastructure) infrastructures = "config.openshift.io" "Infrastructure" "infrastructures";
    Network(Network) networks = "config.openshift.io" "Network" "networks";
    Authentication(Authentication) authentications = "config.openshift.io" "Authentication" "authentications";
    ApiserverOperator(Operator) apiserver_operators = "operator.openshift.io" "KubeAPIServer" "kubeapiservers";
    AuthOperator(Operator) auth_operators = "operator.openshift.io" "Authentication" "authentications";
    HostSubnet(HostSubnet) host_subnets = "network.openshift.io" "HostSubnet" "hostsubnets";
    EgressIp(EgressIp) egress_ips = "k8s.ovn.org" "EgressIP" "egressips";
    HostedCluster(Hosted) hosted_clusters = "hypershift.openshift.io" "HostedCluster" "hostedclusters";
    HostedControlPlane(Hosted) control_planes = "hypershift.openshift.io" "HostedControlPlane" "hostedcontrolplanes";
}

fn placed<T: Resource>(mut object: T, kind: Kind, origin: Origin) -> Arc<T> {
    let meta = object.meta_mut();
    (meta.kind, meta.origin) = (kind, origin);
    Arc::new(object)
}

impl Kind {
    /// Names clash across groups, so both must match.
    pub fn of(api_version: &str, name: &str) -> Option<Kind> {
        let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
        Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.name() == name && kind.group() == group)
    }

    pub fn for_oc(self) -> String {
        match self {
            Kind::Csr => "csr".into(),
            Kind::Deployment | Kind::HostedCluster | Kind::ApiserverOperator => {
                self.name().to_lowercase()
            }
            _ if self.group().is_empty() => self.name().to_lowercase(),
            _ => format!("{}.{}", self.name().to_lowercase(), self.group()),
        }
    }
}
