//! Manual approval: whether it is safe, and whether it lasts. Safety follows from the request,
//! never from its cause.

use super::examined_csr::CsrFacts;
use super::owner;
use super::requested_names::Listing;
use crate::cluster::names::{
    KUBELET_CA_CONFIG_MAP, MANAGED_CONFIG_NAMESPACE, NODE_PREFIX, NODES_GROUP, short_name,
};
use crate::cluster::{Csr, Detail, Node, Request, San, SanKind};
use crate::finding::{Purpose, Safety, Text, text, words};
use crate::logs::approver::{DialFailure, Malformation, Refusal};
use crate::replay::approver::{BOOTSTRAPPER_GROUPS, Behaviour, KubeletCertificate, Unusable};

pub const CHECK_EVERY_NAME: &str =
    "First check in your cloud or network records that the host owns every requested name.";

/// What decides the safety of approving a CSR manually.
#[derive(Clone, Copy)]
pub enum Ground<'a> {
    Malformed(Malformation),
    Unparsable,
    PlaceholderName,
    NodeIsReady,
    UnknownName(&'a San),
    OtherOwner,
    ClientCertificate,
    /// The Machine does not list every name, or the request is not in the input in full.
    Unconfirmed,
    MachineListsAll,
}

/// What becomes of the node's later requests after a manual approval.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    ServingCsrFollows,
    Renews,
    SameFault,
    NoRenewal,
    KubeletUnreachable,
    CannotVerify,
}

pub fn ground<'a>(facts: &'a CsrFacts) -> Ground<'a> {
    let sans = facts.sans();
    let is_for_kubelet = facts
        .csr()
        .is_none_or(|csr| owner::of_request(csr).is_none());
    if is_for_kubelet && let Some(ground) = fault_of_request(facts) {
        return ground;
    }
    if facts.node_name.is_some_and(is_placeholder)
        || sans.iter().any(|san| is_placeholder(&san.value))
    {
        return Ground::PlaceholderName;
    }
    if facts.owner.is_some() {
        return Ground::OtherOwner;
    }
    if facts.purpose() == Some(Purpose::Client) {
        return if facts.is_node_alive() {
            Ground::NodeIsReady
        } else {
            Ground::ClientCertificate
        };
    }
    if let Some(san) = sans.iter().find(|san| is_unknown(facts, san)) {
        return Ground::UnknownName(san);
    }
    // A Node's addresses come from the same kubelet that asks, so only the Machine can confirm a
    // name.
    let is_whole = facts
        .csr()
        .is_some_and(|csr| csr.metadata.detail == Detail::Whole && !csr.sans().is_empty());
    let lists_all = facts.machine.is_some()
        && sans
            .iter()
            .all(|san| facts.on_machine(san).is_listed() == Some(true));
    if is_whole && lists_all {
        Ground::MachineListsAll
    } else {
        Ground::Unconfirmed
    }
}

fn fault_of_request<'a>(facts: &CsrFacts) -> Option<Ground<'a>> {
    if let Some(csr) = facts.csr() {
        if matches!(csr.request, Request::Unparsable(_)) {
            return Some(Ground::Unparsable);
        }
        if let Some(fault) = malformations(csr).first() {
            return Some(Ground::Malformed(*fault));
        }
        if csr.metadata.detail == Detail::Whole && csr.identity().is_some() {
            return None;
        }
    }
    // The log may have seen more of the request than the input shows.
    match facts.refusal.as_ref()? {
        // An old approver refuses the two usages of a new kubelet.
        Refusal::Invalid(Malformation::Usages) if may_refuse_two_usages(facts) => None,
        Refusal::Invalid(fault) => Some(Ground::Malformed(*fault)),
        Refusal::Unparsable => Some(Ground::Unparsable),
        Refusal::NotBootstrapper | Refusal::OtherRequester | Refusal::OtherSigner => {
            Some(Ground::Malformed(Malformation::Requester))
        }
        _ => None,
    }
}

pub fn may_refuse_two_usages(facts: &CsrFacts) -> bool {
    facts.index.release.is_none() || !facts.index.rules().have(Behaviour::TwoUsages)
}

/// Every way in which a CSR differs from what a kubelet of any release sends. This is stricter than
/// the approver, and does not stop at the first. A field that the input does not show is no fault.
pub fn malformations(csr: &Csr) -> Vec<Malformation> {
    let is_client = csr.purpose() == Some(Purpose::Client);
    let mut faults = Vec::new();
    if let Some(request) = csr.identity() {
        if request
            .common_name
            .strip_prefix(NODE_PREFIX)
            .is_none_or(str::is_empty)
        {
            faults.push(Malformation::EmptyNodeName);
        } else if !is_client && csr.username.as_ref() != Some(&request.common_name) {
            faults.push(Malformation::CommonName);
        }
        if *request.organizations != [NODES_GROUP] {
            faults.push(Malformation::Organization);
        }
        if request
            .sans
            .iter()
            .any(|san| is_client || matches!(san.kind, SanKind::Email | SanKind::Uri))
        {
            faults.push(Malformation::Names);
        }
    }
    let is_right_requester = if is_client {
        csr.is_from_bootstrapper()
    } else {
        csr.requesting_node().is_some()
    };
    if csr.username.is_some() && !is_right_requester {
        faults.push(Malformation::Requester);
    }
    if csr
        .groups
        .as_ref()
        .is_some_and(|groups| !are_kubelets_groups(groups, is_client))
    {
        faults.push(Malformation::Groups);
    }
    if csr
        .usages
        .as_ref()
        .is_some_and(|usages| !are_kubelets_usages(usages, is_client))
    {
        faults.push(Malformation::Usages);
    }
    faults
}

fn are_kubelets_groups(groups: &[String], is_client: bool) -> bool {
    let has = |wanted: &str| groups.iter().any(|group| group == wanted);
    if is_client {
        // Until OCPBUGS-8349 the installer's bootstrap certificate lacked system:serviceaccounts.
        let [authenticated, _, of_namespace] = BOOTSTRAPPER_GROUPS;
        has(authenticated)
            && has(of_namespace)
            && groups
                .iter()
                .all(|group| BOOTSTRAPPER_GROUPS.contains(&group.as_str()))
    } else {
        has(NODES_GROUP) && has("system:authenticated")
    }
}

fn are_kubelets_usages(usages: &[String], is_client: bool) -> bool {
    let auth = if is_client {
        "client auth"
    } else {
        "server auth"
    };
    let is_exactly = |wanted: &[&str]| {
        usages.len() == wanted.len()
            && wanted
                .iter()
                .all(|usage| usages.iter().any(|own| own == usage))
    };
    is_exactly(&["digital signature", auth])
        || is_exactly(&["digital signature", "key encipherment", auth])
}

/// The name of a host that has not been given one.
pub fn is_placeholder(name: &str) -> bool {
    let short = short_name(name);
    ["localhost", "localhost4", "localhost6"]
        .iter()
        .any(|known| short.eq_ignore_ascii_case(known))
        || name == "fedora"
}

/// No object in the cluster has the name.
pub fn is_unknown(facts: &CsrFacts, san: &San) -> bool {
    let on_machine = facts
        .on_machine(san)
        .is_listed()
        .or_else(|| facts.in_refusals_list(san));
    on_machine == Some(false)
        && matches!(facts.on_node(san), Listing::Missing)
        && !facts.index.is_moving(san, facts.node_name)
}

/// `recurs` if the cause refuses the node's next request too. `None` where it cannot be told, or
/// does not matter.
pub fn sequel(facts: &CsrFacts, ground: Ground, recurs: bool) -> Option<Sequel> {
    if facts.index.cluster.other_distribution().is_some() {
        return None;
    }
    if facts.owner.is_some() || ground.safety() == Safety::Unsafe {
        return None;
    }
    let index = facts.index;
    let failure = match facts.kubelet_certificate() {
        Some(KubeletCertificate::Unusable(Unusable::Logged(failure))) => Some(*failure),
        _ => None,
    };
    // Nothing writes the kubelet CA in a hosted cluster.
    let has_no_ca = index.cluster.is_hosted()
        || failure == Some(DialFailure::NoKubeletCa)
        || index
            .snapshot
            .config_maps
            .lookup_in(MANAGED_CONFIG_NAMESPACE, KUBELET_CA_CONFIG_MAP)
            .is_absent();
    let sequel = match facts.purpose() {
        Some(Purpose::Client) => Sequel::ServingCsrFollows,
        _ if recurs => Sequel::SameFault,
        None => return None,
        _ if facts.would_pass() => Sequel::Renews,
        _ if index.rules().have(Behaviour::MachineOnly) && facts.machine.is_some() => {
            Sequel::NoRenewal
        }
        _ if failure == Some(DialFailure::Unreachable) => Sequel::KubeletUnreachable,
        _ if has_no_ca || lacks_dialled_ip(facts) => Sequel::CannotVerify,
        _ => Sequel::Renews,
    };
    Some(sequel)
}

fn lacks_dialled_ip(facts: &CsrFacts) -> bool {
    let request = facts.csr().and_then(Csr::identity);
    let dialled = facts.node.found().and_then(Node::first_internal_ip);
    request
        .zip(dialled)
        .is_some_and(|(request, ip)| !request.sans.iter().any(|san| san.is_spelt_by(ip)))
}

/// Whether the node's next serving request would pass as a renewal of one that is approved
/// manually.
pub fn enables_renewal(facts: &CsrFacts) -> bool {
    sequel(facts, ground(facts), false) == Some(Sequel::Renews)
}

impl Ground<'_> {
    pub fn safety(self) -> Safety {
        match self {
            Ground::MachineListsAll => Safety::Safe,
            Ground::OtherOwner | Ground::ClientCertificate | Ground::Unconfirmed => {
                Safety::CheckFirst
            }
            Ground::Malformed(_)
            | Ground::Unparsable
            | Ground::PlaceholderName
            | Ground::NodeIsReady
            | Ground::UnknownName(_) => Safety::Unsafe,
        }
    }

    /// The same, where `facts` is a newer CSR than the one that is described.
    pub fn describe_newest(self, facts: &CsrFacts) -> Text {
        match facts.name() {
            Some(name) => text!(
                "This follows from the node's newest CSR, {}. {}",
                name,
                self.describe(facts)
            ),
            None => self.describe(facts),
        }
    }

    /// One sentence: why it is safe, what to check, or why it is unsafe.
    pub fn describe(self, facts: &CsrFacts) -> Text {
        match self {
            Ground::Malformed(Malformation::Usages) => "No kubelet asks for these usages.".into(),
            Ground::Malformed(fault) => {
                text!("No kubelet sends such a request: {}.", fault.describe())
            }
            Ground::Unparsable => "The request cannot be parsed.".into(),
            Ground::PlaceholderName => {
                "A placeholder name such as localhost identifies no host.".into()
            }
            Ground::NodeIsReady => {
                "The Node is Ready, so another host may be asking for its identity.".into()
            }
            Ground::UnknownName(san) => {
                text!("No object in the cluster has the name {}.", san.value)
            }
            Ground::OtherOwner => "Another component is meant to approve this CSR.".into(),
            Ground::ClientCertificate => "First check that the host is yours: the certificate \
                                          gives access to secrets."
                .into(),
            Ground::Unconfirmed => {
                let unlisted = facts
                    .sans()
                    .iter()
                    .filter(|san| facts.on_machine(san).is_listed() == Some(false));
                let unlisted: Vec<&str> = unlisted.map(|san| san.value.as_str()).collect();
                if facts.machine.is_some() && !unlisted.is_empty() {
                    text!(
                        "First check in your cloud or network records that the host owns {}.",
                        words::list(unlisted)
                    )
                } else {
                    CHECK_EVERY_NAME.into()
                }
            }
            Ground::MachineListsAll => {
                "This is safe: the Machine lists every requested name.".into()
            }
        }
    }
}

impl Sequel {
    pub fn lasts(self) -> bool {
        matches!(self, Sequel::ServingCsrFollows | Sequel::Renews)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Sequel::ServingCsrFollows => "The node then sends a serving CSR.",
            Sequel::Renews => {
                "Later renewals pass automatically while the node keeps these names and addresses."
            }
            Sequel::SameFault => "The node's next request will be refused for the same cause.",
            Sequel::NoRenewal => {
                "Each renewal needs a manual approval too, because the node has a Machine."
            }
            Sequel::KubeletUnreachable => {
                "Each renewal needs a manual approval too while the approver cannot reach the \
                 kubelet."
            }
            Sequel::CannotVerify => {
                "Each renewal needs a manual approval too, because the approver cannot verify the \
                 kubelet."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Malformation;
    use super::malformations;
    use crate::cluster::Csr;
    use crate::cluster::Identity;
    use crate::cluster::Request;
    use crate::cluster::names::SERVING_SIGNER;

    fn strings(items: &[&str]) -> Vec<String> {
        items.iter().map(|item| item.to_string()).collect()
    }

    fn serving(common_name: &str, organizations: &[&str], usages: &[&str]) -> Csr {
        Csr {
            signer: Some(SERVING_SIGNER.into()),
            username: Some("system:node:a".into()),
            groups: Some(strings(&["system:nodes", "system:authenticated"]).into()),
            usages: Some(strings(usages).into()),
            request: Request::Parsed(Identity {
                common_name: common_name.into(),
                organizations: strings(organizations).into(),
                sans: Vec::new(),
            }),
            ..Csr::default()
        }
    }

    #[test]
    fn a_kubelet_asks_for_two_usages_or_three() {
        for usages in [
            &["server auth", "digital signature"][..],
            &["digital signature", "key encipherment", "server auth"],
        ] {
            assert_eq!(
                malformations(&serving("system:node:a", &["system:nodes"], usages)),
                []
            );
        }
    }

    #[test]
    fn every_fault_is_found_and_not_only_the_first() {
        let csr = serving(
            "system:node:b",
            &["system:nodes", "system:masters"],
            &["digital signature", "server auth", "client auth"],
        );
        assert_eq!(
            malformations(&csr),
            [
                Malformation::CommonName,
                Malformation::Organization,
                Malformation::Usages
            ]
        );
    }
}
