//! A node under pressure, or shutting down, turns new pods away.

use crate::base::prelude::*;
use crate::cluster::nodes::kinds::Taint;
use crate::cluster::placement::taints::tolerates;
use crate::model::pod::resources::{self, Qos};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static PRESSURE: Rule = Rule {
    id: "node-pressure",
    source: Source::Kubelet,
    summary: "The node that the pod names is under memory, disk or PID pressure.",
    help: "
        A node that is short of memory, disk or process IDs turns new pods away with the reason Evicted. Critical pods
        are let in. Under memory pressure alone, so is any pod with a request. Relieve the node, or remove `nodeName` so
        that the scheduler avoids it.
    ",
    example: Example::pod(
        "
        nodeName: n1  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {conditions: [{type: DiskPressure, status: 'True'}]}
        "),
    upstream: Some("kubernetes/pkg/kubelet/eviction/eviction_manager.go: managerImpl.Admit"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static SHUTDOWN: Rule = Rule {
    id: "node-shutdown",
    source: Source::Kubelet,
    summary: "The node that the pod names is shutting down.",
    help: "
        During a graceful shutdown the kubelet stops its pods, and fails every new one with the reason NodeShutdown. The
        scheduler avoids such a node, but a pod with `nodeName` goes there all the same. Remove `nodeName`, or name
        another node.
    ",
    example: Example::pod(
        "
        nodeName: n1  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: 'False', message: node is shutting down}]}
        "),
    upstream: Some("kubernetes/pkg/kubelet/nodeshutdown/nodeshutdown_manager_linux.go: managerImpl.Admit"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    let (pod, conditions) = (sync.pod, &sync.node.member.pressure);
    // A running pod is only admitted again by a kubelet that has just started and has measured nothing yet.
    if conditions.is_empty() || pod.is_critical() || pod.is_running() {
        return;
    }
    let only_memory = *conditions == ["MemoryPressure"];
    let taint =
        Taint { key: "node.kubernetes.io/memory-pressure".into(), value: String::new(), effect: "NoSchedule".into() };
    if only_memory && (resources::qos(pod, &sync.node.kubelet) != Qos::BestEffort || tolerates(pod, &taint)) {
        return;
    }
    let fix = if only_memory {
        "Give the pod a CPU or memory request, or remove nodeName so that the scheduler avoids this node."
    } else {
        "Relieve the node, or remove nodeName so that the scheduler avoids it. A toleration does not help."
    };
    let message = format!("The node had condition: [{}]. ", conditions.join(" "));
    sync.reject(PRESSURE.error(path!(spec.nodeName), message).reason("Evicted").fix(fix));
}

pub(super) fn check_shutdown(sync: &mut PodSync) {
    if sync.node.member.is_shutting_down && !sync.pod.is_running() {
        let finding = SHUTDOWN.error(path!(spec.nodeName), "Pod was rejected as the node is shutting down.");
        sync.reject(finding.reason("NodeShutdown").fix("Remove nodeName, or name another node."));
    }
}
