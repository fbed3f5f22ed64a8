//! The CPU, memory and topology managers decide from state that only the node has.

use crate::base::prelude::*;
use crate::cluster::{Node, facts};
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{Pod, Slot};
use crate::model::versions::Gate;
use crate::model::{Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static UNDECIDED: Rule = Rule {
    id: "resource-manager",
    source: Source::Kubelet,
    summary: "A configured CPU, memory or topology manager could refuse the pod, and only the node can tell.",
    ..Rule::UNDESCRIBED
};

fn has_managers(node: Node) -> bool {
    !node.is_windows() || node.kubelet.enables(Gate::WindowsCPUAndMemoryAffinity)
}

/// The managers pin only Guaranteed pods, and leave those with pod-level resources alone.
fn is_pinnable(pod: &Pod, node: Node) -> bool {
    let is_pod_level = resources::sets_pod_level(resources::pod_level(pod, &node.kubelet));
    has_managers(node)
        && resources::qos(pod, &node.kubelet) == Qos::Guaranteed
        && (!is_pod_level || node.kubelet.enables(Gate::PodLevelResourceManagers))
}

pub(crate) fn gets_exclusive_cpus(pod: &Pod, slot: Slot, node: Node) -> bool {
    node.config.cpu_manager_policy == "static"
        && Side::Requests.amount(&slot.resources, "cpu").is_some_and(|cpu| cpu > 0 && cpu % 1000 == 0)
        && is_pinnable(pod, node)
}

pub(super) fn check(trial: &mut Trial) {
    let (pod, node) = (trial.pod, trial.node);
    // A restarted kubelet reads a running pod's assignments back from its checkpoints.
    if pod.is_running() {
        return;
    }
    let aligns = matches!(node.config.topology_manager_policy.as_str(), "restricted" | "single-numa-node");
    let doubt = |slot: Slot| {
        let wants_device = || Side::Limits.of(&slot.resources).entries().any(|(name, _)| resources::is_extended(name));
        if gets_exclusive_cpus(pod, slot, node) {
            Some("the static CPU manager must find exclusive CPUs")
        } else if node.config.memory_manager_policy == "Static" && is_pinnable(pod, node) {
            Some("the static memory manager must find room on a NUMA node")
        } else {
            (aligns && has_managers(node) && wants_device()).then_some("the topology manager must align devices")
        }
    };
    if let Some((slot, doubt)) = pod.containers().find_map(|slot| Some((slot, doubt(slot)?))) {
        let message = format!("{doubt} for container {}, or the pod is rejected", slot.name);
        trial.add(UNDECIDED.unknown(&facts::RESOURCE_MANAGERS, slot.field("resources"), message));
    }
}
