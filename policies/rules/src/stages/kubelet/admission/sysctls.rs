//! A pod may set only the safe sysctls and those that its kubelet allows.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{Machine, facts};
use crate::model::sysctl::{Namespace, normalise};
use crate::model::{Denial, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static FORBIDDEN: Rule = Rule {
    id: "sysctl-forbidden",
    source: Source::Kubelet,
    summary: "A sysctl is neither safe on the node's kernel nor in the kubelet's allowedUnsafeSysctls.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

/// A safe sysctl, the first kubelet minor that lists it, and the first kernel on which it is safe.
type Safe = (&'static str, u32, Option<(u32, u32)>);

const SAFE: &[Safe] = &[
    ("kernel.shm_rmid_forced", 0, None),
    ("net.ipv4.ip_local_port_range", 0, None),
    ("net.ipv4.tcp_syncookies", 0, None),
    ("net.ipv4.ping_group_range", 0, None),
    ("net.ipv4.ip_unprivileged_port_start", 0, None),
    ("net.ipv4.ip_local_reserved_ports", 0, Some((3, 16))),
    ("net.ipv4.tcp_keepalive_time", 0, Some((4, 5))),
    ("net.ipv4.tcp_keepalive_intvl", 0, Some((4, 5))),
    ("net.ipv4.tcp_keepalive_probes", 0, Some((4, 5))),
    ("net.ipv4.tcp_fin_timeout", 0, Some((4, 6))),
    ("net.ipv4.tcp_rmem", 32, Some((4, 15))),
    ("net.ipv4.tcp_wmem", 32, Some((4, 15))),
    ("net.ipv4.tcp_notsent_lowat", 37, Some((4, 6))),
    ("net.ipv4.tcp_slow_start_after_idle", 37, Some((4, 15))),
];

fn is_safe(name: &str, machine: &Machine) -> bool {
    let holds = |&(safe, since, kernel): &Safe| {
        safe == name
            && machine.kubelet.version.minor >= since
            && kernel.is_none_or(|(major, minor)| machine.kernel_is_at_least(major, minor))
    };
    !machine.is_windows() && SAFE.iter().any(holds)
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

pub(super) fn check(trial: &mut Trial) {
    let node = trial.node;
    for (index, sysctl) in trial.pod.sysctls().iter().enumerate() {
        let name = normalise(&sysctl.name);
        let field = || format!("spec.securityContext.sysctls[{index}].name");
        let (complaint, fix): (&str, String) = match allowed_as(&name, &node) {
            Some(namespace) if namespace.is_shared_with_host(trial.pod) => (
                if namespace == Namespace::Ipc {
                    "not allowed with host IPC enabled"
                } else {
                    "not allowed with host Net enabled"
                },
                "Remove the sysctl, or stop sharing that namespace with the host.".into(),
            ),
            Some(_) => continue,
            None if node.is_windows() => {
                ("not allowlisted", "Windows has no sysctls. Add the nodeSelector kubernetes.io/os: linux.".into())
            }
            None if Namespace::of(&name).is_none() => {
                ("not allowlisted", "Remove it: it is not namespaced, so it can only be set on the node itself.".into())
            }
            None if !node.config_is_known => {
                let message =
                    format!("sysctl {} is unsafe, so the pod is rejected unless the kubelet allows it", quote(&name));
                trial.add(FORBIDDEN.unknown(&facts::ALLOWED_UNSAFE_SYSCTLS, field(), message));
                continue;
            }
            None => (
                "not allowlisted",
                format!("Remove the sysctl, or add {name} to allowedUnsafeSysctls in the kubelet's configuration."),
            ),
        };
        let message = format!("forbidden sysctl: {} {complaint}", quote(&name));
        trial.reject(FORBIDDEN.error(field(), message).reason("SysctlForbidden").fix(fix));
    }
}
