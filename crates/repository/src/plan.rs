//! How one release is rendered, and which files of the repository that takes.

use podfate_api::Applier;
use podfate_manifests::Object;

use crate::flux::Variables;
use crate::helm::Install;
use crate::inputs::Inputs;
use crate::jsonnet::Evaluation;
use crate::kustomize::{self, Build};
use crate::order::Hooks;
use crate::tree::Location;
use crate::unjudged::Result;
use crate::unresolved::Lacking;
use crate::{Kind, Secrets};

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
    /// How it is rendered. Most releases have one recipe.
    pub recipes: Result<Vec<Recipe>>,
    /// The files of the sources and values that it refers to.
    pub refers_to: Vec<String>,
    /// The namespace of the objects that name none.
    pub namespace: Option<String>,
    pub applier: Option<Applier>,
    /// Whether its tool makes an object anew that it cannot update.
    pub recreates: bool,
    /// Whether its tool leaves the objects that it no longer has.
    pub keeps_removed: bool,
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
            recreates: false,
            keeps_removed: false,
            hooks: Hooks::Ignored,
            variables: None,
            lacking: Lacking::default(),
            secrets: Secrets::default(),
        }
    }

    /// Starts the plan of the release that an object of the `parent` release stands for. It lacks what that lacked.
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
                Recipe::Helm(install) => install.add_inputs(&mut inputs),
                Recipe::Jsonnet(evaluation) => {
                    inputs.others.extend(evaluation.file.parent().files().iter().map(|(_, it)| it.real()));
                }
            }
        }
        inputs
    }
}
