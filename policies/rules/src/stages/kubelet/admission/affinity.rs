//! The node selector, required node affinity and `nodeName`.

use super::predicate::predicate;
use crate::base::prelude::*;
use crate::cluster::placement::affinity::{Mismatch, mismatch};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static AFFINITY: Rule = Rule {
    id: "node-affinity",
    source: Source::Kubelet,
    summary: "The node that the pod names does not match its node selector or required affinity.",
    help: "
        A pod with `nodeName` skips the scheduler, so the kubelet checks its node selector and required affinity itself.
        If the node's labels do not match, the pod fails with the reason NodeAffinity. A running pod meets the same
        check when its kubelet restarts. Label the node, or remove `nodeName`.
    ",
    example: Example::pod(
        "
        nodeName: n1
        nodeSelector: {disk: ssd}  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: generalFilter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static NAME: Rule = Rule {
    id: "node-name",
    source: Source::Kubelet,
    summary: "The pod is explained on a node other than the one that it names.",
    help: "
        A kubelet runs only the pods that name its node. This comes up when `explain --node` asks about one node and the
        pod's `nodeName` is another. Ask about the node that the pod names, or remove `nodeName`.
    ",
    example: Example::pod(
        "
        nodeName: n2  # wrong
        nodeName: n1  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        ")
    .with_options(
        "
        node: n1
        ",
    )
    .asking("explain", ""),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: generalFilter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &PodSync) -> Option<Finding> {
    let mismatch = mismatch(sync.pod, sync.node)?;
    let fix = match mismatch {
        Mismatch::Selector(key, _) => match sync.node.label(key) {
            Some(value) => format!("The node has {key}={value}. Change that label or the selector."),
            None => format!("The node has no label {key}. Add it, or change the selector."),
        },
        Mismatch::Affinity(_) => "Label the node so that one term matches, or change the affinity.".into(),
    };
    let description = "node(s) didn't match Pod's node affinity/selector";
    Some(predicate(sync, &AFFINITY, mismatch.field(), "NodeAffinity", description).fix(fix))
}

pub(super) fn check_name(sync: &PodSync) -> Option<Finding> {
    let (asked, named) = (sync.asked_node?, sync.pod.spec.node_name.given()?);
    if asked != sync.node.member.name || asked == named {
        return None;
    }
    let description = "node(s) didn't match the requested node name";
    Some(predicate(sync, &NAME, path!(spec.nodeName), "NodeName", description).fix("Remove or change nodeName."))
}
