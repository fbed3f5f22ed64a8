//! The values that the API server gives a field which is left out.

use serde_json::Value;

use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::model::schema::defaults::{ends_with, is_constant, pull_policy};

/// What the schema's constants lack: zero values, and the usual value of a default that follows from other fields.
///
/// Each has the end of a field's path, without indices, and the value as JSON. A path may start at the object's kind.
const DEFAULTS: &[(&str, &str)] = &[
    ("spec.minReadySeconds", "0"),
    ("spec.paused", "false"),
    ("strategy.type", r#""RollingUpdate""#),
    ("updateStrategy.type", r#""RollingUpdate""#),
    ("ordinals.start", "0"),
    ("spec.backoffLimit", "6"),
    ("spec.parallelism", "1"),
    ("spec.completionMode", r#""NonIndexed""#),
    ("spec.manualSelector", "false"),
    ("Secret.type", r#""Opaque""#),
    ("immutable", "false"),
    ("Pod.spec.enableServiceLinks", "true"),
    ("hostIPC", "false"),
    ("hostNetwork", "false"),
    ("hostPID", "false"),
    ("stdin", "false"),
    ("stdinOnce", "false"),
    ("tty", "false"),
    ("readOnly", "false"),
    ("ports.hostPort", "0"),
    ("resourceFieldRef.divisor", r#""0""#),
    ("initialDelaySeconds", "0"),
];

/// The maps whose keys are the user's own.
const USERS_MAPS: [&str; 8] =
    ["annotations", "binaryData", "data", "labels", "matchLabels", "nodeSelector", "stringData", "volumeAttributes"];

fn is_in_a_users_map(keys: &[&str]) -> bool {
    matches!(keys, [.., map, _] if USERS_MAPS.contains(map))
}

/// Whether `value`, which `keys` lead to, is what the server would put there. `parent` holds it.
pub(super) fn is_default(keys: &[&str], value: &Value, parent: &Value) -> bool {
    match keys {
        _ if value.is_object() || value.is_array() || is_in_a_users_map(keys) => false,
        [.., "imagePullPolicy"] | [.., "image", "pullPolicy"] => {
            value == pull_policy(text_at(parent, if parent.get("reference").is_some() { "reference" } else { "image" }))
        }
        [.., "spec", "serviceAccount"] if !text_at(parent, "serviceAccountName").is_empty() => true,
        ["Pod", "spec", "serviceAccount" | "serviceAccountName"] => value == "default",
        [.., "spec", "completions"] => *value == 1 && parent.get("parallelism").is_none_or(|it| *it == 1),
        _ => {
            let value = value.to_string();
            is_constant(keys, &value)
                || DEFAULTS.iter().any(|(path, default)| value == *default && ends_with(keys, path))
        }
    }
}

/// The last of `keys`. The server copies the old name of a pod's account to the new one.
pub(super) fn current_name<'a>(keys: &[&'a str]) -> &'a str {
    match keys {
        [.., "spec", "serviceAccount"] => "serviceAccountName",
        _ => keys.last().copied().unwrap_or_default(),
    }
}

/// Whether an item of a Pod's list is the token volume or a toleration that every pod gets.
pub(super) fn is_added_by_admission(keys: &[&str], item: &Value) -> bool {
    match keys {
        ["Pod", .., "volumeMounts" | "volumes"] => text_at(item, "name").starts_with("kube-api-access-"),
        ["Pod", "spec", "tolerations"] => {
            text_at(item, "key").starts_with("node.kubernetes.io/") && *at(item, "tolerationSeconds") == 300
        }
        _ => false,
    }
}

/// Whether an empty value differs from none.
pub(super) fn means_something_when_empty(keys: &[&str]) -> bool {
    is_in_a_users_map(keys) || matches!(keys, [.., "storageClassName" | "labelSelector" | "namespaceSelector"])
}

pub(super) fn is_quantity(keys: &[&str]) -> bool {
    matches!(keys, [.., "limits" | "overhead" | "requests", _] | [.., "divisor" | "sizeLimit"])
}
