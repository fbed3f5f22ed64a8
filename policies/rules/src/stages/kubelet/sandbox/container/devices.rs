//! Block devices.

use serde_json::{Value, json};

use crate::base::prelude::*;
use crate::cluster::Os;
use crate::model::pod::ContainerRef;
use crate::model::pod::volumes::is_read_only;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::paths;

pub(crate) static RELATIVE_PATH: Rule = Rule {
    id: "device-path-relative",
    source: Source::Kubelet,
    summary: "A block device's devicePath is not absolute.",
    help: "
        The API server takes a relative `devicePath`, but the kubelet refuses it when it writes the container's
        configuration. The container waits with CreateContainerConfigError. Start the path with a slash.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            volumeDevices: [{name: disk, devicePath: dev/xvda}]  # wrong
            volumeDevices: [{name: disk, devicePath: /dev/xvda}]  # right
        volumes: [{name: disk, persistentVolumeClaim: {claimName: raw}}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeBlockVolumes"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) fn check(container: ContainerRef, os: Os) -> Option<Finding> {
    let mut devices = container.volume_devices.items().iter().enumerate();
    let (index, device) = devices.find(|(_, device)| !paths::is_absolute(os, &device.device_path))?;
    let field = path!(container.path(), volumeDevices[index].devicePath);
    let message = format!("error DevicePath `{}` must be an absolute path", device.device_path);
    Some(RELATIVE_PATH.error(field, message).fix("Start the path with /."))
}

pub(super) fn build(sync: &PodSync, container: ContainerRef) -> Vec<Value> {
    let device = |device: &v1::VolumeDevice| {
        let permissions = if sync.pod.volume(&device.name).is_some_and(is_read_only) { "r" } else { "mrw" };
        let host_path = paths::in_pod_dir(&sync.node, sync.pod, &["volumeDevices", "kubernetes.io~csi", &device.name]);
        json!({"containerPath": device.device_path, "hostPath": host_path, "permissions": permissions})
    };
    container.volume_devices.items().iter().map(device).collect()
}
