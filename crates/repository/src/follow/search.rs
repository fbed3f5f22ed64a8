//! Finds the roots of a repository that names none: first what applies other folders, then what nothing has used.

use std::collections::HashSet;
use std::path::PathBuf;

use super::graph::Graph;
use super::instances;
use super::order::{Candidate, Claims, ClusterFolders};
use super::unused::{Unused, Want};
use crate::plan::Plan;
use crate::{Context, helmfile};

pub struct Search<'a, 'b> {
    context: &'a Context<'a>,
    graph: &'b mut Graph<'a>,
    unused: &'b mut Unused<'a>,
    clusters: ClusterFolders,
    /// The names of the candidates that have had their turn.
    tried: HashSet<String>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(context: &'a Context<'a>, graph: &'b mut Graph<'a>, unused: &'b mut Unused<'a>) -> Self {
        Self { context, graph, unused, clusters: ClusterFolders::default(), tried: HashSet::new() }
    }

    pub fn run(mut self) {
        if !self.context.settings.no_render {
            self.add_helmfiles();
            let claims = Claims::of(self.context.checkout);
            // A release that does not render frees its bases, and those may be roots again.
            while self.add_controllers(&claims) || self.add(Unused::kustomizations) {}
        }
        self.add(Unused::manifests);
        self.add(Unused::charts);
    }

    fn add_helmfiles(&mut self) {
        for file in self.unused.helmfiles() {
            if !self.graph.used.contains_key(&file.real()) {
                let (plans, included) = helmfile::plans(self.context, &file, None);
                self.graph.used.extend(included.into_iter().map(|file| (file, true)));
                self.graph.add_roots(plans, false);
            }
        }
    }

    /// Follows the roots of Flux and Argo CD, one after another. Whether there was any.
    fn add_controllers(&mut self, claims: &Claims) -> bool {
        let takers = [Unused::kustomizations, Unused::manifests, Unused::charts];
        let plans = takers.map(|take| take(self.unused, self.graph, Want::Roots)).concat();
        let (count, used_before): (_, HashSet<PathBuf>) =
            (self.graph.nodes.len(), self.graph.used.keys().cloned().collect());
        let candidates = claims.candidates(self.context.checkout, plans);
        instances::places(self.context, &candidates).into_iter().for_each(|it| self.clusters.add_instance(it));
        for Candidate { mut plan, inputs, is_claimed, flux_root, .. } in candidates {
            // An earlier candidate may have turned out to apply this one.
            let is_applied = |path: PathBuf| self.graph.used.get(&path) == Some(&true) && !used_before.contains(&path);
            let own =
                inputs.kustomizations.first().and_then(|it| it.kustomization()).or(inputs.charts.first().cloned());
            plan.keep_files(|file| !is_applied(file.real()));
            let is_gone =
                own.is_some_and(|own| is_applied(own.real())) || plan.recipes.as_ref().is_ok_and(Vec::is_empty);
            if !is_gone && self.tried.insert(plan.name.clone()) {
                // What lies in a folder that something else applies may be switched off there, and lack that one's variables.
                plan.lacking.any_placeholder = is_claimed;
                self.clusters.assign(&mut plan, flux_root.as_ref());
                self.graph.add_roots(vec![plan], false);
                self.graph.follow_folders();
            }
        }
        self.graph.finish();
        self.graph.nodes.len() > count
    }

    /// Renders what `take` finds unused among the named paths. Whether there was any.
    fn add(&mut self, take: fn(&mut Unused<'a>, &Graph, Want) -> Vec<Plan>) -> bool {
        let mut plans = take(self.unused, self.graph, Want::Named);
        plans.iter_mut().for_each(|plan| self.clusters.assign(plan, None));
        let has_any = !plans.is_empty();
        self.graph.add_roots(plans, false);
        self.graph.finish();
        has_any
    }
}
