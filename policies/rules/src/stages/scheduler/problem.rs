//! Puts a workload, its old pods and its neighbours into the terms of the search.

use super::Request;
use super::beside::with_a_pod;
use super::bounds::is_spread_over;
use super::layout::{Block, Layout};
use super::obstacle::{Needs, strict_spread};
use super::search::{Affinity, Domains, Group, Node, Problem, Spread, Volumes};
use super::terms::{Revision, is_per_replica};
use super::volume_slots::Slots;
use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli};
use crate::cluster::HOSTNAME_LABEL;
use crate::cluster::neighbours::Neighbour;
use crate::cluster::nodes::residents::{host_ports, ports_conflict};
use crate::cluster::placement::affinity;
use crate::model::rollout::Pace;

/// The most pods to place, and the most nodes to place them on. Larger workloads are held only to their bounds.
const MOST_PODS: u32 = 100;
const MOST_NODES: u64 = 2000;

/// Everyone who takes part.
pub(super) struct Parties<'a> {
    pub request: Request<'a>,
    pub layout: &'a Layout<'a>,
    pub new: &'a Needs<'a>,
    /// The pods to replace, and how many there are.
    pub old: Option<(&'a Needs<'a>, u32)>,
    pub others: Vec<&'a Neighbour>,
    /// Whether every pod that the affinity may select is among them.
    pub knows_companions: bool,
    pub volumes: Option<Slots<'a>>,
    pub pace: Pace,
}

/// A constraint on the new pods to do without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relaxed {
    Nothing,
    /// The ports and anti-affinities between them and the old pods.
    Old,
    /// Those with the neighbour of this order.
    Other(usize),
    /// Those among themselves.
    Replicas,
    Spread,
    Affinity,
    Volumes,
    Room,
}

/// One group's pods.
struct Party<'a> {
    revision: Revision<'a>,
    ports: Vec<v1::ContainerPort>,
}

struct Builder<'a> {
    parties: &'a Parties<'a>,
    relaxed: Relaxed,
    /// One for each node of the search.
    nodes: Vec<&'a Block<'a>>,
    resources: Vec<&'a str>,
    members: Vec<Party<'a>>,
    /// The topology keys so far. The empty one stands for the node itself.
    keys: Vec<&'a str>,
}

impl<'a> Parties<'a> {
    /// `None` if there is too much to search.
    pub fn problem(&'a self, relaxed: Relaxed) -> Option<Problem> {
        let (replicas, cluster) = (self.request.workload.replicas(), self.request.cluster);
        let floating = self.others.iter().filter(|it| is_floating(it)).map(|it| it.replicas);
        let old = self.old.map_or(0, |(_, count)| count.max(replicas));
        let pods = floating.chain([replicas, old]).fold(0, u32::saturating_add);
        // With a node more than there are pods, one of a block is always empty, as any further one would be.
        let size = |block: &Block| block.count.min(u64::from(pods) + 1);
        let blocks = || self.layout.blocks.iter().filter(|block| block.pool.count > 0 || block.each > 0);
        if pods > MOST_PODS || blocks().map(size).sum::<u64>() > MOST_NODES {
            return None;
        }
        let own = |needs: &Needs<'a>, id| Party {
            revision: Revision { pod: needs.pod, id },
            ports: host_ports(needs.pod, &cluster.api).map(|(.., port)| port.clone()).collect(),
        };
        let other = |it: &&'a Neighbour| Party {
            revision: Revision { pod: &it.pod, id: it.order },
            ports: it.host_ports.clone(),
        };
        let ours = [own(self.old.map_or(self.new, |(old, _)| old), Revision::OLD), own(self.new, Revision::NEW)];
        let builder = Builder {
            parties: self,
            relaxed,
            nodes: blocks().flat_map(|block| core::iter::repeat_n(block, size(block) as usize)).collect(),
            resources: with_a_pod(&self.new.requests).map(|(name, _)| name).collect(),
            members: self.others.iter().map(other).chain(ours).collect(),
            keys: Vec::new(),
        };
        Some(builder.build())
    }
}

/// Whether the scheduler chooses its nodes. The blocks hold the pods of the others.
fn is_floating(neighbour: &Neighbour) -> bool {
    !neighbour.is_daemon && neighbour.pinned_to.is_none()
}

impl<'a> Builder<'a> {
    fn build(mut self) -> Problem {
        let Parties { request, layout, new, old, others, pace, .. } = self.parties;
        let mut groups = Vec::from_iter(others.iter().map(|other| self.neighbour(other)));
        let (replicas, turn) = (request.workload.replicas(), others.len());
        // A Deployment that grows first adds pods of the old template.
        groups.push(match old {
            Some((old, count)) => self.own(old, turn, (*count, replicas.max(*count))),
            None => Group { placed: vec![0; self.nodes.len()], ..Group::default() },
        });
        groups.push(self.own(new, turn + 1, (replicas, replicas)));
        for (turn, group) in groups.iter_mut().enumerate().filter(|(_, group)| group.count.1 > 0) {
            group.apart_from = self.apart_from(turn);
        }
        let limit = |amount: Option<Milli>| amount.filter(|_| self.relaxed != Relaxed::Room).unwrap_or(Milli::MAX);
        let node = |(index, block): (usize, &&Block)| Node {
            left: self.resources.iter().map(|resource| limit(block.left(resource))).collect(),
            is_twin: index > 0 && self.nodes.get(index - 1).is_some_and(|before| core::ptr::eq(*before, *block)),
            is_shared: block.is_open,
        };
        let in_all =
            |resource: &&str| limit(layout.left_in_all.iter().find(|(name, _)| name == resource).map(|it| it.1));
        Problem {
            nodes: self.nodes.iter().enumerate().map(node).collect(),
            topologies: self.keys.iter().map(|key| self.domains(key)).collect(),
            left_in_all: self.resources.iter().map(in_all).collect(),
            volumes: self.volumes(),
            groups,
            pace: *pace,
        }
    }

    /// A value for each node, which is worked out once for a block.
    fn per_node<T: Clone>(&self, of: impl Fn(&Block<'a>) -> T) -> Vec<T> {
        let blocks = self.nodes.chunk_by(|a, b| core::ptr::eq(*a, *b));
        blocks.flat_map(|like| like.first().map(|block| vec![of(block); like.len()])).flatten().collect()
    }

    fn amounts(&self, requests: &Amounts) -> Vec<Milli> {
        self.resources
            .iter()
            .map(|name| if *name == "pods" { 1000 } else { requests.get(*name).copied().unwrap_or_default() })
            .collect()
    }

    fn neighbour(&self, other: &Neighbour) -> Group {
        let held = |block: &Block| block.held.iter().filter(|it| it.order == other.order).count().min(1) as u8;
        let placed = Group { placed: self.per_node(held), ..Group::default() };
        if !is_floating(other) {
            return placed;
        }
        let may_use = self.per_node(|block| {
            other.may_use(block.pool, block.node) || (block.count > 1 && other.may_use_some(block.pool))
        });
        Group { count: (other.replicas, other.replicas), may_use, requests: self.amounts(&other.requests), ..placed }
    }

    fn own(&mut self, needs: &'a Needs<'a>, turn: usize, count: (u32, u32)) -> Group {
        let is_new = turn > self.parties.others.len();
        let suits = |block: &Block| {
            let is_open = if core::ptr::eq(needs, self.parties.new) {
                block.is_open
            } else {
                needs.obstacle(block.pool).is_none()
            };
            is_open && (!needs.tells_nodes_apart(block.pool) || needs.node_obstacle(block.pool, block.node).is_none())
        };
        let (may_use, requests) = (self.per_node(suits), self.amounts(&needs.requests));
        let is_kept = |constraint| !is_new || self.relaxed != constraint;
        let (with_affinity, with_spread) = (is_new && is_kept(Relaxed::Affinity), is_kept(Relaxed::Spread));
        Group {
            placed: vec![0; self.nodes.len()],
            count,
            may_use,
            requests,
            takes_from_all: true,
            apart_from: Vec::new(),
            affinity: if with_affinity { self.affinity(turn) } else { None },
            spreads: strict_spread(needs.pod)
                .filter(|_| with_spread)
                .filter_map(|(_, it)| self.spread(turn, it))
                .collect(),
        }
    }

    fn topology(&mut self, key: &'a str) -> usize {
        self.keys.iter().position(|known| *known == key).unwrap_or_else(|| {
            self.keys.push(key);
            self.keys.len() - 1
        })
    }

    fn domains(&self, key: &str) -> Domains {
        let mut values: BTreeMap<&str, usize> = BTreeMap::new();
        let domain = |(index, block): (usize, &&'a Block<'a>)| match block.node.label(key) {
            _ if key.is_empty() || block.pool.varies_in(key) => Some(index),
            label => label.map(|label| *values.entry(label).or_insert(index)),
        };
        self.nodes.iter().enumerate().map(domain).collect()
    }

    /// Whether every node says which domain it is in, or that it is in none.
    fn knows_domains(&self, key: &str) -> bool {
        let is_open = |block: &Block| {
            block.node.label(key).is_none() && !block.pool.varies_in(key) && affinity::may_have(block.node, key)
        };
        key == HOSTNAME_LABEL || !self.parties.layout.blocks.iter().any(is_open)
    }

    fn apart_from(&mut self, turn: usize) -> Vec<(usize, usize)> {
        let (cluster, mut keys) = (self.parties.request.cluster, Vec::new());
        let Some(own) = self.members.get(turn) else { return Vec::new() };
        for (index, other) in self.members.iter().enumerate() {
            let relation = match other.revision.id {
                Revision::NEW => Relaxed::Replicas,
                Revision::OLD => Relaxed::Old,
                order => Relaxed::Other(order),
            };
            if own.revision.id == Revision::NEW && relation == self.relaxed {
                continue;
            }
            let shares_a_port = own.ports.iter().any(|port| other.ports.iter().any(|held| ports_conflict(port, held)));
            let terms =
                own.revision.repelling(other.revision, cluster).chain(other.revision.repelling(own.revision, cluster));
            keys.extend(
                terms
                    .map(|it| it.term.topology_key.as_str())
                    .chain(shares_a_port.then_some(""))
                    .map(|key| (index, key)),
            );
        }
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|(index, key)| (index, self.topology(key))).collect()
    }

    fn affinity(&mut self, turn: usize) -> Option<Affinity> {
        let (cluster, own) = (self.parties.request.cluster, self.members.get(turn)?.revision);
        let terms = Vec::from_iter(own.required_terms().filter(|it| !it.is_anti).map(|it| it.term));
        if terms.is_empty()
            || !self.parties.knows_companions
            || !terms.iter().all(|it| self.knows_domains(&it.topology_key))
        {
            return None;
        }
        let is_selected =
            |other: &Party| terms.iter().all(|it| own.term_selects(it, other.revision, cluster) != Some(false));
        let groups =
            self.members.iter().enumerate().filter(|(_, it)| is_selected(it)).map(|(index, _)| index).collect();
        Some(Affinity { groups, topologies: terms.iter().map(|it| self.topology(&it.topology_key)).collect() })
    }

    fn spread(&mut self, turn: usize, constraint: &'a v1::TopologySpreadConstraint) -> Option<Spread> {
        let (own, key) = (self.members.get(turn)?.revision, constraint.topology_key.as_str());
        if !self.knows_domains(key) || is_per_replica(constraint.label_selector.as_ref(), &constraint.match_label_keys)
        {
            return None;
        }
        let is_counted = |block: &Block| is_spread_over(own.pod, constraint, block.pool, block.node);
        let (mut labels, mut singles) = (BTreeSet::new(), 0);
        for block in self.parties.layout.blocks.iter().filter(|block| block.count > 0 && is_counted(block)) {
            if block.pool.varies_in(key) { singles += block.count } else { labels.extend(block.node.label(key)) }
        }
        let counted = self.members.iter().enumerate().filter(|(_, it)| own.spread_counts(constraint, it.revision));
        Some(Spread {
            groups: counted.map(|(index, _)| index).collect(),
            nodes: self.per_node(is_counted),
            max_skew: constraint.max_skew.try_into().ok()?,
            has_too_few_domains: constraint
                .min_domains
                .is_some_and(|fewest| singles + (labels.len() as u64) < fewest.unsigned_abs().into()),
            topology: self.topology(key),
        })
    }

    fn volumes(&self) -> Vec<Volumes> {
        let mut counts: BTreeMap<Vec<bool>, u8> = BTreeMap::new();
        for terms in self.parties.volumes.iter().filter(|_| self.relaxed != Relaxed::Volumes).flat_map(|it| &it.reaches)
        {
            // A node that nobody named may be the one that a local volume is on.
            let reaches = |block: &Block| {
                block.pool.has_unnamed_nodes()
                    || terms.is_none_or(|terms| terms.iter().any(|it| affinity::term_matches(it, block.node)))
            };
            let count = counts.entry(self.per_node(reaches)).or_default();
            *count = count.saturating_add(1);
        }
        counts.into_iter().map(|(reach, count)| Volumes { count, reach }).collect()
    }
}
