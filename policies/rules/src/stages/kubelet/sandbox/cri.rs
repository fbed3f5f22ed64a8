//! CRI messages as proto JSON: 64-bit integers are strings, and zero values are left out.

use serde_json::{Value, json};

use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::stages::kubelet::pod_sync::PodSync;

/// Fields whose keys and values are the user's, and are kept even when empty.
const MAPS: &[&str] = &["annotations", "labels", "sysctls", "unified"];

pub(super) fn int64(number: i128) -> Value {
    if number == 0 { Value::Null } else { number.clamp(i64::MIN.into(), i64::MAX.into()).to_string().into() }
}

/// An optional ID. The wrapper is what tells 0 from absent.
pub(super) fn id(id: Option<i64>) -> Value {
    id.map(|id| json!({"value": int64(id.into())})).into()
}

pub(super) fn groups(groups: impl Iterator<Item = i64>) -> Value {
    groups.map(|group| group.to_string()).collect()
}

pub(super) fn pod_labels(pod: &Pod) -> Labels {
    let identity = [("name", pod.name()), ("namespace", pod.namespace()), ("uid", pod.uid())];
    identity.into_iter().map(|(key, value)| (format!("io.kubernetes.pod.{key}"), value.into())).collect()
}

/// The pod's annotations, with those that the kubelet adds on receipt.
pub(super) fn pod_annotations(sync: &PodSync) -> Labels {
    let mut annotations = sync.pod.metadata.annotations.clone().unwrap_or_default();
    let seen = sync.now.or(sync.pod.metadata.creation_timestamp.as_ref());
    let seen = seen.map(to_value).and_then(|time| time.as_str().map(String::from));
    annotations.insert("kubernetes.io/config.seen".into(), seen.unwrap_or_else(|| "1970-01-01T00:00:00Z".into()));
    annotations.insert("kubernetes.io/config.source".into(), if sync.pod.is_static() { "file" } else { "api" }.into());
    annotations
}

pub(super) fn without_zero_values(mut message: Value) -> Value {
    prune(&mut message);
    message
}

fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(fields) => fields.retain(|key, field| match field {
            Value::Object(map) if MAPS.contains(&key.as_str()) => !map.is_empty(),
            Value::Null | Value::Bool(false) => false,
            Value::String(text) => !text.is_empty(),
            Value::Number(number) => number.as_i64() != Some(0),
            Value::Array(items) if items.is_empty() => false,
            _ => {
                prune(field);
                true
            }
        }),
        _ => {}
    }
}
