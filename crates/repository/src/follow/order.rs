//! Which of the things that apply folders are roots, and which environment each root is.
//!
//! That is only certain once everything is rendered. So those that no written object seems to apply are followed first,
//! and each of the others only if nothing has used it by its turn.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use podfate_manifests::Object;

use crate::find::Checkout;
use crate::inputs::Inputs;
use crate::json::Lenient;
use crate::plan::Plan;
use crate::release::SHARED;
use crate::tree::Location;
use crate::wrappers::Wrapper;

/// The folders and files that the written objects seem to apply, each with the files of those objects.
pub struct Claims(HashMap<PathBuf, Vec<PathBuf>>);

/// A release that may be a root.
pub struct Candidate {
    pub plan: Plan,
    pub inputs: Inputs,
    /// Its folder or file.
    pub real: PathBuf,
    /// Its objects that apply folders, as they stand in the files.
    pub written: Vec<Object>,
    /// Whether something else seems to apply it.
    pub is_claimed: bool,
    /// The folder of its environment, if it is a root of Flux.
    pub flux_root: Option<Location>,
}

impl Claims {
    pub fn of(checkout: &Checkout) -> Self {
        let mut claims: HashMap<PathBuf, Vec<PathBuf>> = HashMap::new();
        for object in checkout.all_written() {
            for folder in targets(checkout, object) {
                let file = std::fs::canonicalize(object.file()).unwrap_or_default();
                let inputs = super::roots::kustomization(&folder).inputs();
                for path in inputs.files().cloned().chain([folder.real()]) {
                    claims.entry(path).or_default().push(file.clone());
                }
            }
        }
        Self(claims)
    }

    /// Picks the `plans` that hold an object which applies folders, in the order in which to follow them.
    pub fn candidates(&self, checkout: &Checkout, plans: Vec<Plan>) -> Vec<Candidate> {
        let candidate = |plan: Plan| {
            let (inputs, place) = (plan.inputs(), checkout.at(&std::fs::canonicalize(&plan.excluded_by).ok()?)?);
            let files: Vec<_> = inputs
                .resources
                .iter()
                .filter_map(|it| checkout.at(it)?.file().ok())
                .filter(|it| it.may_define())
                .collect();
            let objects = files.iter().flat_map(|it| it.objects()).filter_map(|it| Some((Wrapper::of(it)?, it)));
            let objects: Vec<_> = objects.filter(|(wrapper, _)| wrapper.applies_folders()).collect();
            if objects.is_empty() && !inputs.charts.iter().any(makes_roots) {
                return None;
            }
            let real = place.real();
            let paths = real
                .ancestors()
                .chain(inputs.resources.iter().map(PathBuf::as_path).filter(|it| it.parent() == Some(&real)));
            let is_claimed =
                paths.filter_map(|path| self.0.get(path)).flatten().any(|by| !inputs.resources.contains(by));
            // After `flux bootstrap`, the root is the folder that applies itself.
            let of_flux = || objects.iter().filter(|(wrapper, _)| *wrapper == Wrapper::Kustomization);
            let applied = of_flux().flat_map(|(_, it)| targets(checkout, it)).find(|it| real.starts_with(it.real()));
            let own = if place.is_folder() { place.clone() } else { place.parent() };
            let flux_root = of_flux().next().map(|_| applied.unwrap_or(own));
            let generates = objects.iter().any(|(wrapper, _)| *wrapper == Wrapper::ApplicationSet);
            let written = objects.into_iter().map(|(_, it)| it.clone()).collect();
            Some((
                (is_claimed, !generates, place.path().iter().count()),
                Candidate { plan, inputs, real, written, is_claimed, flux_root },
            ))
        };
        let mut candidates: Vec<_> = plans.into_iter().filter_map(candidate).collect();
        candidates.sort_by_key(|(rank, _)| *rank);
        candidates.into_iter().map(|(_, candidate)| candidate).collect()
    }
}

/// The folders of the roots of Flux, and of the instances of Argo CD. Whatever else lies in one is for that cluster too.
#[derive(Default)]
pub struct ClusterFolders(HashMap<PathBuf, String>);

impl ClusterFolders {
    /// Names an instance by its last part alone, so that `apps/prod` and `infra/prod` are one.
    pub fn add_instance(&mut self, place: PathBuf) {
        let name = if place.is_dir() { place.file_name() } else { place.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into();
        self.0.insert(place, name);
    }

    pub fn assign(&mut self, plan: &mut Plan, own: Option<&Location>) {
        if plan.environment != SHARED || (own.is_none() && self.0.is_empty()) {
            return;
        }
        let real = std::fs::canonicalize(&plan.excluded_by).unwrap_or_default();
        let above = real.ancestors().find_map(|folder| self.0.get(folder)).cloned();
        match (above, own) {
            (Some(environment), _) => plan.environment = environment,
            (None, Some(own)) if own.path() == Path::new("") => plan.environment = own.name(),
            (None, Some(own)) => plan.environment = self.0.entry(own.real()).or_insert(own.id()).clone(),
            (None, None) => {}
        }
    }
}

/// Whether a chart's templates make objects that apply folders.
pub fn makes_roots(chart: &Location) -> bool {
    let templates = chart.join("templates").map(|it| it.files()).unwrap_or_default();
    let mut files = templates.iter().filter_map(|(_, it)| it.file().ok());
    files.any(|it| {
        it.may_define() && ["kind: Application", "kind: Kustomization"].iter().any(|kind| it.text().contains(kind))
    })
}

fn targets(checkout: &Checkout, object: &Object) -> Vec<Location> {
    let Some(wrapper) = Wrapper::of(object) else { return Vec::new() };
    let spec = object.value()["spec"].take();
    let here = |path: &str| checkout.root_with(path, object)?.below(path).ok();
    match wrapper {
        Wrapper::Kustomization if spec["sourceRef"]["kind"] != "ExternalArtifact" => {
            let path = spec["path"]
                .given()
                .filter(|it| !["./", "."].contains(it) || spec["sourceRef"]["name"] == "flux-system");
            path.and_then(here).into_iter().collect()
        }
        Wrapper::HelmRelease if spec["chart"]["spec"]["sourceRef"]["kind"] == "GitRepository" => {
            spec["chart"]["spec"]["chart"].given().and_then(here).into_iter().collect()
        }
        Wrapper::Application => {
            let sources = spec["sources"].items().iter().chain([&spec["source"]]);
            sources
                .filter_map(|it| {
                    checkout
                        .source_root(it["repoURL"].text(), it["path"].given()?, object, true)?
                        .below(it["path"].text())
                        .ok()
                })
                .collect()
        }
        _ => Vec::new(),
    }
}
