//! What `spec.os` excludes, HostProcess, and Windows identities.

use super::errors::{Area, Errors};
use crate::base::names;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::{KubeComponent, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static OS: Area = Area {
    rule: Rule {
        id: "invalid-for-os",
        source: Source::ApiServer,
        summary: "The pod sets a field that its `spec.os` excludes.",
        help: "
            Once a pod names its system in `spec.os`, the API server refuses the other system's settings, even when
            they are false or empty. For a Pod or a built-in workload, `kubectl apply` fails with the message that the
            finding shows. Remove the setting, or correct `spec.os.name`.
        ",
        example: Example::pod(
            "
            os: {name: linux}
            securityContext: {windowsOptions: {runAsUserName: ContainerUser}}  # wrong
            containers:
              - name: app
                image: nginx
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateLinux"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Remove the field, even if it is false or empty, or correct spec.os.name.",
};

pub(super) static OPTIONS: Area = Area {
    rule: Rule {
        id: "invalid-windows-options",
        source: Source::ApiServer,
        summary: "The API server refuses the pod's HostProcess settings, user name or gMSA credentials.",
        help: "
            HostProcess is for all of a pod's containers or for none, and needs `hostNetwork: true`. A user name must
            be one that Windows allows. For a Pod or a built-in workload, `kubectl apply` fails with the message that
            the finding shows. Correct `windowsOptions` as it says.
        ",
        example: Example::pod(
            "
            securityContext: {windowsOptions: {runAsUserName: 'web:user'}}  # wrong
            containers:
              - name: app
                image: nginx
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateWindowsSecurityContextOptions"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct windowsOptions as the message says. HostProcess is for all containers or none, and needs hostNetwork.",
};

const MAX_CREDENTIAL_SPEC: usize = 64 << 10;

/// Each `windowsOptions` block, and its path.
fn blocks(pod: &Pod) -> impl Iterator<Item = (&v1::WindowsSecurityContextOptions, FieldPath)> {
    let shared = pod.windows_options().map(|options| (options, path!(spec.securityContext.windowsOptions)));
    shared.into_iter().chain(pod.containers().filter_map(|container| {
        let options = container.spec.security_context.as_ref()?.windows_options.as_ref()?;
        Some((options, path!(container.path(), securityContext.windowsOptions)))
    }))
}

pub(super) fn check_os(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    match pod.os_name() {
        Some("") => errors.required(path!(spec.os.name), ""),
        Some("linux") => {
            blocks(pod).for_each(|(_, field)| errors.forbidden(field, "windows options cannot be set for a linux pod"))
        }
        Some("windows") => {
            for field in pod.linux_only_fields() {
                errors.forbidden(field, "cannot be set for a windows pod");
            }
            if pod.spec.resources.is_some() && api.has(VersionChange::PodLevelResourcesAreChecked) {
                errors.forbidden(path!(spec.resources), "may not be set for a windows pod");
            }
        }
        other => errors.one_of(other, &["linux", "windows"], || path!(spec.os)),
    }
}

pub(super) fn check_options(pod: &Pod, _: &KubeComponent, errors: &mut Errors) {
    let shared = pod.windows_options().and_then(|options| options.host_process);
    for (options, field) in blocks(pod) {
        if let Some((own, shared)) = options.host_process.zip(shared).filter(|(own, shared)| own != shared) {
            let detail = format!("pod hostProcess value must be identical if both are specified, was {shared}");
            errors.invalid_value(path!(field, hostProcess), &own, &detail);
        }
        if let Some(user) = &options.run_as_user_name {
            errors.format(user, flaw_in_user_name, || path!(field, runAsUserName));
        }
        if let Some(name) = &options.gmsa_credential_spec_name {
            errors.format(name, names::dns_subdomain, || path!(field, gmsaCredentialSpecName));
        }
        if options.gmsa_credential_spec.as_ref().is_some_and(|spec| !(1..=MAX_CREDENTIAL_SPEC).contains(&spec.len())) {
            errors.invalid(
                path!(field, gmsaCredentialSpec),
                "",
                "gmsaCredentialSpec must be between 1 byte and 64 KiB",
            );
        }
    }
    let Some(asked_at) = pod.host_process_field() else { return };
    if !pod.host_process_flags().all(|is_host_process| is_host_process) {
        errors.invalid(
            path!(spec),
            "",
            "If pod contains any hostProcess containers then all containers must be HostProcess containers",
        );
        errors.point_last_at(asked_at.clone());
    }
    if !pod.spec.host_network.on() {
        errors.invalid_value(
            path!(spec.hostNetwork),
            &false,
            "hostNetwork must be true if pod contains any hostProcess containers",
        );
        errors.point_last_at(asked_at.clone());
    }
}

fn flaw_in_user_name(name: &str) -> Option<&'static str> {
    let (domain, user) = name.split_once('\\').unwrap_or(("", name));
    let is_netbios = domain.chars().count() <= 15
        && !domain.starts_with('.')
        && !domain.contains(['/', ':', '*', '?', '"', '<', '>', '|']);
    let is_dns =
        domain.split('.').all(|label| label.len() <= 63 && names::is_word(label, u8::is_ascii_alphanumeric, b"-"));
    let flaws = [
        (name.is_empty(), "runAsUserName cannot be an empty string"),
        (name.contains(|c: char| c.is_ascii_control()), "runAsUserName cannot contain control characters"),
        (user.contains('\\'), "runAsUserName cannot contain more than one backslash"),
        (domain.len() >= 256, "runAsUserName's Domain length must be under 256 characters"),
        (!is_netbios && !is_dns, "runAsUserName's Domain doesn't match the NetBios nor the DNS format"),
        (user.is_empty(), "runAsUserName's User cannot be empty"),
        (user.len() > 104, "runAsUserName's User length must not be longer than 104 characters"),
        (user.chars().all(|c| c == '.' || c == ' '), "runAsUserName's User cannot contain only periods or spaces"),
        (
            user.contains(|c| r#""/:;|=,+*?<>@[]"#.contains(c)),
            r#"runAsUserName's User cannot contain the characters "/\:;|=,+*?<>@[]"#,
        ),
    ];
    flaws.into_iter().find(|(is_flawed, _)| *is_flawed).map(|(_, detail)| detail)
}
