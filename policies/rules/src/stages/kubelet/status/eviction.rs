//! The two ways in which the kubelet fails a pod for what the pod itself did: its deadline, and its storage limits.

use super::inputs::SyncInputs;
use super::phase::PhaseDecision;
use super::resources;
use super::view::FAILED;
use crate::base::prelude::*;
use crate::base::quantity::{self, Milli, Quantity};
use crate::model::pod::ContainerRef;
use crate::model::pod::resources::Side;

const STORAGE: &str = "ephemeral-storage";

#[derive(Clone, Debug)]
pub(super) struct Eviction {
    pub reason: &'static str,
    pub message: String,
    pub decision: PhaseDecision,
}

impl Eviction {
    pub fn apply(&self, status: &mut v1::PodStatus) {
        status.phase = Some(FAILED.into());
        status.reason = Some(self.reason.into());
        status.message = Some(self.message.clone());
    }
}

pub(super) fn for_deadline(inputs: &SyncInputs, old: &v1::PodStatus) -> Option<Eviction> {
    let allowed = inputs.pod.spec.active_deadline_seconds?;
    let active = inputs.now - old.start_time.as_ref()?.0.as_second();
    (active >= allowed).then(|| Eviction {
        reason: "DeadlineExceeded",
        message: "Pod was active on the node longer than the specified deadline".into(),
        decision: PhaseDecision::new(
            FAILED,
            path!(spec.activeDeadlineSeconds),
            format!("the pod started {active} s ago, and its deadline is {allowed} s"),
        ),
    })
}

/// Finds a storage limit that evicts the pod.
///
/// Volumes' limits are checked first, then the pod's, then each regular container's.
pub(super) fn for_storage(inputs: &SyncInputs) -> Option<Eviction> {
    let SyncInputs { pod, runtime, .. } = inputs;
    if pod.is_critical() || inputs.node.config.local_storage_capacity_isolation == Some(false) {
        return None;
    }
    let exceeds = |used: Milli, limit: &Quantity, field: FieldPath, what: &str, message: String| {
        let why = format!("{what} uses {used} bytes of storage, and its limit is {}", limit.0);
        let eviction = Eviction { reason: "Evicted", message, decision: PhaseDecision::new(FAILED, field, why) };
        (used * 1000 > quantity::milli(limit)).then_some(eviction)
    };
    let used = |usage: &BTreeMap<String, u64>, name: &str| usage.get(name).map_or(0, |bytes| Milli::from(*bytes));
    let is_set = |limit: &&Quantity| quantity::milli(limit) > 0;

    let of_volume = |(index, volume): (usize, &v1::Volume)| {
        let (name, limit) = (&volume.name, volume.empty_dir.as_ref()?.size_limit.as_ref().filter(is_set)?);
        let message = format!("Usage of EmptyDir volume \"{name}\" exceeds the limit \"{}\". ", limit.0);
        let field = path!(spec.volumes[index].emptyDir.sizeLimit);
        exceeds(used(&runtime.volume_usage, name), limit, field, &format!("volume \"{name}\""), message)
    };
    let of_pod = || {
        let on_disk = |volume: &&v1::Volume| volume.empty_dir.as_ref().is_some_and(|dir| dir.medium.given().is_none());
        let volumes =
            pod.spec.volumes.items().iter().filter(on_disk).map(|volume| used(&runtime.volume_usage, &volume.name));
        let total = runtime.disk_usage.values().map(|bytes| Milli::from(*bytes)).chain(volumes).sum();
        let (limit, field) = pod_limit(inputs)?;
        let message = format!("Pod ephemeral local storage usage exceeds the total limit of containers {}. ", limit.0);
        exceeds(total, &limit, field, "the pod", message)
    };
    let of_container = |container: ContainerRef| {
        let (name, limit) = (&container.name, Side::Limits.of(&container.resources).entry_of(STORAGE).filter(is_set)?);
        let message = format!("Container {name} exceeded its local ephemeral storage limit \"{}\". ", limit.0);
        let field = path!(container.path(), resources.limits[STORAGE]);
        exceeds(used(&runtime.disk_usage, name), limit, field, &format!("container \"{name}\""), message)
    };
    let volume = pod.spec.volumes.items().iter().enumerate().find_map(of_volume);
    volume.or_else(of_pod).or_else(|| pod.regular_containers().find_map(of_container))
}

/// The sum of the containers' limits, spelt like the first of them, and that one's field.
fn pod_limit(inputs: &SyncInputs) -> Option<(Quantity, FieldPath)> {
    let total = *resources::pod_limits(inputs).get(STORAGE)?;
    let mut containers = inputs.pod.regular_containers().chain(inputs.pod.containers());
    let (container, first) = containers
        .find_map(|container| Some((container, Side::Limits.of(&container.spec.resources).entry_of(STORAGE)?)))?;
    let limit =
        if quantity::milli(first) == total { first.clone() } else { resources::spell(first.0.ends_with('i'), total) };
    Some((limit, path!(container.path(), resources.limits[STORAGE])))
}
