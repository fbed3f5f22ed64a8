//! Compares what the policy predicts of each pod on this node with what became of it.

use std::time::Duration;

use podfate_api::{Json, Options, Verification, Verified, VerifyRequest};
use podfate_host::Policy;
use podfate_live::{Client, Resource};
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout_at};

use crate::events::{Events, Subject};
use crate::judge::ask;
use crate::metrics::{Failure, Metrics};
use crate::pods::{CachedPod, PodCache};

/// Statuses come in bursts.
const DEBOUNCE: Duration = Duration::from_secs(1);

pub struct Verifier<'a> {
    pub policy: &'a Policy,
    pub client: &'a Client,
    pub pods: &'a PodCache,
    pub events: &'a Events,
    pub metrics: &'a Metrics,
}

impl Verifier<'_> {
    /// `node` has the Node and its NodeFacts as JSON, once they are known.
    pub async fn repeat(&self, mut node: watch::Receiver<Vec<String>>, interval: Duration) {
        if node.changed().await.is_err() {
            return std::future::pending().await;
        }
        let (mut changes, mut next_events) = (self.pods.changes(), Instant::now() + interval);
        loop {
            // Only an event tells why a pod has no sandbox, and asking for those costs the API server a list.
            let with_events = Instant::now() >= next_events;
            if with_events {
                next_events = Instant::now() + interval;
            }
            let cluster = node.borrow().clone();
            if let Err(error) = self.verify_all(cluster, with_events).await {
                tracing::warn!(error = format!("{error:#}"), "cannot compare pods with their predictions");
                self.metrics.fail(Failure::Policy);
            }
            _ = timeout_at(next_events, changes.changed()).await;
            sleep(DEBOUNCE).await;
        }
    }

    async fn verify_all(&self, cluster: Vec<String>, with_events: bool) -> anyhow::Result<()> {
        let pods = self.pods.unverified();
        if pods.is_empty() {
            return Ok(());
        }
        let policy = self.policy.clone();
        let fleet =
            tokio::task::spawn_blocking(move || policy.load_fleet(cluster, Vec::new(), &Options::default())).await??;
        for pod in pods {
            let mut object: Value = serde_json::from_str(pod.json.get())?;
            object["status"] = serde_json::from_str(&pod.status)?;
            let events = if with_events { self.events_of(&pod, &object).await } else { Vec::new() };
            let request = VerifyRequest { object: Json::from(&object), events, node: None };
            if let Some(verification) = ask(&fleet, request).await?.verification {
                pod.reported.set_verified();
                self.report(&pod, &object["metadata"], &verification);
            }
        }
        Ok(())
    }

    async fn events_of(&self, pod: &CachedPod, object: &Value) -> Vec<Json> {
        let events = Resource::EVENTS.within(object["metadata"]["namespace"].as_str().unwrap_or_default());
        self.client.list_texts(events, &format!("involvedObject.uid={}", pod.uid), "").await.unwrap_or_default()
    }

    fn report(&self, pod: &CachedPod, metadata: &Value, Verification { result, reason, message }: &Verification) {
        self.metrics.prediction(result.as_str(), reason);
        let (event_reason, lead) = match result {
            Verified::Missed => ("UnpredictedFailure", "podfate did not predict this failure"),
            Verified::FalseAlarm => ("UnpredictedStart", "this pod started, although podfate predicts a failure"),
            Verified::Agreed | Verified::Unknown => return,
        };
        let [namespace, name] = ["namespace", "name"].map(|key| metadata[key].as_str().unwrap_or_default());
        self.events.say(
            Subject::Pod { namespace, name, uid: &pod.uid },
            event_reason,
            &format!("{lead}. {reason}: {message}"),
        );
    }
}
