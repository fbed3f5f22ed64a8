//! The CPU, memory and topology managers decide from state that only the node has.

use crate::base::prelude::*;
use crate::cluster::Node;
use crate::cluster::nodes::facts;
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNDECIDED: Rule = Rule {
    id: "resource-manager",
    source: Source::Kubelet,
    summary: "A configured CPU, memory or topology manager could refuse the pod, and only the node can tell.",
    help: "
        The static CPU and memory managers, and a strict topology manager, give a pod particular CPUs, NUMA nodes and
        devices. The scheduler does not see which are free, so the pod can fail with a reason such as
        TopologyAffinityError. That hangs on state that only the node has, so the answer is `unknown`. Try the pod
        there, then waive this rule.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            resources: {limits: {cpu: '2', memory: 1Gi}}  # wrong
            resources: {limits: {cpu: 1500m, memory: 1Gi}}  # right
        ",
    )
    .on_pool(
        "
        kubelet: {cpuManagerPolicy: static}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/cm/topologymanager/topology_manager.go: manager.Admit"),
    denial: Denial::Never,
    warning: Warning::Always,
};

fn has_managers(node: Node) -> bool {
    !node.is_windows() || node.kubelet.enables(Gate::WindowsCPUAndMemoryAffinity)
}

/// Whether a resource manager may pin the pod.
///
/// The managers pin only Guaranteed pods, and leave those with pod-level resources alone.
fn is_pinnable(pod: &Pod, node: Node) -> bool {
    let is_pod_level = resources::sets_pod_level(resources::pod_level(pod, &node.kubelet));
    has_managers(node)
        && resources::qos(pod, &node.kubelet) == Qos::Guaranteed
        && (!is_pod_level || node.kubelet.enables(Gate::PodLevelResourceManagers))
}

pub(crate) fn gets_exclusive_cpus(pod: &Pod, container: ContainerRef, node: Node) -> bool {
    node.config.cpu_manager_policy == "static"
        && Side::Requests.amount(&container.resources, "cpu").is_some_and(|cpu| cpu > 0 && cpu % 1000 == 0)
        && is_pinnable(pod, node)
}

pub(super) fn check(sync: &mut PodSync) {
    let (pod, node) = (sync.pod, sync.node);
    // A restarted kubelet reads a running pod's assignments back from its checkpoints.
    if pod.is_running() {
        return;
    }
    for container in pod.containers() {
        if let Some(task) = task_that_may_fail(pod, container, node) {
            let message = format!("{task} for container {}, or the pod is rejected", container.name);
            return sync.add(UNDECIDED.unknown(&facts::RESOURCE_MANAGERS, path!(container.path(), resources), message));
        }
    }
}

fn task_that_may_fail(pod: &Pod, container: ContainerRef, node: Node) -> Option<&'static str> {
    if gets_exclusive_cpus(pod, container, node) {
        return Some("the static CPU manager must find exclusive CPUs");
    }
    if node.config.memory_manager_policy == "Static" && is_pinnable(pod, node) {
        return Some("the static memory manager must find room on a NUMA node");
    }
    let aligns = matches!(node.config.topology_manager_policy.as_str(), "restricted" | "single-numa-node");
    let wants_device = || Side::Limits.of(&container.resources).entries().any(|(name, _)| resources::is_extended(name));
    if aligns && has_managers(node) && wants_device() {
        return Some("the topology manager must align devices");
    }
    None
}
