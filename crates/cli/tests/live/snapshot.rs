use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::common::{Folder, Ran};
use crate::scripted::{Cluster, Reply, list, node};

const SYSCTL_POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}], \
    securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}}}";

fn specs(snapshot: &Ran, kind: &str) -> Vec<Value> {
    let objects = snapshot.json()["items"].as_array().unwrap().clone();
    objects.into_iter().filter(|object| object["kind"] == kind).map(|object| object["spec"].clone()).collect()
}

fn verdict_with(cluster: &Cluster, snapshot: &Ran) -> Value {
    cluster.folder.write("fleet.yaml", &snapshot.stdout);
    let check = cluster.folder.run_with_stdin(&["check", "-", "--cluster", "fleet.yaml", "-o", "json"], SYSCTL_POD);
    check.json()["workloads"][0]["verdict"].clone()
}

#[test]
fn pages_of_like_nodes_become_one_pool_even_if_the_list_expires() {
    let has_expired = AtomicBool::new(false);
    let page = |names: std::ops::Range<u32>, next| list("Node", names.map(|n| node(&format!("n{n}"))).collect(), next);
    let cluster = Cluster::start(move |target| match target.strip_prefix("/api/v1/nodes?limit=")? {
        query if !query.ends_with("&continue=a%2Bb%3D") => Some(page(0..30, "a+b=")),
        _ if !has_expired.swap(true, Ordering::Relaxed) => Some(Reply::Failure(410, "Expired")),
        _ => Some(page(30..40, "")),
    });
    let snapshot = cluster.run(&["snapshot", "-o", "json"]).exits(0);
    assert_eq!(snapshot.stderr, "");
    let [pool] = &specs(&snapshot, "NodePool")[..] else { panic!("{}", snapshot.stdout) };
    assert_eq!((&pool["count"], &pool["kubelet"]["maxPods"]), (&json!(40), &json!(58)));
    assert_eq!(pool["facts"]["cgroupVersion"], 2);
    assert_eq!(pool["facts"]["featureGates"], json!({"UserNamespacesSupport": false}));
    assert_eq!(specs(&snapshot, "ControlPlane")[0]["featureGates"], json!({"UserNamespacesSupport": false}));
    assert_eq!(
        (cluster.count("/configz"), cluster.count("secrets"), cluster.count("GET ")),
        (40, 0, cluster.count(""))
    );
}

#[test]
fn the_yaml_is_stable_and_holds_what_the_json_holds() {
    let cluster = Cluster::start(|_| None);
    let yaml = cluster.run(&["snapshot"]).exits(0);
    assert_eq!(yaml.stdout, cluster.run(&["snapshot"]).stdout);
    let objects = podfate_manifests::read_bytes("fleet.yaml", yaml.stdout.as_str()).objects;
    let objects: Vec<Value> = objects.iter().map(|object| serde_json::from_str(object.json()).unwrap()).collect();
    assert_eq!(json!(objects), cluster.run(&["snapshot", "-o", "json"]).json()["items"]);
    assert_eq!(verdict_with(&cluster, &yaml), "fails");
}

#[test]
fn an_autoscalers_empty_group_may_take_a_pod_that_no_node_does() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeSelector: {spot: 'yes'}, \
        containers: [{name: c, image: i}]}}";
    for (nodes, code, groups) in [(0, 0, json!(["spot"])), (2, 1, json!([]))] {
        let status = json!({
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "cluster-autoscaler-status", "namespace": "kube-system"},
            "data": {"status": format!("nodeGroups:\n- name: spot\n  registered:\n    total: {nodes}\n")},
        });
        let cluster = Cluster::start(move |target| match target {
            _ if target.ends_with("/cluster-autoscaler-status") => Some(Reply::Json(status.clone())),
            _ => target.starts_with("/api/v1/configmaps?").then(|| list("ConfigMap", vec![status.clone()], "")),
        });
        let snapshot = cluster.run(&["snapshot", "-A", "-o", "json"]).exits(0);
        assert_eq!(specs(&snapshot, "Autoscaler"), [json!({"emptyGroups": groups})]);
        cluster.folder.write("fleet.yaml", &snapshot.stdout);
        cluster.folder.write("pod.yaml", pod);
        cluster.run(&["check", "pod.yaml", "--cluster", "fleet.yaml"]).exits(code);
        cluster.run(&["check", "pod.yaml", "--live"]).exits(code);
    }
}

#[test]
fn a_missing_permission_is_named_and_its_fact_stays_unknown() {
    let cluster = Cluster::start(|target| target.ends_with("/configz").then_some(Reply::Failure(403, "Forbidden")));
    let warning = "cannot read the kubelet configuration of a: you lack the permission `get nodes/proxy`";
    let snapshot = cluster.run(&["snapshot"]).exits(0).complains(warning).prints(&format!("# Incomplete: {warning}"));
    assert_eq!(verdict_with(&cluster, &snapshot), "unknown");
}

#[test]
fn kubelets_that_do_not_answer_stay_apart_from_those_that_do() {
    let cluster = Cluster::start(|target| match target.strip_prefix("/api/v1/nodes")? {
        rest if rest.starts_with('?') => Some(list("Node", ["a", "b", "c", "d", "e"].map(node).into(), "")),
        rest if rest.starts_with("/a/") => None,
        rest if rest.starts_with("/b/") => Some(Reply::Text(403, "Forbidden (user=apiserver)\n---\n")),
        _ => Some(Reply::Text(200, "<html>")),
    });
    let warning = "the kubelet configuration of b: HTTP 403: Forbidden (user=apiserver)\\n---";
    let pools = specs(&cluster.run(&["snapshot", "-o", "json"]).exits(0).complains(warning), "NodePool");
    let mut known: Vec<_> = pools.iter().map(|pool| (pool["count"].as_u64(), pool["kubelet"].is_object())).collect();
    known.sort();
    assert_eq!(known, [(Some(1), true), (Some(4), false)]);
}

#[test]
fn the_agents_facts_stand_in_for_the_kubelets() {
    let facts = json!({"metadata": {"name": "a"}, "spec": {"appArmor": true, "kubelet": {"maxPods": 7}}});
    let cluster = Cluster::start(move |target| match target.strip_prefix("/apis/podfate.dev/v1alpha1") {
        Some(_) => Some(list("NodeFacts", vec![facts.clone()], "")),
        None => target.contains("/proxy/").then_some(Reply::Failure(403, "Forbidden")),
    });
    for (args, kubelet_requests) in [(&["snapshot", "-ojson", "--skip-kubelets"][..], 0), (&["snapshot", "-ojson"], 2)]
    {
        let snapshot = cluster.run(args).exits(0);
        let pool = &specs(&snapshot, "NodePool")[0];
        assert_eq!((&pool["facts"]["appArmor"], &pool["kubelet"]["maxPods"]), (&json!(true), &json!(7)));
        assert_eq!((snapshot.stderr.as_str(), cluster.count("/proxy/")), ("", kubelet_requests));
    }
}

#[test]
fn without_nodes_there_is_no_snapshot() {
    let fails_with = |reply: fn() -> Reply, message| {
        let cluster = Cluster::start(move |target| target.starts_with("/api/v1/nodes?").then(reply));
        assert_eq!(cluster.run(&["snapshot"]).exits(2).complains(message).stdout, "");
    };
    fails_with(|| Reply::Failure(403, "Forbidden"), "cannot list the nodes: you lack the permission `list nodes`");
    fails_with(|| Reply::Failure(401, "Unauthorized"), "the credentials were refused");
    fails_with(|| list("Node", Vec::new(), ""), "has no nodes");
}

#[test]
fn a_silent_server_is_given_up_on() {
    let cluster = Cluster::start(|_| Some(Reply::Never));
    cluster.run(&["snapshot", "--request-timeout", "200ms"]).exits(2).complains("no answer within 200ms");
}

#[test]
fn a_wrong_kubeconfig_or_context_is_named() {
    Folder::new().run(&["snapshot", "--kubeconfig", "absent"]).exits(2).complains("absent");
    Cluster::start(|_| None).run(&["snapshot", "--context", "staging"]).exits(2).complains("staging");
}

/// A cluster with the namespace `shop`, in which only the ConfigMaps may not be listed.
fn shop() -> Cluster {
    Cluster::start(|target| {
        let path = target.split('?').next()?;
        let one = |kind, object| Some(list(kind, vec![object], ""));
        let metadata = json!({"name": "login", "namespace": "shop", "annotations": {"last-applied": "hunter2"}});
        let volume =
            |name: &str| json!({"metadata": {"name": name}, "spec": {"claimRef": {"namespace": name, "name": "data"}}});
        match path.strip_prefix("/api/v1/")? {
            "namespaces/shop" => {
                Some(Reply::Json(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}})))
            }
            "namespaces/shop/secrets" => {
                one("Secret", json!({"metadata": metadata, "data": {"password": "aHVudGVyMg=="}}))
            }
            "namespaces/shop/resourcequotas" => one(
                "ResourceQuota",
                json!({"metadata": metadata, "spec": {"hard": {"pods": "3"}}, "status": {"used": {"pods": "3"}}}),
            ),
            "namespaces/shop/configmaps" => Some(Reply::Failure(403, "Forbidden")),
            "persistentvolumes" => Some(list("PersistentVolume", vec![volume("shop"), volume("bank")], "")),
            other if other.starts_with("namespaces/shop/") => Some(list("", Vec::new(), "")),
            _ => None,
        }
    })
}

#[test]
fn a_namespace_is_saved_without_values_or_load() {
    let cluster = shop();
    cluster.run(&["snapshot", "-n", "shop"]).exits(0);
    assert_eq!(cluster.count("secrets"), 0);
    let snapshot = cluster.run(&["snapshot", "-n", "shop", "--secret-keys", "-o", "json"]).exits(0).prints("password");
    for absent in ["hunter2", "aHVudGVyMg", "used", "bank"] {
        assert!(!snapshot.stdout.contains(absent), "{absent} in {}", snapshot.stdout);
    }
}

#[test]
fn the_inventory_lists_only_what_could_be_listed() {
    let warning = "cannot read the ConfigMaps of shop: you lack the permission `list configmaps -n shop`";
    let snapshot = shop().run(&["snapshot", "-n", "shop", "-o", "json"]).exits(0).complains(warning);
    let complete = specs(&snapshot, "Inventory")[0]["complete"].as_array().unwrap().clone();
    assert!(complete.contains(&json!({"kind": "ServiceAccount", "namespace": "shop"})), "{complete:?}");
    assert!(complete.contains(&json!({"kind": "PriorityClass"})), "{complete:?}");
    assert!(complete.iter().all(|entry| entry["kind"] != "ConfigMap" && entry["kind"] != "Secret"), "{complete:?}");
}

#[test]
fn a_misspelt_namespace_gives_no_snapshot() {
    assert_eq!(shop().run(&["snapshot", "-n", "shpo"]).exits(2).complains("has no Namespace shpo").stdout, "");
}

#[test]
fn saved_workloads_hold_no_value_and_still_tell_a_change() {
    let job = |password: &str| {
        let container = json!({"name": "c", "image": "i:1", "command": ["login", password], "args": [password],
            "env": [{"name": "PASSWORD", "value": password}],
            "lifecycle": {"postStart": {"exec": {"command": [password]}}},
            "livenessProbe": {"httpGet": {"port": 80, "httpHeaders": [{"name": "Token", "value": password}]}}});
        let annotations = json!({"note": password});
        json!({"apiVersion": "batch/v1", "kind": "Job",
            "metadata": {"name": "setup", "namespace": "shop", "annotations": annotations},
            "spec": {"template": {"metadata": {"annotations": annotations},
                "spec": {"restartPolicy": "Never", "containers": [container]}}}})
    };
    let cluster = Cluster::start(move |target| match target.split('?').next()? {
        "/api/v1/namespaces/shop" => {
            Some(Reply::Json(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}})))
        }
        "/api/v1/namespaces/shop/serviceaccounts" => {
            Some(list("ServiceAccount", vec![json!({"metadata": {"name": "default", "namespace": "shop"}})], ""))
        }
        path => path.ends_with("/jobs").then(|| list("Job", vec![job("hunter2")], "")),
    });
    assert!(!cluster.run(&["snapshot", "-n", "shop"]).exits(0).stdout.contains("setup"));
    let snapshot = cluster.run(&["snapshot", "-n", "shop", "--workloads"]).exits(0).prints("setup").stdout;
    assert!(!snapshot.contains("hunter2"), "{snapshot}");
    cluster.folder.write("fleet.yaml", snapshot);
    for source in ["--cluster=fleet.yaml", "--live"] {
        for (password, code, change) in [("hunter2", 0, "unchanged"), ("swordfish", 1, "updated")] {
            cluster.folder.write("job.json", job(password).to_string());
            let ran = cluster.run(&["check", "job.json", source, "-o", "json"]).exits(code);
            assert_eq!(ran.json()["workloads"][0]["change"], change);
            assert!(!ran.stdout.contains("hunter2") && !ran.stdout.contains("swordfish"), "{}", ran.stdout);
        }
    }
}
