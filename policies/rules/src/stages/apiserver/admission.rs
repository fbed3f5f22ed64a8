//! The steps that each object passes, in the server's order.

use super::plugins::quota::{self, Demand};
use super::plugins::{limit_range, pod_security, priority, runtime_class, service_account, tolerations, webhooks};
use super::reply::{self, ObjectRef};
use super::request::{Request, Subject};
use super::{decoding, defaults, gated, policies, prepare, taken_name, update, validation};
use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::versions::VersionChange;

/// Whether the API server's checks are run, or only its changes to the pod are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    Run,
    Skip,
}

/// A step that changes the object, or one that only judges it.
#[derive(PartialEq, Eq)]
enum Role {
    Changes,
    Judges,
}

type Step = (Role, &'static [Subject], fn(&mut Request));

const WORKLOAD: &[Subject] = &[Subject::Workload];
const POD: &[Subject] = &[Subject::Pod];
const EACH: &[Subject] = &[Subject::Workload, Subject::Between, Subject::Pod];

const STEPS: &[Step] = &[
    (Role::Judges, WORKLOAD, decode),
    (Role::Changes, EACH, mutate),
    (Role::Changes, POD, prepare_pod),
    (Role::Changes, EACH, policies::prepare),
    (Role::Judges, WORKLOAD, validate_workload),
    (Role::Judges, POD, validate_pod),
    (Role::Judges, POD, run_validating_plugins),
    (Role::Judges, EACH, policies::validate),
    (Role::Judges, POD, call_webhooks),
    (Role::Judges, WORKLOAD, charge_workload),
    (Role::Judges, POD, charge_pod),
];

/// Takes an object through every step, also after a refusal.
pub(crate) fn admit(request: &mut Request, checks: Checks) {
    for (role, subjects, step) in STEPS {
        if subjects.contains(&request.subject) && (checks == Checks::Run || *role == Role::Changes) {
            step(request);
        }
    }
}

fn decode(Request { workload, pod, cluster, sink, .. }: &mut Request) {
    sink.extend_workload(validation::unserved_version(workload));
    sink.extend_workload(decoding::check(workload, pod, cluster));
    sink.refuse(reply::to_first(sink.of_workload(), ObjectRef::from(&**workload)));
}

/// Runs the mutating plugins and policies, and both once more if a policy has changed anything.
fn mutate(request: &mut Request) {
    let mut invoked = policies::Invoked::default();
    for _ in 0..2 {
        if request.subject == Subject::Pod {
            run_mutating_plugins(request);
        }
        if !policies::mutate(request, &mut invoked) {
            break;
        }
    }
}

fn run_mutating_plugins(Request { pod, cluster, sink, limited, .. }: &mut Request) {
    defaults::apply_defaults(pod, &cluster.api);
    limit_range::apply_defaults(pod, cluster, limited);
    let account = if pod.is_from_static_source() { None } else { service_account::admit(pod, cluster) };
    let priority = priority::admit(pod, cluster);
    tolerations::admit(pod);
    for finding in [account, priority, runtime_class::admit(pod, cluster)].into_iter().flatten() {
        if !sink.of_pod().contains(&finding) {
            sink.push(finding);
        }
    }
    // The random end of a name is drawn only after the mutating plugins.
    let name = pod.metadata.generate_name.given().unwrap_or(pod.name());
    sink.refuse(reply::to_first(sink.of_pod(), ObjectRef::pod(name)));
}

fn prepare_pod(Request { pod, cluster, sink, .. }: &mut Request) {
    sink.extend(gated::drop_disabled(pod, &cluster.api));
    prepare::for_creation(pod, cluster);
}

fn validate_workload(Request { workload, pod: template, cluster, sink, submission, .. }: &mut Request) {
    let refused = workload.update.as_ref().map(|it| update::check(it, cluster)).unwrap_or_default();
    if !workload.is_validated() {
        sink.extend_workload(refused);
        return sink.refuse(reply::to_first(sink.of_workload(), ObjectRef::from(&**workload)));
    }
    let api = &cluster.api;
    defaults::apply_to_template(template);
    for dropped in gated::drop_disabled(template, api) {
        if let Some(submission) = submission {
            workload.source.template.join(dropped.field.clone()).clear_in(&mut submission.object);
        }
        sink.push(dropped);
    }
    sink.extend_workload(validation::of_workload(workload, template, api));
    let is_unchecked =
        workload.controller() == Controller::StatefulSet && !api.has(VersionChange::StatefulSetTemplatesAreValidated);
    if !is_unchecked {
        sink.extend_workload(validation::of_claim_templates(workload));
        sink.extend(validation::of_pod(template, &workload.source.template, api));
    }
    sink.extend_workload(refused);
    sink.refuse(reply::to_first(sink.of_workload().iter().chain(sink.of_pod()), ObjectRef::from(&**workload)));
}

fn validate_pod(Request { workload, pod, cluster, sink, limited, .. }: &mut Request) {
    let api = &cluster.api;
    sink.extend_workload(validation::of_job_template(workload));
    if !api.has(VersionChange::StatefulSetTemplatesAreValidated) {
        sink.extend_workload(validation::of_claim_templates(workload));
    }
    sink.extend(validation::of_pod(pod, &FieldPath::ROOT, api).into_iter().map(|error| limited.explain(error)));
    sink.refuse(reply::to_first(sink.of_pod(), ObjectRef::pod(pod.name())));
}

fn run_validating_plugins(Request { workload, pod, cluster, sink, .. }: &mut Request) {
    if pod.is_from_static_source() {
        return;
    }
    sink.extend(limit_range::check_pod(pod, cluster));
    sink.refuse(reply::to_all(sink.of_pod(), ObjectRef::pod(pod.name())));
    sink.extend(pod_security::check(workload, pod, cluster));
    sink.extend(runtime_class::check_overhead(pod, cluster));
    sink.refuse(reply::to_first(sink.of_pod(), ObjectRef::pod(pod.name())));
}

fn call_webhooks(Request { pod, cluster, sink, .. }: &mut Request) {
    if !pod.is_from_static_source() {
        sink.extend(webhooks::check(pod, cluster));
    }
}

fn charge_workload(Request { workload, pod, cluster, sink, .. }: &mut Request) {
    let is_new = workload.is_validated() && workload.update.is_none();
    if is_new && cluster.objects.quotas.all_in(pod.namespace()).next().is_some() {
        sink.extend_workload(quota::check_room(&Demand::of_apply(workload, pod), cluster));
        sink.refuse(reply::to_first(sink.of_workload(), ObjectRef::from(&**workload)));
    }
}

fn charge_pod(Request { workload, pod, cluster, sink, helpers, .. }: &mut Request) {
    if pod.is_from_static_source() {
        return;
    }
    sink.extend_workload(limit_range::check_claims(workload, pod, cluster));
    if cluster.objects.quotas.all_in(pod.namespace()).next().is_some() {
        sink.extend(quota::check_required(pod, cluster));
        let demand = Demand::of(workload, pod, cluster, (helpers.nodes_covered)(workload, pod));
        sink.extend_workload(quota::check_room(&demand, cluster));
    }
    sink.extend(quota::limited::check(pod, cluster));
    sink.extend_workload(taken_name::check(workload, pod.namespace(), cluster));
    sink.refuse(reply::to_first(sink.of_pod(), ObjectRef::pod(pod.name())));
    sink.refuse(reply::to_first(sink.of_workload(), ObjectRef::pod(pod.name())));
}
