//! What a pod says of the nodes that it wants.

use super::{OS_LABEL, Pod};
use crate::base::prelude::*;

pub(crate) const HOSTNAME_LABEL: &str = "kubernetes.io/hostname";
pub(crate) const OS_LABELS: [&str; 2] = [OS_LABEL, "beta.kubernetes.io/os"];

/// The label of a workload that Kueue holds back, and then gives the selector and tolerations of its nodes.
pub(crate) const QUEUE_LABEL: &str = "kueue.x-k8s.io/queue-name";

pub(crate) fn required_affinity_path() -> FieldPath {
    path!(spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution)
}

pub(crate) fn required_terms(pod: &Pod) -> Option<&[v1::NodeSelectorTerm]> {
    let affinity = pod.spec.affinity.as_ref()?.node_affinity.as_ref()?;
    Some(&affinity.required_during_scheduling_ignored_during_execution.as_ref()?.node_selector_terms)
}

/// The label keys and node fields that the pod's placement reads.
pub(crate) fn keys(pod: &Pod) -> impl Iterator<Item = &str> {
    let requirements = required_terms(pod).unwrap_or_default().iter().flat_map(requirements);
    pod.spec.node_selector.entries().map(|(key, _)| key.as_str()).chain(requirements.map(|it| it.key.as_str()))
}

/// A term's requirements on labels and on fields.
pub(crate) fn requirements(term: &v1::NodeSelectorTerm) -> impl Iterator<Item = &v1::NodeSelectorRequirement> {
    term.match_expressions.items().iter().chain(term.match_fields.items())
}

/// The name or host name of the one node that the pod asks for.
pub(crate) fn only_node(pod: &Pod) -> Option<&str> {
    let by_affinity = || {
        let [term] = required_terms(pod)? else { return None };
        let mut all = requirements(term);
        let by_name = all.find(|it| it.operator == "In" && (it.key == HOSTNAME_LABEL || it.key == "metadata.name"))?;
        if let [name] = by_name.values.items() { Some(name.as_str()) } else { None }
    };
    pod.spec
        .node_name
        .given()
        .or(pod.spec.node_selector.entry_of(HOSTNAME_LABEL).map(String::as_str))
        .or_else(by_affinity)
}

pub(crate) fn selects_by_os(pod: &Pod) -> bool {
    keys(pod).any(|key| OS_LABELS.contains(&key))
}

/// Whether anything but an OS selector says that the pod is meant for Windows.
pub(crate) fn names_windows(pod: &Pod) -> bool {
    match pod.os_name().or(pod.metadata.labels.entry_of(OS_LABEL).map(String::as_str)) {
        Some(name) => name == "windows",
        None => pod.host_process_flags().any(|on| on) || keys(pod).any(|key| key == "node.kubernetes.io/windows-build"),
    }
}

/// Tolerates the taint `key` whatever its value.
pub(crate) fn toleration(key: &str, effect: &str) -> v1::Toleration {
    let (key, effect) = (Some(key.into()), Some(effect.into()));
    v1::Toleration { key, effect, operator: Some("Exists".into()), ..v1::Toleration::default() }
}

/// One term of a pod's affinity or anti-affinity to other pods.
#[derive(Clone, Copy)]
pub(crate) struct PodTerm<'a> {
    pub term: &'a v1::PodAffinityTerm,
    pub is_anti: bool,
    /// The weight of a preferred term. `None` for a required term.
    pub weight: Option<i32>,
    index: usize,
}

impl PodTerm<'_> {
    pub fn path(&self) -> FieldPath {
        let block = path!(spec.affinity).key(if self.is_anti { "podAntiAffinity" } else { "podAffinity" });
        match self.weight {
            None => path!(block, requiredDuringSchedulingIgnoredDuringExecution[self.index]),
            Some(_) => path!(block, preferredDuringSchedulingIgnoredDuringExecution[self.index].podAffinityTerm),
        }
    }
}

pub(crate) fn pod_terms(pod: &Pod) -> Vec<PodTerm<'_>> {
    let Some(affinity) = &pod.spec.affinity else { return Vec::new() };
    let mut terms = Vec::new();
    // The two blocks have the same fields, and types of their own.
    macro_rules! gather {
        ($block:expr, $is_anti:literal) => {
            if let Some(block) = $block {
                for (index, term) in
                    block.required_during_scheduling_ignored_during_execution.items().iter().enumerate()
                {
                    terms.push(PodTerm { term, is_anti: $is_anti, weight: None, index });
                }
                for (index, it) in block.preferred_during_scheduling_ignored_during_execution.items().iter().enumerate()
                {
                    terms.push(PodTerm {
                        term: &it.pod_affinity_term,
                        is_anti: $is_anti,
                        weight: Some(it.weight),
                        index,
                    });
                }
            }
        };
    }
    gather!(&affinity.pod_affinity, false);
    gather!(&affinity.pod_anti_affinity, true);
    terms
}
