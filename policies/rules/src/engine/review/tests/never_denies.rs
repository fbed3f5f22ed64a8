use super::*;

const ASSUMED: &str = "rests on an assumption or on a state that may pass";

#[test]
fn for_an_unknown_fact() {
    let sysctl =
        || create(pod(json!({"securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1"}]}})));
    passes(review(&[linux()], sysctl()));
    denies(review(&[linux(), own("NodeFacts", "a", json!({"kubelet": {}}))], sysctl()), "sysctl-forbidden");
}

#[test]
fn for_an_assumed_gate() {
    let (old, request) = (node("a", "linux", "v1.31.4"), create(deployment(json!({"hostUsers": false}))));
    warns(review(core::slice::from_ref(&old), request.clone()), ASSUMED);
    let configured = own("NodeFacts", "a", json!({"kubelet": {}}));
    denies(review(&[old, configured], request), "user-namespaces-gate-off");
}

#[test]
fn for_an_assumed_kubelet_setting() {
    let request = create(pod(json!({"setHostnameAsFQDN": true, "hostname": "h".repeat(42), "subdomain": "sub"})));
    warns(review(&[linux()], request.clone()), ASSUMED);
    let configured = own("NodeFacts", "a", json!({"kubelet": {"clusterDomain": "cluster.local"}}));
    denies(review(&[linux(), configured], request), "fqdn-too-long");
}

#[test]
fn for_an_assumed_api_server() {
    let request = create(deployment(json!({"hostUsers": false, "hostNetwork": true})));
    warns(review(&[linux()], request.clone()), ASSUMED);
    assert_eq!(review(&[linux(), control_plane(true)], request)["allowed"], false);
}

#[test]
fn for_the_image_that_a_tag_named_last() {
    let cluster = [linux(), own("NodeFacts", "a", json!({"images": {"docker.io/library/app:1": {"uid": 0}}}))];
    warns(review(&cluster, create(pod(json!({"securityContext": {"runAsNonRoot": true}})))), ASSUMED);
    let explicit = pod(json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}}));
    denies(review(&cluster, create(explicit)), "run-as-non-root");
}

#[test]
fn for_the_facts_of_a_tag() {
    let ask_about = |image: &str| {
        let facts = own("ImageFacts", image, json!({"platforms": [{"os": "linux", "architecture": "amd64"}]}));
        review(&[linux(), facts], create(pod(json!({"containers": [{"name": "app", "image": image}]}))))
    };
    warns(ask_about("app:1"), ASSUMED);
    denies(ask_about(&format!("app@sha256:{}", "a".repeat(64))), "no-command");
}

#[test]
fn for_objects_that_it_was_not_given() {
    let container = json!({"name": "app", "image": "app:1", "envFrom": [{"configMapRef": {"name": "settings"}}]});
    let spec = json!({"containers": [container], "priorityClassName": "gold", "runtimeClassName": "vm"});
    passes(review(&[linux(), control_plane(true)], create(deployment(spec))));
}

#[test]
fn with_an_empty_or_stale_cache() {
    let as_root = create(pod(json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}})));
    warns(review(&[], as_root.clone()), "knows of no nodes");
    warns(ask(&[linux()], as_root, json!({"stale": true})), "stale");
}

#[test]
fn for_a_pool_with_no_nodes() {
    let pool = |os: &str| own("NodePool", os, json!({"count": 0, "facts": {"os": os}}));
    let request = create(deployment(for_windows()));
    warns(review(&[pool("linux")], request.clone()), "have no nodes");
    warns(review(&[linux(), pool("windows")], request), "on 1 of 2 pools (a)");
    let selecting = deployment(json!({"nodeSelector": {"pool": "scaled-to-zero"}}));
    warns(review(&[linux()], create(selecting)), "[unschedulable]");
}

#[test]
fn for_a_nodes_load_or_pressure() {
    let container = json!({"name": "app", "image": "app:1", "ports": [{"containerPort": 80, "hostPort": 80}],
        "resources": {"requests": {"cpu": "3"}}});
    let bound = pod(json!({"nodeName": "a", "containers": [container]}));
    let resident = merged(bound.clone(), json!({"metadata": {"name": "other"}}));
    let with = |changes| vec![merged(linux(), changes)];
    let shutdown = json!({"type": "Ready", "status": "False", "message": "node is shutting down"});
    for (cluster, reason) in [
        (vec![linux(), resident.clone()], "OutOfcpu"),
        (vec![linux(), resident], "NodePorts"),
        (with(json!({"status": {"conditions": [{"type": "DiskPressure", "status": "True"}]}})), "Evicted"),
        (with(json!({"status": {"conditions": [shutdown]}})), "NodeShutdown"),
        (
            with(json!({"spec": {"taints": [{"key": "node.kubernetes.io/not-ready", "effect": "NoExecute"}]}})),
            "TaintToleration",
        ),
    ] {
        let answer = review(&cluster, create(bound.clone()));
        warns(answer.clone(), reason);
        warns(answer, ASSUMED);
    }
}

#[test]
fn for_a_daemon_sets_one_odd_node() {
    let cluster = [linux(), node("odd", "windows", "v1.34.3")];
    let for_linux = json!({"os": {"name": "linux"}});
    warns(review(&cluster, create(workload("DaemonSet", for_linux.clone()))), "on 1 of 2 pools (odd)");

    let term = json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["odd"]}]});
    let pinned =
        json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}});
    let object = pod(merged(for_linux, json!({"affinity": pinned})));
    denies(review(&cluster, create(object.clone())), WINDOWS);
    let workload = json!({"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "web", "uid": "1"});
    warns(review(&cluster, create(merged(object, json!({"metadata": {"ownerReferences": [workload]}})))), "DaemonSet");
}

#[test]
fn a_mirror_pod() {
    let mirror = json!({"metadata": {"annotations": {"kubernetes.io/config.mirror": "1"}}});
    passes(review(&[linux()], create(merged(pod(for_windows()), mirror))));
}

#[test]
fn a_delete_or_a_subresource() {
    passes(review(&[linux()], json!({"operation": "DELETE", "object": null, "oldObject": pod(for_windows())})));
    let breaking = json!({"spec": {"template": {"spec": for_windows()}}});
    let request = update(deployment(json!({})), breaking);
    for excuse in [
        json!({"subResource": "status"}),
        json!({"object": {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}}),
    ] {
        passes(review(&[linux()], merged(request.clone(), excuse)));
    }
}

#[test]
fn a_scale_down() {
    passes(review(&[linux()], update(deployment(for_windows()), json!({"spec": {"replicas": 1}}))));
    let breaking = |spec| {
        update(deployment(json!({})), json!({"spec": merged(json!({"template": {"spec": for_windows()}}), spec)}))
    };
    warns(review(&[linux()], breaking(json!({"replicas": 2}))), "scales down");
    warns(review(&[linux()], breaking(json!({"replicas": 0}))), "makes no pods");
    warns(review(&[linux()], breaking(json!({"suspend": true}))), "makes no pods");
    denies(review(&[linux()], breaking(json!({"replicas": 4}))), WINDOWS);
}

#[test]
fn an_update_that_leaves_the_pod_spec_alone() {
    let labelled = json!({"metadata": {"labels": {"tier": "gold"}}});
    passes(review(&[linux()], update(pod(for_windows()), labelled.clone())));
    passes(review(&[linux()], update(deployment(for_windows()), labelled.clone())));
    passes(review(&[linux()], update(deployment(for_windows()), json!({"spec": {"replicas": 9}}))));
    warns(review(&[linux()], update(deployment(for_windows()), json!({"spec": {"template": labelled}}))), "unchanged");
}

#[test]
fn an_update_of_a_pod() {
    warns(
        review(&[linux()], update(pod(for_windows()), json!({"spec": {"activeDeadlineSeconds": 1}}))),
        "exists already",
    );
}

#[test]
fn for_what_may_still_change() {
    let doomed = json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}});
    let with = |more| create(merged(deployment(doomed.clone()), more));
    let in_pod = |more| with(json!({"spec": {"template": {"spec": more}}}));
    denies(review(&[linux()], with(json!({}))), "run-as-non-root");
    for (request, why) in [
        (with(json!({"spec": {"paused": true}})), "paused"),
        (with(json!({"metadata": {"annotations": {"image.openshift.io/triggers": "[]"}}})), "image trigger"),
        (with(json!({"metadata": {"labels": {"kueue.x-k8s.io/queue-name": "a"}}})), "holds the pod back"),
        (in_pod(json!({"schedulingGates": [{"name": "a"}]})), "holds the pod back"),
        (in_pod(json!({"runtimeClassName": "vm"})), "RuntimeClass"),
    ] {
        warns(review(&[linux()], request), why);
    }
    let class =
        json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": "vm"}, "handler": "vm"});
    denies(review(&[linux(), class], in_pod(json!({"runtimeClassName": "vm"}))), "run-as-non-root");
}

#[test]
fn for_the_length_of_a_hash() {
    let named =
        |length| create(merged(workload("StatefulSet", json!({})), json!({"metadata": {"name": "a".repeat(length)}})));
    let cluster = [linux(), control_plane(true)];
    warns(review(&cluster, named(53)), "revision-label-at-risk");
    warns(review(&cluster, named(55)), ASSUMED);
    denies(review(&cluster, named(62)), "invalid-metadata");
}
