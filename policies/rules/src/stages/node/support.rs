//! Versions that Kubernetes does not support together.

use crate::base::prelude::*;
use crate::cluster::{Cluster, Machine};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static SKEW: Rule = Rule {
    id: "version-skew",
    source: Source::Podfate,
    summary: "The kubelet is newer than the API server, or more than three minor versions older.",
    help: "
        Kubernetes supports a kubelet of the API server's minor version, or of one of the three before. Nothing stops
        another from joining, but it may pass over fields or call APIs that are not there. Upgrade the control plane
        first, and no further than the oldest pool allows.
    ",
    example: Example::nodes().on("
        {apiVersion: podfate.dev/v1alpha1, kind: ControlPlane, metadata: {name: cluster}, spec: {version: v1.34.3}}
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status:
          nodeInfo: {kubeletVersion: v1.30.3}  # wrong
          nodeInfo: {kubeletVersion: v1.31.4}  # right
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static RUNTIME: Rule = Rule {
    id: "runtime-unsupported",
    source: Source::Podfate,
    summary: "This version of Kubernetes no longer supports the node's container runtime.",
    help: "
        Kubernetes 1.35 is the last to support containerd 1.x, which cannot tell the kubelet its cgroup driver. Later
        kubelets still start on it, until they drop their own `cgroupDriver` setting. Move to containerd 2 first.
    ",
    example: Example::nodes().on_pool(
        "
        node:
          status:
            nodeInfo: {kubeletVersion: v1.36.0, containerRuntimeVersion: 'containerd://1.7.27'}  # wrong
            nodeInfo: {kubeletVersion: v1.36.0, containerRuntimeVersion: 'containerd://2.2.0'}  # right
        ",
    ),
    upstream: Some("kubernetes/cmd/kubelet/app/server.go: getCgroupDriverFromCRI"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The most minor versions by which a kubelet may be older than its API server.
const MOST_BEHIND: u32 = 3;

pub(super) fn skew(machine: &Machine, cluster: &Cluster) -> Option<Finding> {
    let (kubelet, api) = (machine.kubelet.version, cluster.api.version);
    let (relation, fix): (String, String) = match api.minor.checked_sub(kubelet.minor) {
        _ if machine.is_stock => return None,
        None => ("newer than".into(), "Upgrade the control plane first.".into()),
        Some(behind) if behind > MOST_BEHIND => (
            format!("{behind} minor versions behind"),
            format!("Upgrade these kubelets to 1.{} or later first.", api.minor - MOST_BEHIND),
        ),
        Some(_) => return None,
    };
    let finding = SKEW.warning(FieldPath::ROOT, format!("kubelet {kubelet} is {relation} API server {api}"));
    Some(finding.consequence("Kubernetes does not support this.").fix(fix))
}

pub(super) fn runtime(machine: &Machine) -> Option<Finding> {
    let (name, version) = machine.runtime();
    if name != "containerd"
        || version.first() != Some(&1)
        || !machine.kubelet.has(VersionChange::ContainerdOneUnsupported)
    {
        return None;
    }
    let message = format!("kubelet {} does not support containerd 1.x", machine.kubelet.version);
    Some(RUNTIME.warning(FieldPath::ROOT, message).fix("Upgrade containerd to 2.0 or later first."))
}
