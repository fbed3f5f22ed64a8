//! A Flux HelmRelease: an install of its chart, with its values and post-renderers.

use podfate_manifests::{Object, Written};
use serde_json::Value;

use super::source::Source;
use crate::file::Hasher;
use crate::helm::{ChartSource, Install, Values, values};
use crate::json::{self, Lenient, steps};
use crate::kustomize::Edits;
use crate::plan::Plan;
use crate::store::{self, StoreView};
use crate::unjudged::Result;
use crate::unresolved::placeholder;

const LONGEST_NAME: usize = 53;

pub fn plan(view: StoreView, object: &Object, parent: &Plan) -> Plan {
    let spec = object.value()["spec"].take();
    let mut plan = super::plan_for(object, &spec, parent);
    let install = install(view, object, &spec, &mut plan);
    plan.installs(install);
    plan
}

fn install(view: StoreView, object: &Object, spec: &Value, plan: &mut Plan) -> Result<Install> {
    let (chart, files) = chart(view, object, spec, plan)?;
    let namespace =
        spec["targetNamespace"].given().or(object.namespace()).or(view.context.settings.namespace.as_deref());
    let mut install = Install::new(chart, &release_name(object, spec), namespace.unwrap_or("default"));
    install.values = files;
    for reference in spec["valuesFrom"].items() {
        add_values_from(view, object, reference, &mut install, plan);
    }
    install.values.extend(Values::inline(object, steps!["spec", "values"], &spec["values"]));
    for (index, renderer) in spec["postRenderers"].items().iter().enumerate() {
        let keys = ["images", "patches", "patchesJson6902", "patchesStrategicMerge"];
        install.post.push(Edits::new(
            object,
            steps!["spec", "postRenderers", index, "kustomize"],
            &renderer["kustomize"],
            &keys,
        ));
    }
    install.skips_schema = spec["install"]["disableSchemaValidation"] == true;
    install.skips_hooks = spec["install"]["disableHooks"] == true;
    install.definition = Some(Written::At(object.clone(), Vec::new()));
    Ok(install)
}

/// The chart, and the values files that its template names in the source.
fn chart(view: StoreView, object: &Object, spec: &Value, plan: &mut Plan) -> Result<(ChartSource, Vec<Values>)> {
    let referred = spec["chartRef"].is_object().then(|| Source::new(view, object, &spec["chartRef"], plan));
    let (user, template) = match &referred {
        Some(source @ Source { object: Some(chart), .. }) if chart.kind() == Some("HelmChart") => {
            (*chart, &source.spec)
        }
        Some(source) => return Ok((source.chart("", "", plan)?, Vec::new())),
        None => (object, &spec["chart"]["spec"]),
    };
    let (source, name) = (Source::new(view, user, &template["sourceRef"], plan), template["chart"].text());
    let chart = source.chart(name, &template["version"].scalar().unwrap_or_default(), plan)?;
    let mut files = Vec::new();
    for path in template["valuesFiles"].texts() {
        let file = match template["sourceRef"]["kind"].text() {
            "GitRepository" | "Bucket" => source.root(name, plan).and_then(|root| root.below(path)?.file()),
            _ => crate::helm::Chart::load(view.context, &chart)?.file(path),
        };
        files.extend(
            file.map(Some)
                .or_else(|error| if template["ignoreMissingValuesFiles"] == true { Ok(None) } else { Err(error) })?,
        );
    }
    Ok((chart, files.into_iter().map(Values::of_file).collect()))
}

fn add_values_from(view: StoreView, user: &Object, reference: &Value, install: &mut Install, plan: &mut Plan) {
    let (kind, name) = (reference["kind"].text(), reference["name"].text());
    let title = store::title(kind, user.namespace(), name);
    let holder = view.find(kind, user.namespace(), name);
    plan.refers_to.extend(holder.map(|it| it.file().to_owned()));
    let entry = holder.and_then(|it| store::data(it).remove(reference["valuesKey"].given().unwrap_or("values.yaml")));
    let is_known_to_be_absent = entry.is_none() && (holder.is_some() || view.context.settings.complete);
    match (
        holder.zip(entry).and_then(|(it, entry)| Some((it, entry.field, entry.value?))),
        reference["targetPath"].given(),
    ) {
        (None, _) if is_known_to_be_absent && reference["optional"] == true => {}
        (None, Some(path)) => {
            install.values.push(Values::unplaced(&values::nested(path, &placeholder(&title))));
            plan.lacking.texts.insert(placeholder(&title));
        }
        (None, None) => {
            install.open_values = install.values.len();
            plan.lacking.values.push(title);
        }
        (Some((holder, field, text)), path) => {
            let document =
                path.map(|path| values::nested(path, &text)).or_else(|| json::parse(&text)).unwrap_or_default();
            if kind == "Secret" {
                plan.secrets.add_all(&document, &title);
                install.values.push(Values::unplaced(&document));
            } else if path.is_some() {
                install.values.push(Values::at_one_place(&document, Written::At(holder.clone(), field)));
            } else {
                install.values.extend(Values::inline(holder, field, &text.into()));
            }
        }
    }
}

/// The name of the Helm release. Helm takes at most 53 characters, so Flux ends a longer name with a part of its hash.
fn release_name(object: &Object, spec: &Value) -> String {
    let own = object.name().unwrap_or_default();
    let default = || spec["targetNamespace"].given().map_or(own.into(), |namespace| format!("{namespace}-{own}"));
    let name = spec["releaseName"].given().map_or_else(default, String::from);
    if name.len() <= LONGEST_NAME {
        return name;
    }
    format!("{}-{}", &name[..name.floor_char_boundary(40)], &Hasher::hex_of(name.as_bytes())[..12])
}
