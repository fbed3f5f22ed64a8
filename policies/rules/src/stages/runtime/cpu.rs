//! A CPU limit beyond the kernel's largest quota, nearly always one with the unit of a memory limit.

use crate::base::prelude::*;
use crate::base::quantity::Milli;
use crate::cluster::NodeContext;
use crate::model::pod::resources::Side;
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static TOO_HIGH: Rule = Rule {
    id: "cpu-limit-too-high",
    source: Source::Runtime,
    summary: "A CPU limit is so large that the kernel refuses its quota.",
    help: "
        `200Mi` is a valid quantity, and as a CPU limit it means 209,715,200 CPUs. Nobody compares a limit with the
        node's size, and the kernel takes no quota of 2^44 microseconds or more. The container fails with StartError.
        Write thousandths of a CPU with `m`.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            resources: {requests: {cpu: 100m}, limits: {cpu: 200Mi}}  # wrong
            resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}  # right
        ",
    ),
    upstream: Some("linux/kernel/sched/core.c: tg_set_cfs_bandwidth"),
    denial: Denial::IfKubeletIsKnown,
    warning: Warning::Always,
};

const QUOTA_BOUND: Milli = 1 << 44;
const MICROSECONDS_PER_MILLICPU: Milli = 100;

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    let config = &context.node.config;
    let has_own_period = context.node.kubelet.enables(Gate::CustomCPUCFSQuotaPeriod)
        && config.cpu_cfs_quota_period.given().is_some_and(|period| period != "100ms");
    if config.cpu_cfs_quota == Some(false) || has_own_period {
        return;
    }
    for container in context.pod.containers() {
        let quota = Side::Limits
            .amount(&container.resources, "cpu")
            .unwrap_or_default()
            .saturating_mul(MICROSECONDS_PER_MILLICPU);
        if quota >= QUOTA_BOUND {
            let message = format!("failed to write \"{quota}\": … invalid argument");
            let error = TOO_HIGH.error(path!(container.path(), resources.limits.cpu), message).reason("StartError");
            let error = error.consequence("The kernel refuses this CPU quota, so the container never starts.");
            findings.push(error.fix("Write a number of CPUs, or thousandths of one with `m`."));
        }
    }
}
