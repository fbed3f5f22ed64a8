//! An ApplicationSet: one Application from its template for each set of parameters.

use std::sync::Arc;

use podfate_manifests::{Object, Origin, Step, Written};
use serde_json::{Value, json};

use super::generators::{Generators, Parameters};
use super::template::Syntax;
use crate::json::{self, Lenient, steps};
use crate::plan::Plan;
use crate::store::StoreView;
use crate::unjudged::{Cause, Result};

/// Plans the Applications of an ApplicationSet. A generator that cannot be run is a release that is not judged, beside
/// the others' Applications.
pub fn plans(view: StoreView, set: &Object, parent: &Plan) -> Vec<Plan> {
    let spec = set.value()["spec"].take();
    let generators = Generators { view, set, syntax: Syntax::of(&spec) };
    let unjudged = |error| Plan { recipes: Err(error), ..Plan::of_object(set, parent) };
    let mut plans = Vec::new();
    for generator in spec["generators"].items() {
        let all = generators.run(generator).unwrap_or_else(|error| {
            plans.push(unjudged(error));
            Vec::new()
        });
        for parameters in all {
            let mut plan = application(set, &spec, generator, &parameters)
                .map_or_else(unjudged, |it| super::application::plan(view, &it, parent));
            plan.refers_to.extend(parameters.documents.iter().map(|it| it.file().to_owned()));
            plans.push(plan);
        }
    }
    plans
}

fn application(set: &Object, spec: &Value, generator: &Value, parameters: &Parameters) -> Result<Object> {
    let (syntax, mut template) = (Syntax::of(spec), spec["template"].clone());
    for own in generator.entries().map(|(_, options)| &options["template"]).filter(|own| own.is_object()) {
        // The schema makes users write keys that they leave empty.
        let given = own
            .nodes()
            .into_iter()
            .filter(|(path, it)| !it.is_object() && **it != "" && path.iter().all(|step| step.key().is_some()));
        for (path, value) in given {
            template.merge(
                &path.iter().rev().fold(value.clone(), |inner, step| json!({step.key().unwrap_or_default(): inner})),
            );
        }
    }
    let mut value = syntax.value(&template, &parameters.value)?;
    let patch = syntax.text(spec["templatePatch"].text(), &parameters.value)?;
    value.merge(&json::parse(&patch).unwrap_or(json!({})));
    value.merge(&json!({"apiVersion": set.api_version(), "kind": "Application"}));
    let object = podfate_manifests::read_bytes(set.file(), value.to_string()).objects.pop();
    let mut object = object.ok_or_else(|| Cause::Broken.because("the template is no object"))?;
    object.set_origin(set.file(), Arc::new(Generated { set: set.clone(), documents: parameters.documents.clone() }));
    Ok(object)
}

struct Generated {
    set: Object,
    documents: Vec<Object>,
}

impl Origin for Generated {
    /// Traces a value that a parameter gave to where the parameter is.
    fn trace(&self, application: &Object, field: &[Step]) -> Written {
        let (set, in_template) = (self.set.value(), steps!["spec", "template", field.to_vec()]);
        let value = application.value().at(field).cloned().unwrap_or_default();
        if field.is_empty()
            || set
                .at(&in_template)
                .is_some_and(|it| *it == value || it.scalar().is_none() || it.text().trim().contains('\n'))
        {
            return Written::At(self.set.clone(), if field.is_empty() { Vec::new() } else { in_template });
        }
        let holders =
            self.documents.iter().map(|it| (it, Vec::new())).chain([(&self.set, steps!["spec", "generators"])]);
        let mut holding = holders.filter_map(|(holder, start)| {
            let whole = holder.value();
            let (path, _) = whole
                .at(&start)?
                .nodes()
                .into_iter()
                .find(|(_, it)| it.scalar().is_some() && it.scalar() == value.scalar())?;
            Some(Written::At(holder.clone(), steps![start, path]))
        });
        holding.next().unwrap_or_else(|| Written::Near(self.set.clone(), in_template))
    }
}
