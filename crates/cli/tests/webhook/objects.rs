//! The objects and requests that the tests send.

use serde_json::{Value, json};

pub fn node(name: &str, os: &str) -> Value {
    let size = json!({"cpu": "4", "memory": "16Gi", "pods": "110", "ephemeral-storage": "100Gi"});
    json!({
        "apiVersion": "v1", "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, "kubernetes.io/os": os}},
        "status": {
            "allocatable": size, "capacity": size,
            "conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": "2026-01-01T00:00:00Z"}],
            "nodeInfo": {
                "operatingSystem": os, "architecture": "amd64", "kubeletVersion": "v1.34.3",
                "kernelVersion": "6.8.0", "containerRuntimeVersion": "containerd://2.1.4",
            },
        },
    })
}

/// The node's kubelet has its default configuration, and we know it.
pub fn facts(node: &str) -> Value {
    json!({
        "apiVersion": "podfate.dev/v1alpha1", "kind": "NodeFacts", "metadata": {"name": node},
        "spec": {"kubelet": {"clusterDNS": ["192.0.2.10"]}},
    })
}

/// A pod spec of one container, with `extra` on top.
pub fn spec(extra: Value) -> Value {
    let mut spec = json!({"containers": [{"name": "app", "image": "app:1"}]});
    spec.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    spec
}

pub fn pod(extra: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}, "spec": spec(extra)})
}

pub fn deployment(extra: Value) -> Value {
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", "namespace": "shop"},
        "spec": {
            "replicas": 3, "selector": {"matchLabels": {"app": "web"}},
            "template": {"metadata": {"labels": {"app": "web"}}, "spec": spec(extra)},
        },
    })
}

/// Every Linux kubelet rejects this, however it is configured.
pub fn for_windows() -> Value {
    json!({"os": {"name": "windows"}})
}

/// Rejected unless the kubelet's configuration allows it.
pub fn unsafe_sysctl() -> Value {
    json!({"securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]}})
}

pub fn create(object: Value) -> Value {
    json!({"uid": "705ab4f5", "operation": "CREATE", "namespace": "shop", "object": object, "oldObject": null})
}

pub fn update(old: Value, new: Value) -> Value {
    json!({"uid": "9c1e02d7", "operation": "UPDATE", "namespace": "shop", "object": new, "oldObject": old})
}

/// A request that deny mode refuses in a cluster of Linux nodes.
pub fn doomed() -> Value {
    create(deployment(for_windows()))
}
