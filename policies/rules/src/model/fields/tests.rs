//! What counts as a change.

use serde_json::{Value, json};

use super::{DIGESTS, differences, digests};

fn job(container: &Value) -> Value {
    json!({"kind": "Job", "metadata": {"name": "a"}, "spec": {"template": {"spec": {"containers": [container]}}}})
}

fn changed(old: &Value, new: &Value) -> Vec<String> {
    let fields = |old| Vec::from_iter(differences(old, new).iter().map(|it| it.field.name()));
    let digested = json!({"kind": old["kind"], "metadata": {"annotations": {DIGESTS: digests(old)}}});
    assert_eq!(fields(&digested), fields(old), "a snapshot of {old} gives another answer");
    assert_eq!(digests(&digested), digests(old));
    fields(old)
}

#[test]
fn a_default_or_another_spelling_is_no_change() {
    let plain = json!({"image": "app:1", "resources": {"limits": {"memory": "1Gi", "cpu": 1}}, "ports": [{"containerPort": 1}]});
    let spelt = json!({
        "image": "app:1", "imagePullPolicy": "IfNotPresent", "terminationMessagePolicy": "File", "env": [], "tty": false,
        "resources": {"limits": {"memory": "1024Mi", "cpu": "1000m"}, "requests": null}, "securityContext": {},
        "ports": [{"containerPort": 1, "protocol": "TCP"}],
    });
    assert_eq!(changed(&job(&plain), &job(&spelt)), [""; 0]);
    assert_eq!(changed(&job(&spelt), &job(&plain)), [""; 0]);
}

#[test]
fn what_only_looks_like_a_default_is_a_change() {
    for (key, value) in [
        ("imagePullPolicy", json!("Always")),
        ("securityContext", json!({"privileged": false})),
        ("env", json!([{"name": "A"}])),
    ] {
        let (plain, other) = (job(&json!({"image": "app:1"})), job(&json!({"image": "app:1", key: value})));
        assert_eq!((changed(&plain, &other), changed(&other, &plain)), (vec![key.into()], vec![key.into()]));
    }
}

#[test]
fn what_others_add_to_a_stored_object_is_no_change() {
    let written = job(&json!({"image": "app:1"}));
    let mut stored = written.clone();
    stored["metadata"]["uid"] = json!("1");
    stored["spec"]["template"]["metadata"] = json!({"labels": {"job-name": "a"}});
    assert_eq!(changed(&stored, &written), [""; 0]);
    assert_eq!(changed(&stored, &job(&json!({"image": "app:2"}))), ["image"]);

    let applied = job(&json!({"image": "app:1", "args": ["a"]})).to_string();
    stored["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": applied});
    assert_eq!(changed(&stored, &written), ["args"]);
}

#[test]
fn what_the_server_copies_or_injects_is_no_change() {
    let with = |spec: Value| json!({"kind": "Job", "spec": {"template": {"spec": spec}}});
    let stored = with(json!({"serviceAccount": "a", "serviceAccountName": "a"}));
    assert_eq!(changed(&stored, &with(json!({"serviceAccount": "a"}))), [""; 0]);
    assert_eq!(changed(&stored, &with(json!({"serviceAccount": "b"}))), ["serviceAccountName"]);

    let pod = |volumes: Value| json!({"kind": "Pod", "spec": {"volumes": volumes}});
    let stored = pod(json!([{"name": "a"}, {"name": "kube-api-access-x2k4f"}]));
    assert_eq!(changed(&stored, &pod(json!([{"name": "a"}]))), [""; 0]);
    assert_eq!(changed(&stored, &pod(json!([{"name": "b"}]))), ["volumes"]);
}
