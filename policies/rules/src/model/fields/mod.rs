//! Where two versions of an object differ, as the API server sees it: a default spelt out is no change, and neither is
//! `1024Mi` for `1Gi`.

mod defaults;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use self::defaults::{current_name, is_added_by_admission, is_default, is_quantity, means_something_when_empty};
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::base::{Step, quantity};

/// The annotation in which a snapshot keeps a digest of each field in place of its value.
pub(crate) const DIGESTS: &str = "podfate.dev/digests";
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The maps whose entries are compared one by one. Others, such as a selector, are compared whole.
const OPENED: [&str; 12] = [
    "annotations",
    "binaryData",
    "data",
    "jobTemplate",
    "labels",
    "limits",
    "metadata",
    "requests",
    "resources",
    "spec",
    "stringData",
    "template",
];
/// The lists whose items are.
const OPENED_LISTS: [&str; 3] = ["containers", "initContainers", "volumeClaimTemplates"];

/// The fields of a stored workload that others than its applier write.
const ADDED: [&str; 10] = [
    "annotations",
    "backoffLimit",
    "labels",
    "nodeSelector",
    "podReplacementPolicy",
    "replicas",
    "resources",
    "securityContext",
    "selector",
    "tolerations",
];

/// One field that is not the same in both versions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub field: FieldPath,
    /// Null if the field is absent. `None` if a snapshot has only its digest.
    pub old: Option<Value>,
    pub new: Value,
}

/// The fields that differ, in the order of their paths.
pub(crate) fn differences(old: &Value, new: &Value) -> Vec<Difference> {
    // Most workloads are not changed, and their fields need not be listed.
    if old == new {
        return Vec::new();
    }
    let digested = Applied::from_digests(old);
    let (is_digested, applied) = (digested.is_some(), digested.unwrap_or_else(|| Applied::of(old)));
    let new = meaning(new);
    if !is_digested && applied.fields == new {
        return Vec::new();
    }
    let kept = if is_digested { flatten(&meaning(old)) } else { Fields::new() };
    let (earlier, new) = (flatten(&applied.fields), flatten(&new));
    let counts = |field: &&FieldPath| applied.is_exact || !may_be_added(text_at(old, "kind"), field);
    let difference = |field: &FieldPath| {
        let [earlier, new] = [&earlier, &new].map(|fields| fields.get(field).unwrap_or(&Value::Null));
        let is_it =
            |value: &Value| if is_digested && !value.is_null() { digest(value) == *earlier } else { value == earlier };
        let old =
            if is_digested && !earlier.is_null() { kept.get(field).filter(|it| is_it(it)) } else { Some(earlier) };
        (!is_it(new)).then(|| Difference { field: field.clone(), old: old.cloned(), new: new.clone() })
    };
    BTreeSet::from_iter(new.keys().chain(earlier.keys().filter(counts))).into_iter().filter_map(difference).collect()
}

/// Whether a stored object may have a field that nobody applied, from the server, a controller or a webhook.
fn may_be_added(kind: &str, field: &FieldPath) -> bool {
    let has = |keys: &[&str]| field.keys().any(|key| keys.contains(&key));
    matches!(kind, "Pod" | "PersistentVolumeClaim") || (has(&ADDED) && !has(&["volumeClaimTemplates"]))
}

/// What was applied of an object.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Applied {
    fields: Value,
    /// Whether that is known. Otherwise these are the fields of the stored object.
    is_exact: bool,
}

impl Applied {
    fn of(object: &Value) -> Self {
        let annotation = at(object, "metadata.annotations").get(LAST_APPLIED).and_then(Value::as_str);
        // A claim is bound and resized behind the applier's back.
        let applied = annotation.filter(|_| text_at(object, "kind") != "PersistentVolumeClaim");
        match applied.and_then(|text| json::parse(text).ok()).filter(|it| at(it, "kind") == at(object, "kind")) {
            Some(applied) => Self { fields: meaning(&applied), is_exact: true },
            None => Self { fields: meaning(object), is_exact: text_at(object, "metadata.uid").is_empty() },
        }
    }

    fn from_digests(object: &Value) -> Option<Self> {
        serde_json::from_str(at(object, "metadata.annotations").get(DIGESTS)?.as_str()?).ok()
    }
}

pub(crate) fn is_digested(object: &Value) -> bool {
    at(object, "metadata.annotations").get(DIGESTS).is_some()
}

/// The value of the annotation [`DIGESTS`] for an object.
pub(crate) fn digests(object: &Value) -> Value {
    let applied = Applied::from_digests(object).unwrap_or_else(|| {
        let Applied { fields, is_exact } = Applied::of(object);
        Applied { fields: with_digests(&fields, None), is_exact }
    });
    json::to_value(&applied).to_string().into()
}

fn with_digests(value: &Value, key: Option<&str>) -> Value {
    match value {
        _ if !is_opened(key, value) => digest(value),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key, with_digests(it, Some(key)))).collect(),
        _ => value.as_array().into_iter().flatten().map(|item| with_digests(item, None)).collect(),
    }
}

/// It is short, so that it says little of the value.
fn digest(value: &Value) -> Value {
    String::from_iter(Sha256::digest(value.to_string()).iter().take(3).map(|byte| format!("{byte:02x}"))).into()
}

/// What an object says, in one spelling and without the server's own fields.
fn meaning(object: &Value) -> Value {
    let mut meaning = canonical(object, &mut vec![text_at(object, "kind")]);
    for key in ["apiVersion", "kind", "sops", "status"] {
        FieldPath::ROOT.key(key).clear_in(&mut meaning);
    }
    for key in [DIGESTS, LAST_APPLIED] {
        path!(metadata.annotations[key]).clear_in(&mut meaning);
    }
    if let Some(Value::Object(metadata)) = meaning.get_mut("metadata") {
        metadata.retain(|key, _| key == "annotations" || key == "labels");
    }
    meaning
}

type Fields = BTreeMap<FieldPath, Value>;

fn flatten(object: &Value) -> Fields {
    let mut fields = Fields::new();
    add(object, FieldPath::ROOT, &mut fields);
    fields
}

/// Whether the parts of a value are compared one by one. `key` is `None` for the object and for a list's item.
fn is_opened(key: Option<&str>, value: &Value) -> bool {
    match value {
        Value::Object(_) => key.is_none_or(|key| OPENED.contains(&key)),
        Value::Array(_) => key.is_some_and(|key| OPENED_LISTS.contains(&key)),
        _ => false,
    }
}

fn add(value: &Value, field: FieldPath, fields: &mut Fields) {
    let key = if let Some(Step::Key(key)) = field.steps().last() { Some(key.as_ref()) } else { None };
    if is_opened(key, value) {
        field.children_in(value).into_iter().for_each(|(field, child)| add(child, field, fields));
    } else {
        fields.insert(field, value.clone());
    }
}

/// `value` without what is empty or a default, and with its quantities in one spelling. `keys` lead to it from the kind.
fn canonical<'a>(value: &'a Value, keys: &mut Vec<&'a str>) -> Value {
    match value {
        Value::Object(fields) => {
            let mut kept = serde_json::Map::new();
            for (key, field) in fields {
                keys.push(key);
                let field = canonical(field, keys);
                let is_empty = match &field {
                    Value::Null => true,
                    Value::String(text) => text.is_empty(),
                    Value::Array(items) => items.is_empty(),
                    Value::Object(fields) => fields.is_empty(),
                    _ => false,
                };
                let says_nothing = field.is_null() || (is_empty && !means_something_when_empty(keys));
                if !says_nothing && !is_default(keys, &field, value) {
                    kept.insert(current_name(keys).into(), field);
                }
                keys.pop();
            }
            kept.into()
        }
        Value::Array(items) => {
            let written = Vec::from_iter(items.iter().filter(|item| !is_added_by_admission(keys, item)));
            written.into_iter().map(|item| canonical(item, keys)).collect()
        }
        Value::Number(_) | Value::String(_) if is_quantity(keys) => {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            quantity::parse(text.trim()).map_or(text, |amount| quantity::spell(amount).0).into()
        }
        _ => value.clone(),
    }
}
