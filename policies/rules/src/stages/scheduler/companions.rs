//! Required affinity to pods that nothing makes.

use super::Request;
use super::terms::{Revision, covers};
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
    let own = Revision { pod, id: Revision::NEW };
    if required.iter().all(|it| own.term_selects(it.term, own, cluster) != Some(false)) {
        return None;
    }
    let lonely = required.iter().find(|it| labels_selected(it.term, pod, cluster).next().is_none())?;
    let finding = unschedulable(lonely.path(), "no pod matches this affinity, and no workload makes one".into());
    Some(finding.fix("Correct the selector, deploy the other workload too, or make the affinity preferred."))
}

/// The labels of the known pods that a term may be about.
pub(super) fn labels_selected<'a>(
    term: &'a v1::PodAffinityTerm,
    pod: &'a Pod,
    cluster: &'a Cluster,
) -> impl Iterator<Item = &'a Labels> {
    let in_reach =
        cluster.peers.pod_labels.iter().filter(|(namespace, _)| covers(term, pod, namespace, cluster) != Some(false));
    let is_selected =
        |labels: &&Labels| term.label_selector.as_ref().is_some_and(|it| selector::matches(it, |key| labels.get(key)));
    in_reach.flat_map(|(_, pods)| pods).filter(is_selected)
}
