//! Renders a kustomization with the `kustomize` or `kubectl` on the path. Plugins and exec functions stay off.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::bail;
use podfate_manifests::{Input, KUSTOMIZATIONS, Object, Origin, Step, Written};
use serde_json::Value;

use super::{real, tool};

/// These keys list whole objects, and other kustomizations.
const RESOURCE_KEYS: [&str; 3] = ["resources", "bases", "components"];
/// These name files too, at any depth.
const FILE_KEYS: &[&str] = &[
    "configMapGenerator",
    "configurations",
    "crds",
    "generators",
    "helmCharts",
    "openapi",
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "replacements",
    "secretGenerator",
    "transformers",
    "validators",
];

pub struct Kustomization {
    pub folder: PathBuf,
    pub file: PathBuf,
    /// A component only ever changes another kustomization.
    pub is_component: bool,
    /// The files and folders that it names.
    pub uses: Vec<PathBuf>,
    resources: Vec<PathBuf>,
    document: Option<Object>,
}

impl Kustomization {
    /// `None` if the folder is none. One that cannot be read is for kustomize to complain of.
    pub fn read(folder: &Path) -> Option<Self> {
        let file = KUSTOMIZATIONS.iter().map(|name| folder.join(name)).find(|file| file.is_file())?;
        let document = podfate_manifests::read_paths([&file]).objects.into_iter().next();
        let content: Value = document.as_ref().and_then(|it| serde_json::from_str(it.json()).ok()).unwrap_or_default();
        let paths_under = |keys: &[&str]| {
            // A generator writes `key=file`.
            let names = keys.iter().flat_map(|key| texts(&content[key])).filter_map(|text| text.rsplit('=').next());
            names
                .filter(|name| !name.is_empty())
                .map(|name| tidy(&folder.join(name)))
                .filter(|path| path.exists())
                .collect::<Vec<_>>()
        };
        let resources = paths_under(&RESOURCE_KEYS);
        let uses = [resources.clone(), paths_under(FILE_KEYS)].concat();
        Some(Self {
            folder: folder.into(),
            file,
            is_component: content["kind"] == "Component",
            uses,
            resources,
            document,
        })
    }

    pub fn render(&self) -> anyhow::Result<Input> {
        for (program, verb) in [("kustomize", "build"), ("kubectl", "kustomize")] {
            let Some(mut input) =
                tool::run(Command::new(program).arg(verb).arg(tool::argument(&self.folder)), &self.file)?
            else {
                continue;
            };
            let written = self.written_objects(&mut HashSet::new());
            for object in &mut input.objects {
                if let Some(origin) = original_of(object, &written).or(self.document.as_ref()) {
                    object.set_origin(&self.folder.to_string_lossy(), Arc::new(Original(origin.clone())));
                }
            }
            return Ok(input);
        }
        let folder = self.folder.display();
        bail!(
            "{folder} is a kustomization, and there is no kustomize or kubectl on the path; install one, or pass --no-render"
        )
    }

    /// Its own and its bases'.
    fn written_objects(&self, seen: &mut HashSet<PathBuf>) -> Vec<Object> {
        let mut objects = Vec::new();
        for path in &self.resources {
            if path.is_file() {
                objects.extend(podfate_manifests::read_paths([path]).objects);
            } else if real(path).is_some_and(|folder| seen.insert(folder)) {
                objects.extend(Self::read(path).into_iter().flat_map(|base| base.written_objects(seen)));
            }
        }
        objects
    }
}

/// A kustomization may add to both ends of a name.
fn original_of<'a>(rendered: &Object, written: &'a [Object]) -> Option<&'a Object> {
    let name = rendered.name()?;
    let alike =
        written.iter().filter(|it| it.kind() == rendered.kind() && it.name().is_some_and(|part| name.contains(part)));
    alike.max_by_key(|it| (it.name().map(str::len), it.namespace() == rendered.namespace()))
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// `overlays/prod/../../base` as `base`.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(component);
        }
    }
    tidy
}

struct Original(Object);

impl Origin for Original {
    fn trace(&self, _: &Object, field: &[Step]) -> Written {
        Written::At(self.0.clone(), field.to_vec())
    }
}
