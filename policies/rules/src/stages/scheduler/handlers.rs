//! A scheduler or a scheduling gate that something outside Kubernetes must serve.

use super::Request;
use crate::base::go::quote;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::kinds::group_of;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static NOT_KNOWN: Rule = Rule {
    id: "scheduling-not-served",
    source: Source::Podfate,
    summary: "The pod names a scheduler, or has a scheduling gate, that nothing is known to serve.",
    help: "
        The API server takes any `schedulerName` and any scheduling gate. If no such scheduler runs, or nothing removes
        the gate, the pod stays Pending without a single event. A scheduler is known to run once the input has a pod
        that it has placed. Apart from this, the pod is judged as the default scheduler would place it.
    ",
    example: Example::pod(
        "
        schedulerName: default-schedulr  # wrong
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

const DEFAULT: &str = "default-scheduler";

pub(super) fn check(Request { workload, pod, cluster }: Request) -> Vec<Finding> {
    let mut findings = Vec::new();
    // Volcano's own kind comes with its scheduler.
    let is_served = |name: &&str| {
        *name == DEFAULT
            || cluster.peers.schedulers.contains(*name)
            || (*name, group_of(&workload.api_version)) == ("volcano", "batch.volcano.sh")
    };
    if let Some(name) = pod.spec.scheduler_name.given().filter(|name| !is_served(name)) {
        let message = format!("nothing says that the scheduler {} runs", quote(name));
        let unknown = NOT_KNOWN.unknown(&facts::SCHEDULERS, path!(spec.schedulerName), message);
        let known = cluster.peers.schedulers.iter().map(String::as_str).chain([DEFAULT]);
        findings.push(match near_miss::nearest(name, known) {
            Some(meant) => unknown.fix(format!("Did you mean {meant}?")),
            None => unknown,
        });
    }
    for (index, gate) in pod.spec.scheduling_gates.items().iter().enumerate() {
        let message = format!("nothing is known to remove the scheduling gate {}", quote(&gate.name));
        findings.push(NOT_KNOWN.unknown(&facts::GATE_OWNERS, path!(spec.schedulingGates[index]), message));
    }
    findings.into_iter().map(|finding| finding.consequence("Otherwise the pod stays Pending, with no event.")).collect()
}
