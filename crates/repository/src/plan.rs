//! How one release is rendered, and which files of the repository that takes.

use std::collections::HashSet;
use std::path::PathBuf;

use podfate_manifests::{Input, Object, Problem};

use crate::file::File;
use crate::flux::Variables;
use crate::helm::{self, ChartSource, Install};
use crate::jsonnet::Evaluation;
use crate::kustomize::{self, Build};
use crate::order::Hooks;
use crate::tree::Location;
use crate::unjudged::Result;
use crate::unresolved::Lacking;
use crate::{Applied, Applier, Context, Delivery, Kind, Secrets};

/// The built-in kinds without a namespace, beside those whose names begin with `Cluster`.
const CLUSTER_SCOPED: &[&str] = &[
    "APIService",
    "CSIDriver",
    "CustomResourceDefinition",
    "DeviceClass",
    "IngressClass",
    "MutatingAdmissionPolicy",
    "MutatingAdmissionPolicyBinding",
    "MutatingWebhookConfiguration",
    "Namespace",
    "PersistentVolume",
    "PriorityClass",
    "RuntimeClass",
    "StorageClass",
    "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding",
    "ValidatingWebhookConfiguration",
];

#[derive(Clone)]
pub struct Plan {
    pub name: String,
    pub kind: Kind,
    pub environment: String,
    /// Where it is defined, as the user would name it.
    pub file: String,
    pub line: Option<usize>,
    /// The file or folder that leaves it out when it is excluded.
    pub excluded_by: String,
    /// Most releases have one.
    pub recipes: Result<Vec<Recipe>>,
    /// The files of the sources and values that it refers to.
    pub refers_to: Vec<String>,
    /// Of the objects that name none.
    pub namespace: Option<String>,
    pub applier: Option<Applier>,
    pub hooks: Hooks,
    pub variables: Option<Variables>,
    pub lacking: Lacking,
    pub secrets: Secrets,
}

#[derive(Clone)]
pub enum Recipe {
    Files(Vec<Location>),
    Kustomize(Box<Build>),
    Helm(Box<Install>),
    Jsonnet(Evaluation),
}

/// What one recipe gave.
pub struct Rendered {
    pub input: Input,
    pub fixed: Option<helm::Fixed>,
}

/// The files of the repository that a release is made from.
#[derive(Default)]
pub struct Inputs {
    /// Those that hold whole objects.
    pub resources: HashSet<PathBuf>,
    /// Kustomizations, patches, values and whatever else may change any object.
    pub others: HashSet<PathBuf>,
    /// The kustomization that is built comes first.
    pub kustomizations: Vec<Location>,
    pub charts: Vec<Location>,
    /// Whether it may make an object that stands for another release.
    pub may_define: bool,
}

impl Plan {
    pub fn new(name: &str, kind: Kind, environment: &str, file: String) -> Self {
        Self {
            name: name.into(),
            kind,
            environment: environment.into(),
            excluded_by: file.clone(),
            file,
            line: None,
            recipes: Ok(Vec::new()),
            refers_to: Vec::new(),
            namespace: None,
            applier: None,
            hooks: Hooks::Ignored,
            variables: None,
            lacking: Lacking::default(),
            secrets: Secrets::default(),
        }
    }

    /// For the release that an object of the `parent` release stands for. It lacks what that lacked.
    pub fn of_object(object: &Object, parent: &Self) -> Self {
        let kind = Kind::Object(object.kind().unwrap_or_default().into());
        Self {
            line: Some(object.line()),
            lacking: Lacking { values: Vec::new(), ..parent.lacking.clone() },
            secrets: parent.secrets.clone(),
            ..Self::new(object.name().unwrap_or_default(), kind, &parent.environment, object.file().into())
        }
    }

    /// Makes it a release of Helm's own.
    pub fn installs(&mut self, install: Result<Install>) {
        (self.applier, self.hooks) = (Some(Applier::Helm), Hooks::Helm);
        self.namespace = install.as_ref().ok().map(|install| install.namespace.clone());
        self.recipes = install.map(|install| vec![Recipe::Helm(install.into())]);
    }

    /// Leaves out the manifests that are not wanted, and a recipe that then has none.
    pub fn keep_files(&mut self, is_wanted: impl Fn(&Location) -> bool) {
        if let Ok(recipes) = &mut self.recipes {
            recipes.retain_mut(|recipe| {
                let Recipe::Files(files) = recipe else { return true };
                files.retain(&is_wanted);
                !files.is_empty()
            });
        }
    }

    pub fn builds_a_kustomization(&self) -> bool {
        self.recipes
            .iter()
            .flatten()
            .any(|it| matches!(it, Recipe::Kustomize(build) if build.folder.kustomization().is_some()))
    }

    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        for recipe in self.recipes.iter().flatten() {
            match recipe {
                Recipe::Files(files) => {
                    files.iter().filter_map(|it| it.file().ok()).for_each(|it| inputs.add_resource(&it))
                }
                Recipe::Kustomize(build) => kustomize::add_inputs(build, &mut inputs),
                Recipe::Helm(install) => inputs.add_install(install),
                Recipe::Jsonnet(evaluation) => {
                    inputs.others.extend(evaluation.file.parent().files().iter().map(|(_, it)| it.real()));
                }
            }
        }
        inputs
    }

    /// Its objects, and the documents among them that cannot be read.
    pub fn render(&self, context: &Context) -> Result<(Vec<Applied>, Vec<Problem>)> {
        let (mut applied, mut problems, mut lacking) = (Vec::new(), Vec::new(), self.lacking.clone());
        for recipe in self.recipes.as_ref().map_err(Clone::clone)? {
            let Rendered { input, fixed } = match recipe {
                Recipe::Files(files) => read(files)?.into(),
                Recipe::Kustomize(build) => match (build.run(context, self)?, &self.variables) {
                    (built, Some(variables)) => variables.substitute(&built, &mut lacking.texts)?.into(),
                    (built, None) => built.read().into(),
                },
                Recipe::Helm(install) => {
                    lacking.texts.extend(install.encrypted());
                    install.render(context, self)?
                }
                Recipe::Jsonnet(evaluation) => evaluation.run(context)?.into(),
            };
            let mut input = input.require_kinds();
            problems.append(&mut input.problems);
            for mut object in input.objects {
                let Some(order) = self.hooks.order(&object) else { continue };
                let is_namespaced =
                    object.kind().is_some_and(|it| !CLUSTER_SCOPED.contains(&it) && !it.starts_with("Cluster"));
                if let Some(namespace) =
                    self.namespace.as_ref().filter(|_| is_namespaced && object.namespace().is_none())
                {
                    object.set_namespace(namespace);
                }
                let unresolved =
                    lacking.in_object(&object, || fixed.as_ref().map_or_else(Vec::new, |fixed| fixed(&object)));
                let applied_by = self.applier.or(object.helm_source().map(|_| Applier::Helm));
                applied.push(Applied {
                    object,
                    delivery: Delivery { applied_by, unresolved },
                    is_selected: true,
                    order,
                });
            }
        }
        Ok((applied, problems))
    }
}

fn read(files: &[Location]) -> Result<Input> {
    let mut input = Input::default();
    for file in files {
        let file = file.file()?;
        input.objects.extend(file.objects().iter().cloned());
        input.problems.extend(file.input().problems.iter().cloned());
    }
    Ok(input)
}

impl From<Input> for Rendered {
    fn from(input: Input) -> Self {
        Self { input, fixed: None }
    }
}

impl Inputs {
    pub fn add_resource(&mut self, file: &File) {
        self.may_define |= file.may_define();
        self.resources.insert(file.real.clone());
    }

    /// Whether it is new.
    pub fn add_other(&mut self, file: &File) -> bool {
        self.others.insert(file.real.clone())
    }

    pub fn add_install(&mut self, install: &Install) {
        let files =
            install.values.iter().map(|it| &it.file).chain(install.set.iter().filter_map(|it| it.file.as_ref()));
        self.others.extend(files.filter(|file| file.is_own).map(|file| file.real.clone()));
        let ChartSource::At(chart) = &install.chart else { return };
        for folder in helm::chart::folders(chart) {
            let templates = folder.join("templates").map(|templates| templates.files()).unwrap_or_default();
            self.may_define |= templates.iter().any(|(_, it)| it.file().is_ok_and(|file| file.may_define()));
            self.charts.push(folder);
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.resources.iter().chain(&self.others)
    }
}
