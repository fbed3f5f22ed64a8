//! This node's pods, kept up to date by a watch. The runtime never sends a pod's spec.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use podfate_live::{Client, Event, Object, Pace, Resource, Watch};
use prometheus_client::metrics::gauge::Gauge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tokio::sync::watch;

use crate::metrics::{Failure, Metrics};
use crate::sandbox::PodRef;

/// On a mirror pod, the UID by which the kubelet and the runtime know the static pod.
const MIRROR_ANNOTATION: &str = "kubernetes.io/config.mirror";

pub struct CachedPod {
    pub uid: String,
    runtime_uid: String,
    /// The pod without its status. Text is many times smaller than a parsed tree.
    pub json: Box<RawValue>,
    /// The status as JSON, until the pod is verified.
    pub status: Box<str>,
    /// Shared by every revision of the pod.
    pub reported: Arc<Reported>,
}

/// The rules that have been reported for a pod. Each counts in its gauge until the pod is gone.
#[derive(Default)]
pub struct Reported {
    rules: Mutex<HashMap<String, Gauge>>,
    is_verified: AtomicBool,
}

impl Reported {
    /// The pod has been compared with its prediction.
    pub fn set_verified(&self) {
        self.is_verified.store(true, Ordering::Relaxed);
    }

    fn is_verified(&self) -> bool {
        self.is_verified.load(Ordering::Relaxed)
    }

    /// Whether `rule` is new.
    pub fn insert(&self, rule: &str, gauge: impl FnOnce() -> Gauge) -> bool {
        let mut rules = self.rules.lock().unwrap_or_else(PoisonError::into_inner);
        let new = !rules.contains_key(rule);
        if new {
            rules.entry(rule.to_owned()).or_insert_with(gauge).inc();
        }
        new
    }
}

impl Drop for Reported {
    fn drop(&mut self) {
        for gauge in self.rules.get_mut().unwrap_or_else(PoisonError::into_inner).values() {
            gauge.dec();
        }
    }
}

/// Namespace and name. A UID would not do: any pod can claim another's in the mirror annotation.
type Key = (String, String);

#[derive(Default)]
pub struct PodCache {
    pods: watch::Sender<HashMap<Key, Arc<CachedPod>>>,
    listed: watch::Sender<bool>,
}

impl PodCache {
    /// Whether the first list has arrived.
    pub fn is_listed(&self) -> bool {
        *self.listed.borrow()
    }

    /// Waits for the first list.
    pub async fn listed(&self) {
        // The only error is a dropped sender, and `self` holds it.
        let _ = self.listed.subscribe().wait_for(|listed| *listed).await;
    }

    pub fn changes(&self) -> watch::Receiver<impl Sized + use<>> {
        self.pods.subscribe()
    }

    pub fn unverified(&self) -> Vec<Arc<CachedPod>> {
        self.pods.borrow().values().filter(|pod| !pod.reported.is_verified()).cloned().collect()
    }

    /// The pod, as soon as it is known, or `None` after `patience`.
    pub async fn find(&self, pod: &PodRef, patience: Duration) -> Option<Arc<CachedPod>> {
        let key = (pod.namespace.clone(), pod.name.clone());
        let mut changes = self.pods.subscribe();
        let known = changes.wait_for(|pods| pods.get(&key).is_some_and(|cached| cached.runtime_uid == pod.uid));
        tokio::time::timeout(patience, known).await.ok()?.ok()?.get(&key).cloned()
    }

    pub async fn watch(&self, client: &Client, node: &str, metrics: &Metrics) {
        let mut watch = Watch::new(client, Resource::PODS, &format!("spec.nodeName={node}"), Pace::Sparing);
        let mut relisted = HashSet::new();
        loop {
            let event = watch.next().await.map_err(anyhow::Error::from);
            if let Err(error) = event.and_then(|event| self.apply(event, &mut relisted)) {
                tracing::warn!(%error, "cannot watch this node's pods");
                metrics.fail(Failure::PodWatch);
            }
            metrics.pods.set(self.pods.borrow().len() as i64);
        }
    }

    /// `relisted` holds the pods of the list under way.
    fn apply(&self, event: Event, relisted: &mut HashSet<Key>) -> anyhow::Result<()> {
        match event {
            Event::ListBegun => relisted.clear(),
            Event::Listed(object) => {
                let pod = Pod::read(&object)?;
                relisted.insert(pod.key());
                self.insert(pod);
            }
            Event::ListEnded => {
                self.pods.send_modify(|pods| pods.retain(|key, _| relisted.contains(key)));
                self.listed.send_replace(true);
            }
            Event::Applied(object) => self.insert(Pod::read(&object)?),
            Event::Deleted(object) => {
                let key = Pod::read(&object)?.key();
                self.pods.send_modify(|pods| drop(pods.remove(&key)));
            }
            Event::Alive => {}
        }
        Ok(())
    }

    fn insert(&self, mut pod: Pod) {
        let status = pod.rest.remove("status").unwrap_or_default();
        if let Some(entries) = &mut pod.metadata.managed_fields {
            entries.retain(|entry| entry.subresource.as_deref() != Some("status"));
        }
        let Ok(json) = serde_json::value::to_raw_value(&pod) else { return };
        let key = pod.key();
        let uid = pod.metadata.uid.unwrap_or_default();
        let runtime_uid = pod.metadata.annotations.unwrap_or_default().remove(MIRROR_ANNOTATION).unwrap_or(uid.clone());
        self.pods.send_modify(|pods| {
            let reported =
                pods.get(&key).filter(|old| old.uid == uid).map(|old| old.reported.clone()).unwrap_or_default();
            let status = if reported.is_verified() { Box::default() } else { status.to_string().into() };
            pods.insert(key, Arc::new(CachedPod { uid, runtime_uid, json, status, reported }));
        });
    }
}

#[derive(Serialize, Deserialize)]
struct Pod {
    metadata: ObjectMeta,
    /// Untyped, so that the policy also sees fields that are newer than this program.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Pod {
    fn read(object: &Object) -> serde_json::Result<Self> {
        serde_json::from_str(&object.json)
    }

    fn key(&self) -> Key {
        (self.metadata.namespace.clone().unwrap_or_default(), self.metadata.name.clone().unwrap_or_default())
    }
}
