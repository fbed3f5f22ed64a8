use serde_json::{Value, json};

use crate::scripted::{Cluster, Reply, list};

const POD: &str = "/api/v1/namespaces/shop/pods/web";

fn pod(container: Value, waiting: Value) -> Value {
    let mut pod = json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "web", "namespace": "shop", "uid": "1"},
        "spec": {"nodeName": "a", "containers": [container]},
        "status": {"phase": "Pending", "containerStatuses": [{"name": "app", "state": {"waiting": waiting}}]},
    });
    pod["spec"]["containers"][0]["name"] = json!("app");
    pod["spec"]["containers"][0]["image"] = json!("app:1");
    pod
}

#[test]
fn a_config_map_is_looked_for_and_a_secret_is_not() {
    let sources = json!({"envFrom": [{"secretRef": {"name": "token"}}, {"configMapRef": {"name": "settings"}}]});
    let pod =
        pod(sources, json!({"reason": "CreateContainerConfigError", "message": "configmap \"settings\" not found"}));
    let cluster = Cluster::start(move |target| (target == POD).then(|| Reply::Json(pod.clone())));
    let answer = cluster.run(&["explain", "pod/web", "--context", "shop", "-o", "json"]).exits(1).json();
    assert_eq!(answer["message"], "configmap \"settings\" not found");
    assert_eq!(answer["diagnosis"]["agreement"], "confirmed");
    assert_eq!((cluster.count("/configmaps/settings"), cluster.count("secrets")), (1, 0));
}

#[test]
fn a_claim_is_followed_to_its_volume_and_a_drivers_words_stay_text() {
    let mut pod =
        pod(json!({"volumeMounts": [{"name": "d", "mountPath": "/d"}]}), json!({"reason": "ContainerCreating"}));
    pod["spec"]["volumes"] = json!([{"name": "d", "persistentVolumeClaim": {"claimName": "data"}}]);
    let event = json!({
        "type": "Warning", "reason": "FailedAttachVolume", "message": "timed out\u{1b}[2J", "involvedObject": {"uid": "1"},
    });
    let claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": {"volumeName": "pv-1"}});
    let cluster = Cluster::start(move |target| match target.split('?').next()? {
        POD => Some(Reply::Json(pod.clone())),
        "/api/v1/namespaces/shop/events" => Some(list("Event", vec![event.clone()], "")),
        "/api/v1/namespaces/shop/persistentvolumeclaims/data" => Some(Reply::Json(claim.clone())),
        "/api/v1/persistentvolumes/pv-1" => Some(Reply::Failure(403, "Forbidden")),
        _ => None,
    });
    cluster
        .run(&["explain", "po/web", "-n", "shop", "--color", "always"])
        .exits(1)
        .complains("you lack the permission `get persistentvolumes`")
        .prints("timed out\\u{1b}[2J")
        .prints("The cause lies elsewhere: with a volume or its driver (CSI)");
}

#[test]
fn a_missing_pod_a_mistyped_file_and_a_flag_for_files_are_errors() {
    let cluster = Cluster::start(|_| None);
    cluster.run(&["explain", "pods/web.yaml"]).exits(2).complains("pods/web.yaml");
    cluster.run(&["explain", "pod/web", "--cluster", "f"]).exits(2).complains("--cluster is for files");
    assert_eq!(cluster.count(""), 0);
    cluster.run(&["explain", "pod/web"]).exits(2).complains("there is no pod web in the namespace default");
}
