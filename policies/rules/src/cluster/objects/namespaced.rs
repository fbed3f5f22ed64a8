//! Objects and names, kept by namespace.

use core::ops::Bound;

use crate::base::prelude::*;
use crate::cluster::ContextKind;

/// Objects of one kind, by namespace and name.
#[derive(Debug)]
pub(crate) struct Namespaced<T>(BTreeMap<String, BTreeMap<String, T>>);

impl<T> Default for Namespaced<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Namespaced<T> {
    pub fn get(&self, namespace: &str, name: &str) -> Option<&T> {
        self.0.get(namespace)?.get(name)
    }

    pub fn entry(&self, namespace: &str, name: &str) -> Option<(&String, &T)> {
        self.0.get(namespace)?.get_key_value(name)
    }

    pub fn all_in<'a>(&'a self, namespace: &str) -> impl Iterator<Item = (&'a String, &'a T)> + use<'a, T> {
        self.0.get(namespace).into_iter().flatten()
    }

    /// The names that `name` may be a slip of. In a crowded namespace, only those that sort near it.
    pub fn names_near<'a>(&'a self, namespace: &str, name: &str) -> Vec<&'a str> {
        const EACH_WAY: usize = 50;
        let Some(all) = self.0.get(namespace) else { return Vec::new() };
        let before = all.range::<str, _>((Bound::Unbounded, Bound::Excluded(name))).rev().take(EACH_WAY);
        let after = all.range::<str, _>((Bound::Included(name), Bound::Unbounded)).take(EACH_WAY);
        before.chain(after).map(|(name, _)| name.as_str()).collect()
    }

    pub(super) fn insert(&mut self, namespace: &str, name: &str, object: T) {
        self.0.entry(namespace.into()).or_default().insert(name.into(), object);
    }

    pub(super) fn remove(&mut self, namespace: &str, name: &str) {
        let Some(all) = self.0.get_mut(namespace) else { return };
        all.remove(name);
        if all.is_empty() {
            self.0.remove(namespace);
        }
    }
}

/// A set of objects of any kinds.
#[derive(Debug, Default)]
pub(in crate::cluster) struct Names(BTreeMap<ContextKind, Namespaced<()>>);

impl Names {
    pub fn insert(&mut self, kind: ContextKind, namespace: &str, name: &str) {
        self.0.entry(kind).or_default().insert(if kind.is_namespaced() { namespace } else { "" }, name, ());
    }

    pub fn remove(&mut self, kind: ContextKind, namespace: &str, name: &str) {
        self.0.entry(kind).or_default().remove(if kind.is_namespaced() { namespace } else { "" }, name);
    }

    pub fn contains(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        let namespace = if kind.is_namespaced() { namespace } else { "" };
        self.0.get(&kind).is_some_and(|names| names.get(namespace, name).is_some())
    }
}
