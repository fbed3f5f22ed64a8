//! KubeRay, which writes the first container's command.

use super::draft::{Draft, words};
use crate::base::prelude::*;
use crate::model::operators::RAY_SUBMITTER;

const KEEPS_COMMAND: &str = "ray.io/overwrite-container-cmd";
const START: &str = "ray start";

pub(super) fn complete(draft: &mut Draft) {
    if draft.workload.source.template.name() == RAY_SUBMITTER {
        return complete_submitter(draft);
    }
    let is_head = draft.above(1).name() == "headGroupSpec";
    let cluster = draft.above(if is_head { 2 } else { 3 });
    if *draft.value(&path!(cluster, authOptions.enableK8sTokenAuth)) == true {
        draft.supply_volume("ray-token");
    }
    let job = cluster.parent();
    draft.workload.is_ended_by_operator = *draft.value(&path!(job, shutdownAfterJobFinishes)) == true;
    if is_head {
        draft.workload.spec.replicas = None;
    } else {
        count_workers(draft);
    }
    let keeps_command =
        draft.pod.metadata.annotations.entry_of(KEEPS_COMMAND).is_some_and(|it| it.eq_ignore_ascii_case("true"));
    let Some(ray) = draft.pod.spec.containers.first_mut().filter(|_| !keeps_command) else { return };
    let own = [ray.command.items(), ray.args.items()].concat().join(" ");
    if !own.contains(START) {
        let line = if own.is_empty() { START.into() } else { format!("{own} && {START}") };
        (ray.command, ray.args) = (words(&["/bin/bash", "-c", "--"]), Some(vec![line]));
    }
}

fn complete_submitter(draft: &mut Draft) {
    draft.run_to_completion("Never");
    if let Some(submitter) = draft.pod.spec.containers.first_mut().filter(|it| it.command.items().is_empty()) {
        (submitter.command, submitter.args) = (words(&["/bin/bash", "-ce", "--"]), words(&["ray job submit"]));
    }
}

fn count_workers(draft: &mut Draft) {
    let group = draft.above(1);
    let number = |key| draft.number(&group.clone().key(key));
    let wanted = number("replicas").unwrap_or(0).min(number("maxReplicas").unwrap_or(i64::MAX));
    let least = number("minReplicas").unwrap_or(0);
    let hosts = if *draft.value(&path!(group, suspend)) == true { 0 } else { number("numOfHosts").unwrap_or(1) };
    let field = group.key(if wanted < least { "minReplicas" } else { "replicas" });
    draft.count(wanted.max(least).saturating_mul(hosts), field);
}
