//! The errors that keep the kubelet from creating one container.

pub(super) mod config;
pub(super) mod devices;
mod downward;
pub(super) mod encoding;
pub(super) mod environment;
pub(super) mod hosts_file;
pub(super) mod image;
pub(super) mod mounts;
pub(super) mod named_ports;
pub(super) mod non_root;
pub(super) mod security;
mod services;

use self::environment::Environment;
use super::Sandbox;
use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::Slot;
use crate::model::versions::Change;
use crate::stages::kubelet::trial::Trial;

const CONFIG_ERROR: &str = "CreateContainerConfigError";

/// What was decided about a container that can be created.
pub(super) struct Plan {
    environment: Environment,
    mounts: Vec<mounts::Planned>,
}

/// The errors come in the kubelet's order; it reports only the first. Unless it `wants_config`, the plan is not whole.
pub(super) fn plan(trial: &mut Trial, slot: Slot, sandbox: &Sandbox, wants_config: bool) -> Result<Plan, Vec<Finding>> {
    let (pod, node) = (trial.pod, trial.node);
    let mut errors = Vec::from_iter(image::check(trial, slot));
    if pod.spec.host_network.on() && !node.kubelet.has(Change::FqdnCheckedOnlyForSandbox) {
        errors.extend(sandbox.hostname.error(pod));
    }
    errors.extend(devices::check(slot, node.os));
    let environment = environment::resolve(trial, slot, wants_config, &mut errors);
    let mounts = mounts::plan(trial, slot, &environment, &mut errors);
    errors.extend(non_root::check(trial, slot));
    errors.extend(security::check_seccomp(trial, slot));
    encoding::check(trial, slot, &mut errors);
    hosts_file::check_aliases(trial, slot);
    named_ports::check(trial, slot);
    if errors.is_empty() {
        return Ok(Plan { environment, mounts });
    }
    for error in errors.iter_mut().filter(|error| error.reason.is_empty()) {
        error.reason = CONFIG_ERROR.into();
    }
    Err(errors)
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
