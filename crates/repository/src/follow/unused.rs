//! What the walk found and no release uses yet.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;

use super::graph::Graph;
use super::roots;
use crate::find::files::{Lack, holds_objects, lack};
use crate::inputs::Inputs;
use crate::plan::Plan;
use crate::tree::Location;
use crate::{Cause, Context, helmfile};

pub struct Unused<'a> {
    context: &'a Context<'a>,
    kustomizations: Vec<(Location, Inputs)>,
    pub components: Vec<Location>,
    /// The files, each with its folder.
    files: Vec<(Location, Location)>,
    charts: Vec<Location>,
    /// Patches that nothing lists, and files that the kustomization beside them does not.
    pub unlisted: Vec<Location>,
}

/// What to take.
#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    /// What may apply other folders, wherever it lies.
    Roots,
    /// What the paths name.
    Named,
}

impl<'a> Unused<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let found = &context.checkout.found;
        let charts: HashSet<_> = found.charts.iter().map(Location::path).collect();
        let is_component = |it: &Location| {
            it.kustomization().and_then(|it| it.file().ok()).is_some_and(|it| it.value()["kind"] == "Component")
        };
        let (components, kustomizations): (_, Vec<_>) = found.kustomizations.iter().cloned().partition(is_component);
        // A kustomization beside a `Chart.yaml` changes what a script has rendered there.
        let is_whole =
            |(folder, inputs): &(Location, Inputs)| !charts.contains(folder.path()) || !inputs.charts.is_empty();
        let kustomizations = kustomizations
            .into_par_iter()
            .map(|it| (it.clone(), roots::kustomization(&it).inputs()))
            .filter(is_whole)
            .collect();
        // Of the other files in a chart, only those that stand for releases are not the chart's own.
        let is_free = |(folder, file): &&(Location, Location)| {
            !folder.path().ancestors().any(|it| charts.contains(it))
                || file.file().is_ok_and(|it| it.may_define() && it.input().problems.is_empty())
        };
        let files = found.files.iter().filter(is_free).cloned().collect();
        Self { context, kustomizations, components, files, charts: found.charts.clone(), unlisted: Vec::new() }
    }

    /// The helmfiles that no other includes, outermost first.
    pub fn helmfiles(&self) -> Vec<Location> {
        let files = self
            .context
            .checkout
            .found
            .files
            .iter()
            .map(|(_, file)| file)
            .chain(&self.context.checkout.found.templates);
        let mut helmfiles: Vec<Location> =
            files.filter(|it| it.file().is_ok_and(|file| helmfile::is_one(&it.name(), &file))).cloned().collect();
        let included: HashSet<PathBuf> =
            helmfiles.iter().flat_map(|it| helmfile::parts(it).into_iter().skip(1)).map(|it| it.real()).collect();
        helmfiles.sort_by_key(|it| {
            (included.contains(&it.real()), !it.name().starts_with("helmfile."), it.path().iter().count())
        });
        helmfiles
    }

    /// Plans the kustomizations that no other uses. One that a release uses is free again if that release could not be
    /// rendered.
    pub fn kustomizations(&mut self, graph: &Graph, want: Want) -> Vec<Plan> {
        let (mut taken, mut freed) = (HashSet::new(), HashMap::new());
        for node in &graph.nodes {
            let has_failed =
                matches!(&node.outcome, Some(Err(it)) if !matches!(it.cause, Cause::MissingTool(_) | Cause::TimedOut));
            let all = &node.inputs.kustomizations;
            let kept = if has_failed { usize::from(node.plan.builds_a_kustomization()) } else { all.len() };
            taken.extend(all.iter().take(kept).map(Location::real));
            freed.extend(all.iter().skip(kept).map(|it| (it.real(), &node.plan)));
        }
        self.kustomizations.retain(|(folder, _)| !taken.contains(&folder.real()));
        let scope = &self.context.checkout.scope;
        let is_wanted = |(folder, inputs): &&(Location, Inputs)| match want {
            Want::Roots => inputs.may_define,
            // A named file may be the values of a HelmRelease anywhere.
            Want::Named if inputs.may_define && !scope.files.is_empty() => true,
            Want::Named => scope.has(&folder.real()) || scope.names_a_file_of(inputs),
        };
        let wanted: Vec<_> = self.kustomizations.iter().filter(is_wanted).collect();
        let bases: HashSet<PathBuf> =
            wanted.iter().flat_map(|(_, it)| it.kustomizations.iter().skip(1)).map(Location::real).collect();
        let mut tops: Vec<&Location> =
            wanted.iter().map(|(folder, _)| folder).filter(|it| !bases.contains(&it.real())).collect();
        // In a circle each is the base of another.
        tops.extend(wanted.first().map(|(folder, _)| folder).filter(|_| tops.is_empty()));
        // One that cannot even be read is among nobody's inputs, and must still be taken only once.
        let tops: Vec<Location> = tops.into_iter().cloned().collect();
        if want == Want::Named {
            self.kustomizations.retain(|(folder, _)| tops.iter().all(|top| top.path() != folder.path()));
        }
        let plan = |folder: &Location| {
            let mut plan = roots::kustomization(folder);
            if let Some(failed) = freed.get(&folder.real()) {
                (plan.environment, plan.applier) = (failed.environment.clone(), failed.applier);
                plan.namespace.clone_from(&failed.namespace);
            }
            plan
        };
        tops.iter().map(plan).collect()
    }

    /// Plans the unused manifests, by folder. A folder with a root in it is taken whole.
    pub fn manifests(&mut self, graph: &Graph, want: Want) -> Vec<Plan> {
        let (checkout, scope) = (self.context.checkout, &self.context.checkout.scope);
        let listed: HashSet<&PathBuf> = self.kustomizations.iter().flat_map(|(_, inputs)| inputs.files()).collect();
        let of_components: Vec<Inputs> = self.components.iter().map(|it| roots::kustomization(it).inputs()).collect();
        let is_used = |real: PathBuf| {
            graph.used.contains_key(&real)
                || listed.contains(&real)
                || of_components.iter().any(|it| it.resources.contains(&real) || it.others.contains(&real))
        };
        self.files.retain(|(_, file)| !is_used(file.real()));
        let defines = |(_, file): &&(Location, Location)| file.file().is_ok_and(|it| it.may_define());
        let with_roots: HashSet<PathBuf> = self.files.iter().filter(defines).map(|(folder, _)| folder.real()).collect();
        let is_wanted = |(folder, file): &&(Location, Location)| match want {
            Want::Roots => with_roots.contains(&folder.real()),
            Want::Named if with_roots.contains(&folder.real()) && !scope.files.is_empty() => true,
            Want::Named => scope.has(&folder.real()) || scope.has(&file.real()),
        };
        let wanted: Vec<_> = self.files.iter().filter(is_wanted).collect();
        let wanted: Vec<_> =
            wanted.into_par_iter().filter(|(_, it)| it.file().map_or(true, |file| holds_objects(&file))).collect();

        let kustomizations: HashSet<_> = checkout.found.kustomizations.iter().map(Location::path).collect();
        let mut by_folder: BTreeMap<PathBuf, (&Location, Vec<Location>)> = BTreeMap::new();
        for (folder, file) in wanted {
            let read = file.file().ok();
            let objects = || read.iter().flat_map(|it| it.objects());
            let is_below = folder.path().ancestors().any(|it| kustomizations.contains(it));
            let least = if is_below { Lack::Something } else { Lack::Everything };
            let is_patch = !kustomizations.is_empty()
                && (objects().any(|it| lack(it) >= least) || (is_below && folder.name().contains("patch")));
            // An Application often lies beside the kustomization that it applies.
            let is_root = objects().filter_map(crate::wrappers::Wrapper::of).any(|it| it.applies_folders());
            if is_patch || (kustomizations.contains(folder.path()) && !is_root && !scope.files.contains(&file.real())) {
                self.unlisted.extend((want == Want::Named).then(|| file.clone()));
            } else {
                by_folder.entry(folder.path().into()).or_insert((folder, Vec::new())).1.push(file.clone());
            }
        }
        let plans = by_folder.into_values().flat_map(|(folder, files)| roots::manifests(folder, &files)).collect();
        if want == Want::Named {
            self.files.clear();
        }
        plans
    }

    /// Plans the charts that are no dependency of another.
    pub fn charts(&mut self, graph: &Graph, want: Want) -> Vec<Plan> {
        let scope = &self.context.checkout.scope;
        self.charts.retain(|chart| !graph.used.contains_key(&chart.real()));
        let planned = self.charts.par_iter().map(|it| (it, roots::chart(self.context, it)));
        let planned = planned.filter_map(|(chart, plans)| Some((chart, plans.first()?.inputs(), plans)));
        let wanted: Vec<_> = planned
            .filter(|(chart, inputs, _)| match want {
                Want::Roots => inputs.may_define && super::order::makes_roots(chart),
                Want::Named => scope.has(&chart.real()) || scope.names_a_file_of(inputs),
            })
            .collect();
        let dependencies: HashSet<PathBuf> =
            wanted.iter().flat_map(|(_, it, _)| it.charts.iter().skip(1)).map(Location::real).collect();
        let is_a_circle = wanted.iter().all(|(chart, ..)| dependencies.contains(&chart.real()));
        let is_top = |chart: &Location| is_a_circle || !dependencies.contains(&chart.real());
        wanted.iter().filter(|(chart, ..)| is_top(chart)).flat_map(|(_, _, plans)| plans.clone()).collect()
    }
}
