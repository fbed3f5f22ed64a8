//! Gathers the variables of a Kustomization's `postBuild`, from its ConfigMaps, its Secrets and its own fields.

use std::collections::BTreeMap;

use podfate_manifests::{Object, Written};
use serde_json::Value;

use super::variables::{Variable, Variables};
use crate::inputs::Inputs;
use crate::json::{Lenient, steps};
use crate::plan::Plan;
use crate::store::{self, StoreView};

/// Gives the variables of `object`, or `None` if Flux substitutes nothing.
pub fn variables(view: StoreView, object: &Object, post_build: &Value, plan: &mut Plan) -> Option<Variables> {
    let (mut known, mut missing) = (BTreeMap::new(), 0);
    for reference in post_build["substituteFrom"].items() {
        let (kind, name) = (reference["kind"].text(), reference["name"].text());
        let own =
            view.find(kind, object.namespace(), name).cloned().or_else(|| among(view, &plan.inputs(), kind, name));
        let Some(holder) = own else {
            missing += usize::from(!(reference["optional"] == true && view.context.settings.complete));
            continue;
        };
        plan.refers_to.push(holder.file().into());
        for (key, entry) in store::data(&holder) {
            if let Some(value) = entry.value.as_ref().filter(|_| kind == "Secret") {
                plan.secrets.add(value, &store::title(kind, object.namespace(), name));
            }
            let written = (kind != "Secret").then(|| Written::At(holder.clone(), entry.field));
            known.insert(key, Variable { value: entry.value, written });
        }
    }
    if post_build["substituteFrom"].is_array() {
        let given = view.context.settings.layout.variables(&plan.environment);
        known.extend(given.into_iter().map(|(name, value)| (name, Variable { value: Some(value), written: None })));
    }
    for (name, value) in post_build["substitute"].entries() {
        let written = Some(Written::At(object.clone(), steps!["spec", "postBuild", "substitute", name.as_str()]));
        known.insert(name.clone(), Variable { value: value.scalar().or(Some(String::new())), written });
    }
    (!known.is_empty() || missing > 0).then(|| Variables { known: known.into(), missing })
}

/// Finds a ConfigMap or Secret among a release's own files. A Kustomization may apply the very ConfigMap that it takes
/// its variables from, once somebody has applied it by hand.
fn among(view: StoreView, inputs: &Inputs, kind: &str, name: &str) -> Option<Object> {
    let files = inputs.resources.iter().filter_map(|real| view.context.checkout.at(real)?.file().ok());
    let mut files = files.filter(|file| file.text().contains(name));
    files.find_map(|file| file.objects().iter().find(|it| it.kind() == Some(kind) && it.name() == Some(name)).cloned())
}
