//! What Flux, Argo CD and helmfile add to a kustomization before they build it.

use podfate_manifests::{Object, Step};
use serde_json::Value;

use crate::json::Lenient;

#[derive(Clone)]
pub struct Edits {
    /// The edits, under a kustomization's keys.
    pub value: Value,
    /// The object that asks for them, and its field that has their lists under the same keys.
    pub written: (Object, Vec<Step>),
}

impl Edits {
    /// Takes the `keys` that are the same as a kustomization's from `settings`, which is the `field` of `object`.
    pub fn new(object: &Object, field: Vec<Step>, settings: &Value, keys: &[&str]) -> Self {
        let given = settings.entries().filter(|(key, value)| keys.contains(&key.as_str()) && !value.is_null());
        Self {
            value: given.map(|(key, value)| (key.clone(), value.clone())).collect(),
            written: (object.clone(), field),
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() && value != "" && value.as_array().is_none_or(|items| !items.is_empty()) {
            self.value[key] = value;
        }
    }

    /// Applies the edits to a kustomization. Lists grow, but an image or a count of replicas takes the place of one
    /// with its name.
    pub fn apply(&self, kustomization: &mut Value) {
        for (key, edit) in self.value.entries() {
            let Some(items) = edit.as_array() else {
                kustomization[key].merge(edit);
                continue;
            };
            let mut all = kustomization[key].items().to_vec();
            for mut item in items.iter().cloned() {
                // Flux takes these patches as objects, and kustomize as text.
                match key.as_str() {
                    "patchesStrategicMerge" if item.is_object() => item = item.to_string().into(),
                    "patchesJson6902" if item["patch"].is_array() => item["patch"] = item["patch"].to_string().into(),
                    _ => {}
                }
                match all
                    .iter_mut()
                    .find(|old| ["images", "replicas"].contains(&key.as_str()) && old["name"] == item["name"])
                {
                    Some(old) => *old = item,
                    None => all.push(item),
                }
            }
            kustomization[key] = all.into();
        }
    }
}
