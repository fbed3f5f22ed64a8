//! The hosts file that the kubelet manages.

use super::downward::runtime_ips;
use crate::base::prelude::*;
use crate::cluster::{Os, addresses as ips};
use crate::model::pod::ContainerRef;
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::hostname::Hostname;

pub(crate) static ALIASES_IGNORED: Rule = Rule {
    id: "host-aliases-ignored",
    source: Source::Kubelet,
    summary: "A container does not get the managed hosts file, so hostAliases do not reach it.",
    help: "
        The kubelet writes `hostAliases` into a hosts file of its own, which it mounts into each container. It leaves
        out a container that already mounts something at /etc/hosts, and Windows HostProcess containers. Those start
        without the aliases, and no event says so. Remove the mount, or put the entries in the file that the container
        does see.
    ",
    example: Example::pod(
        "
        hostAliases: [{ip: 192.0.2.7, hostnames: [db.internal]}]
        containers:
          - name: app
            image: app
            volumeMounts: [{name: hosts, mountPath: /etc/hosts}]  # wrong
        volumes: [{name: hosts, hostPath: {path: /etc/hosts}}]  # wrong
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeMounts"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const PREAMBLE: &str = "# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n\
    fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n";

pub(super) fn container_path(os: Os) -> &'static str {
    if os == Os::Windows { r"C:\Windows\System32\drivers\etc\hosts" } else { "/etc/hosts" }
}

/// Why the container keeps its own hosts file, if it does.
fn exemption(sync: &PodSync, container: ContainerRef) -> Option<&'static str> {
    if container.volume_mounts.items().iter().any(|mount| mount.mount_path == container_path(sync.node.os)) {
        return Some("mounts its own hosts file");
    }
    (sync.node.is_windows() && sync.pod.host_process_flags().any(|on| on)).then_some("is a HostProcess container")
}

pub(super) fn check_aliases(sync: &mut PodSync, container: ContainerRef) {
    if sync.pod.spec.host_aliases.items().is_empty() {
        return;
    }
    if let Some(why) = exemption(sync, container) {
        let finding = ALIASES_IGNORED
            .warning(path!(spec.hostAliases), format!("container {} {why}, so it gets no hostAliases", container.name));
        sync.add(finding.fix("Put the entries in the hosts file that the container does see."));
    }
}

/// The hosts file's text. `None` if this container does not mount it.
pub(super) fn contents(sync: &PodSync, container: ContainerRef, hostname: &Hostname) -> Option<String> {
    let (pod, node) = (sync.pod, sync.node);
    // Init containers start one to a sync. Without any, all containers start in the sandbox's own sync.
    let is_first_sync =
        if container.is_init { container.index == 0 } else { pod.spec.init_containers.items().is_empty() };
    // The sync that makes the sandbox has the runtime's list. Later ones have the status's.
    let addresses = if is_first_sync { runtime_ips(sync) } else { ips::sorted(&runtime_ips(sync), node) };
    let needs_no_address = pod.spec.host_network.on() && node.kubelet.has(VersionChange::HostsFileWithoutPodIp);
    if exemption(sync, container).is_some() || (addresses.is_empty() && !needs_no_address) {
        return None;
    }
    let mut text = if pod.spec.host_network.on() {
        format!("# Kubernetes-managed hosts file (host network).\n{}", node.member.hosts_file.text())
    } else {
        let names = hostname.full.iter().chain([&hostname.short]).map(String::as_str).collect::<Vec<_>>().join("\t");
        addresses.iter().fold(PREAMBLE.into(), |text: String, address| text + address + "\t" + &names + "\n")
    };
    for (index, alias) in pod.spec.host_aliases.items().iter().enumerate() {
        let header = if index == 0 { "\n# Entries added by HostAliases.\n" } else { "" };
        text.extend([header, &alias.ip, "\t", &alias.hostnames.items().join("\t"), "\n"]);
    }
    Some(text)
}
