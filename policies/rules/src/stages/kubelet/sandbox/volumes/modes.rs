//! A claim's `volumeMode` against what containers do with it.

use crate::base::prelude::*;
use crate::model::pod::claims;
use crate::model::{Denial, Example, Outcome, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static RULE: Rule = Rule {
    id: "volume-mode-mismatch",
    source: Source::Kubelet,
    summary: "A block claim is mounted, or a file system claim is used as a device.",
    help: "
        A claim with `volumeMode: Block` belongs under `volumeDevices`, and any other under `volumeMounts`. Neither the
        API server nor the scheduler compares the two, so the pod stays in ContainerCreating with a FailedMount event.
    ",
    example: Example::pod(
        "
        volumes:
          - name: disk
            ephemeral:
              volumeClaimTemplate:
                spec: {volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
        containers:
          - name: app
            image: app
            volumeMounts: [{name: disk, mountPath: /data}]  # wrong
            volumeDevices: [{name: disk, devicePath: /dev/xvda}]  # right
        ",
    ),
    upstream: Some(
        "kubernetes/pkg/kubelet/volumemanager/populator/desired_state_of_world_populator.go: createVolumeSpec",
    ),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    let pod = sync.pod;
    for used in claims::used(sync.workload, pod) {
        let given = sync.cluster.objects.claims.get(pod.namespace(), &used.name).map(|claim| &claim.spec);
        let Some(spec) = given.or(used.template) else { continue };
        let (name, mode) = (used.volume, spec.volume_mode.given().unwrap_or("Filesystem"));
        let (wrong, right) =
            if mode == "Block" { ("volumeMounts", "volumeDevices") } else { ("volumeDevices", "volumeMounts") };
        let misuse = pod.containers().find_map(|container| {
            let index = if mode == "Block" {
                container.volume_mounts.items().iter().position(|mount| mount.name == name)
            } else {
                container.volume_devices.items().iter().position(|device| device.name == name)
            };
            Some(container.path().key(wrong).then(index?))
        });
        let Some(field) = misuse else { continue };
        let message = format!(
            "Unable to attach or mount volumes: unmounted volumes=[{name}], unattached volumes=[], failed to process \
             volumes=[{name}]: volume {name} has volumeMode {mode}, but is specified in {wrong}"
        );
        let error = RULE.error(field, message).reason("FailedMount");
        sync.halt(
            Outcome::SandboxError,
            error.fix(format!("List it under {right}, or change the claim's volumeMode.")),
        );
    }
}
