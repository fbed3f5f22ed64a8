//! The RunPodSandboxRequest.

use serde_json::{Value, json};

use super::resolv_conf::Dns;
use super::shared::Sandbox;
use super::volumes::persistent;
use super::{cgroups, cri, resources};
use crate::base::prelude::*;
use crate::cluster::Node;
use crate::model::pod::Pod;
use crate::model::sysctl::{Namespace, normalise};
use crate::model::versions::{Gate, VersionChange};
use crate::stages::kubelet::pod_sync::PodSync;

pub(super) fn build(sync: &PodSync, sandbox: &Sandbox, dns: &Dns) -> Value {
    let (pod, node) = (sync.pod, sync.node);
    let mut labels = pod.metadata.labels.clone().unwrap_or_default();
    labels.extend(cri::pod_labels(pod));
    cri::without_zero_values(json!({
        "runtimeHandler": sync.cluster.handler(pod).unwrap_or(pod.spec.runtime_class_name.text()),
        "config": {
            "metadata": {"name": pod.name(), "namespace": pod.namespace(), "uid": pod.uid()},
            "hostname": (!pod.spec.host_network.on()).then(|| sandbox.hostname.for_kernel(pod)),
            "logDirectory": super::log_folder::path(sync),
            "dnsConfig": dns,
            "portMappings": port_mappings(pod),
            "labels": labels,
            "annotations": cri::pod_annotations(sync),
            "linux": linux(sync, sandbox),
            "windows": node.is_windows().then(|| windows(pod, node)),
        },
    }))
}

/// The sandbox's port mappings. Only regular containers' ports are mapped.
fn port_mappings(pod: &Pod) -> Vec<Value> {
    let mut mappings = Vec::new();
    for container in &pod.spec.containers {
        let mut seen = BTreeSet::new();
        for port in container.ports.items() {
            let unnamed =
                (port.protocol.text(), port.host_ip.text(), port.container_port, port.host_port.unwrap_or_default());
            if seen.insert(port.name.given().ok_or(unnamed)) {
                let protocol = port.protocol.given().filter(|protocol| *protocol != "TCP");
                mappings.push(json!({"protocol": protocol, "containerPort": port.container_port, "hostPort": port.host_port, "hostIp": port.host_ip}));
            }
        }
    }
    mappings
}

/// The sandbox and its containers get the same.
pub(super) fn namespace_options(pod: &Pod, sandbox: &Sandbox) -> Value {
    let of_node = |is_shared: Option<bool>| is_shared.on().then_some("NODE");
    let own_pids = (!pod.spec.share_process_namespace.on()).then_some("CONTAINER");
    json!({
        "network": of_node(pod.spec.host_network),
        "ipc": of_node(pod.spec.host_ipc),
        "pid": of_node(pod.spec.host_pid).or(own_pids),
        "usernsOptions": sandbox.user_namespace.options(),
    })
}

pub(super) fn groups_policy(pod: &Pod) -> Option<&str> {
    pod.groups_policy().filter(|policy| *policy != "Merge")
}

/// The sandbox's `linux` block. A Windows kubelet sends this block too, less what it cannot fill.
fn linux(sync: &PodSync, sandbox: &Sandbox) -> Value {
    let (pod, node) = (sync.pod, sync.node);
    let context = pod.spec.security_context.as_ref();
    let on_linux = if node.is_windows() { None } else { context };
    let own_groups = context.into_iter().flat_map(|it| it.supplemental_groups.items()).copied();
    let groups =
        on_linux.and_then(|it| it.fs_group).into_iter().chain(persistent::extra_groups(sync)).chain(own_groups);
    json!({
        "cgroupParent": cgroups::parent(pod, &node),
        "sysctls": sysctls(pod, node),
        "resources": on_linux.map(|_| resources::of_sandbox(pod, node)),
        "overhead": on_linux.map(|_| resources::of_overhead(pod, node)),
        "securityContext": {
            "privileged": pod.container_contexts().flatten().any(|context| context.privileged.on()),
            "seccomp": {},
            "runAsUser": cri::id(on_linux.and_then(|it| it.run_as_user)),
            "runAsGroup": cri::id(on_linux.and_then(|it| it.run_as_group)),
            "selinuxOptions": on_linux.map(|it| &it.se_linux_options),
            "supplementalGroups": cri::groups(groups),
            "supplementalGroupsPolicy": groups_policy(pod),
            "namespaceOptions": namespace_options(pod, sandbox),
        },
    })
}

fn sysctls(pod: &Pod, node: Node) -> Labels {
    let applies =
        |name: &str| Namespace::of(&normalise(name)).is_some_and(|namespace| !namespace.is_shared_with_host(pod));
    let has_defaults = node.kubelet.enables(Gate::DefaultPodSysctls);
    let defaults = node.config.default_pod_sysctls.iter().filter(|(name, _)| has_defaults && applies(name));
    let own = pod.sysctls().iter().map(|sysctl| (&sysctl.name, &sysctl.value));
    defaults.chain(own).map(|(name, value)| (normalise(name).into(), value.clone())).collect()
}

fn windows(pod: &Pod, node: Node) -> Value {
    let options = pod.windows_options();
    let sees_containers = options.is_some() || node.kubelet.has(VersionChange::HostProcessFromContainers);
    let states_network =
        node.kubelet.enables(Gate::WindowsHostNetwork) && !node.kubelet.has(VersionChange::NoWindowsNamespaceOptions);
    json!({"securityContext": {
        "hostProcess": sees_containers && pod.host_process_flags().any(|on| on),
        "credentialSpec": options.map(|it| &it.gmsa_credential_spec),
        "runAsUsername": options.map(|it| &it.run_as_user_name),
        "namespaceOptions": states_network.then(|| json!({"network": pod.spec.host_network.on().then_some("NODE")})),
    }})
}
