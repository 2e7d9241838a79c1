//! One CSR that needs explaining, with all that is known about it. Causes look at nothing else.

use super::likeness::{Likeness, likely_machine};
use super::owner::{self, Owner};
use super::replay::{self, Behaviour, Live, Replay};
use super::scene::Scene;
use crate::cluster::*;
use crate::logs::approver::{History, LoggedRefusal, Refusal};
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{CsrState, Reason, SanKind};
use jiff::SignedDuration;

#[derive(Clone)]
pub struct Case<'a> {
    pub scene: &'a Scene<'a>,
    /// `None` for log lines that give no name.
    pub name: Option<&'a str>,
    /// `None` for a CSR that only the log knows.
    pub csr: Option<&'a Csr>,
    pub replay: Option<&'a Replay<'a>>,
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
    pub likely: Option<(&'a Machine, Likeness)>,
    /// Set if the CSR is not the approver's to approve.
    pub owner: Option<Owner>,
}

/// How the approver's log stands to the replay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LogView {
    Silent,
    Agrees,
    Disagrees,
    /// The replay cannot tell, so the refusal is the log's.
    Decides,
}

/// What one of the other objects says of a requested name.
#[derive(Clone, Copy)]
pub enum Listing<'a> {
    As(usize, &'a Address),
    Missing,
    Unknown,
}

impl Listing<'_> {
    pub fn is_listed(self) -> Option<bool> {
        match self {
            Listing::As(..) => Some(true),
            Listing::Missing => Some(false),
            Listing::Unknown => None,
        }
    }
}

impl<'a> Case<'a> {
    pub fn of_csr(scene: &'a Scene<'a>, csr: &'a Csr, replay: Option<&'a Replay<'a>>) -> Self {
        let replayed = replay.and_then(Replay::refusal);
        // With two approvers, the one that lacks the Machine always refuses too.
        let histories = scene.cluster.logs.iter().flat_map(|log| {
            let nameless = csr
                .node()
                .filter(|_| replayed == Some(&Refusal::MachineHasNode))
                .and_then(|node| log.nameless_history(node));
            log.history(csr.name()).into_iter().chain(nameless)
        });
        let history = histories.min_by_key(|history| {
            let last = history.refusals.last().map(|last| &last.refusal);
            (
                history.approval.is_none(),
                last.map(Refusal::reason) != replayed.map(Refusal::reason),
                last.is_none(),
                last.is_some_and(Refusal::is_no_machine),
            )
        });
        // A kubelet repeats its request, so a table's row that the log's excerpt misses fares like its sibling.
        let is_bare =
            csr.identity().is_none() && csr.purpose() == Some(Purpose::Serving) && replay.is_some();
        let sibling = || {
            scene
                .refused_in_log
                .get(csr.node()?)
                .copied()
                .filter(|_| is_bare)
        };
        Case::new(
            scene,
            Some(csr.name()),
            Some(csr),
            replay,
            history.or_else(sibling),
        )
    }

    pub fn new(
        scene: &'a Scene<'a>,
        name: Option<&'a str>,
        csr: Option<&'a Csr>,
        replay: Option<&'a Replay<'a>>,
        history: Option<&'a History>,
    ) -> Self {
        let node_name = csr
            .and_then(Csr::node)
            .or(history.and_then(|history| history.node.as_deref()));
        let node = node_name.map_or(Lookup::Unknown, |name| scene.snapshot.nodes.lookup(name));
        let owner = csr.and_then(owner::of_request);
        let mut case = Case {
            scene,
            name,
            csr,
            replay,
            history,
            refusal: None,
            is_behind_another: false,
            node_name,
            node,
            machine: None,
            likely: None,
            owner,
        };
        let logged = case
            .logged()
            .map(|logged| &logged.refusal)
            .filter(|_| case.state() == CsrState::Pending);
        // A part of the CSRs cannot show that there are too many.
        let has_all_csrs = scene.snapshot.csrs.is_complete();
        let refusal = match replay.map(|replay| &replay.outcome) {
            _ if matches!(logged, Some(Refusal::TooManyPending { .. })) && !has_all_csrs => logged,
            Some(Ok(_)) => None,
            Some(Err(replay::Stop::Refused(refusal))) => Some(refusal),
            _ => logged.filter(|logged| !case.has_outlived(logged)),
        };
        case.set_refusal(refusal.cloned());
        case
    }

    /// The same CSR with a refusal that the first one hides.
    pub fn behind(&self, refusal: Refusal) -> Self {
        let mut case = Case {
            is_behind_another: true,
            ..self.clone()
        };
        case.set_refusal(Some(refusal));
        case
    }

    fn set_refusal(&mut self, refusal: Option<Refusal>) {
        self.refusal = refusal;
        let scene = self.scene;
        let matched = |node| match self.purpose()? {
            Purpose::Client => scene.machines_named(node).next(),
            Purpose::Serving => scene.machines_linked_to(node).next(),
        };
        self.machine = self
            .replay
            .and_then(|replay| replay.machine)
            .or_else(|| matched(self.node_name?));
        if let Some(node) = self
            .node_name
            .filter(|_| self.refusal.as_ref().is_some_and(Refusal::is_no_machine))
        {
            self.likely = likely_machine(scene, scene.machines(), node, self.csr);
            if self
                .likely
                .is_none_or(|(_, likeness)| likeness == Likeness::Timing)
            {
                self.owner = self.owner.or(owner::of_host(node, scene.cluster));
            }
        }
    }

    /// Whether the objects have moved on from what a logged refusal complains of.
    fn has_outlived(&self, logged: &Refusal) -> bool {
        let Some(node) = self.node_name else {
            return false;
        };
        let linked = self.scene.machines_linked_to(node).next();
        match logged {
            Refusal::NoMachineByName => {
                linked.is_some() || self.scene.machines_named(node).next().is_some()
            }
            Refusal::NoMachineByNodeRef => linked.is_some(),
            Refusal::NotOnMachine { san, .. } => {
                !self.scene.cluster.is_masked
                    && linked.is_some_and(|machine| {
                        machine
                            .addresses_of(san.kind)
                            .any(|listed| listed == san.value)
                    })
            }
            _ => false,
        }
    }

    pub fn state(&self) -> CsrState {
        self.csr.map_or(CsrState::Pending, |csr| csr.state)
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.csr.and_then(Csr::purpose).or(match &self.refusal {
            Some(refusal) if refusal.is_by_machine_check() => Some(Purpose::Serving),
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

    pub fn age(&self) -> Option<SignedDuration> {
        self.csr?.metadata.age(self.scene.now())
    }

    /// The node's name for a sentence.
    pub fn host(&self) -> &'a str {
        self.node_name.unwrap_or("(name not in the input)")
    }

    pub fn would_pass(&self) -> bool {
        self.refusal.is_none() && self.replay.is_some_and(|replay| replay.outcome.is_ok())
    }

    /// The approver's last refusal, unless an approval followed.
    pub fn logged(&self) -> Option<&'a LoggedRefusal> {
        self.history
            .filter(|history| history.approval.is_none())?
            .refusals
            .last()
    }

    pub fn log_view(&self) -> LogView {
        let Some(logged) = self.logged() else {
            return LogView::Silent;
        };
        let replayed = self.replay.map(|replay| {
            replay
                .outcome
                .as_ref()
                .map_err(|_| replay.refusal().map(Refusal::reason))
        });
        // One message stands for two rules in each of these pairs.
        let is_same = |reason| {
            matches!(
                (reason, logged.refusal.reason()),
                (
                    Reason::InvalidRequest,
                    Reason::OtherRequester | Reason::NotBootstrapper
                )
            ) || reason == logged.refusal.reason()
        };
        match replayed {
            Some(Err(Some(reason))) if is_same(reason) => LogView::Agrees,
            _ if self.refusal.as_ref() == Some(&logged.refusal) => LogView::Decides,
            None | Some(Err(None)) => LogView::Silent,
            _ if self.is_what_if() => LogView::Silent,
            _ => LogView::Disagrees,
        }
    }

    /// The user has replaced something that it is judged by, so the log speaks of another cluster.
    pub fn is_what_if(&self) -> bool {
        let subnet = self
            .node_name
            .and_then(|node| self.scene.snapshot.host_subnets.get(node));
        let config = self.scene.snapshot.config_maps.get_in(
            &self.scene.cluster.approver_namespace,
            super::setup::CONFIG_MAP,
        );
        let metas = [
            self.machine.map(Resource::meta),
            self.node.found().map(Resource::meta),
            self.csr.map(Resource::meta),
            subnet.map(Resource::meta),
            config.map(Resource::meta),
        ];
        metas.into_iter().flatten().any(|meta| meta.is_what_if)
            || self.scene.cluster.release_source == crate::load::ReleaseSource::Flag
    }

    /// Whether the approver queues a CSR again after this refusal.
    pub fn is_retried(&self, refusal: &Refusal) -> bool {
        let rules = self.scene.rules();
        match refusal {
            Refusal::TooManyPending { .. } => false,
            _ if !rules.have(Behaviour::ControllerRuntime) => {
                self.history.is_none_or(|history| history.dropped.is_none())
            }
            Refusal::NotOnMachine { listed, .. } => {
                listed.is_empty() || !rules.have(Behaviour::MachineOnly)
            }
            Refusal::Unparsable(_) | Refusal::ClientFlowDisabled => true,
            other => other.is_no_machine(),
        }
    }

    /// The names that it asks for, as far as the input shows them.
    pub fn sans(&self) -> &[San] {
        let logged = self.history.map_or(&[][..], |history| &history.requested);
        let refused = self.refused_name().map_or(&[][..], std::slice::from_ref);
        [self.csr.map_or(&[][..], Csr::sans), logged, refused]
            .into_iter()
            .find(|sans| !sans.is_empty())
            .unwrap_or_default()
    }

    /// The name or address that the Machine lacks.
    pub fn refused_name(&self) -> Option<&San> {
        match &self.refusal {
            Some(Refusal::NotOnMachine { san, .. }) => Some(san),
            _ => None,
        }
    }

    /// The Machine's names or addresses, whichever the refused one was compared with.
    pub fn compared_with(&self) -> &[String] {
        match &self.refusal {
            Some(Refusal::NotOnMachine { listed, .. }) => listed,
            _ => &[],
        }
    }

    pub fn on_node(&self, san: &San) -> Listing<'a> {
        match self.node {
            Lookup::Found(node) => self.listing(&node.metadata, &node.status.addresses, san),
            Lookup::Absent if !self.scene.cluster.is_masked => Listing::Missing,
            _ => Listing::Unknown,
        }
    }

    /// Spelling aside.
    pub fn on_machine(&self, san: &San) -> Listing<'a> {
        match self.machine.or(self.likely.map(|(machine, _)| machine)) {
            Some(machine) => self.listing(&machine.metadata, &machine.status.addresses, san),
            None if self.scene.has_all_machines() && self.node_name.is_some() => Listing::Missing,
            None => Listing::Unknown,
        }
    }

    fn listing(&self, meta: &Meta, addresses: &'a [Address], san: &San) -> Listing<'a> {
        // A table shows a Node's name, but only the first of its addresses.
        let is_whole = meta.detail > Detail::Row && !self.scene.cluster.is_masked;
        match ListedAddress::find(addresses, san)
            .filter(|_| san.kind != SanKind::Ip || san.ip().is_some())
        {
            Some(listed) => Listing::As(
                addresses
                    .iter()
                    .position(|entry| entry == listed.entry)
                    .unwrap_or(0),
                listed.entry,
            ),
            None if is_whole => Listing::Missing,
            None => Listing::Unknown,
        }
    }

    pub fn live(&self) -> Option<&'a Live> {
        self.scene
            .replayer
            .setup
            .live(self.name.unwrap_or_default(), self.node_name?)
    }

    pub fn in_current_certificate(&self, san: &San) -> Option<bool> {
        match self.live()? {
            Live::Certificate(live) => Some(live.sans.contains(san)),
            _ => None,
        }
    }

    /// `Machine NAME`, or `its Machine` if the input does not say which.
    pub fn its_machine(&self) -> String {
        self.machine.map_or("its Machine".into(), |machine| {
            format!("its Machine {}", machine.name())
        })
    }
}
