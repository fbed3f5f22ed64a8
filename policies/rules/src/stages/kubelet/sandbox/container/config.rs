//! One container's ContainerConfig.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Plan, devices, hosts_file, mounts, security};
use crate::base::go;
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, VersionChange};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::shared::Sandbox;
use crate::stages::kubelet::sandbox::{cri, paths, resources};

pub(crate) struct Created {
    pub config: Value,
    /// The managed hosts file, if this container mounts it.
    pub hosts_file: Option<String>,
}

pub(in crate::stages::kubelet::sandbox) fn build(
    sync: &PodSync,
    container: ContainerRef,
    sandbox: &Sandbox,
    plan: &Plan,
) -> Created {
    let (pod, node, environment) = (sync.pod, sync.node, &plan.environment);
    let hosts_file = hosts_file::contents(sync, container, &sandbox.hostname);
    let expanded = |words: &Option<Vec<String>>| -> Vec<String> {
        words.items().iter().map(|word| environment.expand_guessing(word).0.show(sync.secrets).into()).collect()
    };
    let variables = environment.guesses().map(|(key, value)| match value.show_binary(sync.secrets) {
        Some(bytes) => json!({"key": key, "valueBase64": BASE64_STANDARD.encode(bytes)}),
        None => json!({"key": key, "value": value.show(sync.secrets)}),
    });
    let mut labels = cri::pod_labels(pod);
    labels.insert("io.kubernetes.container.name".into(), container.name.clone());
    let id = sync.context().image(container).map(|image| image.id.as_str()).filter(|id| !id.is_empty());
    let of_system = if node.is_windows() {
        json!({"resources": resources::of_windows_container(container, node), "securityContext": security::windows(sync, container)})
    } else {
        json!({"resources": resources::of_linux_container(pod, container, node), "securityContext": security::linux(sync, container, sandbox)})
    };
    let config = json!({
        "metadata": {"name": container.name},
        "image": {"image": id.unwrap_or(container.image.text()), "userSpecifiedImage": container.image},
        "command": expanded(&container.command),
        "args": expanded(&container.args),
        "workingDir": container.working_dir,
        "envs": Vec::from_iter(variables),
        "mounts": mounts::build(sync, container, &plan.mounts, sandbox, hosts_file.is_some()),
        "devices": devices::build(sync, container),
        "labels": labels,
        "annotations": annotations(pod, container),
        "logPath": paths::join(node.os, &[&container.name, "0.log"]),
        "stdin": container.stdin,
        "stdinOnce": container.stdin_once,
        "tty": container.tty,
        "stopSignal": stop_signal(sync, container),
        node.os.name(): of_system,
    });
    Created { config: cri::without_zero_values(config), hosts_file }
}

fn stop_signal(sync: &PodSync, container: ContainerRef) -> Option<String> {
    let kubelet = &sync.node.kubelet;
    if !kubelet.enables(Gate::ContainerStopSignals) {
        return None;
    }
    let signal = container.lifecycle.as_ref()?.stop_signal.given()?;
    let prefix = if kubelet.has(VersionChange::SignalNamesArePrefixed) { "SIGNAL_" } else { "" };
    Some(format!("{prefix}{}", signal.replace('+', "PLUS").replace('-', "MINUS")))
}

/// The container's annotations, without its hash, which is opaque and depends on Go's internals.
fn annotations(pod: &Pod, container: ContainerRef) -> Labels {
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
    let ports = container.ports.as_ref().filter(|ports| !ports.is_empty());
    let hook = container.lifecycle.as_ref().and_then(|hooks| hooks.pre_stop.as_ref());
    let all = [
        ("container.restartCount", Some("0".into())),
        ("container.terminationMessagePath", container.termination_message_path.clone()),
        ("container.terminationMessagePolicy", container.termination_message_policy.clone()),
        ("container.ports", ports.map(|ports| go::marshal(&cri::without_zero_values(to_value(ports)), PORT_FIELDS))),
        ("container.preStopHandler", hook.map(|hook| go::marshal(&to_value(hook), HOOK_FIELDS))),
        ("pod.terminationGracePeriod", pod.spec.termination_grace_period_seconds.map(|seconds| seconds.to_string())),
        ("pod.deletionGracePeriod", pod.metadata.deletion_grace_period_seconds.map(|seconds| seconds.to_string())),
    ];
    all.into_iter().filter_map(|(key, value)| Some((format!("io.kubernetes.{key}"), value?))).collect()
}
