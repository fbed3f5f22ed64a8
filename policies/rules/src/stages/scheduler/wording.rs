//! Puts into words why a pod reaches no pool.

use super::beside::Conflict;
use super::obstacle::Obstacle;
use super::unschedulable::unschedulable;
use crate::base::prelude::*;
use crate::base::words::{NAMES_SHOWN, some_of};
use crate::base::{near_miss, quantity};
use crate::cluster::Pool;
use crate::cluster::neighbours::Neighbour;
use crate::cluster::placement::affinity::Mismatch;
use crate::cluster::placement::{room, taints};
use crate::model::Finding;
use crate::model::pod::Pod;

const DESCRIBE: &str = "If a pool for it is scaled to zero, add it to a cluster file as a NodePool with count: 0.";

/// Pools that share an obstacle are reported together. `closed` has every pool.
pub(super) fn findings(pod: &Pod, closed: &[(Obstacle, &Pool)]) -> Vec<Finding> {
    let mut by_cause: BTreeMap<(FieldPath, String), (&Obstacle, Vec<&Pool>)> = BTreeMap::new();
    for (obstacle, pool) in closed {
        by_cause.entry(cause(obstacle, pod)).or_insert((obstacle, Vec::new())).1.push(pool);
    }
    let all: Vec<&Pool> = closed.iter().map(|(_, pool)| *pool).collect();
    let finding = |((field, cause), (obstacle, pools)): (_, (&Obstacle, Vec<&Pool>))| {
        unschedulable(field, format!("pools {cause}: {}", names(&pools, &all)))
            .fix(format!("{} {DESCRIBE}", fix(obstacle, &pools)))
    };
    by_cause.into_iter().map(finding).collect()
}

/// Names pools. A group stands for its pools if all of them are meant.
fn names(pools: &[&Pool], all: &[&Pool]) -> String {
    let size = |among: &[&Pool], group: &str| among.iter().filter(|pool| pool.group == group).count();
    let groups: BTreeSet<&str> = pools.iter().map(|pool| pool.group.as_str()).collect();
    let whole: BTreeSet<&str> =
        groups.into_iter().filter(|group| size(all, group) > 1 && size(pools, group) == size(all, group)).collect();
    let names: BTreeSet<&str> =
        pools.iter().map(|pool| whole.get(pool.group.as_str()).copied().unwrap_or(&pool.name)).collect();
    some_of(&Vec::from_iter(names))
}

/// The field at fault, and what the pod asks for there.
pub(super) fn need(obstacle: &Obstacle, pod: &Pod) -> (FieldPath, String) {
    let need = match obstacle {
        Obstacle::Labels(mismatch) => wanted(mismatch),
        Obstacle::Topology(key, _) => format!("the topology key {key}"),
        Obstacle::Volume(volume) => format!("the volume of claim {}", volume.claim),
        Obstacle::Size(shortage) => format!("the request for {}", shortage.resource),
        Obstacle::Taint(_) | Obstacle::Feature(_) | Obstacle::Daemons(_) => "the pod".into(),
    };
    (cause(obstacle, pod).0, need)
}

fn wanted(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::Selector(key, value) => format!("the node selector {key}={value}"),
        Mismatch::Affinity(Some(requirement)) => format!("the node affinity {}", spell(requirement)),
        Mismatch::Affinity(None) => "the node affinity".into(),
    }
}

/// The field at fault, and the words that follow `pools`.
pub(super) fn cause(obstacle: &Obstacle, pod: &Pod) -> (FieldPath, String) {
    match obstacle {
        Obstacle::Labels(mismatch) => (mismatch.field(), format!("that do not match {}", wanted(mismatch))),
        Obstacle::Taint(taint) => {
            (path!(spec.tolerations), format!("with the untolerated taint {}", taints::spell(taint)))
        }
        Obstacle::Size(room::Shortage { resource, .. }) if resource == "pods" => {
            (FieldPath::ROOT, "whose limits or requirements allow no node with room for a pod".into())
        }
        Obstacle::Size(room::Shortage { resource, .. }) => {
            (room::request_field(pod, resource), format!("whose nodes have too little {resource} even when empty"))
        }
        Obstacle::Feature(need) => (need.field.clone(), format!("that do not declare {}", need.name())),
        Obstacle::Topology(key, field) => ((*field).clone(), format!("without the topology label {key}")),
        Obstacle::Volume(volume) => (volume.field.clone(), format!("where claim {} can have no volume", volume.claim)),
        Obstacle::Daemons(it) => {
            let (field, cause) = conflict(it, pod, "the DaemonSets");
            (field, format!("where {cause}"))
        }
    }
}

/// The field at fault, and a clause on how other pods are in the way. `others` names them if the conflict does not.
pub(super) fn conflict(conflict: &Conflict, pod: &Pod, others: &str) -> (FieldPath, String) {
    let name = |holder: &Option<&Neighbour>| holder.map_or_else(|| others.into(), Neighbour::title);
    match conflict {
        Conflict::Room(resource, _) => {
            (resource_field(pod, resource), format!("too little {} is left beside {others}", noun(resource)))
        }
        Conflict::Port(field, number, holder) => (field.clone(), format!("{} holds host port {number}", name(holder))),
        Conflict::Repelled(Some(field), holder) => {
            (field.clone(), format!("anti-affinity keeps it from {}", name(holder)))
        }
        Conflict::Repelled(None, holder) => {
            (path!(metadata.labels), format!("the anti-affinity of {} keeps it away", name(holder)))
        }
    }
}

pub(super) fn way_around(conflict: &Conflict) -> String {
    match conflict {
        Conflict::Room(resource, left) if resource != "pods" && *left > 0 => {
            format!("Request at most {}, or add a pool with larger nodes.", quantity::spell(*left).0)
        }
        Conflict::Room(..) => "Add a pool with larger nodes.".into(),
        Conflict::Port(..) => "Use another port, or keep the two on different nodes.".into(),
        Conflict::Repelled(..) => "Make the anti-affinity preferred, or keep the two on different nodes.".into(),
    }
}

/// Where a pod asks for a resource.
pub(super) fn resource_field(pod: &Pod, resource: &str) -> FieldPath {
    if resource == "pods" { FieldPath::ROOT } else { room::request_field(pod, resource) }
}

/// A resource as it reads after "too little".
pub(super) fn noun(resource: &str) -> &str {
    if resource == "pods" { "room for pods" } else { resource }
}

pub(super) fn fix(obstacle: &Obstacle, pools: &[&Pool]) -> String {
    match obstacle {
        Obstacle::Labels(Mismatch::Selector(key, _)) | Obstacle::Topology(key, _) => nearest_label(key, pools),
        Obstacle::Labels(Mismatch::Affinity(Some(requirement))) => nearest_label(&requirement.key, pools),
        Obstacle::Labels(Mismatch::Affinity(None)) => "Select labels that a pool has.".into(),
        Obstacle::Taint(_) => "Tolerate the taint.".into(),
        Obstacle::Size(room::Shortage { resource, .. }) => {
            match pools.iter().filter_map(|pool| pool.typical_node().allocatable(resource)).max() {
                Some(most) if most > 0 => {
                    format!("Request at most {}, or add a pool with larger nodes.", quantity::spell(most).0)
                }
                _ => format!("Add a pool whose nodes have {resource}."),
            }
        }
        Obstacle::Daemons(conflict) => way_around(conflict),
        Obstacle::Feature(_) => "Turn the feature on in a pool.".into(),
        Obstacle::Volume(volume) => {
            let places: Vec<String> =
                volume.terms.iter().flat_map(|term| term.match_expressions.items()).map(spell).collect();
            format!("The volume needs a node with {}. Add one, or let the pod go there.", some_of(&places))
        }
    }
}

/// The values that the pools have for `key`, or else for the key that is most like it.
fn nearest_label(key: &str, pools: &[&Pool]) -> String {
    let mut labels: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for pool in pools {
        for (key, value) in &pool.machine.object.metadata.labels {
            labels.entry(key).or_default().insert(value);
        }
        for key in &pool.own_keys {
            let own = pool.members.iter().filter_map(|member| member.labels.get(key));
            labels.entry(key).or_default().extend(own.take(NAMES_SHOWN).map(String::as_str));
        }
        let bounds = pool.machine.choices.iter().flat_map(|choices| &choices.bounds);
        for choice in bounds.filter(|choice| choice.operator == "In") {
            labels.entry(&choice.key).or_default().extend(choice.values.items().iter().map(String::as_str));
        }
    }
    let name = |key: &str| key.rsplit('/').next().map(String::from);
    let keys = || labels.keys().copied();
    let nearest = near_miss::nearest(key, keys()).or_else(|| keys().find(|other| name(other) == name(key)));
    match nearest.and_then(|key| labels.get_key_value(key)) {
        Some((key, values)) => {
            // The values that are each node's own were not all gathered, so they cannot be counted.
            let shown = if pools.iter().any(|pool| pool.varies_in(key)) { NAMES_SHOWN } else { values.len() };
            let values: Vec<String> = values.iter().take(shown).map(|value| format!("{key}={value}")).collect();
            format!("Select a label that a pool has, such as {}.", some_of(&values))
        }
        None => format!("No pool has the label {key}. Remove it from the selector, or label some nodes with it."),
    }
}

fn spell(requirement: &v1::NodeSelectorRequirement) -> String {
    let v1::NodeSelectorRequirement { key, operator, values } = requirement;
    if values.items().is_empty() {
        format!("{key} {operator}")
    } else {
        format!("{key} {operator} ({})", some_of(values.items()))
    }
}
