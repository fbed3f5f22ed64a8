//! What holds a pod up at present, read from its status, its node and its events.
//!
//! The status decides which stage the pod is in. Events outlive what they report, so they only ever add detail.

use podfate_api::Cause;
use serde_json::Value;

use super::events::Event;
use super::secrets;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::model::Outcome;
use crate::model::pod::Pod;

pub(super) const OUT_OF_MEMORY: &str = "it ran out of memory and was killed (OOMKilled)";

const PULL_FAILURES: &[&str] = &[
    "ErrImagePull",
    "ImagePullBackOff",
    "ErrImageNeverPull",
    "InvalidImageName",
    "ImageInspectError",
    "RegistryUnavailable",
    "SignatureValidationFailed",
];

/// How containerd, CRI-O and the kubelet word a failure of the network plugin, in lower case.
const NETWORK_WORDS: &[&str] =
    &["setup network for sandbox", "pod network sandbox", "networkplugin", "network plugin", "cni plugin"];

/// A mount that fails with one of these failed over the pod's own settings, not over storage.
const KUBELET_MOUNT_WORDS: &[&str] = &[
    ": configmap \"",
    ": secret \"",
    "[configmap \"",
    "[secret \"",
    "references non-existent",
    "hostPath type check failed",
];

#[derive(Debug)]
pub(super) struct Symptom {
    pub cause: Cause,
    /// The outcome that a right prediction has, if this is something that podfate predicts.
    pub outcome: Option<Outcome>,
    pub reason: String,
    pub message: String,
    pub container: Option<String>,
}

impl Symptom {
    fn new(cause: Cause, reason: &str, message: impl Into<String>) -> Self {
        Self { cause, outcome: None, reason: reason.into(), message: message.into(), container: None }
    }

    fn with_outcome(self, outcome: Outcome) -> Self {
        Self { outcome: Some(outcome), ..self }
    }
}

/// Finds what holds the pod up.
///
/// `node` is the Node, `false` if it is known to be gone, and null if it could not be read.
pub(super) fn symptom(pod: &Pod, node: &Value, events: &[Event]) -> Symptom {
    let symptom = ended(pod)
        .or_else(|| unscheduled(pod))
        .or_else(|| silent_node(pod, node))
        .or_else(|| being_deleted(pod, events))
        .or_else(|| held_at_admission(pod))
        .or_else(|| statuses(pod).find_map(|status| failing_container(status, pod, events)))
        .or_else(|| without_sandbox(pod, events))
        .or_else(|| unready_node(pod, node))
        .unwrap_or_else(|| under_way(pod, events));
    Symptom { message: secrets::hide(&symptom.message, pod, symptom.container.as_deref()), ..symptom }
}

fn statuses(pod: &Pod) -> impl Iterator<Item = &v1::ContainerStatus> {
    pod.status.init_container_statuses.items().iter().chain(pod.status.container_statuses.items())
}

fn condition<'a>(pod: &'a Pod, name: &str) -> Option<&'a v1::PodCondition> {
    pod.status.conditions.items().iter().find(|condition| condition.type_ == name)
}

fn holds(pod: &Pod, name: &str) -> bool {
    condition(pod, name).is_some_and(|condition| condition.status == "True")
}

fn ended(pod: &Pod) -> Option<Symptom> {
    if !pod.is_terminal() || pod.metadata.deletion_timestamp.is_some() {
        return None;
    }
    let (reason, message) = (pod.status.reason.text(), pod.status.message.text());
    let disruption = condition(pod, "DisruptionTarget").filter(|condition| condition.status == "True");
    Some(match (reason, disruption) {
        _ if message.starts_with("Pod was rejected") => {
            Symptom::new(Cause::Kubelet, reason, message).with_outcome(Outcome::Rejected)
        }
        ("Evicted" | "Preempting" | "Terminated" | "NodeShutdown", _) => Symptom::new(Cause::Eviction, reason, message),
        // An evicted pod whose containers exit with 0 is Succeeded, and only this condition tells.
        (_, Some(disruption)) => Symptom::new(Cause::Eviction, disruption.reason.text(), disruption.message.text()),
        ("DeadlineExceeded", _) => Symptom::new(Cause::Application, reason, message),
        _ if pod.status.phase.text() == "Succeeded" => Symptom::new(Cause::None, "Completed", ""),
        _ => statuses(pod)
            .find_map(|status| failing_container(status, pod, &[]))
            .unwrap_or_else(|| Symptom::new(Cause::Node, reason, message)),
    })
}

fn unscheduled(pod: &Pod) -> Option<Symptom> {
    if pod.spec.node_name.given().is_some() || pod.metadata.deletion_timestamp.is_some() {
        return None;
    }
    Some(match condition(pod, "PodScheduled") {
        Some(scheduled) => Symptom::new(Cause::Scheduling, scheduled.reason.text(), scheduled.message.text()),
        None => {
            let message = format!("the scheduler {:?} has not looked at it yet", pod.spec.scheduler_name.text());
            Symptom::new(Cause::Scheduling, "", message)
        }
    })
}

fn node_readiness(node: &Value) -> Option<&Value> {
    at(node, "status.conditions").as_array()?.iter().find(|condition| text_at(condition, "type") == "Ready")
}

/// Finds a node that is gone or no longer reports. Whatever the pod's status says is then stale.
fn silent_node(pod: &Pod, node: &Value) -> Option<Symptom> {
    if *node == false {
        return Some(Symptom::new(Cause::Node, "", format!("there is no node {:?}", pod.spec.node_name.text())));
    }
    let ready = node_readiness(node).filter(|ready| text_at(ready, "status") == "Unknown" && !pod.is_terminal())?;
    Some(Symptom::new(Cause::Node, text_at(ready, "reason"), text_at(ready, "message")))
}

fn unready_node(pod: &Pod, node: &Value) -> Option<Symptom> {
    let ready = node_readiness(node).filter(|ready| text_at(ready, "status") == "False" && !holds(pod, "Ready"))?;
    let message = text_at(ready, "message");
    let cause = if is_about_network(message) { Cause::Network } else { Cause::Node };
    Some(Symptom::new(cause, text_at(ready, "reason"), message))
}

fn being_deleted(pod: &Pod, events: &[Event]) -> Option<Symptom> {
    pod.metadata.deletion_timestamp.as_ref()?;
    let failed_kill = events.iter().rfind(|event| event.reason == "FailedKillPod" && !pod.is_terminal());
    let message = match (failed_kill, pod.metadata.finalizers.items()) {
        (Some(event), _) => event.message.clone(),
        (None, []) => "the kubelet is stopping its containers".into(),
        (None, finalizers) => format!("it waits for the finalizers {}", finalizers.join(", ")),
    };
    Some(Symptom::new(Cause::Deletion, "Terminating", message))
}

/// Finds a pod that failed the AppArmor check, which up to 1.30 stays Pending.
fn held_at_admission(pod: &Pod) -> Option<Symptom> {
    let reason = pod.status.reason.given().filter(|reason| *reason == "AppArmor")?;
    Some(Symptom::new(Cause::Kubelet, reason, pod.status.message.text()).with_outcome(Outcome::Rejected))
}

fn failing_container(status: &v1::ContainerStatus, pod: &Pod, events: &[Event]) -> Option<Symptom> {
    let state = status.state.as_ref()?;
    let symptom = match (&state.waiting, &state.terminated) {
        (Some(waiting), _) => waiting_container(status, waiting, events)?,
        // The kubelet itself stops a sidecar when the pod ends.
        _ if pod.is_terminal()
            && pod.containers().any(|container| container.name == status.name && container.is_sidecar()) =>
        {
            return None;
        }
        (_, Some(ended)) if ended.exit_code != 0 => exited(ended.reason.text(), ended),
        // Between two crashes it runs for a moment.
        (_, None) if !status.ready => {
            let last_run = status.last_state.as_ref()?.terminated.as_ref().filter(|run| run.exit_code != 0)?;
            exited(last_run.reason.text(), last_run)
        }
        _ => return None,
    };
    Some(Symptom { container: Some(status.name.clone()), ..symptom })
}

fn waiting_container(
    status: &v1::ContainerStatus,
    waiting: &v1::ContainerStateWaiting,
    events: &[Event],
) -> Option<Symptom> {
    let (reason, message) = (waiting.reason.text(), waiting.message.text());
    let last_run = status.last_state.as_ref().and_then(|state| state.terminated.as_ref());
    Some(match (reason, last_run) {
        _ if PULL_FAILURES.contains(&reason) => {
            // During a back-off, older kubelets keep the registry's answer only in an event.
            let is_answer =
                |event: &&Event| event.is_about(&status.name) && event.message.starts_with("Failed to pull");
            let answer = if reason == "ImagePullBackOff" { events.iter().rfind(is_answer) } else { None };
            Symptom::new(Cause::ImagePull, reason, answer.map_or(message, |event| &event.message))
        }
        ("CreateContainerConfigError", _) => {
            Symptom::new(Cause::Kubelet, reason, message).with_outcome(Outcome::ContainerError)
        }
        ("CreateContainerError" | "RunContainerError", _) => Symptom::new(Cause::Runtime, reason, message),
        ("PreCreateHookError" | "PreStartHookError", _) => Symptom::new(Cause::Node, reason, message),
        ("CrashLoopBackOff", Some(last_run)) => exited(reason, last_run),
        ("CrashLoopBackOff" | "PostStartHookError", _) => Symptom::new(Cause::Application, reason, message),
        _ => return None,
    })
}

fn exited(reason: &str, run: &v1::ContainerStateTerminated) -> Symptom {
    match run.reason.text() {
        "StartError" | "ContainerCannotRun" => Symptom::new(Cause::Runtime, reason, run.message.text()),
        "ContainerStatusUnknown" => Symptom::new(Cause::Node, reason, run.message.text()),
        "OOMKilled" => Symptom::new(Cause::Application, reason, OUT_OF_MEMORY),
        _ => Symptom::new(Cause::Application, reason, format!("it exited with code {}", run.exit_code)),
    }
}

fn without_sandbox(pod: &Pod, events: &[Event]) -> Option<Symptom> {
    let runs = |status: &v1::ContainerStatus| status.state.as_ref().is_some_and(|state| state.running.is_some());
    if holds(pod, "PodReadyToStartContainers") || holds(pod, "Ready") || statuses(pod).any(runs) {
        return None;
    }
    // The status is not written while the first image is pulled, but a pull shows that the sandbox exists.
    events.iter().rev().take_while(|event| event.reason != "Pulling").find_map(|Event { reason, message, .. }| {
        let cause = match reason.as_str() {
            "NetworkNotReady" => Cause::Network,
            "FailedCreatePodSandBox" if is_about_network(message) => Cause::Network,
            "FailedCreatePodSandBox" if message.contains("sandbox image") => Cause::ImagePull,
            "FailedCreatePodSandBox" if message.contains("rpc error") => Cause::Runtime,
            "FailedCreatePodSandBox" => Cause::Kubelet,
            "FailedMount" if KUBELET_MOUNT_WORDS.iter().any(|words| message.contains(words)) => Cause::Kubelet,
            "FailedMount" | "FailedAttachVolume" | "FailedMapVolume" => Cause::Storage,
            "FailedCreatePodContainer" | "FailedPrepareDynamicResources" => Cause::Node,
            _ => return None,
        };
        Some(Symptom::new(cause, reason, message).with_outcome(Outcome::SandboxError))
    })
}

fn is_about_network(message: &str) -> bool {
    let message = message.to_ascii_lowercase();
    NETWORK_WORDS.iter().any(|words| message.contains(words))
}

/// Describes a pod in which nothing has failed outright.
fn under_way(pod: &Pod, events: &[Event]) -> Symptom {
    if holds(pod, "Ready") {
        return Symptom::new(Cause::None, "", "");
    }
    let is_unready = |event: &&Event| statuses(pod).any(|status| !status.ready && event.is_about(&status.name));
    if let Some(probe) = events.iter().filter(is_unready).rfind(|event| event.reason == "Unhealthy") {
        return Symptom::new(Cause::Application, &probe.reason, &probe.message);
    }
    if let Some(pull) = events.last().filter(|event| event.reason == "Pulling") {
        return Symptom::new(Cause::Starting, &pull.reason, &pull.message);
    }
    let is_at_work = |status: &&v1::ContainerStatus| {
        let is_sidecar = pod.containers().any(|container| container.name == status.name && container.is_sidecar());
        !is_sidecar && status.state.as_ref().is_some_and(|state| state.running.is_some())
    };
    if let Some(init) = pod.status.init_container_statuses.items().iter().find(is_at_work) {
        return Symptom::new(
            Cause::Starting,
            "ContainersNotInitialized",
            format!("the init container {} has not finished", init.name),
        );
    }
    let unmet = ["Initialized", "Ready"].iter().filter_map(|name| condition(pod, name)).find(|c| c.status != "True");
    match unmet {
        Some(unmet) => Symptom::new(Cause::Starting, unmet.reason.text(), unmet.message.text()),
        None => Symptom::new(Cause::Starting, "", "the kubelet has not reported on it yet"),
    }
}
