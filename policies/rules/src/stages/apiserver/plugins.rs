//! The default admission plugins that change what the kubelet sees.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::model::pod::placement::toleration;
use crate::model::pod::{CRITICAL_PRIORITY, Pod, TOKEN_VOLUME_PREFIX};
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(crate) static PRIORITY: Rule = Rule {
    id: "priority-class-refused",
    source: Source::ApiServer,
    summary: "The PriorityClass does not exist, or the pod's own priority differs from it.",
    help: "
        The API server sets a pod's `priority` from its PriorityClass. It refuses the pod if that class does not
        exist, or if the pod brings a different number of its own. A workload is applied all the same, and only a
        FailedCreate event tells. Create the class first, and leave `priority` out.
    ",
    example: Example::pod(
        "
        priorityClassName: system-cluster-critical
        priority: 1000  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/plugin/pkg/admission/priority/admission.go: admitPod"),
    denial: Denial::Never,
};

pub(crate) static RUNTIME_CLASS: Rule = Rule {
    id: "runtime-class-refused",
    source: Source::ApiServer,
    summary: "The RuntimeClass does not exist, or the pod's overhead or node selector conflicts with it.",
    help: "
        The API server copies a RuntimeClass's overhead, node selector and tolerations into each pod that names it. It
        refuses the pod if the class does not exist, or if the pod already says something else. A workload is applied
        all the same, and only a FailedCreate event tells. Create the class first, and leave `overhead` to it.
    ",
    example: Example::pod(
        "
        overhead: {cpu: 250m}  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/plugin/pkg/admission/runtimeclass/admission.go: Admit"),
    denial: Denial::Never,
};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

pub(super) fn admit(pod: &mut Pod, cluster: &Cluster) -> Vec<Finding> {
    mount_token(pod, cluster);
    tolerate_brief_outages(pod);
    let findings = [resolve_priority(pod, cluster), apply_runtime_class(pod, cluster)];
    findings.into_iter().flatten().collect()
}

fn mount_token(pod: &mut Pod, cluster: &Cluster) {
    let name = pod.spec.service_account_name.given().unwrap_or("default").to_owned();
    let account = cluster.objects.service_accounts.get(pod.namespace(), &name);
    if cluster.presence(ContextKind::ServiceAccount, pod.namespace(), &name) == Presence::Missing || pod.is_static() {
        return;
    }
    pod.spec.service_account_name = Some(name);
    if pod.spec.automount_service_account_token.or(account.copied().flatten()) == Some(false) {
        return;
    }
    let existing = pod.spec.volumes.items().iter().find(|volume| volume.name.starts_with(TOKEN_VOLUME_PREFIX));
    let (has_volume, mut volume_is_needed) = (existing.is_some(), false);
    let name = existing.map_or_else(|| format!("{TOKEN_VOLUME_PREFIX}xxxxx"), |volume| volume.name.clone());
    for container in pod.containers_mut() {
        if container.volume_mounts.items().iter().all(|mount| mount.mount_path != TOKEN_PATH) {
            volume_is_needed = !has_volume;
            container.volume_mounts.get_or_insert_default().push(v1::VolumeMount {
                name: name.clone(),
                mount_path: TOKEN_PATH.into(),
                read_only: Some(true),
                ..v1::VolumeMount::default()
            });
        }
    }
    if volume_is_needed {
        // The projection's sources always exist, so they cannot change a pod's fate.
        let projected = Some(v1::ProjectedVolumeSource::default());
        pod.spec.volumes.get_or_insert_default().push(v1::Volume { name, projected, ..v1::Volume::default() });
    }
}

fn tolerate_brief_outages(pod: &mut Pod) {
    let tolerations = pod.spec.tolerations.get_or_insert_default();
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers = |toleration: &v1::Toleration| {
            [key, ""].contains(&toleration.key.text()) && ["NoExecute", ""].contains(&toleration.effect.text())
        };
        if !tolerations.iter().any(covers) {
            tolerations.push(v1::Toleration { toleration_seconds: Some(300), ..toleration(key, "NoExecute") });
        }
    }
}

/// Returns a refusal, or else the note that the class is assumed to exist.
fn resolve_priority(pod: &mut Pod, cluster: &Cluster) -> Option<Finding> {
    let classes = &cluster.objects.priority_classes;
    let value = match pod.spec.priority_class_name.text() {
        "system-node-critical" => CRITICAL_PRIORITY + 1000,
        "system-cluster-critical" => CRITICAL_PRIORITY,
        "" => {
            let defaults = classes.values().filter(|class| class.global_default.on());
            let no_default =
                (cluster.has_all(ContextKind::PriorityClass, "") || pod.spec.priority.is_none()).then_some(0);
            defaults.map(|class| class.value.unwrap_or_default()).min().or(no_default)?
        }
        name => match classes.get(name) {
            Some(class) => class.value.unwrap_or_default(),
            None if cluster.presence(ContextKind::PriorityClass, "", name) == Presence::Missing => {
                let message = format!("no PriorityClass with name {name} was found");
                let finding = PRIORITY.error(path!(spec.priorityClassName), message).reason("Forbidden");
                return Some(finding.fix("Create the PriorityClass, or name one that exists."));
            }
            None => return cluster.assumptions.note("PriorityClass", name, || path!(spec.priorityClassName)),
        },
    };
    let own = pod.spec.priority.replace(value).filter(|own| *own != value)?;
    let message = format!(
        "the integer value of priority ({own}) must not be provided in pod spec; priority admission controller \
         computed {value} from the given PriorityClass name"
    );
    Some(PRIORITY.error(path!(spec.priority), message).reason("Forbidden").fix("Remove priority; the class sets it."))
}

/// Returns a refusal, or else the note that the class is assumed to exist.
fn apply_runtime_class(pod: &mut Pod, cluster: &Cluster) -> Option<Finding> {
    let refusal = |field: FieldPath, message: String, fix: &str| {
        Some(RUNTIME_CLASS.error(field, message).reason("Forbidden").fix(fix))
    };
    let spec = &mut pod.spec;
    let class = match spec.runtime_class_name.given().map(|name| cluster.objects.runtime_classes.get(name).ok_or(name))
    {
        Some(Err(name)) if cluster.presence(ContextKind::RuntimeClass, "", name) == Presence::Missing => {
            let message = format!("pod rejected: RuntimeClass {} not found", quote(name));
            return refusal(path!(spec.runtimeClassName), message, "Create the RuntimeClass, or name one that exists.");
        }
        Some(Err(name)) => return cluster.assumptions.note("RuntimeClass", name, || path!(spec.runtimeClassName)),
        class => class.and_then(Result::ok),
    };

    let (own, fixed) = (quantity::amounts(&spec.overhead), class.and_then(|class| class.overhead.as_ref()));
    let complaint = match fixed {
        None if spec.overhead.is_some() => Some("Pod Overhead set without corresponding RuntimeClass defined Overhead"),
        Some(fixed) if !own.is_empty() && own != quantity::amounts(&fixed.pod_fixed) => {
            Some("Pod's Overhead doesn't match RuntimeClass's defined Overhead")
        }
        _ => None,
    };
    if let Some(complaint) = complaint {
        return refusal(
            path!(spec.overhead),
            format!("pod rejected: {complaint}"),
            "Remove overhead; the RuntimeClass sets it.",
        );
    }
    spec.overhead = fixed.and_then(|fixed| fixed.pod_fixed.clone());

    let scheduling = class?.scheduling.as_ref()?;
    for (key, value) in scheduling.node_selector.entries() {
        let own = spec.node_selector.get_or_insert_default().entry(key.clone()).or_insert_with(|| value.clone());
        if own != value {
            let message = format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {value}; pod.spec.nodeSelector[{key}] = {own}"
            );
            return refusal(path!(spec.nodeSelector[key]), message, "Remove it; the RuntimeClass sets it.");
        }
    }
    spec.tolerations.get_or_insert_default().extend_from_slice(scheduling.tolerations.items());
    None
}
