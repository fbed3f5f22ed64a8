//! The parts of a pod that an undecided patch may change, and the later failures that are therefore not certain.

use serde_json::Value;

use super::rules::INPUTS;
use crate::base::json::at;
use crate::base::prelude::*;
use crate::cluster::policies::policy::{Body, Patch};
use crate::model::workload::WorkloadObject;
use crate::model::{ApiError, Effect, Finding, Stage};

/// The keys on the way to a part, such as `tolerations` or a container's `resources`.
const ABOVE_PARTS: [&str; 4] = ["metadata", "spec", "containers", "initContainers"];

/// The parts in which two pods or templates differ. A container that only one has mends nothing in the others.
pub(super) fn changed_parts(before: &Value, after: &Value) -> Vec<String> {
    let containers = |pod| ["spec.containers", "spec.initContainers"].map(|list| at(pod, list).as_array());
    let (old, new) = (containers(before), containers(after));
    let namesake = |old: &Value| new.into_iter().flatten().flatten().find(|new| new.get("name") == old.get("name"));
    let of_containers = old.into_iter().flatten().flatten().map(|old| (old, namesake(old).unwrap_or(&Value::Null)));
    let mut parts = Vec::new();
    for (old, new) in ["metadata", "spec"].map(|key| (at(before, key), at(after, key))).into_iter().chain(of_containers)
    {
        let keys = [old, new].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
        parts.extend(keys.filter(|key| old.get(key) != new.get(key)).cloned());
    }
    parts
}

/// The words of a patch that has no known value. It has to name what it changes, itself or in a variable.
pub(super) fn named_parts(patch: &Patch, body: &Body) -> Vec<String> {
    let (Patch::ApplyConfiguration(program) | Patch::Json(program)) = patch;
    let variables = body.variables.iter().map(|(_, it)| it).filter(|_| program.mentions("variables"));
    let words = variables.chain([program]).flat_map(|it| it.source().split(|c: char| !c.is_ascii_alphanumeric()));
    words.map(String::from).collect()
}

/// What is left of a failure that an undecided patch may prevent. `None` if none can.
pub(crate) fn in_doubt(finding: &Finding, workload: &WorkloadObject) -> Option<Finding> {
    // An invalid template is refused before any policy sees its pod.
    let comes_later = finding.api_error == Some(ApiError::PodForbidden) || finding.stage() > Some(Stage::Controller);
    let open = &workload.mutations.open_parts;
    if open.is_empty() || !comes_later || finding.stage().is_none() {
        return None;
    }
    let in_pod = finding.field.below(&workload.source.template);
    let fields = [in_pod.as_ref().unwrap_or(&finding.field)].into_iter().chain(&finding.dependencies);
    let mut parts = fields.filter_map(|field| field.keys().find(|key| !ABOVE_PARTS.contains(key)));
    let (part, policy) = parts.find_map(|part| open.get_key_value(part))?;
    let mut unknown = finding.clone().with_effect(Effect::Needs(INPUTS.id));
    let consequence = format!("{policy} may change `{part}` first. If it does not: {}", finding.consequence_text());
    unknown.api_error = None;
    Some(unknown.consequence(consequence.trim_end_matches([':', ' '])))
}
