//! From a field of a rendered object back to the line that a person would edit.
//!
//! No renderer tells this, so a value is looked for among the renderer's input. A place counts only if it holds that
//! value. Otherwise the answer is the nearest known place, marked as such.

pub mod helm;
pub mod kustomize;
pub mod template;

use podfate_manifests::Step;
use serde_json::Value;

use crate::json::Lenient;

/// The keys by which Kubernetes merges the items of a list. The first that they have counts.
const MERGE_KEYS: [&str; 6] = ["mountPath", "containerPort", "devicePath", "name", "topologyKey", "ip"];

/// The part of `field` that the object has, and its value there.
fn present<'a, 'f>(object: &'a Value, field: &'f [Step]) -> (&'f [Step], &'a Value) {
    let found = (0..=field.len()).rev().find_map(|length| Some((&field[..length], object.at(&field[..length])?)));
    found.unwrap_or((&[], object))
}

/// The path in `written` of as much of `field` as it has. An item is found by its name, since patches move items.
fn counterpart<'a>(mut rendered: &Value, mut written: &'a Value, field: &[Step]) -> (Vec<Step>, &'a Value) {
    let mut path = Vec::new();
    for step in field {
        let Some(next) = rendered.step(step) else { break };
        let key = MERGE_KEYS.iter().find(|key| next.get(key).is_some());
        let position = |is_it: &dyn Fn(&Value) -> bool| written.items().iter().position(is_it).map(Step::Index);
        let own = match (step, key) {
            (Step::Key(_), _) => Some(step.clone()),
            _ if written.step(step) == Some(next) => Some(step.clone()),
            (_, Some(key)) => position(&|item| item[key] == next[key]).or_else(|| {
                // A variable stands for the name.
                Some(step.clone()).filter(|_| written.step(step).is_some_and(|item| item[key].text().contains('$')))
            }),
            (_, None) => position(&|item| item == next).or(Some(step.clone())),
        };
        let Some((own, inner)) = own.and_then(|own| Some((own.clone(), written.step(&own)?))) else { break };
        path.push(own);
        (rendered, written) = (next, inner);
    }
    (path, written)
}

/// Whether all that is `written` is in the `rendered` value. Renderers add and drop quotes, so `1` is `"1"`.
fn is_within(written: &Value, rendered: &Value) -> bool {
    match (written, rendered) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().all(|(key, it)| it.is_null() || is_within(it, &rendered[key]))
        }
        (Value::Array(items), Value::Array(others)) => {
            items.iter().all(|it| others.iter().any(|other| is_within(it, other)))
        }
        _ => written == rendered || written.scalar().is_some_and(|text| Some(text) == rendered.scalar()),
    }
}
