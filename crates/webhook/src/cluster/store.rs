//! The cluster's objects, each cut down to what the rules read, so that a heartbeat changes nothing here.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use podfate_api::{Changes, Json, NodeImage};
use tokio::sync::Notify;

use super::images::Images;
use crate::view::{GRACE, View};

#[derive(Clone, PartialEq)]
pub enum Entry {
    /// With its images, if it is a NodeFacts.
    Reduced(Json, Box<[Arc<NodeImage>]>),
    Unreadable,
}

/// By namespace and name.
pub type Objects = BTreeMap<Box<str>, Entry>;

/// The objects that have changed, by kind and name, each as it was last read, if ever.
type Changed = BTreeMap<(usize, Box<str>), Option<Json>>;

pub struct Store {
    pub view: Arc<View>,
    /// Wakes the builder.
    pub changed: Notify,
    /// A watch is back after a break, so the API server may have restarted.
    pub reconnected: Notify,
    expected_kinds: usize,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    /// By the number of their need.
    kinds: BTreeMap<usize, Objects>,
    images: Images,
    unreadable: usize,
    /// `None` until the fleets follow the store.
    changed: Option<Changed>,
}

pub struct Snapshot {
    pub objects: Vec<Json>,
    pub images: Vec<NodeImage>,
}

impl Store {
    pub fn new(view: Arc<View>, expected_kinds: usize) -> Arc<Self> {
        let (changed, reconnected, contents) = Default::default();
        Arc::new(Self { view, changed, reconnected, expected_kinds, contents })
    }

    /// Takes a fresh list. What it changes may be old news, so the fleets get no grace.
    pub fn replace(&self, kind: usize, objects: Objects) {
        let mut contents = self.contents();
        let mut has_changed = !contents.kinds.contains_key(&kind) && contents.changed.is_none();
        let old = contents.kinds.entry(kind).or_default().keys();
        for name in Vec::from_iter(old.filter(|name| !objects.contains_key(*name)).cloned()) {
            has_changed |= contents.set(kind, name, None);
        }
        objects.into_iter().for_each(|(name, entry)| has_changed |= contents.set(kind, name, Some(entry)));
        if has_changed {
            self.change(kind, Duration::ZERO);
        }
    }

    /// `None` removes the object.
    pub fn set(&self, kind: usize, name: Box<str>, entry: Option<Entry>) {
        let mut contents = self.contents();
        if contents.set(kind, name, entry) {
            self.change(kind, GRACE);
        }
    }

    pub fn share(&self, images: Vec<NodeImage>) -> Box<[Arc<NodeImage>]> {
        let mut contents = self.contents();
        images.into_iter().map(|image| contents.images.share(image)).collect()
    }

    /// What has changed since it was last asked, and whether every object could be read. `None` until each kind of the
    /// first needs has been listed. A fleet may have some of the changes already, from a later [`snapshot`](Self::snapshot).
    pub fn take_changes(&self) -> Option<(Changes, bool)> {
        let contents = &mut *self.contents();
        (contents.kinds.range(..self.expected_kinds).count() == self.expected_kinds).then_some(())?;
        self.view.applying();
        let (added_node_images, removed_node_images) = contents.images.changes();
        let mut changes = Changes { added_node_images, removed_node_images, ..Changes::default() };
        for ((kind, name), last) in take(contents.changed.get_or_insert_default()) {
            match contents.kinds.get(&kind).and_then(|objects| objects.get(&name)) {
                Some(Entry::Reduced(object, _)) => changes.applied.push(object.clone()),
                _ => changes.removed.extend(last),
            }
        }
        Some((changes, contents.unreadable == 0))
    }

    pub fn snapshot(&self) -> Snapshot {
        let contents = self.contents();
        let objects = contents.kinds.values().flat_map(Objects::values).filter_map(Entry::object).cloned().collect();
        Snapshot { objects, images: contents.images.all() }
    }

    fn change(&self, kind: usize, grace: Duration) {
        self.view.outdated(kind, grace);
        self.changed.notify_one();
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    /// Tells whether that changes anything.
    fn set(&mut self, kind: usize, name: Box<str>, entry: Option<Entry>) -> bool {
        let objects = self.kinds.entry(kind).or_default();
        if objects.get(&name) == entry.as_ref() {
            return false;
        }
        self.unreadable += usize::from(entry == Some(Entry::Unreadable));
        let old = match entry {
            Some(entry) => objects.insert(name.clone(), entry),
            None => objects.remove(&name),
        };
        self.unreadable -= usize::from(old == Some(Entry::Unreadable));
        if let Some(changed) = &mut self.changed {
            let last = changed.entry((kind, name)).or_default();
            *last = old.as_ref().and_then(Entry::object).cloned().or(last.take());
        }
        true
    }
}

impl Entry {
    fn object(&self) -> Option<&Json> {
        if let Self::Reduced(object, _) = self { Some(object) } else { None }
    }
}
