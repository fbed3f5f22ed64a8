//! The kinds of volume.

use crate::base::prelude::*;

/// The keys of the sources that a volume sets, in the order in which the API server looks at them.
pub(crate) fn sources(volume: &v1::Volume) -> impl Iterator<Item = &'static str> {
    let all = [
        ("emptyDir", volume.empty_dir.is_some()),
        ("hostPath", volume.host_path.is_some()),
        ("gitRepo", volume.git_repo.is_some()),
        ("gcePersistentDisk", volume.gce_persistent_disk.is_some()),
        ("awsElasticBlockStore", volume.aws_elastic_block_store.is_some()),
        ("secret", volume.secret.is_some()),
        ("nfs", volume.nfs.is_some()),
        ("iscsi", volume.iscsi.is_some()),
        ("glusterfs", volume.glusterfs.is_some()),
        ("flocker", volume.flocker.is_some()),
        ("persistentVolumeClaim", volume.persistent_volume_claim.is_some()),
        ("rbd", volume.rbd.is_some()),
        ("cinder", volume.cinder.is_some()),
        ("cephfs", volume.cephfs.is_some()),
        ("quobyte", volume.quobyte.is_some()),
        ("downwardAPI", volume.downward_api.is_some()),
        ("fc", volume.fc.is_some()),
        ("flexVolume", volume.flex_volume.is_some()),
        ("configMap", volume.config_map.is_some()),
        ("azureFile", volume.azure_file.is_some()),
        ("vsphereVolume", volume.vsphere_volume.is_some()),
        ("photonPersistentDisk", volume.photon_persistent_disk.is_some()),
        ("portworxVolume", volume.portworx_volume.is_some()),
        ("azureDisk", volume.azure_disk.is_some()),
        ("storageos", volume.storageos.is_some()),
        ("projected", volume.projected.is_some()),
        ("scaleIO", volume.scale_io.is_some()),
        ("csi", volume.csi.is_some()),
        ("ephemeral", volume.ephemeral.is_some()),
        ("image", volume.image.is_some()),
    ];
    all.into_iter().filter(|(_, is_set)| *is_set).map(|(key, _)| key)
}

/// The parts of a projected volume. Other volumes have none.
pub(crate) fn projections(volume: &v1::Volume) -> &[v1::VolumeProjection] {
    volume.projected.as_ref().map_or(&[], |projected| projected.sources.items())
}

/// Whether the kubelet writes the volume's files from API objects.
pub(crate) fn is_from_api(volume: &v1::Volume) -> bool {
    volume.config_map.is_some()
        || volume.secret.is_some()
        || volume.downward_api.is_some()
        || volume.projected.is_some()
}

/// Whether the volume is read-only whatever its mount says.
pub(crate) fn is_read_only(volume: &v1::Volume) -> bool {
    is_from_api(volume)
        || volume.image.is_some()
        || volume.persistent_volume_claim.as_ref().is_some_and(|it| it.read_only.on())
        || volume.nfs.as_ref().is_some_and(|it| it.read_only.on())
        || volume.csi.as_ref().is_some_and(|it| it.read_only.on())
}
