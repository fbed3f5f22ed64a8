//! The pods that a node already holds, cut down to what admission reads.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts};
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, GateSettings, KubeComponent, NEWEST_MINOR, OLDEST_MINOR, Version, VersionChange};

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
    fn new(pod: &Pod, kubelet: &KubeComponent) -> Self {
        let requests = resources::peak(pod, |container| held_by(container, pod, kubelet));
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
pub(in crate::cluster) struct Extremes {
    oldest: KubeComponent,
    newest: KubeComponent,
}

impl Default for Extremes {
    fn default() -> Self {
        let component = |minor| KubeComponent::new(Version { minor, patch: None }, GateSettings::new());
        Self { oldest: component(OLDEST_MINOR), newest: component(NEWEST_MINOR) }
    }
}

/// A pod whose node may come later in the input. Most count the same on every kubelet, and need not be kept.
pub(in crate::cluster) struct PendingResident {
    on_newest: Resident,
    pod: Option<Box<Pod>>,
}

impl PendingResident {
    pub fn new(pod: Pod, kubelets: &Extremes) -> Self {
        let on_newest = Resident::new(&pod, &kubelets.newest);
        let depends_on_kubelet = on_newest != Resident::new(&pod, &kubelets.oldest);
        Self { on_newest, pod: depends_on_kubelet.then(|| Box::new(pod)) }
    }

    pub fn settle(self, kubelet: &KubeComponent) -> Resident {
        self.pod.map_or(self.on_newest, |pod| Resident::new(&pod, kubelet))
    }
}

/// The ports that this kubelet reserves on the host for the pod.
pub(crate) fn host_ports<'a>(
    pod: &'a Pod,
    kubelet: &KubeComponent,
) -> impl Iterator<Item = (ContainerRef<'a>, usize, &'a v1::ContainerPort)> + use<'a> {
    let sidecars_count = kubelet.has(VersionChange::SidecarHostPortsConflict);
    pod.containers()
        .filter(move |container| !container.is_init || (sidecars_count && container.is_sidecar()))
        .flat_map(|container| {
            container.spec.ports.items().iter().enumerate().map(move |(index, port)| (container, index, port))
        })
        .filter(|(_, _, port)| port.host_port.is_some_and(|number| number > 0))
}

/// Whether two host ports conflict. Addresses are compared as text, and `::` is not a wildcard.
pub(crate) fn ports_conflict(a: &v1::ContainerPort, b: &v1::ContainerPort) -> bool {
    const ANY_ADDRESS: &str = "0.0.0.0";
    let [ours, theirs] = [a, b].map(|port| port.host_ip.given().unwrap_or(ANY_ADDRESS));
    let addresses_overlap = ours == theirs || ours == ANY_ADDRESS || theirs == ANY_ADDRESS;
    a.host_port == b.host_port && a.protocol == b.protocol && addresses_overlap
}

/// What a container holds. During a resize that is the larger of its old and new requests.
fn held_by(container: ContainerRef, pod: &Pod, kubelet: &KubeComponent) -> Amounts {
    let mut held = quantity::amounts(Side::Requests.of(&container.resources));
    let statuses = if container.is_init { &pod.status.init_container_statuses } else { &pod.status.container_statuses };
    let status = statuses.items().iter().find(|status| status.name == container.name && status.resources.is_some());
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

fn reclaimable(pod: &Pod, kubelet: &KubeComponent) -> Amounts {
    let requests = |container: ContainerRef| quantity::amounts(Side::Requests.of(&container.resources));
    let mut containers = Amounts::new();
    pod.regular_containers().for_each(|container| resources::add(&mut containers, requests(container)));
    pod.containers()
        .filter(|container| container.is_init)
        .for_each(|container| resources::raise(&mut containers, requests(container)));
    let mut total = resources::with_pod_level(containers, pod, Side::Requests, kubelet);
    let mut overhead = quantity::amounts(&pod.spec.overhead);
    overhead.retain(|name, _| total.get(name).is_some_and(|amount| *amount != 0));
    resources::add(&mut total, overhead);
    total
}
