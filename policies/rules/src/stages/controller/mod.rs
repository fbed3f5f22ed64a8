//! The pod that each controller makes of its template. Random parts of names are `x`s, at their full length.

mod job;
mod labels;
pub(crate) mod operators;
mod stateful_set;
pub(crate) mod submissions;

use self::labels::label;
use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::kinds::TemplateSource;
use crate::model::pod::Pod;
use crate::model::pod::placement::toleration;
use crate::model::submission::SCHEDULED_MINUTE;
use crate::model::workload::{WorkloadObject, generated_name};
use crate::model::{Finding, Rule, Sink};

pub(crate) const RULES: &[&Rule] = &[&stateful_set::NAME_AT_RISK];

/// Reports what may go wrong with the pods that the controller makes later.
pub(crate) fn check(workload: &WorkloadObject, sink: &mut Sink) {
    sink.extend_workload(
        stateful_set::check_name(workload).filter(|_| workload.controller() == Controller::StatefulSet),
    );
}

/// Adds what the API server counts as part of a workload's template when it validates that.
pub(crate) fn complete_template(workload: &WorkloadObject, template: &mut Pod) {
    match workload.controller() {
        Controller::StatefulSet => stateful_set::complete_template(template, workload),
        Controller::Job if !workload.spec.manual_selector => job::label_with_name(template, &workload.name),
        _ => {}
    }
}

/// Turns a complete template into the pod that the controller sends to the API server.
pub(crate) fn make_pod(workload: &WorkloadObject, pod: &mut Pod) {
    let name = &workload.name;
    let prefix = match workload.controller() {
        Controller::None => return pod.metadata.name = Some(name.clone()),
        Controller::Deployment => {
            label(pod, "pod-template-hash", workload.template_hash);
            Some(format!("{name}-{}-", workload.template_hash))
        }
        Controller::DeploymentConfig => {
            // An image trigger fills in a blank image before the first pod is made.
            for container in pod.containers_mut().filter(|container| container.image.text().trim().is_empty()) {
                container.image = Some("image-from-trigger".into());
            }
            Some(format!("{name}-1-"))
        }
        Controller::StatefulSet => {
            stateful_set::give_identity(pod, workload);
            None
        }
        Controller::DaemonSet => {
            tolerate_node_conditions(pod);
            Some(format!("{name}-"))
        }
        Controller::Job => Some(job::mark(pod, name, &workload.spec)),
        Controller::CronJob => {
            let job = format!("{name}-{SCHEDULED_MINUTE}");
            job::label_with_name(pod, &job);
            Some(job::mark(pod, &job, &workload.spec))
        }
        Controller::ReplicaSet | Controller::ReplicationController | Controller::Custom => Some(format!("{name}-")),
    };
    // A prefix that would be too long gives way to the bare name.
    let prefix = prefix.map(|prefix| if prefix.len() > 253 { name.clone() } else { prefix });
    if let Some(prefix) = &prefix {
        pod.metadata.name = Some(generated_name(prefix));
    }
    pod.metadata.generate_name = prefix;
    pod.metadata.owner_references = None;
}

/// The workload's field from which its controller derives this field of the pod.
fn origin(source: &TemplateSource, field: &FieldPath) -> Option<FieldPath> {
    match source.controller() {
        Controller::StatefulSet => stateful_set::origin(field),
        Controller::Job | Controller::CronJob => job::origin(field),
        _ => None,
    }
}

/// Turns a finding's path into the pod into the path of the field that the user wrote.
pub(crate) fn trace_to_workload(source: &TemplateSource, finding: &mut Finding) {
    if source.controller() == Controller::None {
        return;
    }
    if let Some(origin) = origin(source, &finding.field) {
        if origin == path!(metadata.name) {
            finding.fix = format!("Change the workload's name, from which its controller derives {}.", finding.field);
        }
        finding.field = origin;
    } else if ![FieldPath::ROOT, path!(metadata.name), path!(metadata.namespace)].contains(&finding.field) {
        finding.field = source.template.join(core::mem::take(&mut finding.field));
    }
}

/// Adds the tolerations of a DaemonSet's pod, which belongs on a node whatever state that is in.
fn tolerate_node_conditions(pod: &mut Pod) {
    let mut conditions = vec![
        ("not-ready", "NoExecute"),
        ("unreachable", "NoExecute"),
        ("disk-pressure", "NoSchedule"),
        ("memory-pressure", "NoSchedule"),
        ("pid-pressure", "NoSchedule"),
        ("unschedulable", "NoSchedule"),
    ];
    if pod.spec.host_network.on() {
        conditions.push(("network-unavailable", "NoSchedule"));
    }
    let added = conditions.into_iter().map(|(key, effect)| toleration(&format!("node.kubernetes.io/{key}"), effect));
    let tolerations = pod.spec.tolerations.get_or_insert_default();
    for new in added {
        let is_like = |own: &&mut v1::Toleration| {
            (&own.key, &own.effect, &own.operator) == (&new.key, &new.effect, &new.operator)
        };
        match tolerations.iter_mut().find(is_like) {
            Some(own) => *own = new,
            None => tolerations.push(new),
        }
    }
}
