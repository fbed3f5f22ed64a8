//! Volcano's Job, which hands its own settings down to each task.

use super::draft::{Draft, fill_in};
use crate::base::json;
use crate::base::prelude::*;

pub(super) fn complete(draft: &mut Draft) {
    let job = draft.above(3);
    draft.workload.is_ended_by_operator = true;
    let (scheduler, class) = (draft.text(&path!(job, schedulerName)), draft.text(&path!(job, priorityClassName)));
    fill_in(&mut draft.pod.spec.scheduler_name, scheduler.or(Some("volcano")));
    fill_in(&mut draft.pod.spec.priority_class_name, class);
    count(draft, &job);
    for (index, volume) in draft.value(&path!(job, volumes)).as_array().into_iter().flatten().enumerate() {
        let (name, claim_name) = (format!("volcano-{index}"), json::text_at(volume, "volumeClaimName"));
        for container in &mut draft.pod.spec.containers {
            let mount_path = json::text_at(volume, "mountPath").into();
            let mount = v1::VolumeMount { name: name.clone(), mount_path, ..Default::default() };
            container.volume_mounts.get_or_insert_default().push(mount);
        }
        // The controller makes the claims that have no name yet.
        if claim_name.is_empty() {
            draft.supply_volume(&name);
        } else {
            let claim = v1::PersistentVolumeClaimVolumeSource { claim_name: claim_name.into(), read_only: None };
            let volume = v1::Volume { name, persistent_volume_claim: Some(claim), ..Default::default() };
            draft.pod.spec.volumes.get_or_insert_default().push(volume);
        }
    }
}

/// Counts the task's pods that the gang cannot start without. The others can take turns.
fn count(draft: &mut Draft, job: &FieldPath) {
    let task = draft.above(1);
    let replicas = |task: &serde_json::Value| json::at(task, "replicas").as_i64().unwrap_or(0);
    let tasks = draft.value(&path!(job, tasks)).as_array().into_iter().flatten();
    let (own, all) = (replicas(draft.value(&task)), tasks.map(replicas).fold(0, i64::saturating_add));
    let spare =
        draft.number(&path!(job, minAvailable)).filter(|least| *least > 0).map(|least| all.saturating_sub(least));
    let needed = draft.number(&path!(task, minAvailable)).unwrap_or(own).min(own.saturating_sub(spare.unwrap_or(0)));
    draft.count(needed.max(1).min(own), path!(task, replicas));
}
