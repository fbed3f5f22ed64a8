//! Security contexts, sysctls, AppArmor annotations and what a user namespace excludes.

use super::errors::{Area, Errors};
use super::{annotations, paths};
use crate::base::names::{is_lower_alphanumeric, is_word};
use crate::base::prelude::*;
use crate::model::pod::security::{APPARMOR_ANNOTATION, annotated_apparmor_profile, effective};
use crate::model::pod::{ContainerRef, Pod, container_names};
use crate::model::sysctl::{self, Namespace};
use crate::model::versions::{Gate, KubeComponent, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-security",
        source: Source::ApiServer,
        summary: "The API server refuses a security context, a sysctl or an AppArmor annotation.",
        help: "
            The API server refuses security settings that contradict each other, IDs out of range, and profiles or
            sysctls with malformed names. For a Pod or a built-in workload, `kubectl apply` fails with the message
            that the finding shows. Correct the field that it names, or remove one of the two that conflict.
        ",
        example: Example::pod(
            "
            containers:
              - name: app
                image: nginx
                securityContext:
                  allowPrivilegeEscalation: false
                  privileged: true  # wrong
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidateSecurityContext"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct the setting as the message says.",
};

pub(super) static USER_NAMESPACE: Area = Area {
    rule: Rule {
        id: "invalid-user-namespace",
        source: Source::ApiServer,
        summary: "`hostUsers: false` is set with a host namespace or a block device, or is missing for an unmasked /proc.",
        help: "
            A pod in a user namespace of its own cannot share the host's network, process or IPC namespace, nor use a
            block device. An unmasked /proc is allowed only in such a pod. For a Pod or a built-in workload, `kubectl
            apply` fails with the message that the finding shows. Decide which of the two settings the pod needs, and
            remove the other.
        ",
        example: Example::pod(
            "
            hostUsers: false
            hostPID: true  # wrong
            containers:
              - name: app
                image: nginx
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateHostUsers"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Remove the setting, or change hostUsers to suit it.",
};

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    if let Some(context) = &pod.spec.security_context {
        let field = &|| path!(spec.securityContext);
        let ids =
            [(context.run_as_user, "runAsUser"), (context.run_as_group, "runAsGroup"), (context.fs_group, "fsGroup")];
        ids.into_iter().for_each(|(id, key)| check_id(id, || field().key(key), errors));
        for (index, group) in context.supplemental_groups.items().iter().enumerate() {
            check_id(Some(*group), || path!(field(), supplementalGroups[index]), errors);
        }
        let policies: &[&str] =
            if api.enables(Gate::SELinuxMount) { &["MountOption", "Recursive"] } else { &["Recursive"] };
        errors.one_of(context.se_linux_change_policy.as_deref(), policies, || path!(field(), seLinuxChangePolicy));
        check_profiles(&context.seccomp_profile, &context.app_armor_profile, field, errors);
        errors.one_of(pod.groups_policy(), &["Merge", "Strict"], || path!(field(), supplementalGroupsPolicy));
        errors.one_of(context.fs_group_change_policy.as_deref(), &["Always", "OnRootMismatch"], || {
            path!(field(), fsGroupChangePolicy)
        });
    }
    if pod.spec.share_process_namespace.on() && pod.spec.host_pid.on() {
        errors.invalid_value(
            path!(spec.shareProcessNamespace),
            &true,
            "ShareProcessNamespace and HostPID cannot both be enabled",
        );
    }
    check_sysctls(pod, errors);
    pod.containers().for_each(|container| check_container(container, errors));
    check_apparmor_annotations(pod, errors);
    annotations::check_seccomp(pod, errors);
}

fn check_container(container: ContainerRef, errors: &mut Errors) {
    let Some(context) = &container.security_context else { return };
    let field = &|| path!(container.path(), securityContext);
    check_id(context.run_as_user, || path!(field(), runAsUser), errors);
    check_id(context.run_as_group, || path!(field(), runAsGroup), errors);
    check_profiles(&context.seccomp_profile, &context.app_armor_profile, field, errors);
    errors.one_of(context.proc_mount.as_deref(), &["Default", "Unmasked"], || path!(field(), procMount));
    let adds_admin = context.capabilities.iter().flat_map(|it| it.add.items()).any(|name| name == "CAP_SYS_ADMIN");
    for (escalates, how) in
        [(context.privileged.on(), "`privileged` to true"), (adds_admin, "`capabilities.Add` CAP_SYS_ADMIN")]
    {
        if escalates && context.allow_privilege_escalation == Some(false) {
            let written = || path!(field(), allowPrivilegeEscalation);
            errors.renaming(&written, field).invalid_value(
                written(),
                &false,
                &format!("cannot set `allowPrivilegeEscalation` to false and {how}"),
            );
        }
    }
}

fn check_id(id: Option<i64>, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    if let Some(id) = id.filter(|id| !(0..=i64::from(i32::MAX)).contains(id)) {
        errors.invalid_value(field(), &id, "must be between 0 and 2147483647, inclusive");
    }
}

fn check_profiles(
    seccomp: &Option<v1::SeccompProfile>,
    apparmor: &Option<v1::AppArmorProfile>,
    field: LazyPath,
    errors: &mut Errors,
) {
    let seccomp = seccomp.as_ref().map(|it| ("seccompProfile", "seccomp", &it.type_, it.localhost_profile.as_deref()));
    let apparmor =
        apparmor.as_ref().map(|it| ("appArmorProfile", "AppArmor", &it.type_, it.localhost_profile.as_deref()));
    for (key, system, kind, name) in seccomp.into_iter().chain(apparmor) {
        if kind.is_empty() {
            errors.required(path!(field().key(key), type), &format!("type is required when {key} is set"));
            continue;
        }
        errors.one_of(Some(kind), &["Localhost", "RuntimeDefault", "Unconfined"], || path!(field().key(key), type));
        let field = || path!(field().key(key), localhostProfile);
        match (kind == "Localhost", name) {
            (true, Some(name)) if system == "seccomp" => errors.format(name, paths::descending, field),
            (true, None | Some("")) => {
                errors.required(field(), &format!("must be set when {system} type is Localhost"))
            }
            (true, Some(name)) if name.trim() != name => {
                errors.invalid(field(), name, "must not be padded with whitespace")
            }
            (false, Some(name)) => {
                errors.invalid(field(), name, &format!("can only be set when {system} type is Localhost"))
            }
            _ => {}
        }
    }
}

fn check_sysctls(pod: &Pod, errors: &mut Errors) {
    let mut seen = BTreeSet::new();
    for (index, sysctl) in pod.sysctls().iter().enumerate() {
        let (name, field) = (&sysctl.name, || path!(spec.securityContext.sysctls[index].name));
        if name.is_empty() {
            errors.required(field(), "");
        } else if name.len() > 253 || !name.split(['.', '/']).all(|part| is_word(part, is_lower_alphanumeric, b"-_")) {
            let pattern = r"^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$";
            errors.invalid(field(), name, &format!("must have at most 253 characters and match regex {pattern}"));
        } else if !seen.insert(name) {
            errors.duplicate(field(), name);
        }
        if let Some(namespace) = Namespace::of(&sysctl::normalise(name)).filter(|it| it.is_shared_with_host(pod)) {
            let shared = if namespace == Namespace::Net { "hostNetwork" } else { "hostIPC" };
            errors.invalid(field(), name, &format!("may not be specified when '{shared}' is true"));
        }
    }
}

fn check_apparmor_annotations(pod: &Pod, errors: &mut Errors) {
    for (key, value) in pod.metadata.annotations.entries() {
        let Some(name) = key.strip_prefix(APPARMOR_ANNOTATION) else { continue };
        let (field, annotated) = (path!(metadata.annotations[key]), annotated_apparmor_profile(value));
        if annotated.is_none() && !value.is_empty() {
            errors.invalid(
                field.clone(),
                value,
                &format!("invalid AppArmor profile name: {}", crate::base::go::quote(value)),
            );
        }
        let Some(container) = pod.containers().find(|container| container.name == name) else {
            errors.invalid(field, name, "container not found");
            errors.last_depends_on(container_names().into_iter().chain([path!(namespace)]));
            continue;
        };
        let differs = effective!(pod, container, app_armor_profile)
            .is_some_and(|(profile, _)| Some(profile) != annotated.as_ref());
        if differs && pod.os_name() != Some("windows") {
            errors.forbidden(
                path!(container.path(), securityContext.appArmorProfile.type),
                "apparmor type in annotation and field must match",
            );
            errors.last_depends_on([path!(annotations)]);
        }
    }
}

pub(super) fn check_user_namespace(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    if !pod.wants_user_namespace() {
        let is_unmasked = |container: &ContainerRef| {
            container.security_context.as_ref().is_some_and(|it| it.proc_mount.text() == "Unmasked")
        };
        for container in pod.containers().filter(is_unmasked) {
            errors.invalid(
                path!(container.path(), securityContext.procMount),
                "Unmasked",
                "`hostUsers` must be false to use `Unmasked`",
            );
        }
        return;
    }
    let is_reworded = api.has(VersionChange::HostUsersExcludesDevices);
    let detail = if is_reworded { "when `hostUsers` is false" } else { "when `pod.Spec.HostUsers` is false" };
    let spec = &pod.spec;
    let host_network = spec.host_network.on() && !api.enables(Gate::UserNamespacesHostNetworkSupport);
    for (is_shared, as_reported, field) in [
        (host_network, "hostNetwork", "hostNetwork"),
        (spec.host_pid.on(), "HostPID", "hostPID"),
        (spec.host_ipc.on(), "HostIPC", "hostIPC"),
    ] {
        if is_shared {
            errors.forbidden(path!(spec).key(as_reported), detail);
            errors.point_last_at(path!(spec).key(field));
        }
    }
    for container in pod.containers().filter(|container| is_reworded && !container.volume_devices.items().is_empty()) {
        errors.forbidden(path!(container.path(), volumeDevices), detail);
    }
}
