//! What only the scheduler reads: preferences, pod affinity and topology spread.

use super::errors::Errors;
use super::names;
use crate::base::prelude::*;
use crate::model::pod::Pod;

const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

pub(super) fn check(pod: &Pod, errors: &mut Errors) {
    pod.spec.affinity.iter().for_each(|affinity| check_affinity(affinity, errors));
    for (index, spread) in pod.spec.topology_spread_constraints.items().iter().enumerate() {
        let field = || path!(spec.topologySpreadConstraints[index]);
        if spread.max_skew <= 0 {
            errors.invalid_value(path!(field(), maxSkew), &spread.max_skew, "must be greater than zero");
        }
        if spread.topology_key.is_empty() {
            errors.required(path!(field(), topologyKey), "can not be empty");
        }
        let action = Some(spread.when_unsatisfiable.as_str());
        errors.one_of(action, &["DoNotSchedule", "ScheduleAnyway"], || path!(field(), whenUnsatisfiable));
    }
}

fn check_affinity(affinity: &v1::Affinity, errors: &mut Errors) {
    let of_nodes = affinity.node_affinity.iter();
    let of_nodes = of_nodes.flat_map(|it| it.preferred_during_scheduling_ignored_during_execution.items());
    for (index, term) in of_nodes.enumerate() {
        check_weight(term.weight, || path!(spec.affinity.nodeAffinity[PREFERRED][index].weight), errors);
    }
    // The two have the same fields, and types of their own.
    macro_rules! terms {
        ($key:literal, $of_pods:expr) => {
            $of_pods.iter().map(|it| {
                let required = it.required_during_scheduling_ignored_during_execution.items();
                ($key, required, it.preferred_during_scheduling_ignored_during_execution.items())
            })
        };
    }
    for (key, required, preferred) in
        terms!("podAffinity", affinity.pod_affinity).chain(terms!("podAntiAffinity", affinity.pod_anti_affinity))
    {
        for (index, term) in required.iter().enumerate() {
            check_term(term, || path!(spec.affinity[key][REQUIRED][index].topologyKey), errors);
        }
        for (index, weighted) in preferred.iter().enumerate() {
            let field = || path!(spec.affinity[key][PREFERRED][index]);
            check_weight(weighted.weight, || path!(field(), weight), errors);
            check_term(&weighted.pod_affinity_term, || path!(field(), podAffinityTerm.topologyKey), errors);
        }
    }
}

fn check_weight(weight: i32, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    if !(1..=100).contains(&weight) {
        errors.invalid_value(field(), &weight, "must be in the range 1-100");
    }
}

fn check_term(term: &v1::PodAffinityTerm, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    match term.topology_key.as_str() {
        "" => errors.required(field(), "can not be empty"),
        key => errors.format(key, names::qualified_name, field),
    }
}
