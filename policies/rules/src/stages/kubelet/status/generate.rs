//! The status that one sync computes, before the status manager has its say.

use super::phase::{self, Ruling};
use super::view::{FAILED, SUCCEEDED, StatusView, is_terminal, list};
use super::{Moment, addresses, conditions, containers, eviction, preserve, probes, resources};
use crate::base::prelude::*;
use crate::model::pod::resources::qos;

/// `seen` is the API's status as the kubelet last received it, and `old` the kubelet's own last one.
pub(super) fn generate(
    moment: &Moment,
    seen: &v1::PodStatus,
    old: &v1::PodStatus,
    stopped_for_good: bool,
) -> (v1::PodStatus, Ruling) {
    let qos_class = Some(qos(moment.pod, &moment.node.kubelet).name().into());
    let mut new = v1::PodStatus { qos_class, ..Default::default() };
    containers::convert(moment, old, &mut new);
    resources::of_pod(moment, seen, &mut new);
    addresses::apply(moment, old, &mut new);

    let mut ruling = phase::decide(moment, &new, stopped_for_good);
    // One terminal phase may replace the other here, which is how an eviction turns into a success.
    if !is_terminal(ruling.phase) {
        ruling = ended(old).or_else(|| ended(seen)).unwrap_or(ruling);
    }
    new.phase = Some(ruling.phase.into());
    if new.phase == old.phase {
        preserve::fill_reason(&mut new, old);
        preserve::fill_reason(&mut new, seen);
    }
    if let Some(deadline) = eviction::for_deadline(moment, old) {
        deadline.apply(&mut new);
        ruling = deadline.ruling;
    }
    if let Some(published) = ended(seen).filter(|published| published.phase != ruling.phase) {
        new.phase = Some(published.phase.into());
        ruling = published;
    }

    probes::apply(moment, old, &mut new);
    new.conditions = list(conditions::generate(moment, seen, old, &new, stopped_for_good));
    (new, ruling)
}

/// The phase of a status that is already terminal.
pub(super) fn ended(status: &v1::PodStatus) -> Option<Ruling> {
    let phase = if status.phase.text() == FAILED { FAILED } else { SUCCEEDED };
    status
        .is_terminal()
        .then(|| Ruling::new(phase, path!(status.phase), "it was so already, and a terminal phase is final"))
}
