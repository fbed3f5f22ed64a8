//! The IDs that a kubelet gives to user namespaces.

use super::kinds::IdRange;
use crate::cluster::Machine;
use crate::model::versions::VersionChange;

pub(crate) const ID_SPACE: u64 = 1 << 32;
pub(crate) const DEFAULT_LENGTH: u64 = 1 << 16;

pub(crate) fn ids_per_pod(machine: &Machine) -> u64 {
    if !machine.kubelet.has(VersionChange::IdsPerPodIsHonoured) {
        return DEFAULT_LENGTH;
    }
    let configured = machine.config.user_namespaces.ids_per_pod;
    configured.filter(|length| (DEFAULT_LENGTH..ID_SPACE).contains(length)).unwrap_or(DEFAULT_LENGTH)
}

/// The range of a node that has no `kubelet` user.
pub(crate) fn default_range(machine: &Machine) -> IdRange {
    let (length, reserved) =
        (ids_per_pod(machine), if machine.kubelet.has(VersionChange::IdRangesFixed) { 2 } else { 1 });
    IdRange { first: length, count: ID_SPACE.saturating_sub(reserved * length) }
}
