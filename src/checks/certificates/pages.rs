//! The manual pages. A code says which kind of certificate is at fault, and so who renews it.

use crate::finding::{Area, Page, Topic};

const SHOW: &str = "oc -n NAMESPACE extract secret/NAME --keys tls.crt --to - | openssl x509 -noout -dates -issuer -ext subjectAltName";

const BROKEN: Page = Page {
    area: Area::Certificates,
    detection: "The certificate's dates, names and chain are checked as its verifier would, at the \
                time of the dump. This is a warning, and an error where a log, a condition or a CSR \
                shows the effect.",
    confirm: &[SHOW],
    ..Page::APISERVER
};

const BY_THE_OPERATOR: &str = "An operator renews it, even after it has expired. Check the masters' \
                               clocks and the operator. Then force a new certificate with oc adm \
                               ocp-certificates regenerate-leaf. Never regenerate a top-level signer.";

pub const API: Page = Page {
    code: "api-certificate-invalid",
    title: "Clients would refuse one of the API's built-in certificates",
    meaning: "kube-apiserver has one certificate each for api-int, its public name, the service \
              network and localhost. One is out of date, lacks its name, or does not chain to the \
              bundle that its clients have.",
    fix: BY_THE_OPERATOR,
    ..BROKEN
};

pub const CLIENT: Page = Page {
    code: "client-certificate-invalid",
    title: "A client certificate of the control plane would be refused",
    meaning: "kube-apiserver presents certificates to kubelets, to aggregated APIs and to the OAuth \
              API, and kube-scheduler presents one to kube-apiserver. One is out of date, or does \
              not chain to its verifier's bundle.",
    fix: BY_THE_OPERATOR,
    ..BROKEN
};

pub const ETCD: Page = Page {
    code: "etcd-certificate-invalid",
    title: "kube-apiserver and etcd would refuse each other's certificate",
    meaning: "A member's serving certificate, or kube-apiserver's client certificate, is out of \
              date or untrusted, or lacks the address that is dialled. Open connections go on, so \
              the effect may show only at the next restart.",
    fix: "While the API is up, delete the certificate's Secret in openshift-etcd, and never a \
          signer's. The etcd operator then issues a new one: a member's from 4.9, the client's from \
          4.16. Otherwise ask Red Hat support.",
    ..BROKEN
};

pub const NAMED: Page = Page {
    code: "named-certificate-invalid",
    title: "Clients would refuse the administrator's certificate for the API",
    meaning: "A certificate in spec.servingCerts of apiserver/cluster is out of date, or lacks a \
              name for which it is served. OpenShift never renews it. Whether clients trust its CA \
              is in no dump.",
    fix: "Replace the Secret in openshift-config, and not the copy in openshift-kube-apiserver.",
    ..BROKEN
};

pub const NAMED_EXPIRING: Page = Page {
    code: "named-certificate-expiring",
    title: "The administrator's certificate for the API expires soon",
    meaning: "OpenShift never renews a certificate in spec.servingCerts of apiserver/cluster.",
    detection: "The certificate ends within 30 days of the dump. This is a warning.",
    ..NAMED
};

pub const NAMED_FOR_API_INT: Page = Page {
    code: "named-certificate-covers-api-int",
    title: "A named certificate is served for api-int",
    meaning: "Kubelets and the control plane reach the API at api-int, and trust only the cluster's \
              own signer there. A name in namedCertificates takes precedence over the built-in \
              certificate.",
    detection: "An entry of namedCertificates lists the host of apiServerInternalURI under names. A \
                wildcard does no harm, and neither does a name that only the certificate has.",
    confirm: &["oc get apiserver/cluster -o jsonpath='{.spec.servingCerts}'"],
    fix: "Remove api-int from the entry's names.",
    ..BROKEN
};

pub const OVERDUE: Page = Page {
    code: "certificate-renewal-overdue",
    title: "A certificate of the platform should have been renewed by now",
    meaning: "Operators renew a certificate at 80% of its life at the latest. Many live for only 30 \
              days, and for 24 hours on a new cluster, so few days left are no fault.",
    detection: "The certificate is past 90% of its life. This is a warning.",
    fix: "Check the masters' clocks, and the operator that renews the certificate.",
    ..BROKEN
};

pub const SIGNER: Page = Page {
    code: "signer-certificate-invalid",
    topic: Topic::Csr,
    title: "kube-controller-manager cannot issue certificates that are accepted",
    meaning: "Secret csr-signer is out of date, or is missing from client-ca or kubelet-serving-ca; \
              its parent in the bundle is not enough. Or the API refuses kube-controller-manager's \
              own client certificate.",
    fix: BY_THE_OPERATOR,
    ..BROKEN
};

pub const JOIN: Page = Page {
    code: "join-certificate-invalid",
    topic: Topic::Csr,
    title: "A new host would refuse the machine-config-server or the API",
    meaning: "A new host fetches its configuration from the machine-config-server, and then files a \
              CSR at api-int. One of the two certificates is out of date, lacks the name, or does \
              not chain to the CA that hosts get. A stale CA in a Machine's user data is in no dump.",
    fix: "Regenerate the certificate with oc adm ocp-certificates. For the machine-config-server, \
          that also rewrites the user data.",
    ..BROKEN
};

pub const KUBELET: Page = Page {
    code: "kubelet-certificate-invalid",
    topic: Topic::Csr,
    title: "kube-apiserver would refuse the certificate that a kubelet was issued",
    meaning: "The certificate in a node's newest issued CSR is out of date or untrusted, or lacks \
              the Node's address. No dump has the file that the kubelet really uses.",
    confirm: &["oc get csr"],
    fix: "The kubelet asks for a new certificate. Check and approve its CSRs.",
    ..BROKEN
};

pub const FORECAST: Page = Page {
    code: "certificate-forecast",
    title: "What expires first, and how long the cluster may be switched off",
    meaning: "A running cluster renews its certificates. One that is switched off starts unaided \
              until the kubelets' certificates end, then needs its CSRs approved, and does not \
              start once etcd's have ended.",
    detection: "Only mgwhy certs gives this. It is a note, and an error if a certificate that is \
                sound in the dump, or a CSR signer still in use, is out of date at the time of --at.",
    fix: "Start the cluster before the first date, and let it run until it has renewed its \
          certificates. Replace a named certificate before it ends.",
    ..BROKEN
};

const OF_LINKS: &[&Page] = &[
    &API,
    &CLIENT,
    &ETCD,
    &NAMED,
    &NAMED_EXPIRING,
    &NAMED_FOR_API_INT,
    &OVERDUE,
    &SIGNER,
    &JOIN,
    &KUBELET,
];

pub fn pages() -> impl Iterator<Item = &'static Page> {
    OF_LINKS.iter().copied().chain([&FORECAST])
}

pub fn is_about_a_link(page: &Page) -> bool {
    OF_LINKS.iter().any(|own| own.code == page.code)
}
