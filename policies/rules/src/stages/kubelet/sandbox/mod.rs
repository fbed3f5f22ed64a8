//! What the kubelet does with an admitted pod: volumes, the sandbox, then each container.
//!
//! Deciding and building are apart. `check` only looks for errors; `build` also writes the CRI requests.

mod cgroups;
pub(super) mod container;
mod cri;
mod dns;
mod failure;
mod hostname;
mod log_folder;
mod memory;
mod paths;
mod references;
mod request;
pub(super) mod resolv_conf;
mod resources;
mod runtime_class;
mod shared;
mod user_namespace;
mod volumes;

use serde_json::json;

use self::shared::Sandbox;
use super::built::Built;
use super::pod_sync::PodSync;
use crate::model::pod::ContainerRef;
use crate::model::{Moment, Outcome, Rule};

pub(super) const RULES: &[&Rule] = &[
    &container::devices::RELATIVE_PATH,
    &container::encoding::NOT_UTF8,
    &container::encoding::SPLIT_CHARACTER,
    &container::env_file::MISSING,
    &container::environment::SOURCE,
    &container::hosts_file::ALIASES_IGNORED,
    &container::image::UNUSABLE,
    &container::image::NOT_FOUND,
    &container::image::PULL_SECRET,
    &container::named_ports::UNDECLARED,
    &container::mounts::sub_path::REFUSED,
    &container::mounts::sub_path::MISSING_KEY,
    &container::mounts::recursive::UNSUPPORTED,
    &container::non_root::ROOT,
    &container::non_root::NO_EFFECT,
    &container::security::SECCOMP,
    &dns::TRIMMED,
    &dns::NO_CLUSTER_DNS,
    &hostname::TOO_LONG,
    &log_folder::TOO_LONG,
    &resolv_conf::UNREADABLE,
    &references::ABSENT,
    &runtime_class::DELETED,
    &user_namespace::GATE_OFF,
    &user_namespace::UNSUPPORTED,
    &user_namespace::NO_FREE_IDS,
    &volumes::modes::RULE,
    &volumes::persistent::TWO_NAMES,
    &volumes::plugins::GATE_OFF,
    &volumes::plugins::REMOVED,
    &volumes::SET_UP,
];

pub(super) fn check(sync: &mut PodSync) {
    sync_pod(sync, None);
}

pub(super) fn build(sync: &mut PodSync) -> Built {
    let mut built = Built::default();
    sync_pod(sync, Some(&mut built));
    built
}

fn sync_pod(sync: &mut PodSync, mut built: Option<&mut Built>) {
    volumes::check(sync);
    container::image::check_pull_secrets(sync);
    let dns = dns::configure(sync, built.is_some());
    let hostname = hostname::choose(sync);
    runtime_class::check(sync);
    let sandbox = Sandbox { hostname, user_namespace: user_namespace::allocate(sync) };
    log_folder::check(sync);
    if sync.is_reached
        && let Some(built) = &mut built
    {
        built.sandbox = Some(request::build(sync, &sandbox, &dns));
    }
    for container in sync.pod.containers() {
        let wanted = if sync.is_reached { built.as_deref_mut() } else { None };
        start_container(sync, container, &sandbox, wanted);
    }
}

fn start_container<'a>(
    sync: &mut PodSync<'a>,
    container: ContainerRef<'a>,
    sandbox: &Sandbox,
    built: Option<&mut Built>,
) {
    let errors = match container::plan(sync, container, sandbox, built.is_some()) {
        Ok(plan) => {
            if let Some(built) = built {
                let created = container::config::build(sync, container, sandbox, &plan);
                built.etc_hosts = built.etc_hosts.take().or(created.hosts_file);
                built.containers.push((container.name.clone(), created.config));
            }
            return;
        }
        Err(errors) => errors,
    };
    if let (Some(built), Some(first)) = (built, errors.first()) {
        container::write_events(sync, container, first);
        built
            .container_errors
            .insert(container.name.clone(), json!({"reason": first.reason, "message": first.message}));
    }
    let moment = if container.is_init { Moment::InitContainer(container.index) } else { Moment::Containers };
    for error in errors {
        sync.stop(Outcome::ContainerError, error.at(moment));
    }
    // Nothing starts after a failed init container. Regular containers do not wait for each other.
    if container.is_init {
        sync.is_reached = false;
    }
}
