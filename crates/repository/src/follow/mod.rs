//! From what a walk found to releases: first the roots and all that they apply, then whatever none of them uses.

mod graph;
mod order;
mod remarks;
mod roots;
mod unused;

use std::collections::HashSet;
use std::path::Path;

use podfate_manifests::Problem;

use self::graph::{Graph, Node};
use self::order::{Claims, FluxRoots};
use self::unused::{Unused, Want};
use crate::plan::Plan;
use crate::{Context, Deployed, Kind, Release, helmfile};

/// Adds the releases of one checkout.
pub fn all(context: &Context, deployed: &mut Deployed) {
    let (checkout, mut graph) = (context.checkout, Graph::new(context));
    checkout.read_ahead();
    deployed.problems.extend(checkout.found.problems.iter().cloned());
    graph.add_roots(checkout.named_charts.iter().flat_map(|chart| roots::chart(context, chart)).collect(), true);
    let has_listed = add_listed(context, &mut graph);
    graph.finish();
    if !has_listed {
        let mut unused = Unused::new(context);
        discover(context, &mut graph, &mut unused);
        deployed.remarks.extend(remarks::all(context, &graph, &unused));
    }
    deployed.problems.extend(unreadable_named_files(context, &graph));

    // A root that applies itself is judged as it applies itself.
    let is_applied = |node: &Node| {
        let mut files = node.inputs.resources.iter().peekable();
        node.parent.is_none()
            && node.plan.kind < Kind::Helmfile
            && files.peek().is_some()
            && node.inputs.may_define
            && files.all(|it| graph.used[it])
    };
    let kept: Vec<Option<bool>> =
        graph.nodes.iter().map(|node| (!is_applied(node)).then(|| graph.is_selected(node))).collect();
    let mut releases = Vec::new();
    for (node, is_selected) in graph.nodes.into_iter().zip(kept) {
        releases.extend(is_selected.map(|is_selected| release(node, is_selected, &mut deployed.problems)));
    }
    releases.sort_by(|a, b| {
        (&a.environment, &a.kind, Path::new(&a.file)).cmp(&(&b.environment, &b.kind, Path::new(&b.file)))
    });
    deployed.releases.append(&mut releases);
}

/// Whether the configuration names the roots, and the paths stand for some of them.
fn add_listed(context: &Context, graph: &mut Graph) -> bool {
    let (settings, checkout) = (context.settings, context.checkout);
    let start = Path::new(".").join(&settings.layout_folder).canonicalize().ok().and_then(|it| checkout.at(&it));
    let Some(listed) =
        settings.layout.releases.as_ref().filter(|_| !settings.no_render && checkout.named_charts.is_empty())
    else {
        return false;
    };
    let Some(start) = start.or_else(|| checkout.scope.is_whole.then(|| checkout.root.clone())) else { return false };
    graph.add_roots(listed.iter().flat_map(|it| roots::listed(context, &start, it)).collect(), false);
    graph.finish();
    checkout.scope.has(&start.real()) || graph.nodes.iter().any(|node| node.share != crate::find::scope::Share::None)
}

fn discover(context: &Context, graph: &mut Graph, unused: &mut Unused) {
    let (checkout, renders) = (context.checkout, !context.settings.no_render);
    for file in unused.helmfiles().iter().filter(|_| renders) {
        if !graph.used.contains_key(&file.real()) {
            let (plans, included) = helmfile::plans(context, file, None);
            graph.used.extend(included.into_iter().map(|file| (file, true)));
            // Any other file beside a helmfile may be the values of one of its environments.
            let is_named = checkout
                .scope
                .files
                .iter()
                .any(|it| it.starts_with(file.parent().real()) && !graph.used.contains_key(it))
                && plans.iter().all(|plan| !checkout.scope.names_a_file_of(&plan.inputs()))
                && checkout.scope.files.iter().filter_map(|it| checkout.at(it)?.file().ok()).any(|it| {
                    file.file().is_ok_and(|own| own.text().contains("environments:"))
                        && !crate::find::files::holds_objects(&it)
                });
            graph.add_roots(plans, is_named);
        }
    }
    let (claims, mut flux_roots, mut tried) = (Claims::of(checkout), FluxRoots::default(), HashSet::new());
    loop {
        let count = graph.nodes.len();
        let plans = [
            unused.kustomizations(graph, Want::Roots),
            unused.manifests(graph, Want::Roots),
            unused.charts(graph, Want::Roots),
        ]
        .concat();
        let used_before: HashSet<_> = graph.used.keys().cloned().collect();
        for mut candidate in
            claims.candidates(checkout, plans).into_iter().filter(|it| renders && tried.insert(it.plan.name.clone()))
        {
            let own = candidate.inputs.kustomizations.first().and_then(|it| it.kustomization()).or(candidate
                .inputs
                .charts
                .first()
                .cloned());
            let is_used =
                |path: &std::path::PathBuf| graph.used.get(path) == Some(&true) && !used_before.contains(path);
            match own {
                Some(own) if is_used(&own.real()) => continue,
                Some(_) => {}
                None => candidate.plan.keep_files(|file| !is_used(&file.real())),
            }
            if candidate.plan.recipes.as_ref().is_ok_and(Vec::is_empty) {
                continue;
            }
            // What lies in a folder that something else applies may be switched off there, and lack that one's variables.
            candidate.plan.lacking.any_placeholder = candidate.is_claimed;
            flux_roots.assign(&mut candidate.plan, candidate.flux_root.as_ref());
            graph.add_roots(vec![candidate.plan], false);
            graph.follow_folders();
        }
        graph.finish();
        let mut add = |graph: &mut Graph, mut plans: Vec<Plan>| {
            plans.iter_mut().for_each(|plan| flux_roots.assign(plan, None));
            graph.add_roots(plans, false);
            graph.finish();
        };
        if graph.nodes.len() == count {
            let plans = unused.kustomizations(graph, Want::Named);
            add(graph, plans);
        }
        if graph.nodes.len() == count {
            let plans = unused.manifests(graph, Want::Named);
            add(graph, plans);
            let plans = unused.charts(graph, Want::Named);
            return add(graph, plans);
        }
    }
}

/// A named file that no release uses has to be manifests, unless it is excluded.
fn unreadable_named_files(context: &Context, graph: &Graph) -> Vec<Problem> {
    let checkout = context.checkout;
    let is_free = |real: &&std::path::PathBuf| {
        !real.ancestors().any(|it| graph.used.contains_key(it))
            && !checkout.excluded.has(real, false)
            && !graph.nodes.iter().any(|it| it.plan.kind == Kind::Helmfile && graph.is_selected(it))
    };
    let mut files: Vec<_> = checkout.scope.files.iter().filter(is_free).filter_map(|real| checkout.at(real)).collect();
    files.sort_by_key(|file| file.real());
    files.iter().flat_map(|file| podfate_manifests::read_paths([file.shown()]).require_kinds().problems).collect()
}

fn release(Node { plan, family, outcome, .. }: Node, is_selected: bool, problems: &mut Vec<Problem>) -> Release {
    let (mut objects, unjudged) = match outcome {
        Some(Ok((objects, unreadable))) => {
            problems.extend(unreadable.into_iter().filter(|_| is_selected));
            (objects, None)
        }
        Some(Err(unjudged)) => (Vec::new(), Some(unjudged)),
        None => (Vec::new(), None),
    };
    objects.iter_mut().for_each(|applied| applied.is_selected &= is_selected);
    let Plan { name, kind, environment, file, line, excluded_by, secrets, .. } = plan;
    let exclude = excluded_by.trim_start_matches("./").into();
    Release { name, environment, kind, file, line, is_selected, unjudged, exclude, objects, secrets, family }
}
