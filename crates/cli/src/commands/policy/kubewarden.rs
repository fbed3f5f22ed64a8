//! The policy as Kubewarden loads it: a waPC module with a metadata section.

use anyhow::Context;
use podfate_host::Policy;
use serde_json::{Value, json};
use wasm_encoder::CustomSection;

pub fn module(policy: &Policy) -> anyhow::Result<Vec<u8>> {
    let mut module = super::wapc::wrap(policy.bytes()).context("this policy cannot become a Kubewarden module")?;
    let metadata = metadata(&policy.describe()?.version, policy.sha256()).to_string();
    module.section(&CustomSection { name: "io.kubewarden.metadata".into(), data: metadata.as_bytes().into() });
    Ok(module.finish())
}

fn metadata(version: &str, sha256: &str) -> Value {
    let rule = |group: &str, resources: &[&str]| json!({"apiGroups": [group], "apiVersions": ["v1"], "resources": resources, "operations": ["CREATE", "UPDATE"]});
    json!({
        "protocolVersion": "v1",
        "executionMode": "kubewarden-wapc",
        "policyType": "kubernetes",
        "mutating": false,
        "backgroundAudit": true,
        "contextAwareResources": [],
        "rules": [
            rule("", &["pods", "replicationcontrollers"]),
            rule("apps", &["daemonsets", "deployments", "replicasets", "statefulsets"]),
            rule("batch", &["cronjobs", "jobs"]),
        ],
        "annotations": {
            "io.kubewarden.policy.title": "podfate",
            "io.kubewarden.policy.description": "Warns of or denies workloads whose pods the kubelet will not run",
            "io.kubewarden.policy.version": version,
            "io.kubewarden.policy.license": env!("CARGO_PKG_LICENSE"),
            "io.kubewarden.policy.usage":
                "Settings: `mode` is `warn` (the default) or `deny`; `cluster` lists the objects of `podfate snapshot`.",
            "dev.podfate.component.sha256": sha256,
        },
    })
}
