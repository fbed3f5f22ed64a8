//! The pod that each controller makes of its template. Random parts of names are `x`s, at their full length.

mod job;
mod stateful_set;

use serde_json::Value;

use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::kinds::{Controller, Maker};
use crate::model::pod::Pod;
use crate::model::pod::placement::toleration;

const TEMPLATE_HASH: &str = "xxxxxxxxxx";
const MAX_GENERATED_PREFIX: usize = 58;

/// The name that the API server makes of a `generateName`.
pub(crate) fn generated_name(prefix: &str) -> String {
    let kept = prefix.get(..prefix.floor_char_boundary(MAX_GENERATED_PREFIX)).unwrap_or(prefix);
    format!("{kept}xxxxx")
}

/// Turns the template of the workload `name` into the pod that its controller sends to the API server.
pub(crate) fn make_pod(maker: &Maker, object: &Value, name: &str, pod: &mut Pod) -> Result<(), InputError> {
    let pod_name = match maker.controller() {
        Controller::None => name.into(),
        Controller::Deployment => {
            label(pod, "pod-template-hash", TEMPLATE_HASH);
            generated_name(&format!("{name}-{TEMPLATE_HASH}-"))
        }
        Controller::DeploymentConfig => {
            // An image trigger fills in a blank image before the first pod is made.
            for container in pod.containers_mut().filter(|container| container.image.text().trim().is_empty()) {
                container.image = Some("image-from-trigger".into());
            }
            generated_name(&format!("{name}-1-"))
        }
        Controller::StatefulSet => stateful_set::give_identity(pod, name, &read_spec(maker, object)?),
        Controller::DaemonSet => {
            tolerate_node_conditions(pod);
            generated_name(&format!("{name}-"))
        }
        Controller::Job => job::mark(pod, name, &read_spec(maker, object)?),
        Controller::CronJob => job::mark(pod, &format!("{name}-00000000"), &read_spec(maker, object)?),
        Controller::ReplicaSet | Controller::ReplicationController | Controller::Custom => {
            generated_name(&format!("{name}-"))
        }
    };
    pod.metadata.name = Some(pod_name);
    if maker.controller() != Controller::None {
        pod.metadata.uid = None;
    }
    Ok(())
}

fn read_spec<T: serde::de::DeserializeOwned>(maker: &Maker, object: &Value) -> Result<T, InputError> {
    let spec = maker.spec();
    crate::base::json::read(spec.find_in(object), spec)
}

/// Whether the controller, and not the template, gives the pod this field.
pub(crate) fn fills_in(maker: &Maker, field: &FieldPath) -> bool {
    origin(maker, field).is_some()
}

/// The workload's field from which its controller derives this field of the pod.
fn origin(maker: &Maker, field: &FieldPath) -> Option<FieldPath> {
    match maker.controller() {
        Controller::StatefulSet => stateful_set::origin(field),
        Controller::Job | Controller::CronJob => job::origin(field),
        _ => None,
    }
}

/// Turns a finding's path into the pod into the path of the field that the user wrote.
pub(crate) fn trace_to_workload(maker: &Maker, finding: &mut Finding) {
    if maker.controller() == Controller::None {
        return;
    }
    if let Some(origin) = origin(maker, &finding.field) {
        if origin == path!(metadata.name) {
            finding.fix = "Change the workload's name, from which its controller derives this value.".into();
        }
        finding.field = origin;
    } else if ![FieldPath::ROOT, path!(metadata.name), path!(metadata.namespace)].contains(&finding.field) {
        finding.field = maker.template.join(core::mem::take(&mut finding.field));
    }
}

/// What the user sees when the kubelet rejects every pod of this controller.
pub(crate) fn after_rejection(controller: Controller) -> &'static str {
    match controller {
        Controller::None => "The pod fails at once and is never retried.",
        Controller::Deployment | Controller::ReplicaSet => {
            "Each pod fails at once, and the ReplicaSet makes failed pods without end."
        }
        Controller::ReplicationController | Controller::DeploymentConfig => {
            "Each pod fails at once, and the ReplicationController makes failed pods without end."
        }
        Controller::StatefulSet | Controller::DaemonSet | Controller::Custom => {
            "Each pod fails at once, and its controller replaces it again and again."
        }
        Controller::Job | Controller::CronJob => {
            "Each pod fails at once, until the Job reaches its backoffLimit and fails."
        }
    }
}

fn label(pod: &mut Pod, key: &str, value: &str) {
    pod.metadata.labels.get_or_insert_default().insert(key.into(), value.into());
}

/// A DaemonSet's pods belong on a node whatever state it is in.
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
    pod.spec.tolerations.get_or_insert_default().extend(added);
}
