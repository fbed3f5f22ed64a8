//! A Flux Kustomization: a build of its path with its own edits, and then its variables.

use std::path::Path;

use ignore::gitignore::GitignoreBuilder;
use podfate_api::Applier;
use podfate_manifests::Object;
use serde_json::Value;

use super::source::Source;
use crate::find::files::holds_objects;
use crate::json::{Lenient, steps};
use crate::kustomize::{Build, Edits};
use crate::plan::{Plan, Recipe};
use crate::store::StoreView;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

const SAME_AS_KUSTOMIZE: &[&str] =
    &["components", "images", "namePrefix", "nameSuffix", "patches", "patchesJson6902", "patchesStrategicMerge"];

pub fn plan(view: StoreView, object: &Object, parent: &Plan) -> Plan {
    let spec = object.value()["spec"].take();
    let mut plan = super::plan_for(object, &spec, parent);
    plan.applier = Some(Applier::ServerSide);
    (plan.recreates, plan.keeps_removed) = (spec["force"] == true, spec["prune"] == false);
    plan.recipes = build(view, object, &spec, &mut plan).map(|build| vec![Recipe::Kustomize(build.into())]);
    plan.variables = super::post_build::variables(view, object, &spec["postBuild"], &mut plan);
    plan
}

fn build(view: StoreView, object: &Object, spec: &Value, plan: &mut Plan) -> Result<Build> {
    let source = Source::new(view, object, &spec["sourceRef"], plan);
    let root = source.root(spec["path"].text(), plan)?;
    let folder = root.below(spec["path"].text())?;
    let mut edits = Edits::new(object, steps!["spec"], spec, SAME_AS_KUSTOMIZE);
    edits.set("namespace", spec["targetNamespace"].clone());
    if spec["ignoreMissingComponents"] == true {
        edits.value["components"] = spec["components"].texts().filter(|path| folder.join(path).is_ok()).collect();
    }
    let resources = if folder.kustomization().is_some() { Vec::new() } else { scan(&root, &folder, &source.spec)? };
    Ok(Build { folder, resources, edits: Some(edits) })
}

/// What Flux lists in the kustomization that it writes for a folder without one.
fn scan(root: &Location, folder: &Location, source: &Value) -> Result<Vec<Location>> {
    let mut ignored = GitignoreBuilder::new("");
    let of_file = root.child(".sourceignore").map(|it| it.file()).transpose()?.map(|file| file.text().into_owned());
    for line in of_file.iter().flat_map(|text| text.lines()).chain(source["ignore"].text().lines()) {
        _ = ignored.add_line(None, line);
    }
    let ignored = ignored.build().map_err(|error| Cause::Broken.because(error))?;
    let start = folder.path().strip_prefix(root.path()).unwrap_or(folder.path());
    let mut resources = Vec::new();
    for (path, entry) in folder.descendants(&|_, it| it.kustomization().is_none() && it.name() != ".github") {
        let is_yaml = Path::new(&path).extension().is_some_and(|it| it == "yaml" || it == "yml");
        let Some(entry) = entry.map(Some).or_else(|error| if is_yaml { Err(error) } else { Ok(None) })? else {
            continue;
        };
        let is_resource =
            if entry.is_folder() { entry.kustomization().is_some() } else { is_yaml && holds_objects(&*entry.file()?) };
        if is_resource && !ignored.matched_path_or_any_parents(start.join(&path), entry.is_folder()).is_ignore() {
            resources.push(entry);
        }
    }
    Ok(resources)
}
