//! Tries every order of placement, for the constraints that only hinder a workload together.
//!
//! It knows groups of like pods and nodes by their indices, and nothing of Kubernetes' objects.

use crate::base::prelude::*;
use crate::base::quantity::Milli;
use crate::model::rollout::Pace;

/// How many times one search may look at a node. Past that it claims nothing.
const BUDGET: usize = 1_500_000;

/// Each node's domain for one topology key. `None` if it lacks the label.
pub(super) type Domains = Vec<Option<usize>>;

#[derive(Clone)]
pub(super) struct Node {
    /// What it has left of each resource.
    pub left: Vec<Milli>,
    /// Whether it is like the node before it.
    pub is_twin: bool,
    /// Whether what pods take here is also taken from [`Problem::left_in_all`].
    pub is_shared: bool,
}

/// Like pods.
#[derive(Clone, Default)]
pub(super) struct Group {
    /// The pods on each node to begin with.
    pub placed: Vec<u8>,
    /// The fewest and the most that are to be placed.
    pub count: (u32, u32),
    pub may_use: Vec<bool>,
    pub requests: Vec<Milli>,
    /// Whether its requests are not yet in [`Problem::left_in_all`].
    pub takes_from_all: bool,
    /// The groups that may not be in one domain with it, each with a topology.
    pub apart_from: Vec<(usize, usize)>,
    pub affinity: Option<Affinity>,
    pub spreads: Vec<Spread>,
}

#[derive(Clone)]
pub(super) struct Affinity {
    /// The groups that all its terms select.
    pub groups: Vec<usize>,
    pub topologies: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Spread {
    pub groups: Vec<usize>,
    pub topology: usize,
    /// The nodes that it counts.
    pub nodes: Vec<bool>,
    pub max_skew: u32,
    pub has_too_few_domains: bool,
}

/// Like volumes, of which each new pod needs one.
#[derive(Clone)]
pub(super) struct Volumes {
    pub count: u8,
    pub reach: Vec<bool>,
}

/// The groups are placed in their order. The last has the new pods, and the one before it those that they replace.
#[derive(Clone)]
pub(super) struct Problem {
    pub nodes: Vec<Node>,
    pub topologies: Vec<Domains>,
    pub groups: Vec<Group>,
    /// What the shared nodes have left together of each resource.
    pub left_in_all: Vec<Milli>,
    /// Empty if the new pods need none.
    pub volumes: Vec<Volumes>,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// Some order places all new pods and removes all old ones.
    Ends,
    /// None does. At best this many new pods are placed.
    Stuck(u32),
    /// The search grew too large, or the earlier groups do not fit.
    Unknown,
}

/// The pods of each group on each node, and the volumes that are left.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    pods: Vec<Vec<u8>>,
    volumes: Vec<u8>,
}

struct Search<'a> {
    problem: &'a Problem,
    /// The states that lead nowhere, each with the group that was being placed.
    seen: BTreeSet<(usize, State)>,
    budget: usize,
    most: Option<u32>,
}

impl Problem {
    pub fn solve(&self) -> Answer {
        let pods = self.groups.iter().map(|group| group.placed.clone()).collect();
        let state = State { pods, volumes: self.volumes.iter().map(|it| it.count).collect() };
        let mut search = Search { problem: self, seen: BTreeSet::new(), budget: BUDGET, most: None };
        match (search.ends(0, &state), search.most) {
            _ if search.budget == 0 => Answer::Unknown,
            (true, _) => Answer::Ends,
            (false, most) => most.map_or(Answer::Unknown, Answer::Stuck),
        }
    }
}

impl Search<'_> {
    /// Whether some way leads to the end from a `state` in which the groups before `turn` are placed.
    fn ends(&mut self, turn: usize, state: &State) -> bool {
        let Problem { groups, nodes, pace, .. } = self.problem;
        self.budget = self.budget.saturating_sub(nodes.len() * groups.len());
        let Some(&Group { count: (fewest, most), .. }) = groups.get(turn) else { return true };
        if self.budget == 0 || !self.seen.insert((turn, state.clone())) {
            return self.budget == 0;
        }
        let count = state.count(turn);
        if turn + 1 < groups.len() {
            return (count >= fewest && self.ends(turn + 1, state)) || (count < most && self.adds(turn, state));
        }
        let (old_turn, old) = (turn.saturating_sub(1), state.count(turn.saturating_sub(1)));
        self.most = self.most.max(Some(count));
        let mut removes =
            || (0..nodes.len()).filter_map(|node| state.with(old_turn, node, -1)).any(|next| self.ends(turn, &next));
        (old == 0 && count == most)
            || (pace.may_remove(most, old, count) && removes())
            || (pace.may_add(most, old, count) && self.adds(turn, state))
    }

    /// Tries one more pod of a group on each node that takes it.
    fn adds(&mut self, turn: usize, state: &State) -> bool {
        let volumes = if turn + 1 == self.problem.groups.len() { self.problem.volumes.as_slice() } else { &[] };
        for node in self.open_nodes(turn, state).unwrap_or_default() {
            let Some(next) = state.with(turn, node, 1) else { continue };
            let mut usable = volumes.iter().enumerate().filter(|(_, it)| it.reach.get(node) == Some(&true));
            let has_ended = match volumes {
                [] => self.ends(turn, &next),
                _ => usable.any(|(index, _)| next.without_volume(index).is_some_and(|next| self.ends(turn, &next))),
            };
            if has_ended {
                return true;
            }
        }
        false
    }

    /// The nodes that pass the scheduler's filters for a pod of a group, the emptiest first.
    fn open_nodes(&self, turn: usize, state: &State) -> Option<Vec<usize>> {
        let Problem { groups, nodes, .. } = self.problem;
        let group = groups.get(turn)?;
        let is_repeat = |node: usize| state.pods.iter().all(|pods| pods.get(node) == pods.get(node.wrapping_sub(1)));
        let is_open = |(index, node): &(usize, &Node)| {
            group.may_use.get(*index) == Some(&true)
                && !(node.is_twin && is_repeat(*index))
                && self.fits(group, state, &node.left, &[*index], false)
        };
        let mut open = Vec::from_iter(nodes.iter().enumerate().filter(is_open).map(|(index, _)| index));
        let shared = Vec::from_iter(nodes.iter().enumerate().filter(|(_, it)| it.is_shared).map(|(index, _)| index));
        if group.takes_from_all && !self.fits(group, state, &self.problem.left_in_all, &shared, true) {
            open.retain(|node| shared.binary_search(node).is_err());
        }
        for (other, topology) in &group.apart_from {
            let counts = self.per_domain(&[*other], *topology, None, state)?;
            open.retain(|node| self.in_domain(&counts, *topology, *node).is_none_or(|count| count == 0));
        }
        if let Some(Affinity { groups, topologies }) = &group.affinity {
            let all: Vec<_> =
                topologies.iter().map(|it| self.per_domain(groups, *it, None, state)).collect::<Option<_>>()?;
            // The first of a series of pods that want each other may go anywhere.
            let is_first = groups.contains(&turn) && all.iter().flat_map(BTreeMap::values).all(|count| *count == 0);
            for (counts, topology) in all.iter().zip(topologies) {
                open.retain(|node| self.in_domain(counts, *topology, *node).is_some_and(|count| count > 0 || is_first));
            }
        }
        for Spread { groups, topology, nodes, max_skew, has_too_few_domains } in &group.spreads {
            let counts = self.per_domain(groups, *topology, Some(nodes), state)?;
            let least = counts.values().copied().min().filter(|_| !has_too_few_domains).unwrap_or_default();
            let own = u32::from(groups.contains(&turn));
            open.retain(|node| {
                self.in_domain(&counts, *topology, *node).is_none_or(|count| count + own <= least + max_skew)
            });
        }
        open.sort_by_key(|node| {
            state.pods.iter().filter_map(|pods| pods.get(*node)).map(|it| u32::from(*it)).sum::<u32>()
        });
        Some(open)
    }

    /// Whether a pod of `group` fits into what `nodes` have `left`, beside the pods that were placed there.
    fn fits(&self, group: &Group, state: &State, left: &[Milli], nodes: &[usize], is_of_all: bool) -> bool {
        let taken = |resource: usize| -> Milli {
            let counted = self.problem.groups.iter().zip(&state.pods).filter(|(it, _)| it.takes_from_all || !is_of_all);
            let pods_on =
                |pods: &[u8]| nodes.iter().filter_map(|node| pods.get(*node)).map(|it| Milli::from(*it)).sum::<Milli>();
            counted
                .filter_map(|(it, pods)| Some(it.requests.get(resource)?.saturating_mul(pods_on(pods))))
                .fold(0, Milli::saturating_add)
        };
        let fits = |(resource, (amount, left)): (usize, (&Milli, &Milli))| {
            *amount <= 0 || taken(resource).saturating_add(*amount) <= *left
        };
        group.requests.iter().zip(left).enumerate().all(fits)
    }

    /// How many pods of some groups each domain has, on the `counted` nodes or on all.
    fn per_domain(
        &self,
        groups: &[usize],
        topology: usize,
        counted: Option<&[bool]>,
        state: &State,
    ) -> Option<BTreeMap<usize, u32>> {
        let mut counts = BTreeMap::new();
        for (node, domain) in self.problem.topologies.get(topology)?.iter().enumerate() {
            if let Some(domain) = domain.filter(|_| counted.is_none_or(|counted| counted.get(node) == Some(&true))) {
                let pods = groups.iter().filter_map(|group| state.pods.get(*group)?.get(node));
                *counts.entry(domain).or_default() += pods.map(|it| u32::from(*it)).sum::<u32>();
            }
        }
        Some(counts)
    }

    fn in_domain(&self, counts: &BTreeMap<usize, u32>, topology: usize, node: usize) -> Option<u32> {
        let domain = (*self.problem.topologies.get(topology)?.get(node)?)?;
        Some(counts.get(&domain).copied().unwrap_or_default())
    }
}

impl State {
    fn count(&self, group: usize) -> u32 {
        self.pods.get(group).into_iter().flatten().map(|it| u32::from(*it)).sum()
    }

    /// This state with one pod more or less. `None` if there is none to take.
    fn with(&self, group: usize, node: usize, change: i8) -> Option<Self> {
        let count = self.pods.get(group)?.get(node)?.checked_add_signed(change)?;
        let mut next = self.clone();
        *next.pods.get_mut(group)?.get_mut(node)? = count;
        Some(next)
    }

    fn without_volume(&self, index: usize) -> Option<Self> {
        let count = self.volumes.get(index)?.checked_sub(1)?;
        let mut next = self.clone();
        *next.volumes.get_mut(index)? = count;
        Some(next)
    }
}
