//! Pools that treat a scheduled pod alike, from the kubelet on. A fleet has many pools, and for one pod few classes.
//!
//! A build with debug assertions judges every pool all the same, so a rule that reads more than this file knows of fails
//! its tests.

use core::mem::take;

use super::kinds::{Facts, Handler, KubeletConfig, NodeObject};
use super::pool::Pool;
use crate::base::prelude::*;
use crate::cluster::node_context::WINDOWS_BUILD_LABEL;
use crate::cluster::{Cluster, NodeContext, Os};
use crate::model::pod::{ARCH_LABEL, StoredPod};
use crate::model::versions::KubeComponent;

/// What any pod may depend on.
#[derive(PartialEq)]
struct Common {
    os: Os,
    kubelet: KubeComponent,
    flags: [bool; 4],
    config: KubeletConfig,
    facts: Facts,
    object: NodeObject,
}

impl Common {
    fn of(pool: &mut Pool) -> Self {
        let machine = &mut pool.machine;
        let images = take(&mut machine.facts.images);
        let facts = Facts { app_armor: None, swap_bytes: machine.facts.swap_bytes.min(1), ..machine.facts.clone() };
        machine.facts.images = images;
        let mut object = machine.object.clone();
        object.metadata.labels.retain(|key, _| key == ARCH_LABEL || key == WINDOWS_BUILD_LABEL);
        object.spec.taints.retain(|taint| taint.effect == "NoExecute");
        for Handler { features, .. } in object.status.runtime_handlers.iter_mut().flatten() {
            take(features);
        }
        let (allowed_unsafe_sysctls, max_pods, kube_reserved, system_reserved) = Default::default();
        Self {
            os: machine.os,
            kubelet: machine.kubelet.clone(),
            flags: [machine.config_is_known, machine.may_allow_cgroup_v1, machine.has_any_labels, machine.is_stock],
            config: KubeletConfig {
                allowed_unsafe_sysctls,
                max_pods,
                kube_reserved,
                system_reserved,
                ..machine.config.clone()
            },
            facts,
            object,
        }
    }
}

/// Gives one class to the pools that are alike in all that any pod may depend on. Call it after changing a machine.
pub(crate) fn number(pools: &mut [Pool]) {
    let mut classes = Vec::new();
    for pool in pools {
        let common = Common::of(pool);
        let class = classes.iter().position(|known| *known == common).unwrap_or(classes.len());
        classes.extend((class == classes.len()).then_some(common));
        pool.class = Some(class);
    }
}

/// What else one pod depends on.
pub(crate) struct Dependencies<'a> {
    pod: &'a StoredPod,
    cluster: &'a Cluster,
    /// A `subPathExpr` may take in the node's name, address or size.
    node: bool,
    sysctls: bool,
    app_armor: bool,
    user_namespaces: bool,
    recursive_mounts: bool,
}

impl<'a> Dependencies<'a> {
    /// `app_armor` if the pod asks for a profile.
    pub fn of(pod: &'a StoredPod, cluster: &'a Cluster, app_armor: bool) -> Self {
        let mounts = || pod.containers().flat_map(|container| container.spec.volume_mounts.items());
        Self {
            pod,
            cluster,
            node: mounts().any(|mount| mount.sub_path_expr.is_some()),
            sysctls: pod.spec.security_context.as_ref().is_some_and(|context| context.sysctls.is_some()),
            app_armor,
            user_namespaces: pod.spec.host_users == Some(false),
            recursive_mounts: mounts().any(|mount| mount.recursive_read_only.is_some()),
        }
    }

    /// Whether the pod fares the same on any node of either pool.
    pub fn are_alike(&self, one: &Pool, other: &Pool) -> bool {
        let (a, b) = (&one.machine, &other.machine);
        one.class.is_some()
            && one.class == other.class
            && !self.node
            && (!self.sysctls || a.config.allowed_unsafe_sysctls == b.config.allowed_unsafe_sysctls)
            && (!self.app_armor || a.facts.app_armor == b.facts.app_armor)
            && (!self.user_namespaces || a.max_pods() == b.max_pods())
            && (!(self.user_namespaces || self.recursive_mounts)
                || a.object.status.runtime_handlers == b.object.status.runtime_handlers)
            && ((a.facts.images.is_empty() && b.facts.images.is_empty()) || self.have_the_same_images(one, other))
    }

    fn have_the_same_images(&self, one: &Pool, other: &Pool) -> bool {
        let Self { pod, cluster, .. } = *self;
        pod.containers().map(|container| pod.image_of(container)).all(|image| {
            let on = |pool| NodeContext { pod, node: Pool::typical_node(pool), cluster }.image_on_node(image);
            on(one) == on(other)
        })
    }
}
