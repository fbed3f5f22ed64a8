//! Volumes that the kubelet has no plugin for, and those that it makes from the pod alone.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::Pod;
use crate::model::pod::resources::Side;
use crate::model::versions::{Change, Gate, Release};
use crate::model::{Denial, Finding, Rule, Source};

pub(crate) static REMOVED: Rule = Rule {
    id: "volume-type-removed",
    source: Source::Kubelet,
    summary: "The API server still takes this type of volume, but the kubelet no longer has its plugin.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

/// The type's key if its plugin is gone. Volumes and PersistentVolumes share these fields' names.
macro_rules! removed_type {
    ($source:expr, $kubelet:expr) => {
        [
            ("cephfs", $source.cephfs.is_some(), Change::CephPluginsRemoved),
            ("rbd", $source.rbd.is_some(), Change::CephPluginsRemoved),
            ("glusterfs", $source.glusterfs.is_some(), Change::GlusterPluginRemoved),
            ("flocker", $source.flocker.is_some(), Change::OldPluginsRemoved),
            ("photonPersistentDisk", $source.photon_persistent_disk.is_some(), Change::OldPluginsRemoved),
            ("quobyte", $source.quobyte.is_some(), Change::OldPluginsRemoved),
            ("scaleIO", $source.scale_io.is_some(), Change::OldPluginsRemoved),
            ("storageos", $source.storageos.is_some(), Change::OldPluginsRemoved),
        ]
        .into_iter()
        .find_map(|(key, is_set, change)| (is_set && $kubelet.has(change)).then_some(key))
    };
}

/// `persistent` is what the volume's claim is bound to, if that is known.
pub(super) fn removed(
    volume: &v1::Volume,
    persistent: Option<&v1::PersistentVolume>,
    kubelet: &Release,
    field: &dyn Fn() -> String,
) -> Option<Finding> {
    let own = &volume.name;
    if volume.git_repo.is_some() && kubelet.has(Change::GitRepoIsGated) && !kubelet.enables(Gate::GitRepoVolumeDriver) {
        let message = format!(
            "MountVolume.SetUp failed for volume {} : git-repo volume plugin has been disabled; if necessary, it may \
             be re-enabled by enabling the feature-gate `GitRepoVolumeDriver`",
            quote(own)
        );
        let fix = "Clone the repository into an emptyDir from an init container.";
        return Some(REMOVED.error(field() + ".gitRepo", message).fix(fix));
    }
    let (key, name, field) = match persistent {
        Some(bound) => (removed_type!(bound.spec.as_ref()?, kubelet)?, bound.metadata.name.text(), field()),
        None => removed_type!(volume, kubelet).map(|key| (key, own.as_str(), format!("{}.{key}", field())))?,
    };
    let message = format!(
        "Unable to attach or mount volumes: unmounted volumes=[{own}], unattached volumes=[], failed to process \
         volumes=[{own}]: failed to get Plugin from volumeSpec for volume {} err=no volume plugin matched",
        quote(name)
    );
    Some(REMOVED.error(field, message).fix(format!("The kubelet has no {key} plugin. Use the storage's CSI driver.")))
}

pub(super) fn empty_dir_error(pod: &Pod, medium: &str) -> Option<String> {
    let wanted = match medium {
        "" | "Memory" => return None,
        "HugePages" => None,
        _ => match medium.strip_prefix("HugePages-") {
            Some(size) => Some(quantity::parse(size)),
            None => return Some(format!("unknown storage medium {}", quote(medium))),
        },
    };
    let resources = pod.containers().map(|slot| &slot.container.resources).chain([&pod.spec.resources]);
    let names = resources.flat_map(|resources| Side::Requests.of(resources).iter().flat_map(BTreeMap::keys));
    let sizes: BTreeSet<_> = names.filter_map(|name| quantity::parse(name.strip_prefix("hugepages-")?)).collect();
    match wanted {
        None if sizes.len() > 1 => {
            Some(format!("medium: {medium} can't be used if container requests multiple huge page sizes"))
        }
        None if sizes.len() == 1 => None,
        Some(Some(size)) if sizes.contains(&size) => None,
        _ => Some(format!(
            "medium {medium}: hugePages storage requested, but there is no resource request for huge pages"
        )),
    }
}

pub(super) fn downward_errors(pod: &Pod, files: &Option<Vec<v1::DownwardAPIVolumeFile>>) -> Vec<String> {
    let names = files.items().iter().filter_map(|file| file.resource_field_ref.as_ref()?.container_name.given());
    let missing = names.filter(|name| pod.containers().all(|slot| slot.name != *name));
    missing.map(|name| format!("container {name} not found")).collect()
}
