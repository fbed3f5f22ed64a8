//! An API server whose UserNamespacesSupport gate is off drops `hostUsers` between the two phases of admission.
//!
//! The mutating phase sees the field, and needs to know the gate. The validating phase sees only the field's traces.

use podfate_api::Phase;
use serde_json::Value;

use super::object_write::ObjectWrite;
use crate::base::field_path::Step;
use crate::base::json::{self, at};
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::engine::expected_pod::TemplatePod;
use crate::model::Finding;
use crate::model::versions::Gate;
use crate::stages::apiserver::gated::HOST_USERS_DROPPED;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// The field was sent as `false`.
    Value,
    /// The field was sent, with a value that left no trace.
    Presence,
}

pub(super) fn dropped(cluster: &Cluster, write: &ObjectWrite, template: &TemplatePod, phase: Phase) -> Option<Finding> {
    let field = path!(template.workload.source.template, spec.hostUsers);
    let is_gate_on = cluster.api_is_known && cluster.api.enables(Gate::UserNamespacesSupport);
    // An object that has the field already keeps it, whatever the gate.
    if is_gate_on || write.old.is_some_and(|old| !field.find_in(old).is_null()) {
        return None;
    }
    let evidence = match (phase, field.find_in(&write.object)) {
        (Phase::Mutating, Value::Bool(false)) if cluster.api_is_known => Evidence::Value,
        (Phase::Validating, Value::Null) => from_traces(write, template, &field)?,
        _ => return None,
    };
    let message = match evidence {
        // Both phases use the same words, which the API server then shows once.
        Evidence::Value => "the API server drops hostUsers: false, so the pod runs without a user namespace",
        // Where the gate is known, the mutating phase has seen the value.
        Evidence::Presence if cluster.api_is_known => return None,
        Evidence::Presence => {
            "the API server drops hostUsers, so the pod runs without a user namespace even if it asked for one"
        }
    };
    let mut finding = HOST_USERS_DROPPED.warning(field, message);
    template.waivers.apply(core::slice::from_mut(&mut finding));
    Some(finding.fix("Turn on UserNamespacesSupport on the API server and the kubelets.")).filter(Finding::counts)
}

/// Looks for traces of a dropped field.
///
/// `managedFields` shows that the field was sent. Only the annotation of a client-side apply shows its value.
fn from_traces(write: &ObjectWrite, template: &TemplatePod, field: &FieldPath) -> Option<Evidence> {
    let managers = at(&write.object, "metadata.managedFields").as_array().map_or(&[][..], Vec::as_slice);
    if !managers.is_empty() && !managers.iter().any(|manager| owns(manager, field)) {
        return None;
    }
    let annotation = path!(metadata.annotations[LAST_APPLIED]);
    if !write.alters_the_pod(template) && !write.alters(&annotation) {
        return None;
    }
    let applied = annotation.find_in(&write.object).as_str().and_then(|text| json::parse(text).ok());
    match field.find_in(&applied.unwrap_or_default()).as_bool() {
        Some(false) => Some(Evidence::Value),
        None if !managers.is_empty() => Some(Evidence::Presence),
        _ => None,
    }
}

fn owns(manager: &Value, field: &FieldPath) -> bool {
    let owned = field.steps().iter().try_fold(at(manager, "fieldsV1"), |fields, step| match step {
        Step::Key(key) => fields.get(format!("f:{key}")),
        Step::Index(_) => None,
    });
    owned.is_some()
}
