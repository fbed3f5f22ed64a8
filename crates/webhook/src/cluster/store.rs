//! The cluster's objects, each cut down to what the rules read, so that a heartbeat changes nothing here.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use podfate_api::NodeImage;
use tokio::sync::Notify;

use super::images::Images;
use crate::view::View;

/// How long a fleet may lag one watch event before it counts as stale.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, PartialEq)]
pub enum Entry {
    /// With its images, if it is a NodeFacts.
    Reduced(Arc<str>, Box<[Arc<NodeImage>]>),
    Unreadable,
}

/// By namespace and name.
pub type Objects = BTreeMap<String, Entry>;

pub struct Store {
    pub view: Arc<View>,
    /// Wakes the builder.
    pub changed: Notify,
    /// A watch is back after a break, so the API server may have restarted.
    pub reconnected: Notify,
    expected_kinds: usize,
    /// By the number of their need.
    kinds: Mutex<BTreeMap<usize, Objects>>,
    images: Mutex<Images>,
}

pub struct Snapshot {
    pub objects: Vec<Arc<str>>,
    pub images: Vec<NodeImage>,
    pub complete: bool,
}

impl Store {
    pub fn new(view: Arc<View>, expected_kinds: usize) -> Self {
        Self {
            view,
            changed: Notify::new(),
            reconnected: Notify::new(),
            expected_kinds,
            kinds: Mutex::default(),
            images: Mutex::default(),
        }
    }

    /// Takes a fresh list. What it changes may be old news, so the fleet gets no grace.
    pub fn replace(&self, kind: usize, objects: Objects) {
        let mut kinds = self.kinds();
        if kinds.get(&kind) != Some(&objects) {
            kinds.insert(kind, objects);
            self.change(Duration::ZERO);
        }
    }

    /// `None` removes the object.
    pub fn set(&self, kind: usize, name: String, entry: Option<Entry>) {
        let mut kinds = self.kinds();
        let objects = kinds.entry(kind).or_default();
        if objects.get(&name) != entry.as_ref() {
            match entry {
                Some(entry) => objects.insert(name, entry),
                None => objects.remove(&name),
            };
            self.change(GRACE);
        }
    }

    /// Everything, for a build. None until each kind of the first needs has been listed.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let kinds = self.kinds();
        if kinds.range(..self.expected_kinds).count() < self.expected_kinds {
            return None;
        }
        self.view.building();
        let mut snapshot = Snapshot { objects: Vec::new(), images: self.images().in_use(), complete: true };
        for entry in kinds.values().flat_map(Objects::values) {
            match entry {
                Entry::Reduced(json, _) => snapshot.objects.push(json.clone()),
                Entry::Unreadable => snapshot.complete = false,
            }
        }
        Some(snapshot)
    }

    pub fn images(&self) -> MutexGuard<'_, Images> {
        self.images.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, grace: Duration) {
        self.view.outdated(grace);
        self.changed.notify_one();
    }

    fn kinds(&self) -> MutexGuard<'_, BTreeMap<usize, Objects>> {
        self.kinds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
