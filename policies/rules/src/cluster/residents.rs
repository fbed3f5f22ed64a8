//! The pods that a node already holds, cut down to what admission reads.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts};
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Gate, GateSettings, NEWEST_MINOR, OLDEST_MINOR, Release, Version};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Resident {
    pub namespace: String,
    pub name: String,
    pub created: Option<Time>,
    pub requests: Amounts,
    /// What preemption expects to gain from it, which overlooks that sidecars keep running.
    pub reclaimable: Amounts,
    pub host_ports: Vec<v1::ContainerPort>,
    pub qos: Qos,
    pub priority: Option<i32>,
    pub is_critical: bool,
}

impl Resident {
    fn new(pod: &Pod, kubelet: &Release) -> Self {
        let requests = resources::peak(pod, |slot| held_by(slot, pod, kubelet));
        Self {
            namespace: pod.namespace().into(),
            name: pod.name().into(),
            created: pod.metadata.creation_timestamp.clone(),
            requests: resources::footprint(requests, pod, kubelet),
            reclaimable: reclaimable(pod, kubelet),
            host_ports: host_ports(pod, kubelet).map(|(_, _, port)| port.clone()).collect(),
            qos: resources::qos(pod, kubelet),
            priority: pod.spec.priority,
            is_critical: pod.is_critical(),
        }
    }
}

/// The oldest and the newest kubelet that podfate knows.
pub(super) struct Extremes {
    oldest: Release,
    newest: Release,
}

impl Default for Extremes {
    fn default() -> Self {
        let release = |minor| Release::new(Version { minor, patch: None }, GateSettings::new());
        Self { oldest: release(OLDEST_MINOR), newest: release(NEWEST_MINOR) }
    }
}

/// A pod whose node may come later in the input. Most count the same on every kubelet, and need not be kept.
pub(super) struct Arrival {
    on_newest: Resident,
    pod: Option<Box<Pod>>,
}

impl Arrival {
    pub fn new(pod: Pod, kubelets: &Extremes) -> Self {
        let on_newest = Resident::new(&pod, &kubelets.newest);
        let depends_on_kubelet = on_newest != Resident::new(&pod, &kubelets.oldest);
        Self { on_newest, pod: depends_on_kubelet.then(|| Box::new(pod)) }
    }

    pub fn settle(self, kubelet: &Release) -> Resident {
        self.pod.map_or(self.on_newest, |pod| Resident::new(&pod, kubelet))
    }
}

/// The ports that this kubelet reserves on the host for the pod.
pub(crate) fn host_ports<'a>(
    pod: &'a Pod,
    kubelet: &Release,
) -> impl Iterator<Item = (Slot<'a>, usize, &'a v1::ContainerPort)> + use<'a> {
    let sidecars_count = kubelet.has(Change::SidecarHostPortsConflict);
    pod.containers()
        .filter(move |slot| !slot.is_init || (sidecars_count && slot.is_sidecar()))
        .flat_map(|slot| slot.container.ports.items().iter().enumerate().map(move |(index, port)| (slot, index, port)))
        .filter(|(_, _, port)| port.host_port.is_some_and(|number| number > 0))
}

/// During a resize a container holds the larger of its old and new requests.
fn held_by(slot: Slot, pod: &Pod, kubelet: &Release) -> Amounts {
    let mut held = quantity::amounts(Side::Requests.of(&slot.resources));
    let statuses = if slot.is_init { &pod.status.init_container_statuses } else { &pod.status.container_statuses };
    let status = statuses.items().iter().find(|status| status.name == slot.name && status.resources.is_some());
    if let Some(status) = status
        && kubelet.enables(Gate::InPlacePodVerticalScaling)
    {
        let is_infeasible = |c: &v1::PodCondition| c.type_ == "PodResizePending" && c.reason.text() == "Infeasible";
        if pod.status.conditions.items().iter().any(is_infeasible) {
            held.clear();
        }
        resources::raise(&mut held, quantity::amounts(Side::Requests.of(&status.resources)));
        resources::raise(&mut held, quantity::amounts(&status.allocated_resources));
    }
    held
}

fn reclaimable(pod: &Pod, kubelet: &Release) -> Amounts {
    let requests = |slot: Slot| quantity::amounts(Side::Requests.of(&slot.resources));
    let mut containers = Amounts::new();
    pod.regular_containers().for_each(|slot| resources::add(&mut containers, requests(slot)));
    pod.containers().filter(|slot| slot.is_init).for_each(|slot| resources::raise(&mut containers, requests(slot)));
    let mut total = resources::with_pod_level(containers, pod, Side::Requests, kubelet);
    let mut overhead = quantity::amounts(&pod.spec.overhead);
    overhead.retain(|name, _| total.get(name).is_some_and(|amount| *amount != 0));
    resources::add(&mut total, overhead);
    total
}
