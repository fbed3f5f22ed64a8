//! The copies of the fleet. Each serves one review at a time, and takes the cluster's changes in between.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use futures::future::select_all;
use podfate_host::FleetInstance;
use tokio::sync::{Mutex, Notify, OwnedMutexGuard};

/// Empty while its fleet is being loaded.
pub type Place = Arc<Mutex<Option<FleetInstance>>>;

pub struct Workers {
    pub places: Vec<Place>,
    /// A place has got a fleet.
    pub filled: Notify,
    /// A review has spent a fleet.
    pub emptied: Notify,
}

/// A fleet that is one review's for now.
pub struct Worker {
    fleet: OwnedMutexGuard<Option<FleetInstance>>,
    workers: Arc<Workers>,
}

impl Workers {
    pub fn new(count: usize) -> Arc<Self> {
        let places = (0..count).map(|_| Place::default()).collect();
        Arc::new(Self { places, filled: Notify::new(), emptied: Notify::new() })
    }

    /// Waits for the first fleet that is free. No review loads one.
    pub async fn take(self: &Arc<Self>) -> Worker {
        let when_free = async |place: &Place| loop {
            let filled = self.filled.notified();
            let fleet = place.clone().lock_owned().await;
            if fleet.is_some() {
                return Worker { fleet, workers: self.clone() };
            }
            drop(fleet);
            filled.await;
        };
        select_all(self.places.iter().map(|place| Box::pin(when_free(place)))).await.0
    }
}

impl Deref for Worker {
    type Target = FleetInstance;

    fn deref(&self) -> &FleetInstance {
        self.fleet.as_ref().expect("only a full place is taken")
    }
}

impl DerefMut for Worker {
    fn deref_mut(&mut self) -> &mut FleetInstance {
        self.fleet.as_mut().expect("only a full place is taken")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if self.fleet.take_if(|fleet| !fleet.is_usable()).is_some() {
            self.workers.emptied.notify_one();
        }
    }
}
