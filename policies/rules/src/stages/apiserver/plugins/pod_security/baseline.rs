//! The baseline level: no known way to escalate privileges.

use super::policy::{Level, Policy};
use super::violation::{Offenders, Violation, joined, plural, quoted};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::actions::actions;
use crate::model::pod::security::{APPARMOR_ANNOTATION, SECCOMP_CONTAINER_ANNOTATION, SECCOMP_POD_ANNOTATION};

const CAPABILITIES: &[&str] = &[
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];

/// Each with the policy version that first allows it.
const SYSCTLS: &[(&str, u32)] = &[
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
    ("net.ipv4.tcp_notsent_lowat", 37),
    ("net.ipv4.tcp_slow_start_after_idle", 37),
];
const SELINUX_TYPES: &[(&str, u32)] =
    &[("", 0), ("container_t", 0), ("container_init_t", 0), ("container_kvm_t", 0), ("container_engine_t", 31)];

type Check = fn(&Pod, &Policy) -> Option<Violation>;

/// The checks, in the server's order. The number is the version from which the restricted level has a stricter one.
const CHECKS: &[(Check, Option<u32>)] = &[
    (apparmor, None),
    (capabilities, Some(22)),
    (host_namespaces, None),
    (host_paths, Some(0)),
    (host_ports, None),
    (probe_hosts, None),
    (privileged, None),
    (proc_mount_outside_user_namespace, Some(35)),
    (selinux, None),
    (seccomp, Some(19)),
    (sysctls, None),
    (host_process, None),
];

pub(super) fn violations(pod: &Pod, policy: &Policy) -> Vec<Violation> {
    let is_replaced = |since: u32| policy.level == Level::Restricted && policy.is_from(since);
    let checks = CHECKS.iter().filter(|(_, replaced)| !replaced.is_some_and(is_replaced));
    checks.filter_map(|(check, _)| check(pod, policy)).collect()
}

fn is_listed(list: &[(&str, u32)], name: &str, policy: &Policy) -> bool {
    list.iter().any(|(listed, since)| *listed == name && policy.is_from(*since))
}

/// The type of an AppArmor or seccomp profile, if it confines nothing.
pub(super) fn unconfined(kind: Option<&String>) -> Option<String> {
    kind.filter(|kind| *kind != "RuntimeDefault" && *kind != "Localhost").cloned()
}

fn apparmor(pod: &Pod, _: &Policy) -> Option<Violation> {
    let bad = |profile: &Option<v1::AppArmorProfile>| unconfined(profile.as_ref().map(|profile| &profile.type_));
    let offenders = Offenders::with_values(pod, path!(appArmorProfile), |context| bad(&context.app_armor_profile))
        .and_pod(pod, path!(appArmorProfile), |context| bad(&context.app_armor_profile));
    let is_bad = |(key, value): &(&String, &String)| {
        key.starts_with(APPARMOR_ANNOTATION)
            && !(value.is_empty() || *value == "runtime/default" || value.starts_with("localhost/"))
    };
    let annotations: Vec<_> = pod.metadata.annotations.entries().filter(is_bad).collect();
    let in_fields = offenders.violate("", Offenders::who);
    let field = match annotations.first() {
        Some((key, _)) => path!(metadata.annotations[*key]),
        None => in_fields.as_ref()?.field.clone(),
    };
    let mut setters: Vec<String> = in_fields.into_iter().map(|violation| violation.detail).collect();
    if !annotations.is_empty() {
        setters.push(plural(annotations.len(), "annotation", "annotations").into());
    }
    let annotated = annotations.iter().map(|(key, value)| format!("{key}={}", quote(value)));
    let values: Vec<String> = offenders.values.into_iter().chain(annotated).collect();
    let reason = plural(values.len(), "forbidden AppArmor profile", "forbidden AppArmor profiles");
    let detail = format!("{} must not set AppArmor profile type to {}", setters.join(" and "), quoted(values));
    Some(Violation { reason, detail, field })
}

/// The containers that add a capability other than the `allowed` ones.
pub(super) fn added_capabilities(pod: &Pod, allowed: &[&str], reason: &'static str) -> Option<Violation> {
    let others = |context: &v1::SecurityContext| {
        let added = context.capabilities.iter().flat_map(|capabilities| capabilities.add.items());
        added.filter(|name| !allowed.contains(&name.as_str())).cloned().collect::<Vec<_>>()
    };
    Offenders::with_values(pod, path!(capabilities.add), others).violate(reason, |it| {
        format!("{} must not include {} in securityContext.capabilities.add", it.who(), quoted(&it.values))
    })
}

fn capabilities(pod: &Pod, _: &Policy) -> Option<Violation> {
    added_capabilities(pod, CAPABILITIES, "non-default capabilities")
}

fn host_namespaces(pod: &Pod, _: &Policy) -> Option<Violation> {
    let flags =
        [("hostNetwork", pod.spec.host_network), ("hostPID", pod.spec.host_pid), ("hostIPC", pod.spec.host_ipc)];
    let shared: Vec<&str> = flags.into_iter().filter(|(_, flag)| flag.on()).map(|(key, _)| key).collect();
    let field = path!(spec).key(shared.first()?);
    Some(Violation {
        reason: "host namespaces",
        detail: joined(shared.iter().map(|key| format!("{key}=true")), ", "),
        field,
    })
}

fn host_paths(pod: &Pod, _: &Policy) -> Option<Violation> {
    let volumes = pod.spec.volumes.items();
    let field = path!(spec.volumes[volumes.iter().position(|volume| volume.host_path.is_some())?].hostPath);
    let names: Vec<&String> =
        volumes.iter().filter(|volume| volume.host_path.is_some()).map(|volume| &volume.name).collect();
    let detail = format!("{} {}", plural(names.len(), "volume", "volumes"), quoted(names));
    Some(Violation { reason: "hostPath volumes", detail, field })
}

fn host_ports(pod: &Pod, _: &Policy) -> Option<Violation> {
    let offenders = Offenders::among(pod, path!(ports), |container| {
        let numbers = container.spec.ports.items().iter().filter_map(|port| port.host_port);
        numbers.filter(|number| *number != 0).map(|number| number.to_string())
    });
    offenders.violate("hostPort", |it| {
        format!(
            "{} {} {} {}",
            it.who(),
            it.uses(),
            plural(it.values.len(), "hostPort", "hostPorts"),
            joined(&it.values, ", ")
        )
    })
}

fn probe_hosts(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if !policy.is_from(34) {
        return None;
    }
    let mut offenders = Offenders::among(pod, FieldPath::ROOT, |container| {
        let hosts =
            actions(container.spec).flat_map(|it| [it.http.map(|http| &http.host), it.tcp.map(|tcp| &tcp.host)]);
        hosts.flatten().filter_map(|host| host.given()).map(String::from)
    });
    offenders.containers.sort_unstable();
    offenders.violate("probe or lifecycle host", |it| {
        let noun = plural(it.values.len(), "host", "hosts");
        format!("{} {} probe or lifecycle {noun} {}", it.who(), it.uses(), quoted(&it.values))
    })
}

fn privileged(pod: &Pod, _: &Policy) -> Option<Violation> {
    Offenders::by_context(pod, path!(privileged), |context| context.privileged.on())
        .violate("privileged", |it| format!("{} must not set securityContext.privileged=true", it.who()))
}

fn proc_mount_outside_user_namespace(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.relaxes_for_user_namespace(pod) { None } else { proc_mount(pod) }
}

pub(super) fn proc_mount(pod: &Pod) -> Option<Violation> {
    Offenders::with_values(pod, path!(procMount), |context| context.proc_mount.clone().filter(|kind| kind != "Default"))
        .violate("procMount", |it| {
            format!("{} must not set securityContext.procMount to {}", it.who(), quoted(&it.values))
        })
}

fn selinux(pod: &Pod, policy: &Policy) -> Option<Violation> {
    const FIXED: [&str; 2] = ["user may not be set", "role may not be set"];
    let bad = |options: &Option<v1::SELinuxOptions>| {
        let Some(options) = options else { return Vec::new() };
        let kind = Some(options.type_.text()).filter(|kind| !is_listed(SELINUX_TYPES, kind, policy));
        let set = [&options.user, &options.role].into_iter().zip(FIXED).filter(|(value, _)| value.given().is_some());
        kind.into_iter().chain(set.map(|(_, complaint)| complaint)).map(String::from).collect()
    };
    let offenders = Offenders::with_values(pod, path!(seLinuxOptions), |context| bad(&context.se_linux_options))
        .and_pod(pod, path!(seLinuxOptions), |context| bad(&context.se_linux_options));
    offenders.violate("seLinuxOptions", |it| {
        let types: Vec<&String> = it.values.iter().filter(|value| !FIXED.contains(&value.as_str())).collect();
        let types = (!types.is_empty()).then(|| format!("{} {}", plural(types.len(), "type", "types"), quoted(types)));
        let others = FIXED.into_iter().filter(|complaint| it.values.contains(*complaint)).map(String::from);
        format!(
            "{} set forbidden securityContext.seLinuxOptions: {}",
            it.who(),
            joined(types.into_iter().chain(others), "; ")
        )
    })
}

fn seccomp(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.is_from(19) { unconfined_seccomp(pod) } else { seccomp_annotations(pod) }
}

pub(super) fn unconfined_seccomp(pod: &Pod) -> Option<Violation> {
    let bad = |profile: &Option<v1::SeccompProfile>| unconfined(profile.as_ref().map(|profile| &profile.type_));
    let offenders = Offenders::with_values(pod, path!(seccompProfile), |context| bad(&context.seccomp_profile))
        .and_pod(pod, path!(seccompProfile), |context| bad(&context.seccomp_profile));
    offenders.violate("seccompProfile", |it| {
        format!("{} must not set securityContext.seccompProfile.type to {}", it.who(), quoted(&it.values))
    })
}

fn seccomp_annotations(pod: &Pod) -> Option<Violation> {
    let is_bad = |(key, value): &(&String, &String)| {
        let name = key.strip_prefix(SECCOMP_CONTAINER_ANNOTATION);
        let is_read =
            *key == SECCOMP_POD_ANNOTATION || pod.containers().any(|container| Some(container.name.as_str()) == name);
        is_read && !(*value == "runtime/default" || *value == "docker/default" || value.starts_with("localhost/"))
    };
    let bad: Vec<_> = pod.metadata.annotations.entries().filter(is_bad).collect();
    let field = path!(metadata.annotations[bad.first()?.0]);
    let listed = joined(bad.iter().map(|(key, value)| format!("{key}={}", quote(value))), ", ");
    let detail = format!("forbidden {} {listed}", plural(bad.len(), "annotation", "annotations"));
    Some(Violation { reason: "seccompProfile", detail, field })
}

fn sysctls(pod: &Pod, policy: &Policy) -> Option<Violation> {
    let is_bad = |sysctl: &v1::Sysctl| !is_listed(SYSCTLS, &sysctl.name, policy);
    let field = path!(spec.securityContext.sysctls[pod.sysctls().iter().position(is_bad)?].name);
    let names = pod.sysctls().iter().filter(|sysctl| is_bad(sysctl)).map(|sysctl| &sysctl.name);
    Some(Violation { reason: "forbidden sysctls", detail: joined(names, ", "), field })
}

fn host_process(pod: &Pod, _: &Policy) -> Option<Violation> {
    let bad =
        |options: &Option<v1::WindowsSecurityContextOptions>| options.as_ref()?.host_process.on().then(String::new);
    Offenders::with_values(pod, path!(windowsOptions.hostProcess), |context| bad(&context.windows_options))
        .and_pod(pod, path!(windowsOptions.hostProcess), |context| bad(&context.windows_options))
        .violate("hostProcess", |it| {
            format!("{} must not set securityContext.windowsOptions.hostProcess=true", it.who())
        })
}
