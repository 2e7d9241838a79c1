//! cluster-machine-approver's rules as a pure function from a snapshot to a trace.

mod client;
mod gate;
mod machines;
mod renewal;
mod rules;
mod serving;
mod trace;

pub use client::join_window;
pub use machines::{MachineSource, Machines, Spelling};
pub use renewal::{Live, LiveCertificate};
pub use rules::{Behaviour, NEWEST_READ, Rules, first_release_with};
pub use trace::{Missing, Stop};

use crate::cluster::{Csr, Machine, San, Snapshot};
use crate::logs::approver::Refusal;
use crate::report::Step;
use jiff::Timestamp;
use std::collections::{HashMap, HashSet};
use trace::Trace;

/// What the approver knows that is not in the objects it judges.
#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub now: Option<Timestamp>,
    /// For each approver that runs, where it reads Machines from.
    pub approvers: Vec<Vec<MachineSource>>,
    pub is_client_flow_disabled: bool,
    /// By node: what its kubelet served when the approver last looked, and what it was last issued.
    pub logged_certificates: HashMap<String, Live>,
    pub issued_certificates: HashMap<String, Live>,
    /// Nodes that were issued a certificate after the approver last looked.
    pub issued_since_logged: HashSet<String>,
    /// CSRs that the log shows refused at the Machine check, which comes after renewal.
    pub failed_renewal: HashSet<String>,
}

pub struct Replayer<'a> {
    pub snapshot: &'a Snapshot,
    pub setup: &'a Setup,
    pub approvers: Vec<Machines<'a>>,
    pending: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approval {
    Client,
    Renewal,
    Machine,
    Egress,
}

pub type Outcome = Result<Approval, Stop>;

pub struct Replay<'a> {
    pub steps: Vec<Step>,
    pub outcome: Outcome,
    /// The outcome if the pending limit did not stand in the way.
    pub past_limit: Outcome,
    /// The Machine that the approver matched.
    pub machine: Option<&'a Machine>,
    /// The approver stops at the first name that the Machine lacks; these are all of them.
    pub missing: Vec<San>,
}

impl Replay<'_> {
    pub fn refusal(&self) -> Option<&Refusal> {
        refusal(&self.outcome)
    }
}

pub fn refusal(outcome: &Outcome) -> Option<&Refusal> {
    match outcome {
        Err(Stop::Refused(refusal)) => Some(refusal),
        _ => None,
    }
}

/// One approver at work on one CSR.
struct Attempt<'a, 'b> {
    csr: &'b Csr,
    snapshot: &'a Snapshot,
    setup: &'a Setup,
    machines: &'b Machines<'a>,
    trace: Trace,
    machine: Option<&'a Machine>,
    missing: Vec<San>,
}

impl<'a> Replayer<'a> {
    pub fn new(snapshot: &'a Snapshot, setup: &'a Setup) -> Self {
        let approvers = setup
            .approvers
            .iter()
            .map(|sources| Machines::new(snapshot, sources, setup.rules))
            .collect();
        let pending = snapshot
            .csrs
            .iter()
            .filter(|csr| gate::counts_as_pending(csr, setup))
            .count();
        Replayer {
            snapshot,
            setup,
            approvers,
            pending,
        }
    }

    pub fn replay(&self, csr: &Csr) -> Replay<'a> {
        self.run(csr, false)
    }

    /// A replay without its steps.
    pub fn judge(&self, csr: &Csr) -> Replay<'a> {
        self.run(csr, true)
    }

    pub fn counts_as_pending(&self, csr: &Csr) -> bool {
        gate::counts_as_pending(csr, self.setup)
    }

    /// Either approver may approve. Failing that, the one that knows the Machine has the say.
    fn run(&self, csr: &Csr, is_silent: bool) -> Replay<'a> {
        let replays = self.approvers.iter().map(|machines| {
            let trace = Trace {
                is_silent,
                ..Trace::default()
            };
            Attempt {
                csr,
                snapshot: self.snapshot,
                setup: self.setup,
                machines,
                trace,
                machine: None,
                missing: Vec::new(),
            }
            .run(self.pending)
        });
        let best = replays.min_by_key(|replay| {
            (
                replay.outcome.is_err(),
                replay.machine.is_none(),
                replay.refusal().is_some(),
            )
        });
        best.unwrap_or_else(|| {
            let outcome = Err(Stop::Unknown(Missing::Machines));
            Replay {
                steps: Vec::new(),
                past_limit: outcome.clone(),
                outcome,
                machine: None,
                missing: Vec::new(),
            }
        })
    }
}

impl<'a> Attempt<'a, '_> {
    fn have(&self, behaviour: Behaviour) -> bool {
        self.setup.rules.have(behaviour)
    }

    fn run(mut self, pending: usize) -> Replay<'a> {
        let (outcome, past_limit) = match self.filter() {
            Err(stop) => (Err(stop.clone()), Err(stop)),
            Ok(()) => {
                let limit = self.pending_limit(pending);
                self.trace.is_silent |= limit.is_err();
                let past_limit = self.authorize();
                (limit.and(past_limit.clone()), past_limit)
            }
        };
        Replay {
            steps: self.trace.steps,
            outcome,
            past_limit,
            machine: self.machine,
            missing: self.missing,
        }
    }

    fn authorize(&mut self) -> Outcome {
        let request = self.request()?;
        let approval = if self.is_client_request(request) {
            self.client_flow(request)
        } else {
            self.serving_flow(request)
        }?;
        self.record_approval()?;
        self.trace
            .doubt
            .map_or(Ok(approval), |missing| Err(Stop::Unknown(missing)))
    }
}
