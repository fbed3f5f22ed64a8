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
use super::shared::Sandbox;
use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::ContainerRef;
use crate::model::versions::VersionChange;
use crate::stages::kubelet::pod_sync::PodSync;

const CONFIG_ERROR: &str = "CreateContainerConfigError";

/// What was decided about a container that can be created.
pub(super) struct Plan {
    environment: Environment,
    mounts: Vec<mounts::Planned>,
}

/// The errors come in the kubelet's order; it reports only the first. Unless it `wants_config`, the plan is not whole.
pub(super) fn plan(
    sync: &mut PodSync,
    container: ContainerRef,
    sandbox: &Sandbox,
    wants_config: bool,
) -> Result<Plan, Vec<Finding>> {
    let (pod, node) = (sync.pod, sync.node);
    let mut errors = Vec::from_iter(image::check(sync, container));
    if pod.spec.host_network.on() && !node.kubelet.has(VersionChange::FqdnCheckedOnlyForSandbox) {
        errors.extend(sandbox.hostname.error(pod));
    }
    errors.extend(devices::check(container, node.os));
    let environment = environment::resolve(sync, container, wants_config, &mut errors);
    let mounts = mounts::plan(sync, container, &environment, &mut errors);
    errors.extend(non_root::check(sync, container));
    errors.extend(security::check_seccomp(sync, container));
    encoding::check(sync, container, &mut errors);
    hosts_file::check_aliases(sync, container);
    named_ports::check(sync, container);
    if errors.is_empty() {
        return Ok(Plan { environment, mounts });
    }
    for error in errors.iter_mut().filter(|error| error.reason.is_empty()) {
        error.reason = CONFIG_ERROR.into();
    }
    Err(errors)
}

pub(super) fn write_events(sync: &mut PodSync, container: ContainerRef, error: &Finding) {
    let (reason, message, container) =
        (error.reason.as_str(), error.message.as_str(), Some(container.spec.name.as_str()));
    let is_about_image = ![CONFIG_ERROR, encoding::CREATE_ERROR].contains(&reason);
    if is_about_image {
        sync.event(if reason == image::INVALID_NAME { "InspectFailed" } else { reason }, message, container);
    }
    sync.event("Failed", &format!("Error: {}", if is_about_image { reason } else { message }), container);
}
