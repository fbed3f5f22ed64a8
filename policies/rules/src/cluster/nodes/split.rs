//! Splits a described node into what like nodes share and what is its own.

use core::mem::take;
use core::net::IpAddr;

use super::kinds::{Condition, Facts, KubeletConfig, NodeObject, Os, Taint};
use super::node::{Machine, Member};
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::placement::HOSTNAME_LABEL;
use crate::model::pod::{ARCH_LABEL, OS_LABEL};
use crate::model::versions::{KubeComponent, Version};

const PRESSURE: [&str; 3] = ["MemoryPressure", "DiskPressure", "PIDPressure"];
const SHUTDOWN: &str = "node is shutting down";

/// Taints that controllers put on a node while it starts, drains or ails.
const PASSING_TAINTS: &[&str] = &[
    "DeletionCandidateOfClusterAutoscaler",
    "ToBeDeletedByClusterAutoscaler",
    "karpenter.sh/disrupted",
    "karpenter.sh/unregistered",
    "node.cloudprovider.kubernetes.io/shutdown",
    "node.cloudprovider.kubernetes.io/uninitialized",
    "node.kubernetes.io/disk-pressure",
    "node.kubernetes.io/memory-pressure",
    "node.kubernetes.io/network-unavailable",
    "node.kubernetes.io/not-ready",
    "node.kubernetes.io/out-of-service",
    "node.kubernetes.io/pid-pressure",
    "node.kubernetes.io/unreachable",
    "node.kubernetes.io/unschedulable",
];

fn is_passing(taint: &Taint) -> bool {
    PASSING_TAINTS.contains(&taint.key.as_str()) || taint.key.ends_with("/agent-not-ready")
}

/// Keeps only the conditions that admission reads, and nothing of them that changes by itself.
pub(in crate::cluster) fn trim_conditions(conditions: &mut Vec<Condition>) {
    conditions.retain_mut(|condition| {
        let shutting_down = condition.r#type == "Ready" && condition.message.contains(SHUTDOWN);
        condition.message = if shutting_down { SHUTDOWN.into() } else { String::new() };
        shutting_down || (condition.status == "True" && PRESSURE.contains(&condition.r#type.as_str()))
    });
}

/// Splits a node into what it shares and what is its own.
///
/// `config` is the configuration of nodes that have none of their own.
pub(in crate::cluster) fn split(
    mut object: NodeObject,
    mut facts: Facts,
    config: Option<&KubeletConfig>,
    version: Version,
) -> (Machine, Member) {
    let member = take_member(&mut object, &mut facts);
    share_streaming_host(&mut facts, &member);
    let os = correct_labels(&mut object, &facts);
    if let (None, Some(_), Some(file)) = (&facts.kubelet_file_keys, &facts.kubelet, config) {
        facts.kubelet_file_keys = file.keys_as_a_file();
    }
    let given = facts.kubelet.take().or_else(|| config.cloned());
    let config_is_known = given.is_some();
    let config = given.unwrap_or_else(|| KubeletConfig {
        cluster_dns: vec!["10.96.0.10".into()],
        cluster_domain: "cluster.local".into(),
        ..KubeletConfig::default()
    });
    let version = Version::parse(&object.status.node_info.kubelet_version).unwrap_or(version);
    let mut settings = config.feature_gates.clone();
    facts.feature_gates = KubeComponent::new(version, settings.clone()).departures(&facts.feature_gates);
    settings.extend(facts.feature_gates.clone());
    let kubelet = KubeComponent::new(version, settings);
    let (may_allow_cgroup_v1, has_any_labels, is_stock, choices) = Default::default();
    (
        Machine {
            os,
            kubelet,
            object,
            config,
            config_is_known,
            may_allow_cgroup_v1,
            facts,
            has_any_labels,
            is_stock,
            choices,
        },
        member,
    )
}

fn take_member(object: &mut NodeObject, facts: &mut Facts) -> Member {
    let name = take(&mut object.metadata.name);
    let hostname = object.metadata.labels.get(HOSTNAME_LABEL).cloned();
    // A short name such as `worker` may also be the value of a label that many nodes share.
    let is_distinctive = |value: &str| value.contains(|c: char| c.is_ascii_digit()) && value.len() > 3;
    let is_own = |(key, value): &(String, String)| {
        key == HOSTNAME_LABEL || ((*value == name || Some(value) == hostname.as_ref()) && is_distinctive(value))
    };
    let (labels, shared) = take(&mut object.metadata.labels).into_iter().partition(is_own);
    object.metadata.labels = shared;
    let (taints, mut lasting): (Vec<_>, Vec<_>) = take(&mut object.spec.taints).into_iter().partition(is_passing);
    lasting.sort_by(|a, b| (&a.key, &a.effect).cmp(&(&b.key, &b.effect)));
    object.spec.taints = lasting;

    let status = &mut object.status;
    status.runtime_handlers.iter_mut().for_each(|handlers| handlers.sort_by(|a, b| a.name.cmp(&b.name)));
    let mut conditions = take(&mut status.conditions);
    trim_conditions(&mut conditions);
    let capacity = status.capacity.take();
    Member {
        name,
        labels,
        taints,
        pressure: PRESSURE.into_iter().filter(|kind| conditions.iter().any(|held| held.r#type == *kind)).collect(),
        is_shutting_down: conditions.iter().any(|held| held.r#type == "Ready"),
        addresses: take(&mut status.addresses),
        allocatable: quantity::amounts(&status.allocatable.take().or_else(|| capacity.clone())),
        capacity: quantity::amounts(&capacity),
        node_ips: take(&mut facts.node_ips),
        sandbox_ips: facts.sandbox_ips.take(),
        hosts_file: facts.hosts_file.take(),
        used_user_namespaces: take(&mut facts.used_user_namespaces),
    }
}

/// Blanks a streaming host that is the node's own address, so that like nodes have the same one.
fn share_streaming_host(facts: &mut Facts, member: &Member) {
    let Some(host) = facts.runtime.as_mut().and_then(|runtime| runtime.streaming_host.as_mut()) else { return };
    let mut own = member.node_ips.iter().chain(member.addresses.iter().map(|address| &address.address));
    let bare = host.trim_matches(['[', ']']);
    if own.any(|address| address == bare) && !bare.parse().is_ok_and(|address: IpAddr| address.is_loopback()) {
        host.clear();
    }
}

/// Sets the OS and architecture labels to the kubelet binary's, as the kubelet does whatever anyone sets them to.
fn correct_labels(object: &mut NodeObject, facts: &Facts) -> Os {
    let (info, labels) = (&object.status.node_info, &mut object.metadata.labels);
    let labelled = labels.get(OS_LABEL).and_then(|name| Os::named(name));
    let os = Os::named(&info.operating_system).or(facts.os).or(labelled).unwrap_or_default();
    labels.insert(OS_LABEL.into(), os.name().into());
    if let Some(architecture) = [&info.architecture, &facts.arch].into_iter().find(|name| !name.is_empty()) {
        labels.insert(ARCH_LABEL.into(), architecture.clone());
    }
    os
}
