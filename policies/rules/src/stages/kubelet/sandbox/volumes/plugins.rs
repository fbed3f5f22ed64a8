//! Volumes that the kubelet has no plugin for.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::versions::{Gate, KubeComponent, VersionChange};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static REMOVED: Rule = Rule {
    id: "volume-type-removed",
    source: Source::Kubelet,
    summary: "The API server still takes this type of volume, but the kubelet no longer has its plugin.",
    help: "
        Kubernetes has removed several in-tree volume plugins, such as cephfs and rbd in 1.31, and has turned gitRepo
        off in 1.33. Their fields stay in the API, so the pod is accepted and scheduled. It then stays in
        ContainerCreating with a FailedMount event. Use the storage's CSI driver, or for gitRepo an init container
        that clones into an emptyDir.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
        volumes:
          - {name: data, cephfs: {monitors: ['192.0.2.7:6789']}}  # wrong
          - {name: data, persistentVolumeClaim: {claimName: ceph-data}}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/volume/plugins.go: FindPluginBySpec"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static GATE_OFF: Rule = Rule {
    id: "image-volume-gate-off",
    source: Source::Kubelet,
    summary: "The API server keeps an image volume, and the kubelet has the ImageVolume gate off.",
    help: "
        The gate is on by default from 1.35. While a control plane is ahead of its nodes, it accepts an image volume
        that an older kubelet has no plugin for, and the pod stays in ContainerCreating. Select nodes that have the gate
        on.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app, volumeMounts: [{name: model, mountPath: /model}]}]
        volumes: [{name: model, image: {reference: 'example.com/model:1'}}]
        ",
    )
    .on("
        {apiVersion: podfate.dev/v1alpha1, kind: ControlPlane, metadata: {name: cluster}, spec: {version: v1.35.0}}
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status:
          nodeInfo: {kubeletVersion: v1.34.3}  # wrong
          nodeInfo: {kubeletVersion: v1.35.0}  # right
        "),
    upstream: Some("kubernetes/pkg/volume/plugins.go: FindPluginBySpec"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// The type's key if its plugin is gone. Volumes and PersistentVolumes share these fields' names.
macro_rules! removed_type {
    ($source:expr, $kubelet:expr) => {
        [
            ("cephfs", $source.cephfs.is_some(), VersionChange::CephPluginsRemoved),
            ("rbd", $source.rbd.is_some(), VersionChange::CephPluginsRemoved),
            ("glusterfs", $source.glusterfs.is_some(), VersionChange::GlusterPluginRemoved),
            ("flocker", $source.flocker.is_some(), VersionChange::OldPluginsRemoved),
            ("photonPersistentDisk", $source.photon_persistent_disk.is_some(), VersionChange::OldPluginsRemoved),
            ("quobyte", $source.quobyte.is_some(), VersionChange::OldPluginsRemoved),
            ("scaleIO", $source.scale_io.is_some(), VersionChange::OldPluginsRemoved),
            ("storageos", $source.storageos.is_some(), VersionChange::OldPluginsRemoved),
        ]
        .into_iter()
        .find_map(|(key, is_set, change)| (is_set && $kubelet.has(change)).then_some(key))
    };
}

/// Finds a volume whose plugin the kubelet lacks.
///
/// `persistent` is what the volume's claim is bound to, if that is known.
pub(super) fn removed(
    volume: &v1::Volume,
    persistent: Option<&v1::PersistentVolume>,
    kubelet: &KubeComponent,
    field: LazyPath,
) -> Option<Finding> {
    let own = &volume.name;
    if volume.git_repo.is_some()
        && kubelet.has(VersionChange::GitRepoIsGated)
        && !kubelet.enables(Gate::GitRepoVolumeDriver)
    {
        let message = format!(
            "MountVolume.SetUp failed for volume {} : git-repo volume plugin has been disabled; if necessary, it may \
             be re-enabled by enabling the feature-gate `GitRepoVolumeDriver`",
            quote(own)
        );
        let fix = "Clone the repository into an emptyDir from an init container.";
        return Some(REMOVED.error(path!(field(), gitRepo), message).fix(fix));
    }
    if volume.image.is_some() && !kubelet.enables(Gate::ImageVolume) {
        let error = GATE_OFF.error(path!(field(), image), no_plugin(own, own));
        return Some(error.fix("Select nodes whose kubelet has ImageVolume on."));
    }
    let (key, name, field) = match persistent {
        Some(bound) => (removed_type!(bound.spec.as_ref()?, kubelet)?, bound.metadata.name.text(), field()),
        None => removed_type!(volume, kubelet).map(|key| (key, own.as_str(), field().key(key)))?,
    };
    let fix = format!("The kubelet has no {key} plugin. Use the storage's CSI driver.");
    Some(REMOVED.error(field, no_plugin(own, name)).fix(fix))
}

fn no_plugin(volume: &str, source: &str) -> String {
    format!(
        "Unable to attach or mount volumes: unmounted volumes=[{volume}], unattached volumes=[], failed to process \
         volumes=[{volume}]: failed to get Plugin from volumeSpec for volume {} err=no volume plugin matched",
        quote(source)
    )
}
