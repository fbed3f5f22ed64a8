//! One container's ContainerConfig.

use serde_json::{Value, json};

use super::{Plan, devices, hosts_file, mounts, security};
use crate::base::go;
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Gate};
use crate::stages::kubelet::sandbox::{Sandbox, cri, paths, resources};
use crate::stages::kubelet::trial::Trial;

pub(crate) struct Created {
    pub config: Value,
    /// The managed hosts file, if this container mounts it.
    pub hosts_file: Option<String>,
}

pub(in crate::stages::kubelet::sandbox) fn build(trial: &Trial, slot: Slot, sandbox: &Sandbox, plan: &Plan) -> Created {
    let (pod, node, environment) = (trial.pod, trial.node, &plan.environment);
    let hosts_file = hosts_file::contents(trial, slot, &sandbox.hostname);
    let expanded = |words: &Option<Vec<String>>| -> Vec<String> {
        words.items().iter().map(|word| environment.expand(word).show(trial.secrets).into()).collect()
    };
    let variables = environment.variables.iter().map(|(key, it)| json!({"key": key, "value": it.show(trial.secrets)}));
    let mut labels = cri::pod_labels(pod);
    labels.insert("io.kubernetes.container.name".into(), slot.name.clone());
    let id = trial.site().image(slot).map(|image| image.id.as_str()).filter(|id| !id.is_empty());
    let of_system = if node.is_windows() {
        json!({"resources": resources::of_windows_container(slot, node), "securityContext": security::windows(trial, slot)})
    } else {
        json!({"resources": resources::of_linux_container(pod, slot, node), "securityContext": security::linux(trial, slot, sandbox)})
    };
    let config = json!({
        "metadata": {"name": slot.name},
        "image": {"image": id.unwrap_or(slot.image.text()), "userSpecifiedImage": slot.image},
        "command": expanded(&slot.command),
        "args": expanded(&slot.args),
        "workingDir": slot.working_dir,
        "envs": Vec::from_iter(variables),
        "mounts": mounts::build(trial, slot, &plan.mounts, sandbox, hosts_file.is_some()),
        "devices": devices::build(trial, slot),
        "labels": labels,
        "annotations": annotations(pod, slot),
        "logPath": paths::join(node.os, &[&slot.name, "0.log"]),
        "stdin": slot.stdin,
        "stdinOnce": slot.stdin_once,
        "tty": slot.tty,
        "stopSignal": stop_signal(trial, slot),
        node.os.name(): of_system,
    });
    Created { config: cri::without_zero_values(config), hosts_file }
}

fn stop_signal(trial: &Trial, slot: Slot) -> Option<String> {
    let kubelet = &trial.node.kubelet;
    if !kubelet.enables(Gate::ContainerStopSignals) {
        return None;
    }
    let signal = slot.lifecycle.as_ref()?.stop_signal.given()?;
    let prefix = if kubelet.has(Change::SignalNamesArePrefixed) { "SIGNAL_" } else { "" };
    Some(format!("{prefix}{}", signal.replace('+', "PLUS").replace('-', "MINUS")))
}

/// Without the container's hash, which is opaque and depends on Go's internals.
fn annotations(pod: &Pod, slot: Slot) -> Labels {
    const PORT_FIELDS: &[&str] = &["name", "hostPort", "containerPort", "protocol", "hostIP"];
    const HOOK_FIELDS: &[&str] = &[
        "exec",
        "httpGet",
        "tcpSocket",
        "sleep",
        "command",
        "path",
        "port",
        "host",
        "scheme",
        "httpHeaders",
        "name",
        "value",
        "seconds",
    ];
    let ports = slot.ports.as_ref().filter(|ports| !ports.is_empty());
    let hook = slot.lifecycle.as_ref().and_then(|hooks| hooks.pre_stop.as_ref());
    let all = [
        ("container.restartCount", Some("0".into())),
        ("container.terminationMessagePath", slot.termination_message_path.clone()),
        ("container.terminationMessagePolicy", slot.termination_message_policy.clone()),
        ("container.ports", ports.map(|ports| go::marshal(&cri::without_zero_values(to_value(ports)), PORT_FIELDS))),
        ("container.preStopHandler", hook.map(|hook| go::marshal(&to_value(hook), HOOK_FIELDS))),
        ("pod.terminationGracePeriod", pod.spec.termination_grace_period_seconds.map(|seconds| seconds.to_string())),
        ("pod.deletionGracePeriod", pod.metadata.deletion_grace_period_seconds.map(|seconds| seconds.to_string())),
    ];
    all.into_iter().filter_map(|(key, value)| Some((format!("io.kubernetes.{key}"), value?))).collect()
}
