//! A Kustomization's `postBuild`: its variables, and their substitution in what kustomize built.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use podfate_manifests::{Input, Object, Origin, Step, Written};
use serde_json::Value;

use super::envsubst::{self, Lookup};
use crate::json::{Lenient, steps};
use crate::kustomize::Built;
use crate::plan::{Inputs, Plan};
use crate::store::{self, Surroundings};
use crate::unjudged::{Cause, Result};

const OPT_OUT: &str = "kustomize.toolkit.fluxcd.io/substitute";

#[derive(Clone, Default)]
pub struct Variables {
    known: Arc<BTreeMap<String, Variable>>,
    /// How many of the ConfigMaps and Secrets that it names were not given. Any variable may stand in those.
    pub missing: usize,
}

struct Variable {
    /// `None` if only its name is known.
    value: Option<String>,
    written: Option<Written>,
}

impl Variables {
    /// `None` if Flux substitutes nothing.
    pub fn of(around: Surroundings, object: &Object, post_build: &Value, plan: &mut Plan) -> Option<Self> {
        let (mut known, mut missing) = (BTreeMap::new(), 0);
        for reference in post_build["substituteFrom"].items() {
            let (kind, name) = (reference["kind"].text(), reference["name"].text());
            let own = around
                .find(kind, object.namespace(), name)
                .cloned()
                .or_else(|| among(around, &plan.inputs(), kind, name));
            let Some(holder) = own else {
                missing += usize::from(!(reference["optional"] == true && around.context.settings.complete));
                continue;
            };
            plan.refers_to.push(holder.file().into());
            for (key, datum) in store::data(&holder) {
                if let Some(value) = datum.value.as_ref().filter(|_| kind == "Secret") {
                    plan.secrets.add(value, &store::title(kind, object.namespace(), name));
                }
                let written = (kind != "Secret").then(|| Written::At(holder.clone(), datum.field));
                known.insert(key, Variable { value: datum.value, written });
            }
        }
        if post_build["substituteFrom"].is_array() {
            let given = around.context.settings.layout.variables(&plan.environment);
            known.extend(given.into_iter().map(|(name, value)| (name, Variable { value: Some(value), written: None })));
        }
        for (name, value) in post_build["substitute"].entries() {
            let written = Some(Written::At(object.clone(), steps!["spec", "postBuild", "substitute", name.as_str()]));
            known.insert(name.clone(), Variable { value: value.scalar().or(Some(String::new())), written });
        }
        (!known.is_empty() || missing > 0).then(|| Self { known: known.into(), missing })
    }

    /// `placeholders` gains the texts that stand for variables that are not known.
    pub fn substitute(&self, built: &Built, placeholders: &mut BTreeSet<String>) -> Result<Input> {
        let lookup = |name: &str| match self.known.get(name) {
            Some(Variable { value: Some(value), .. }) => Lookup::Is(value.replace('\n', "")),
            None if self.missing == 0 => Lookup::Is(String::new()),
            _ => Lookup::Unknown,
        };
        let mut all = Input::default();
        for (text, input) in built.documents() {
            let opts_out = |it: &&Object| {
                text.contains(OPT_OUT)
                    && ["labels", "annotations"].iter().any(|map| it.value()["metadata"][map][OPT_OUT] == "disabled")
            };
            let Some(before) = input.objects.first().filter(|it| text.contains('$') && !opts_out(it)) else {
                all.append(input);
                continue;
            };
            let failed = |fault: &str| {
                Cause::Broken.because(format_args!(
                    "{}:{}: variable substitution failed: {fault}",
                    before.file(),
                    before.line()
                ))
            };
            let text = envsubst::substitute(text, &lookup, placeholders).map_err(failed)?;
            let mut after = podfate_manifests::read_bytes(before.file(), text);
            if !after.problems.is_empty() {
                return Err(failed("the result is not YAML"));
            }
            let origin = Arc::new(Substituted { before: before.clone(), variables: self.clone() });
            after
                .objects
                .iter_mut()
                .for_each(|it| it.set_origin(before.rendered_from().unwrap_or_default(), origin.clone()));
            all.append(after);
        }
        Ok(all)
    }
}

/// A Kustomization may apply the very ConfigMap that it takes its variables from, once somebody has applied it by hand.
fn among(around: Surroundings, inputs: &Inputs, kind: &str, name: &str) -> Option<Object> {
    let files = inputs.resources.iter().filter_map(|real| around.context.checkout.at(real)?.file().ok());
    let mut files = files.filter(|file| file.text().contains(name));
    files.find_map(|file| file.objects().iter().find(|it| it.kind() == Some(kind) && it.name() == Some(name)).cloned())
}

struct Substituted {
    before: Object,
    variables: Variables,
}

impl Origin for Substituted {
    /// A value that is one variable and nothing else is changed where the variable is set.
    fn trace(&self, _: &Object, field: &[Step]) -> Written {
        let before = self.before.value();
        let variable = before
            .at(field)
            .and_then(|it| it.as_str()?.strip_prefix("${")?.strip_suffix('}'))
            .filter(|it| !it.contains('}'));
        let name = variable.and_then(|it| it.split([':', '=']).next());
        let set = name
            .and_then(|name| self.variables.known.get(name))
            .filter(|it| it.value.as_ref().is_some_and(|it| !it.is_empty()));
        set.and_then(|it| it.written.clone()).unwrap_or_else(|| Written::At(self.before.clone(), field.to_vec()))
    }
}
