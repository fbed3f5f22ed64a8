//! The plan for a chart, a kustomization or a folder of manifests that no object stands for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::file::File;
use crate::find::files::{holds_objects, is_template};
use crate::helm::{ChartSource, Install, Set, Values, metadata};
use crate::kustomize::Build;
use crate::plan::{Plan, Recipe};
use crate::release::SHARED;
use crate::tree::{CHART, Location};
use crate::unjudged::{Cause, Result};
use crate::{Context, Kind, Listed, helmfile};

/// The longest name that a release is given. Helm wants a DNS label, and charts add to it.
const LONGEST_NAME: usize = 40;

pub fn kustomization(folder: &Location) -> Plan {
    let file = folder.kustomization().unwrap_or(folder.clone()).shown();
    let mut plan = Plan { excluded_by: folder.shown(), ..Plan::new(&folder.id(), Kind::Kustomization, SHARED, file) };
    plan.recipes = Ok(vec![Recipe::Kustomize(Build::of(folder.clone()).into())]);
    plan.lacking.any_placeholder = true;
    plan
}

/// One for each of its `ci/*-values.yaml`, unless the command gives values. A library has none.
pub fn chart(context: &Context, folder: &Location) -> Vec<Plan> {
    let settings = context.settings;
    let of_ci = folder.join("ci").map(|ci| ci.entries()).unwrap_or_default().into_iter();
    let of_ci = of_ci
        .filter(|(name, _)| name.ends_with("-values.yaml") && settings.values.is_empty() && settings.set.is_empty());
    let mut plans: Vec<Plan> = of_ci
        .map(|(name, file)| {
            let plan = install(context, folder, file.clone().and_then(|it| it.file()).map(|it| vec![it]), None, None);
            Plan { name: format!("{} ({name})", plan.name), ..plan }
        })
        .collect();
    if plans.is_empty() {
        plans.push(install(context, folder, Ok(Vec::new()), None, None));
    }
    plans.retain(|_| metadata::about(folder)["type"] != "library");
    plans
}

fn install(
    context: &Context,
    folder: &Location,
    files: Result<Vec<Arc<File>>>,
    name: Option<&str>,
    namespace: Option<&str>,
) -> Plan {
    let settings = context.settings;
    let file = folder.child(CHART).unwrap_or(folder.clone()).shown();
    let mut plan = Plan { excluded_by: folder.shown(), ..Plan::new(&folder.id(), Kind::Chart, SHARED, file) };
    let name = name.or(settings.release.as_deref()).map_or_else(|| release_name(&folder.name()), String::from);
    // Without a namespace Helm would take that of whatever context is current.
    let mut install = Install::new(
        ChartSource::At(folder.clone()),
        &name,
        namespace.or(settings.namespace.as_deref()).unwrap_or("default"),
    );
    install.set =
        settings.set.iter().map(|set| Set { option: format!("--set={set}"), file: None, written: None }).collect();
    let of_flags = settings.values.iter().map(|path| context.charts.given_values(path));
    let files = files.and_then(|files| files.into_iter().map(Ok).chain(of_flags).collect::<Result<Vec<_>>>());
    plan.installs(files.map(|files| Install { values: files.into_iter().map(Values::of_file).collect(), ..install }));
    plan
}

fn release_name(folder: &str) -> String {
    let name: String = folder
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' })
        .take(LONGEST_NAME)
        .collect();
    Some(name.trim_matches('-')).filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or("release").into()
}

/// One for the folder. A file stands alone if it is a template, or has another version of an object than a file beside it.
pub fn manifests(folder: &Location, files: &[Location]) -> Vec<Plan> {
    let read: Vec<_> = files.iter().map(Location::file).collect();
    let (mut firsts, mut stands_alone) = (HashMap::new(), vec![false; files.len()]);
    for (index, file) in read.iter().enumerate().filter_map(|(index, file)| Some((index, file.as_ref().ok()?))) {
        for object in file.objects().iter().filter(|object| object.name().is_some()) {
            let identity = (crate::json::group_of(object), object.kind(), object.namespace(), object.name());
            let (first, other) = *firsts.entry(identity).or_insert((index, object));
            if first != index && object.json() != other.json() && object.value() != other.value() {
                (stands_alone[first], stands_alone[index]) = (true, true);
            }
        }
    }
    let plan = |place: &Location, recipes| {
        let mut plan = Plan { recipes, ..Plan::new(&place.id(), Kind::Manifests, SHARED, place.shown()) };
        plan.lacking.any_placeholder = true;
        plan
    };
    let (mut plans, mut together) = (Vec::new(), Vec::new());
    for ((file, read), stands_alone) in files.iter().zip(&read).zip(stands_alone) {
        match read {
            Err(error) => plans.push(plan(file, Err(error.clone()))),
            Ok(read) if is_template(read) => plans.push(plan(file, Err(Cause::Template.because("")))),
            Ok(_) if stands_alone => plans.push(plan(file, Ok(vec![Recipe::Files(vec![file.clone()])]))),
            Ok(_) => together.push(file.clone()),
        }
    }
    plans.extend((!together.is_empty()).then(|| plan(folder, Ok(vec![Recipe::Files(together)]))));
    plans
}

/// Plans an entry of the configuration's `releases`, whose paths start at `start`.
pub fn listed(context: &Context, start: &Location, listed: &Listed) -> Vec<Plan> {
    let (name, namespace) = (listed.name.as_deref(), listed.namespace.as_deref());
    let is_manifest =
        |it: &Location| podfate_manifests::is_manifest(it.path()) && it.file().is_ok_and(|file| holds_objects(&file));
    let mut plans = match start.join(&listed.path) {
        Err(error) => {
            vec![Plan { recipes: Err(error), ..Plan::new(&listed.path, Kind::Manifests, SHARED, listed.path.clone()) }]
        }
        Ok(chart)
            if chart.child(CHART).is_some() || Path::new(&listed.path).extension().is_some_and(|it| it == "tgz") =>
        {
            vec![install(
                context,
                &chart,
                listed.values.iter().map(|path| start.join(path)?.file()).collect(),
                name,
                namespace,
            )]
        }
        Ok(folder) if folder.kustomization().is_some() => vec![kustomization(&folder)],
        Ok(place) => {
            let named = ["helmfile.yaml", "helmfile.yaml.gotmpl"]
                .iter()
                .find_map(|name| place.child(name))
                .unwrap_or(place.clone());
            if named.file().is_ok_and(|file| helmfile::is_one(&named.name(), &file)) {
                return helmfile::plans(context, &named, listed.environment.as_deref()).0;
            }
            let below = place
                .files()
                .into_iter()
                .map(|(_, file)| file)
                .filter(|it| is_manifest(it) && !context.checkout.excluded.has(&it.real(), false));
            let files = if place.is_folder() { below.collect() } else { vec![place.clone()] };
            vec![Plan {
                recipes: Ok(vec![Recipe::Files(files)]),
                ..Plan::new(&place.id(), Kind::Manifests, SHARED, place.shown())
            }]
        }
    };
    for plan in &mut plans {
        plan.name = name.unwrap_or(&plan.name).into();
        plan.environment = listed.environment.clone().unwrap_or(SHARED.into());
        plan.namespace = plan.namespace.take().or(listed.namespace.clone());
    }
    plans
}
