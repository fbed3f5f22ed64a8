//! The pod's host name and domain. The kernel takes at most 64 bytes.

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Gate;
use crate::model::{Denial, Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static TOO_LONG: Rule = Rule {
    id: "fqdn-too-long",
    source: Source::Kubelet,
    summary: "With setHostnameAsFQDN, the pod's full name is longer than 64 characters.",
    denial: Denial::IfKubeletIsKnown,
    ..Rule::UNDESCRIBED
};

const MAX_SHORT: usize = 63;
const MAX_FOR_KERNEL: usize = 64;

pub(crate) struct Hostname {
    pub short: String,
    /// Only with a subdomain.
    pub full: Option<String>,
}

impl Hostname {
    pub(super) fn for_kernel(&self, pod: &Pod) -> &str {
        self.full.as_ref().filter(|_| pod.spec.set_hostname_as_fqdn.on()).unwrap_or(&self.short)
    }

    pub(super) fn error(&self, pod: &Pod) -> Option<Finding> {
        let name = Some(self.for_kernel(pod)).filter(|name| name.len() > MAX_FOR_KERNEL)?;
        let message = format!(
            "failed to construct FQDN from pod hostname and cluster domain, FQDN {name} is too long \
             ({MAX_FOR_KERNEL} characters is the max, {} characters requested)",
            name.len()
        );
        let fix = format!(
            "Shorten the host name, subdomain or namespace by {}, or remove setHostnameAsFQDN.",
            name.len() - MAX_FOR_KERNEL
        );
        Some(TOO_LONG.error("spec.setHostnameAsFQDN", message).fix(fix))
    }
}

pub(super) fn choose(trial: &mut Trial) -> Hostname {
    let (pod, node) = (trial.pod, trial.node);
    let overriding = pod.spec.hostname_override.given().filter(|_| node.kubelet.enables(Gate::HostnameOverride));
    let name = overriding.or(pod.spec.hostname.given()).unwrap_or(pod.name());
    let short = if name.len() > MAX_SHORT {
        name[..name.floor_char_boundary(MAX_SHORT)].trim_end_matches(['-', '.'])
    } else {
        name
    };
    let subdomain = pod.spec.subdomain.given().filter(|_| overriding.is_none());
    let full = subdomain
        .map(|subdomain| format!("{short}.{subdomain}.{}.svc.{}", pod.namespace(), node.config.cluster_domain));
    let hostname = Hostname { short: short.into(), full };
    if let Some(error) = hostname.error(pod).filter(|_| !pod.spec.host_network.on()) {
        super::fail(trial, error);
    }
    hostname
}
