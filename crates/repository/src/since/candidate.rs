//! What is known of a release before it is rendered, and whether that is the same in two copies of a repository.

use std::path::{Path, PathBuf};

use super::focus::Candidate;
use crate::file::Hasher;
use crate::helm::{ChartSource, Install};
use crate::inputs::Inputs;
use crate::plan::{Plan, Recipe};
use crate::tree::Location;

pub fn candidate(plan: &Plan, inputs: &Inputs, root: &Location) -> Candidate {
    let top = root.real();
    let relative = |real: &Path| real.strip_prefix(&top).ok().map(PathBuf::from);
    // A release that cannot be planned has only its definition to go by.
    let named = plan.refers_to.iter().chain([&plan.file]).filter(|_| plan.recipes.is_err());
    let named = named.filter_map(|file| Path::new(file).canonicalize().ok());
    let mut files = Vec::from_iter(inputs.files().cloned().chain(named).filter_map(|it| relative(&it)));
    files.sort();
    let mut words = plan.namespace.clone().unwrap_or_default();
    for recipe in plan.recipes.iter().flatten() {
        match recipe {
            Recipe::Helm(install) => words.extend(install.values.iter().map(|it| it.file.text())),
            Recipe::Kustomize(build) => words.extend(build.edits.iter().map(|it| it.value.to_string())),
            _ => {}
        }
    }
    let charts = inputs.charts.iter().filter_map(|chart| relative(&chart.real())).collect();
    let digest =
        Hasher::new().add(digest_of(plan)).add_all(files.iter().map(|it| it.as_os_str().as_encoded_bytes())).hex();
    Candidate {
        digest,
        environment: plan.environment.clone(),
        kind: plan.kind.clone(),
        words,
        files,
        charts,
        root: root.clone(),
    }
}

/// A digest of what a plan says. The contents of the files that it names are not in it, unless Helm takes them as values.
fn digest_of(plan: &Plan) -> String {
    let Plan { name, kind, environment, namespace, applier, recreates, .. } = plan;
    let hasher = Hasher::new().add(format!("{:?}", (name, kind, environment, namespace, applier, recreates)));
    let hasher = hasher.add_all(plan.variables.iter().flat_map(|it| it.spelt()));
    match &plan.recipes {
        Ok(recipes) => recipes.iter().fold(hasher, add_recipe).hex(),
        Err(unjudged) => hasher.add(unjudged.cause.summary()).hex(),
    }
}

fn add_recipe(hasher: Hasher, recipe: &Recipe) -> Hasher {
    match recipe {
        Recipe::Files(files) => hasher.add_all(files.iter().map(Location::id)),
        Recipe::Kustomize(build) => (hasher.add(build.folder.id()).add_all(build.resources.iter().map(Location::id)))
            .add_all(build.edits.iter().map(|edits| edits.value.to_string())),
        Recipe::Helm(install) => add_install(hasher, install),
        Recipe::Jsonnet(evaluation) => hasher.add(evaluation.file.id()).add_all(&evaluation.arguments),
    }
}

fn add_install(hasher: Hasher, install: &Install) -> Hasher {
    let chart = match &install.chart {
        ChartSource::At(folder) => folder.id(),
        ChartSource::Remote(chart) => format!("{chart:?}"),
    };
    let files = install.values.iter().map(|it| &it.file).chain(install.set.iter().filter_map(|it| it.file.as_ref()));
    (hasher
        .add(chart)
        .add(format!("{:?}", (&install.name, &install.namespace, &install.capabilities, install.skips_hooks))))
    .add_all(files.map(|file| file.digest()))
    .add_all(install.set.iter().map(|it| &it.option))
    .add_all(install.post.iter().map(|edits| edits.value.to_string()))
}
