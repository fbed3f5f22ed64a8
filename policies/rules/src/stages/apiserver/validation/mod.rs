//! The API server's validation of pods, pod templates and workloads.

mod annotations;
mod claims;
mod containers;
mod environment;
mod errors;
mod labels;
mod metadata;
mod mounts;
mod network;
mod objects;
mod paths;
mod placement;
mod probes;
mod resource_claims;
mod resources;
mod security;
mod selectors;
mod spreading;
mod volumes;
mod windows;
mod workloads;

use self::errors::{Area, Errors};
pub(crate) use self::objects::complaint as complaint_about;
pub(super) use self::workloads::{claim_templates as of_claim_templates, unserved_version};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::KubeComponent;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, Rule};

type Check = fn(&Pod, &KubeComponent, &mut Errors);

const AREAS: &[(&Area, Check)] = &[
    (&metadata::AREA, metadata::check),
    (&volumes::AREA, volumes::check),
    (&volumes::AREA, mounts::check),
    (&containers::AREA, containers::check),
    (&environment::AREA, environment::check),
    (&resources::AREA, resources::check),
    (&network::AREA, network::check),
    (&security::AREA, security::check),
    (&placement::AREA, placement::check),
    (&windows::OPTIONS, windows::check_options),
    (&security::USER_NAMESPACE, security::check_user_namespace),
    (&windows::OS, windows::check_os),
];

pub(super) const RULES: &[&Rule] = &[
    &metadata::AREA.rule,
    &volumes::AREA.rule,
    &containers::AREA.rule,
    &environment::AREA.rule,
    &resources::AREA.rule,
    &network::AREA.rule,
    &security::AREA.rule,
    &placement::AREA.rule,
    &windows::OPTIONS.rule,
    &security::USER_NAMESPACE.rule,
    &windows::OS.rule,
    &workloads::AREA.rule,
];

/// Validates a pod.
///
/// `template` is where the pod stands in its workload, or the root for a Pod. The findings' fields start at the pod.
pub(super) fn of_pod(pod: &Pod, template: &FieldPath, api: &KubeComponent) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (area, check) in AREAS {
        check(pod, api, &mut Errors::new(area, template, &mut findings));
    }
    findings
}

/// The workload's own fields. The findings' fields start at the workload.
pub(super) fn of_workload(workload: &WorkloadObject, template: &Pod, api: &KubeComponent) -> Vec<Finding> {
    let mut findings = Vec::new();
    workloads::check_name(workload, &mut Errors::new(&workloads::AREA, &FieldPath::ROOT, &mut findings));
    metadata::check_object(&workload.metadata, &mut Errors::new(&metadata::AREA, &FieldPath::ROOT, &mut findings));
    workloads::check(workload, template, api, &mut Errors::new(&workloads::AREA, &FieldPath::ROOT, &mut findings));
    findings
}

/// What a CronJob's controller copies into each Job. The findings' fields start at the workload.
pub(super) fn of_job_template(workload: &WorkloadObject) -> Vec<Finding> {
    let (mut findings, root) = (Vec::new(), FieldPath::ROOT);
    let (written, reported) = (|| path!(spec.jobTemplate.metadata), || path!(metadata));
    let mut errors = Errors::new(&metadata::AREA, &root, &mut findings);
    metadata::check_labels_and_annotations(
        &workload.cron.job_template.metadata,
        &written,
        &mut errors.renaming(&written, &reported),
    );
    findings
}
