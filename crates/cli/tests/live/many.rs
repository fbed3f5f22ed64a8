//! Many live objects at once: `--live`, and `explain` for workloads.

use serde_json::{Value, json};

use crate::scripted::{Cluster, Reply, list};

fn metadata(name: &str, owner: Option<(&str, &str)>) -> Value {
    let owners = Vec::from_iter(owner.map(
        |(kind, name)| json!({"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": name, "controller": true}),
    ));
    json!({"name": name, "namespace": "default", "uid": name, "ownerReferences": owners})
}

fn workload(name: &str, owner: Option<(&str, &str)>) -> Value {
    let template =
        json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "app", "image": "app"}]}});
    json!({"metadata": metadata(name, owner), "spec": {"selector": {"matchLabels": {"app": "web"}}, "template": template}})
}

fn crashing(name: &str, owner: (&str, &str)) -> Value {
    let last = json!({"terminated": {"exitCode": 137, "reason": "OOMKilled"}});
    let status = json!({"name": "app", "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": last});
    let container = json!({"name": "app", "image": "app", "resources": {"limits": {"memory": "24Mi"}}});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata(name, Some(owner)),
        "spec": {"nodeName": "a", "containers": [container]}, "status": {"phase": "Running", "containerStatuses": [status]}})
}

/// A Deployment with forty pods, one whose pods are refused, and two pods of an operator.
fn cluster() -> Cluster {
    let mut pods = Vec::from_iter((0..40).map(|number| crashing(&format!("web-1-{number}"), ("ReplicaSet", "web-1"))));
    pods.extend(["kafka-0", "kafka-1"].map(|name| crashing(name, ("StrimziPodSet", "kafka"))));
    let mut refused = workload("api", None);
    refused["status"] =
        json!({"conditions": [{"type": "ReplicaFailure", "status": "True", "message": "exceeded quota"}]});
    Cluster::start(move |target| {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        match path.rsplit('/').next()? {
            "pods" if !query.contains("nodeName") => Some(list("Pod", pods.clone(), "")),
            "deployments" => Some(list("Deployment", vec![workload("web", None), refused.clone()], "")),
            "replicasets" => Some(list("ReplicaSet", vec![workload("web-1", Some(("Deployment", "web")))], "")),
            name => pods.iter().find(|pod| pod["metadata"]["name"] == name).cloned().map(Reply::Json),
        }
    })
}

#[test]
fn forty_replicas_are_one_line() {
    let cluster = cluster();
    let line = "Deployment default/web (40 pods): container app: it ran out of memory and was killed (OOMKilled); its limit is 24Mi";
    let text = cluster.run(&["explain", "deploy/web"]).exits(1).prints(line).stdout;
    assert!(text.starts_with("Stuck: 40 of 40 pods.") && text.lines().count() < 8, "{text}");
    assert_eq!(cluster.count("/pods/web-1-"), 1);
    cluster.run(&["explain", "deployment.apps/api"]).exits(1).prints("Deployment default/api (0 pods): exceeded quota");
    cluster.run(&["explain", "sts/web"]).exits(2).complains("there is no StatefulSet web");
    let groups = cluster.run(&["explain", "-A", "-o", "json"]).exits(1).json()["groups"].take();
    assert_eq!(Vec::from_iter(groups.as_array().unwrap().iter().map(|it| &it["name"])), ["api", "web", "kafka"]);
    cluster.run(&["explain", "-l", "app=web"]).exits(1);
    assert_eq!(cluster.count("/pods?limit=100&labelSelector=app%3Dweb"), 1);
}

#[test]
fn live_judges_workloads_and_one_pod_of_an_operator() {
    let cluster = cluster();
    let names = |args: &[&str]| {
        let report = cluster.run(&[args, &["--live", "-o", "json"]].concat()).exits(0).json();
        assert_eq!(report["pools"][0]["name"], "a");
        Vec::from_iter(report["workloads"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(names(&["check", "-A"]), ["kafka-0", "web", "api"]);
    assert_eq!(names(&["what-if", "--restart"]).len(), 42);
    cluster.folder.write("pod.yaml", POD);
    assert_eq!(names(&["check", "pod.yaml"]), ["new"]);
}

const FORMATS: [&str; 7] = ["text", "json", "sarif", "junit", "github", "markdown", "html"];

/// A cluster with the Deployment `web`, in which `resource` may not be listed.
fn forbidding(resource: &'static str) -> Cluster {
    Cluster::start(move |target| match target.split('?').next()?.rsplit('/').next()? {
        last if last == resource => Some(Reply::Failure(403, "Forbidden")),
        "deployments" => Some(list("Deployment", vec![workload("web", None)], "")),
        "v1" => Some(Reply::Json(json!({}))),
        _ => None,
    })
}

#[test]
fn workloads_that_cannot_be_listed_are_no_pass() {
    for resource in ["statefulsets", "pods"] {
        let (cluster, problem) = (forbidding(resource), format!("cannot list the {resource}"));
        let report = cluster.run(&["check", "--live", "-o", "json"]).exits(2).prints(&problem).json();
        assert_eq!(report["workloads"][0]["name"], "web");
        cluster.run(&["explain", "-A"]).exits(2).complains(&problem);
    }
    forbidding("statefulsets").run(&["explain", "deploy/web"]).exits(0);
    forbidding("statefulsets").run(&["explain", "sts/db"]).exits(2).complains("you lack the permission");
}

#[test]
fn what_could_not_be_read_is_in_every_format() {
    let cluster = forbidding("priorityclasses");
    for format in FORMATS {
        cluster.run(&["check", "--live", "-o", format]).exits(0).prints("list priorityclasses");
    }
    cluster.folder.write("fleet.json", cluster.run(&["snapshot", "-o", "json"]).exits(0).stdout);
    cluster.folder.write("pod.yaml", POD);
    for format in FORMATS {
        let ran = cluster.run(&["check", "pod.yaml", "--cluster", "fleet.json", "-o", format]);
        ran.exits(0).prints("could not list: PriorityClass");
    }
}

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: new}, spec: {containers: [{name: a, image: a}]}}";

#[test]
fn a_full_quota_refuses_what_is_new_and_not_what_it_counts() {
    let quota = json!({
        "metadata": {"name": "team", "namespace": "default"},
        "spec": {"hard": {"pods": "10"}}, "status": {"used": {"pods": "10"}},
    });
    let cluster = Cluster::start(move |target| match target.split('?').next()?.rsplit('/').next()? {
        "resourcequotas" => Some(list("ResourceQuota", vec![quota.clone()], "")),
        "deployments" => Some(list("Deployment", vec![workload("web", None)], "")),
        _ => None,
    });
    cluster.folder.write("pod.yaml", POD);
    cluster.run(&["check", "--live", "pod.yaml"]).exits(1).prints("used: pods=10, limited: pods=10");
    let web = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": workload("web", None)["spec"]});
    cluster.folder.write("web.json", web.to_string());
    cluster.run(&["check", "--live", "web.json"]).exits(0).prints("warning[quota-blocks-rollout]");
    cluster.run(&["check", "--live"]).exits(0);
}

#[test]
fn a_manifest_without_a_namespace_is_judged_in_that_of_the_context() {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    let shop = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop", "labels": labels}});
    let cluster = Cluster::start(move |target| {
        (target.split('?').next()? == "/api/v1/namespaces/shop").then(|| Reply::Json(shop.clone()))
    });
    cluster.folder.write("pod.yaml", POD);
    cluster
        .run(&["check", "--live", "pod.yaml", "--context=shop"])
        .exits(1)
        .prints("Pod shop/")
        .prints("pod-security-refused");
    cluster.run(&["check", "--live", "pod.yaml", "--context=shop", "-n=default"]).exits(0);
}
