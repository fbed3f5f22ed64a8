//! A pod's total requests and limits, and its quality-of-service class.

use super::Pod;
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, Milli, Quantity, ResourceList};
use crate::model::versions::{Gate, KubeComponent};

/// One of the two lists in a `resources` block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Requests,
    Limits,
}

impl Side {
    pub fn of(self, resources: &Option<v1::ResourceRequirements>) -> &ResourceList {
        match (resources, self) {
            (None, _) => &None,
            (Some(resources), Self::Requests) => &resources.requests,
            (Some(resources), Self::Limits) => &resources.limits,
        }
    }

    pub fn amount(self, resources: &Option<v1::ResourceRequirements>, name: &str) -> Option<Milli> {
        self.of(resources).entry_of(name).map(quantity::milli)
    }

    pub fn name(self) -> &'static str {
        if self == Self::Requests { "requests" } else { "limits" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Qos {
    Guaranteed,
    Burstable,
    BestEffort,
}

impl Qos {
    pub fn name(self) -> &'static str {
        match self {
            Self::Guaranteed => "Guaranteed",
            Self::Burstable => "Burstable",
            Self::BestEffort => "BestEffort",
        }
    }
}

pub(crate) fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

pub(crate) fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}

/// Whether `spec.resources` can stand in for the containers' amounts of this resource.
pub(crate) fn is_pod_level(name: &str) -> bool {
    name == "cpu" || name == "memory" || is_huge_pages(name)
}

pub(crate) fn add(sum: &mut Amounts, more: Amounts) {
    for (name, amount) in more {
        *sum.entry(name).or_default() += amount;
    }
}

pub(crate) fn raise(peak: &mut Amounts, other: Amounts) {
    for (name, amount) in other {
        let highest = peak.entry(name).or_insert(amount);
        *highest = amount.max(*highest);
    }
}

/// The most that the containers hold at once. Sidecars run beside every container declared after them.
pub(crate) fn peak(pod: &Pod, amounts_of: impl Fn(super::ContainerRef) -> Amounts) -> Amounts {
    let (mut lasting, mut peak) = (Amounts::new(), Amounts::new());
    for container in pod.containers() {
        let mut own = amounts_of(container);
        if container.is_init && !container.is_sidecar() {
            add(&mut own, lasting.clone());
            raise(&mut peak, own);
        } else {
            add(&mut lasting, own);
        }
    }
    raise(&mut lasting, peak);
    lasting
}

pub(crate) fn of_containers(pod: &Pod, side: Side) -> Amounts {
    peak(pod, |container| quantity::amounts(side.of(&container.resources)))
}

/// The pod's `spec.resources`, if this version reads it.
pub(crate) fn pod_level<'a>(pod: &'a Pod, component: &KubeComponent) -> &'a Option<v1::ResourceRequirements> {
    if component.enables(Gate::PodLevelResources) { &pod.spec.resources } else { &None }
}

pub(crate) fn sets_pod_level(resources: &Option<v1::ResourceRequirements>) -> bool {
    [Side::Requests, Side::Limits].iter().any(|side| side.of(resources).entries().any(|(name, _)| is_pod_level(name)))
}

/// The containers' `amounts`, with pod-level ones in their place where there are any.
pub(crate) fn with_pod_level(mut amounts: Amounts, pod: &Pod, side: Side, component: &KubeComponent) -> Amounts {
    let own = side.of(pod_level(pod, component)).entries().filter(|(name, _)| is_pod_level(name));
    amounts.extend(own.map(|(name, quantity)| (name.clone(), quantity::milli(quantity))));
    amounts
}

/// The pod's requests or limits, without overhead.
pub(crate) fn total(pod: &Pod, side: Side, component: &KubeComponent) -> Amounts {
    with_pod_level(of_containers(pod, side), pod, side, component)
}

/// What the pod takes of a node, given what its `containers` request.
pub(crate) fn footprint(containers: Amounts, pod: &Pod, component: &KubeComponent) -> Amounts {
    let mut requests = with_pod_level(containers, pod, Side::Requests, component);
    add(&mut requests, quantity::amounts(&pod.spec.overhead));
    requests
}

/// One of the quantities that make up the pod's `total` of a resource. The API server writes the total in its style.
pub(crate) fn style_of<'a>(pod: &'a Pod, side: Side, name: &str, total: Milli) -> Option<&'a Quantity> {
    let init = pod.spec.init_containers.items().iter();
    let blocks =
        [&pod.spec.resources].into_iter().chain(pod.spec.containers.iter().chain(init).map(|it| &it.resources));
    let mut parts = blocks.filter_map(|block| side.of(block).entry_of(name)).chain(pod.spec.overhead.entry_of(name));
    let overhead = pod.spec.overhead.entry_of(name).map_or(0, quantity::milli);
    parts
        .clone()
        .find(|part| quantity::milli(part) == total - overhead)
        .or_else(|| parts.find(|part| quantity::milli(part) != 0))
}

/// The class that the API server stored, or else the one that the resources give.
pub(crate) fn qos(pod: &Pod, component: &KubeComponent) -> Qos {
    let stored = pod.status.qos_class.text();
    let class = [Qos::Guaranteed, Qos::Burstable, Qos::BestEffort].into_iter().find(|class| class.name() == stored);
    class.unwrap_or_else(|| compute_qos(pod, component))
}

pub(crate) fn compute_qos(pod: &Pod, component: &KubeComponent) -> Qos {
    let own = pod_level(pod, component);
    let decides =
        if component.enables(Gate::PodLevelResourcesFixKubeletQOSClass) { sets_pod_level(own) } else { own.is_some() };
    let blocks: Vec<_> =
        if decides { vec![own] } else { pod.containers().map(|container| &container.spec.resources).collect() };
    let (mut any, mut guaranteed) = (false, true);
    for name in ["cpu", "memory"] {
        let positive = |side: Side| blocks.iter().filter_map(move |block| side.amount(block, name)).filter(|n| *n > 0);
        let (requested, limited) = (positive(Side::Requests).sum::<Milli>(), positive(Side::Limits).sum::<Milli>());
        any |= requested > 0 || limited > 0;
        guaranteed &= requested == limited && positive(Side::Limits).count() == blocks.len();
    }
    match (any, guaranteed) {
        (false, _) => Qos::BestEffort,
        (true, true) => Qos::Guaranteed,
        (true, false) => Qos::Burstable,
    }
}
