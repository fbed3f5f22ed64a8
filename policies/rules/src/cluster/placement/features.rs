//! The features that a node declares and a pod may need.

use crate::base::prelude::*;
use crate::cluster::Node;
use crate::cluster::nodes::kinds::RuntimeFeatures;
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, KubeComponent, VersionChange};

type RuntimeFeature = fn(&RuntimeFeatures) -> Option<bool>;

/// A declared feature that the pod needs. It has its gate's name.
pub(crate) struct Need {
    gate: Gate,
    of_runtime: Option<RuntimeFeature>,
    pub field: FieldPath,
}

impl Need {
    pub fn name(&self) -> &'static str {
        self.gate.name()
    }

    /// Whether the node declares the feature. `None` if it hangs on the runtime and nobody said.
    pub fn is_declared(&self, node: Node) -> Option<bool> {
        if let Some(declared) = &node.object.status.declared_features {
            return Some(declared.iter().any(|name| name == self.name()));
        }
        if !node.kubelet.enables(Gate::NodeDeclaredFeatures) || !node.kubelet.enables(self.gate) {
            return Some(false);
        }
        self.of_runtime.map_or(Some(true), |feature| node.runtime_feature(feature))
    }
}

/// The features that `judge`, a scheduler or a kubelet, wants a node to declare for this pod.
pub(crate) fn needs(pod: &Pod, judge: &KubeComponent) -> Vec<Need> {
    let mut needs = Vec::new();
    if !judge.enables(Gate::NodeDeclaredFeatures) {
        return needs;
    }
    if let Some(container) = pod.containers().find(restarts_all_containers) {
        let field = path!(container.path(), restartPolicyRules);
        needs.push(Need { gate: Gate::RestartAllContainersOnContainerExits, of_runtime: None, field });
    }
    let has_both = pod.spec.host_network.on() && pod.wants_user_namespace();
    if has_both && judge.has(VersionChange::HostNetworkUserNamespaceIsDeclared) {
        needs.push(Need {
            gate: Gate::UserNamespacesHostNetworkSupport,
            of_runtime: Some(|features| features.user_namespaces_host_network),
            field: path!(spec.hostUsers),
        });
    }
    if let Some(container) = pod.containers().find(has_bind_mount_options) {
        needs.push(Need {
            gate: Gate::VolumeBindMountOptions,
            of_runtime: Some(|features| features.mount_options),
            field: path!(container.path(), volumeMounts),
        });
    }
    needs
}

fn restarts_all_containers(container: &ContainerRef) -> bool {
    container.restart_policy_rules.items().iter().any(|rule| rule.action == "RestartAllContainers")
}

fn has_bind_mount_options(container: &ContainerRef) -> bool {
    container.volume_mounts.items().iter().any(|mount| !mount.bind_mount_options.items().is_empty())
}
