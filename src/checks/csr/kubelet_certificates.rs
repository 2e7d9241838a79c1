//! Works out which certificate each kubelet serves, from the approver's log and the issued CSRs.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::checks::view::View;
use crate::cluster::names::{
    CA_BUNDLE_KEY, KUBELET_CA_CONFIG_MAP, MANAGED_CONFIG_NAMESPACE, NODE_PREFIX,
};
use crate::cluster::{Certificate, Csr, Node, Snapshot};
use crate::finding::Purpose;
use crate::logs::approver::{Dial, Served};
use crate::replay::approver::{
    ApproverState, CertificateSource, CurrentCertificate, KubeletCertificate, Unusable,
};

/// One of a node's two certificates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CertificateKey<'a> {
    pub node: &'a str,
    pub purpose: Purpose,
}

impl<'a> CertificateKey<'a> {
    pub fn of(csr: &'a Csr) -> Option<Self> {
        Some(CertificateKey {
            node: csr.node()?,
            purpose: csr.purpose()?,
        })
    }
}

/// For each node's certificate, the newest CSR that `is_wanted`.
pub fn newest_csrs(
    snapshot: &Snapshot,
    is_wanted: impl Fn(&Csr) -> bool,
) -> HashMap<CertificateKey<'_>, &Csr> {
    let mut newest = HashMap::new();
    for csr in snapshot.csrs.iter().filter(|csr| is_wanted(csr)) {
        let Some(key) = CertificateKey::of(csr) else {
            continue;
        };
        let known: &mut &Csr = newest.entry(key).or_insert(csr);
        if csr.metadata.is_newer_than(&known.metadata) {
            *known = csr;
        }
    }
    newest
}

pub fn read_certificates(view: &View, state: &mut ApproverState) {
    let logs = &view.cluster.logs;
    for log in logs.iter().rev() {
        let refused = log
            .histories()
            .filter(|history| history.stands_refused_by_machine());
        let names = refused.filter_map(|history| history.csr.clone());
        state
            .failed_renewal
            .extend(names.filter(|name| !is_edited(view, name)));
        for (node, dial) in &log.dials {
            state.logged_certificates.insert(node.clone(), logged(dial));
        }
    }
    let ca = view
        .snapshot
        .config_maps
        .get_in(MANAGED_CONFIG_NAMESPACE, KUBELET_CA_CONFIG_MAP);
    let authorities = ca
        .and_then(|ca| ca.text(CA_BUNDLE_KEY))
        .and_then(|pem| Certificate::bundle(&pem).ok());
    for (key, csr) in newest_csrs(&view.snapshot, |csr| csr.certificate.is_some()) {
        let (Some(certificate), Purpose::Serving) = (&csr.certificate, key.purpose) else {
            continue;
        };
        let node = view.snapshot.nodes.get(key.node);
        let issued = match why_unusable(certificate, node, authorities.as_deref(), state.now) {
            Some(why) => KubeletCertificate::Unusable(why),
            None => KubeletCertificate::Valid(CurrentCertificate {
                sans: certificate.identity.sans.clone(),
                is_for_this_node: certificate.identity.common_name.strip_prefix(NODE_PREFIX)
                    == Some(key.node),
                source: CertificateSource::IssuedCsr(csr.name().into()),
            }),
        };
        state.issued_certificates.insert(key.node.into(), issued);
        if let Some(dial) = logs.iter().find_map(|log| log.dials.get(key.node))
            && let Some(approved) = csr.approved_at()
            && (matches!(dial.served, Served::Valid { sans: None, .. })
                || dial.quote.time(state.now) < Some(approved))
        {
            state.issued_since_logged.insert(key.node.into());
        }
    }
}

/// The log's word that a renewal failed does not hold for an edited request or HostSubnet.
fn is_edited(view: &View, csr: &str) -> bool {
    let Some(csr) = view.snapshot.csrs.get(csr) else {
        return false;
    };
    let subnet = csr
        .node()
        .and_then(|node| view.snapshot.host_subnets.get(node));
    view.is_proposed(&csr.metadata)
        || subnet.is_some_and(|subnet| view.is_proposed(&subnet.metadata))
}

fn logged(dial: &Dial) -> KubeletCertificate {
    match &dial.served {
        Served::Valid {
            sans: Some(sans),
            has_other_subject,
        } => KubeletCertificate::Valid(CurrentCertificate {
            sans: sans.clone(),
            is_for_this_node: !has_other_subject,
            source: CertificateSource::Log,
        }),
        Served::Valid { sans: None, .. } => KubeletCertificate::Unread,
        Served::Nothing(failure) => KubeletCertificate::Unusable(Unusable::Logged(*failure)),
    }
}

/// The approver verifies a kubelet like any TLS server, at the Node's first InternalIP.
fn why_unusable(
    certificate: &Certificate,
    node: Option<&Node>,
    authorities: Option<&[Certificate]>,
    now: Option<Timestamp>,
) -> Option<Unusable> {
    let lists = |ip| {
        certificate
            .identity
            .sans
            .iter()
            .any(|san| san.ip().is_some() && san.is_spelt_by(ip))
    };
    if now.is_some_and(|now| now > certificate.not_after || now < certificate.not_before) {
        Some(Unusable::OutOfDate)
    } else if authorities.is_some_and(|all| !all.iter().any(|ca| certificate.is_issued_by(ca))) {
        Some(Unusable::OtherCa)
    } else if node
        .and_then(Node::first_internal_ip)
        .is_some_and(|ip| !lists(ip))
    {
        Some(Unusable::LacksDialledIp)
    } else {
        None
    }
}
