//! One container's ContainerConfig, and the errors that keep the kubelet from making it.

pub(crate) mod downward;
pub(crate) mod encoding;
pub(crate) mod environment;
pub(crate) mod expand;
pub(crate) mod hosts_file;
pub(crate) mod image;
pub(crate) mod mounts;
pub(crate) mod non_root;
pub(crate) mod security;
mod services;

use serde_json::{Value, json};

use super::{Sandbox, cri, paths, resources};
use crate::base::go;
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Gate};
use crate::stages::kubelet::trial::Trial;

const CONFIG_ERROR: &str = "CreateContainerConfigError";

pub(super) struct Created {
    pub config: Value,
    /// The managed hosts file, if this container mounts it.
    pub hosts_file: Option<String>,
}

/// The errors come in the kubelet's order; it reports only the first.
pub(super) fn create(
    trial: &mut Trial,
    slot: Slot,
    sandbox: &Sandbox,
    wants_config: bool,
    is_first_sync: bool,
) -> Result<Option<Created>, Vec<Finding>> {
    let (pod, node) = (trial.pod, trial.node);
    let mut errors = Vec::from_iter(image::check(trial, slot));
    if pod.spec.host_network.on() && !node.kubelet.has(Change::FqdnCheckedOnlyForSandbox) {
        errors.extend(sandbox.hostname.error(pod));
    }
    errors.extend(mounts::check_devices(slot, node.os));
    let needs_values =
        wants_config || slot.volume_mounts.items().iter().any(|mount| mount.sub_path_expr.given().is_some());
    let environment = environment::resolve(trial, slot, needs_values, &mut errors);
    let planned = mounts::plan(trial, slot, &environment, &mut errors);
    errors.extend(non_root::check(trial, slot));
    errors.extend(security::check_seccomp(trial, slot));
    encoding::check(trial, slot, &mut errors);
    hosts_file::check_aliases(trial, slot);
    if !errors.is_empty() {
        return Err(errors
            .into_iter()
            .map(|error| if error.reason.is_empty() { error.reason(CONFIG_ERROR) } else { error })
            .collect());
    }
    if !wants_config {
        return Ok(None);
    }

    let hosts_file = hosts_file::contents(trial, slot, &sandbox.hostname, is_first_sync);
    let expanded =
        |words: &Option<Vec<String>>| words.items().iter().map(|word| environment.expand(word)).collect::<Vec<_>>();
    let mut labels = cri::pod_labels(pod);
    labels.insert("io.kubernetes.container.name".into(), slot.name.clone());
    let id = trial.site().image(slot).map(|image| image.id.as_str()).filter(|id| !id.is_empty());
    let mut config = json!({
        "metadata": {"name": slot.name},
        "image": {"image": id.unwrap_or(slot.image.text()), "userSpecifiedImage": slot.image},
        "command": expanded(&slot.command),
        "args": expanded(&slot.args),
        "workingDir": slot.working_dir,
        "envs": environment.variables.iter().map(|(key, value)| json!({"key": key, "value": value})).collect::<Vec<_>>(),
        "mounts": mounts::build(trial, slot, &planned, sandbox, hosts_file.is_some()),
        "devices": mounts::build_devices(trial, slot),
        "labels": labels,
        "annotations": annotations(pod, slot),
        "logPath": paths::join(node.os, &[&slot.name, "0.log"]),
        "stdin": slot.stdin,
        "stdinOnce": slot.stdin_once,
        "tty": slot.tty,
        "stopSignal": stop_signal(trial, slot),
    });
    config[node.os.name()] = if node.is_windows() {
        json!({"resources": resources::of_windows_container(slot, node), "securityContext": security::windows(trial, slot)})
    } else {
        json!({"resources": resources::of_linux_container(pod, slot, node), "securityContext": security::linux(trial, slot, sandbox)})
    };
    Ok(Some(Created { config: cri::without_zero_values(config), hosts_file }))
}

pub(super) fn write_events(trial: &mut Trial, slot: Slot, error: &Finding) {
    let (reason, message, container) =
        (error.reason.as_str(), error.message.as_str(), Some(slot.container.name.as_str()));
    let is_about_image = ![CONFIG_ERROR, encoding::CREATE_ERROR].contains(&reason);
    if is_about_image {
        trial.event(if reason == image::INVALID_NAME { "InspectFailed" } else { reason }, message, container);
    }
    trial.event("Failed", &format!("Error: {}", if is_about_image { reason } else { message }), container);
}

fn stop_signal(trial: &Trial, slot: Slot) -> Option<String> {
    let kubelet = &trial.node.kubelet;
    let signal =
        slot.lifecycle.as_ref()?.stop_signal.given().filter(|_| kubelet.enables(Gate::ContainerStopSignals))?;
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
