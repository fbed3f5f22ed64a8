//! Why a container that should start does not: a back-off, or the error that the last status named.

use super::inputs::SyncInputs;
use super::restart::REMOVED_FOR_RESTART;
use super::view::{ContainerView, waiting};
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::versions::Gate;

const BACK_OFF: &str = "CrashLoopBackOff";
const NOT_ERRORS: [&str; 4] = ["", "ContainerCreating", "PodInitializing", REMOVED_FOR_RESTART];

/// The waiting state that the kubelet's memory of failed starts gives `new`.
pub(super) fn state(
    inputs: &SyncInputs,
    new: &v1::ContainerStatus,
    old: Option<&v1::ContainerStatus>,
) -> Option<v1::ContainerState> {
    // Only a successful start clears an error, and that makes a new instance.
    let same_instance = old.filter(|old| new.container_id.is_none() || old.container_id == new.container_id);
    let known =
        same_instance.and_then(ContainerView::waiting).filter(|state| !NOT_ERRORS.contains(&state.reason.text()));
    let backs_off = inputs.runtime.back_off.contains(&new.name);
    match known {
        Some(error) if !backs_off || error.reason.text() == BACK_OFF => {
            Some(waiting(error.reason.text(), error.message.text()))
        }
        _ if backs_off => {
            let (delay, name, pod) = (spell(delay(inputs, new.restart_count)), &new.name, inputs.pod.full_name());
            Some(waiting(BACK_OFF, &format!("back-off {delay} restarting failed container={name} pod={pod}")))
        }
        _ => None,
    }
}

/// The back-off in seconds. The first restart is immediate; this assumes that no long run has reset the series since.
fn delay(inputs: &SyncInputs, restarts: i32) -> i128 {
    let (first, longest) = if inputs.enables(Gate::ReduceDefaultCrashLoopBackOffDecay) { (1, 60) } else { (10, 300) };
    let configured = inputs.node.config.crash_loop_back_off.max_container_restart_period.given().and_then(seconds);
    let longest =
        if inputs.enables(Gate::KubeletCrashLoopBackOffMax) { configured.unwrap_or(longest) } else { longest };
    (first << (restarts.clamp(1, 20) - 1)).min(longest)
}

/// Reads a Go duration of minutes and seconds, such as `1m30s`.
fn seconds(duration: &str) -> Option<i128> {
    let part = |part: &str| match part.strip_suffix('m') {
        Some(minutes) => Some(quantity::parse(minutes)? * 60),
        None => quantity::parse(part.strip_suffix('s')?),
    };
    duration.split_inclusive(['m', 's']).map(part).sum::<Option<i128>>().map(quantity::ceil_units)
}

fn spell(seconds: i128) -> String {
    if seconds < 60 { format!("{seconds}s") } else { format!("{}m{}s", seconds / 60, seconds % 60) }
}
