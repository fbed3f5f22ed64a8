//! The events about one pod.

use podfate_api::ObservedEvent;
use serde_json::Value;

use super::secrets;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::model::pod::Pod;

#[derive(Clone, Debug)]
pub(super) struct Event {
    pub reason: String,
    pub message: String,
    pub count: u64,
    pub last_seen: String,
    pub is_warning: bool,
    /// As in `spec.containers{app}`. Empty for the pod as a whole.
    field_path: String,
}

impl Event {
    pub fn is_about(&self, container: &str) -> bool {
        self.field_path.ends_with(&format!("{{{container}}}"))
    }
}

impl From<Event> for ObservedEvent {
    fn from(Event { reason, message, count, last_seen, .. }: Event) -> Self {
        Self { reason, message, count, last_seen }
    }
}

/// Oldest first, without those of an earlier pod of the same name.
pub(super) fn about(pod: &Pod, events: &[Value]) -> Vec<Event> {
    // The kubelet knows a static pod by the hash of its file, not by its mirror's uid.
    let static_uid = pod.metadata.annotations.entry_of("kubernetes.io/config.mirror");
    let is_ours = |event: &&Value| {
        let uid = text_at(event, "involvedObject.uid");
        uid == pod.uid() || static_uid.is_some_and(|hash| hash == uid)
    };
    let mut events: Vec<Event> = events.iter().filter(is_ours).map(read).collect();
    for event in &mut events {
        let container =
            pod.containers().map(|container| container.spec.name.as_str()).find(|name| event.is_about(name));
        event.message = secrets::hide(&event.message, pod, container);
    }
    // Some times have fractions and some do not. Within one second the API server's order stands.
    events.sort_by(|a, b| a.last_seen.get(..19).cmp(&b.last_seen.get(..19)));
    events
}

/// Reads an Event. The scheduler fills in the newer fields for times and counts, and the kubelet the older ones.
fn read(event: &Value) -> Event {
    let times = ["series.lastObservedTime", "lastTimestamp", "eventTime", "metadata.creationTimestamp"];
    Event {
        reason: text_at(event, "reason").into(),
        message: text_at(event, "message").trim_end().into(),
        count: ["series.count", "count"].iter().find_map(|path| at(event, path).as_u64()).unwrap_or(1),
        last_seen: times.iter().find_map(|path| at(event, path).as_str()).unwrap_or_default().into(),
        is_warning: text_at(event, "type") == "Warning",
        field_path: text_at(event, "involvedObject.fieldPath").into(),
    }
}
