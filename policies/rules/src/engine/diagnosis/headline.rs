//! The cause of a pod's trouble in one line.

use podfate_api::Cause;

use alloc::borrow::Cow;

use super::agreement::explaining;
use super::observed::{OUT_OF_MEMORY, Symptom};
use crate::base::prelude::*;
use crate::base::quantity;
use crate::engine::Decision;
use crate::model::pod::Pod;
use crate::model::pod::resources::Side;
use crate::stages::runtime;

/// What runtimes and the kubelet put before the words that matter.
const WRAPPERS: &[&str] = &[
    "Failed to create pod sandbox",
    "rpc error: code = Unknown desc = ",
    "failed to create containerd container",
    "failed to create containerd task",
    "failed to create shim task",
    "OCI runtime create failed",
    "runc create failed",
    "unable to start container process",
    "error during container init",
];

pub(super) fn of(symptom: &Symptom, decision: &Decision, pod: &Pod) -> String {
    match explaining(symptom, decision, pod) {
        Some(finding) if runtime::is_about_memory(finding) => {
            let limits =
                pod.containers().filter_map(|container| Side::Limits.of(&container.spec.resources).entry_of("memory"));
            let smallest = limits.min_by_key(|limit| quantity::milli(limit));
            smallest.map_or_else(
                || finding.message.clone(),
                |limit| format!("the memory limit {} is too low: {}", limit.0, finding.message),
            )
        }
        Some(finding) if symptom.cause == Cause::None && finding.is_error() => {
            format!("it runs, but would not start again: {}", finding.message)
        }
        Some(finding) if symptom.cause == Cause::None => format!("it runs, but not as asked: {}", finding.message),
        Some(finding) if symptom.cause != Cause::Runtime => finding.message.clone(),
        _ => of_symptom(symptom, pod),
    }
}

pub(super) fn of_symptom(symptom: &Symptom, pod: &Pod) -> String {
    let mut message = symptom.message.lines().next().unwrap_or_default();
    while let Some(rest) = WRAPPERS.iter().find_map(|wrapper| message.strip_prefix(wrapper)) {
        message = rest.trim_start_matches([':', ' ']);
    }
    let message = &*without_host_paths(message.trim_end_matches(": unknown"));
    let container = pod.containers().find(|container| Some(&container.name) == symptom.container.as_ref());
    let limit = container.and_then(|container| Side::Limits.of(&container.spec.resources).entry_of("memory"));
    match (symptom.cause, &symptom.container, limit) {
        (Cause::None, ..) if pod.is_terminal() => "it has finished".into(),
        (Cause::None, ..) => "it runs".into(),
        (_, Some(name), Some(limit)) if message == OUT_OF_MEMORY => {
            format!("container {name}: {message}; its limit is {}", limit.0)
        }
        _ if message.is_empty() => symptom.reason.clone(),
        (_, Some(name), _) => format!("container {name}: {message}"),
        _ => message.into(),
    }
}

/// runc's report of a failed mount, less the kubelet's folders, which nobody can act on.
fn without_host_paths(message: &str) -> Cow<'_, str> {
    let shortened = message.strip_prefix("error mounting ").and_then(|rest| {
        let (target, details) = rest.split_once(" to rootfs at ")?.1.split_once(": ")?;
        Some(format!("cannot mount a volume at {target}: {}", details.rsplit(": ").next()?))
    });
    shortened.map_or(message.into(), Into::into)
}
