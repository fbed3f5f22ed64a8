use super::*;

fn mutating(cluster: &[Value], request: Value) -> Value {
    ask(cluster, request, json!({"phase": "mutating"}))
}

/// What is left of a Deployment's `hostUsers` after the API server dropped it.
fn traces(applied: Option<bool>) -> Value {
    let fields = json!({"f:spec": {"f:template": {"f:spec": {"f:hostUsers": {}}}}});
    let applied = applied.map(|value| deployment(json!({"hostUsers": value})).to_string());
    let annotations = applied.map(|text| json!({"kubectl.kubernetes.io/last-applied-configuration": text}));
    json!({"metadata": {"managedFields": [{"manager": "kubectl", "fieldsV1": fields}], "annotations": annotations}})
}

#[test]
fn the_mutating_phase_warns_only_if_the_gate_is_known_to_be_off() {
    let isolated = || create(deployment(json!({"hostUsers": false})));
    let answer = mutating(&[linux(), control_plane(false)], isolated());
    assert_eq!(answer.get("patch"), None);
    warns(answer, "spec.template.spec.hostUsers: the API server drops hostUsers: false");
    passes(mutating(&[linux(), control_plane(true)], isolated()));
    passes(mutating(&[node("a", "linux", "v1.31.4")], isolated()));
    passes(mutating(&[linux(), control_plane(false)], create(pod(json!({"hostUsers": true})))));
    let in_use = update(deployment(json!({"hostUsers": false})), json!({"spec": {"replicas": 1}}));
    passes(mutating(&[linux(), control_plane(false)], in_use));
}

#[test]
fn the_validating_phase_reads_the_traces_in_the_same_words() {
    let cluster = [linux(), control_plane(false)];
    let stored = |applied| create(merged(deployment(json!({})), traces(applied)));
    let first = mutating(&cluster, create(deployment(json!({"hostUsers": false}))));
    assert_eq!(review(&cluster, stored(Some(false)))["warnings"], first["warnings"]);
    assert_eq!(review(&[linux()], stored(Some(false)))["warnings"], first["warnings"]);
    passes(review(&[linux()], stored(Some(true))));
    warns(review(&[linux()], stored(None)), "even if it asked for one");
    passes(review(&cluster, stored(None)));
}

#[test]
fn old_traces_are_no_news() {
    warns(review(&[linux()], update(deployment(json!({})), traces(Some(false)))), "drops hostUsers: false");
    let stored = merged(deployment(json!({})), traces(Some(false)));
    passes(review(&[linux()], update(stored.clone(), json!({"spec": {"replicas": 1}}))));
    let edited_out = merged(stored, json!({"metadata": {"managedFields": [{"manager": "kubectl", "fieldsV1": {}}]}}));
    passes(review(&[linux()], create(edited_out)));
}

#[test]
fn a_field_that_arrives_was_not_dropped() {
    let answer = review(&[node("a", "linux", "v1.31.4")], create(deployment(json!({"hostUsers": false}))));
    assert_eq!(answer["rules"], json!(["user-namespaces-gate-off"]));
}
