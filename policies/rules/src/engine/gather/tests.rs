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

fn policy_object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// A policy on pods whose params are the object `limits` of this kind, and its binding.
fn bound_policy(params: &str, expression: &str) -> [Value; 2] {
    let pods = json!({"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]});
    let spec = json!({
        "matchConstraints": {"resourceRules": [pods]},
        "paramKind": {"apiVersion": "v1", "kind": params},
        "validations": [{"expression": expression}],
    });
    let binding = json!({"policyName": params, "validationActions": ["Deny"], "paramRef": {"name": "limits"}});
    [
        policy_object("ValidatingAdmissionPolicy", params, spec),
        policy_object("ValidatingAdmissionPolicyBinding", params, binding),
    ]
}

#[test]
fn a_snapshot_has_the_policies_and_their_params_but_no_other_value() {
    let data = |kind, name, value| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": "shop"}, "data": {"most": value}});
    let mut cluster = vec![
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}),
        data("ConfigMap", "limits", "0"),
        data("ConfigMap", "other", "hunter2"),
        data("Secret", "limits", "hunter2="),
    ];
    cluster.extend(bound_policy("ConfigMap", "size(object.spec.containers) <= int(params.data.most)"));
    cluster.extend(bound_policy("Secret", "true"));
    let (gathered, asked) = gather(&json!({"snapshot": {"namespaces": ["shop"]}}), &cluster);
    assert!(asked.iter().all(|need| need.of.kind != "Secret" && !need.of.api_version.contains("kyverno")), "{asked:?}");
    let saved = crate::call("snapshot", &json!({"objects": gathered.objects}).to_string());
    assert!(!saved.contains("hunter2") && saved.matches("\"most\":").count() == 2, "{saved}");
    let saved: Value = saved.parse().unwrap();
    let request =
        json!({"object": pod(json!({"containers": [{"name": "app", "image": "app"}]})), "cluster": saved["objects"]});
    let answer = crate::call("check", &request.to_string());
    assert!(answer.contains("admission-policy-denied") && !answer.contains("undecided"), "{answer}");
}

#[test]
fn an_engines_webhook_leads_to_its_policies() {
    let hook = json!({"name": "validation.gatekeeper.sh", "clientConfig": {"url": "https://user:hunter2@example.com"}});
    let mut configuration =
        policy_object("ValidatingWebhookConfiguration", "gatekeeper-validating-webhook-configuration", Value::Null);
    configuration["webhooks"] = json!([hook]);
    let spec = json!({"crd": {"spec": {"names": {"kind": "Registries"}}}, "targets": [{"rego": "package hunter2"}]});
    let template = json!({"apiVersion": "templates.gatekeeper.sh/v1", "kind": "ConstraintTemplate", "metadata": {"name": "registries"}, "spec": spec});
    let constraint = json!({"apiVersion": "constraints.gatekeeper.sh/v1beta1", "kind": "Registries", "metadata": {"name": "trusted"}});
    let (gathered, asked) = gather(&json!({"snapshot": {}}), &[configuration, template, constraint]);
    assert!(asked.iter().any(|need| need.of.resource == "registries"), "{asked:?}");
    let kept = json!(gathered.objects).to_string();
    assert!(
        kept.contains("validation.gatekeeper.sh") && kept.contains("trusted") && !kept.contains("hunter2"),
        "{kept}"
    );
}

#[test]
fn a_review_warns_of_the_pod_that_a_controller_will_make_and_knows_the_old_object() {
    let template =
        json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "app", "image": "app"}]}});
    let deployment = |replicas| {
        let spec = json!({"replicas": replicas, "selector": {"matchLabels": {"app": "web"}}, "template": template});
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", "namespace": "shop"}, "spec": spec})
    };
    let review = |cluster: &[Value], replicas_before: u32| {
        let mut old = deployment(replicas_before);
        old["spec"]["template"]["spec"]["containers"][0]["image"] = "old".into();
        let request = json!({"operation": "UPDATE", "object": deployment(2), "oldObject": old});
        crate::call("review", &json!({"request": request, "cluster": cluster}).to_string())
    };
    let mut cluster = bound_policy("ConfigMap", "false");
    assert!(review(&cluster, 1).contains("denied request"), "{}", review(&cluster, 1));
    let rule =
        json!({"operations": ["UPDATE"], "apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"]});
    let validation = json!({"expression": "object.spec.replicas >= oldObject.spec.replicas"});
    cluster[0]["spec"] = json!({"matchConstraints": {"resourceRules": [rule]}, "validations": [validation]});
    assert!(!review(&cluster, 1).contains("admission-policy") && review(&cluster, 3).contains("denied request"));
}
