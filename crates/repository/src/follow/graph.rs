//! The releases found so far, and the way from each to those that its objects stand for.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use podfate_api::is_same_environment;
use podfate_manifests::{Object, Problem};
use rayon::prelude::*;

use crate::find::scope::Share;
use crate::inputs::Inputs;
use crate::plan::Plan;
use crate::release::SHARED;
use crate::since::{self, Candidate};
use crate::store::{Store, StoreView};
use crate::unjudged::{Cause, Result};
use crate::wrappers::Wrapper;
use crate::{Applied, Context, Kind};

const DEEPEST: usize = 32;
const MOST_RELEASES: usize = 20_000;

pub struct Node {
    pub plan: Plan,
    pub parent: Option<usize>,
    pub inputs: Inputs,
    pub share: Share,
    pub family: String,
    /// For a change: what tells whether it is touched.
    pub candidate: Option<Candidate>,
    /// Whether the change cannot touch it, nor what it defines.
    pub is_untouched: bool,
    /// What rendering gave. `None` while it is not rendered, and for good if nothing needs it.
    pub outcome: Option<Result<(Vec<Applied>, Vec<Problem>)>>,
}

/// An object of a rendered release that stands for other releases.
struct Waiting {
    wrapper: Wrapper,
    object: Object,
    parent: usize,
    is_selected: bool,
}

pub struct Graph<'a> {
    context: &'a Context<'a>,
    pub nodes: Vec<Node>,
    /// The files and charts that some release uses, each with whether an object stands for that release.
    pub used: HashMap<PathBuf, bool>,
    store: Store,
    unrendered: Vec<usize>,
    waiting: Vec<Waiting>,
    /// The objects that have been followed, by environment.
    followed: HashSet<(String, String)>,
    /// The Applications so far, by destination, name and spec. Several parents may lead to one.
    applications: HashSet<(String, String, String, bool)>,
}

impl<'a> Graph<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let (nodes, used, store, unrendered, waiting, followed, applications) = Default::default();
        Self { context, nodes, used, store, unrendered, waiting, followed, applications }
    }

    /// Adds releases that no object stands for. `is_named` if the paths stand for them whatever their files.
    pub fn add_roots(&mut self, plans: Vec<Plan>, is_named: bool) {
        let inputs: Vec<Inputs> = plans.par_iter().map(Plan::inputs).collect();
        plans.into_iter().zip(inputs).for_each(|(plan, inputs)| self.add(plan, inputs, None, is_named));
    }

    fn add(&mut self, plan: Plan, inputs: Inputs, parent: Option<usize>, is_named: bool) {
        let checkout = self.context.checkout;
        let is_defined = parent.is_some() || plan.kind == Kind::Helmfile;
        for path in inputs.files().cloned().chain(inputs.charts.iter().map(|it| it.real())) {
            *self.used.entry(path).or_default() |= is_defined;
        }
        self.used.extend(
            plan.refers_to
                .iter()
                .filter_map(|it| Some((std::fs::canonicalize(it).ok()?, false)))
                .filter(|(it, _)| !self.used.contains_key(it))
                .collect::<Vec<_>>(),
        );
        if is_defined && checkout.excluded.has_named(&plan.excluded_by) {
            return;
        }
        let is_named = is_named || plan.refers_to.iter().any(|file| checkout.scope.has_named(file));
        let share = if is_named { Share::All } else { checkout.scope.share_of(&inputs) };
        // Where no environment holds them together, what one root applies stays together.
        let family = match parent.map(|parent| &self.nodes[parent]) {
            Some(parent) if plan.environment == SHARED => parent.family.clone(),
            None if !is_defined => plan.name.clone(),
            _ => self.nodes.len().to_string(),
        };
        let mut candidate = self.context.focus.map(|_| since::candidate(&plan, &inputs, &checkout.root));
        let is_untouched = self.context.focus.zip(candidate.as_mut()).is_some_and(|(focus, candidate)| {
            if inputs.may_define && focus.leads_to_files(candidate) {
                return false;
            }
            focus.add_named_charts(candidate, if inputs.may_define { &checkout.found.charts } else { &[] });
            !focus.wants(candidate)
        });
        self.unrendered.extend((!is_untouched).then_some(self.nodes.len()));
        self.nodes.push(Node { plan, parent, inputs, share, family, candidate, is_untouched, outcome: None });
    }

    pub fn is_selected(&self, node: &Node) -> bool {
        let only = self.context.settings.environment.as_ref();
        node.share != Share::None && only.is_none_or(|only| is_same_environment(only, &node.plan.environment))
    }

    /// Follows what applies folders, so that it is known which of those are used. Other rendering waits.
    pub fn follow_folders(&mut self) {
        while self.render(false) || self.follow(Wrapper::applies_folders) {}
    }

    /// Follows and renders everything.
    pub fn finish(&mut self) {
        while self.render(false) || self.follow(|_| true) || self.render(true) {}
    }

    /// Renders on all cores what may lead further, or `all` that is needed. Whether there was any.
    fn render(&mut self, all: bool) -> bool {
        let is_due = |node: &Node| {
            // What a Flux Kustomization applies, other releases look up.
            let leads_further = node.inputs.may_define || node.plan.kind == Kind::Object("Kustomization".into());
            leads_further || (all && (self.is_selected(node) || self.context.settings.complete))
        };
        let (mut due, later): (Vec<usize>, _) = self.unrendered.iter().partition(|index| is_due(&self.nodes[**index]));
        // The largest go first, or one of them would be left to run alone at the end.
        due.sort_by_key(|index| std::cmp::Reverse(self.nodes[*index].inputs.resources.len()));
        let mut outcomes: Vec<_> = due
            .iter()
            .par_bridge()
            .map(|index| (*index, crate::render::objects(&self.nodes[*index].plan, self.context)))
            .collect();
        outcomes.sort_by_key(|(index, _)| *index);
        self.unrendered = later;
        outcomes.into_iter().for_each(|(index, outcome)| self.record(index, outcome));
        !due.is_empty()
    }

    fn record(&mut self, index: usize, mut outcome: Result<(Vec<Applied>, Vec<Problem>)>) {
        let (node, scope) = (&mut self.nodes[index], &self.context.checkout.scope);
        for applied in outcome.iter_mut().flat_map(|(objects, _)| objects) {
            let object = &applied.object;
            applied.is_selected =
                node.share == Share::All || (node.share == Share::Some && scope.has_named(object.file()));
            self.store.add(&node.plan.environment, &node.family, object);
            let wrapper = Wrapper::of(object).filter(|_| !self.context.settings.no_render);
            let family = if node.plan.environment == SHARED { &node.family } else { &node.plan.environment };
            if let Some(wrapper) =
                wrapper.filter(|_| self.followed.insert((family.clone(), object.value().to_string())))
            {
                node.plan.lacking.texts.extend(applied.delivery.unresolved.iter().flat_map(|it| it.texts.clone()));
                self.waiting.push(Waiting {
                    wrapper,
                    object: object.clone(),
                    parent: index,
                    is_selected: applied.is_selected,
                });
            }
        }
        if let Err(error) = &mut outcome {
            let names_a_placeholder =
                error.detail.contains("${") || (error.cause != Cause::Broken && error.detail.contains("{{"));
            if names_a_placeholder && matches!(error.cause, Cause::Broken | Cause::NotFetched | Cause::FetchFailed) {
                error.cause = Cause::NeedsInput;
            }
            error.detail = node.plan.secrets.hide(&error.detail).into();
        }
        node.outcome = Some(outcome);
    }

    /// Follows the earliest kind of what waits and is `wanted`. Whether there was any.
    fn follow(&mut self, wanted: impl Fn(Wrapper) -> bool) -> bool {
        let Some(kind) = self.waiting.iter().map(|it| it.wrapper).filter(|it| wanted(*it)).min() else { return false };
        let due: Vec<Waiting> = self.waiting.extract_if(.., |it| it.wrapper == kind).collect();
        let plan = |waiting: &Waiting| {
            let parent = &self.nodes[waiting.parent];
            let view = StoreView {
                context: self.context,
                store: &self.store,
                environment: &parent.plan.environment,
                family: &parent.family,
            };
            let plans = super::wrapped::plans(kind, view, &waiting.object, &parent.plan);
            plans.into_iter().map(|plan| (plan.inputs(), plan)).collect::<Vec<_>>()
        };
        let planned: Vec<_> = due.par_iter().map(plan).collect();
        // Those that lack the fewest variables go first, since they may apply the others'.
        let missing = |plans: &[(Inputs, Plan)]| {
            plans.iter().filter_map(|(_, it)| Some(it.variables.as_ref()?.missing)).sum::<usize>()
        };
        let fewest = planned.iter().map(|plans| missing(plans)).min();
        for (waiting, plans) in due.into_iter().zip(planned) {
            if Some(missing(&plans)) != fewest {
                self.waiting.push(waiting);
                continue;
            }
            for (inputs, mut plan) in plans {
                let above: Vec<&Node> =
                    std::iter::successors(Some(&self.nodes[waiting.parent]), |it| Some(&self.nodes[it.parent?]))
                        .collect();
                let is_same = |it: &&Node| {
                    (&it.plan.kind, &it.plan.name, &it.plan.file, it.plan.line)
                        == (&plan.kind, &plan.name, &plan.file, plan.line)
                };
                let is_repeated = kind == Wrapper::Application && {
                    let spec = waiting.object.value()["spec"].to_string();
                    !self.applications.insert((plan.environment.clone(), plan.name.clone(), spec, waiting.is_selected))
                };
                if is_repeated || above.iter().any(is_same) {
                    continue;
                }
                if above.len() > DEEPEST || self.nodes.len() > MOST_RELEASES {
                    let limits =
                        format!("releases are nested deeper than {DEEPEST}, or there are more than {MOST_RELEASES}");
                    plan.recipes = Err(Cause::Broken.because(limits));
                }
                self.add(plan, inputs, Some(waiting.parent), waiting.is_selected);
            }
        }
        true
    }
}
