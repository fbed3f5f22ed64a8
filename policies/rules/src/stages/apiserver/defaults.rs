//! The defaults that bear on the node.

use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::Pod;
use crate::model::pod::resources::{self, Side};
use crate::model::pod::volumes::sources;
use crate::model::schema::pull_policy;
use crate::model::versions::{Gate, KubeComponent, VersionChange};

/// Harmless on a pod that has them already.
pub(crate) fn apply_defaults(pod: &mut Pod, api: &KubeComponent) {
    apply_to_template(pod);
    let host_network = pod.spec.host_network.on();
    pod.containers_mut().for_each(|container| default_amounts_and_ports(container, host_network));
    if !api.enables(Gate::PodLevelResourcesFixDefaulting) {
        default_pod_level(pod, api);
    }
}

/// Applies the defaults that wait for the mutating plugins, so that they see what a LimitRange has added.
pub(super) fn apply_after_admission(pod: &mut Pod, api: &KubeComponent) {
    if api.enables(Gate::PodLevelResourcesFixDefaulting) {
        default_pod_level(pod, api);
    }
}

/// Applies the defaults that a workload's template gets too.
pub(super) fn apply_to_template(pod: &mut Pod) {
    pod.containers_mut().for_each(default_container);
    let spec = &mut pod.spec;
    spec.security_context.get_or_insert_default();
    spec.enable_service_links.get_or_insert(true);
    default_text(&mut spec.dns_policy, "ClusterFirst");
    default_text(&mut spec.restart_policy, "Always");
    let grace = spec.termination_grace_period_seconds.get_or_insert(30);
    if *grace < 0 {
        *grace = 1;
    }
    if spec.service_account_name.given().is_none() {
        spec.service_account_name.clone_from(&spec.service_account);
    }
    for volume in spec.volumes.iter_mut().flatten() {
        if sources(volume).next().is_none() {
            volume.empty_dir = Some(v1::EmptyDirVolumeSource::default());
        }
        if let Some(image) = &mut volume.image {
            default_pull_policy(&mut image.pull_policy, image.reference.text());
        }
    }
}

fn default_text(field: &mut Option<String>, default: &str) {
    if field.given().is_none() {
        *field = Some(default.into());
    }
}

fn default_pull_policy(policy: &mut Option<String>, image: &str) {
    if policy.given().is_none() {
        *policy = Some(pull_policy(image).into());
    }
}

fn default_container(container: &mut v1::Container) {
    default_text(&mut container.termination_message_path, "/dev/termination-log");
    default_text(&mut container.termination_message_policy, "File");
    default_pull_policy(&mut container.image_pull_policy, container.image.text());
    container.ports.iter_mut().flatten().for_each(|port| default_text(&mut port.protocol, "TCP"));
    if let Some(get) = container.lifecycle.as_mut().and_then(|hooks| hooks.pre_stop.as_mut()?.http_get.as_mut()) {
        default_text(&mut get.path, "/");
        default_text(&mut get.scheme, "HTTP");
    }
}

fn default_amounts_and_ports(container: &mut v1::Container, host_network: bool) {
    if let Some(v1::ResourceRequirements { limits: Some(limits), requests, .. }) = &mut container.resources {
        for (name, limit) in limits {
            requests.get_or_insert_default().entry(name.clone()).or_insert_with(|| limit.clone());
        }
    }
    for port in container.ports.iter_mut().flatten() {
        if host_network && port.host_port.unwrap_or_default() == 0 {
            port.host_port = Some(port.container_port);
        }
    }
}

fn default_pod_level(pod: &mut Pod, api: &KubeComponent) {
    if !api.enables(Gate::PodLevelResources) || pod.spec.resources.is_none() || !pod.uid().is_empty() {
        return;
    }
    let (requested, limited) =
        (resources::of_containers(pod, Side::Requests), resources::of_containers(pod, Side::Limits));
    let all_have_limit =
        |name: &&str| pod.containers().all(|container| Side::Limits.amount(&container.resources, name).is_some());
    let bounded: Vec<&str> = ["cpu", "memory"].into_iter().filter(all_have_limit).collect();
    let Some(own) = &mut pod.spec.resources else { return };
    let (requests, limits) = (own.requests.get_or_insert_default(), own.limits.get_or_insert_default());
    if requests.is_empty() && limits.is_empty() {
        return;
    }
    for (name, amount) in limited {
        let is_defaulted = if resources::is_huge_pages(&name) {
            api.has(VersionChange::PodLevelHugePages) && !requests.contains_key(&name)
        } else {
            api.enables(Gate::PodLevelResourcesFixDefaulting) && bounded.contains(&name.as_str())
        };
        if is_defaulted {
            let request = requests.get(&name).map_or(0, quantity::milli);
            limits.entry(name).or_insert_with(|| quantity::spell(amount.max(request)));
        }
    }
    if limits.is_empty() {
        return;
    }
    for (name, amount) in requested.into_iter().filter(|(name, _)| name == "cpu" || name == "memory") {
        requests.entry(name).or_insert_with(|| quantity::spell(amount));
    }
    for (name, limit) in limits.iter().filter(|(name, _)| resources::is_pod_level(name)) {
        requests.entry(name.clone()).or_insert_with(|| limit.clone());
    }
}
