//! From 1.26 the kubelet speaks only CRI `runtime.v1`, and does not start on a runtime without it.
//!
//! Reads `runtime.criVersion` in the node's facts.

use crate::base::prelude::*;
use crate::cluster::nodes::kinds::Runtime;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static RULE: Rule = Rule {
    id: "cri-version-unsupported",
    source: Source::Kubelet,
    summary: "The node's container runtime does not serve CRI runtime.v1.",
    help: "
        From 1.26 the kubelet speaks only version 1 of the Container Runtime Interface, and exits if the runtime does
        not serve it. The usual causes are containerd 1.5 or older, and a configuration that lists `cri` under
        `disabled_plugins`.
    ",
    example: Example::nodes().on_pool(
        "
        facts:
          runtime: {criVersion: v1alpha2}  # wrong
          runtime: {criVersion: v1}  # right
        ",
    ),
    upstream: Some("kubernetes/staging/src/k8s.io/cri-client/pkg/remote_runtime.go: validateServiceConnection"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(runtime: &Runtime) -> Option<Finding> {
    let message = match runtime.cri_version.given()? {
        "v1" => return None,
        "none" => "the container runtime does not serve CRI runtime.v1".into(),
        other => format!("the container runtime serves CRI runtime.{other}, but not runtime.v1"),
    };
    let finding = RULE.error(FieldPath::ROOT, message);
    let finding = finding.consequence("A kubelet from 1.26 on does not start.");
    Some(finding.fix("Use containerd 1.6 or later with its CRI plugin enabled, or a current CRI-O."))
}
