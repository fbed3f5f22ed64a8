//! `supplementalGroupsPolicy: Strict` needs the kubelet's gate and the runtime's support.

use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::versions::{Gate, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNSUPPORTED: Rule = Rule {
    id: "strict-groups-unsupported",
    source: Source::Kubelet,
    summary: "The node cannot honour supplementalGroupsPolicy: Strict. Before 1.33 the pod runs with Merge.",
    help: "
        `Strict` keeps the groups in the image's /etc/group away from the container. That needs the kubelet's
        SupplementalGroupsPolicy gate and containerd 2.0 or CRI-O 1.31. From 1.33 a node without them fails the pod with
        the reason SupplementalGroupsPolicyNotSupported. An older kubelet starts it with the image's groups. Select
        nodes that support it.
    ",
    example: Example::pod(
        "
        securityContext: {supplementalGroupsPolicy: Strict}
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node:
          status:
            features: {supplementalGroupsPolicy: false}  # wrong
            features: {supplementalGroupsPolicy: true}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: rejectPodAdmissionBasedOnSupplementalGroupsPolicy"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const FIX: &str = "Use a node whose runtime supports it and whose kubelet has the SupplementalGroupsPolicy gate on.";

pub(super) fn check(sync: &mut PodSync) {
    if sync.pod.groups_policy() != Some("Strict") {
        return;
    }
    let (node, kubelet) = (sync.node, &sync.node.machine.kubelet);
    let field = path!(spec.securityContext.supplementalGroupsPolicy);
    let is_supported = if kubelet.enables(Gate::SupplementalGroupsPolicy) {
        node.runtime_feature(|features| features.supplemental_groups_policy)
    } else {
        Some(false)
    };
    match is_supported {
        Some(true) => {}
        Some(false) if kubelet.has(VersionChange::StrictGroupsPolicyIsChecked) => {
            let finding = UNSUPPORTED.error(field, "SupplementalGroupsPolicy=Strict is not supported in this node");
            sync.reject(finding.reason("SupplementalGroupsPolicyNotSupported").fix(FIX));
        }
        Some(false) => {
            let message = format!("the node cannot honour Strict, and kubelet {} does not refuse it", kubelet.version);
            let consequence = "The containers also get the groups that their images define.";
            sync.add(UNSUPPORTED.warning(field, message).consequence(consequence).fix(FIX));
        }
        None => sync.add(UNSUPPORTED.unknown(&facts::RUNTIME_FEATURES, field, "Strict needs the runtime's support")),
    }
}
