//! The features that a node declares and a pod may need.

use crate::base::prelude::*;
use crate::cluster::Node;
use crate::cluster::kinds::RuntimeFeatures;
use crate::model::pod::Pod;
use crate::model::versions::{Change, Gate};

type RuntimeFeature = fn(&RuntimeFeatures) -> Option<bool>;

/// A declared feature that the pod needs. It has its gate's name.
pub(crate) struct Need {
    gate: Gate,
    of_runtime: Option<RuntimeFeature>,
    pub field: String,
}

impl Need {
    pub fn name(&self) -> &'static str {
        self.gate.name()
    }

    /// `None` if it hangs on the runtime and nobody said.
    pub fn is_declared(&self, node: Node) -> Option<bool> {
        match (&node.object.status.declared_features, self.of_runtime) {
            (Some(declared), _) => Some(declared.iter().any(|name| name == self.name())),
            (None, Some(feature)) if node.kubelet.enables(self.gate) => node.runtime_feature(feature),
            (None, _) => Some(node.kubelet.enables(self.gate)),
        }
    }
}

pub(crate) fn needs(pod: &Pod, node: Node) -> Vec<Need> {
    if !node.kubelet.enables(Gate::NodeDeclaredFeatures) {
        return Vec::new();
    }
    let restarts_all = |rule: &v1::ContainerRestartRule| rule.action == "RestartAllContainers";
    let restart = pod.containers().find(|slot| slot.restart_policy_rules.items().iter().any(restarts_all));
    let has_options = |mount: &v1::VolumeMount| !mount.bind_mount_options.items().is_empty();
    let options = pod.containers().find(|slot| slot.volume_mounts.items().iter().any(has_options));
    let both = pod.spec.host_network.on()
        && pod.wants_user_namespace()
        && node.kubelet.has(Change::HostNetworkUserNamespaceIsDeclared);
    let all: [(_, Option<RuntimeFeature>, _); 3] = [
        (Gate::RestartAllContainersOnContainerExits, None, restart.map(|slot| slot.field("restartPolicyRules"))),
        (
            Gate::UserNamespacesHostNetworkSupport,
            Some(|it| it.user_namespaces_host_network),
            both.then(|| "spec.hostUsers".into()),
        ),
        (Gate::VolumeBindMountOptions, Some(|it| it.mount_options), options.map(|slot| slot.field("volumeMounts"))),
    ];
    all.into_iter().filter_map(|(gate, of_runtime, field)| Some(Need { gate, of_runtime, field: field? })).collect()
}
