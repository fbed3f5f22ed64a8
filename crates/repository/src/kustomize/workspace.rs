//! The copy that kustomize builds: one folder for each kustomization, with the files that it names inside.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use podfate_manifests::{Object, Step};
use serde_json::{Value, json};

use super::build::{Build, DEEPEST};
use super::references::{self, Remote, Role};
use super::{Built, Edits, charts, generated, program};
use crate::file::{File, Files};
use crate::json::{Lenient, steps};
use crate::plan::Plan;
use crate::remote::Revision;
use crate::tools::error_line;
use crate::trace::kustomize::Layers;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};
use crate::{Context, Secrets};

pub struct Workspace<'a> {
    context: &'a Context<'a>,
    plan: &'a Plan,
    files: Files,
    layers: Layers,
    /// The copy of each kustomization.
    copies: HashMap<PathBuf, String>,
    /// The kustomizations that are being copied, each for the one before.
    unfinished: Vec<PathBuf>,
    /// What each path in the copy stands for.
    names: Vec<(String, String)>,
    secrets: Secrets,
}

/// A kustomization while it is copied.
struct Copying<'a> {
    folder: Option<&'a Location>,
    copy: String,
    /// Further resources, by their paths in the copy.
    more: Vec<String>,
    /// Further patches, which come before its own.
    patches: Vec<Value>,
}

impl<'a> Workspace<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let (files, layers, copies) = (Files::default(), Layers::default(), HashMap::new());
        Self {
            context,
            plan,
            files,
            layers,
            copies,
            unfinished: Vec::new(),
            names: Vec::new(),
            secrets: plan.secrets.clone(),
        }
    }

    /// Copies what `build` names, and builds it.
    pub fn build(mut self, build: &Build) -> Result<Built> {
        let top = self.add_build(build)?;
        self.run(&top, build.folder.shown())
    }

    /// Builds the copied folder `top`, which reports call `folder`.
    pub fn run(self, top: &str, folder: String) -> Result<Built> {
        let output = program::run(self.context.tools, &self.files, top)?;
        if !output.succeeded {
            let words = self.in_own_terms(&error_line(&output.stderr));
            return Err(Cause::Broken.because(format_args!("kustomize: {words}")));
        }
        Ok(Built { yaml: output.stdout, folder, layers: Arc::new(self.layers) })
    }

    /// Copies what `build` names, and gives the folder to build.
    fn add_build(&mut self, build: &Build) -> Result<String> {
        let mut copying = self.begin(Some(&build.folder))?;
        for resource in &build.resources {
            let path = self.add_location(resource, Role::Resource, &copying.copy)?;
            copying.more.push(path);
        }
        self.finish(copying, build.edits.as_ref())
    }

    pub fn add_rendered(&mut self, objects: Vec<Object>, edits: &Edits) -> Result<String> {
        let mut copying = self.begin(None)?;
        self.add_objects(objects, &mut copying);
        self.finish(copying, Some(edits))
    }

    /// Rewrites an error of kustomize's with the repository's paths, and without what Secrets hold.
    fn in_own_terms(&self, error: &str) -> String {
        let error = self.secrets.hide(error).into_owned();
        self.names.iter().rev().fold(error, |error, (copy, name)| error.replace(copy, name))
    }

    fn begin<'f>(&mut self, folder: Option<&'f Location>) -> Result<Copying<'f>> {
        if let Some(folder) = folder {
            let broken = |fault: &str| Err(Cause::Broken.because(format_args!("{} {fault}", folder.id())));
            if self.unfinished.contains(&folder.real()) {
                return broken("is among its own bases");
            } else if self.unfinished.len() >= DEEPEST {
                return broken(&format!("lies within more than {DEEPEST} kustomizations"));
            }
            self.unfinished.push(folder.real());
        }
        let copy = format!("k{}_", self.names.len());
        let name = folder.map_or_else(|| self.plan.name.clone(), Location::id);
        self.names.extend([(copy.clone(), name.clone()), (format!("../{copy}"), name)]);
        Ok(Copying { folder, copy, more: Vec::new(), patches: Vec::new() })
    }

    fn finish(&mut self, mut copying: Copying, edits: Option<&Edits>) -> Result<String> {
        let file = copying.folder.and_then(Location::kustomization).map(|it| it.file()).transpose()?;
        if let Some(problem) = file.iter().flat_map(|file| &file.input().problems).next() {
            return Err(Cause::Broken.because(problem));
        }
        let document = file.as_ref().and_then(|file| file.objects().first());
        let own = document.map(Object::value).filter(Value::is_object).unwrap_or_else(|| json!({}));
        let mut value = own.clone();
        edits.iter().for_each(|edits| edits.apply(&mut value));
        value["secretGenerator"]
            .items()
            .iter()
            .flat_map(|it| it["literals"].texts())
            .for_each(|it| self.add_secret_lines(it));

        let mut patch_files = Vec::new();
        references::of_kustomization(&mut value, &mut |role, text, (key, index)| {
            if role == Role::Plugin {
                *text = self.add_plugins(text, &mut copying)?;
            } else if let Some(file) = self.rewrite(role, text, &copying)? {
                match role {
                    Role::Patch => patch_files.push((steps![key, index], file)),
                    _ if key == "secretGenerator" => self.add_secret_lines(&file.text()),
                    _ => {}
                }
            }
            Ok(())
        })?;
        for (index, chart) in own["helmCharts"].items().iter().enumerate() {
            let written = document.map(|document| (document, steps!["helmCharts", index]));
            self.add_chart(chart, &own["helmGlobals"], written, &mut copying)?;
        }
        if let Some((document, file)) = document.zip(file.as_ref()) {
            self.layers.add_kustomization(&own, (document.clone(), Vec::new()), patch_files, file.is_own);
        }
        if let Some(edits) = edits {
            self.layers.add_kustomization(&edits.value, edits.written.clone(), Vec::new(), true);
        }

        let resources = value["resources"].items().iter().cloned().chain(copying.more.into_iter().map(Value::from));
        value["resources"] = resources.collect();
        if !copying.patches.is_empty() {
            value["patches"] = copying.patches.into_iter().chain(value["patches"].items().to_vec()).collect();
        }
        for key in ["generators", "transformers", "validators"] {
            value[key] = value[key].texts().filter(|text| !text.is_empty()).collect();
        }
        // kustomize takes a kustomization without any key for a mistake, and Flux gives it this one.
        value.merge(&json!({"helmCharts": null, "helmGlobals": null, "buildMetadata": value["buildMetadata"].items()}));
        self.files.add(format!("{}/kustomization.yaml", copying.copy), File::made(podfate_manifests::to_yaml(&value)));
        self.copies.extend(copying.folder.and_then(|_| self.unfinished.pop()).map(|real| (real, copying.copy.clone())));
        Ok(copying.copy)
    }

    /// Copies what `text` names, and makes it name the copy. Gives the file, if it is one.
    fn rewrite(&mut self, role: Role, text: &mut String, copying: &Copying) -> Result<Option<Arc<File>>> {
        if references::is_inline(role, text) {
            return Ok(None);
        }
        let (key, path) = references::key_and_path(role, text);
        let (copy, file) = match self.resolve(path, copying)? {
            Found::Folder(folder) => (self.add_location(&folder, role, &copying.copy)?, None),
            Found::File(file) => (self.add_file(&file, path, role, &copying.copy), Some(file)),
        };
        *text = key.map_or(copy.clone(), |key| format!("{key}={copy}"));
        Ok(file)
    }

    fn resolve(&self, path: &str, copying: &Copying) -> Result<Found> {
        let local = copying.folder.map(|folder| folder.join(path)).unwrap_or_else(|| Err(Cause::Outside.because(path)));
        let location = match (local, Remote::of(path)) {
            (Err(_), Some(_)) if path.starts_with("file:") => return Err(Cause::Outside.because(path)),
            (Err(_), Some(Remote::File(url))) => return self.context.remote_file(url).map(Found::File),
            (Err(_), Some(Remote::Git { url, path, revision })) => {
                self.context.remote_git(&url, &Revision::Named(revision.into()))?.join(path)?
            }
            (local, _) => local?,
        };
        if location.is_folder() { Ok(Found::Folder(location)) } else { location.file().map(Found::File) }
    }

    fn add_location(&mut self, location: &Location, role: Role, within: &str) -> Result<String> {
        if !location.is_folder() {
            return Ok(self.add_file(&location.file()?, &location.name(), role, within));
        }
        let copy = match self.copies.get(&location.real()) {
            Some(copy) => copy.clone(),
            None if location.kustomization().is_none() => {
                return Err(Cause::Broken.because(format_args!("{} has no kustomization.yaml", location.id())));
            }
            None => self.begin(Some(location)).and_then(|copying| self.finish(copying, None))?,
        };
        Ok(format!("../{copy}"))
    }

    /// The copy keeps the last part of `path`, which a generator takes for a key.
    fn add_file(&mut self, file: &Arc<File>, path: &str, role: Role, within: &str) -> String {
        let name = Path::new(path).file_name().unwrap_or("file".as_ref()).to_string_lossy().replace(['?', '='], "-");
        let copy = format!("f{}_/{name}", self.names.len());
        let shown = Some(file.name.as_str()).filter(|_| file.is_own).unwrap_or(&name).trim_start_matches("./");
        self.names.extend([(copy.clone(), shown.to_owned()), (format!("{within}/{copy}"), shown.to_owned())]);
        self.files.add(format!("{within}/{copy}"), file.clone());
        match role {
            Role::Resource => self.layers.add_resources(file.clone()),
            Role::Data => self.layers.add_data(file.clone()),
            _ => {}
        }
        copy
    }

    fn add_objects(&mut self, objects: Vec<Object>, copying: &mut Copying) {
        let text: String =
            objects.iter().map(|object| format!("---\n{}", podfate_manifests::to_yaml(&object.value()))).collect();
        copying.more.push(self.add_file(&File::made(text), "rendered.yaml", Role::Other, &copying.copy));
        self.layers.add_rendered(objects);
    }

    fn add_chart(
        &mut self,
        chart: &Value,
        globals: &Value,
        written: Option<(&Object, Vec<Step>)>,
        copying: &mut Copying,
    ) -> Result<()> {
        let Some(folder) = copying.folder else { return Ok(()) };
        let remote = |path: &str| path.contains("://").then(|| self.context.remote_file(path));
        let mut objects =
            charts::install(folder, chart, globals, written, &remote)?.render(self.context, self.plan)?.0.objects;
        objects.retain(|object| object.kind().is_some() && crate::order::Hooks::Helm.order(object).is_some());
        self.add_objects(objects, copying);
        Ok(())
    }

    /// Gives the path of a file with the built-in plugins that `text` configures, or nothing if it configures none.
    fn add_plugins(&mut self, text: &str, copying: &mut Copying) -> Result<String> {
        let is_inline = references::is_inline(Role::Plugin, text);
        let configurations = match is_inline {
            true => podfate_manifests::read_bytes("", text).objects,
            false => match self.resolve(text, copying)? {
                Found::File(file) => file.objects().to_vec(),
                // Built first, since its own patches could change the paths in it.
                Found::Folder(folder) => {
                    let workspace =
                        Workspace { unfinished: self.unfinished.clone(), ..Workspace::new(self.context, self.plan) };
                    workspace.build(&Build::of(folder))?.read().objects
                }
            },
        };
        let mut built_in = String::new();
        for configuration in &configurations {
            let mut value = configuration.value();
            match (configuration.api_version().unwrap_or_default(), configuration.kind().unwrap_or_default()) {
                ("builtin", charts::GENERATOR) => {
                    self.add_chart(&value, &value, Some((configuration, Vec::new())), copying)?
                }
                ("builtin", _) => {
                    references::of_plugin(&mut value, &mut |role, text, _| {
                        let file = self.rewrite(role, text, copying)?.filter(|_| role == Role::Patch);
                        file.into_iter().for_each(|file| self.layers.add_patches(file));
                        Ok(())
                    })?;
                    built_in += &format!("---\n{}", podfate_manifests::to_yaml(&value));
                }
                // It only decrypts these files, whose Secrets count with their keys as they are.
                (_, "ksops") => {
                    for mut path in value["files"].texts().map(String::from) {
                        let file = self.rewrite(Role::Resource, &mut path, copying)?;
                        let objects = Vec::from_iter(file.iter().flat_map(|file| file.objects()));
                        if objects.iter().all(|object| generated::as_patch(object).is_none()) {
                            copying.more.push(path);
                            continue;
                        }
                        copying.patches.extend(objects.iter().filter_map(|object| generated::as_patch(object)));
                        let new = objects.into_iter().filter(|object| generated::as_patch(object).is_none());
                        self.add_objects(new.cloned().collect(), copying);
                    }
                }
                (_, kind) => return Err(Cause::NeedsProgram.because(format_args!("the kustomize plugin {kind}"))),
            }
        }
        Ok(if built_in.is_empty() {
            built_in
        } else {
            self.add_file(
                &File::made(built_in),
                if is_inline { "plugins.yaml" } else { text },
                Role::Other,
                &copying.copy,
            )
        })
    }

    /// Remembers the secrets in a generator's file. Each line is `key=value`, or a mistake that kustomize will quote.
    fn add_secret_lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.secrets.add(line.split_once('=').map_or(line, |(_, value)| value), "secret"));
    }
}

enum Found {
    Folder(Location),
    File(Arc<File>),
}
