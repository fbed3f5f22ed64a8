//! OpenKruise's UnitedDeployment, which makes one workload of its template for each subset.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::pod::Pod;
use crate::model::workload::Share;

/// The keys by which a strategic merge patch matches the items of a pod's lists, the more telling first.
const MERGE_KEYS: [&str; 4] = ["mountPath", "devicePath", "containerPort", "name"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Subset {
    node_selector_term: v1::NodeSelectorTerm,
    tolerations: Vec<v1::Toleration>,
    replicas: Option<IntOrString>,
    min_replicas: Option<IntOrString>,
}

pub(super) fn complete(draft: &mut Draft) -> Result<(), InputError> {
    let Some(field) = draft.workload.source.variant.clone() else { return Ok(()) };
    let subset: Subset = json::read_field(draft.object, field.clone())?;
    let patch = draft.value(&path!(field, patch));
    if patch.is_object() {
        let mut template = draft.value(&draft.workload.source.template).clone();
        merge(&mut template, patch);
        (*draft.pod, _) = Pod::read(&template, &path!(field, patch))?;
    }
    count(draft, &subset, &field);
    let spec = &mut draft.pod.spec;
    spec.tolerations.get_or_insert_default().extend(subset.tolerations);
    let wanted = subset.node_selector_term.match_expressions.items();
    if !wanted.is_empty() {
        let affinity = spec.affinity.get_or_insert_default().node_affinity.get_or_insert_default();
        let terms = &mut affinity
            .required_during_scheduling_ignored_during_execution
            .get_or_insert_default()
            .node_selector_terms;
        terms.resize_with(terms.len().max(1), Default::default);
        terms.iter_mut().for_each(|term| term.match_expressions.get_or_insert_default().extend_from_slice(wanted));
    }
    Ok(())
}

/// Counts the replicas that the subset is sure to get. The operator shares out the rest as it finds room.
fn count(draft: &mut Draft, subset: &Subset, field: &FieldPath) {
    let total = draft.number(&path!(spec.replicas)).unwrap_or(1);
    let stated = subset.replicas.as_ref().or(subset.min_replicas.as_ref()).and_then(Share::read);
    let is_alone = draft.value(&field.parent()).as_array().is_some_and(|subsets| subsets.len() == 1);
    match stated {
        Some(share) => draft.count(share.rounded_down(total.try_into().unwrap_or_default()), field.clone()),
        None => draft.count(if is_alone { total } else { total.min(1) }, path!(spec.replicas)),
    }
}

/// Applies a strategic merge patch.
fn merge(base: &mut Value, patch: &Value) {
    match (base, patch) {
        (Value::Object(fields), Value::Object(patched)) if patched.get("$patch").is_none_or(|it| it != "replace") => {
            for (key, value) in patched.iter().filter(|(key, _)| !key.starts_with('$')) {
                merge(fields.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(items), Value::Array(patched)) if patched.iter().all(|item| identity(item).is_some()) => {
            for item in patched {
                let is_same = |other: &Value| identity(other) == identity(item);
                match items.iter_mut().find(|other| is_same(other)) {
                    _ if json::at(item, "$patch") == "delete" => items.retain(|other| !is_same(other)),
                    Some(same) => merge(same, item),
                    None => items.push(item.clone()),
                }
            }
        }
        (base, _) => base.clone_from(patch),
    }
}

fn identity(item: &Value) -> Option<&Value> {
    MERGE_KEYS.into_iter().find_map(|key| item.get(key))
}
