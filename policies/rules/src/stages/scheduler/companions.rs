//! Required affinity to pods that nothing makes.

use super::Request;
use super::unschedulable::unschedulable;
use crate::base::prelude::*;
use crate::base::selector;
use crate::cluster::Cluster;
use crate::model::Finding;
use crate::model::pod::Pod;
use crate::model::pod::placement::{PodTerm, pod_terms};

/// Finds a required affinity that no pod meets. Only under `--complete` are all pods known.
pub(super) fn check(Request { pod, cluster, .. }: Request) -> Option<Finding> {
    if !cluster.assumptions.complete {
        return None;
    }
    let required: Vec<PodTerm> = pod_terms(pod).into_iter().filter(|it| !it.is_anti && it.weight.is_none()).collect();
    // The first of a series of pods that want each other may go anywhere.
    if required.iter().all(|it| selects_its_own(it.term, pod, cluster)) {
        return None;
    }
    let has_companion = |it: &&PodTerm| {
        let in_reach =
            cluster.peers.pod_labels.iter().filter(|(namespace, _)| covers(it.term, pod, namespace, cluster));
        in_reach.flat_map(|(_, pods)| pods).any(|labels| selects(it.term, |key| labels.get(key)))
    };
    let lonely = required.iter().find(|it| !has_companion(it))?;
    let finding = unschedulable(lonely.path(), "no pod matches this affinity, and no workload makes one".into());
    Some(finding.fix("Correct the selector, deploy the other workload too, or make the affinity preferred."))
}

/// Whether a term selects the other replicas of its pod.
pub(super) fn selects_its_own(term: &v1::PodAffinityTerm, pod: &Pod, cluster: &Cluster) -> bool {
    let label = |key: &str| pod.metadata.labels.entry_of(key);
    covers(term, pod, pod.namespace(), cluster)
        && selects(term, label)
        && term.mismatch_label_keys.items().iter().all(|key| label(key).is_none())
}

fn selects<'a>(term: &v1::PodAffinityTerm, label: impl Fn(&str) -> Option<&'a String>) -> bool {
    term.label_selector.as_ref().is_some_and(|selector| selector::matches(selector, label))
}

/// A namespace that was not given may have any labels.
fn covers(term: &v1::PodAffinityTerm, pod: &Pod, namespace: &str, cluster: &Cluster) -> bool {
    let is_named = term.namespaces.items().iter().any(|name| name == namespace);
    is_named
        || match (&term.namespace_selector, cluster.objects.namespaces.get(namespace)) {
            (Some(selector), Some(labels)) => selector::matches(selector, |key| labels.get(key)),
            (Some(_), None) => true,
            (None, _) => term.namespaces.items().is_empty() && namespace == pod.namespace(),
        }
}
