//! A critical pod that does not fit evicts others, the least protected first.

use crate::base::prelude::*;
use crate::base::quantity::counted;
use crate::cluster::nodes::residents::Resident;
use crate::cluster::placement::room::{Shortage, request_field};
use crate::model::pod::resources::Qos;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static PREEMPTS: Rule = Rule {
    id: "preempts-pods",
    source: Source::Kubelet,
    summary: "A critical pod is admitted only after the kubelet evicts other pods.",
    help: "
        When a critical pod does not fit its node, the kubelet evicts other pods to make room: BestEffort ones first,
        then Burstable, then Guaranteed. This note names them. Request less, or use a node with room, if they must stay.
    ",
    example: Example::pod(
        "
        nodeName: n1
        priorityClassName: system-node-critical
        containers:
          - name: app
            image: app
            resources: {requests: {cpu: '2'}}  # wrong
            resources: {requests: {cpu: '1'}}  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: other}
        spec:
          nodeName: n1
          containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
        "),
    upstream: Some("kubernetes/pkg/kubelet/preemption/preemption.go: getPodsToPreempt"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static FAILS: Rule = Rule {
    id: "preemption-fails",
    source: Source::Kubelet,
    summary: "A critical pod does not fit even if every pod that it may evict is gone.",
    help: "
        When a critical pod does not fit its node, the kubelet looks for pods to evict. If even all of them would not
        free enough, it evicts none, and the pod fails with the reason UnexpectedAdmissionError. Request less, or use a
        larger node.
    ",
    example: Example::pod(
        "
        nodeName: n1
        priorityClassName: system-node-critical
        containers:
          - name: app
            image: app
            resources: {requests: {cpu: '8'}}  # wrong
            resources: {requests: {cpu: '2'}}  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}
        "),
    upstream: Some("kubernetes/pkg/kubelet/preemption/preemption.go: getPodsToPreempt"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// What is still lacking, by resource.
type Needs<'a> = Vec<(&'a str, i128)>;

fn gain(resident: &Resident, resource: &str) -> i128 {
    if resource == "pods" {
        1
    } else {
        counted(resource, resident.reclaimable.get(resource).copied().unwrap_or_default())
    }
}

fn after<'a>(needs: &Needs<'a>, evicted: &[&[&Resident]]) -> Needs<'a> {
    let freed = |resource| evicted.iter().copied().flatten().map(|resident| gain(resident, resource)).sum::<i128>();
    needs.iter().map(|&(resource, lack)| (resource, lack - freed(resource))).filter(|(_, lack)| *lack > 0).collect()
}

/// Takes the pod that comes closest to covering the needs, until they are covered.
fn choose<'a>(expected_pods: &[&'a Resident], mut needs: Needs) -> Vec<&'a Resident> {
    let (mut expected_pods, mut chosen) = (expected_pods.to_vec(), Vec::new());
    while !needs.is_empty() {
        let distance = |resident: &Resident| -> f64 {
            let left =
                needs.iter().map(|&(resource, lack)| (lack - gain(resident, resource)).max(0) as f64 / lack as f64);
            left.map(|share| share * share).sum()
        };
        let size = |resident: &Resident| (gain(resident, "memory"), gain(resident, "cpu"));
        let ranked = expected_pods.iter().enumerate();
        let best = ranked.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)).then(size(a).cmp(&size(b))));
        let Some((index, _)) = best else { break };
        let victim = expected_pods.swap_remove(index);
        needs = after(&needs, &[&[victim]]);
        chosen.push(victim);
    }
    chosen
}

pub(super) fn make_room(sync: &mut PodSync, shortages: &[Shortage]) {
    let needs: Needs =
        shortages.iter().map(|it| (it.resource.as_str(), it.requested - (it.capacity - it.used))).collect();
    let outranks =
        |resident: &Resident| resident.priority.zip(sync.pod.spec.priority).is_some_and(|(theirs, ours)| theirs < ours);
    let [best_effort, burstable, guaranteed] = [Qos::BestEffort, Qos::Burstable, Qos::Guaranteed].map(|class| {
        let residents = sync.residents.iter().copied();
        residents
            .filter(|resident| resident.qos == class && (!resident.is_critical || outranks(resident)))
            .collect::<Vec<_>>()
    });

    let unmet = after(&needs, &[&best_effort, &burstable, &guaranteed]);
    if let Some((resource, _)) = unmet.first() {
        let list =
            unmet.iter().map(|(resource, lack)| format!("(res: {resource}, q: {lack}), ")).collect::<Vec<_>>().concat();
        let message = format!(
            "Unexpected error while attempting to recover from admission failure: preemption: error finding a set of \
             pods to preempt: no set of running pods found to reclaim resources: [{list}]"
        );
        let finding = FAILS.error(request_field(sync.pod, resource), message).reason("UnexpectedAdmissionError");
        return sync.reject(finding.fix(format!("Request less {resource}, or use a larger node.")));
    }
    let guaranteed = choose(&guaranteed, after(&needs, &[&best_effort, &burstable]));
    let burstable = choose(&burstable, after(&needs, &[&best_effort, &guaranteed]));
    let best_effort = choose(&best_effort, after(&needs, &[&burstable, &guaranteed]));
    let mut victims = [best_effort, burstable, guaranteed].concat();
    victims.sort_by_key(|victim| (&victim.namespace, &victim.name));
    if sync.is_reached {
        sync.record.preempted = victims.iter().map(|victim| victim.name.clone()).collect();
    }
    let names: Vec<String> = victims.iter().map(|victim| format!("{}/{}", victim.namespace, victim.name)).collect();
    let finding = PREEMPTS.note(
        path!(spec.priorityClassName),
        format!("the kubelet evicts {} to admit this critical pod", names.join(", ")),
    );
    sync.add(finding.fix("Request less, or use a node with room, if those pods must stay."));
}
