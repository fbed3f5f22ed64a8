//! What stands between a `hostUsers: false` pod that the kubelet accepts and a working user namespace.

use super::idmap;
use super::wording::RUNTIME_FAILS;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::nodes::subordinate_ids::ids_per_pod;
use crate::cluster::{Machine, NodeContext};
use crate::model::pod::security::effective;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static DISABLED: Rule = Rule {
    id: "user-namespaces-disabled",
    source: Source::Runtime,
    summary: "The node's user.max_user_namespaces is 0, so the runtime cannot make a user namespace.",
    help: "
        Some distributions and hardening guides set the sysctl `user.max_user_namespaces` to 0. The kubelet does not
        look at it and admits a pod with `hostUsers: false`. The pod then stays in ContainerCreating, with a
        misleading `no space left on device` in its events. Raise the sysctl on the node to at least the kubelet's
        `maxPods`.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: nginx}]
        ",
    )
    .on_pool(
        "
        facts:
          runtime: {handlers: [{name: '', features: {userNamespaces: true}}]}
          maxUserNamespaces: 0  # wrong
          maxUserNamespaces: 15000  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/server/sandbox_run_linux.go: criService.setupNetnsWithinUserns"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) static UNMAPPED_ID: Rule = Rule {
    id: "id-outside-user-namespace",
    source: Source::Runtime,
    summary: "A user or group ID is beyond the range that the pod's user namespace maps.",
    help: "
        With `hostUsers: false` a pod has only the user and group IDs 0 to 65535, unless the kubelet's
        `userNamespaces.idsPerPod` gives it more. The API server accepts a higher one, and the runtime then cannot
        switch to it, so the container never starts. Use a lower ID, in the image too if the pod names no user.
    ",
    example: Example::pod(
        "
        hostUsers: false
        securityContext: {runAsUser: 100000}  # wrong
        securityContext: {runAsUser: 1000}  # right
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("runc/libcontainer/init_linux.go: setupUser"),
    denial: Denial::IfKubeletIsKnown,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    let node = context.node;
    let reaches_runtime = context.pod.wants_user_namespace() && node.makes_user_namespaces();
    if !reaches_runtime || node.ignores_host_users() {
        return;
    }
    findings.extend(check_limit(&node));
    check_ids(context, findings);
    idmap::check(context, findings);
}

fn check_limit(machine: &Machine) -> Option<Finding> {
    match machine.facts.max_user_namespaces {
        Some(0) => {
            let finding = DISABLED.error(path!(spec.hostUsers), "user.max_user_namespaces is 0 on the node");
            Some(finding.consequence(RUNTIME_FAILS).fix("Raise that sysctl on the node to at least maxPods."))
        }
        None if !machine.is_stock => {
            let message = "user.max_user_namespaces is assumed to be above 0";
            Some(DISABLED.assumption(&facts::MAX_USER_NAMESPACES, path!(spec.hostUsers), message))
        }
        _ => None,
    }
}

fn check_ids(context: &NodeContext, findings: &mut Vec<Finding>) {
    let length = ids_per_pod(&context.node);
    let fix = format!("Use an ID below {length}, or raise userNamespaces.idsPerPod, which kubelets honour from 1.35.");
    for (id, field) in used_ids(context) {
        if u64::try_from(id).is_ok_and(|id| id >= length) {
            let message = format!("ID {id} is not among the {length} that the pod's user namespace maps");
            findings.push(UNMAPPED_ID.error(field, message).consequence(RUNTIME_FAILS).fix(&fix));
        }
    }
}

/// Every user and group that a process of the pod gets, and where it was written.
fn used_ids(context: &NodeContext) -> Vec<(i64, FieldPath)> {
    let (pod, mut ids) = (context.pod, Vec::new());
    for container in pod.containers() {
        let user = effective!(pod, container, run_as_user);
        if let Some((id, origin)) = user {
            ids.push((*id, origin.path(container, path!(runAsUser))));
        }
        if let Some((id, origin)) = effective!(pod, container, run_as_group) {
            ids.push((*id, origin.path(container, path!(runAsGroup))));
        }
        if user.is_none()
            && let Some(id) = context.image(container).and_then(|image| image.uid)
        {
            ids.push((id, path!(container.path(), image)));
        }
    }
    let Some(security) = &pod.spec.security_context else { return ids };
    if let Some(id) = security.fs_group {
        ids.push((id, path!(spec.securityContext.fsGroup)));
    }
    for (index, id) in security.supplemental_groups.items().iter().enumerate() {
        ids.push((*id, path!(spec.securityContext.supplementalGroups[index])));
    }
    ids
}
