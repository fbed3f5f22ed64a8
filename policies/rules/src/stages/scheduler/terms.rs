//! Which pods a term of an affinity, or a spread constraint, is about.

use crate::base::prelude::*;
use crate::base::selector::{self, LabelSelector};
use crate::cluster::Cluster;
use crate::model::pod::Pod;
use crate::model::pod::placement::{PodTerm, pod_terms};

/// Labels that differ from one replica to the next, so that a selector on them matches no other.
const REPLICA_LABELS: [&str; 2] = ["statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"];
/// Labels that differ from one template to the next.
const REVISION_LABELS: [&str; 2] = ["pod-template-hash", "controller-revision-hash"];

/// The pods of one template.
#[derive(Clone, Copy)]
pub(super) struct Revision<'a> {
    pub pod: &'a Pod,
    /// Tells it from the other templates, whose hashes are not known.
    pub id: usize,
}

impl<'a> Revision<'a> {
    pub const NEW: usize = usize::MAX;
    pub const OLD: usize = usize::MAX - 1;

    /// Its required terms, but those that tell replicas apart.
    pub fn required_terms(self) -> impl Iterator<Item = PodTerm<'a>> {
        let is_about_all =
            |term: &v1::PodAffinityTerm| !is_per_replica(term.label_selector.as_ref(), &term.match_label_keys);
        pod_terms(self.pod).into_iter().filter(move |it| it.weight.is_none() && is_about_all(it.term))
    }

    /// Whether one of its terms is about `other`. `None` if that hangs on a namespace that was not given.
    pub fn term_selects(self, term: &v1::PodAffinityTerm, other: Self, cluster: &Cluster) -> Option<bool> {
        let differs = |key: &String| self.agrees(other, key) != Some(true);
        if !self.selects(term.label_selector.as_ref(), &term.match_label_keys, other)
            || !term.mismatch_label_keys.items().iter().all(differs)
        {
            return Some(false);
        }
        covers(term, self.pod, other.pod.namespace(), cluster)
    }

    /// Whether one of its spread constraints counts `other`.
    pub fn spread_counts(self, constraint: &v1::TopologySpreadConstraint, other: Self) -> bool {
        let selector = constraint.label_selector.as_ref().filter(|it| !selector::is_empty(it));
        self.pod.namespace() == other.pod.namespace() && self.selects(selector, &constraint.match_label_keys, other)
    }

    /// Its anti-affinities that are certain to be about `other`.
    pub fn repelling(self, other: Self, cluster: &'a Cluster) -> impl Iterator<Item = PodTerm<'a>> {
        self.required_terms().filter(move |it| it.is_anti && self.term_selects(it.term, other, cluster) == Some(true))
    }

    fn selects(self, selector: Option<&LabelSelector>, matched_keys: &Option<Vec<String>>, other: Self) -> bool {
        selector.is_some_and(|selector| selector::matches(selector, |key| other.pod.metadata.labels.entry_of(key)))
            && matched_keys.items().iter().all(|key| self.agrees(other, key) != Some(false))
    }

    /// Whether both have one value for a label. `None` if this one lacks it.
    fn agrees(self, other: Self, key: &str) -> Option<bool> {
        if REVISION_LABELS.contains(&key) {
            return Some(self.id == other.id);
        }
        Some(Some(self.pod.metadata.labels.entry_of(key)?) == other.pod.metadata.labels.entry_of(key))
    }
}

/// Whether a term of `pod` looks into a namespace. `None` if that was not given, and so may have any labels.
pub(super) fn covers(term: &v1::PodAffinityTerm, pod: &Pod, namespace: &str, cluster: &Cluster) -> Option<bool> {
    match (&term.namespace_selector, cluster.objects.namespaces.get(namespace)) {
        _ if term.namespaces.items().iter().any(|name| name == namespace) => Some(true),
        (Some(selector), Some(labels)) => Some(selector::matches(selector, |key| labels.get(key))),
        (Some(selector), None) => selector::is_empty(selector).then_some(true),
        (None, _) => Some(term.namespaces.items().is_empty() && namespace == pod.namespace()),
    }
}

pub(super) fn is_per_replica(selector: Option<&LabelSelector>, matched_keys: &Option<Vec<String>>) -> bool {
    let mut keys = selector.into_iter().flat_map(selector::keys).chain(matched_keys.items());
    keys.any(|key| REPLICA_LABELS.contains(&key.as_str()))
}

/// Whether a pod has a required anti-affinity that is not about its own replicas.
pub(crate) fn repels_others(pod: &Pod, cluster: &Cluster) -> bool {
    let own = Revision { pod, id: Revision::NEW };
    own.required_terms().any(|it| it.is_anti && own.term_selects(it.term, own, cluster) != Some(true))
}
