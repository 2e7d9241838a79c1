//! What the user asks about, as opposed to what was observed.

use crate::cluster::{Meta, Object, ObjectKey, Release, Snapshot};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Edited objects from a later path, and another release than the cluster's.
#[derive(Default)]
pub struct Proposal {
    /// The objects, by their place in the cluster.
    objects: BTreeMap<ObjectKey, Object>,
    pub release: Option<Release>,
}

impl Proposal {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.release.is_none()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.values()
    }

    pub fn changes(&self, meta: &Meta) -> bool {
        !self.objects.is_empty() && self.objects.contains_key(&meta.key())
    }

    pub(super) fn insert(&mut self, object: Object) {
        self.objects.insert(object.meta().key(), object);
    }

    pub(super) fn withdraw(&mut self, meta: &Meta) {
        self.objects.remove(&meta.key());
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(&Meta) -> bool) {
        self.objects.retain(|_, object| is_kept(object.meta()));
    }

    /// A copy of the snapshot with the proposed objects in it.
    pub fn applied_to(&self, observed: &Snapshot) -> Snapshot {
        let mut snapshot = observed.clone();
        for proposed in self.objects() {
            let mut object = proposed.clone();
            if let Some(old) = observed.counterpart(object.meta()) {
                keep_reported_state(&mut object, &old);
            }

            snapshot.insert(object);
        }
        snapshot
    }
}

/// A person cannot edit a pod into readiness or a CSR into approval, so such fields stay as they
/// were observed. The addresses of a Node or a Machine are in its status too, but they are what
/// people ask about.
fn keep_reported_state(proposed: &mut Object, observed: &Object) {
    match (proposed, observed) {
        (Object::Pod(new), Object::Pod(old)) => Arc::make_mut(new).status = old.status.clone(),
        (Object::Deployment(new), Object::Deployment(old)) => {
            Arc::make_mut(new).status = old.status.clone()
        }
        (Object::Node(new), Object::Node(old)) => {
            let new = Arc::make_mut(new);
            new.status.conditions = old.status.conditions.clone();
            new.metadata.creation_timestamp = old.metadata.creation_timestamp;
        }
        (Object::Csr(new), Object::Csr(old)) => {
            let new = Arc::make_mut(new);
            new.state = old.state;
            new.conditions = old.conditions.clone();
            new.certificate = old.certificate.clone();
        }
        (Object::HostedCluster(new), Object::HostedCluster(old))
        | (Object::HostedControlPlane(new), Object::HostedControlPlane(old)) => {
            Arc::make_mut(new).status = old.status.clone();
        }
        (Object::ClusterOperator(new), Object::ClusterOperator(old))
        | (Object::ApiserverOperator(new), Object::ApiserverOperator(old))
        | (Object::AuthOperator(new), Object::AuthOperator(old)) => {
            Arc::make_mut(new).status = old.status.clone();
        }
        (Object::Event(new), Object::Event(old)) => *new = old.clone(),
        _ => {}
    }
}
