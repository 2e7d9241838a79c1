//! The two ways to pass on the strength of the certificate that the kubelet serves now.

use super::{Attempt, Behaviour, Setup};
use crate::cluster::*;
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{Rule, SanKind, StepOutcome, words};

/// What a kubelet would show the approver. No dump holds this, so it comes from the log or an issued CSR.
#[derive(Clone, Debug)]
pub enum Live {
    Certificate(LiveCertificate),
    /// A valid certificate whose names were not logged.
    Unread,
    /// Nothing that the approver accepts, and why.
    Nothing(String),
}

#[derive(Clone, Debug)]
pub struct LiveCertificate {
    pub sans: Vec<San>,
    pub is_for_this_node: bool,
    /// `the approver's log`, `CSR csr-abcde`.
    pub source: String,
}

impl Setup {
    pub fn live(&self, csr: &str, node: &str) -> Option<&Live> {
        let (logged, issued) = (
            self.logged_certificates.get(node),
            self.issued_certificates.get(node),
        );
        if self.issued_since_logged.contains(node) && !self.failed_renewal.contains(csr) {
            issued.or(logged)
        } else {
            logged.or(issued)
        }
    }
}

fn sorted(sans: &[San], is_compared: fn(SanKind) -> bool) -> Vec<&San> {
    let mut sans: Vec<&San> = sans.iter().filter(|san| is_compared(san.kind)).collect();
    sans.sort();
    sans
}

enum Verdict {
    Passes(String),
    Fails(String),
    NotTried(String),
    Unknown(&'static str),
}

impl<'a> Attempt<'a, '_> {
    /// Why the approver does not even dial the kubelet.
    fn obstacle(&self, node: &str) -> Option<&'static str> {
        let ca = self
            .snapshot
            .config_maps
            .lookup_in(MANAGED_CONFIG_NAMESPACE, "csr-controller-ca");
        match self.snapshot.nodes.lookup(node) {
            _ if self.have(Behaviour::MachineOnly)
                && self.machines.linked_to(node).found().is_some() =>
            {
                Some("this release does not renew for a node that has a Machine")
            }
            _ if ca.is_absent() || ca.found().is_some_and(|ca| !ca.has(CA_BUNDLE_KEY)) => {
                Some("ConfigMap csr-controller-ca has no CA bundle")
            }
            Lookup::Absent => Some("there is no Node to dial"),
            Lookup::Found(node)
                if node.metadata.detail > Detail::Row && node.first_internal_ip().is_none() =>
            {
                Some("the Node has no InternalIP to dial")
            }
            _ => None,
        }
    }

    fn certificate(&self, node: &str) -> Result<&'a LiveCertificate, Verdict> {
        if let Some(why) = self.obstacle(node) {
            return Err(Verdict::NotTried(why.into()));
        }
        match self.setup.live(self.csr.name(), node) {
            Some(Live::Certificate(live)) if live.is_for_this_node => Ok(live),
            Some(Live::Certificate(live)) => Err(Verdict::Fails(format!(
                "by {}, the kubelet's certificate has another common name",
                live.source
            ))),
            Some(Live::Nothing(why)) => Err(Verdict::NotTried(format!(
                "the kubelet has no usable certificate: {why}"
            ))),
            Some(Live::Unread) | None => Err(Verdict::Unknown(
                "the input does not show the kubelet's current certificate",
            )),
        }
    }

    fn settle(&mut self, rule: Rule, verdict: Verdict) -> bool {
        let is_refuted = self.setup.failed_renewal.contains(self.csr.name());
        let (outcome, detail) = match verdict {
            Verdict::Passes(_) | Verdict::Unknown(_) if is_refuted => (
                StepOutcome::Fail,
                "the approver's log shows that it did not pass this way".into(),
            ),
            Verdict::Passes(detail) => (StepOutcome::Pass, detail),
            Verdict::Fails(detail) => (StepOutcome::Fail, detail),
            Verdict::NotTried(detail) => (StepOutcome::Skip, detail),
            Verdict::Unknown(detail) => (StepOutcome::Unknown, detail.into()),
        };
        self.trace.note(rule, outcome, detail);
        outcome == StepOutcome::Pass
    }

    /// Order is free, but case and duplicates count, and fewer names fail just as more do.
    pub(super) fn renews(&mut self, node: &str, request: &Identity) -> bool {
        let verdict = self.certificate(node).map(|live| {
            match sorted(&live.sans, |_| true) == sorted(&request.sans, |_| true) {
                true => Verdict::Passes(format!(
                    "by {}, the kubelet's certificate has the same names",
                    live.source
                )),
                false => Verdict::Fails(format!(
                    "by {}, the kubelet's certificate is for {}",
                    live.source,
                    words::list(live.sans.iter().map(|san| &san.value))
                )),
            }
        });
        self.settle(Rule::Renewal, verdict.unwrap_or_else(|verdict| verdict))
    }

    pub(super) fn renews_with_egress_ips(&mut self, node: &str, request: &Identity) -> bool {
        let verdict = match self.snapshot.uses_sdn() {
            _ if !self.have(Behaviour::EgressFallback) || self.have(Behaviour::MachineOnly) => {
                Verdict::NotTried("this release has no egress fallback".into())
            }
            Some(false) => Verdict::NotTried("the network is not OpenShiftSDN".into()),
            None => Verdict::Unknown("the input does not show the network type"),
            Some(true) => self
                .certificate(node)
                .map_or_else(|verdict| verdict, |live| self.egress(node, request, live)),
        };
        self.settle(Rule::Egress, verdict)
    }

    fn egress(&self, node: &str, request: &Identity, live: &LiveCertificate) -> Verdict {
        if sorted(&live.sans, |kind| kind != SanKind::Ip)
            != sorted(&request.sans, |kind| kind != SanKind::Ip)
        {
            return Verdict::Fails(
                "the names differ from those of the kubelet's certificate".into(),
            );
        }
        let subnet = match self.snapshot.host_subnets.lookup(node) {
            Lookup::Found(subnet) => subnet,
            Lookup::Absent => return Verdict::Fails("the node has no HostSubnet".into()),
            Lookup::Unknown => return Verdict::Unknown("the input does not hold the HostSubnets"),
        };
        let Some(ranges) = subnet.ranges() else {
            return Verdict::Fails("one of the HostSubnet's egressCIDRs does not parse".into());
        };
        let is_allowed = |san: &San| {
            san.ip().is_none_or(|ip| {
                live.sans.contains(san)
                    || subnet.lists(ip)
                    || ranges.iter().any(|range| range.contains(&ip))
            })
        };
        match request.sans.iter().find(|san| !is_allowed(san)) {
            Some(san) => Verdict::Fails(format!(
                "{} is neither in the kubelet's certificate nor an egress IP of this node",
                san.value
            )),
            None => Verdict::Passes(
                "every address is in the kubelet's certificate, or is an egress IP of this node"
                    .into(),
            ),
        }
    }
}
