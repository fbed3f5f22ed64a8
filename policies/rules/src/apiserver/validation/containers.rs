//! Containers' names, images, policies, probes and hooks.

use super::errors::{Area, Errors};
use super::names;
use crate::pod::{Pod, Slot};
use crate::prelude::*;
use crate::versions::{Gate, Release};

pub(super) const AREA: Area = Area::new(
    "invalid-container",
    "The API server refuses a container's name, image, policy, probe or hook.",
    "Correct the field as the message says.",
);

const RESTART_POLICIES: &[&str] = &["Always", "OnFailure", "Never"];

pub(super) fn check(pod: &Pod, api: &Release, errors: &mut Errors) {
    let spec = &pod.spec;
    if spec.containers.is_empty() {
        errors.required("spec.containers", "");
    }
    if !spec.ephemeral_containers.items().is_empty() {
        errors.forbidden(
            "spec.ephemeralContainers",
            "cannot be set on create; use the ephemeralcontainers updates instead",
        );
    }
    errors.one_of(spec.restart_policy.given(), RESTART_POLICIES, || "spec.restartPolicy".into());
    if let Some(seconds) = spec.active_deadline_seconds.filter(|seconds| !(1..=i64::from(i32::MAX)).contains(seconds)) {
        errors.invalid_value("spec.activeDeadlineSeconds", &seconds, "must be between 1 and 2147483647, inclusive");
    }

    let mut seen = BTreeSet::new();
    for slot in pod.containers() {
        match slot.container.name.as_str() {
            "" => errors.required(slot.field("name"), ""),
            name if !seen.insert(name) => errors.duplicate(slot.field("name"), name),
            name => errors.format(name, names::dns_label, || slot.field("name")),
        }
        match slot.image.text() {
            "" => errors.required(slot.field("image"), ""),
            image if image.trim() != image => {
                errors.invalid(slot.field("image"), image, "must not have leading or trailing whitespace")
            }
            _ => {}
        }
        errors.one_of(slot.image_pull_policy.given(), &["Always", "IfNotPresent", "Never"], || {
            slot.field("imagePullPolicy")
        });
        let policy = slot.termination_message_policy.given();
        errors.one_of(policy, &["File", "FallbackToLogsOnError"], || slot.field("terminationMessagePolicy"));
        check_restart_policy(slot, api, errors);
        check_probes_and_hooks(slot, errors);
        if slot.lifecycle.as_ref().is_some_and(|hooks| hooks.stop_signal.is_some()) && spec.os.is_none() {
            errors.forbidden(
                slot.field("lifecycle.stopSignal"),
                "may not be set for containers with empty `spec.os.name`",
            );
        }
    }
}

fn check_restart_policy(slot: Slot, api: &Release, errors: &mut Errors) {
    let (policy, field) = (slot.restart_policy.as_deref(), || slot.field("restartPolicy"));
    if api.enables(Gate::ContainerRestartRules) {
        errors.one_of(policy, RESTART_POLICIES, field);
        if policy.is_none() && !slot.restart_policy_rules.items().is_empty() {
            errors.required(field(), "must specify restartPolicy when restart rules are used");
        }
    } else if slot.is_init {
        errors.one_of(policy, &["Always"], field);
    } else if policy.is_some() {
        errors.forbidden(field(), "may not be set for non-init containers");
    }
}

fn check_probes_and_hooks(slot: Slot, errors: &mut Errors) {
    let probe = |probe: &Option<v1::Probe>| {
        probe.as_ref().map(|it| [it.exec.is_some(), it.http_get.is_some(), it.tcp_socket.is_some(), it.grpc.is_some()])
    };
    let hook = |pick: fn(&v1::Lifecycle) -> &Option<v1::LifecycleHandler>| {
        let hook = pick(slot.lifecycle.as_ref()?).as_ref();
        hook.map(|it| [it.exec.is_some(), it.http_get.is_some(), it.tcp_socket.is_some(), it.sleep.is_some()])
    };
    for (field, handlers) in [
        ("livenessProbe", probe(&slot.liveness_probe)),
        ("readinessProbe", probe(&slot.readiness_probe)),
        ("startupProbe", probe(&slot.startup_probe)),
        ("lifecycle.postStart", hook(|hooks| &hooks.post_start)),
        ("lifecycle.preStop", hook(|hooks| &hooks.pre_stop)),
    ] {
        match handlers.map(|handlers| handlers.into_iter().filter(|given| *given).count()) {
            Some(_) if slot.is_init && !slot.is_sidecar() => {
                errors.forbidden(slot.field(field), "may not be set for init containers without restartPolicy=Always");
            }
            None | Some(1) => {}
            Some(0) => errors.required(slot.field(field), "must specify a handler type"),
            Some(_) => errors.forbidden(slot.field(field), "may not specify more than 1 handler type"),
        }
    }
}
