//! The annotation that waives a rule, and the rule for one that is flawed.

use crate::model::{Denial, Example, Rule, Source, Warning};

pub(in crate::engine) static IGNORED: Rule = Rule {
    id: "waiver-ignored",
    source: Source::Podfate,
    summary: "A waiver annotation names no known rule, or gives no reason.",
    help: "
        The annotation `waive.podfate.dev/RULE-ID: the reason`, on a workload or its pod template, keeps that rule's
        findings out of the verdict. One with a misspelt id or an empty reason waives nothing, so the findings that it
        was meant for still count.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          annotations:
            waive.podfate.dev/sysctl-forbiden: the new node image allows it  # wrong
            waive.podfate.dev/sysctl-forbidden: the new node image allows it  # right
        spec:
          containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) const ANNOTATION: &str = "waive.podfate.dev/";
