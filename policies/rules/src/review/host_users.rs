//! An API server whose UserNamespacesSupport gate is off drops `hostUsers` between the two phases of admission.
//!
//! The mutating phase sees the field, and needs to know the gate. The validating phase sees only the field's traces.

use serde_json::Value;

use super::Phase;
use super::change::Change;
use crate::apiserver::gated::HOST_USERS_DROPPED;
use crate::fleet::{Candidate, Fleet};
use crate::json::{self, at};
use crate::prelude::*;
use crate::report::Finding;
use crate::versions::Gate;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Both phases use the same words, which the API server then shows once.
const CERTAIN: &str = "the API server drops hostUsers: false, so the pod runs without a user namespace";
const LIKELY: &str =
    "the API server drops hostUsers, so the pod runs without a user namespace even if it asked for one";

pub(super) fn dropped(fleet: &Fleet, change: &Change, candidate: &Candidate, phase: Phase) -> Vec<Finding> {
    let gate = fleet.cluster.api_is_known.then(|| fleet.cluster.api.enables(Gate::UserNamespacesSupport));
    let path = candidate.place(HOST_USERS_DROPPED.warning("spec.hostUsers", "")).field;
    // An object that has the field already keeps it, whatever the gate.
    if gate == Some(true) || change.old.is_some_and(|old| !at(old, &path).is_null()) {
        return Vec::new();
    }
    let message = match (phase, at(&change.object, &path)) {
        (Phase::Mutating, Value::Bool(false)) if gate.is_some() => Some(CERTAIN),
        (Phase::Validating, Value::Null) => {
            from_traces(change, candidate, &path).filter(|it| *it == CERTAIN || gate.is_none())
        }
        _ => None,
    };
    let fix = "Turn on UserNamespacesSupport on the API server and the kubelets.";
    let mut findings = Vec::from_iter(message.map(|message| HOST_USERS_DROPPED.warning(path, message).fix(fix)));
    candidate.waivers.apply(&mut findings);
    findings.retain(|finding| finding.waiver.is_none());
    findings
}

/// `managedFields` shows that the field was sent. Only the annotation of a client-side apply shows its value.
fn from_traces(change: &Change, candidate: &Candidate, path: &str) -> Option<&'static str> {
    let annotation = |object: &'_ Value| object["metadata"]["annotations"][LAST_APPLIED].clone();
    let managers = change.object["metadata"]["managedFields"].as_array().filter(|managers| !managers.is_empty());
    let keys = || path.split('.').map(|key| format!("f:{key}"));
    let owns = |manager: &Value| keys().try_fold(&manager["fieldsV1"], |fields, key| fields.get(key)).is_some();
    if managers.is_some_and(|managers| !managers.iter().any(owns)) {
        return None;
    }
    let applied = annotation(&change.object);
    if !change.alters_the_pod(candidate) && change.old.is_some_and(|old| annotation(old) == applied) {
        return None;
    }
    let applied = applied.as_str().and_then(|text| json::parse(text).ok()).unwrap_or_default();
    match at(&applied, path).as_bool() {
        Some(false) => Some(CERTAIN),
        Some(true) => None,
        None => managers.map(|_| LIKELY),
    }
}
