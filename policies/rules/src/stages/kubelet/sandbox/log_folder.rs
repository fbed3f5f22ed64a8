//! The folder for a pod's logs, which the kubelet makes just before the sandbox.

use super::failure::fail;
use super::paths;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(super) static TOO_LONG: Rule = Rule {
    id: "log-folder-name-too-long",
    source: Source::Kubelet,
    summary: "The pod's namespace and name together are too long for the name of its log folder.",
    help: "
        The kubelet keeps a pod's logs in a folder named `NAMESPACE_NAME_UID`, and a file's name may have 255 bytes. The
        API server allows a pod's name alone 253. Such a pod stays in ContainerCreating with a FailedCreatePodSandBox
        event. Keep the namespace and the name to 217 characters together.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          namespace: a-namespace-for-one-review-of-one-branch-of-one-repository
          name: a-release-with-a-long-name.a-chart-with-a-long-name.a-component-with-a-long-name.a-step-of-a-long-pipeline.a-task-of-that-step.the-third-attempt-at-that-long-task  # wrong
          name: third-attempt  # right
        spec: {containers: [{name: app, image: app}]}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/helpers.go: BuildPodLogsDirectory"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const MAX_FILE_NAME: usize = 255;

pub(super) fn path(sync: &PodSync) -> String {
    let (pod, node) = (sync.pod, sync.node);
    let logs = node.config.pod_logs_dir.given().unwrap_or("/var/log/pods");
    paths::join(node.os, &[logs, &format!("{}_{}_{}", pod.namespace(), pod.name(), pod.uid())])
}

pub(super) fn check(sync: &mut PodSync) {
    let pod = sync.pod;
    let length = pod.namespace().len() + pod.name().len() + pod.uid().len() + "__".len();
    if length > MAX_FILE_NAME && !sync.node.is_windows() {
        let error = TOO_LONG.error(path!(metadata.name), format!("mkdir {}: file name too long", path(sync)));
        fail(sync, error.fix(format!("Make the name shorter by {}.", length - MAX_FILE_NAME)));
    }
}
