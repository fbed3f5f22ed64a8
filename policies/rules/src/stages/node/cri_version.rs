//! From 1.26 the kubelet speaks only CRI `runtime.v1`, and does not start on a runtime without it.
//!
//! Reads `runtime.criVersion` in the node's facts.

use crate::base::prelude::*;
use crate::cluster::kinds::Runtime;
use crate::model::{Finding, Rule, Source};

pub(crate) static RULE: Rule = Rule {
    id: "cri-version-unsupported",
    source: Source::Kubelet,
    summary: "The node's container runtime does not serve CRI runtime.v1.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(runtime: &Runtime) -> Option<Finding> {
    let message = match runtime.cri_version.given()? {
        "v1" => return None,
        "none" => "the container runtime does not serve CRI runtime.v1".into(),
        other => format!("the container runtime serves CRI runtime.{other}, but not runtime.v1"),
    };
    let finding = RULE.error("", message);
    let finding = finding.consequence("A kubelet from 1.26 on does not start.");
    Some(finding.fix("Use containerd 1.6 or later with its CRI plugin enabled, or a current CRI-O."))
}
