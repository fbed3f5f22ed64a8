//! A pod may set only the safe sysctls and those that its kubelet allows.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::cluster::nodes::facts;
use crate::model::sysctl::{Namespace, normalise};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static FORBIDDEN: Rule = Rule {
    id: "sysctl-forbidden",
    source: Source::Kubelet,
    summary: "A sysctl is neither safe on the node's kernel nor in the kubelet's allowedUnsafeSysctls.",
    help: "
        The API server takes any sysctl, but a kubelet lets a pod set only a short list of safe ones and those in its
        `allowedUnsafeSysctls`. The scheduler knows neither list. The pod fails with the reason SysctlForbidden, and its
        controller makes another, again and again. Remove the sysctl, or allow it on some nodes and select those.
    ",
    example: Example::pod(
        "
        securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        kubelet:
          allowedUnsafeSysctls: []  # wrong
          allowedUnsafeSysctls: [net.core.somaxconn]  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/sysctl/allowlist.go: patternAllowlist.Admit"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// A safe sysctl, the change that made it so if it is recent, and the first kernel on which it is safe.
type Safe = (&'static str, Option<VersionChange>, (u32, u32));

const ANY_KERNEL: (u32, u32) = (0, 0);

const SAFE: &[Safe] = &[
    ("kernel.shm_rmid_forced", None, ANY_KERNEL),
    ("net.ipv4.ip_local_port_range", None, ANY_KERNEL),
    ("net.ipv4.tcp_syncookies", None, ANY_KERNEL),
    ("net.ipv4.ping_group_range", None, ANY_KERNEL),
    ("net.ipv4.ip_unprivileged_port_start", None, ANY_KERNEL),
    ("net.ipv4.ip_local_reserved_ports", None, (3, 16)),
    ("net.ipv4.tcp_keepalive_time", None, (4, 5)),
    ("net.ipv4.tcp_keepalive_intvl", None, (4, 5)),
    ("net.ipv4.tcp_keepalive_probes", None, (4, 5)),
    ("net.ipv4.tcp_fin_timeout", None, (4, 6)),
    ("net.ipv4.tcp_rmem", Some(VersionChange::TcpBufferSysctlsAreSafe), (4, 15)),
    ("net.ipv4.tcp_wmem", Some(VersionChange::TcpBufferSysctlsAreSafe), (4, 15)),
    ("net.ipv4.tcp_notsent_lowat", Some(VersionChange::TcpPacingSysctlsAreSafe), (4, 6)),
    ("net.ipv4.tcp_slow_start_after_idle", Some(VersionChange::TcpPacingSysctlsAreSafe), (4, 15)),
];

fn is_safe(name: &str, machine: &Machine) -> bool {
    let Some(&(_, change, (major, minor))) = SAFE.iter().find(|(safe, ..)| *safe == name) else { return false };
    !machine.is_windows()
        && change.is_none_or(|change| machine.kubelet.has(change))
        && ((major, minor) == ANY_KERNEL || machine.kernel_is_at_least(major, minor))
}

/// The namespace of the entry that allows `name`, if one does.
fn allowed_as(name: &str, machine: &Machine) -> Option<Namespace> {
    if is_safe(name, machine) {
        return Namespace::of(name);
    }
    let patterns = machine.config.allowed_unsafe_sysctls.iter().map(|pattern| normalise(pattern));
    let mut matching = patterns.filter(|it| it.strip_suffix('*').map_or(it == name, |prefix| name.starts_with(prefix)));
    matching.find_map(|pattern| Namespace::of(&pattern))
}

pub(super) fn check(sync: &mut PodSync) {
    for (index, sysctl) in sync.pod.sysctls().iter().enumerate() {
        let (name, field) = (normalise(&sysctl.name), path!(spec.securityContext.sysctls[index].name));
        match allowed_as(&name, &sync.node) {
            Some(namespace) => check_namespace(sync, &name, namespace, field),
            None => refuse_unlisted(sync, &name, field),
        }
    }
}

fn check_namespace(sync: &mut PodSync, name: &str, namespace: Namespace, field: FieldPath) {
    if namespace.is_shared_with_host(sync.pod) {
        let shared = if namespace == Namespace::Ipc { "IPC" } else { "Net" };
        let finding = refusal(field, name, &format!("not allowed with host {shared} enabled"));
        sync.reject(finding.fix("Remove the sysctl, or stop sharing that namespace with the host."));
    }
}

fn refuse_unlisted(sync: &mut PodSync, name: &str, field: FieldPath) {
    let fix = if sync.node.is_windows() {
        "Windows has no sysctls. Add the nodeSelector kubernetes.io/os: linux.".into()
    } else if Namespace::of(name).is_none() {
        "Remove it: it is not namespaced, so it can only be set on the node itself.".into()
    } else if sync.node.config_is_known {
        format!("Remove the sysctl, or add {name} to allowedUnsafeSysctls in the kubelet's configuration.")
    } else {
        let message = format!("sysctl {} is unsafe, so the pod is rejected unless the kubelet allows it", quote(name));
        return sync.add(FORBIDDEN.unknown(&facts::ALLOWED_UNSAFE_SYSCTLS, field, message));
    };
    sync.reject(refusal(field, name, "not allowlisted").fix(fix));
}

fn refusal(field: FieldPath, name: &str, complaint: &str) -> Finding {
    FORBIDDEN.error(field, format!("forbidden sysctl: {} {complaint}", quote(name))).reason("SysctlForbidden")
}
