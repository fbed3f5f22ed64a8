//! Containers' names, images and policies.

use super::errors::{Area, Errors};
use super::{names, probes};
use crate::base::prelude::*;
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Gate, Release};
use crate::model::{Denial, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-container",
        source: Source::ApiServer,
        summary: "The API server refuses a container's name, image, policy, probe or hook.",
        denial: Denial::IfApiServerIsKnown,
        ..Rule::UNDESCRIBED
    },
    fix: "Correct the field as the message says.",
};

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
        probes::check(pod, slot, api, errors);
        check_claims(pod, slot, api, errors);
        check_resize_policy(pod, slot, errors);
        if slot.lifecycle.as_ref().is_some_and(|hooks| hooks.stop_signal.is_some()) && spec.os.is_none() {
            errors.forbidden(
                slot.field("lifecycle.stopSignal"),
                "may not be set for containers with empty `spec.os.name`",
            );
        }
    }
}

fn check_claims(pod: &Pod, slot: Slot, api: &Release, errors: &mut Errors) {
    let claims = slot.resources.iter().flat_map(|resources| resources.claims.items()).enumerate();
    for (index, claim) in claims.filter(|_| api.enables(Gate::DynamicResourceAllocation)) {
        if pod.spec.resource_claims.items().iter().all(|declared| declared.name != claim.name) {
            errors.not_found(slot.field(format_args!("resources.claims[{index}]")), &claim.name, "resourceClaims");
        }
    }
}

fn check_resize_policy(pod: &Pod, slot: Slot, errors: &mut Errors) {
    let restarts = slot.resize_policy.items().iter().any(|policy| policy.restart_policy == "RestartContainer");
    if restarts && pod.spec.restart_policy.text() == "Never" {
        let detail = "must be 'NotRequired' when `restartPolicy` is 'Never'";
        errors.invalid(slot.field("resizePolicy"), "RestartContainer", detail);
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
