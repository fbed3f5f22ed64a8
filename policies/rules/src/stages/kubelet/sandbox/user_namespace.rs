//! `hostUsers`. The kubelet admits the pod whatever its gates and runtime, and objects only here.

use serde_json::{Value, json};

use super::failure::fail;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Support;
use crate::cluster::nodes::facts;
use crate::cluster::nodes::subordinate_ids::{ID_SPACE, default_range, ids_per_pod};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static GATE_OFF: Rule = Rule {
    id: "user-namespaces-gate-off",
    source: Source::Kubelet,
    summary: "The pod sets hostUsers, to either value, and the kubelet's UserNamespacesSupport gate is off.",
    help: "
        The API server and the kubelet each have their own UserNamespacesSupport feature gate. If only the API
        server's is on, it keeps `hostUsers`, and the kubelet then refuses the field even when it is `true`. The pod
        stays in ContainerCreating with a FailedCreatePodSandBox event. Turn the kubelet's gate on, or remove
        `hostUsers`.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.34.3}}}
        kubelet:
          clusterDNS: [10.96.0.10]
          featureGates: {UserNamespacesSupport: false}  # wrong
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/userns/userns_manager.go: GetOrCreateUserNamespaceMappings"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static UNSUPPORTED: Rule = Rule {
    id: "user-namespaces-unsupported",
    source: Source::Kubelet,
    summary: "The pod's runtime handler does not support user namespaces.",
    help: "
        For `hostUsers: false` the kubelet asks the runtime whether the pod's handler supports user namespaces. The
        scheduler does not, so the pod can land on a node where the answer is no, and stays there in ContainerCreating
        with a FailedCreatePodSandBox event. Use a runtime that supports them, such as containerd 2 with runc 1.2, or
        keep the pod off those nodes.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node:
          status:
            runtimeHandlers:
              - {name: '', features: {userNamespaces: false}}  # wrong
              - {name: '', features: {userNamespaces: true}}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/userns/userns_manager.go: GetOrCreateUserNamespaceMappings"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static NO_FREE_IDS: Rule = Rule {
    id: "user-namespaces-exhausted",
    source: Source::Kubelet,
    summary: "Other pods hold every block of the node's subordinate IDs.",
    help: "
        Each pod with `hostUsers: false` takes one block, usually of 65,536, from the IDs that /etc/subuid gives the
        `kubelet` user. When other pods hold them all, the pod stays in ContainerCreating with a
        FailedCreatePodSandBox event until one of those ends. Give that user a block for each of the kubelet's
        `maxPods`.
    ",
    example: Example::pod(
        "
        nodeName: n1
        hostUsers: false
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        nodes: [n1]
        kubelet: {maxPods: 1, clusterDNS: [10.96.0.10]}
        facts:
          usedUserNamespaces: [{podUID: other, hostId: 65536, length: 65536}]
          subIDs: {first: 65536, count: 65536}  # wrong
          subIDs: {first: 65536, count: 131072}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/userns/userns_manager.go: allocateOne"),
    denial: Denial::Never,
    warning: Warning::Always,
};

#[derive(Clone, Copy)]
pub(crate) enum UserNamespace {
    /// The kubelet says nothing on the matter.
    Unstated,
    Host,
    Own {
        host_id: u64,
        length: u64,
    },
}

impl UserNamespace {
    /// The ID mappings, which are the same for users and groups, and for every mount.
    pub(super) fn mappings(self) -> Value {
        match self {
            Self::Own { host_id, length } => json!([{"hostId": host_id, "length": length}]),
            _ => Value::Null,
        }
    }

    pub(super) fn options(self) -> Value {
        match self {
            Self::Unstated => Value::Null,
            Self::Host => json!({"mode": "NODE"}),
            Self::Own { .. } => json!({"uids": self.mappings(), "gids": self.mappings()}),
        }
    }
}

pub(super) fn allocate(sync: &mut PodSync) -> UserNamespace {
    let (pod, node) = (sync.pod, sync.node);
    let is_enforced = node.kubelet.has(VersionChange::HostUsersIsEnforced);
    if !node.makes_user_namespaces() {
        if pod.spec.host_users.is_some() && !node.is_windows() && is_enforced {
            let finding = GATE_OFF.error(
                path!(spec.hostUsers),
                r#"the feature gate "UserNamespacesSupport" is disabled: can't set spec.HostUsers"#,
            );
            fail(sync, finding.fix("Turn on the kubelet's UserNamespacesSupport gate, or remove hostUsers."));
        }
        return UserNamespace::Unstated;
    }
    if !pod.wants_user_namespace() {
        return UserNamespace::Host;
    }
    if is_enforced {
        check_handler(sync);
    }
    let length = ids_per_pod(&node);
    let host_id = free_block(sync, length).unwrap_or_else(|| {
        let finding = NO_FREE_IDS.error(
            path!(spec.hostUsers),
            "create user namespace: could not find an empty slot to allocate a user namespace",
        );
        fail(sync, finding.fix("Give the kubelet user more subordinate IDs."));
        length
    });
    UserNamespace::Own { host_id, length }
}

fn check_handler(sync: &mut PodSync) {
    let (node, handler) = (sync.node, sync.cluster.handler(sync.pod));
    let support = match node.handler_support(handler, |features| features.user_namespaces) {
        Support::Yes => return,
        Support::Unknown => {
            let message = "the pod gets no sandbox unless its runtime handler supports user namespaces";
            return sync.add(UNSUPPORTED.unknown(&facts::RUNTIME_FEATURES, path!(spec.hostUsers), message));
        }
        support => support,
    };
    let name = handler.unwrap_or(sync.pod.spec.runtime_class_name.text());
    let unsupported = format!("RuntimeClass handler {} does not support user namespaces", quote(name));
    let unknown = format!("the handler {} is not known", quote(name));
    let message = if node.kubelet.has(VersionChange::UserNamespaceErrorsReworded) {
        let subject = if name.is_empty() { "runtime does not support user namespaces" } else { &unsupported };
        let cause = if support == Support::NoSuchHandler { format!(": {unknown}") } else { String::new() };
        format!("can't set `spec.hostUsers: false`, {subject}{cause}")
    } else if support == Support::No {
        unsupported
    } else {
        unknown
    };
    let fix = "Use a runtime and handler that support user namespaces, such as containerd 2 with runc 1.2, or remove hostUsers.";
    fail(sync, UNSUPPORTED.error(path!(spec.hostUsers), message).fix(fix));
}

/// The lowest free block of IDs. The kubelet starts its search at random, but answers must repeat.
fn free_block(sync: &PodSync, length: u64) -> Option<u64> {
    let used = &sync.node.member.used_user_namespaces;
    if let Some(own) = used.iter().find(|held| held.pod_uid == sync.pod.uid()) {
        return Some(own.host_id);
    }
    let default = default_range(&sync.node);
    let range = sync.node.facts.sub_ids.as_ref().unwrap_or(&default);
    let first = range.first.next_multiple_of(length);
    let mut blocks = (0..(range.first + range.count).min(ID_SPACE).saturating_sub(first) / length)
        .map(|index| first + index * length);
    blocks.find(|start| {
        used.iter().all(|held| held.host_id >= start + length || held.host_id + held.length.max(1) <= *start)
    })
}
