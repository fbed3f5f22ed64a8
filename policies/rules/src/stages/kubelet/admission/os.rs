//! The pod's OS label and `spec.os` are compared with the kubelet's own OS. The scheduler reads neither.

use crate::base::prelude::*;
use crate::model::pod::OS_LABEL;
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static LABEL: Rule = Rule {
    id: "os-label-mismatch",
    source: Source::Kubelet,
    summary: "The pod's own kubernetes.io/os label differs from the node's operating system.",
    help: "
        `kubernetes.io/os` is meant for `nodeSelector`. If it stands among the pod's own labels, the kubelet compares it
        with its own system, and fails the pod with the reason PodOSSelectorNodeLabelDoesNotMatch. The scheduler does
        not read that label. Move it to `nodeSelector`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          labels: {kubernetes.io/os: windows}  # wrong
        spec:
          containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: rejectPodAdmissionBasedOnOSSelector"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static FIELD: Rule = Rule {
    id: "os-not-supported",
    source: Source::Kubelet,
    summary: "`spec.os` differs from the node's operating system. The scheduler does not read that field.",
    help: "
        `spec.os` says which system a pod is for, but does not steer it there. In a mixed cluster the pod can land on
        the other system, and fails with the reason PodOSNotSupported. Add a `kubernetes.io/os` node selector that says
        the same.
    ",
    example: Example::pod(
        "
        os: {name: linux}
        nodeSelector: {kubernetes.io/os: linux}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        facts: {os: windows}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: rejectPodAdmissionBasedOnOSField"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static IGNORED: Rule = Rule {
    id: "os-ignored",
    source: Source::Kubelet,
    summary: "A kubelet older than 1.23 starts the pod on the wrong operating system.",
    help: "
        Kubelets began to read `spec.os` in 1.23. An older one tries to start the pod whatever system it is for, and the
        image then usually fails to pull. Add a `kubernetes.io/os` node selector, and upgrade the node.
    ",
    example: Example::pod(
        "
        os: {name: windows}
        nodeSelector: {kubernetes.io/os: windows}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.22.17}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: rejectPodAdmissionBasedOnOSField"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    let (pod, os) = (sync.pod, sync.node.os.name());
    let is_checked = sync.node.kubelet.has(VersionChange::OsIsChecked);
    if let Some(label) = pod.metadata.labels.entry_of(OS_LABEL)
        && label != os
        && is_checked
    {
        let message = "Failed to admit pod as the `kubernetes.io/os` label doesn't match node label";
        let fix = format!("Remove the label, or add the nodeSelector {OS_LABEL}: {label}.");
        let finding = LABEL.error(path!(metadata.labels[OS_LABEL]), message);
        sync.reject(finding.reason("PodOSSelectorNodeLabelDoesNotMatch").fix(fix));
    }
    let Some(wanted) = pod.os_name().filter(|wanted| *wanted != os) else { return };
    let fix = if pod.spec.node_selector.entry_of(OS_LABEL).is_some() || pod.spec.node_name.given().is_some() {
        format!("Make spec.os agree with the {os} node that the pod selects.")
    } else {
        format!("Add the nodeSelector {OS_LABEL}: {wanted}; the scheduler does not read spec.os.")
    };
    if is_checked {
        let finding = FIELD.error(path!(spec.os.name), "Failed to admit pod as the OS field doesn't match node OS");
        sync.reject(finding.reason("PodOSNotSupported").fix(fix));
    } else {
        let message =
            format!("kubelet {} ignores spec.os and starts this {wanted} pod on {os}", sync.node.kubelet.version);
        sync.add(IGNORED.warning(path!(spec.os.name), message).fix(fix));
    }
}
