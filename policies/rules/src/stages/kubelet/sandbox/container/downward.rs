//! The downward API: a pod's own fields and resources as values.

use crate::base::ip;
use crate::base::prelude::*;
use crate::base::quantity::{self, counted, divide_up};
use crate::cluster::addresses as ips;
use crate::model::pod::resources::{self, Side};
use crate::model::pod::{ContainerRef, subscript};
use crate::model::versions::VersionChange;
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::cri;

/// Documentation addresses, for where nobody gave the real ones.
const PLACEHOLDER_POD_IP: &str = "198.51.100.1";
const PLACEHOLDER_HOST_IP: &str = "192.0.2.1";

fn host_ips(sync: &PodSync) -> Vec<String> {
    let known = ips::of_host(sync.node);
    if known.is_empty() { vec![PLACEHOLDER_HOST_IP.into()] } else { known }
}

/// The pod's addresses in the runtime's order.
pub(super) fn runtime_ips(sync: &PodSync) -> Vec<String> {
    if sync.pod.spec.host_network.on() {
        return host_ips(sync);
    }
    let addresses = match (sync.pod.status.pod_ips.items(), &sync.node.member.sandbox_ips) {
        ([], Some(assigned)) => assigned.clone(),
        ([], None) => vec![PLACEHOLDER_POD_IP.into()],
        (present, _) => present.iter().map(|address| address.ip.clone()).collect(),
    };
    if addresses.iter().all(|address| ip::parse(address).is_some()) { addresses } else { Vec::new() }
}

pub(super) fn field(sync: &PodSync, path: &str) -> String {
    let pod = sync.pod;
    let pod_ips = || ips::sorted(&runtime_ips(sync), sync.node);
    let first = |addresses: Vec<String>| addresses.into_iter().next().unwrap_or_default();
    match subscript(path).unwrap_or((path, "")) {
        ("metadata.labels", key) => pod.metadata.labels.entry_of(key).cloned().unwrap_or_default(),
        ("metadata.annotations", key) => cri::pod_annotations(sync).remove(key).unwrap_or_default(),
        ("metadata.name", _) => pod.name().into(),
        ("metadata.namespace", _) => pod.namespace().into(),
        ("metadata.uid", _) => pod.uid().into(),
        ("spec.nodeName" | "spec.host", _) => pod.spec.node_name.given().unwrap_or(&sync.node.member.name).into(),
        ("spec.serviceAccountName", _) => pod.spec.service_account_name.text().into(),
        ("status.hostIP", _) => first(host_ips(sync)),
        ("status.hostIPs", _) => host_ips(sync).join(","),
        ("status.podIP", _) => first(pod_ips()),
        ("status.podIPs", _) => pod_ips().join(","),
        _ => String::new(),
    }
}

/// The amount that a selector gives. `None` if the selector names a container that the pod lacks.
pub(super) fn resource(sync: &PodSync, container: ContainerRef, selector: &v1::ResourceFieldSelector) -> Option<i128> {
    let (pod, node) = (sync.pod, sync.node);
    let named = selector.container_name.given();
    let subject = named.map_or(Some(container), |name| pod.containers().find(|other| other.name == name))?;
    let (side, name) = selector.resource.split_once('.').unwrap_or_default();
    let side = if side == "limits" { Side::Limits } else { Side::Requests };
    let mut amount = side.amount(&subject.resources, name).unwrap_or_default();
    let has_fallback = side == Side::Limits && !resources::is_huge_pages(name) && !(named.is_some() && subject.is_init);
    if amount == 0 && has_fallback {
        let of_pod = Side::Limits.amount(resources::pod_level(pod, &node.kubelet), name);
        let of_pod = of_pod.filter(|limit| *limit != 0 && node.kubelet.has(VersionChange::PodLevelLimitsInDownwardApi));
        amount = of_pod.or(node.allocatable(name)).unwrap_or_else(|| node.capacity(name));
    }
    let divisor = selector.divisor.as_ref().map(quantity::milli).filter(|divisor| *divisor > 0).unwrap_or(1000);
    Some(divide_up(counted(name, amount), counted(name, divisor)))
}
