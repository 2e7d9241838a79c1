//! Fixes as data.

use crate::cluster::names::NODE_PREFIX;
use crate::cluster::{
    Address, Csr, Identity, Machine, MachineStatus, Named, Release, Request, San, Snapshot,
};
use crate::replay::approver::{
    ApproverState, CertificateSource, CurrentCertificate, KubeletCertificate, Rules,
};

/// What a fix does to the cluster, as far as the approver can see.
pub enum Change<'a> {
    AddAddresses(&'a Machine, Vec<Address>),
    /// Gives a Machine its nodeRef.
    Link(&'a Machine, &'a str),
    RemoveMachine(&'a Machine),
    /// The kubelet asks again without this name.
    DropName(&'a Csr, &'a San),
    /// The kubelet asks again under another node name.
    Rename(&'a Csr, &'a str),
    /// A person approves it, and the kubelet then serves that certificate.
    Issue(&'a Csr),
    DeleteCsr(&'a Csr),
    Update(Release),
    EnableClientFlow,
}

impl Change<'_> {
    /// `snapshot` is a copy of the one that the change refers to.
    pub fn apply(self, snapshot: &mut Snapshot, state: &mut ApproverState) {
        match self {
            Change::AddAddresses(machine, mut new) => {
                if let Some(status) = status(snapshot, machine) {
                    new.retain(|entry| !status.addresses.contains(entry));
                    status.addresses.extend(new);
                }
            }
            Change::Link(machine, node) => {
                if let Some(status) = status(snapshot, machine) {
                    status.node_ref = Some(Named { name: node.into() });
                }
            }
            Change::RemoveMachine(machine) => snapshot
                .machines_of_mut(machine.metadata.kind)
                .remove(&machine.metadata),
            Change::DropName(csr, san) => {
                if let Some(request) = request(snapshot, csr) {
                    request.sans.retain(|asked| asked != san);
                }
                state.failed_renewal.remove(csr.name());
            }
            Change::Rename(csr, node) => {
                if let Some(request) = request(snapshot, csr) {
                    request.common_name = format!("{NODE_PREFIX}{node}");
                }
            }
            Change::Issue(csr) => issue(csr, state),
            Change::DeleteCsr(csr) => snapshot.csrs.remove(&csr.metadata),
            Change::Update(release) => state.rules = Rules::of(Some(&release)),
            Change::EnableClientFlow => state.is_client_flow_disabled = false,
        }
    }
}

fn status<'s>(snapshot: &'s mut Snapshot, machine: &Machine) -> Option<&'s mut MachineStatus> {
    let copy = snapshot
        .machines_of_mut(machine.metadata.kind)
        .edit(&machine.metadata)?;
    Some(&mut copy.status)
}

fn request<'s>(snapshot: &'s mut Snapshot, csr: &Csr) -> Option<&'s mut Identity> {
    match &mut snapshot.csrs.edit(&csr.metadata)?.request {
        Request::Parsed(request) => Some(request),
        _ => None,
    }
}

fn issue(csr: &Csr, state: &mut ApproverState) {
    let Some(node) = csr.node() else { return };
    let certificate = CurrentCertificate {
        sans: csr.sans().to_vec(),
        is_for_this_node: true,
        source: CertificateSource::ManualApproval,
    };
    state
        .logged_certificates
        .insert(node.into(), KubeletCertificate::Valid(certificate));
    state.issued_since_logged.remove(node);
    state.failed_renewal.remove(csr.name());
}
