//! Fixes as data, and their trial on a copy of the snapshot.

use super::case::Case;
use super::replay::{self, Live, LiveCertificate, Replayer, Rules, Setup, Stop};
use crate::cluster::*;
use crate::report::{Fix, words};
use std::collections::BTreeMap;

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
        fn machines<'s>(snapshot: &'s mut Snapshot, machine: &Machine) -> &'s mut Collection<Machine> {
            if machine.metadata.kind == Kind::Machine { &mut snapshot.machines } else { &mut snapshot.capi_machines }
        }
        fn status<'s>(snapshot: &'s mut Snapshot, machine: &Machine) -> Option<&'s mut MachineStatus> {
            Some(&mut machines(snapshot, machine).get_mut(&machine.metadata.namespace, machine.name())?.status)
        }
        fn request<'s>(snapshot: &'s mut Snapshot, csr: &Csr) -> Option<&'s mut Identity> {
            match &mut snapshot.csrs.get_mut(EVERYWHERE, csr.name())?.request {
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
            Change::RemoveMachine(machine) => {
                machines(snapshot, machine).remove(&machine.metadata.namespace, machine.name())
            }
            Change::DropName(csr, san) => {
                request(snapshot, csr)?.sans.retain(|asked| *asked != san);
                setup.failed_renewal.remove(csr.name());
            }
            Change::Rename(csr, node) => request(snapshot, csr)?.common_name = format!("{NODE_PREFIX}{node}"),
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
            Change::DeleteCsr(csr) => snapshot.csrs.remove(EVERYWHERE, csr.name()),
            Change::Update(release) => setup.rules = Rules::of(Some(&release)),
            Change::EnableClientFlow => setup.is_client_flow_disabled = false,
        }
        Some(())
    }
}

/// Applies the changes, replays the cases' CSRs, and writes what came of it into the fix.
pub fn try_out(changes: Vec<Change>, cases: &[Case], fix: &mut Fix) {
    let Some(scene) = cases.first().map(|case| case.scene).filter(|_| !changes.is_empty()) else { return };
    let (mut snapshot, mut setup) = (scene.snapshot.clone(), scene.replayer.setup.clone());
    changes.into_iter().for_each(|change| _ = change.apply(&mut snapshot, &mut setup));
    let replayer = Replayer::new(&snapshot, &setup);

    let (mut passing, mut obstacles) = (0, BTreeMap::<String, usize>::new());
    for csr in cases.iter().filter_map(|case| snapshot.csrs.get(EVERYWHERE, case.name?)) {
        let obstacle = match replayer.judge(csr).outcome {
            Ok(_) => {
                passing += 1;
                continue;
            }
            Err(Stop::Unknown(_)) => "cannot be judged from this input".into(),
            outcome => replay::refusal(&outcome)
                .map(|refusal| match refusal {
                    crate::logs::approver::Refusal::NotOnMachine { san, .. } => {
                        format!("then stop at {} ({})", refusal.reason(), san.value)
                    }
                    _ => format!("then stop at {}", refusal.reason()),
                })
                .unwrap_or_default(),
        };
        *obstacles.entry(obstacle).or_default() += 1;
    }

    let total = passing + obstacles.values().sum::<usize>();
    let stopped = obstacles.iter().map(|(obstacle, count)| {
        format!("{count} {}", if *count == 1 { obstacle.replace("then stop", "then stops") } else { obstacle.clone() })
    });
    fix.replayed = passing > 0 && obstacles.is_empty();
    fix.outcome = match total {
        0 => None,
        1 if fix.replayed => Some("the CSR then passes".into()),
        _ if fix.replayed => Some(format!("all {total} CSRs then pass")),
        _ => Some(format!("{passing} of {} then pass; {}", words::count(total, "CSR"), words::list(stopped))),
    };
}
