//! `recursiveReadOnly`. The kubelet asks the runtime handler first, and its own gate second.

use super::refusal::Refusal;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Support;
use crate::cluster::nodes::facts;
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNSUPPORTED: Rule = Rule {
    id: "recursive-read-only-unsupported",
    source: Source::Kubelet,
    summary: "A mount must be recursively read-only, and the runtime handler or the kubelet cannot do that.",
    help: "
        `recursiveReadOnly: Enabled` needs a runtime handler that reports support for it, which takes Linux 5.12, and
        the kubelet's RecursiveReadOnlyMounts feature gate. The scheduler checks neither. Without them the container
        waits with CreateContainerConfigError. Use `IfPossible` if a plain read-only mount will do, or keep the pod on
        nodes that support it.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            volumeMounts:
              - {name: host, mountPath: /host, readOnly: true, recursiveReadOnly: Enabled}  # wrong
              - {name: host, mountPath: /host, readOnly: true, recursiveReadOnly: IfPossible}  # right
        volumes: [{name: host, hostPath: {path: /}}]
        ",
    )
    .on_pool(
        "
        node: {status: {runtimeHandlers: [{name: '', features: {recursiveReadOnlyMounts: false}}]}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: resolveRecursiveReadOnly"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// Whether the mount is recursively read-only.
pub(super) fn resolve(sync: &mut PodSync, mount: &v1::VolumeMount, mount_field: LazyPath) -> Result<bool, Refusal> {
    let is_required = match mount.recursive_read_only.text() {
        "Enabled" => true,
        "IfPossible" => false,
        _ => return Ok(false),
    };
    let field = || path!(mount_field(), recursiveReadOnly);
    let gate_is_off = || {
        let message = r#"recursive read-only mount needs feature gate "RecursiveReadOnlyMounts" to be enabled"#;
        let fix = "Turn on that gate in the kubelet, or remove recursiveReadOnly.";
        Err(UNSUPPORTED.error(field(), message).fix(fix).into())
    };
    let has_gate = sync.node.kubelet.enables(Gate::RecursiveReadOnlyMounts);
    let handler = sync.cluster.handler(sync.pod);
    match sync.node.handler_support(handler, |features| features.recursive_read_only_mounts) {
        Support::Yes if has_gate => Ok(true),
        Support::Yes => gate_is_off(),
        Support::Unknown if is_required && !has_gate => gate_is_off(),
        Support::Unknown if is_required || !has_gate => {
            let message =
                "whether the container can be created depends on the runtime handler's recursive read-only support";
            sync.add(UNSUPPORTED.unknown(&facts::RUNTIME_FEATURES, field(), message));
            Ok(true)
        }
        _ if !is_required => Ok(false),
        _ => {
            let message = format!(
                "failed to resolve recursive read-only mode: volume {} requested recursive read-only mode, but it is \
                 not supported by the runtime",
                quote(&mount.name)
            );
            Err(UNSUPPORTED
                .error(field(), message)
                .fix("Use IfPossible, or a runtime handler that supports it.")
                .into())
        }
    }
}
