//! The status that one sync computes, before the status manager has its say.

use super::inputs::SyncInputs;
use super::phase::{self, PhaseDecision};
use super::view::{FAILED, SUCCEEDED, StatusView, is_terminal, list};
use super::{addresses, conditions, containers, eviction, pod_resources, preserve, probes};
use crate::base::prelude::*;
use crate::model::pod::resources::qos;

/// Generates the pod's status.
///
/// `seen` is the API's status as the kubelet last received it, and `old` the kubelet's own last one.
pub(super) fn generate(
    inputs: &SyncInputs,
    seen: &v1::PodStatus,
    old: &v1::PodStatus,
    stopped_for_good: bool,
) -> (v1::PodStatus, PhaseDecision) {
    let qos_class = Some(qos(inputs.pod, &inputs.node.kubelet).name().into());
    let mut new = v1::PodStatus { qos_class, ..Default::default() };
    containers::convert(inputs, old, &mut new);
    pod_resources::apply(inputs, seen, old, &mut new);
    addresses::apply(inputs, old, &mut new);

    let mut decision = phase::decide(inputs, &new, stopped_for_good);
    // One terminal phase may replace the other here, which is how an eviction turns into a success.
    if !is_terminal(decision.phase) {
        decision = ended(old).or_else(|| ended(seen)).unwrap_or(decision);
    }
    new.phase = Some(decision.phase.into());
    if new.phase == old.phase {
        preserve::fill_reason(&mut new, old);
        preserve::fill_reason(&mut new, seen);
    }
    if let Some(deadline) = eviction::for_deadline(inputs, old) {
        deadline.apply(&mut new);
        decision = deadline.decision;
    }
    if let Some(published) = ended(seen).filter(|published| published.phase != decision.phase) {
        new.phase = Some(published.phase.into());
        decision = published;
    }

    probes::apply(inputs, old, &mut new);
    new.conditions = list(conditions::generate(inputs, seen, old, &new, stopped_for_good));
    (new, decision)
}

/// The phase of a status that is already terminal.
pub(super) fn ended(status: &v1::PodStatus) -> Option<PhaseDecision> {
    let phase = if status.phase.text() == FAILED { FAILED } else { SUCCEEDED };
    status
        .is_terminal()
        .then(|| PhaseDecision::new(phase, path!(status.phase), "it was so already, and a terminal phase is final"))
}
