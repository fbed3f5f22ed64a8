//! Small manifests and fleets.

use serde_json::json;

use crate::common::Folder;

/// Lines for a pod's `spec`.
pub const PLAIN: &str = "";
pub const UNSAFE_SYSCTL: &str = "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}";
pub const NON_ROOT: &str = "securityContext: {runAsNonRoot: true}";
pub const SECRET_TWICE: &str = "imagePullSecrets: [{name: registry}, {name: registry}]";
pub const NOWHERE: &str = "nodeSelector: {pool: none}";

pub const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}\n---\n";

/// Twelve lines with the separator, of which `spec` is the tenth.
pub fn deployment(name: &str, spec: &str) -> String {
    format!(
        "apiVersion: apps/v1
kind: Deployment
metadata: {{name: {name}}}
spec:
  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata:
      labels: {{app: web}}
    spec:
      {spec}
      containers: [{{name: app, image: 'app:1'}}]
---
"
    )
}

pub fn pool(name: &str, os: &str, allowed_sysctls: &[&str]) -> String {
    let pool = json!({
        "apiVersion": "podfate.dev/v1alpha1", "kind": "NodePool", "metadata": {"name": name},
        "spec": {
            "count": 2,
            "node": {
                "metadata": {"labels": {"kubernetes.io/os": os, "pool": name}},
                "status": {
                    "allocatable": {"cpu": "4", "memory": "8Gi", "pods": "110"},
                    "nodeInfo": {"operatingSystem": os, "kubeletVersion": "v1.34.3"},
                },
            },
            "kubelet": {"clusterDNS": ["10.96.0.10"], "allowedUnsafeSysctls": allowed_sysctls},
        },
    });
    format!("---\n{pool}\n")
}

/// `app.yaml`, and a `fleet.yaml` of three pools, of which `edge` alone allows the unsafe sysctl.
pub fn release(manifests: &str) -> Folder {
    let fleet = [pool("batch", "linux", &[]), pool("edge", "linux", &["net.core.*"]), pool("general", "linux", &[])];
    Folder::with(&[("app.yaml", manifests), ("fleet.yaml", &fleet.concat())])
}

/// The arguments that check a [`release`], and then `more`.
pub fn check<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["check", "app.yaml", "--cluster", "fleet.yaml"], more].concat()
}
