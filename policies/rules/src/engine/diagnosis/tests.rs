use serde_json::{Value, json};

use crate::base::prelude::*;

const RUNNING: &str = r#"{"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}"#;

fn pod(status: Value) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "web", "namespace": "shop", "uid": "1"},
        "spec": {"nodeName": "a", "containers": [{"name": "app", "image": "app:1"}]},
        "status": status,
    })
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn waiting(reason: &str, last_run: Value) -> Value {
    let status =
        json!({"name": "app", "state": {"waiting": {"reason": reason}}, "lastState": {"terminated": last_run}});
    pod(json!({"phase": "Pending", "containerStatuses": [status]}))
}

fn creating() -> Value {
    waiting("ContainerCreating", Value::Null)
}

fn event(second: u32, reason: &str, message: &str) -> Value {
    let about = json!({"uid": "1", "fieldPath": "spec.containers{app}"});
    let time = format!("2026-01-01T00:00:{second:02}Z");
    json!({"type": "Warning", "reason": reason, "message": message, "involvedObject": about, "lastTimestamp": time})
}

fn diagnose(pod: &Value, events: &[Value], node: Value) -> Value {
    let cluster = json!([
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}},
        {"kubeletconfig": {"clusterDNS": ["10.0.0.10"]}},
    ]);
    let request = json!({"object": pod, "events": events, "node": node, "cluster": cluster});
    let answer = parsed(&crate::call("diagnose", &request.to_string()));
    assert_eq!(answer["error"], Value::Null);
    answer
}

/// The diagnosis, as `cause agreement`.
fn verdict(pod: &Value, events: &[Value]) -> String {
    let diagnosis = diagnose(pod, events, Value::Null)["diagnosis"].take();
    format!("{} {}", diagnosis["cause"].as_str().unwrap(), diagnosis["agreement"].as_str().unwrap())
}

#[test]
fn a_pod_without_a_sandbox_is_judged_by_its_latest_event() {
    let sandbox = "FailedCreatePodSandBox";
    for (reason, message, expected) in [
        (sandbox, "rpc error: failed to setup network for sandbox \"f\": no IP addresses", "network elsewhere"),
        (sandbox, "rpc error: failed to create pod network sandbox k8s_web", "network elsewhere"),
        ("NetworkNotReady", "network is not ready", "network elsewhere"),
        (sandbox, "rpc error: failed to get sandbox image \"pause\"", "image-pull elsewhere"),
        (sandbox, "rpc error: no runtime for \"kata\" is configured", "runtime unpredicted"),
        (sandbox, "rpc error: code = DeadlineExceeded desc = context deadline exceeded", "runtime elsewhere"),
        (sandbox, "Failed to create pod sandbox: could not find an empty slot", "kubelet unpredicted"),
        ("FailedAttachVolume", "Multi-Attach error for volume \"pv\"", "storage elsewhere"),
        ("FailedMount", "MountVolume.MountDevice failed for volume \"pv\" : rpc error", "storage elsewhere"),
        ("FailedMount", "MountVolume.SetUp failed for volume \"v\" : secret \"s\" not found", "kubelet unpredicted"),
        ("Pulling", "Pulling image \"app:1\"", "starting too-early"),
    ] {
        let events = [event(9, reason, message), event(1, "FailedMapVolume", "long over")];
        assert_eq!(verdict(&creating(), &events), expected, "{message}");
    }
}

#[test]
fn events_of_the_past_and_of_a_namesake_do_not_count() {
    let mut failure = event(1, "FailedMount", "timed out");
    assert_eq!(verdict(&pod(parsed(RUNNING)), &[failure.clone()]), "none confirmed");
    failure["involvedObject"]["uid"] = json!("2");
    assert_eq!(verdict(&creating(), &[failure.clone()]), "starting too-early");

    let mut mirror = creating();
    mirror["metadata"]["annotations"] = json!({"kubernetes.io/config.mirror": "2"});
    assert_eq!(verdict(&mirror, &[failure]), "storage elsewhere");
}

#[test]
fn a_back_off_shows_what_came_before_it() {
    let crash = "CrashLoopBackOff";
    for (pod, cause, message) in [
        (waiting("ImagePullBackOff", Value::Null), "image-pull", "Failed to pull image: denied"),
        (waiting(crash, json!({"exitCode": 3})), "application", "it exited with code 3"),
        (waiting(crash, json!({"exitCode": 137, "reason": "OOMKilled"})), "application", "it ran out of memory"),
        (waiting(crash, json!({"exitCode": 128, "reason": "StartError", "message": "no file"})), "runtime", "no file"),
    ] {
        let answer = diagnose(&pod, &[event(1, "Failed", "Failed to pull image: denied")], Value::Null);
        assert_eq!((&answer["diagnosis"]["cause"], &answer["observed"]["container"]), (&json!(cause), &json!("app")));
        assert!(answer["observed"]["message"].as_str().unwrap().starts_with(message), "{answer}");
    }
}

#[test]
fn a_pod_that_has_ended_says_how() {
    let disrupted = json!([{"type": "DisruptionTarget", "status": "True", "reason": "TerminationByKubelet"}]);
    let pressure = "Pod was rejected: The node had condition: [DiskPressure]. ";
    for (status, expected) in [
        (json!({"phase": "Succeeded"}), "none confirmed"),
        (json!({"phase": "Succeeded", "conditions": disrupted}), "eviction elsewhere"),
        (
            json!({"phase": "Failed", "reason": "Evicted", "message": "The node was low on memory"}),
            "eviction elsewhere",
        ),
        (json!({"phase": "Failed", "reason": "Evicted", "message": pressure}), "kubelet unpredicted"),
        (json!({"phase": "Failed", "reason": "DeadlineExceeded"}), "application elsewhere"),
    ] {
        assert_eq!(verdict(&pod(status.clone()), &[]), expected, "{status}");
    }
}

#[test]
fn a_silent_node_outranks_a_stale_status() {
    let node =
        |status, message| json!({"status": {"conditions": [{"type": "Ready", "status": status, "message": message}]}});
    for (pod, node, cause) in [
        (pod(parsed(RUNNING)), node("Unknown", "Kubelet stopped posting node status."), "node"),
        (pod(parsed(RUNNING)), json!(false), "node"),
        (pod(parsed(RUNNING)), node("False", "PLEG is not healthy"), "none"),
        (creating(), node("False", "PLEG is not healthy"), "node"),
        (creating(), node("False", "reason:NetworkPluginNotReady"), "network"),
    ] {
        assert_eq!(diagnose(&pod, &[], node.clone())["diagnosis"]["cause"], cause, "{node}");
    }
}

#[test]
fn a_deleted_pod_names_its_finalizers() {
    let mut pod = pod(json!({"phase": "Failed"}));
    pod["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
    pod["metadata"]["finalizers"] = json!(["example.com/backup"]);
    assert_eq!(verdict(&pod, &[]), "deletion elsewhere");
    assert_eq!(
        diagnose(&pod, &[], Value::Null)["observed"]["message"],
        "it waits for the finalizers example.com/backup"
    );
}

#[test]
fn a_predicted_failure_is_confirmed_contradicted_or_still_to_come() {
    let doomed = |mut pod: Value| {
        pod["spec"]["securityContext"] = json!({"runAsNonRoot": true, "runAsUser": 0});
        pod
    };
    assert_eq!(verdict(&doomed(waiting("CreateContainerConfigError", Value::Null)), &[]), "kubelet confirmed");
    assert_eq!(verdict(&doomed(pod(parsed(RUNNING))), &[]), "none contradicted");
    assert_eq!(
        diagnose(&doomed(waiting("ErrImagePull", Value::Null)), &[], Value::Null)["diagnosis"]["summary"],
        "The cause lies elsewhere: with the image pull, not the kubelet's rules. Past that, podfate predicts the failure above."
    );
}

#[test]
fn a_predicted_runtime_error_confirms_only_itself() {
    let not_found = r#"exec: "sleep 1": executable file not found in $PATH"#;
    for (at_fault, message, expected) in [
        (0, not_found, "runtime confirmed"),
        (0, "executable file `sleep 1` not found in $PATH: No such file or directory", "runtime confirmed"),
        (0, "mkdir /etc/app.conf: not a directory", "runtime unpredicted"),
        (1, not_found, "runtime unpredicted"),
        (0, r#"failed to reserve container name "app_web""#, "runtime elsewhere"),
    ] {
        let mut pod = waiting("CrashLoopBackOff", json!({"reason": "StartError", "exitCode": 128, "message": message}));
        pod["spec"]["containers"] = json!([{"name": "app", "image": "app:1"}, {"name": "other", "image": "app:1"}]);
        pod["spec"]["containers"][at_fault]["command"] = json!(["sleep 1"]);
        assert_eq!(verdict(&pod, &[]), expected, "{message}");
    }
}

#[test]
fn a_pending_pod_is_unpredicted_unless_a_load_or_a_state_keeps_it_waiting() {
    let (selector, taint) = ("1 node(s) didn't match Pod's node affinity/selector", "1 node(s) had untolerated taint");
    for (reasons, expected) in [
        (format!("{selector}."), "unpredicted"),
        (
            format!("{selector}, {taint} {{gpu: yes}}. preemption: 0/2 nodes are available: 2 No victims."),
            "unpredicted",
        ),
        (r#"persistentvolumeclaim "data" not found. not found"#.into(), "unpredicted"),
        (format!("{selector}, 1 Insufficient cpu."), "elsewhere"),
        (format!("{taint} {{node.kubernetes.io/not-ready: }}."), "elsewhere"),
    ] {
        let message = format!("0/2 nodes are available: {reasons}");
        let unscheduled =
            json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message});
        let mut pod = pod(json!({"phase": "Pending", "conditions": [unscheduled]}));
        pod["spec"]["nodeName"].take();
        assert_eq!(verdict(&pod, &[]), format!("scheduling {expected}"), "{message}");
    }
}

#[test]
fn a_full_token_volume_is_blamed_on_a_tiny_memory_limit_only() {
    let full = r#"MountVolume.SetUp failed for volume "kube-api-access-a" : write ca.crt: no space left on device"#;
    for (limit, start) in [("512m", "the memory limit 512m is too low"), ("512Mi", "MountVolume.SetUp failed")] {
        let mut pod = creating();
        pod["spec"]["containers"][0]["resources"] = json!({"limits": {"memory": limit}});
        let answer = diagnose(&pod, &[event(1, "FailedMount", full)], Value::Null);
        assert!(answer["diagnosis"]["headline"].as_str().unwrap().contains(start), "{answer}");
        let pull = "Failed to create pod sandbox: failed to get sandbox image: no space left on device";
        let answer = diagnose(&pod, &[event(1, "FailedCreatePodSandBox", pull)], Value::Null);
        assert_eq!(answer["diagnosis"]["headline"], "failed to get sandbox image: no space left on device");
    }
}

#[test]
fn a_headline_drops_the_runtimes_wrappers_and_the_nodes_paths() {
    let message = "failed to create containerd task: OCI runtime create failed: error mounting \"/kubelet/v\" to \
        rootfs at \"/bin/sh\": mount src=/kubelet/v, dst=/bin/sh, flags=MS_BIND: not a directory: unknown";
    let pod = waiting("CrashLoopBackOff", json!({"reason": "StartError", "exitCode": 128, "message": message}));
    let headline = diagnose(&pod, &[], Value::Null)["diagnosis"]["headline"].take();
    assert_eq!(headline, "container app: cannot mount a volume at \"/bin/sh\": not a directory");
}
