//! The files of the repository that a kustomization uses, found without building it.

use serde_json::Value;

use super::build::{Build, DEEPEST};
use super::charts;
use super::references::{self, Role};
use crate::inputs::Inputs;
use crate::json::Lenient;
use crate::tree::Location;

pub fn add_inputs(build: &Build, inputs: &mut Inputs) {
    build.resources.iter().for_each(|resource| add(resource, Role::Resource, 0, inputs));
    add(&build.folder, Role::Resource, 0, inputs);
    if let Some(edits) = &build.edits {
        add_named(&build.folder, edits.value.clone(), 0, inputs);
    }
}

fn add(location: &Location, role: Role, depth: usize, inputs: &mut Inputs) {
    let (file, is_folder) =
        if location.is_folder() { (location.kustomization(), true) } else { (Some(location.clone()), false) };
    let Some(file) = file.and_then(|file| file.file().ok()) else { return };
    match role {
        _ if is_folder => {
            if depth <= DEEPEST && inputs.add_other(&file) {
                inputs.kustomizations.push(location.clone());
                add_named(location, file.value(), depth + 1, inputs);
            }
        }
        Role::Resource => inputs.add_resource(&file),
        _ => drop(inputs.add_other(&file)),
    }
}

fn add_named(folder: &Location, mut kustomization: Value, depth: usize, inputs: &mut Inputs) {
    let mut plugins = Vec::new();
    let mut visit = |role, text: &mut String, _: (&str, usize)| {
        if let Ok(location) = folder.join(references::key_and_path(role, text).1) {
            add(&location, role, depth, inputs);
            let file = location.file().ok().filter(|_| role == Role::Plugin);
            plugins.extend(file.iter().flat_map(|file| file.objects()).map(podfate_manifests::Object::value));
        }
        Ok(())
    };
    _ = references::of_kustomization(&mut kustomization, &mut visit);
    for plugin in &mut plugins {
        _ = references::of_plugin(plugin, &mut |role, text, _| {
            folder
                .join(references::key_and_path(role, text).1)
                .map(|location| add(&location, role, depth, inputs))
                .or(Ok(()))
        });
    }
    let of_plugins = plugins.iter().filter(|plugin| plugin["kind"] == charts::GENERATOR).map(|it| (it, it));
    for (chart, globals) in
        kustomization["helmCharts"].items().iter().map(|it| (it, &kustomization["helmGlobals"])).chain(of_plugins)
    {
        if let Ok(install) = charts::install(folder, chart, globals, None, &|_| None) {
            install.add_inputs(inputs);
        }
    }
}
