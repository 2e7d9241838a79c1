//! Collections that know whether they are complete: what was not collected is not known to be absent.

use super::{Kind, Resource, Snapshot};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The scope of a cluster-wide kind, or of all namespaces at once.
pub const EVERYWHERE: &str = "";

#[derive(Debug)]
pub enum Lookup<'a, T> {
    Found(&'a T),
    Absent,
    Unknown,
}

impl<T> Clone for Lookup<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Lookup<'_, T> {}

impl<'a, T> Lookup<'a, T> {
    pub fn new(found: Option<&'a T>, is_complete: bool) -> Self {
        match found {
            Some(object) => Lookup::Found(object),
            None if is_complete => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    pub fn found(self) -> Option<&'a T> {
        match self {
            Lookup::Found(object) => Some(object),
            _ => None,
        }
    }

    pub fn is_absent(self) -> bool {
        matches!(self, Lookup::Absent)
    }
}

/// The namespaces in which a kind was listed, and those in which part of that list was lost.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub listed: BTreeSet<String>,
    pub damaged: BTreeSet<String>,
}

impl Coverage {
    pub fn is_complete(&self, namespace: &str) -> bool {
        let covers =
            |scopes: &BTreeSet<String>| scopes.contains(namespace) || scopes.contains(EVERYWHERE);
        covers(&self.listed) && !covers(&self.damaged)
    }
}

/// Objects of one kind, in the API server's order: by namespace, then name.
#[derive(Clone, Debug)]
pub struct Collection<T> {
    namespaces: BTreeMap<String, BTreeMap<String, Arc<T>>>,
    pub coverage: Coverage,
}

impl<T> Default for Collection<T> {
    fn default() -> Self {
        Collection {
            namespaces: BTreeMap::new(),
            coverage: Coverage::default(),
        }
    }
}

impl<T: Resource> Collection<T> {
    /// Replaces an object of the same name, unless that one shows more.
    pub fn insert(&mut self, mut object: Arc<T>) {
        let meta = object.meta();
        let objects = self.namespaces.entry(meta.namespace.clone()).or_default();
        if let Some(old) = objects.get(&meta.name).map(|old| old.meta()) {
            if old.detail > meta.detail {
                return;
            }
            if old.is_what_if
                || (old.origin.file.input < meta.origin.file.input
                    && old.origin.text != meta.origin.text)
            {
                Arc::make_mut(&mut object).meta_mut().is_what_if = true;
            }
        }
        objects.insert(object.meta().name.clone(), object);
    }

    pub fn get(&self, namespace: &str, name: &str) -> Option<&T> {
        Some(self.namespaces.get(namespace)?.get(name)?)
    }

    pub fn get_mut(&mut self, namespace: &str, name: &str) -> Option<&mut T> {
        Some(Arc::make_mut(
            self.namespaces.get_mut(namespace)?.get_mut(name)?,
        ))
    }

    pub fn remove(&mut self, namespace: &str, name: &str) {
        self.namespaces
            .get_mut(namespace)
            .map(|objects| objects.remove(name));
    }

    pub fn lookup(&self, namespace: &str, name: &str) -> Lookup<'_, T> {
        Lookup::new(
            self.get(namespace, name),
            self.coverage.is_complete(namespace),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.namespaces
            .values()
            .flat_map(BTreeMap::values)
            .map(Arc::as_ref)
    }

    pub fn within(&self, namespace: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        self.namespaces
            .get(namespace)
            .into_iter()
            .flat_map(BTreeMap::values)
            .map(Arc::as_ref)
    }

    /// The object of a kind that a cluster has only one of.
    pub fn sole(&self) -> Option<&T> {
        self.iter().next()
    }

    pub fn len(&self) -> usize {
        self.namespaces.values().map(BTreeMap::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes over one namespace of another cluster's collection.
    pub fn adopt(&mut self, other: &Self, namespace: &str) {
        self.namespaces.insert(
            namespace.into(),
            other.namespaces.get(namespace).cloned().unwrap_or_default(),
        );
        self.coverage.listed.extend(
            other
                .coverage
                .is_complete(namespace)
                .then(|| namespace.to_owned()),
        );
    }
}

impl Snapshot {
    pub fn mark_listed(&mut self, kind: Kind, namespace: &str) {
        self.coverage_mut(kind).listed.insert(namespace.into());
    }

    pub fn mark_damaged(&mut self, kind: Kind, namespace: &str) {
        self.coverage_mut(kind).damaged.insert(namespace.into());
    }
}
