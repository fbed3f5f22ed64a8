//! Which objects each workload is judged beside: those of its environment, but for rivals and for what comes later.

use alloc::rc::Rc;
use core::cell::RefCell;

use podfate_api::{Batch, Cluster, DEFAULT_ENVIRONMENT, Head, Order, Plan, Release, is_same_environment};

use super::outline::{Object, Outline, has_nodes, kinds_of};
use super::rivals::{self, Sides};
use super::rows::Rows;
use crate::base::prelude::*;
use crate::cluster::policies::given;
use crate::cluster::{ContextKind, context_kinds};
use crate::engine::options::Options;
use crate::model::kinds::group_of;

/// Some objects, and those that they are applied with.
struct Round<'a> {
    environment: &'a str,
    judged: Vec<&'a Object<'a>>,
    /// What all rivals are applied with. It stands before the `context`.
    base: Option<Rc<Base<'a>>>,
    context: Vec<&'a Object<'a>>,
    /// Whether something says that the releases meet: an environment, or that there is only one.
    is_one_whole: bool,
    /// What was deployed in their place before a change.
    earlier: Vec<&'a Object<'a>>,
}

/// The objects of an environment that have no rival. Each rival's batch extends one batch of them.
struct Base<'a> {
    objects: Vec<&'a Object<'a>>,
    kinds: BTreeSet<&'a str>,
    /// The indices of its batches, by their cluster and by what they load.
    batches: RefCell<BTreeMap<(usize, [bool; 3]), usize>>,
}

/// With fewer rivals, a batch of their base would cost more than it saves.
const FEWEST_FOR_A_BASE: usize = 4;

struct Planner<'a> {
    /// The kinds that make pods.
    workload_kinds: BTreeSet<&'a str>,
    is_complete: bool,
    /// The releases before a change.
    earlier: Option<&'a [Outline<'a>]>,
    plan: Plan,
}

/// Without `clusters`, there is one with a stock node.
pub(crate) fn plan(clusters: &[Cluster], releases: &[Release], earlier: Option<&[Release]>, options: &Options) -> Plan {
    let (outlines, earlier) = (Outline::all(releases), earlier.map(Outline::all));
    let (workload_kinds, is_complete) = (options.workload_kinds(), options.assumptions.complete);
    let mut planner = Planner { workload_kinds, is_complete, earlier: earlier.as_deref(), plan: Plan::default() };

    let mut general =
        Vec::from_iter(clusters.iter().enumerate().filter(|(_, it)| !it.is_for_environment).map(|it| it.0));
    if general.is_empty() {
        general.push(clusters.len());
    }
    let applied = Vec::from_iter(general.into_iter().map(|cluster| (cluster, environments(&outlines, cluster))));
    let needs = applied.iter().flat_map(|(_, environments)| environments).flat_map(|members| planner.needs(members));
    let needs = Vec::from_iter(BTreeSet::from_iter(needs));
    if !needs.is_empty() {
        return Plan { needs, ..Plan::default() };
    }

    let mut rows = Rows::default();
    for (number, (general, environments)) in applied.iter().enumerate() {
        let mut parts: BTreeMap<Option<usize>, Vec<Round>> = BTreeMap::new();
        for round in environments.iter().flat_map(|members| planner.rounds(members, *general)) {
            // An environment that has a cluster of its own is judged there, and once.
            let own = own_cluster(clusters, round.environment);
            if own.is_none() || number == 0 {
                parts.entry(own).or_default().push(round);
            }
        }
        rows.add(&outlines, parts.values().flatten().flat_map(|round| &round.judged).copied().collect());
        if parts.is_empty() && number == 0 {
            planner.plan.batches.push(Batch {
                cluster: *general,
                earlier: planner.earlier.map(|_| Vec::new()),
                ..Batch::default()
            });
        }
        for (own, rounds) in parts {
            planner.add_batches(own.unwrap_or(*general), clusters, &rounds, &rows);
        }
    }
    planner.plan
}

/// The releases that are rendered for a cluster, by environment.
fn environments<'a>(outlines: &'a [Outline<'a>], cluster: usize) -> Vec<Vec<&'a Outline<'a>>> {
    let mut environments: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for release in outlines.iter().filter(|release| release.given.cluster.is_none_or(|its| its == cluster)) {
        environments.entry(release.environment).or_default().push(release);
    }
    environments.into_values().collect()
}

/// The cluster that takes only this environment. Of several, the one with the longest name.
fn own_cluster(clusters: &[Cluster], environment: &str) -> Option<usize> {
    let is_its =
        |(_, it): &(usize, &Cluster)| it.is_for_environment && is_same_environment(it.name.text(), environment);
    clusters.iter().enumerate().filter(is_its).max_by_key(|(_, it)| it.name.text().len()).map(|(index, _)| index)
}

impl<'a> Planner<'a> {
    /// The objects of one environment that must be read, and that were given only by their heads.
    fn needs(&self, members: &[&'a Outline<'a>]) -> Vec<(usize, usize)> {
        let contested = rivals::contested(members).into_iter().flatten().map(|(_, object)| object);
        let early = members.iter().flat_map(|release| self.early_workloads(release));
        contested.chain(early).filter(|object| object.text.is_none()).map(|object| object.at).collect()
    }

    /// The release's workloads that something else of it comes after.
    fn early_workloads(&self, release: &'a Outline<'a>) -> impl Iterator<Item = &'a Object<'a>> {
        let last = release.objects.iter().map(|object| object.order).max();
        let is_early = move |it: &&Object| Some(it.order) < last && self.workload_kinds.contains(it.head.kind.as_str());
        release.objects.iter().filter(is_early).filter(|object| object.is_judged)
    }

    /// Under `complete`, what no release holds is missing. Releases without a rival then see some of the rivals too.
    fn rounds(&mut self, members: &[&'a Outline<'a>], cluster: usize) -> Vec<Round<'a>> {
        let Sides { common, apart } = rivals::sides(members);
        let (mut seen_by_common, mut known) = (common.clone(), BTreeSet::new());
        for side in apart.iter().filter(|_| self.is_complete) {
            let own = Vec::from_iter(side.iter().flat_map(|release| &release.objects).map(Object::identity));
            if own.iter().all(|identity| !known.contains(identity)) {
                known.extend(own);
                seen_by_common.extend(side);
            }
        }
        let all_earlier = self.earlier.unwrap_or_default();
        let earlier = |seen: &[&Outline]| predecessors(all_earlier, cluster, members, seen);
        let mut rounds = self.rounds_of(&common, None, &seen_by_common, &earlier(&seen_by_common));
        let base = (apart.len() >= FEWEST_FOR_A_BASE && !common.is_empty() && self.earlier.is_none()).then(|| {
            let objects = Vec::from_iter(common.iter().flat_map(|release| &release.objects));
            let kinds = objects.iter().map(|object| object.head.kind.as_str()).collect();
            Rc::new(Base { objects, kinds, batches: RefCell::default() })
        });
        for side in &apart {
            let seen = if base.is_some() { side.clone() } else { [common.as_slice(), side].concat() };
            rounds.extend(self.rounds_of(side, base.as_ref(), &seen, &earlier(&seen)));
            let judged = side.iter().filter(|release| release.objects.iter().any(|object| object.is_judged));
            self.plan.rivals.extend(judged.map(|release| release.given.name.clone()));
        }
        rounds
    }

    /// One round for `members` beside `seen`, and one more for each hook or wave that must do without some of its release.
    fn rounds_of(
        &self,
        members: &[&'a Outline<'a>],
        base: Option<&Rc<Base<'a>>>,
        seen: &[&'a Outline<'a>],
        earlier: &[&'a Outline<'a>],
    ) -> Vec<Round<'a>> {
        let mut judged = BTreeMap::<Option<(usize, Order)>, Vec<_>>::new();
        for release in members {
            let misses_some = |workload: &&Object| release.objects.iter().any(|later| bears_on(later, workload));
            let early = BTreeSet::from_iter(self.early_workloads(release).filter(misses_some).map(|it| it.at));
            for object in release.objects.iter().filter(|object| object.is_judged) {
                judged
                    .entry(early.contains(&object.at).then_some((release.index, object.order)))
                    .or_default()
                    .push(object);
            }
        }
        let round = |(early, judged): (Option<(usize, Order)>, _)| {
            let exists =
                |it: &&Object| early.is_none_or(|(release, order)| it.at.0 != release || !comes_after(it, order));
            let (context, later): (Vec<_>, Vec<_>) = seen.iter().flat_map(|release| &release.objects).partition(exists);
            // What comes later is not thereby removed.
            let later = BTreeSet::from_iter(later.into_iter().map(Object::identity));
            let earlier =
                earlier.iter().flat_map(|release| &release.objects).filter(|it| !later.contains(&it.identity()));
            let environment = members.first().map_or("", |release| release.environment);
            let is_one_whole = environment != DEFAULT_ENVIRONMENT || (seen.len() == 1 && base.is_none());
            Round { environment, judged, base: base.cloned(), context, is_one_whole, earlier: earlier.collect() }
        };
        judged.into_iter().map(round).collect()
    }

    /// A fleet gets only the kinds that bear on other objects' pods. Workloads do so under a quota, and on known nodes.
    fn add_batches(&mut self, index: usize, clusters: &[Cluster], rounds: &[Round], rows: &Rows) {
        let (quota, context_kinds) = (ContextKind::ResourceQuota.name(), context_kinds());
        let of_cluster = clusters.get(index).map(kinds_of).unwrap_or_default();
        let wants_workloads = self.is_complete || self.earlier.is_some() || has_nodes(&of_cluster);
        for Round { judged, base, context, is_one_whole, earlier, .. } in rounds {
            let has = |kind: &str| {
                of_cluster.contains(kind)
                    || base.as_ref().is_some_and(|base| base.kinds.contains(kind))
                    || context.iter().any(|object| object.head.kind == kind)
            };
            // An admission policy's params may be of any kind.
            let (with_workloads, with_params) =
                (wants_workloads || has(quota), given::TAKE_PARAMS.into_iter().any(has));
            let is_loaded = |Head { api_version, kind, .. }: &Head| {
                context_kinds.contains(kind.as_str())
                    || group_of(api_version) == given::CONSTRAINTS
                    || if self.workload_kinds.contains(kind.as_str()) { with_workloads } else { with_params }
                    || (*is_one_whole && kind == "DaemonSet")
            };
            let loaded = |all: &[&Object]| all.iter().filter(|it| is_loaded(&it.head)).map(|it| it.at).collect();
            let extends = base.as_deref().map(|Base { objects, batches, .. }| {
                let key = (index, [with_workloads, with_params, *is_one_whole]);
                *batches.borrow_mut().entry(key).or_insert_with(|| {
                    self.plan.batches.push(Batch { cluster: index, context: loaded(objects), ..Batch::default() });
                    self.plan.batches.len() - 1
                })
            });
            let context = loaded(context);
            let earlier = self.earlier.map(|_| {
                earlier.iter().filter(|it| it.head.kind != "CustomResourceDefinition").map(|object| object.at).collect()
            });
            let judged = judged.iter().map(|object| rows.position(object)).collect();
            self.plan.batches.push(Batch { cluster: index, extends, context, earlier, judged });
        }
    }
}

/// The `earlier` releases of the environment of `members`, but the predecessors of the rivals that are not `seen`.
///
/// Those that no longer exist come first, so that a release's own objects override theirs.
fn predecessors<'a>(
    earlier: &'a [Outline<'a>],
    cluster: usize,
    members: &[&Outline],
    seen: &[&Outline],
) -> Vec<&'a Outline<'a>> {
    let is_there = |it: &&Outline| {
        members.first().is_some_and(|first| first.environment == it.environment)
            && it.given.cluster.is_none_or(|its| its == cluster)
    };
    let mut found = Vec::from_iter(earlier.iter().filter(is_there));
    if !found.is_empty() {
        let [members, seen] = [members, seen].map(|all| BTreeSet::from_iter(all.iter().map(|it| &it.given.name)));
        found.retain(|it| seen.contains(&it.given.name) || !members.contains(&it.given.name));
        found.sort_by_key(|it| members.contains(&it.given.name));
    }
    found
}

/// A namespace never does: Helm needs it before any hook, and Argo CD moves it before whatever goes into it.
fn comes_after(object: &Object, order: Order) -> bool {
    object.order > order && object.head.kind != ContextKind::Namespace.name()
}

/// Whether `later` comes after a workload, and would matter to it if it did not.
fn bears_on(later: &Object, workload: &Object) -> bool {
    let is_policy = matches!(later.head.kind.as_str(), "LimitRange" | "ResourceQuota");
    let is_named = |name: &String| workload.text.unwrap_or_default().contains(&format!("\"{name}\""));
    comes_after(later, workload.order) && (is_policy || later.head.name.as_ref().is_some_and(is_named))
}
