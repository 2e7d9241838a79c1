//! Fixes as data, and their trial on a copy of the snapshot.

use super::case::Case;
use super::causes::Cause;
use super::replay::{Live, LiveCertificate, Outcome, Replayer, Rules, Setup, Stop};
use crate::cluster::*;
use crate::logs::approver::Refusal;
#[allow(unused_imports)]
use crate::report::bridge::*;
use crate::report::{Fix, words};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::mem::discriminant;

pub enum Change<'a> {
    AddAddresses(&'a Machine, Vec<Address>),
    /// Gives a Machine its nodeRef, or takes it away.
    Link(&'a Machine, Option<&'a str>),
    RemoveMachine(&'a Machine),
    /// The kubelet asks again without this name.
    DropName(&'a Csr, San),
    /// The kubelet asks again under another node name.
    Rename(&'a Csr, String),
    /// A person approves it, and the kubelet then serves that certificate.
    Issue(&'a Csr),
    DeleteCsr(&'a Csr),
    Update(Release),
    EnableClientFlow,
}

impl Change<'_> {
    fn apply(self, snapshot: &mut Snapshot, setup: &mut Setup) -> Option<()> {
        fn machines<'s>(
            snapshot: &'s mut Snapshot,
            machine: &Machine,
        ) -> &'s mut Collection<Machine> {
            if machine.metadata.kind == Kind::Machine {
                &mut snapshot.machines
            } else {
                &mut snapshot.capi_machines
            }
        }
        fn status<'s>(
            snapshot: &'s mut Snapshot,
            machine: &Machine,
        ) -> Option<&'s mut MachineStatus> {
            Some(&mut machines(snapshot, machine).edit(&machine.metadata)?.status)
        }
        fn request<'s>(snapshot: &'s mut Snapshot, csr: &Csr) -> Option<&'s mut Identity> {
            match &mut snapshot.csrs.edit(&csr.metadata)?.request {
                Request::Parsed(request) => Some(request),
                _ => None,
            }
        }
        match self {
            Change::AddAddresses(machine, mut new) => {
                let addresses = &mut status(snapshot, machine)?.addresses;
                new.retain(|entry| !addresses.contains(entry));
                addresses.extend(new);
            }
            Change::Link(machine, node) => {
                status(snapshot, machine)?.node_ref = node.map(|name| Named { name: name.into() })
            }
            Change::RemoveMachine(machine) => machines(snapshot, machine).remove(&machine.metadata),
            Change::DropName(csr, san) => {
                request(snapshot, csr)?.sans.retain(|asked| *asked != san);
                setup.failed_renewal.remove(csr.name());
            }
            Change::Rename(csr, node) => {
                request(snapshot, csr)?.common_name = format!("{NODE_PREFIX}{node}")
            }
            Change::Issue(csr) => {
                let live = Live::Certificate(LiveCertificate {
                    sans: csr.sans().to_vec(),
                    is_for_this_node: true,
                    source: "the approval".into(),
                });
                setup.logged_certificates.insert(csr.node()?.into(), live);
                setup.issued_since_logged.remove(csr.node()?);
                setup.failed_renewal.remove(csr.name());
            }
            Change::DeleteCsr(csr) => snapshot.csrs.remove(&csr.metadata),
            Change::Update(release) => setup.rules = Rules::of(Some(&release)),
            Change::EnableClientFlow => setup.is_client_flow_disabled = false,
        }
        Some(())
    }
}

/// The cases' changes that are of the kind which the fix describes: that of the first case's.
fn like_the_first<'a>(cases: &[Case<'a>], cause: &Cause) -> Vec<Change<'a>> {
    let Some(own) = cases.first().map(cause.changes) else {
        return Vec::new();
    };
    let is_alike = |change: &Change| match change {
        Change::Update(_) => false,
        // The first case of a pile is its newest, which has nothing to delete.
        Change::DeleteCsr(_) => true,
        _ => own
            .iter()
            .any(|first| discriminant(first) == discriminant(change)),
    };
    let others: Vec<Change> = cases
        .iter()
        .skip(1)
        .flat_map(cause.changes)
        .filter(is_alike)
        .collect();
    // Applied last, the first case's own change prevails.
    others.into_iter().chain(own).collect()
}

/// Applies the cause's changes, replays the cases' CSRs, and writes what came of it into the fix.
pub fn try_out(cause: &Cause, cases: &[Case], fix: &mut Fix) {
    let changes = like_the_first(cases, cause);
    let Some(scene) = cases
        .first()
        .map(|case| case.scene)
        .filter(|_| !changes.is_empty())
    else {
        return;
    };
    let (mut snapshot, mut setup) = (scene.snapshot.clone(), scene.replayer.setup.clone());
    changes
        .into_iter()
        .for_each(|change| _ = change.apply(&mut snapshot, &mut setup));
    let replayer = Replayer::new(&snapshot, &setup);

    let csrs: Vec<&Csr> = cases
        .iter()
        .filter_map(|case| snapshot.csrs.get(case.name?))
        .collect();
    let outcomes: Vec<Outcome> = csrs
        .par_iter()
        .map(|csr| replayer.judge(csr).outcome)
        .collect();
    if outcomes
        .iter()
        .all(|outcome| matches!(outcome, Err(Stop::Unknown(_))))
    {
        return;
    }
    let obstacles = outcomes
        .iter()
        .filter_map(|outcome| match outcome.as_ref().err()? {
            Stop::Refused(refusal @ Refusal::NotOnMachine { san, .. }) => {
                Some(format!("{} for {}", refusal.reason(), san.value))
            }
            Stop::Refused(refusal) => Some(refusal.reason().to_string()),
            Stop::Unknown(_) => Some("a rule that this input cannot decide".into()),
        });
    let obstacles: BTreeSet<String> = obstacles.collect();
    let (passing, total) = (
        outcomes.iter().filter(|outcome| outcome.is_ok()).count(),
        outcomes.len(),
    );
    fix.replayed = obstacles.is_empty();
    fix.outcome = Some(match (passing, total) {
        (1, 1) => "the CSR then passes".into(),
        (0, 1) => format!("the CSR then stops at {}", words::list(obstacles)),
        _ if fix.replayed => format!("all {total} CSRs then pass"),
        _ => format!(
            "{passing} of {total} CSRs then pass, and the rest stop at {}",
            words::list(obstacles)
        ),
    });
}
