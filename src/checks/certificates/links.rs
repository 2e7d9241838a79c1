//! The one table of links. docs/certificates.md has it in words.

use super::pages;
use crate::cluster::names::{
    APISERVER_NAMESPACE as KAS, CA_BUNDLE_KEY, MANAGED_CONFIG_NAMESPACE as MANAGED,
};
use crate::cluster::{Kind, Minor};
use crate::finding::{Page, Purpose};
use crate::replay::tls::Usage;

pub const ETCD: &str = "openshift-etcd";
pub const KCM: &str = "openshift-kube-controller-manager";
const KCM_OPERATOR: &str = "openshift-kube-controller-manager-operator";
const MCO: &str = "openshift-machine-config-operator";

pub const CSR_SIGNER: &str = "csr-signer";

/// One certificate, and one program that must accept it.
pub struct Link {
    /// A noun phrase. No two links have the same.
    pub role: &'static str,
    /// The role in a narrow column.
    pub label: &'static str,
    pub presents: Presents,
    /// The first of these that the input has is the verifier's bundle.
    pub bundles: &'static [Bundle],
    /// `None` for a signer, which must itself be in the bundle.
    pub usage: Option<Usage>,
    pub names: &'static [Name],
    pub renewal: Renewal,
    pub page: &'static Page,
    pub impact: &'static str,
    pub explains: &'static [Effect],
}

/// Where the certificate is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presents {
    /// A namespace and a name.
    Secret(&'static str, &'static str),
    /// A Secret of kube-apiserver, in the copy of each running revision.
    OfRevision(&'static str),
    EtcdMembers,
    NamedCertificates,
    /// Each Node's newest issued CSR.
    Kubelets(Purpose),
}

/// How a link's certificate is renewed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Renewal {
    /// With the namespace of the Secret that the operator renews. Any other is a copy.
    ApiserverOperator(&'static str),
    ControllerManagerOperator(&'static str),
    AuthenticationOperator,
    /// Before that release nothing renews it.
    EtcdOperator {
        since: Minor,
    },
    MachineConfigOperator {
        since: Minor,
    },
    Kubelet,
    Administrator,
}

/// A key with CA certificates.
pub struct Bundle {
    pub kind: Kind,
    pub namespace: &'static str,
    pub name: &'static str,
    pub key: &'static str,
    /// Each running revision of kube-apiserver has a copy of its own.
    pub has_revisions: bool,
    /// From this release on, a later bundle of the list counts only if this one is known to be absent.
    pub since: Option<Minor>,
}

/// A name that the verifier demands.
#[derive(Clone, Copy)]
pub enum Name {
    Fixed(&'static str),
    InternalApi,
    ExternalApi,
    /// The name of the Service `kubernetes`, and the first address of the service network.
    Service,
    /// The common name must be among `requestheader-allowed-names`.
    FrontProxy,
}

/// A finding of another check that shows the effect of a broken link. So does any finding whose
/// evidence quotes the end of the expired certificate.
pub enum Effect {
    /// With its code. It follows from a certificate that has expired or is not yet valid.
    IfOutOfDate(&'static str),
    /// It follows from any other fault.
    IfInDate(&'static str),
    Always(&'static str),
    /// It follows from any fault, but counts only if it is about most of the Nodes.
    OnMostNodes(&'static str),
}

const fn bundle(namespace: &'static str, name: &'static str) -> Bundle {
    Bundle {
        kind: Kind::ConfigMap,
        namespace,
        name,
        key: CA_BUNDLE_KEY,
        has_revisions: false,
        since: None,
    }
}

const fn keyed(namespace: &'static str, name: &'static str, key: &'static str) -> Bundle {
    Bundle {
        key,
        ..bundle(namespace, name)
    }
}

const fn of_revision(name: &'static str) -> Bundle {
    Bundle {
        has_revisions: true,
        ..bundle(KAS, name)
    }
}

pub const CLIENT_CA: Bundle = bundle(KAS, "client-ca");
pub const FRONT_PROXY_CA: Bundle = keyed(
    "kube-system",
    "extension-apiserver-authentication",
    "requestheader-client-ca-file",
);
const KUBELET_SERVING_CA: Bundle = of_revision("kubelet-serving-ca");

pub const OF_API_INT: &[Effect] = &[
    Effect::IfInDate("kubelet-distrusts-api"),
    Effect::Always("machine-files-no-csr"),
    Effect::OnMostNodes("node-not-ready"),
    Effect::OnMostNodes("master-not-ready"),
];

/// The base of the links to kube-apiserver's own serving certificates.
const API: Link = Link {
    role: "the API's certificate for api-int",
    label: "the API's for api-int",
    presents: Presents::Secret(KAS, "internal-loadbalancer-serving-certkey"),
    bundles: &[
        bundle(MANAGED, "kube-apiserver-server-ca"),
        bundle(KAS, "kube-apiserver-server-ca"),
    ],
    usage: Some(Usage::Server),
    names: &[Name::InternalApi],
    renewal: Renewal::ApiserverOperator(KAS),
    page: &pages::API,
    impact: "Kubelets cannot reach the API, so nodes become NotReady.",
    explains: OF_API_INT,
};

/// The base of the links from the control plane's client certificates.
const CLIENT: Link = Link {
    bundles: &[CLIENT_CA],
    usage: Some(Usage::Client),
    names: &[],
    page: &pages::CLIENT,
    explains: &[],
    ..API
};

const SIGNER: Link = Link {
    role: "the signer of kubelets' client certificates",
    label: "the signer of kubelets' clients",
    presents: Presents::Secret(KCM, CSR_SIGNER),
    bundles: &[CLIENT_CA],
    usage: None,
    names: &[],
    renewal: Renewal::ControllerManagerOperator(KCM_OPERATOR),
    page: &pages::SIGNER,
    impact: "No kubelet gets a client certificate that the API accepts.",
    explains: &[
        Effect::IfOutOfDate("approved-but-not-signed"),
        Effect::IfOutOfDate("signer-cannot-sign"),
    ],
};

const NAMED: Link = Link {
    role: "a named certificate of the API",
    label: "named of the API",
    presents: Presents::NamedCertificates,
    bundles: &[],
    names: &[],
    renewal: Renewal::Administrator,
    page: &pages::NAMED,
    impact: "oc and other clients that use this name fail with an x509 error.",
    explains: &[],
    ..API
};

pub const LINKS: &[Link] = &[
    Link {
        role: "kube-apiserver's client certificate for etcd",
        label: "kube-apiserver's client for etcd",
        presents: Presents::OfRevision("etcd-client"),
        bundles: &[
            Bundle {
                since: Some((4, 17)),
                ..keyed(ETCD, "etcd-all-bundles", "server-ca-bundle.crt")
            },
            bundle(ETCD, "etcd-serving-ca"),
        ],
        renewal: Renewal::EtcdOperator { since: (4, 16) },
        page: &pages::ETCD,
        impact: "etcd refuses each new connection of kube-apiserver, so the API goes down.",
        explains: &[
            Effect::Always("etcd-refuses-certificate"),
            Effect::IfOutOfDate("etcd-certificate-expired"),
        ],
        ..CLIENT
    },
    Link {
        role: "an etcd member's serving certificate",
        label: "etcd member's serving",
        presents: Presents::EtcdMembers,
        bundles: &[of_revision("etcd-serving-ca")],
        names: &[Name::Fixed("localhost")],
        renewal: Renewal::EtcdOperator { since: (4, 9) },
        page: &pages::ETCD,
        impact: "kube-apiserver cannot use this etcd member. With no member left, the API is down.",
        explains: &[
            Effect::IfOutOfDate("etcd-certificate-expired"),
            Effect::IfOutOfDate("etcd-certificate-not-yet-valid"),
            Effect::IfInDate("etcd-certificate-untrusted"),
        ],
        ..API
    },
    API,
    Link {
        role: "the API's certificate for new hosts",
        label: "the API's for new hosts",
        bundles: &[
            bundle(MCO, "kubeconfig-data"),
            Bundle {
                kind: Kind::Secret,
                ..keyed(MCO, "node-bootstrapper-token", "ca.crt")
            },
        ],
        page: &pages::JOIN,
        impact: "A new host cannot reach the API, so it files no CSR.",
        explains: &[Effect::Always("machine-files-no-csr")],
        ..API
    },
    Link {
        role: "the API's certificate for its public name",
        label: "the API's for its public name",
        presents: Presents::Secret(KAS, "external-loadbalancer-serving-certkey"),
        names: &[Name::ExternalApi],
        impact: "oc fails with an x509 error, unless a named certificate serves its host.",
        explains: &[],
        ..API
    },
    Link {
        role: "the API's certificate for pods",
        label: "the API's for pods",
        presents: Presents::Secret(KAS, "service-network-serving-certkey"),
        bundles: &[keyed(KAS, "kube-root-ca.crt", "ca.crt")],
        names: &[Name::Service],
        impact: "Pods cannot reach the API. That includes the operators and the CSR approver.",
        explains: &[],
        ..API
    },
    Link {
        role: "the API's certificate for localhost",
        label: "the API's for localhost",
        presents: Presents::Secret(KAS, "localhost-serving-cert-certkey"),
        names: &[Name::Fixed("localhost")],
        impact: "Clients on a master cannot reach the API at localhost.",
        explains: &[],
        ..API
    },
    NAMED,
    Link {
        role: "kube-apiserver's client certificate for kubelets",
        label: "kube-apiserver's client for kubelets",
        presents: Presents::OfRevision("kubelet-client"),
        bundles: &[bundle(MANAGED, "kube-apiserver-client-ca")],
        impact: "oc logs and oc exec fail with 401 on all nodes.",
        explains: &[Effect::Always("kubelet-refuses-api")],
        ..CLIENT
    },
    SIGNER,
    Link {
        role: "the signer of kubelets' serving certificates",
        label: "the signer of kubelets' servings",
        bundles: &[KUBELET_SERVING_CA],
        impact: "oc logs and oc exec fail on each node that needs a new serving certificate.",
        explains: &[Effect::IfInDate("kubelet-certificate-untrusted")],
        ..SIGNER
    },
    Link {
        role: "a kubelet's client certificate",
        label: "kubelet's client",
        presents: Presents::Kubelets(Purpose::Client),
        renewal: Renewal::Kubelet,
        page: &pages::KUBELET,
        impact: "The API refuses the kubelet, so its node becomes NotReady.",
        ..CLIENT
    },
    Link {
        role: "a kubelet's serving certificate",
        label: "kubelet's serving",
        presents: Presents::Kubelets(Purpose::Serving),
        bundles: &[KUBELET_SERVING_CA],
        names: &[],
        renewal: Renewal::Kubelet,
        page: &pages::KUBELET,
        impact: "oc logs and oc exec fail on the node.",
        explains: &[],
        ..API
    },
    Link {
        role: "kube-controller-manager's client certificate",
        label: "kube-controller-manager's client",
        presents: Presents::Secret(KCM, "kube-controller-manager-client-cert-key"),
        renewal: Renewal::ApiserverOperator(MANAGED),
        page: &pages::SIGNER,
        impact: "kube-controller-manager cannot use the API, so no CSR is signed.",
        explains: &[Effect::Always("approved-but-not-signed")],
        ..CLIENT
    },
    Link {
        role: "kube-scheduler's client certificate",
        label: "kube-scheduler's client",
        presents: Presents::Secret("openshift-kube-scheduler", "kube-scheduler-client-cert-key"),
        renewal: Renewal::ApiserverOperator(MANAGED),
        impact: "kube-scheduler cannot use the API, so no pod is scheduled.",
        ..CLIENT
    },
    Link {
        role: "kube-apiserver's client certificate for aggregated APIs",
        label: "kube-apiserver's client for aggregated APIs",
        presents: Presents::Secret(KAS, "aggregator-client"),
        bundles: &[FRONT_PROXY_CA],
        names: &[Name::FrontProxy],
        impact: "The APIs for routes, projects and OAuth fail.",
        ..CLIENT
    },
    Link {
        role: "kube-apiserver's client certificate for OAuth",
        label: "kube-apiserver's client for OAuth",
        presents: Presents::Secret("openshift-oauth-apiserver", "openshift-authenticator-certs"),
        bundles: &[Bundle {
            key: "client-ca-file",
            ..FRONT_PROXY_CA
        }],
        renewal: Renewal::AuthenticationOperator,
        impact: "Requests with an OAuth token fail with 401.",
        ..CLIENT
    },
    Link {
        role: "the machine-config-server's certificate",
        label: "the machine-config-server's",
        presents: Presents::Secret(MCO, "machine-config-server-tls"),
        bundles: &[
            Bundle {
                since: Some((4, 19)),
                ..bundle(MCO, "machine-config-server-ca")
            },
            keyed("kube-system", "root-ca", "ca.crt"),
        ],
        renewal: Renewal::MachineConfigOperator { since: (4, 19) },
        page: &pages::JOIN,
        impact: "A new host cannot fetch its Ignition configuration, so it files no CSR.",
        explains: &[
            Effect::Always("machine-files-no-csr"),
            Effect::Always("ignition-distrusts-server"),
        ],
        ..API
    },
];
