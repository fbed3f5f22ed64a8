//! What a workload's own status and events say.

use serde_json::Value;

use super::owners::{Owners, controller_of};
use crate::base::json::{at, text_at};

/// The reasons of the events in which a CronJob's controller says that it makes no Job.
const NO_JOB: [&str; 4] = ["FailedCreate", "InvalidSchedule", "UnknownTimeZone", "UnparseableSchedule"];

/// The workload's condition of this type, if it is true.
pub(super) fn holding<'a>(workload: &'a Value, name: &str) -> Option<&'a Value> {
    let conditions = at(workload, "status.conditions").as_array()?;
    conditions.iter().find(|it| text_at(it, "type") == name && text_at(it, "status") == "True")
}

pub(super) fn number(workload: &Value, path: &str) -> u64 {
    at(workload, path).as_u64().unwrap_or_default()
}

/// Why a controller cannot make the pods that it lacks. Events outlive what they report, so the status must agree.
pub(super) fn refusal<'a>(workload: &'a Value, events: &'a [Value]) -> Option<&'a str> {
    let (kind, number) = (text_at(workload, "kind"), |path| number(workload, path));
    let reasons: &[&str] = if kind == "CronJob" { &NO_JOB } else { &["FailedCreate"] };
    let is_refusal = |event: &&Value| {
        reasons.contains(&text_at(event, "reason")) && at(event, "involvedObject.uid") == at(workload, "metadata.uid")
    };
    let latest = events.iter().filter(is_refusal).max_by_key(|event| text_at(event, "lastTimestamp"));
    let lacks_pods = match kind {
        "StatefulSet" => number("status.replicas") < number("spec.replicas"),
        "DaemonSet" => number("status.currentNumberScheduled") < number("status.desiredNumberScheduled"),
        "Job" => {
            number("status.active") == 0
                && ["Complete", "Failed", "Suspended"].into_iter().all(|end| holding(workload, end).is_none())
        }
        "CronJob" => {
            let has_run_since = text_at(latest?, "lastTimestamp") <= text_at(workload, "status.lastScheduleTime");
            !has_run_since && *at(workload, "spec.suspend") != true
        }
        _ => return holding(workload, "ReplicaFailure").map(|condition| text_at(condition, "message")),
    };
    latest.filter(|_| lacks_pods).map(|event| text_at(event, "message"))
}

/// Whether a pod has ended, or a Job has failed.
pub(super) fn has_ended(object: &Value) -> bool {
    matches!(text_at(object, "status.phase"), "Failed" | "Succeeded") || holding(object, "Failed").is_some()
}

/// Whether a pod or a Job has ended, and its controller has since got what it wanted without it.
pub(super) fn is_superseded(object: &Value, owners: &Owners) -> bool {
    let Some(owner) = controller_of(object).and_then(|it| owners.get(it)).filter(|_| has_ended(object)) else {
        return false;
    };
    match text_at(owner, "kind") {
        "Job" => holding(owner, "Complete").is_some() || is_run_superseded(owner, owners),
        "CronJob" => is_run_superseded(object, owners),
        "ReplicaSet" | "ReplicationController" => {
            number(owner, "status.readyReplicas") >= number(owner, "spec.replicas")
        }
        _ => false,
    }
}

/// Whether a later Job of the same CronJob has succeeded.
fn is_run_superseded(job: &Value, owners: &Owners) -> bool {
    let cron_job = controller_of(job).and_then(|it| owners.get(it));
    cron_job.is_some_and(|it| text_at(it, "status.lastSuccessfulTime") > text_at(job, "metadata.creationTimestamp"))
}
