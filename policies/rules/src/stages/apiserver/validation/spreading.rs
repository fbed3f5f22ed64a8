//! Placement by other pods: pod affinity and topology spread.

use super::errors::Errors;
use super::selectors;
use crate::base::names;
use crate::base::prelude::*;
use crate::base::selector::{self, LabelSelector};
use crate::model::pod::Pod;
use crate::model::pod::placement::pod_terms;
use crate::model::versions::{Gate, KubeComponent};

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    for term in pod_terms(pod) {
        if let Some(weight) = term.weight {
            check_weight(weight, &|| term.path().parent(), errors);
        }
        check_term(pod, term.term, api, &|| term.path(), errors);
    }
    let constraints = pod.spec.topology_spread_constraints.items();
    for (index, spread) in constraints.iter().enumerate() {
        let field = || path!(spec.topologySpreadConstraints[index]);
        check_spread(spread, &field, errors);
        check_spread_overlaps(pod, spread, api, &field, errors);
        let (key, action) = (&spread.topology_key, &spread.when_unsatisfiable);
        if constraints.iter().skip(index + 1).any(|it| (&it.topology_key, &it.when_unsatisfiable) == (key, action)) {
            let pair = || field().key("{topologyKey, whenUnsatisfiable}");
            errors.renaming(&field, &pair).duplicate(field(), &format!("{{{key}, {action}}}"));
            errors.fix_last(|_| "Merge the two constraints, or remove one.".into());
        }
    }
}

pub(super) fn check_weight(weight: i32, term: LazyPath, errors: &mut Errors) {
    if !(1..=100).contains(&weight) {
        errors.invalid_value(path!(term(), weight), &weight, "must be in the range 1-100");
    }
}

fn check_term(pod: &Pod, term: &v1::PodAffinityTerm, api: &KubeComponent, field: LazyPath, errors: &mut Errors) {
    selectors::check(&term.label_selector, &|| path!(field(), labelSelector), errors);
    selectors::check(&term.namespace_selector, &|| path!(field(), namespaceSelector), errors);
    for (index, name) in term.namespaces.items().iter().enumerate() {
        let (entry, reported) = (|| path!(field(), namespaces[index]), || path!(field(), namespace));
        errors.renaming(&entry, &reported).format(name, names::dns_label, entry);
    }
    if api.enables(Gate::MatchLabelKeysInPodAffinity) {
        check_label_keys(&term.match_label_keys, &term.label_selector, &|| path!(field(), matchLabelKeys), errors);
        check_label_keys(
            &term.mismatch_label_keys,
            &term.label_selector,
            &|| path!(field(), mismatchLabelKeys),
            errors,
        );
        check_overlaps(pod, term, field, errors);
    }
    match term.topology_key.as_str() {
        "" => errors.required(path!(field(), topologyKey), "can not be empty"),
        key => errors.format(key, names::qualified_name, || path!(field(), topologyKey)),
    }
}

/// Checks a term's label keys against its selector.
///
/// The server adds a requirement for each key that the pod has as a label, and then refuses a key that has two.
fn check_overlaps(pod: &Pod, term: &v1::PodAffinityTerm, field: LazyPath, errors: &mut Errors) {
    let keys = term.match_label_keys.items();
    for (index, key) in keys.iter().enumerate() {
        let entry = || path!(field(), matchLabelKeys[index]);
        let is_added = !errors.is_of_a_template() && pod.metadata.labels.entry_of(key).is_some();
        let is_selected = term.label_selector.iter().flat_map(selector::keys).any(|selected| selected == key);
        if is_added && (is_selected || keys.iter().take(index).any(|earlier| earlier == key)) {
            errors.invalid(entry(), key, "exists in both matchLabelKeys and labelSelector");
        }
        if term.mismatch_label_keys.items().contains(key) {
            errors.invalid(entry(), key, "exists in both matchLabelKeys and mismatchLabelKeys");
        }
    }
}

/// Checks a spread constraint's label keys against its selector.
///
/// Where the server adds them to a pod's selector, the rule is that of an affinity term. Before, it was any overlap.
fn check_spread_overlaps(
    pod: &Pod,
    spread: &v1::TopologySpreadConstraint,
    api: &KubeComponent,
    field: LazyPath,
    errors: &mut Errors,
) {
    let (keys, merges) =
        (spread.match_label_keys.items(), api.enables(Gate::MatchLabelKeysInPodTopologySpreadSelectorMerge));
    for (index, key) in keys.iter().enumerate() {
        let is_selected = spread.label_selector.iter().flat_map(selector::keys).any(|selected| selected == key);
        let is_added = !errors.is_of_a_template() && pod.metadata.labels.entry_of(key).is_some();
        let is_repeated = keys.iter().take(index).any(|earlier| earlier == key);
        if if merges { is_added && (is_selected || is_repeated) } else { is_selected } {
            let entry = || path!(field(), matchLabelKeys[index]);
            let reported = || if merges { field().then(index) } else { entry() };
            errors.renaming(&entry, &reported).invalid(entry(), key, "exists in both matchLabelKeys and labelSelector");
            errors.fix_last(|_| "Take the key out of matchLabelKeys, or out of the selector.".into());
        }
    }
}

fn check_label_keys(
    keys: &Option<Vec<String>>,
    selector: &Option<LabelSelector>,
    field: LazyPath,
    errors: &mut Errors,
) {
    if selector.is_none() && !keys.items().is_empty() {
        return errors.forbidden(field(), "must not be specified when labelSelector is not set");
    }
    for (index, key) in keys.items().iter().enumerate() {
        errors.format(key, names::qualified_name, || field().then(index));
    }
}

fn check_spread(spread: &v1::TopologySpreadConstraint, field: LazyPath, errors: &mut Errors) {
    if spread.max_skew <= 0 {
        errors.invalid_value(path!(field(), maxSkew), &spread.max_skew, "must be greater than zero");
    }
    if spread.topology_key.is_empty() {
        errors.required(path!(field(), topologyKey), "can not be empty");
    }
    let action = spread.when_unsatisfiable.as_str();
    errors.one_of(Some(action), &["DoNotSchedule", "ScheduleAnyway"], || path!(field(), whenUnsatisfiable));
    match spread.min_domains {
        Some(count @ ..=0) => errors.invalid_value(path!(field(), minDomains), &count, "must be greater than zero"),
        Some(count) if action != "DoNotSchedule" => {
            let detail = format!("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {action}");
            errors.invalid_value(path!(field(), minDomains), &count, &detail);
        }
        _ => {}
    }
    for (policy, key) in
        [(&spread.node_affinity_policy, "nodeAffinityPolicy"), (&spread.node_taints_policy, "nodeTaintsPolicy")]
    {
        errors.one_of(policy.as_deref(), &["Honor", "Ignore"], || field().key(key));
    }
    check_label_keys(&spread.match_label_keys, &spread.label_selector, &|| path!(field(), matchLabelKeys), errors);
    selectors::check(&spread.label_selector, &|| path!(field(), labelSelector), errors);
}
