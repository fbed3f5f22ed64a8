//! Turns the store into a warm fleet, away from the reviews.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use podfate_api::Options;
use podfate_host::{Error, Fleet, InputError, Policy};
use serde_json::Value;
use tokio::time::sleep;

use super::store::{Snapshot, Store};
use crate::metrics::Metrics;

/// Nodes come and go in bursts.
const DEBOUNCE: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(10);
/// Each object that the policy refuses costs one more attempt.
const MAX_LEFT_OUT: usize = 20;

#[derive(Clone)]
pub struct Builder {
    pub policy: Policy,
    pub workers: usize,
}

impl Builder {
    pub(super) fn build(&self, objects: Vec<String>, options: &Options) -> Result<Fleet, Error> {
        let fleet = self.policy.load_fleet(objects, Vec::new(), options)?;
        fleet.warm(self.workers)?;
        Ok(fleet)
    }

    pub(super) async fn follow(self, store: Arc<Store>, metrics: Arc<Metrics>) {
        loop {
            store.changed.notified().await;
            sleep(DEBOUNCE).await;
            // This build covers the changes that came meanwhile.
            store.changed.notified().now_or_never();
            let Some(snapshot) = store.snapshot() else { continue };
            let (builder, view, started) = (self.clone(), store.view.clone(), Instant::now());
            let objects = snapshot.objects.len();
            let built = tokio::task::spawn_blocking(move || {
                builder.build_readable(snapshot).map(|(fleet, complete)| view.publish(fleet, complete))
            });
            match built.await.map_err(anyhow::Error::from).and_then(|built| Ok(built?)) {
                Ok(()) => {
                    metrics.rebuilds.inc();
                    tracing::info!(objects, seconds = started.elapsed().as_secs_f64(), "rebuilt the fleet");
                    // However fast the cluster changes, building takes half of a core at most.
                    sleep(started.elapsed()).await;
                }
                Err(error) => {
                    metrics.error("fleet");
                    tracing::error!(%error, "cannot rebuild the fleet");
                    sleep(RETRY).await;
                    store.changed.notify_one();
                }
            }
        }
    }

    /// Leaves out what the policy refuses. Also says whether the fleet is complete.
    fn build_readable(&self, Snapshot { mut objects, images, complete }: Snapshot) -> Result<(Fleet, bool), Error> {
        let options = Options { node_images: images, ..Options::default() };
        let mut left_out = 0;
        loop {
            match self.build(objects.iter().map(ToString::to_string).collect(), &options) {
                Err(Error::Input(InputError { index: Some(index), field, message, .. }))
                    if left_out < MAX_LEFT_OUT && (index as usize) < objects.len() =>
                {
                    let object: Value = serde_json::from_str(&objects.remove(index as usize)).unwrap_or_default();
                    let (kind, name) = (object["kind"].as_str(), object["metadata"]["name"].as_str());
                    tracing::warn!(kind, name, field, error = message, "left out an unreadable object");
                    left_out += 1;
                }
                built => return Ok((built?, complete && left_out == 0)),
            }
        }
    }
}
