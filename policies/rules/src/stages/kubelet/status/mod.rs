//! What the kubelet writes to `pod.status`, and what it preserves there.
//!
//! One sync is [`generate`], then the [`manager`]'s cache and merge. The [`worker`] repeats it until it settles.

mod addresses;
mod conditions;
mod containers;
mod cri;
mod eviction;
mod explain;
mod generate;
mod history;
mod inputs;
mod manager;
mod phase;
mod pod_resources;
mod preserve;
mod probes;
mod resources;
mod restart;
mod runtime;
mod start_errors;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use serde_json::Value;

use self::inputs::SyncInputs;
pub(crate) use self::preserve::preserve_values;
use self::runtime::Runtime;
use self::view::{StatusView, Time};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::{Node, NodeContext};
use crate::model::pod::Pod;
use crate::model::{Finding, Rule};

pub(super) const RULES: &[&Rule] = &[
    &explain::PHASE,
    &explain::REASON,
    &explain::STOPPING,
    &explain::UPDATE_REFUSED,
    &preserve::IPS_DROPPED,
    &preserve::PHASE_REGRESSED,
    &preserve::REASON_DROPPED,
    &preserve::REASON_LOST,
];

type Answer = (v1::PodStatus, Vec<Finding>);

fn runtime_name<'a>(node: Node<'a>, pod: &'a Pod, runtime: &'a Runtime) -> &'a str {
    let scheme = |text: &'a str| text.split_once("://").map(|(scheme, _)| scheme);
    let fact = node.machine.facts.runtime.as_ref().map(|runtime| runtime.name.as_str()).filter(|name| !name.is_empty());
    let mut known = runtime.cached.iter().chain([&pod.status]).flat_map(StatusView::containers);
    let name = known.find_map(|container| scheme(container.container_id.text())).or(fact);
    name.or_else(|| scheme(&node.machine.object.status.node_info.container_runtime_version)).unwrap_or("containerd")
}

/// The time that the options give, or else the last one that the input mentions.
fn now(given: Option<&Time>, pod: &Pod, runtime: &Runtime) -> i64 {
    let of_runtime = runtime.containers.iter().flat_map(|run| [run.created_at, run.started_at, run.finished_at]);
    let of_runtime =
        of_runtime.chain(runtime.sandboxes.iter().map(|sandbox| sandbox.created_at)).map(cri::Int64::second);
    let transitions = pod.status.conditions.items().iter().map(|condition| &condition.last_transition_time);
    let of_pod = transitions.chain([&pod.status.start_time, &pod.metadata.creation_timestamp]).flatten();
    let latest = of_pod.map(|time| time.0.as_second()).chain(of_runtime).max();
    given.map(|now| now.0.as_second()).or(latest).unwrap_or(0)
}

/// The status that the kubelet settles on, and why. `uid` is the pod's own, and empty if it has none yet.
pub(crate) fn settle(
    context: &NodeContext,
    uid: &str,
    runtime: &Value,
    given_now: Option<&Time>,
) -> Result<Answer, InputError> {
    let NodeContext { pod, node, cluster } = *context;
    // A static pod's mirror has a UID of its own, and names the runtime's in an annotation.
    let uid = pod.metadata.annotations.entry_of("kubernetes.io/config.mirror").map_or(uid, String::as_str);
    let runtime = &Runtime::read(runtime, uid)?;
    let (handler, runtime_name) = (cluster.handler(pod), runtime_name(node, pod, runtime));
    let inputs = SyncInputs { pod, node, handler, runtime, runtime_name, now: now(given_now, pod, runtime) };
    let worker = worker::settle(&inputs);
    let findings = explain::findings(&inputs, &worker);
    Ok((worker.api, findings))
}

/// Runs [`preserve_values`] on two statuses as JSON. Errors name the arguments as given.
pub(crate) fn preserve_json(
    old: &Value,
    new: &Value,
    [old_name, new_name]: [&str; 2],
) -> Result<(Value, Vec<Finding>), InputError> {
    let read = |value, name| json::read::<v1::PodStatus>(value, FieldPath::ROOT).map_err(|error| error.within(name));
    let (before, after) = (read(old, old_name)?, read(new, new_name)?);
    let (kept, findings) = preserve_values(&before, &after);
    // Only what the rule changed is written back, so fields that this release does not know survive.
    let (mut status, kept, after) =
        (new.as_object().cloned().unwrap_or_default(), json::to_value(&kept), json::to_value(&after));
    for key in ["phase", "reason", "message", "podIP", "podIPs"] {
        if kept.get(key) == after.get(key) {
            continue;
        }
        match kept.get(key) {
            Some(value) => status.insert(key.into(), value.clone()),
            None => status.remove(key),
        };
    }
    Ok((status.into(), findings))
}
