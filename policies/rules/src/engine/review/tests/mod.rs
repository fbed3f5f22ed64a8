use serde_json::{Value, json};

const WINDOWS: &str = "os-not-supported";

fn merged(mut base: Value, extra: Value) -> Value {
    let Value::Object(fields) = extra else { return extra };
    for (key, value) in fields {
        base[&key] = merged(base[&key].take(), value);
    }
    base
}

fn own(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "podfate.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn node(name: &str, os: &str, version: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": {
        "allocatable": {"cpu": "4", "memory": "8Gi", "pods": "110"},
        "nodeInfo": {"operatingSystem": os, "kubeletVersion": version},
    }})
}

fn linux() -> Value {
    node("a", "linux", "v1.34.3")
}

fn control_plane(user_namespaces: bool) -> Value {
    own(
        "ControlPlane",
        "cluster",
        json!({"version": "v1.34.3", "featureGates": {"UserNamespacesSupport": user_namespaces}}),
    )
}

fn pod(spec: Value) -> Value {
    let spec = merged(json!({"containers": [{"name": "app", "image": "app:1"}]}), spec);
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": spec})
}

fn workload(kind: &str, spec: Value) -> Value {
    json!({"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": "web"}, "spec": {
        "replicas": 3, "selector": {"matchLabels": {"app": "web"}},
        "template": {"metadata": {"labels": {"app": "web"}}, "spec": pod(spec)["spec"]},
    }})
}

fn deployment(spec: Value) -> Value {
    workload("Deployment", spec)
}

fn for_windows() -> Value {
    json!({"os": {"name": "windows"}})
}

fn create(object: Value) -> Value {
    json!({"operation": "CREATE", "namespace": "shop", "object": object})
}

fn update(old: Value, changes: Value) -> Value {
    json!({"operation": "UPDATE", "namespace": "shop", "object": merged(old.clone(), changes), "oldObject": old})
}

fn ask(cluster: &[Value], request: Value, settings: Value) -> Value {
    let call = merged(json!({"cluster": cluster, "request": request, "mode": "deny"}), settings);
    serde_json::from_str(&crate::call("review", &call.to_string())).unwrap()
}

fn review(cluster: &[Value], request: Value) -> Value {
    ask(cluster, request, json!({}))
}

#[track_caller]
fn denies(answer: Value, rule: &str) {
    assert_eq!(answer["allowed"], false, "{answer}");
    assert!(answer["message"].as_str().unwrap().contains(&format!("[{rule}]")), "{answer}");
}

#[track_caller]
fn warns(answer: Value, text: &str) {
    assert_eq!(answer["allowed"], true, "{answer}");
    assert!(answer["warnings"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(text)), "{answer}");
}

#[track_caller]
fn passes(answer: Value) {
    assert_eq!(
        (&answer["allowed"], &answer["warnings"], answer.get("patch")),
        (&json!(true), &json!([]), None),
        "{answer}"
    );
}

mod answers;
mod host_users;
mod never_denies;
mod status;
mod updates;
