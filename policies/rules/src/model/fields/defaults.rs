//! The values that the API server gives a field which is left out.

use serde_json::Value;

use crate::base::image_reference;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;

/// The end of a field's path, without indices, and its default as JSON. A path may start at the object's kind.
const DEFAULTS: &[(&str, &str)] = &[
    ("Deployment.spec.progressDeadlineSeconds", "600"),
    ("spec.replicas", "1"),
    ("spec.minReadySeconds", "0"),
    ("spec.revisionHistoryLimit", "10"),
    ("spec.paused", "false"),
    ("strategy.type", r#""RollingUpdate""#),
    ("strategy.rollingUpdate.maxSurge", r#""25%""#),
    ("strategy.rollingUpdate.maxUnavailable", r#""25%""#),
    ("updateStrategy.type", r#""RollingUpdate""#),
    ("updateStrategy.rollingUpdate.maxSurge", "0"),
    ("updateStrategy.rollingUpdate.maxUnavailable", "1"),
    ("updateStrategy.rollingUpdate.partition", "0"),
    ("spec.podManagementPolicy", r#""OrderedReady""#),
    ("persistentVolumeClaimRetentionPolicy.whenDeleted", r#""Retain""#),
    ("persistentVolumeClaimRetentionPolicy.whenScaled", r#""Retain""#),
    ("ordinals.start", "0"),
    ("volumeClaimTemplates.apiVersion", r#""v1""#),
    ("volumeClaimTemplates.kind", r#""PersistentVolumeClaim""#),
    ("volumeClaimTemplates.status.phase", r#""Pending""#),
    ("spec.volumeMode", r#""Filesystem""#),
    ("spec.backoffLimit", "6"),
    ("spec.parallelism", "1"),
    ("spec.completionMode", r#""NonIndexed""#),
    ("spec.manualSelector", "false"),
    ("spec.suspend", "false"),
    ("onPodConditions.status", r#""True""#),
    ("spec.concurrencyPolicy", r#""Allow""#),
    ("spec.successfulJobsHistoryLimit", "3"),
    ("spec.failedJobsHistoryLimit", "1"),
    ("Secret.type", r#""Opaque""#),
    ("immutable", "false"),
    ("spec.dnsPolicy", r#""ClusterFirst""#),
    ("spec.restartPolicy", r#""Always""#),
    ("spec.schedulerName", r#""default-scheduler""#),
    ("spec.terminationGracePeriodSeconds", "30"),
    ("Pod.spec.enableServiceLinks", "true"),
    ("hostIPC", "false"),
    ("hostNetwork", "false"),
    ("hostPID", "false"),
    ("stdin", "false"),
    ("stdinOnce", "false"),
    ("tty", "false"),
    ("readOnly", "false"),
    ("terminationMessagePath", r#""/dev/termination-log""#),
    ("terminationMessagePolicy", r#""File""#),
    ("ports.protocol", r#""TCP""#),
    ("ports.hostPort", "0"),
    ("fieldRef.apiVersion", r#""v1""#),
    ("resourceFieldRef.divisor", r#""0""#),
    ("httpGet.path", r#""/""#),
    ("httpGet.scheme", r#""HTTP""#),
    ("initialDelaySeconds", "0"),
    ("timeoutSeconds", "1"),
    ("periodSeconds", "10"),
    ("successThreshold", "1"),
    ("failureThreshold", "3"),
    ("defaultMode", "420"),
    ("azureDisk.cachingMode", r#""ReadWrite""#),
    ("azureDisk.fsType", r#""ext4""#),
    ("azureDisk.kind", r#""Shared""#),
    ("iscsi.iscsiInterface", r#""default""#),
    ("rbd.keyring", r#""/etc/ceph/keyring""#),
    ("rbd.pool", r#""rbd""#),
    ("rbd.user", r#""admin""#),
    ("serviceAccountToken.expirationSeconds", "3600"),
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
            let name = text_at(parent, if parent.get("reference").is_some() { "reference" } else { "image" });
            let is_latest = image_reference::parse(name).is_ok_and(|image| image.is_latest());
            value == if is_latest { "Always" } else { "IfNotPresent" }
        }
        [.., "spec", "serviceAccount"] if !text_at(parent, "serviceAccountName").is_empty() => true,
        ["Pod", "spec", "serviceAccount" | "serviceAccountName"] => value == "default",
        [.., "spec", "completions"] => *value == 1 && parent.get("parallelism").is_none_or(|it| *it == 1),
        _ => DEFAULTS.iter().any(|(path, default)| {
            let mut own = keys.iter().rev();
            path.rsplit('.').all(|key| own.next() == Some(&key)) && value.to_string().as_str() == *default
        }),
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
