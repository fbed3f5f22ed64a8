//! Containers' names, images and policies.

use super::errors::{Area, Errors};
use super::probes;
use crate::base::names;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, KubeComponent, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-container",
        source: Source::ApiServer,
        summary: "The API server refuses a container's name, image, policy, probe or hook.",
        help: "
            Each container needs a unique name and an image, and each probe or hook exactly one handler. An init
            container may have probes and hooks only if it is a sidecar. For a Pod or a built-in workload, `kubectl
            apply` fails with the message that the finding shows. Correct the field that it names.
        ",
        example: Example::pod(
            "
            containers:
              - name: app
                image: nginx
                imagePullPolicy: always  # wrong
                imagePullPolicy: Always  # right
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateContainerCommon"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct the field as the message says.",
};

const RESTART_POLICIES: &[&str] = &["Always", "OnFailure", "Never"];

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let spec = &pod.spec;
    if spec.containers.is_empty() {
        errors.required(path!(spec.containers), "");
    }
    if !spec.ephemeral_containers.items().is_empty() {
        let detail = if errors.is_of_a_template() {
            "ephemeral containers not allowed in pod template"
        } else {
            "cannot be set on create; use the ephemeralcontainers updates instead"
        };
        errors.forbidden(path!(spec.ephemeralContainers), detail);
    }
    errors.one_of(spec.restart_policy.given(), RESTART_POLICIES, || path!(spec.restartPolicy));
    if let Some(seconds) = spec.active_deadline_seconds.filter(|seconds| !(1..=i64::from(i32::MAX)).contains(seconds)) {
        errors.invalid_value(
            path!(spec.activeDeadlineSeconds),
            &seconds,
            "must be between 1 and 2147483647, inclusive",
        );
    }

    let mut seen = BTreeSet::new();
    for container in pod.regular_containers().chain(pod.containers().filter(|container| container.is_init)) {
        match container.spec.name.as_str() {
            "" => errors.required(path!(container.path(), name), ""),
            name if !seen.insert(name) => errors.duplicate(path!(container.path(), name), name),
            name => errors.format(name, names::dns_label, || path!(container.path(), name)),
        }
        match container.image.text() {
            "" => errors.required(path!(container.path(), image), ""),
            image if image.trim() != image && !errors.is_of_a_template() => {
                errors.invalid(path!(container.path(), image), image, "must not have leading or trailing whitespace")
            }
            _ => {}
        }
        errors.one_of(container.image_pull_policy.given(), &["Always", "IfNotPresent", "Never"], || {
            path!(container.path(), imagePullPolicy)
        });
        let policy = container.termination_message_policy.given();
        errors.one_of(policy, &["File", "FallbackToLogsOnError"], || path!(container.path(), terminationMessagePolicy));
        check_restart_policy(container, api, errors);
        probes::check(pod, container, api, errors);
        check_resize_policy(pod, container, api, errors);
        if container.lifecycle.as_ref().is_some_and(|hooks| hooks.stop_signal.is_some()) && spec.os.is_none() {
            errors.forbidden(
                path!(container.path(), lifecycle.stopSignal),
                "may not be set for containers with empty `spec.os.name`",
            );
        }
    }
}

fn check_resize_policy(pod: &Pod, container: ContainerRef, api: &KubeComponent, errors: &mut Errors) {
    let (list, mut seen) = (|| path!(container.path(), resizePolicy), BTreeSet::new());
    for (index, policy) in container.resize_policy.items().iter().enumerate() {
        if !seen.insert(&policy.resource_name) {
            errors.duplicate(list().then(index), &policy.resource_name);
        }
        for (value, supported) in
            [(&policy.resource_name, ["cpu", "memory"]), (&policy.restart_policy, ["NotRequired", "RestartContainer"])]
        {
            if value.is_empty() { errors.required(list(), "") } else { errors.one_of(Some(value), &supported, list) }
        }
        if pod.spec.restart_policy.text() == "Never" && policy.restart_policy != "NotRequired" {
            errors.invalid(list(), &policy.restart_policy, "must be 'NotRequired' when `restartPolicy` is 'Never'");
        }
        let is_plain_init = container.is_init && !container.is_sidecar();
        if is_plain_init
            && policy.restart_policy == "RestartContainer"
            && api.has(VersionChange::InitResizeMayNotRestart)
        {
            let detail = "must not be set to 'RestartContainer' for non-sidecar initContainers";
            errors.invalid(path!(list().then(index), restartPolicy), &policy.restart_policy, detail);
        }
    }
}

fn check_restart_policy(container: ContainerRef, api: &KubeComponent, errors: &mut Errors) {
    let (policy, field) = (container.restart_policy.as_deref(), || path!(container.path(), restartPolicy));
    if api.enables(Gate::ContainerRestartRules) {
        errors.one_of(policy, RESTART_POLICIES, field);
        if policy.is_none() && !container.restart_policy_rules.items().is_empty() {
            errors.required(field(), "must specify restartPolicy when restart rules are used");
        }
        check_restart_rules(container, api, errors);
    } else if container.is_init {
        errors.one_of(policy, &["Always"], field);
    } else if policy.is_some() {
        errors.forbidden(field(), "may not be set for non-init containers");
    }
}

fn check_restart_rules(container: ContainerRef, api: &KubeComponent, errors: &mut Errors) {
    let may_restart_all = api.enables(Gate::RestartAllContainersOnContainerExits);
    let actions: &[&str] = if may_restart_all { &["Restart", "RestartAllContainers"] } else { &["Restart"] };
    for (index, rule) in container.restart_policy_rules.items().iter().enumerate() {
        let field = || path!(container.path(), restartPolicyRules[index]);
        errors.one_of(Some(&rule.action), actions, || path!(field(), action));
        match &rule.exit_codes {
            Some(codes) => {
                errors.one_of(Some(&codes.operator), &["In", "NotIn"], || path!(field(), exitCodes.operator))
            }
            None => errors.required(path!(field(), exitCodes), "must be specified"),
        }
    }
}
