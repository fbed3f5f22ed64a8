//! A container's security context, for either system.

use serde_json::{Value, json};

use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::pod::security::effective;
use crate::model::versions::{Gate, VersionChange};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::shared::Sandbox;
use crate::stages::kubelet::sandbox::volumes::persistent;
use crate::stages::kubelet::sandbox::{cri, paths, request};

pub(crate) static SECCOMP: Rule = Rule {
    id: "seccomp-profile-unnamed",
    source: Source::Kubelet,
    summary: "A Localhost seccomp profile has an empty name, which the API server lets through.",
    help: "
        The API server wants `localhostProfile` to be present for a seccomp profile of type Localhost, but lets it be
        empty, as an unset chart value leaves it. The kubelet does not, and the container waits with
        CreateContainerConfigError. Name the profile's file, relative to the kubelet's `seccomp` folder.
    ",
    example: Example::pod(
        "
        securityContext:
          seccompProfile: {type: Localhost, localhostProfile: ''}  # wrong
          seccompProfile: {type: Localhost, localhostProfile: profiles/app.json}  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/helpers.go: fieldSeccompProfile"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const INTERRUPTS: &str = "/proc/interrupts";
const MASKED: &[&str] = &[
    "/proc/asound",
    "/proc/acpi",
    INTERRUPTS,
    "/proc/kcore",
    "/proc/keys",
    "/proc/latency_stats",
    "/proc/timer_list",
    "/proc/timer_stats",
    "/proc/sched_debug",
    "/proc/scsi",
    "/sys/firmware",
    "/sys/devices/virtual/powercap",
];
const READ_ONLY: &[&str] = &["/proc/bus", "/proc/fs", "/proc/irq", "/proc/sys", "/proc/sysrq-trigger"];

pub(super) fn check_seccomp(sync: &PodSync, container: ContainerRef) -> Option<Finding> {
    if sync.node.is_windows() {
        return None;
    }
    let (profile, origin) = effective!(sync.pod, container, seccomp_profile)?;
    if profile.type_ != "Localhost" || profile.localhost_profile.given().is_some() {
        return None;
    }
    let field = origin.path(container, path!(seccompProfile.localhostProfile));
    let message = "localhostProfile must be set if seccompProfile type is Localhost.";
    Some(SECCOMP.error(field, message).fix("Name the profile's file."))
}

/// Writes a CRI security profile. RuntimeDefault is the enum's zero value.
fn profile(kind: &str, reference: Option<String>) -> Value {
    json!({"profileType": Some(kind).filter(|kind| *kind != "RuntimeDefault"), "localhostRef": reference})
}

pub(super) fn linux(sync: &PodSync, container: ContainerRef, sandbox: &Sandbox) -> Value {
    let (pod, node) = (sync.pod, sync.node);
    let own = container.security_context.clone().unwrap_or_default();
    let image = sync.context().image(container);
    // With no user in the pod or the image, the kubelet asks for root. An image that nobody described leaves it open.
    let of_image = image.and_then(|image| image.uid.or(image.username.is_empty().then_some(0)));
    let user = effective!(pod, container, run_as_user).map(|(id, _)| *id).or(of_image);
    let user_name = if user.is_some() { None } else { image.map(|image| &image.username) };
    let shared = pod.spec.security_context.iter();
    let groups = shared.flat_map(|it| it.fs_group.iter().chain(it.supplemental_groups.items())).copied();
    let seccomp = match effective!(pod, container, seccomp_profile) {
        Some((it, _)) => profile(
            &it.type_,
            it.localhost_profile.given().map(|file| paths::join(node.os, &[node.root_dir(), "seccomp", file])),
        ),
        None => profile(if node.config.seccomp_default { "RuntimeDefault" } else { "Unconfined" }, None),
    };
    let apparmor = pod.apparmor_profile(container).map(|(profile, _)| profile);
    let apparmor_name = apparmor.as_ref().map(|it| match it.type_.as_str() {
        "RuntimeDefault" => "runtime/default".into(),
        "Unconfined" => "unconfined".into(),
        _ => format!("localhost/{}", it.localhost_profile.text()),
    });
    let is_masked = own.proc_mount.text() != "Unmasked" || !node.kubelet.enables(Gate::ProcMountType);
    let masked = MASKED.iter().filter(|path| **path != INTERRUPTS || node.kubelet.has(VersionChange::InterruptsMasked));
    json!({
        "runAsUser": cri::id(user),
        "runAsUsername": user_name,
        "runAsGroup": cri::id(effective!(pod, container, run_as_group).map(|(id, _)| *id)),
        "selinuxOptions": effective!(pod, container, se_linux_options).map(|(options, _)| options),
        "privileged": own.privileged,
        "readonlyRootfs": own.read_only_root_filesystem,
        "capabilities": own.capabilities.map(|it| json!({"addCapabilities": it.add, "dropCapabilities": it.drop})),
        "noNewPrivs": own.allow_privilege_escalation == Some(false),
        "supplementalGroups": cri::groups(groups.chain(persistent::extra_groups(sync))),
        "supplementalGroupsPolicy": request::groups_policy(pod),
        "namespaceOptions": request::namespace_options(pod, sandbox),
        "seccomp": seccomp,
        "apparmor": apparmor.map(|it| profile(&it.type_, it.localhost_profile)),
        "apparmorProfile": apparmor_name,
        "maskedPaths": is_masked.then(|| masked.collect::<Vec<_>>()),
        "readonlyPaths": is_masked.then_some(READ_ONLY),
    })
}

pub(super) fn windows(sync: &PodSync, container: ContainerRef) -> Value {
    let pod = sync.pod;
    let user = effective!(pod, container, windows_options.run_as_user_name).map(|(user, _)| user);
    // A container that sets either gMSA field replaces both of the pod's.
    let own = container.security_context.as_ref().and_then(|context| context.windows_options.as_ref());
    let credentials = own
        .filter(|it| it.gmsa_credential_spec.is_some() || it.gmsa_credential_spec_name.is_some())
        .or(pod.windows_options());
    json!({
        "runAsUsername": user.or(sync.context().image(container).map(|image| &image.username)),
        "credentialSpec": credentials.map(|it| &it.gmsa_credential_spec),
        "hostProcess": effective!(pod, container, windows_options.host_process).map(|(on, _)| on),
    })
}
