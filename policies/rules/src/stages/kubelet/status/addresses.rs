//! The pod's and the host's addresses.

use super::cri::Sandbox;
use super::inputs::SyncInputs;
use super::view::list;
use crate::base::ip;
use crate::base::prelude::*;
use crate::cluster::addresses as ips;

pub(super) fn of_status(status: &v1::PodStatus) -> Vec<String> {
    let listed: Vec<_> = status.pod_ips.items().iter().map(|address| address.ip.clone()).collect();
    if listed.is_empty() { status.pod_ip.given().map(String::from).into_iter().collect() } else { listed }
}

pub(super) fn set_pod_ips(status: &mut v1::PodStatus, addresses: Vec<String>) {
    status.pod_ip = addresses.first().cloned();
    status.pod_ips = list(addresses.into_iter().map(|ip| v1::PodIP { ip }).collect());
}

pub(super) fn is_v6(address: &str) -> bool {
    ip::parse(address).is_some_and(|ip| ip.is_ipv6())
}

/// What the runtime reports, in its order.
pub(super) fn reported(inputs: &SyncInputs) -> Vec<String> {
    inputs.runtime.sandbox().map(Sandbox::addresses).unwrap_or_default()
}

pub(super) fn apply(inputs: &SyncInputs, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    let SyncInputs { runtime, node, .. } = inputs;
    let host_network = inputs.pod.spec.host_network.on();
    // The kubelet remembers a stopped pod's addresses until the runtime forgets the pod altogether.
    let remembers = !runtime.is_empty() && !runtime.sandboxes.iter().any(Sandbox::is_ready) && !host_network;
    let mut pod_ips = if remembers { of_status(old) } else { ips::sorted(&reported(inputs), *node) };
    if remembers && pod_ips.is_empty() && !runtime.containers.is_empty() {
        pod_ips = ips::sorted(node.member.sandbox_ips.items(), *node);
    }
    let mut host_ips = ips::of_host(*node);
    // Where nobody described the node's addresses, the last status is the only witness.
    if node.member.addresses.is_empty() {
        host_ips = old.host_ips.items().iter().map(|address| address.ip.clone()).collect();
        if host_ips.is_empty() {
            host_ips.extend(old.host_ip.clone());
        }
    }
    let was_dual_stack = old.pod_ips.items().len() > 1;
    if was_dual_stack
        && node.member.node_ips.is_empty()
        && let Some(primary) = old.pod_ip.given()
    {
        pod_ips.sort_by_key(|address| is_v6(address) != is_v6(primary));
    }
    if host_network {
        if pod_ips.is_empty() {
            pod_ips.extend(host_ips.first().cloned());
        }
        if let ([only], [_, second]) = (pod_ips.as_slice(), host_ips.as_slice())
            && is_v6(only) != is_v6(second)
        {
            pod_ips.push(second.clone());
        }
    }
    set_pod_ips(new, pod_ips);
    new.host_ip = host_ips.first().cloned();
    new.host_ips = list(host_ips.into_iter().map(|ip| v1::HostIP { ip }).collect());
}
