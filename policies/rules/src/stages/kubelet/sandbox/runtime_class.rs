//! The kubelet looks the pod's RuntimeClass up again for each sandbox.

use super::failure::fail;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Presence};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static DELETED: Rule = Rule {
    id: "runtime-class-deleted",
    source: Source::Kubelet,
    summary: "The pod's RuntimeClass was deleted after the pod was created.",
    help: "
        The API server checks a pod's RuntimeClass only when the pod is created, but the kubelet reads it for every
        new sandbox. Once the class is gone, a pod that needs a sandbox stays in ContainerCreating with a
        FailedCreatePodSandBox event. Create the RuntimeClass again, or replace the pod with one that does not name
        it.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web, uid: 6f1c2a9e-3b7d-4c58-9a10-2e4f6b8d0c13}
        spec: {runtimeClassName: gvisor, containers: [{name: app, image: app}]}
        ---  # right
        {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gvisor}, handler: runsc}  # right
        ",
    )
    .with_options("complete: true"),
    upstream: Some("kubernetes/pkg/kubelet/runtimeclass/runtimeclass_manager.go: LookupRuntimeHandler"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    let name = sync.pod.spec.runtime_class_name.text();
    if sync.was_refused || sync.cluster.handler(sync.pod).is_some() {
        return;
    }
    if sync.presence(ContextKind::RuntimeClass, name) == Presence::Missing {
        let message = format!("runtimeclass.node.k8s.io {} not found", quote(name));
        fail(
            sync,
            DELETED
                .error(path!(spec.runtimeClassName), message)
                .of_failed_lookup()
                .fix("Create the RuntimeClass again."),
        );
    }
}
