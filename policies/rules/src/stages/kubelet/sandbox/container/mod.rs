//! The errors that keep the kubelet from creating one container.

pub(super) mod config;
pub(super) mod devices;
mod downward;
pub(super) mod encoding;
pub(super) mod env_file;
pub(super) mod environment;
pub(super) mod hosts_file;
pub(super) mod image;
pub(super) mod mounts;
pub(super) mod named_ports;
pub(super) mod non_root;
pub(super) mod security;
mod services;

use super::shared::Sandbox;
use crate::base::prelude::*;
use crate::cluster::environment::Environment;
use crate::model::Finding;
use crate::model::pod::ContainerRef;
use crate::model::versions::VersionChange;
use crate::stages::kubelet::pod_sync::PodSync;

const CONFIG_ERROR: &str = "CreateContainerConfigError";

/// What was decided about a container that can be created.
pub(super) struct Plan<'a> {
    environment: Environment<'a>,
    mounts: Vec<mounts::Planned>,
}

/// Plans a container, or gives its errors in the kubelet's order. Unless it `wants_config`, the plan is not complete.
pub(super) fn plan<'a>(
    sync: &mut PodSync<'a>,
    container: ContainerRef<'a>,
    sandbox: &Sandbox,
    wants_config: bool,
) -> Result<Plan<'a>, Vec<Finding>> {
    let (pod, node) = (sync.pod, sync.node);
    let mut errors = image::check(sync, container);
    if pod.spec.host_network.on() && !node.kubelet.has(VersionChange::FqdnCheckedOnlyForSandbox) {
        errors.extend(sandbox.hostname.error(pod));
    }
    errors.extend(devices::check(container, node.os));
    environment::check(sync, container, &mut errors);
    let environment = environment::resolve(sync, container, wants_config);
    let mounts = mounts::plan(sync, container, &environment, &mut errors);
    errors.extend(non_root::check(sync, container));
    errors.extend(security::check_seccomp(sync, container));
    encoding::check(sync, container, &mut errors);
    hosts_file::check_aliases(sync, container);
    named_ports::check(sync, container);
    if errors.is_empty() {
        return Ok(Plan { environment, mounts });
    }
    let is_config = |error: &Finding| !image::is_about_image(error) && !encoding::is_about_encoding(error);
    Err(errors.into_iter().map(|error| if is_config(&error) { error.reason(CONFIG_ERROR) } else { error }).collect())
}

pub(super) fn write_events(sync: &mut PodSync, container: ContainerRef, error: &Finding) {
    let (name, is_about_image) = (Some(container.spec.name.as_str()), image::is_about_image(error));
    if is_about_image {
        let is_parsed = error.reason != image::INVALID_NAME;
        sync.event(if is_parsed { &error.reason } else { "InspectFailed" }, &error.message, name);
    }
    sync.event("Failed", &format!("Error: {}", if is_about_image { &error.reason } else { &error.message }), name);
}
