//! Finds a rendered field in the last patch that sets it, or else in the resource.

use std::sync::{Arc, OnceLock};

use podfate_manifests::{Object, Origin, Step, Template, Written};
use serde_json::Value;

use super::{counterpart, is_within, present};
use crate::file::File;
use crate::json::{Lenient, steps};
use crate::memo::Memo;

/// What went into one build.
#[derive(Default)]
pub struct Layers {
    files: Vec<Arc<File>>,
    rendered: Vec<Object>,
    /// The files of generators.
    data: Vec<Arc<File>>,
    /// The changes, in the order in which kustomize applies them.
    changes: Vec<Change>,
    /// The last kustomization that is the user's own.
    top: Option<Written>,
    by_kind: Memo<String, Arc<Vec<Object>>>,
}

/// An entry of `patches`, `images` or the like.
struct Change {
    key: &'static str,
    entry: Value,
    written: Option<(Object, Vec<Step>)>,
    file: Option<Arc<File>>,
    patches: OnceLock<Vec<(Object, Value)>>,
}

const CHANGES: [&str; 5] = ["patchesStrategicMerge", "patches", "patchesJson6902", "replicas", "images"];

impl Layers {
    pub fn add_resources(&mut self, file: Arc<File>) {
        self.files.extend(Some(file).filter(|file| file.is_own));
    }

    pub fn add_rendered(&mut self, mut objects: Vec<Object>) {
        self.rendered.append(&mut objects);
    }

    pub fn add_data(&mut self, file: Arc<File>) {
        self.data.extend(Some(file).filter(|file| file.is_own));
    }

    pub fn add_patches(&mut self, file: Arc<File>) {
        let change = |file| Change {
            key: "patches",
            entry: Value::Null,
            written: None,
            file: Some(file),
            patches: OnceLock::new(),
        };
        self.changes.extend(file.is_own.then(|| change(file)));
    }

    /// Adds the changes of one kustomization. `value` is the `field` of `object`. `files` are the patches that its
    /// entries name.
    pub fn add_kustomization(
        &mut self,
        value: &Value,
        (object, field): (Object, Vec<Step>),
        files: Vec<(Vec<Step>, Arc<File>)>,
        is_own: bool,
    ) {
        if !is_own {
            return;
        }
        for key in CHANGES {
            for (index, entry) in value[key].items().iter().enumerate() {
                let file = files.iter().find(|(at, _)| *at == steps![key, index]).map(|(_, file)| file.clone());
                let written = Some((object.clone(), steps![field, key, index]));
                self.changes.push(Change { key, entry: entry.clone(), written, file, patches: OnceLock::new() });
            }
        }
        self.top = Some(Written::Near(object, field));
    }

    /// Finds the written object that a rendered one came from. A kustomization may add to both ends of a name.
    fn original(&self, rendered: &Object) -> Option<Object> {
        let (kind, name) = (rendered.kind()?, rendered.name()?);
        let alike = self.by_kind.get(kind.into(), || {
            let written = self.files.iter().filter(|file| file.text().contains(kind)).flat_map(|file| file.objects());
            Arc::new(written.chain(&self.rendered).filter(|it| it.kind() == Some(kind)).cloned().collect())
        });
        let named = alike.iter().filter(|it| it.name().is_some_and(|part| name.contains(part)));
        let best = named.max_by_key(|it| (it.name().map(str::len), it.namespace() == rendered.namespace()));
        best.or(alike.first().filter(|_| alike.len() == 1 && kind != "ConfigMap" && kind != "Secret")).cloned()
    }
}

impl Origin for Layers {
    fn trace(&self, rendered: &Object, field: &[Step]) -> Written {
        let nowhere =
            || Template::new(rendered.rendered_from().unwrap_or_default(), String::new()).at((0, "")).roughly();
        let otherwise = || self.top.clone().unwrap_or_else(nowhere);
        let original = self.original(rendered);
        if field.is_empty() {
            return original.map_or_else(otherwise, |original| Written::At(original, Vec::new()));
        }
        let object = rendered.value();
        let (there, value) = present(&object, field);
        let generated = self.data.iter().find(|file| rendered.kind() == Some("ConfigMap") && *value == *file.text());
        if let Some(document) = generated.and_then(|file| file.objects().first()) {
            return Written::At(document.clone(), Vec::new());
        }
        let written = original.as_ref().map(Object::value).unwrap_or_default();
        let (path, in_original) = counterpart(&object, &written, there);
        // A patch names a container only to reach into it, so it is not the place for all of the container.
        let is_from_original = path.len() == there.len()
            && (in_original == value || matches!(there.last(), Some(Step::Index(_))) || there.len() < field.len());
        let is_settled = is_from_original && value.scalar().is_none();
        let changed =
            self.changes.iter().rev().filter(|_| !is_settled).find_map(|change| change.trace(&object, there, value));
        match (changed, original) {
            (Some(written), _) => written,
            (None, Some(original)) if path.len() == there.len() && is_within(in_original, value) => {
                Written::At(original, path)
            }
            (None, Some(original)) if is_settled => Written::At(original, path),
            (None, Some(original)) => Written::Near(original, path),
            (None, None) => otherwise(),
        }
    }
}

impl Change {
    /// Where it gives `field` its `value`, if it does.
    fn trace(&self, object: &Value, field: &[Step], value: &Value) -> Option<Written> {
        let entry = |key: &str| self.written.clone().map(|(object, at)| Written::At(object, steps![at, key]));
        let (last, name) = (field.last().and_then(Step::key), object["metadata"]["name"].text());
        match self.key {
            "images" => {
                let sets = |key: &&str| self.entry[key].scalar().is_some_and(|part| value.text().contains(&part));
                let image = self.entry["newName"].given().unwrap_or(self.entry["name"].text());
                let is_its = last == Some("image") && value.text().starts_with(image);
                ["digest", "newTag", "newName"].into_iter().find(sets).filter(|_| is_its).and_then(entry)
            }
            "replicas" => entry("count").filter(|_| {
                last == Some("replicas") && name.contains(self.entry["name"].text()) && self.entry["count"] == *value
            }),
            _ => self.patches().iter().rev().find_map(|(patch, written)| {
                let target = if self.entry["target"].is_object() { &self.entry["target"] } else { written };
                let wanted = target["name"].given().or(target["metadata"]["name"].given()).unwrap_or_default();
                let is_pattern = wanted.contains(['*', '|', '(', '[', '^', '$']);
                let applies = target["kind"].given().is_none_or(|kind| kind.contains(object["kind"].text()))
                    && (is_pattern || name.contains(wanted));
                let path = if written.is_array() {
                    in_operations(written, object, field, value)
                } else {
                    in_document(written, object, field, value)
                };
                Some(Written::At(patch.clone(), path.filter(|_| applies)?))
            }),
        }
    }

    fn patches(&self) -> &[(Object, Value)] {
        self.patches.get_or_init(|| {
            let objects = match (&self.file, &self.written, self.entry["patch"].as_str().or(self.entry.as_str())) {
                (Some(file), ..) => file.objects().to_vec(),
                (None, Some((object, at)), Some(text)) if self.entry.is_string() => object.embedded(at, text),
                (None, Some((object, at)), Some(text)) => object.embedded(&steps![*at, "patch"], text),
                _ => Vec::new(),
            };
            objects.into_iter().map(|object| (object.clone(), object.value())).collect()
        })
    }
}

/// The path in a strategic merge patch.
fn in_document(patch: &Value, object: &Value, field: &[Step], value: &Value) -> Option<Vec<Step>> {
    let (path, written) = counterpart(object, patch, field);
    (path.len() == field.len() && !field.is_empty() && field[0].key() != Some("kind") && is_within(written, value))
        .then_some(path)
}

/// The path in a JSON patch. Other operations may have moved an item since, so any index is taken for any other.
fn in_operations(operations: &Value, object: &Value, field: &[Step], value: &Value) -> Option<Vec<Step>> {
    operations.items().iter().enumerate().rev().find_map(|(index, operation)| {
        let pointer: Vec<String> =
            operation["path"].text().split('/').skip(1).map(|it| it.replace("~1", "/").replace("~0", "~")).collect();
        let (start, rest) = field.split_at_checked(pointer.len())?;
        let is_on_the_way = start.iter().zip(&pointer).all(|(step, token)| step.key().is_none_or(|key| key == token));
        let (path, written) = counterpart(object.at(start)?, operation.get("value")?, rest);
        (is_on_the_way && path.len() == rest.len() && is_within(written, value)).then(|| steps![index, "value", path])
    })
}
