//! Variables from a file in an `emptyDir`, which the kubelet reads when it creates the container.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, container_names};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static MISSING: Rule = Rule {
    id: "env-file-missing",
    source: Source::Kubelet,
    summary: "A variable's `fileKeyRef` names a volume in which no other container can write the file.",
    help: "
        The kubelet reads the file before it creates the container, and an emptyDir starts empty. Unless another
        container mounts the volume and can run first, the container waits with CreateContainerConfigError. `optional`
        excuses a missing key, not a missing file. Write the file in an init container.
    ",
    example: Example::pod(
        "
        volumes: [{name: env, emptyDir: {}}]
        initContainers: [{name: write, image: app, volumeMounts: [{name: env, mountPath: /env}]}]  # right
        containers:
          - name: app
            image: app
            env: [{name: TOKEN, valueFrom: {fileKeyRef: {volumeName: env, path: app.env, key: TOKEN}}}]
        ",
    )
    .on_pool("node: {status: {nodeInfo: {kubeletVersion: v1.36.3}}}"),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeEnvironmentVariables"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(
    sync: &PodSync,
    reader: ContainerRef,
    source: &v1::FileKeySelector,
    field: LazyPath,
) -> Option<Finding> {
    let (pod, volume) = (sync.pod, &source.volume_name);
    // The kubelet tries again, so a regular container may also wait for a later one.
    let can_run_first = |other: &ContainerRef| {
        if reader.is_init { other.is_init && other.index < reader.index } else { other.name != reader.name }
    };
    let writes = |mount: &v1::VolumeMount| mount.name == *volume && !mount.read_only.on();
    let has_writer = pod.containers().filter(can_run_first).any(|other| other.volume_mounts.items().iter().any(writes));
    if has_writer || !sync.node.kubelet.enables(Gate::EnvFiles) {
        return None;
    }
    let message = if pod.used_volumes().any(|(_, used)| used.name == *volume) {
        "couldn't parse env file".into()
    } else {
        format!("cannot find the volume {} referenced by FileKeyRef", quote(volume))
    };
    let error = MISSING.error(path!(field(), fileKeyRef), message).depending_on(container_names());
    Some(error.fix(format!("Mount {volume} in an earlier init container, and write {} there.", source.path)))
}
