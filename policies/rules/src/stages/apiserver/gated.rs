//! Fields behind feature gates. An API server whose gate is off drops them without a word.

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, Release};
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(crate) static HOST_USERS_DROPPED: Rule = Rule {
    id: "host-users-dropped",
    source: Source::ApiServer,
    summary: "The API server drops `hostUsers: false` because its gate is off, so the pod runs with host users.",
    help: "
        An API server whose UserNamespacesSupport gate is off removes `hostUsers` from a pod and accepts the rest. The
        gate is off by default before 1.33. The pod then starts with root in the container as root on the host, and no
        event says so. Turn the gate on for the API server and the kubelets, or upgrade.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: nginx}]
        ",
    )
    .with_options(
        "
        kubeletVersion: '1.32'  # wrong
        kubeletVersion: '1.34'  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/api/pod/util.go: dropDisabledFields"),
    denial: Denial::Never,
};

pub(crate) static FIELD_DROPPED: Rule = Rule {
    id: "field-dropped",
    source: Source::ApiServer,
    summary: "The API server drops a field because its gate is off or its version lacks it.",
    help: "
        A new field of the pod comes behind a feature gate. While that gate is off, the API server removes the field
        and accepts the rest without a warning. The pod starts, but not as it was written. Turn the gate on, or remove
        the field so that nobody relies on it.
    ",
    example: Example::pod(
        "
        hostnameOverride: web.example.com  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/pkg/api/pod/util.go: dropDisabledFields"),
    denial: Denial::Never,
};

struct Dropper<'a> {
    api: &'a Release,
    findings: Vec<Finding>,
}

impl Dropper<'_> {
    /// Empties `value` if `gate` is off, and says so unless it asked for nothing but the default.
    fn drop<T>(
        &mut self,
        gate: Gate,
        value: &mut Option<T>,
        is_default: fn(&T) -> bool,
        field: impl FnOnce() -> FieldPath,
    ) {
        if !self.api.enables(gate) && value.take().is_some_and(|value| !is_default(&value)) {
            self.findings.push(dropped(gate, field(), self.api));
        }
    }
}

fn dropped(gate: Gate, field: FieldPath, api: &Release) -> Finding {
    let (rule, consequence) = match gate {
        Gate::UserNamespacesSupport => {
            (&HOST_USERS_DROPPED, "The pod runs in the host's user namespace, and nothing says so.")
        }
        _ => (&FIELD_DROPPED, "The pod runs as if the field had not been written."),
    };
    let (cause, fix) = if api.can_set(gate) {
        (
            format!("its {} gate is off", gate.name()),
            format!("Turn on {} on the API server and the kubelets.", gate.name()),
        )
    } else {
        ("that version does not have it".into(), format!("Upgrade to a version that has {}.", gate.name()))
    };
    let name = field.name();
    rule.warning(field, format!("the API server ({}) drops `{name}`: {cause}", api.version))
        .consequence(consequence)
        .fix(fix)
}

fn never<T>(_: &T) -> bool {
    false
}

pub(super) fn drop_disabled(pod: &mut Pod, api: &Release) -> Vec<Finding> {
    let mut dropper = Dropper { api, findings: Vec::new() };
    let spec = &mut pod.spec;
    dropper.drop(Gate::UserNamespacesSupport, &mut spec.host_users, |on| *on, || path!(spec.hostUsers));
    let is_empty = |resources: &v1::ResourceRequirements| resources.limits.is_none() && resources.requests.is_none();
    dropper.drop(Gate::PodLevelResources, &mut spec.resources, is_empty, || path!(spec.resources));
    dropper.drop(Gate::HostnameOverride, &mut spec.hostname_override, never, || path!(spec.hostnameOverride));
    let field = || path!(spec.resourceClaims);
    dropper.drop(Gate::DynamicResourceAllocation, &mut spec.resource_claims, Vec::is_empty, field);
    if let Some(context) = &mut spec.security_context {
        let field = || path!(spec.securityContext.supplementalGroupsPolicy);
        dropper.drop(
            Gate::SupplementalGroupsPolicy,
            &mut context.supplemental_groups_policy,
            |it| it == "Merge",
            field,
        );
        let field = || path!(spec.securityContext.seLinuxChangePolicy);
        dropper.drop(Gate::SELinuxChangePolicy, &mut context.se_linux_change_policy, |it| it == "Recursive", field);
    }
    for (list, containers) in
        [("initContainers", spec.init_containers.as_mut()), ("containers", Some(&mut spec.containers))]
    {
        for (index, container) in containers.into_iter().flatten().enumerate() {
            drop_in_container(&mut dropper, container, list == "initContainers", &|| path!(spec).key(list).then(index));
        }
    }
    if !api.enables(Gate::ImageVolume) {
        drop_image_volumes(&mut dropper, pod);
    }
    dropper.findings
}

fn drop_in_container(dropper: &mut Dropper, container: &mut v1::Container, is_init: bool, at: &dyn Fn() -> FieldPath) {
    let is_sidecar = is_init && container.restart_policy.text() == "Always";
    // Before the gate existed, any other container-level policy was refused and not dropped.
    if is_sidecar || dropper.api.can_set(Gate::ContainerRestartRules) {
        let gate = if is_sidecar { Gate::SidecarContainers } else { Gate::ContainerRestartRules };
        dropper.drop(gate, &mut container.restart_policy, never, || path!(at(), restartPolicy));
    }
    let rules = &mut container.restart_policy_rules;
    dropper.drop(Gate::ContainerRestartRules, rules, Vec::is_empty, || path!(at(), restartPolicyRules));
    let resize = &mut container.resize_policy;
    dropper.drop(Gate::InPlacePodVerticalScaling, resize, Vec::is_empty, || path!(at(), resizePolicy));
    if let Some(context) = &mut container.security_context {
        let field = || path!(at(), securityContext.procMount);
        dropper.drop(Gate::ProcMountType, &mut context.proc_mount, |it| it == "Default", field);
    }
    if let Some(hooks) = &mut container.lifecycle {
        dropper.drop(Gate::ContainerStopSignals, &mut hooks.stop_signal, never, || path!(at(), lifecycle.stopSignal));
    }
    for (index, mount) in container.volume_mounts.iter_mut().flatten().enumerate() {
        let field = || path!(at(), volumeMounts[index].recursiveReadOnly);
        dropper.drop(Gate::RecursiveReadOnlyMounts, &mut mount.recursive_read_only, |it| it != "Enabled", field);
        let field = || path!(at(), volumeMounts[index].bindMountOptions);
        dropper.drop(Gate::VolumeBindMountOptions, &mut mount.bind_mount_options, Vec::is_empty, field);
    }
    for (index, variable) in container.env.iter_mut().flatten().enumerate() {
        if let Some(from) = &mut variable.value_from {
            dropper
                .drop(Gate::EnvFiles, &mut from.file_key_ref, never, || path!(at(), env[index].valueFrom.fileKeyRef));
        }
    }
}

/// The volumes stay, without their source, so that the paths of those after them still hold.
fn drop_image_volumes(dropper: &mut Dropper, pod: &mut Pod) {
    let mut names = BTreeSet::new();
    for (index, volume) in pod.spec.volumes.iter_mut().flatten().enumerate() {
        if volume.image.take().is_some() {
            volume.empty_dir = Some(v1::EmptyDirVolumeSource::default());
            names.insert(volume.name.clone());
            dropper.findings.push(dropped(Gate::ImageVolume, path!(spec.volumes[index].image), dropper.api));
        }
    }
    // A version that does not know the source sees a volume without one, which defaults to an emptyDir.
    if dropper.api.can_set(Gate::ImageVolume) {
        let all_mounts = pod.containers_mut().filter_map(|container| container.volume_mounts.as_mut());
        all_mounts.for_each(|mounts| mounts.retain(|mount| !names.contains(&mount.name)));
    }
}
