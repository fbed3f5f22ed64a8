//! Which objects each workload is judged beside: those of its environment, but for rivals and for what comes later.

use podfate_api::{Batch, Cluster, Order, Plan, Position, is_same_environment};

use super::outline::{Object, Outline, head_of};
use super::rivals::{self, Sides};
use crate::base::prelude::*;
use crate::cluster::{ContextKind, context_kinds};
use crate::engine::options::Options;
use crate::engine::peers;
use crate::model::kinds::KINDS;
use crate::model::operators;

/// Some objects, and those that they are applied with.
struct Round<'a> {
    environment: &'a str,
    judged: Vec<&'a Object<'a>>,
    context: Vec<&'a Object<'a>>,
}

struct Planner<'a> {
    /// The kinds that make pods.
    workload_kinds: BTreeSet<&'a str>,
    is_complete: bool,
    plan: Plan,
}

/// Without `clusters`, there is one with a stock node.
pub(crate) fn plan(clusters: &[Cluster], releases: &[podfate_api::Release], options: &Options) -> Plan {
    let outlines = Vec::from_iter(releases.iter().enumerate().map(|(index, release)| Outline::new(index, release)));
    let built_in = KINDS.iter().map(|kind| kind.name).chain(operators::TEMPLATED.iter().map(|(_, kind, ..)| *kind));
    let workload_kinds = built_in.chain(options.custom_kinds.iter().map(|custom| custom.kind.as_str())).collect();
    let mut planner = Planner { workload_kinds, is_complete: options.assumptions.complete, plan: Plan::default() };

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
        for round in environments.iter().flat_map(|members| planner.rounds(members)) {
            // An environment that has a cluster of its own is judged there, and once.
            let own = own_cluster(clusters, round.environment);
            if own.is_none() || number == 0 {
                parts.entry(own).or_default().push(round);
            }
        }
        rows.add(&outlines, parts.values().flatten().flat_map(|round| &round.judged).copied().collect());
        if parts.is_empty() && number == 0 {
            planner.plan.batches.push(Batch { cluster: *general, context: Vec::new(), judged: Vec::new() });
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

impl Planner<'_> {
    /// The objects of one environment that must be read, and that were given only by their heads.
    fn needs<'a>(&self, members: &[&'a Outline<'a>]) -> Vec<(usize, usize)> {
        let contested = rivals::contested(members).into_iter().flatten().map(|(_, object)| object);
        let early = members.iter().flat_map(|release| self.early_workloads(release));
        contested.chain(early).filter(|object| object.text.is_none()).map(|object| object.at).collect()
    }

    /// The release's workloads that something else of it comes after.
    fn early_workloads<'a>(&self, release: &'a Outline<'a>) -> impl Iterator<Item = &'a Object<'a>> {
        let last = release.objects.iter().map(|object| object.order).max();
        let is_early = move |it: &&Object| Some(it.order) < last && self.workload_kinds.contains(it.head.kind.as_str());
        release.objects.iter().filter(is_early).filter(|object| object.is_judged)
    }

    /// Under `complete`, what no release holds is missing. Releases without a rival then see some of the rivals too.
    fn rounds<'a>(&mut self, members: &[&'a Outline<'a>]) -> Vec<Round<'a>> {
        let Sides { common, apart } = rivals::sides(members);
        let (mut seen_by_common, mut known) = (common.clone(), BTreeSet::new());
        for side in apart.iter().filter(|_| self.is_complete) {
            let own = Vec::from_iter(side.iter().flat_map(|release| &release.objects).map(Object::identity));
            if own.iter().all(|identity| !known.contains(identity)) {
                known.extend(own);
                seen_by_common.extend(side);
            }
        }
        let mut rounds = self.rounds_of(&common, &seen_by_common);
        for side in &apart {
            rounds.extend(self.rounds_of(side, &[common.as_slice(), side].concat()));
            let judged = side.iter().filter(|release| release.objects.iter().any(|object| object.is_judged));
            self.plan.rivals.extend(judged.map(|release| release.given.name.clone()));
        }
        rounds
    }

    /// One round for `members` beside `seen`, and one more for each hook or wave that must do without some of its release.
    fn rounds_of<'a>(&self, members: &[&'a Outline<'a>], seen: &[&'a Outline<'a>]) -> Vec<Round<'a>> {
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
            let exists = |it: &&Object| early.is_none_or(|(release, order)| it.at.0 != release || it.order <= order);
            let context = seen.iter().flat_map(|release| &release.objects).filter(exists).collect();
            Round { environment: members.first().map_or("", |release| release.environment), judged, context }
        };
        judged.into_iter().map(round).collect()
    }

    /// A fleet gets only the kinds that bear on other objects' pods. With a quota, that includes the workloads.
    fn add_batches(&mut self, index: usize, clusters: &[Cluster], rounds: &[Round], rows: &Rows) {
        let (quota, context_kinds) = (ContextKind::ResourceQuota.name(), context_kinds());
        let cluster_has_quotas = clusters.get(index).is_some_and(|cluster| match &cluster.kinds {
            Some(kinds) => kinds.contains(quota),
            None => cluster.objects.iter().any(|object| head_of(object).kind == quota),
        });
        for Round { judged, context, .. } in rounds {
            let has_quotas = cluster_has_quotas || context.iter().any(|object| object.head.kind == quota);
            let with_workloads = peers::are_needed(has_quotas, self.is_complete);
            let is_loaded =
                |kind| context_kinds.contains(kind) || (with_workloads && self.workload_kinds.contains(kind));
            let context = context.iter().filter(|it| is_loaded(it.head.kind.as_str())).map(|it| it.at).collect();
            let judged = judged.iter().map(|object| rows.position(object)).collect();
            self.plan.batches.push(Batch { cluster: index, context, judged });
        }
    }
}

/// Whether `later` comes after a workload, and would matter to it if it did not.
fn bears_on(later: &Object, workload: &Object) -> bool {
    let is_policy = matches!(later.head.kind.as_str(), "LimitRange" | "ResourceQuota" | "Namespace");
    let is_named = |name: &String| workload.text.unwrap_or_default().contains(&format!("\"{name}\""));
    later.order > workload.order && (is_policy || later.head.name.as_ref().is_some_and(is_named))
}

/// Each object's row in the report. A chart may make an object for one cluster that it does not for another.
#[derive(Default)]
struct Rows {
    count: usize,
    by_place: BTreeMap<(usize, usize), usize>,
    /// For releases that are rendered for one cluster: by what names the release and the object, and its occurrence.
    by_name: BTreeMap<(String, usize), usize>,
}

impl Rows {
    /// Numbers the objects that are judged for one cluster.
    fn add(&mut self, outlines: &[Outline], mut judged: Vec<&Object>) {
        judged.sort_by_key(|object| object.at);
        judged.retain(|object| !self.by_place.contains_key(&object.at));
        let mut occurrences: BTreeMap<String, usize> = BTreeMap::new();
        for object in judged {
            let row = match outlines.get(object.at.0).filter(|release| release.given.cluster.is_some()) {
                Some(Outline { environment, given, .. }) => {
                    let name = format!("{:?}", (environment, &given.name, &given.origin, object.identity()));
                    let occurrence = *occurrences.entry(name.clone()).and_modify(|count| *count += 1).or_default();
                    *self.by_name.entry((name, occurrence)).or_insert(self.count)
                }
                None => self.count,
            };
            self.count = self.count.max(row + 1);
            self.by_place.insert(object.at, row);
        }
    }

    fn position(&self, object: &Object) -> Position {
        Position {
            row: self.by_place.get(&object.at).copied().unwrap_or_default(),
            release: object.at.0,
            manifest: object.at.1,
        }
    }
}
