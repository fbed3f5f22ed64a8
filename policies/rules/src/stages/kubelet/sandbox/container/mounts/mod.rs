//! Volume mounts. What a volume holds, symlinks included, cannot be seen from here.

pub(crate) mod recursive;
mod refusal;
pub(crate) mod sub_path;

use serde_json::{Value, json};

use super::hosts_file;
use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::cluster::Os;
use crate::cluster::environment::Environment;
use crate::model::Finding;
use crate::model::pod::volumes::is_read_only;
use crate::model::pod::{ContainerRef, ImageUse};
use crate::model::versions::Gate;
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::shared::Sandbox;
use crate::stages::kubelet::sandbox::{cri, paths, volumes};

/// What was decided about one of the container's `volumeMounts`.
pub(super) struct Planned {
    sub_path: Guarded<'static>,
    is_recursive: bool,
}

pub(super) fn plan(
    sync: &mut PodSync,
    container: ContainerRef,
    environment: &Environment,
    errors: &mut Vec<Finding>,
) -> Vec<Planned> {
    let mut planned = Vec::new();
    for (index, mount) in container.volume_mounts.items().iter().enumerate() {
        let field = || path!(container.path(), volumeMounts[index]);
        let sub_path =
            sub_path::resolve(sync, &container.name, mount, environment, &field).map_err(|error| errors.push(*error));
        let is_recursive = recursive::resolve(sync, mount, &field).map_err(|error| errors.push(*error));
        planned
            .push(Planned { sub_path: sub_path.unwrap_or_default(), is_recursive: is_recursive.unwrap_or_default() });
    }
    planned
}

/// The volumes in order, then the hosts file, then the termination log.
pub(super) fn build(
    sync: &PodSync,
    container: ContainerRef,
    planned: &[Planned],
    sandbox: &Sandbox,
    has_hosts_file: bool,
) -> Vec<Value> {
    let (pod, node) = (sync.pod, sync.node);
    let of_volumes = container.volume_mounts.items().iter().zip(planned).enumerate();
    let mut mounts: Vec<Value> =
        of_volumes.filter_map(|(index, (mount, plan))| volume_mount(sync, container, index, mount, plan)).collect();
    let mut add_managed = |container_path: String, below: &[&str]| {
        let host_path = paths::make_absolute(node.os, &paths::in_pod_dir(&node, pod, below));
        mounts.push(
            json!({"containerPath": container_path, "hostPath": host_path, "selinuxRelabel": node.facts.se_linux}),
        );
    };
    if has_hosts_file {
        add_managed(hosts_file::container_path(node.os).into(), &["etc-hosts"]);
    }
    // The kubelet names this file at random.
    add_managed(
        paths::make_absolute(node.os, container.termination_message_path.text()),
        &["containers", &container.name, "00000000"],
    );
    for mount in mounts.iter_mut().filter_map(Value::as_object_mut) {
        mount.insert("uidMappings".into(), sandbox.user_namespace.mappings());
        mount.insert("gidMappings".into(), sandbox.user_namespace.mappings());
    }
    mounts
}

fn volume_mount(
    sync: &PodSync,
    container: ContainerRef,
    index: usize,
    mount: &v1::VolumeMount,
    plan: &Planned,
) -> Option<Value> {
    let (pod, node, os) = (sync.pod, sync.node, sync.node.os);
    let volume = pod.volume(&mount.name)?;
    let sub_path = plan.sub_path.show(sync.secrets);
    let host_path = match (sub_path, os) {
        _ if volume.image.is_some() => String::new(),
        ("", _) => volumes::directory(sync, volume),
        (_, Os::Linux) => {
            paths::in_pod_dir(&node, pod, &["volume-subpaths", &mount.name, &container.name, &index.to_string()])
        }
        (below, Os::Windows) => paths::join(os, &[&volumes::directory(sync, volume), below]),
    };
    let path = &mount.mount_path;
    let propagation = match mount.mount_propagation.text() {
        _ if node.is_windows() => None,
        "HostToContainer" => Some("PROPAGATION_HOST_TO_CONTAINER"),
        "Bidirectional" => Some("PROPAGATION_BIDIRECTIONAL"),
        _ => None,
    };
    let options =
        if node.kubelet.enables(Gate::VolumeBindMountOptions) { mount.bind_mount_options.items() } else { &[] };
    Some(json!({
        "containerPath": if paths::is_absolute(os, path) { path.clone() } else { paths::make_absolute(os, path) },
        "hostPath": paths::with_drive(os, host_path),
        "image": pod.image_of_volume(volume).map(|image| image_spec(sync, image)),
        "imageSubPath": volume.image.as_ref().map(|_| sub_path),
        "readonly": mount.read_only.on() || is_read_only(volume),
        "recursiveReadOnly": plan.is_recursive,
        "selinuxRelabel": node.facts.se_linux.on() && volume.host_path.is_none() && volume.nfs.is_none(),
        "propagation": propagation,
        "mountOptions": options,
    }))
}

/// An image volume's ImageSpec. It names the image by its ID, where the node's facts give that.
fn image_spec(sync: &PodSync, image: ImageUse) -> Value {
    let id = sync.context().image_on_node(image).map(|image| image.id.as_str()).filter(|id| !id.is_empty());
    json!({
        "image": id.unwrap_or(image.written),
        "userSpecifiedImage": image.written,
        "runtimeHandler": sync.cluster.handler(sync.pod),
        "annotations": cri::pod_annotations(sync),
    })
}
