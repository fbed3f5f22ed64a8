//! What the API server does to a manifest before any kubelet sees it.

mod decoding;
mod defaults;
pub(crate) mod gated;
pub(crate) mod plugins;
mod reply;
mod taken_name;
pub(crate) mod update;
mod validation;

pub(crate) use self::decoding::decode_other;
pub(crate) use self::defaults::apply_defaults;
use self::plugins::quota::{self, Demand};
use self::plugins::{limit_range, pod_security, priority, runtime_class, service_account, tolerations, webhooks};
use self::reply::ObjectRef;
pub(crate) use self::validation::complaint_about;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::pod::{ContainerRef, PLACEHOLDER_UID, Pod, resources, security};
use crate::model::versions::VersionChange;
use crate::model::workload::WorkloadObject;
use crate::model::{Rule, Sink, Stage};

pub(crate) const RULES: &[&[&Rule]] = &[
    &[&gated::FIELD_DROPPED, &gated::HOST_USERS_DROPPED, &taken_name::TAKEN, &update::IMMUTABLE],
    decoding::RULES,
    plugins::RULES,
    validation::RULES,
];

/// Reports what `kubectl apply` meets. For a Pod, [`create_pod`] does the rest.
pub(crate) fn apply(workload: &WorkloadObject, template: &mut Pod, cluster: &Cluster, sink: &mut Sink) {
    sink.extend_workload(validation::unserved_version(workload));
    sink.extend_workload(decoding::check(workload, template, cluster));
    sink.refuse(reply::to_first(sink.of_workload(), workload.into()));
    let refused = workload.update.as_ref().map(|it| update::check(it, cluster)).unwrap_or_default();
    if !workload.is_validated() {
        sink.extend_workload(refused);
        return sink.refuse(reply::to_first(sink.of_workload(), workload.into()));
    }
    let api = &cluster.api;
    defaults::apply_to_template(template);
    sink.extend(gated::drop_disabled(template, api));
    sink.extend_workload(validation::of_workload(workload, template, api));
    let is_unchecked =
        workload.controller() == Controller::StatefulSet && !api.has(VersionChange::StatefulSetTemplatesAreValidated);
    if !is_unchecked {
        sink.extend_workload(validation::of_claim_templates(workload));
        sink.extend(validation::of_pod(template, &workload.source.template, api));
    }
    sink.extend_workload(refused);
    sink.refuse(reply::to_first(sink.of_workload().iter().chain(sink.of_pod()), workload.into()));
    if workload.update.is_none() && cluster.objects.quotas.all_in(template.namespace()).next().is_some() {
        sink.extend_workload(quota::check_room(&Demand::of_apply(workload, template), cluster));
        sink.refuse(reply::to_first(sink.of_workload(), workload.into()));
    }
}

/// Turns a pod into the one that would be stored, in the server's order. `nodes` is how many a DaemonSet covers.
pub(crate) fn create_pod(
    workload: &WorkloadObject,
    pod: &mut Pod,
    cluster: &Cluster,
    nodes: &dyn Fn(&Pod) -> u32,
    sink: &mut Sink,
) {
    let api = &cluster.api;
    sink.extend_workload(validation::of_job_template(workload));
    if !api.has(VersionChange::StatefulSetTemplatesAreValidated) {
        sink.extend_workload(validation::of_claim_templates(workload));
    }
    let limited = mutate(pod, cluster, sink);
    let object = || ObjectRef::pod(pod.name());
    sink.extend(validation::of_pod(pod, &FieldPath::ROOT, api).into_iter().map(|error| limited.explain(error)));
    sink.refuse(reply::to_first(sink.of_pod(), object()));
    if pod.is_from_static_source() {
        return;
    }

    sink.extend(limit_range::check_pod(pod, cluster));
    sink.refuse(reply::to_all(sink.of_pod(), object()));
    sink.extend(pod_security::check(workload, pod, cluster));
    sink.extend(runtime_class::check_overhead(pod, cluster));
    sink.extend(webhooks::check(pod, cluster));
    sink.extend_workload(limit_range::check_claims(workload, pod, cluster));
    if cluster.objects.quotas.all_in(pod.namespace()).next().is_some() {
        sink.extend(quota::check_required(pod, cluster));
        sink.extend_workload(quota::check_room(&Demand::of(workload, pod, cluster, nodes(pod)), cluster));
    }
    sink.extend_workload(taken_name::check(workload, pod.namespace(), cluster));
    sink.refuse(reply::to_first(sink.of_pod(), object()));
    sink.refuse(reply::to_first(sink.of_workload(), object()));
}

/// Makes only the changes of [`create_pod`], whether or not the server would take the pod.
pub(crate) fn complete_pod(pod: &mut Pod, cluster: &Cluster) {
    mutate(pod, cluster, &mut Sink::new(Stage::ApiServer));
}

fn mutate<'a>(pod: &mut Pod, cluster: &'a Cluster, sink: &mut Sink) -> limit_range::Limited<'a> {
    apply_defaults(pod, &cluster.api);
    let limited = limit_range::apply_defaults(pod, cluster);
    if !pod.is_from_static_source() {
        sink.extend(service_account::admit(pod, cluster));
    }
    sink.extend(priority::admit(pod, cluster));
    tolerations::admit(pod);
    sink.extend(runtime_class::admit(pod, cluster));
    // The random end of a name is drawn only after the mutating plugins.
    let name = pod.metadata.generate_name.given().unwrap_or(pod.name());
    sink.refuse(reply::to_first(sink.of_pod(), ObjectRef::pod(name)));

    sink.extend(gated::drop_disabled(pod, &cluster.api));
    prepare(pod, cluster);
    limited
}

fn prepare(pod: &mut Pod, cluster: &Cluster) {
    defaults::apply_after_admission(pod, &cluster.api);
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
