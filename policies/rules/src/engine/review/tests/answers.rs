use super::*;

#[test]
fn passes_warns_and_denies() {
    passes(review(&[linux()], create(deployment(json!({})))));
    let line = "spec.template.spec.os.name: PodOSNotSupported: Failed to admit pod as the OS field doesn't match node OS \
                [os-not-supported]. Add the nodeSelector kubernetes.io/os: windows; the scheduler does not read spec.os.";
    let shared = json!({"rules": [WINDOWS], "verdict": "fails",
"state": "fails", "subject": "Deployment shop/web"});
    assert_eq!(
        ask(&[linux()], create(deployment(for_windows())), json!({"mode": null})),
        merged(shared.clone(), json!({"allowed": true, "warnings": [format!("podfate: {line}")]}))
    );
    let message = format!("the pod would fail on every node that it can reach:\n  {line}");
    assert_eq!(
        review(&[linux()], create(deployment(for_windows()))),
        merged(shared, json!({"allowed": false, "message": message, "warnings": []}))
    );
}

#[test]
fn denies_every_kind_that_makes_pods() {
    denies(review(&[linux()], create(pod(for_windows()))), WINDOWS);
    for kind in ["DaemonSet", "ReplicaSet", "StatefulSet"] {
        denies(review(&[linux()], create(workload(kind, for_windows()))), WINDOWS);
    }
    let job = json!({"template": {"spec": pod(merged(for_windows(), json!({"restartPolicy": "Never"})))["spec"]}});
    for (version, kind, spec) in [
        ("v1", "ReplicationController", json!({"template": deployment(for_windows())["spec"]["template"]})),
        ("batch/v1", "CronJob", json!({"jobTemplate": {"spec": job}})),
        ("batch/v1", "Job", job),
    ] {
        let object = json!({"apiVersion": version, "kind": kind, "metadata": {"name": "web"}, "spec": spec});
        denies(review(&[linux()], create(object)), WINDOWS);
    }
    passes(review(&[linux()], create(json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}}))));
}

#[test]
fn denies_an_update_that_breaks_the_pod() {
    let breaking = json!({"spec": {"template": {"spec": for_windows()}}});
    denies(review(&[linux()], update(deployment(json!({})), breaking)), WINDOWS);
}

#[test]
fn a_waiver_lets_it_through() {
    let waiver = json!({"metadata": {"annotations": {"waive.podfate.dev/os-not-supported": "nodes are coming"}}});
    passes(review(&[linux()], create(merged(deployment(for_windows()), waiver))));
}

#[test]
fn a_pod_does_not_go_through_the_plugins_twice() {
    // Its RuntimeClass had this overhead when the plugin ran.
    let class =
        json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": "vm"}, "handler": "vm"});
    let object = pod(json!({"runtimeClassName": "vm", "overhead": {"cpu": "1"}}));
    passes(review(&[linux(), class, control_plane(true)], create(object)));
}

#[test]
fn warnings_are_few_short_and_free_of_control_characters() {
    let sysctl = |index| json!({"name": format!("vm.{index}\u{1b}\n{}", "é".repeat(2000)), "value": "1"});
    let object = pod(json!({"securityContext": {"sysctls": (0..50).map(sysctl).collect::<Vec<_>>()}}));
    let answer = ask(&[linux()], create(object), json!({"stale": true}));
    let all: String = answer["warnings"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert!(all.len() < 4096 && !all.contains(char::is_control), "{all}");
    warns(answer, "and 44 more");
}

#[test]
fn an_unreadable_request_is_allowed_and_a_bad_setting_is_an_error() {
    let lacks_old = json!({"operation": "UPDATE", "object": pod(for_windows())});
    for request in [json!(null), json!([]), json!({}), create(json!(7)), lacks_old, create(pod(json!({"os": 1})))] {
        let answer = review(&[linux()], request);
        assert_eq!(answer["unreadable"], true, "{answer}");
        warns(answer, "podfate did not check this request: ");
    }
    assert_eq!(ask(&[], json!(null), json!({"mode": "block"}))["error"]["input"], "mode");
}
