//! Gathering, from a cluster that is a list of objects.

use podfate_api::{Failure, FailureKind, Gathered, Json, Need, ObjectsNeed, Supplied, Wanted};
use serde_json::{Value, json};

use crate::base::json::text_at;

fn step(request: &Value) -> Gathered {
    let answer = crate::call("gather", &request.to_string());
    serde_json::from_str(&answer).ok().filter(|_| !answer.starts_with("{\"error")).expect(&answer)
}

/// Meets every need of a goal. Gives all that was gathered, and each need for objects.
fn gather(goal: &Value, cluster: &[Value]) -> (Gathered, Vec<ObjectsNeed>) {
    let (mut all, mut asked) = (Gathered::default(), Vec::new());
    loop {
        all.append(step(&json!({"goal": goal, "notes": all.notes})));
        if all.needs.is_empty() {
            return (all, asked);
        }
        while let Some(Wanted { need, tag }) = all.needs.pop() {
            let mut supplied = Supplied { tag, ..Supplied::default() };
            if let Need::Objects(need) = need {
                let is_named = |it: &Value| need.name.as_ref().is_none_or(|name| name == text_at(it, "metadata.name"));
                let found = cluster.iter().filter(|it| it["kind"] == need.of.kind && is_named(it));
                supplied.objects = found.map(Json::from).collect();
                let is_absent = need.name.is_some() && supplied.objects.is_empty();
                supplied.failure = is_absent.then(|| Failure { kind: FailureKind::NotFound, message: String::new() });
                asked.push(need);
            } else {
                supplied.program = serde_json::from_value(json!({"version": "v1.34.3"})).unwrap();
            }
            all.append(step(&json!({"supplied": [supplied]})));
        }
    }
}

fn pod(spec: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}, "spec": spec})
}

#[test]
fn a_pods_references_are_fetched_but_no_secret() {
    let pod = pod(json!({
        "nodeName": "a",
        "runtimeClassName": "kata",
        "containers": [{"name": "app", "envFrom": [{"configMapRef": {"name": "a"}}, {"secretRef": {"name": "s"}}]}],
        "volumes": [
            {"name": "v", "projected": {"sources": [{"configMap": {"name": "b"}}, {"secret": {"name": "s"}}]}},
            {"name": "w", "configMap": {"name": "a"}},
            {"name": "x", "ephemeral": {}},
        ],
    }));
    let (gathered, asked) = gather(&json!({"pod": {"namespace": "shop", "name": "web"}}), &[pod]);
    let mut missing = Vec::from_iter(gathered.missing.iter().map(|it| format!("{}/{}", it.kind, it.name)));
    missing.sort();
    assert_eq!(missing, ["ConfigMap/a", "ConfigMap/b", "PersistentVolumeClaim/web-x", "RuntimeClass/kata"]);
    assert!(asked.iter().all(|need| need.of.kind != "Secret"), "{asked:?}");
}

#[test]
fn an_image_that_ko_will_name_is_not_fetched() {
    for (image, count) in [("ko://example.com/cmd/web", 0), ("example.com/web", 1)] {
        let object = pod(json!({"containers": [{"name": "app", "image": image}]}));
        assert_eq!(step(&json!({"goal": {"images": {"manifests": [{"object": object}]}}})).needs.len(), count);
    }
}

#[test]
fn a_snapshot_keeps_of_the_autoscalers_status_the_groups_that_may_bring_nodes() {
    for (status, spec) in [
        (
            concat!(
                "clusterWide:\n  health:\n    nodeCounts:\n      registered:\n        total: 3\n",
                "nodeGroups:\n- name: web\n  health:\n    nodeCounts:\n      registered:\n",
                "        total: 3\n    maxSize: 9\n- name: https://example.com/groups/gpu\n  health:\n",
                "    nodeCounts:\n      registered:\n        total: 0\n    maxSize: 2\n- name: retired\n",
                "  health:\n    maxSize: 0\n"
            ),
            json!({"emptyGroups": ["gpu"]}),
        ),
        (
            concat!(
                "NodeGroups:\n  Name: gpu\n",
                "  Health: Healthy (ready=0 registered=0 (minSize=0, maxSize=2))\n  Name: web\n",
                "  Health: Healthy (ready=3 registered=3 (minSize=1, maxSize=9))\n"
            ),
            json!({"emptyGroups": ["gpu"]}),
        ),
        ("nodeGroups:\n- name: gke-shop-nap-e2-grp\n  total: 1\n", json!({"emptyGroups": [], "addsGroups": true})),
        ("Initializing", json!({"emptyGroups": [], "addsGroups": true})),
    ] {
        let metadata = json!({"name": "cluster-autoscaler-status", "namespace": "kube-system"});
        let object = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"status": status}});
        let (gathered, _) = gather(&json!({"snapshot": {}}), &[object]);
        let mut objects = gathered.objects.iter().map(|object| object.read::<Value>().unwrap());
        assert_eq!(objects.find(|object| object["kind"] == "Autoscaler").unwrap()["spec"], spec, "{status}");
    }
}
