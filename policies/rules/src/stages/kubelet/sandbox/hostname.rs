//! The pod's host name and domain. The kernel takes at most 64 bytes.

use super::failure::fail;
use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::model::pod::Pod;
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static TOO_LONG: Rule = Rule {
    id: "fqdn-too-long",
    source: Source::Kubelet,
    summary: "With setHostnameAsFQDN, the pod's full name is longer than 64 characters.",
    help: "
        With `setHostnameAsFQDN`, the host name is `HOSTNAME.SUBDOMAIN.NAMESPACE.svc.CLUSTER-DOMAIN`, and Linux takes
        at most 64 bytes. The API server cannot check that, since only the kubelet knows the cluster's domain. The pod
        stays in ContainerCreating with a FailedCreatePodSandBox event. Shorten one of the parts, or remove
        `setHostnameAsFQDN`.
    ",
    example: Example::pod(
        "
        setHostnameAsFQDN: true
        subdomain: payments-reconciliation-workers-headless  # wrong
        subdomain: payments  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/util/util.go: GetNodenameForKernel"),
    denial: Denial::IfKubeletIsKnown,
    warning: Warning::Always,
};

const MAX_SHORT: usize = 63;
const MAX_FOR_KERNEL: usize = 64;

pub(crate) struct Hostname {
    pub short: String,
    /// The fully qualified name, which only a pod with a subdomain has.
    pub full: Option<String>,
}

impl Hostname {
    pub(super) fn for_kernel(&self, pod: &Pod) -> &str {
        match &self.full {
            Some(full) if pod.spec.set_hostname_as_fqdn.on() => full,
            _ => &self.short,
        }
    }

    pub(super) fn error(&self, pod: &Pod) -> Option<Finding> {
        let name = self.for_kernel(pod);
        if name.len() <= MAX_FOR_KERNEL {
            return None;
        }
        let message = format!(
            "failed to construct FQDN from pod hostname and cluster domain, FQDN {name} is too long \
             ({MAX_FOR_KERNEL} characters is the max, {} characters requested)",
            name.len()
        );
        let fix = format!(
            "Shorten the host name, subdomain or namespace by {}, or remove setHostnameAsFQDN.",
            name.len() - MAX_FOR_KERNEL
        );
        Some(TOO_LONG.error(path!(spec.setHostnameAsFQDN), message).fix(fix))
    }
}

pub(super) fn choose(sync: &mut PodSync) -> Hostname {
    let pod = sync.pod;
    let hostname = generate(pod, &sync.node);
    if !pod.spec.host_network.on()
        && let Some(error) = hostname.error(pod)
    {
        fail(sync, error);
    }
    hostname
}

fn generate(pod: &Pod, machine: &Machine) -> Hostname {
    if machine.kubelet.enables(Gate::HostnameOverride)
        && let Some(name) = pod.spec.hostname_override.given()
    {
        return Hostname { short: truncated(name).into(), full: None };
    }
    let short = truncated(pod.spec.hostname.given().unwrap_or(pod.name()));
    let (namespace, domain) = (pod.namespace(), &machine.config.cluster_domain);
    let full = pod.spec.subdomain.given().map(|subdomain| format!("{short}.{subdomain}.{namespace}.svc.{domain}"));
    Hostname { short: short.into(), full }
}

fn truncated(name: &str) -> &str {
    if name.len() <= MAX_SHORT {
        return name;
    }
    name.get(..name.floor_char_boundary(MAX_SHORT)).unwrap_or(name).trim_end_matches(['-', '.'])
}
