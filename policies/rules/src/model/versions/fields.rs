//! The fields of a pod that only some API servers have in their schema, whatever their gates are.

use core::ops::Range;

use serde_json::Value;

use super::since;
use crate::base::prelude::*;

/// The minors that have `key` below the key `parent`, which is empty for the pod's spec.
fn minors(parent: &str, key: &str) -> Option<Range<u32>> {
    Some(match (parent, key) {
        ("resourceClaims", "source") => 0..31,
        ("resourceClaims", "resourceClaimName" | "resourceClaimTemplateName")
        | ("claims", "request")
        | ("securityContext", "supplementalGroupsPolicy")
        | ("volumes", "image") => since(31),
        ("", "resources") | ("securityContext", "seLinuxChangePolicy") => since(32),
        ("lifecycle", "stopSignal") => since(33),
        ("", "hostnameOverride")
        | ("containers" | "initContainers", "restartPolicyRules")
        | ("sources", "podCertificate")
        | ("valueFrom", "fileKeyRef") => since(34),
        ("podCertificate", "userAnnotations") => since(35),
        ("", "workloadRef") => 35..36,
        ("", "schedulingGroup") => since(36),
        ("", "evictionResponders")
        | ("clusterTrustBundle" | "items" | "podCertificate" | "serviceAccountToken", "user")
        | ("configMap" | "downwardAPI" | "projected" | "secret", "defaultUser")
        | ("emptyDir" | "grpc", "mode")
        | ("httpGet", "protocol")
        | ("volumeMounts", "bindMountOptions") => since(37),
        _ => return None,
    })
}

/// Each such field in the pod's `spec`, which stands at `base`.
pub(crate) fn versioned(spec: &Value, base: &FieldPath) -> Vec<(FieldPath, Range<u32>)> {
    let mut found = Vec::new();
    gather(spec, "", &|| base.clone(), &mut found);
    found
}

fn gather(value: &Value, parent: &str, path: &dyn Fn() -> FieldPath, found: &mut Vec<(FieldPath, Range<u32>)>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        gather(item, parent, &|| path().then(index), found);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        found.extend(minors(parent, key).map(|minors| (path().then(key), minors)));
        gather(field, key, &|| path().then(key), found);
    }
}
