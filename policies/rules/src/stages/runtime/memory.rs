//! A memory limit that nothing can run in, nearly always `512m` for `512Mi`.

use super::wording::without_sandbox;
use crate::base::prelude::*;
use crate::base::quantity::{self, Milli};
use crate::cluster::NodeContext;
use crate::model::pod::resources::{self, Side};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static TOO_LOW: Rule = Rule {
    id: "memory-limit-too-low",
    source: Source::Runtime,
    summary: "A memory limit is 2Mi or less, in which the runtime cannot start a process.",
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
    warning: Warning::Always,
};

/// A limit well below what the leanest runtime needs, so that refusing it is never a guess.
const LEAST: Milli = (64 << 10) * 1000;
/// A limit that is too low for runc, whose first process takes about 3 MiB.
const TOO_LITTLE_FOR_RUNC: Milli = (2 << 20) * 1000;

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    let pod = context.pod;
    if context.node.is_windows() {
        return;
    }
    let limit_of = |resources| Side::Limits.amount(resources, "memory").filter(|limit| *limit > 0);
    let own = pod.containers().map(|container| (Some(container), limit_of(&container.spec.resources)));
    for (container, limit) in own.chain([(None, limit_of(&pod.spec.resources))]) {
        let Some(limit) = limit.filter(|limit| *limit <= TOO_LITTLE_FOR_RUNC) else { continue };
        let (field, bytes) = (
            path!(container.map_or(path!(spec), |it| it.path()), resources.limits.memory),
            quantity::ceil_units(limit),
        );
        // The sandbox has a limit only if every container has one.
        let limits_sandbox = container.is_none()
            || (pod.containers().all(|container| limit_of(&container.spec.resources).is_some())
                && resources::of_containers(pod, Side::Limits).get("memory") <= Some(&TOO_LITTLE_FOR_RUNC));
        let error = match limits_sandbox {
            _ if limit >= LEAST && !has_runc(context) => continue,
            // Who trips over it first is a matter of chance, so these are podfate's own words.
            true if limit < LEAST => TOO_LOW.error(field, format!("no process can start in {bytes} B of memory")),
            true => without_sandbox(TOO_LOW.error(field, "container init was OOM-killed (memory limit too low?)")),
            false => TOO_LOW.error(field, format!("unable to set memory limit to {bytes}")).reason("StartError"),
        };
        let error = error.consequence(
            "The pod hangs in ContainerCreating or the container cannot start, however often the kubelet retries.",
        );
        findings
            .push(error.fix("Give it several Mi or Gi. A bare number counts bytes, and `m` thousandths of a byte."));
    }
}

fn has_runc(context: &NodeContext) -> bool {
    context.node.has_containerd() && matches!(context.cluster.handler(context.pod), Some("" | "runc"))
}
