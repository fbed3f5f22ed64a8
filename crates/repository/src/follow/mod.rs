//! From what a walk found to releases: first the roots and all that they apply, then whatever none of them uses.

mod graph;
mod instances;
mod order;
mod remarks;
mod roots;
mod search;
mod unused;
mod wrapped;

use std::collections::HashMap;
use std::path::Path;

use podfate_manifests::Problem;

use self::graph::{Graph, Node};
use self::search::Search;
use self::unused::Unused;
use crate::find::scope::Share;
use crate::plan::Plan;
use crate::release::SHARED;
use crate::{Context, Deployed, Kind, Release};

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
        Search::new(context, &mut graph, &mut unused).run();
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
    tell_apart(&mut graph.nodes);
    let mut releases = Vec::new();
    for (mut node, is_selected) in graph.nodes.into_iter().zip(kept) {
        deployed.candidates.extend(node.candidate.clone());
        if let Some(candidate) = node.candidate.take().filter(|_| node.is_untouched) {
            deployed.untouched.push((is_selected.filter(|it| *it).map(|_| node.plan.name), candidate));
            continue;
        }
        releases.extend(is_selected.map(|is_selected| release(node, is_selected, &mut deployed.problems)));
    }
    releases.sort_by(|a, b| {
        (&a.environment, &a.kind, Path::new(&a.file)).cmp(&(&b.environment, &b.kind, Path::new(&b.file)))
    });
    deployed.releases.append(&mut releases);
}

/// Adds to a name that several releases of one environment have: the overlay or folder that each stems from, or its namespace.
fn tell_apart(nodes: &mut [Node]) {
    let key = |plan: &Plan| (plan.environment.clone(), plan.kind.clone(), plan.name.clone());
    let mut counts = HashMap::new();
    nodes.iter().for_each(|node| *counts.entry(key(&node.plan)).or_insert(0) += 1);
    for Node { plan, family, parent, .. } in nodes.iter_mut().filter(|node| counts[&key(&node.plan)] > 1) {
        let own = if plan.environment == SHARED && parent.is_some() { Some(&*family) } else { plan.namespace.as_ref() };
        if let Some(own) = own {
            plan.name = format!("{} ({own})", plan.name);
        }
    }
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
    checkout.scope.has(&start.real()) || graph.nodes.iter().any(|node| node.share != Share::None)
}

/// The problems of named files that no release uses. Those have to be manifests, unless they are excluded.
fn unreadable_named_files(context: &Context, graph: &Graph) -> Vec<Problem> {
    let checkout = context.checkout;
    let is_free = |real: &&std::path::PathBuf| {
        !real.ancestors().any(|it| graph.used.contains_key(it)) && !checkout.excluded.has(real, false)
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
