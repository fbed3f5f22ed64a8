//! A memory limit that nothing can run in, nearly always `512m` for `512Mi`.

use crate::base::prelude::*;
use crate::base::quantity::{self, Milli};
use crate::cluster::Site;
use crate::model::pod::resources::Side;
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(super) static TOO_LOW: Rule = Rule {
    id: "memory-limit-too-low",
    source: Source::Runtime,
    summary: "A memory limit is a few bytes or kilobytes, in which the runtime cannot start a process.",
    help: "
        In a quantity `m` means thousandths and a bare number means bytes, so `512m` is half a byte. The API server
        and the kubelet accept that. The kernel then kills the runtime's first process, and the events say something
        like `container init was OOM-killed (memory limit too low?)`. Write the unit `Mi` or `Gi`.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: nginx
            resources: {limits: {memory: 512m}}  # wrong
            resources: {limits: {memory: 512Mi}}  # right
        ",
    ),
    upstream: Some("runc/libcontainer/process_linux.go: initProcess.start"),
    denial: Denial::Lasting,
};

/// Well below what the leanest runtime needs, so that this is never a guess.
const LEAST: Milli = (64 << 10) * 1000;

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    if site.node.is_windows() {
        return;
    }
    for slot in site.pod.containers() {
        findings.extend(check_limit(&slot.resources, || slot.path()));
    }
    findings.extend(check_limit(&site.pod.spec.resources, || path!(spec)));
}

fn check_limit(resources: &Option<v1::ResourceRequirements>, owner: impl Fn() -> FieldPath) -> Option<Finding> {
    let limit = Side::Limits.amount(resources, "memory")?;
    if !(1..LEAST).contains(&limit) {
        return None;
    }
    let message = format!("no process can start in {} B of memory", quantity::whole(limit));
    let finding = TOO_LOW.error(path!(owner(), resources.limits.memory), message).consequence(
        "The pod hangs in ContainerCreating or the container cannot start, however often the kubelet retries.",
    );
    Some(finding.fix("Write the unit Mi or Gi. A bare number counts bytes, and `m` thousandths of a byte."))
}
