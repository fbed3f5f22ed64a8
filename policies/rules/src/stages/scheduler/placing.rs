//! Whether any order places a workload's replicas beside its neighbours, or ends its rolling update, and if not why.

use super::beside::{Beside, Conflict};
use super::bounds::Bound;
use super::companions::labels_selected;
use super::layout::{Layout, has_limit};
use super::obstacle::{Needs, strict_spread};
use super::problem::{Parties, Relaxed};
use super::search::Answer;
use super::terms::Revision;
use super::{Request, volume_slots, wording};
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::cluster::Pool;
use crate::cluster::neighbours::Neighbour;
use crate::cluster::nodes::residents::host_ports;
use crate::model::rollout::Pace;

/// One workload, and the others whose places decide where it can go.
pub(super) struct Placing<'a> {
    request: Request<'a>,
    needs: &'a Needs<'a>,
    /// The pods that the change replaces.
    old: Option<(Needs<'a>, u32)>,
    others: Vec<&'a Neighbour>,
    /// Whether every pod that its affinity may select is among those.
    knows_companions: bool,
}

impl<'a> Placing<'a> {
    pub fn new(request: Request<'a>, needs: &'a Needs<'a>) -> Self {
        let (Request { workload, pod, cluster }, beside) = (request, Beside::of(request));
        let old = workload
            .replaced_pods()
            .map(|old| (Needs::of_any_replica(Request { pod: &old.pod, ..request }), old.replicas));
        let own = beside.revision();
        let is_selected = |other: &&Neighbour| {
            let other = Revision { pod: &other.pod, id: other.order };
            own.required_terms().any(|it| !it.is_anti && own.term_selects(it.term, other, cluster) != Some(false))
                || strict_spread(pod).any(|(_, it)| own.spread_counts(it, other))
        };
        let joined = || own.required_terms().filter(|it| !it.is_anti);
        let selectors =
            joined().map(|it| &it.term.label_selector).chain(strict_spread(pod).map(|(_, it)| &it.label_selector));
        let mut selected = Vec::from_iter(selectors.flatten().flat_map(|it| cluster.neighbours.maybe_selected(it)));
        selected.retain(|it| it.order != beside.order && is_selected(it));
        let is_known = |labels: &Labels| {
            let pods = selected.iter().map(|it| &it.pod).chain([needs.pod]).chain(old.as_ref().map(|(old, _)| old.pod));
            pods.into_iter().any(|pod| pod.metadata.labels.as_ref() == Some(labels))
        };
        let selects_its_own = joined().all(|it| own.term_selects(it.term, own, cluster) == Some(true));
        let knows_companions = selected.iter().all(|it| beside.counts(it))
            && (cluster.assumptions.complete || selects_its_own)
            && joined().all(|it| labels_selected(it.term, pod, cluster).all(is_known));
        let mut others = beside.rivals();
        others.extend(selected.into_iter().filter(|it| beside.counts(it)));
        others.sort_by_key(|it| it.order);
        others.dedup_by_key(|it| it.order);
        Self { request, needs, old, others, knows_companions }
    }

    /// Whether one of the parties treats a pool's nodes differently.
    pub fn tells_nodes_apart(&self, pool: &Pool) -> bool {
        self.others.iter().any(|it| it.tells_nodes_apart(pool))
            || self.old.as_ref().is_some_and(|(old, _)| old.tells_nodes_apart(pool))
    }

    /// How far a first install gets at best, if it cannot place all replicas.
    pub fn install(&self, layout: &Layout) -> Option<Bound> {
        let parties = self.parties(layout, None, Pace::default());
        let Request { pod, .. } = self.request;
        let constraints = Beside::of(self.request).revision().required_terms().count() + strict_spread(pod).count();
        // One constraint by itself has its bound.
        let is_worth_it = constraints > 1 || !self.others.is_empty() || parties.volumes.is_some();
        is_worth_it.then(|| self.explain(&parties))?
    }

    /// How far a rolling update gets at best, if it cannot end. Without a change, the pod replaces its like.
    pub fn update(&self, layout: &Layout, pace: Pace) -> Option<Bound> {
        let (needs, replicas) = (self.needs, self.request.workload.replicas());
        let old = self.old.as_ref().map_or((needs, replicas), |(needs, replicas)| (needs, *replicas));
        self.explain(&self.parties(layout, Some(old), pace))
    }

    fn parties<'p>(&'p self, layout: &'p Layout<'p>, old: Option<(&'p Needs<'p>, u32)>, pace: Pace) -> Parties<'p> {
        let cluster = self.request.cluster;
        // A neighbour that may get a new node where this pod cannot go need not be in its way.
        let may_escape = |other: &Neighbour| {
            let mut closed = layout.blocks.iter().filter(|block| !block.is_open && !has_limit(block.pool, cluster));
            !other.is_daemon && other.pinned_to.is_none() && closed.any(|block| other.may_use_some(block.pool))
        };
        let others = Vec::from_iter(self.others.iter().copied().filter(|it| !may_escape(it)));
        let knows_companions = self.knows_companions && others.len() == self.others.len();
        let volumes = volume_slots::of(self.request);
        Parties { request: self.request, layout, new: self.needs, old, others, knows_companions, volumes, pace }
    }

    /// Solves the problem. If it is stuck, the cause is the first constraint without which it would not be.
    fn explain(&self, parties: &Parties) -> Option<Bound> {
        let Answer::Stuck(most) = parties.problem(Relaxed::Nothing)?.solve() else { return None };
        let helps = |relaxed: &Relaxed| parties.problem(*relaxed).is_some_and(|it| it.solve() == Answer::Ends);
        let mut causes = self.constraints(parties);
        let index = causes.iter().position(|(relaxed, ..)| helps(relaxed));
        let (field, cause) = match index.map(|index| causes.swap_remove(index)) {
            Some((_, field, cause)) => (field, cause),
            None => {
                let field = causes.first().map(|(_, field, _)| field.clone()).unwrap_or_default();
                (field, some_of(&Vec::from_iter(causes.into_iter().map(|(.., cause)| cause))))
            }
        };
        Some(Bound { replicas: most.into(), cause, field })
    }

    /// What may be to blame, each with its field and its words.
    fn constraints(&self, parties: &Parties) -> Vec<(Relaxed, FieldPath, String)> {
        let (Request { pod, cluster, .. }, beside) = (self.request, Beside::of(self.request));
        let (own, mut all) = (beside.revision(), Vec::new());
        let ports = |needs: &Needs| Vec::from_iter(host_ports(needs.pod, &cluster.api).map(|(.., port)| port.clone()));
        let with_old = parties
            .old
            .and_then(|(old, _)| beside.clash(Revision { pod: old.pod, id: Revision::OLD }, &ports(old), None, None));
        let with_others = parties
            .others
            .iter()
            .filter_map(|other| Some((Relaxed::Other(other.order), beside.clash_with(other, None)?)));
        let with_its_own = beside.clash(own, &ports(self.needs), None, None).map(|it| (it, "another replica"));
        let mut add = |relaxed, conflict: &Conflict, others| {
            let (field, cause) = wording::conflict(conflict, pod, others);
            all.push((relaxed, field, cause));
        };
        with_old.iter().for_each(|conflict| add(Relaxed::Old, conflict, "the old pod"));
        with_others.for_each(|(relaxed, conflict)| add(relaxed, &conflict, ""));
        with_its_own.iter().for_each(|(conflict, others)| add(Relaxed::Replicas, conflict, others));
        if let Some((field, it)) = strict_spread(pod).next() {
            all.push((
                Relaxed::Spread,
                field,
                format!("the spread over {} allows a skew of {}", it.topology_key, it.max_skew),
            ));
        }
        if let Some(it) = own.required_terms().find(|it| !it.is_anti) {
            all.push((
                Relaxed::Affinity,
                it.path(),
                format!("affinity keeps it in the {} of other pods", it.term.topology_key),
            ));
        }
        if let Some(slots) = &parties.volumes {
            all.push((Relaxed::Volumes, slots.field.clone(), "the free volumes are on other nodes".into()));
        }
        if let Some(block) = parties.layout.blocks.iter().find(|block| block.each > 0).or(parties
            .layout
            .blocks
            .iter()
            .find(|it| it.is_open))
        {
            let tightest_in_all = parties
                .layout
                .left_in_all
                .iter()
                .filter_map(|(name, left)| Some((left.checked_div(*self.needs.requests.get(*name)?)?, *name)))
                .min();
            let (count, of_node) = block.fitting(self.needs);
            let resource =
                tightest_in_all.filter(|(in_all, _)| *in_all < count.into()).map_or(of_node, |(_, name)| name);
            let beside = if parties.old.is_some() { "the old pods" } else { "the other pods" };
            let (field, cause) = wording::conflict(&Conflict::Room(resource.into(), 0), pod, beside);
            all.push((Relaxed::Room, field, cause));
        }
        all
    }
}
