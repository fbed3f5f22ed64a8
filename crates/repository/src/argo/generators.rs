//! The parameters that an ApplicationSet's generators give, one set for each Application.

use std::path::Path;

use podfate_manifests::Object;
use serde_json::{Value, json};

use super::functions::normalized;
use super::template::Syntax;
use super::{IN_CLUSTER, OWN_SERVER};
use crate::glob::{fixed_part, glob};
use crate::json::{self, Lenient};
use crate::store::StoreView;
use crate::unjudged::{Cause, Result};

const MOST_APPLICATIONS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Generators<'a> {
    pub view: StoreView<'a>,
    pub set: &'a Object,
    pub syntax: Syntax,
}

#[derive(Clone)]
pub struct Parameters {
    pub value: Value,
    /// The files of the repository that gave some of them.
    pub documents: Vec<Object>,
}

impl Generators<'_> {
    pub fn run(self, generator: &Value) -> Result<Vec<Parameters>> {
        let Some((kind, options)) = generator.entries().find(|(key, _)| *key != "selector") else {
            return Ok(Vec::new());
        };
        let mut all = match kind.as_str() {
            "list" => {
                let of_text = json::parse(options["elementsYaml"].text()).unwrap_or_default();
                options["elements"]
                    .items()
                    .iter()
                    .chain(of_text.items())
                    .map(|it| self.parameters(it.clone(), None))
                    .collect()
            }
            "git" => self.git(options)?,
            "clusters" => self.clusters(options)?,
            "matrix" => self.matrix(options["generators"].items())?,
            "merge" => self.merge(options)?,
            _ => {
                return Err(
                    Cause::Unsupported.because(format_args!("the generator {kind}, which asks another service"))
                );
            }
        };
        for parameters in all.iter_mut().filter(|_| options["values"].is_object()) {
            let values = self.syntax.value(&options["values"], &parameters.value)?;
            parameters.value.merge(&self.syntax.shaped(json!({"values": values})));
        }
        all.retain(|it| {
            generator["selector"].is_null() || selects(&generator["selector"], &Syntax::Tags.shaped(it.value.clone()))
        });
        Ok(all)
    }

    fn parameters(self, value: Value, document: Option<&Object>) -> Parameters {
        Parameters { value: self.syntax.shaped(value), documents: document.into_iter().cloned().collect() }
    }

    fn git(self, options: &Value) -> Result<Vec<Parameters>> {
        let is_of_files = options["directories"].items().is_empty();
        let wanted = options[if is_of_files { "files" } else { "directories" }].items();
        let (url, revision) = (options["repoURL"].text(), options["revision"].scalar().unwrap_or_default());
        let first = wanted.iter().find(|it| it["exclude"] != true).map_or("", |it| fixed_part(it["path"].text()));
        let root = super::root(self.view.context, url, &revision, first, self.set)?;
        // For files, a `*` reaches into folders unless Argo CD is told otherwise.
        let pattern =
            |it: &Value| Ok((glob(it["path"].text().trim_start_matches("./"), is_of_files)?, it["exclude"] == true));
        let patterns = wanted.iter().map(pattern).collect::<Result<Vec<_>>>()?;
        let is_wanted = |path: &str| {
            let mut matching = patterns.iter().filter(|(pattern, _)| pattern.is_match(path)).peekable();
            matching.peek().is_some() && matching.all(|(_, excludes)| !excludes)
        };
        let starts: Vec<&Path> =
            wanted.iter().map(|it| Path::new(fixed_part(it["path"].text().trim_start_matches("./")))).collect();
        let is_on_the_way =
            |path: &str| starts.iter().any(|start| start.starts_with(path) || Path::new(path).starts_with(start));
        let mut all = Vec::new();
        for (path, entry) in
            root.descendants(&|path, _| is_on_the_way(path)).into_iter().filter(|(path, _)| is_wanted(path))
        {
            let entry = entry?;
            if is_of_files && !entry.is_folder() {
                let (folder, name) = path.rsplit_once('/').unwrap_or((".", &path));
                let file = entry.file()?;
                file.input().problems.first().map_or(Ok(()), |problem| Err(Cause::Broken.because(problem)))?;
                let content = file.value();
                for value in if content.is_array() { content.items() } else { std::slice::from_ref(&content) } {
                    let mut parameters = self.parameters(value.clone(), file.objects().first().filter(|_| file.is_own));
                    parameters.value.merge(&self.of_path(folder, Some(name), options));
                    all.push(parameters);
                }
            } else if !is_of_files && entry.is_folder() && !path.split('/').any(|name| name.starts_with('.')) {
                all.push(Parameters { value: self.of_path(&path, None, options), documents: Vec::new() });
            }
        }
        Ok(all)
    }

    fn of_path(self, folder: &str, file: Option<&str>, options: &Value) -> Value {
        let (segments, prefix): (Vec<&str>, _) = (folder.split('/').collect(), options["pathParamPrefix"].given());
        let base = segments.last().copied().unwrap_or_default();
        let mut names = json!({"basename": base, "basenameNormalized": normalized(base)});
        if let Some(file) = file {
            names.merge(&json!({"filename": file, "filenameNormalized": normalized(file)}));
        }
        if let Syntax::Go { .. } = self.syntax {
            names.merge(&json!({"path": folder, "segments": segments}));
            return prefix.map_or(json!({"path": names}), |prefix| json!({prefix: {"path": names}}));
        }
        let key = prefix.map_or("path".into(), |prefix| format!("{prefix}.path"));
        let mut flat = self.syntax.shaped(json!({&key: names}));
        segments.iter().enumerate().for_each(|(index, it)| flat[format!("{key}[{index}]")] = json!(it));
        flat[key] = folder.into();
        flat
    }

    fn clusters(self, options: &Value) -> Result<Vec<Parameters>> {
        let (mut known, selector) = (super::clusters(self.view), &options["selector"]);
        let has_selector = selector["matchLabels"].entries().count() + selector["matchExpressions"].items().len() > 0;
        if known.is_empty() && has_selector {
            return Err(Cause::NeedsInput.because("the Secrets of Argo CD's clusters"));
        }
        if !has_selector && known.iter().all(|(_, data)| data["server"] != OWN_SERVER) {
            let own = [("name", IN_CLUSTER), ("server", OWN_SERVER), ("project", "")];
            known.push((Value::Null, own.map(|(key, value)| (key.into(), value.into())).into()));
        }
        let selected = known.iter().filter(|(metadata, _)| selects(selector, &metadata["labels"])).map(|(metadata, data)| {
            let mut value = json!(data);
            value.merge(&json!({"nameNormalized": normalized(&data["name"]), "metadata": {"labels": metadata["labels"], "annotations": metadata["annotations"]}}));
            value
        });
        Ok(match options["flatList"] == true {
            true => vec![self.parameters(json!({"clusters": Vec::from_iter(selected)}), None)],
            false => selected.map(|value| self.parameters(value, None)).collect(),
        })
    }

    /// The second generator is itself a template, for each set of the first.
    fn matrix(self, generators: &[Value]) -> Result<Vec<Parameters>> {
        let [first, second] = generators else { return Err(Cause::Broken.because("a matrix takes two generators")) };
        let mut all = Vec::new();
        for outer in self.run(first)? {
            let mut second = second.clone();
            for (_, options) in second.as_object_mut().into_iter().flatten() {
                // Its `values` are rendered with its own parameters.
                let values = options.as_object_mut().and_then(|options| options.remove("values"));
                *options = self.syntax.value(options, &outer.value)?;
                let values = values.map(|it| {
                    self.syntax
                        .value(&it, &outer.value)
                        .ok()
                        .filter(|it| !it.to_string().contains("<no value>"))
                        .unwrap_or(it)
                });
                values.into_iter().for_each(|values| options["values"] = values);
            }
            all.extend(self.run(&second)?.into_iter().map(|inner| inner.under(&outer)));
            if all.len() > MOST_APPLICATIONS {
                return Err(
                    Cause::Broken.because(format_args!("a matrix makes more than {MOST_APPLICATIONS} Applications"))
                );
            }
        }
        Ok(all)
    }

    fn merge(self, options: &Value) -> Result<Vec<Parameters>> {
        let key = |it: &Parameters| {
            let flat = Syntax::Tags.shaped(it.value.clone());
            options["mergeKeys"].texts().map(|key| flat[key].clone()).collect::<Vec<_>>()
        };
        let mut generators = options["generators"].items().iter().map(|generator| self.run(generator));
        let mut all = generators.next().transpose()?.unwrap_or_default();
        for overrides in generators {
            let overrides: std::collections::HashMap<_, _> = overrides?.into_iter().map(|it| (key(&it), it)).collect();
            all = all
                .into_iter()
                .map(|base| overrides.get(&key(&base)).map_or(base.clone(), |it| base.under(it)))
                .collect();
        }
        Ok(all)
    }
}

impl Parameters {
    fn under(mut self, other: &Self) -> Self {
        self.value.merge(&other.value);
        self.documents.extend(other.documents.iter().cloned());
        self
    }
}

fn selects(selector: &Value, labels: &Value) -> bool {
    let holds = |expression: &Value| {
        let value = labels[expression["key"].text()].scalar();
        let is_listed = expression["values"].items().iter().any(|it| value.is_some() && it.scalar() == value);
        match expression["operator"].text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            operator => value.is_some() == (operator == "Exists"),
        }
    };
    selector["matchLabels"].entries().all(|(key, it)| labels[key].scalar() == it.scalar())
        && selector["matchExpressions"].items().iter().all(holds)
}
