//! What the API server does to a manifest before any kubelet sees it.

mod decoding;
mod defaults;
pub(crate) mod gated;
pub(crate) mod plugins;
mod reply;
mod validation;

pub(crate) use self::decoding::{MISSPELT, decode_other};
pub(crate) use self::defaults::apply_defaults;
use self::plugins::quota::{self, Demand};
use self::plugins::{limit_range, pod_security, priority, runtime_class, service_account, tolerations, webhooks};
pub(crate) use self::reply::Reply;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::pod::{ContainerRef, PLACEHOLDER_UID, Pod, resources, security};
use crate::model::versions::VersionChange;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, Rule};

pub(crate) const RULES: &[&[&Rule]] =
    &[&[&gated::FIELD_DROPPED, &gated::HOST_USERS_DROPPED], decoding::RULES, plugins::RULES, validation::RULES];

/// Objections whose fields start at the workload, and those whose fields start at its pod.
#[derive(Default)]
pub(crate) struct Findings {
    pub of_workload: Vec<Finding>,
    pub of_pod: Vec<Finding>,
}

/// What `kubectl apply` meets. For a Pod, [`create_pod`] does the rest.
pub(crate) fn apply(workload: &WorkloadObject, template: &mut Pod, cluster: &Cluster) -> (Findings, Reply) {
    let (mut findings, mut reply) = (Findings::default(), Reply::default());
    findings.of_workload.extend(validation::unserved_version(workload));
    findings.of_workload.extend(decoding::check(workload, template, cluster));
    reply.record(&findings.of_workload, workload.into());
    if !workload.is_validated() {
        return (findings, reply);
    }
    let api = &cluster.api;
    defaults::apply_to_template(template);
    findings.of_pod = gated::drop_disabled(template, api);
    let mut own = validation::of_workload(workload, template, api);
    let is_unchecked =
        workload.controller() == Controller::StatefulSet && !api.has(VersionChange::StatefulSetTemplatesAreValidated);
    if !is_unchecked {
        own.extend(validation::of_claim_templates(workload));
        findings.of_pod.extend(validation::of_pod(template, &workload.source.template, api));
    }
    reply.record(own.iter().chain(&findings.of_pod), workload.into());
    if cluster.objects.quotas.all_in(template.namespace()).next().is_some() {
        own.extend(quota::check_room(&Demand::of_apply(workload, template), cluster));
        reply.record(&own, workload.into());
    }
    findings.of_workload.append(&mut own);
    (findings, reply)
}

/// Turns a pod into the one that would be stored, in the server's order. `nodes` is how many a DaemonSet covers.
pub(crate) fn create_pod(
    workload: &WorkloadObject,
    pod: &mut Pod,
    cluster: &Cluster,
    nodes: &dyn Fn(&Pod) -> u32,
) -> (Findings, Reply) {
    let (mut findings, mut reply, api) = (Findings::default(), Reply::default(), &cluster.api);
    findings.of_workload = validation::of_job_template(workload);
    if !api.has(VersionChange::StatefulSetTemplatesAreValidated) {
        findings.of_workload.extend(validation::of_claim_templates(workload));
    }
    let found = &mut findings.of_pod;
    let limited = mutate(pod, cluster, found, &mut reply);
    found.extend(validation::of_pod(pod, &FieldPath::ROOT, api).into_iter().map(|error| limited.explain(error)));
    reply.record(&*found, reply::ObjectRef::pod(pod.name()));
    if pod.is_from_static_source() {
        return (findings, reply);
    }

    found.extend(limit_range::check_pod(pod, cluster));
    reply.record_all(&*found, reply::ObjectRef::pod(pod.name()));
    found.extend(pod_security::check(workload, pod, cluster));
    found.extend(runtime_class::check_overhead(pod, cluster));
    found.extend(webhooks::check(pod, cluster));
    reply.record(&*found, reply::ObjectRef::pod(pod.name()));
    findings.of_workload.extend(limit_range::check_claims(workload, pod, cluster));
    if cluster.objects.quotas.all_in(pod.namespace()).next().is_some() {
        found.extend(quota::check_required(pod, cluster));
        reply.record(&*found, reply::ObjectRef::pod(pod.name()));
        findings.of_workload.extend(quota::check_room(&Demand::of(workload, pod, cluster, nodes(pod)), cluster));
    }
    reply.record(&findings.of_workload, reply::ObjectRef::pod(pod.name()));
    (findings, reply)
}

/// Only the changes of [`create_pod`], whether or not the server would take the pod.
pub(crate) fn complete_pod(pod: &mut Pod, cluster: &Cluster) {
    mutate(pod, cluster, &mut Vec::new(), &mut Reply::default());
}

fn mutate<'a>(
    pod: &mut Pod,
    cluster: &'a Cluster,
    found: &mut Vec<Finding>,
    reply: &mut Reply,
) -> limit_range::Limited<'a> {
    apply_defaults(pod, &cluster.api);
    let limited = limit_range::apply_defaults(pod, cluster);
    if !pod.is_from_static_source() {
        found.extend(service_account::admit(pod, cluster));
    }
    found.extend(priority::admit(pod, cluster));
    tolerations::admit(pod);
    found.extend(runtime_class::admit(pod, cluster));
    // The random end of a name is drawn only after the mutating plugins.
    reply.record(&*found, reply::ObjectRef::pod(pod.metadata.generate_name.given().unwrap_or(pod.name())));

    found.extend(gated::drop_disabled(pod, &cluster.api));
    prepare(pod, cluster);
    limited
}

fn prepare(pod: &mut Pod, cluster: &Cluster) {
    copy_apparmor_annotations(pod);
    pod.metadata.uid = Some(PLACEHOLDER_UID.into());
    pod.status = v1::PodStatus {
        phase: Some("Pending".into()),
        qos_class: Some(resources::compute_qos(pod, &cluster.api).name().into()),
        ..v1::PodStatus::default()
    };
}

/// An annotation that would not pass as a field stays an annotation, for the kubelet to judge.
fn copy_apparmor_annotations(pod: &mut Pod) {
    if pod.os_name() == Some("windows") || pod.metadata.annotations.is_none() {
        return;
    }
    let shared = pod.spec.security_context.as_ref().and_then(|context| context.app_armor_profile.as_ref());
    let annotated = |container: ContainerRef| {
        let profile = security::annotated_apparmor_profile(pod.apparmor_annotation(&container.name)?)?;
        let is_named = profile.localhost_profile.as_ref().is_none_or(|name| !name.is_empty() && name.trim() == name);
        (is_named && Some(&profile) != shared).then_some(profile)
    };
    let profiles: Vec<_> = pod.containers().map(annotated).collect();
    for (container, profile) in pod.containers_mut().zip(profiles) {
        if let Some(profile) = profile {
            container.security_context.get_or_insert_default().app_armor_profile.get_or_insert(profile);
        }
    }
}
