//! Pods that run on a system that they were not written for.

use crate::base::prelude::*;
use crate::cluster::Site;
use crate::model::pod::Pod;
use crate::model::pod::placement::{names_windows, selects_by_os};
use crate::model::versions::Change;
use crate::model::{Finding, Rule, Source};

pub(crate) static HOST_PROCESS: Rule = Rule {
    id: "host-process-ignored",
    source: Source::Kubelet,
    summary: "A HostProcess pod runs as an ordinary one: the node is Linux, or its old kubelet loses the flag.",
    ..Rule::UNDESCRIBED
};

pub(crate) static LINUX_ONLY: Rule = Rule {
    id: "linux-setting-ignored",
    source: Source::Kubelet,
    summary: "A pod meant for Windows has a setting that only Linux honours.",
    ..Rule::UNDESCRIBED
};

pub(crate) static HOST_NETWORK: Rule = Rule {
    id: "windows-host-network-ignored",
    source: Source::Runtime,
    summary: "On Windows, only a HostProcess pod gets the node's network.",
    ..Rule::UNDESCRIBED
};

pub(crate) static UNSPECIFIED: Rule = Rule {
    id: "os-unspecified",
    source: Source::Podfate,
    summary: "The workload names no operating system and can land on Linux and on Windows.",
    ..Rule::UNDESCRIBED
};

fn names_an_os(pod: &Pod) -> bool {
    pod.spec.os.is_some() || selects_by_os(pod) || names_windows(pod)
}

/// For a pod that also reaches Linux nodes.
pub(super) fn check_unspecified(site: &Site, findings: &mut Vec<Finding>) {
    if site.node.is_windows() && !names_an_os(site.pod) {
        let finding =
            UNSPECIFIED.note("spec.nodeSelector", "the workload names no OS and can land on Linux or Windows nodes");
        let finding = finding.consequence("An image built for one system cannot be pulled on the other.");
        findings.push(finding.fix("Taint the Windows nodes, or add a kubernetes.io/os nodeSelector."));
    }
}

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    let (pod, node) = (site.pod, site.node);
    let host_process = pod.host_process_field();
    match host_process.clone() {
        Some(field) if !node.is_windows() && pod.spec.os.is_none() => {
            let finding = HOST_PROCESS.warning(field, "a Linux kubelet ignores hostProcess");
            let finding = finding.consequence("The pod runs as an ordinary one on the host's network.");
            findings.push(finding.fix("Add the nodeSelector kubernetes.io/os: windows."));
        }
        Some(field)
            if node.is_windows()
                && pod.windows_options().is_none()
                && !node.kubelet.has(Change::HostProcessFromContainers) =>
        {
            let message = format!(
                "kubelet {} leaves hostProcess out of the sandbox when only containers set it",
                node.kubelet.version
            );
            let finding =
                HOST_PROCESS.warning(field, message).consequence("The containers start as ordinary ones, or fail.");
            findings.push(finding.fix("Set hostProcess in the pod's securityContext.windowsOptions too."));
        }
        _ => {}
    }
    // A pod that names no OS gets one piece of advice instead, and one that names Linux is rejected.
    if !node.is_windows() || !names_an_os(pod) || pod.os_name() == Some("linux") {
        return;
    }
    if pod.spec.host_network.on() && host_process.is_none() {
        let finding =
            HOST_NETWORK.warning("spec.hostNetwork", "on Windows, hostNetwork has no effect without HostProcess");
        findings.push(
            finding
                .consequence("The pod gets a network of its own.")
                .fix("Make it a HostProcess pod, or use hostPort."),
        );
    }
    // With spec.os the API server has refused these. Two of them have rules of their own.
    let fields = if pod.spec.os.is_none() { pod.linux_only_fields() } else { Vec::new() };
    for field in fields.into_iter().filter(|field| !matches!(field.name().as_str(), "hostUsers" | "sysctls")) {
        let message = format!("a Windows node ignores `{}`", field.name());
        findings.push(
            LINUX_ONLY
                .warning(field, message)
                .fix("Remove it. Setting spec.os makes the API server catch such fields."),
        );
    }
}
