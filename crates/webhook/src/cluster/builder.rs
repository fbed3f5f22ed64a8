//! Keeps the workers' fleets in step with the store, away from the reviews.

use std::sync::Arc;
use std::time::{Duration, Instant};

use podfate_api::{Changes, Options};
use podfate_host::{Error, FleetInstance, InputError, Policy};
use serde_json::Value;
use tokio::task::block_in_place;
use tokio::time::sleep;

use super::store::{Snapshot, Store};
use crate::metrics::Metrics;
use crate::workers::{Place, Workers};

const RETRY: Duration = Duration::from_secs(10);
/// Each object that the policy refuses costs one more attempt.
const MAX_LEFT_OUT: usize = 20;

pub struct Builder {
    policy: Policy,
    workers: Arc<Workers>,
    metrics: Arc<Metrics>,
    /// Whether the fleets lack a change that only a new load brings.
    must_load: bool,
    /// How many objects the policy refused at the last load.
    left_out: usize,
}

impl Builder {
    pub fn new(policy: Policy, workers: Arc<Workers>, metrics: Arc<Metrics>) -> Self {
        Self { policy, workers, metrics, must_load: true, left_out: 0 }
    }

    pub(super) async fn follow(mut self, store: Arc<Store>) {
        loop {
            tokio::select! {
                () = store.changed.notified() => {}
                () = self.workers.emptied.notified() => {}
            }
            let started = Instant::now();
            match block_in_place(|| self.catch_up(&store)) {
                // However fast the cluster changes, following it takes half of a core at most.
                Ok(()) => sleep(started.elapsed()).await,
                Err(error) => {
                    self.metrics.error("fleet");
                    tracing::error!(%error, "cannot load the fleet");
                    sleep(RETRY).await;
                    store.changed.notify_one();
                }
            }
        }
    }

    /// Gives the store's changes to every fleet, and a new fleet to each worker that has none.
    pub(super) fn catch_up(&mut self, store: &Store) -> Result<(), Error> {
        let Some((changes, is_readable)) = store.take_changes() else { return Ok(()) };
        let (workers, has_changed) = (self.workers.clone(), changes != Changes::default());
        // The first fleet that cannot take them is spent. The others serve on while it is replaced.
        self.must_load = self.must_load
            || (has_changed && (self.left_out > 0 || !workers.places.iter().all(|place| update(place, &changes))));
        let is_reloaded = self.must_load;
        if is_reloaded {
            let mut places = Vec::from_iter(&workers.places);
            places.sort_by_cached_key(|place| place.blocking_lock().is_some());
            self.load(&places, store)?;
            self.must_load = false;
        }
        store.view.applied(is_readable && self.left_out == 0);
        if has_changed || is_reloaded {
            self.metrics.rebuilds.inc();
        }
        self.load(&Vec::from_iter(workers.places.iter().filter(|place| place.blocking_lock().is_none())), store)
    }

    /// Loads one fleet after the other, each in the memory of the one that it replaces.
    fn load(&mut self, places: &[&Place], store: &Store) -> Result<(), Error> {
        if places.is_empty() {
            return Ok(());
        }
        let (Snapshot { mut objects, images }, started) = (store.snapshot(), Instant::now());
        let (options, count) = (Options { node_images: images, ..Options::default() }, objects.len());
        for place in places {
            place.blocking_lock().take();
            let fleet = loop {
                match self.policy.load_instance(&objects, &[], &options) {
                    Err(Error::Input(InputError { index: Some(index), field, message, .. }))
                        if count - objects.len() < MAX_LEFT_OUT && (index as usize) < objects.len() =>
                    {
                        let object: Value = objects.remove(index as usize).read().unwrap_or_default();
                        let (kind, name) = (object["kind"].as_str(), object["metadata"]["name"].as_str());
                        tracing::warn!(kind, name, field, error = message, "left out an unreadable object");
                    }
                    loaded => break loaded?,
                }
            };
            *place.blocking_lock() = Some(fleet);
            self.workers.filled.notify_waiters();
            self.metrics.loads.inc();
        }
        self.left_out = count - objects.len();
        tracing::info!(objects = count, seconds = started.elapsed().as_secs_f64(), "loaded the fleet");
        Ok(())
    }
}

/// Tells whether the place's fleet has taken the changes, if it has one.
fn update(place: &Place, changes: &Changes) -> bool {
    let mut fleet = place.blocking_lock();
    fleet.take_if(|fleet: &mut FleetInstance| fleet.update(changes).is_err() || !fleet.is_usable()).is_none()
}
