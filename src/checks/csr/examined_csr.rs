//! One CSR, with all that the input says about it.

use jiff::{SignedDuration, Timestamp};

use super::cluster_index::ClusterIndex;
use super::kubelet_certificates::CertificateKey;
use super::owner::{self, Owner};
use super::similar_machines::{LikelyMachine, Likeness};
use super::snapshot_edit::Change;
use crate::checks::stages::host;
use crate::cluster::names::display_name;
use crate::cluster::{Csr, CsrState, Lookup, Machine, Node};
use crate::finding::{Place, Purpose, Symptom, Text, text};
use crate::logs::approver::{History, LoggedRefusal, Refusal};
use crate::replay::approver::{KubeletCertificate, Replay, Stop};

/// What the causes of pending CSRs look at.
#[derive(Clone)]
pub struct CsrFacts<'a> {
    pub index: &'a ClusterIndex<'a>,
    source: Source<'a>,
    pub history: Option<&'a History>,
    /// The replay's, or the log's where the replay cannot tell.
    pub refusal: Option<Refusal>,
    /// The approver never gets as far as this refusal.
    pub is_behind_another: bool,
    pub node_name: Option<&'a str>,
    pub node: Lookup<'a, Node>,
    /// The Machine that the approver matches.
    pub machine: Option<&'a Machine>,
    /// Where it matches none, the one that the host seems to belong to.
    pub likely: Option<LikelyMachine<'a>>,
    /// Set if the CSR is not the approver's to approve.
    pub owner: Option<Owner>,
}

impl<'a> Symptom for CsrFacts<'a> {
    type Change = Change<'a>;
}

/// How the input shows a CSR.
#[derive(Clone, Copy)]
enum Source<'a> {
    Pending(&'a Csr, &'a Judged<'a>),
    /// It is approved, denied or failed, so nothing is replayed.
    Decided(&'a Csr),
    /// Only the approver's log knows it.
    Log(&'a LoggedRefusal),
}

/// The replay of a pending CSR.
pub struct Judged<'a> {
    pub replay: Replay<'a>,
    /// The outcome differs from that on the observed cluster, so the log says nothing about it.
    pub is_changed_by_proposal: bool,
}

impl<'a> CsrFacts<'a> {
    /// How long a CSR may wait without that being a fault: long enough for a restarted approver to
    /// get its lease.
    pub const GRACE: SignedDuration = SignedDuration::from_mins(3);

    /// `judged` is set if the CSR is pending.
    pub fn of_object(
        index: &'a ClusterIndex<'a>,
        csr: &'a Csr,
        judged: Option<&'a Judged<'a>>,
    ) -> Self {
        let source = match judged {
            Some(judged) => Source::Pending(csr, judged),
            None => Source::Decided(csr),
        };
        let mut history = best_history(
            index,
            csr,
            judged.and_then(|judged| judged.replay.refusal()),
        );
        // A kubelet repeats its request, so a table's row that the log's excerpt misses has its
        // sibling's result.
        if history.is_none()
            && judged.is_some()
            && csr.identity().is_none()
            && csr.purpose() == Some(Purpose::Serving)
        {
            history = csr
                .node()
                .and_then(|node| index.refused_in_log.get(node))
                .copied();
        }
        CsrFacts::new(index, source, history)
    }

    pub fn of_log(
        index: &'a ClusterIndex<'a>,
        history: &'a History,
        last: &'a LoggedRefusal,
    ) -> Self {
        CsrFacts::new(index, Source::Log(last), Some(history))
    }

    fn new(index: &'a ClusterIndex<'a>, source: Source<'a>, history: Option<&'a History>) -> Self {
        let csr = source.csr();
        let node_name = csr
            .and_then(Csr::node)
            .or(history.and_then(|history| history.node.as_deref()));
        let mut facts = CsrFacts {
            index,
            source,
            history,
            refusal: None,
            is_behind_another: false,
            node_name,
            node: node_name.map_or(Lookup::Unknown, |name| index.snapshot.nodes.lookup(name)),
            machine: None,
            likely: None,
            owner: csr.and_then(owner::of_request),
        };
        facts.refusal = facts.deciding_refusal().cloned();
        facts.match_machine();
        facts
    }

    /// The same CSR with a refusal that the first one hides.
    pub fn behind(&self, refusal: Refusal) -> Self {
        let mut facts = CsrFacts {
            is_behind_another: true,
            refusal: Some(refusal),
            ..self.clone()
        };
        facts.match_machine();
        facts
    }

    fn deciding_refusal(&self) -> Option<&'a Refusal> {
        if self.state() != CsrState::Pending {
            return None;
        }
        let logged = self.logged().map(|logged| &logged.refusal);
        // A part of the CSRs cannot show that there are too many.
        if matches!(logged, Some(Refusal::TooManyPending { .. }))
            && !self.index.snapshot.csrs.is_complete()
        {
            return logged;
        }
        match self.replay().map(|replay| &replay.outcome) {
            // The cluster may run older rules than the assumed ones, which overlook more spellings.
            Some(Ok(_)) if self.index.rules().are_assumed && !self.is_changed_by_proposal() => {
                logged.filter(|logged| {
                    matches!(logged, Refusal::NotOnMachine { .. }) && !self.has_outlived(logged)
                })
            }
            Some(Ok(_)) => None,
            Some(Err(Stop::Refused(refusal))) => Some(refusal),
            Some(Err(Stop::Unknown(_))) | None => {
                logged.filter(|logged| !self.has_outlived(logged))
            }
        }
    }

    /// Whether the objects no longer have what a logged refusal complains of.
    fn has_outlived(&self, logged: &Refusal) -> bool {
        let Some(node) = self.node_name else {
            return false;
        };
        let linked = self.index.machines_linked_to(node).next();
        match logged {
            Refusal::NoMachineByName => {
                linked.is_some() || self.index.machines_named(node).next().is_some()
            }
            Refusal::NoMachineByNodeRef => linked.is_some(),
            Refusal::NotOnMachine { san, .. } if !self.index.cluster.is_masked => linked
                .is_some_and(|machine| {
                    machine
                        .addresses_of(san.kind)
                        .any(|listed| listed == san.value)
                }),
            _ => false,
        }
    }

    fn match_machine(&mut self) {
        let index = self.index;
        self.machine = self.replay().and_then(|replay| replay.machine);
        let Some(node) = self.node_name else { return };
        if self.machine.is_none() {
            self.machine = match self.purpose() {
                Some(Purpose::Client) => index.machines_named(node).next(),
                Some(Purpose::Serving) => index.machines_linked_to(node).next(),
                None => None,
            };
        }
        if self.has_no_machine() {
            self.likely = index.lookalikes.of(node, self.node.found(), self.csr());
            if self.owner.is_none()
                && self
                    .likely
                    .is_none_or(|likely| likely.likeness == Likeness::Timing)
            {
                self.owner = owner::of_host(node, index.snapshot, index.cluster.has_karpenter);
            }
        }
    }

    /// `None` for a CSR that only the log knows.
    pub fn csr(&self) -> Option<&'a Csr> {
        self.source.csr()
    }

    /// `None` for log lines that give no name.
    pub fn name(&self) -> Option<&'a str> {
        match self.csr() {
            Some(csr) => Some(csr.name()),
            None => self.history?.csr.as_deref(),
        }
    }

    pub fn replay(&self) -> Option<&'a Replay<'a>> {
        match self.source {
            Source::Pending(_, judged) => Some(&judged.replay),
            _ => None,
        }
    }

    pub fn is_changed_by_proposal(&self) -> bool {
        matches!(self.source, Source::Pending(_, judged) if judged.is_changed_by_proposal)
    }

    pub fn state(&self) -> CsrState {
        self.csr().map_or(CsrState::Pending, |csr| csr.state)
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.csr().and_then(Csr::purpose).or(match &self.refusal {
            Some(Refusal::NoMachineByNodeRef | Refusal::NotOnMachine { .. }) => {
                Some(Purpose::Serving)
            }
            Some(
                Refusal::NodeExists
                | Refusal::NoMachineByName
                | Refusal::MachineHasNode
                | Refusal::OutsideWindow { .. }
                | Refusal::ClientFlowDisabled,
            ) => Some(Purpose::Client),
            _ => None,
        })
    }

    pub fn key(&self) -> Option<CertificateKey<'a>> {
        Some(CertificateKey {
            node: self.node_name?,
            purpose: self.purpose()?,
        })
    }

    pub fn age(&self) -> Option<SignedDuration> {
        self.csr()?.metadata.age(self.index.now())
    }

    /// When it was made, or else when the log first refused it.
    pub fn since(&self) -> Option<Timestamp> {
        let refusals = self
            .history
            .into_iter()
            .flat_map(|history| &history.refusals);
        let created = self.csr().and_then(|csr| csr.metadata.creation_timestamp);
        created.or_else(|| {
            refusals
                .filter_map(|logged| logged.first.date(self.index.now()))
                .min()
        })
    }

    /// Sorts CSRs from oldest to newest.
    pub fn recency(&self) -> impl Ord + use<> {
        (
            self.csr().map(|csr| csr.metadata.recency()),
            self.logged().map(|logged| logged.last.number),
        )
    }

    /// Its Node is Ready, and the kubelet still reports. A Node keeps its last state while
    /// kube-controller-manager is down too.
    pub fn is_node_alive(&self) -> bool {
        let now = self.index.cluster.collected_at;
        self.node
            .found()
            .is_some_and(|node| node.is_ready() && !host::has_stopped_reporting(node, now))
    }

    /// A later CSR of the same node and signer that was issued.
    pub fn issued_later(&self) -> Option<&'a Csr> {
        let issued = *self.index.newest_issued.get(&self.key()?)?;
        issued
            .metadata
            .is_newer_than(&self.csr()?.metadata)
            .then_some(issued)
    }

    pub fn has_no_machine(&self) -> bool {
        self.refusal.as_ref().is_some_and(Refusal::is_no_machine)
    }

    /// The Machine that the approver matches, or else the likely one.
    pub fn any_machine(&self) -> Option<&'a Machine> {
        self.machine.or(self.likely.map(|likely| likely.machine))
    }

    pub fn would_pass(&self) -> bool {
        self.refusal.is_none() && self.replay().is_some_and(|replay| replay.outcome.is_ok())
    }

    /// The approver's last refusal, unless an approval followed.
    pub fn logged(&self) -> Option<&'a LoggedRefusal> {
        self.history?.standing_refusal()
    }

    pub fn kubelet_certificate(&self) -> Option<&'a KubeletCertificate> {
        self.index
            .replayer
            .state
            .certificate(self.name(), self.node_name?)
    }

    /// Where the input shows the CSR.
    pub fn place(&self) -> Place {
        match self.source {
            Source::Pending(csr, _) | Source::Decided(csr) => csr.metadata.cite(
                "metadata.name",
                text!("CSR {} is {}", csr.name(), csr.state),
            ),
            Source::Log(logged) => cite_refusal(logged),
        }
    }

    /// Where the input shows when the CSR's Machine was made.
    pub fn machine_creation(&self) -> Place {
        match self.machine {
            Some(machine) => machine.metadata.cite(
                "metadata.creationTimestamp",
                text!("Machine {}", machine.name()),
            ),
            None => self.place(),
        }
    }

    /// `Node worker-3`, to begin a headline.
    pub fn node_title(&self) -> Text {
        match self.node_name {
            Some(name) => text!("Node {}", display_name(name)),
            None => "A node".into(),
        }
    }
}

impl<'a> Source<'a> {
    fn csr(self) -> Option<&'a Csr> {
        match self {
            Source::Pending(csr, _) | Source::Decided(csr) => Some(csr),
            Source::Log(_) => None,
        }
    }
}

pub fn cite_refusal(logged: &LoggedRefusal) -> Place {
    match logged.count {
        1 => logged.last.cite("The approver's log"),
        count => logged
            .last
            .cite(text!("The approver's log, {} times", count)),
    }
}

/// With two approvers, the one that lacks the Machine always refuses too. This takes the other
/// one's history.
fn best_history<'a>(
    index: &ClusterIndex<'a>,
    csr: &Csr,
    replayed: Option<&Refusal>,
) -> Option<&'a History> {
    let mut histories = Vec::new();
    for log in &index.cluster.logs {
        histories.extend(log.history(csr.name()));
        // From 4.10 to 4.15 this one refusal is logged without the CSR's name.
        if replayed == Some(&Refusal::MachineHasNode)
            && let Some(node) = csr.node()
        {
            histories.extend(log.nameless_history(node));
        }
    }
    histories.into_iter().min_by_key(|history| {
        let last = history.refusals.last().map(|last| &last.refusal);
        let differs_from_replay = last.map(Refusal::reason) != replayed.map(Refusal::reason);
        let lacks_machine = last.is_some_and(Refusal::is_no_machine);
        (
            history.approval.is_none(),
            differs_from_replay,
            last.is_none(),
            lacks_machine,
        )
    })
}
