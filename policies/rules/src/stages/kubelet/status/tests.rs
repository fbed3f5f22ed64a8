//! What no recording covers: later versions, Windows, crictl, bad input, and the findings.

use serde_json::{Value, json};

use crate::base::prelude::*;

const SECOND: i64 = 1_000_000_000;

/// A pod on a node, whose status is carried from one question to the next.
struct Scene {
    request: Value,
    findings: Vec<Value>,
}

impl Scene {
    fn new(version: &str, mut spec: Value) -> Self {
        if spec["containers"].is_null() {
            spec["containers"] = json!([{"name": "app"}]);
        }
        spec["nodeName"] = json!("n");
        let metadata = json!({"name": "demo", "namespace": "shop", "uid": "u", "generation": 1});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": {"phase": "Pending"}});
        let status =
            json!({"capacity": {"cpu": "4"}, "nodeInfo": {"kubeletVersion": version, "operatingSystem": "linux"}});
        let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "status": status});
        Self { request: json!({"object": pod, "cluster": [node]}), findings: Vec::new() }
    }

    fn configured(mut self, mut config: Value) -> Self {
        config["apiVersion"] = json!("kubelet.config.k8s.io/v1beta1");
        config["kind"] = json!("KubeletConfiguration");
        self.request["cluster"].as_array_mut().unwrap().push(config);
        self
    }

    fn answer(&mut self, runtime: Value) -> Value {
        self.request["runtime"] = runtime;
        crate::call("status", &self.request.to_string()).parse().unwrap()
    }

    fn with_runtime(&mut self, runtime: Value) -> Value {
        let answer = self.answer(runtime);
        self.findings = answer["findings"].as_array().unwrap_or_else(|| panic!("{answer}")).clone();
        self.request["object"]["status"] = answer["status"].clone();
        answer["status"].clone()
    }

    fn with(&mut self, containers: &[Value]) -> Value {
        self.with_runtime(runtime(containers))
    }

    /// The field and the message of the finding of a rule.
    fn said(&self, rule: &str) -> (&str, &str) {
        let finding = self.findings.iter().find(|finding| finding["rule"] == rule);
        let finding = finding.unwrap_or_else(|| panic!("no {rule} in {:?}", self.findings));
        (finding["field"].as_str().unwrap(), finding["message"].as_str().unwrap())
    }
}

fn runtime(containers: &[Value]) -> Value {
    json!({"sandboxes": [{"createdAt": SECOND, "network": {"ip": "198.51.100.7"}}], "containers": containers})
}

fn running(name: &str, attempt: i64) -> Value {
    let (metadata, time) = (json!({"name": name, "attempt": attempt}), (2 + attempt) * SECOND);
    json!({"id": format!("{name}{attempt}"), "metadata": metadata, "state": "CONTAINER_RUNNING", "createdAt": time, "startedAt": time})
}

fn exited(name: &str, attempt: i64, code: i32) -> Value {
    let mut instance = running(name, attempt);
    (instance["state"], instance["exitCode"]) = (json!("CONTAINER_EXITED"), json!(code));
    instance
}

fn condition<'a>(status: &'a Value, kind: &str) -> &'a Value {
    status["conditions"].as_array().unwrap().iter().find(|condition| condition["type"] == kind).unwrap()
}

#[test]
fn each_phase_is_explained_by_the_container_that_decides_it() {
    let init = json!([{"name": "setup"}, {"name": "proxy", "restartPolicy": "Always"}]);
    let done = || exited("setup", 0, 0);
    for (policy, containers, field, why) in [
        ("Always", vec![], "initContainers[0].name", "Pending: init container \"setup\" has not started"),
        (
            "Always",
            vec![running("setup", 0)],
            "initContainers[0].name",
            "Pending: init container \"setup\" is still running",
        ),
        (
            "Never",
            vec![exited("setup", 0, 9)],
            "initContainers[0].name",
            "Failed: init container \"setup\" exited with code 9 and is not restarted",
        ),
        (
            "Never",
            vec![done(), running("proxy", 0), exited("app", 0, 0)],
            "initContainers[1].name",
            "Running: sidecar \"proxy\" is running, and every container has started",
        ),
        (
            "OnFailure",
            vec![done(), exited("proxy", 0, 0), exited("app", 0, 2)],
            "containers[0].name",
            "Running: container \"app\" exited with code 2 and will be restarted",
        ),
        (
            "Never",
            vec![done(), exited("proxy", 0, 143), exited("app", 0, 0)],
            "containers",
            "Succeeded: every regular container exited with code 0, and none will be restarted",
        ),
    ] {
        let mut scene = Scene::new("1.34.3", json!({"restartPolicy": policy, "initContainers": init}));
        scene.with(&containers);
        assert_eq!(scene.said("status-phase"), (&*format!("spec.{field}"), &*format!("the phase is {why}")));
    }
}

#[test]
fn an_evicted_pod_that_exits_cleanly_succeeds_and_loses_its_reason() {
    let limited = json!({"containers": [{"name": "app", "resources": {"limits": {"ephemeral-storage": "1Mi"}}}]});
    let over = |container| json!({"sandboxes": [{}], "containers": [container], "diskUsage": {"app": 2 << 20}});
    for (code, phase, reason) in [(0, "Succeeded", Value::Null), (143, "Failed", json!("Evicted"))] {
        let mut scene = Scene::new("1.34.3", limited.clone());
        assert_eq!(scene.with_runtime(over(running("app", 0)))["phase"], "Pending");
        assert_eq!(scene.said("status-stopping").0, "spec.containers[0].resources.limits.ephemeral-storage");
        let status = scene.with_runtime(over(exited("app", 0, code)));
        assert_eq!((status["phase"].as_str().unwrap(), &status["reason"]), (phase, &reason));
        let lost = scene.findings.iter().find(|finding| finding["rule"] == "status-reason-lost");
        assert_eq!(
            lost.map(|lost| (&lost["severity"], &lost["reason"])),
            (code == 0).then_some((&json!("warning"), &json!("Evicted")))
        );
    }
}

#[test]
fn a_reason_that_only_the_kubelets_cache_holds_is_lost_in_the_same_way() {
    let mut scene = Scene::new("1.34.3", json!({}));
    let mut cached = scene.with(&[running("app", 0)]);
    (cached["phase"], cached["reason"]) = (json!("Failed"), json!("Preempting"));
    let mut stopped = runtime(&[exited("app", 0, 0)]);
    stopped["cached"] = cached;
    assert_eq!(scene.with_runtime(stopped)["phase"], "Succeeded");
    assert!(
        scene
            .said("status-reason-lost")
            .1
            .starts_with("the kubelet loses the reason Preempting: every container exited")
    );
}

#[test]
fn a_full_empty_dir_evicts_unless_the_pod_is_critical() {
    let full = json!({"containers": [exited("app", 0, 143)], "volumeUsage": {"cache": 1025}});
    let mut spec = json!({"volumes": [{"name": "cache", "emptyDir": {"sizeLimit": "1Ki"}}]});
    let status = Scene::new("1.34.3", spec.clone()).with_runtime(full.clone());
    assert_eq!(status["message"], "Usage of EmptyDir volume \"cache\" exceeds the limit \"1Ki\". ");
    spec["priority"] = json!(2_000_000_000);
    assert_eq!(Scene::new("1.34.3", spec).with_runtime(full)["phase"], "Running");
}

#[test]
fn the_back_off_doubles_up_to_its_cap() {
    let capped = json!({"crashLoopBackOff": {"maxContainerRestartPeriod": "1m30s"}});
    let gentle = json!({"featureGates": {"ReduceDefaultCrashLoopBackOffDecay": true}});
    for (version, config, restarts, delay) in [
        ("1.34", json!({}), 4, "1m20s"),
        ("1.34", capped.clone(), 900, "5m0s"),
        ("1.35", capped, 900, "1m30s"),
        ("1.35", gentle.clone(), 2, "2s"),
        ("1.35", gentle, 9, "1m0s"),
    ] {
        let mut state = runtime(&[exited("app", restarts, 1)]);
        state["backOff"] = json!(["app"]);
        let status = Scene::new(version, json!({})).configured(config).with_runtime(state);
        let message = format!("back-off {delay} restarting failed container=app pod=demo_shop(u)");
        assert_eq!(status["containerStatuses"][0]["state"]["waiting"]["message"], message);
    }
}

#[test]
fn what_the_runtime_cannot_tell_stays_as_the_last_status_had_it() {
    let mut scene = Scene::new("1.34", json!({"containers": [{"name": "app", "readinessProbe": {}}, {"name": "db"}]}));
    let mut passing = runtime(&[running("app", 0)]);
    passing["probes"] = json!({"app": {"readiness": true}});
    scene.with_runtime(passing);
    let pull = json!({"waiting": {"reason": "ImagePullBackOff", "message": "no such image"}});
    scene.request["object"]["status"]["containerStatuses"][1]["state"] = pull.clone();
    let containers = scene.with(&[running("app", 0)])["containerStatuses"].take();
    assert_eq!((&containers[0]["ready"], &containers[1]["state"]), (&json!(true), &pull));
    let containers = scene.with(&[running("app", 1), running("db", 0)])["containerStatuses"].take();
    assert_eq!((&containers[0]["ready"], &containers[1]["ready"]), (&json!(false), &json!(true)));
}

#[test]
fn from_1_36_the_last_state_outlives_its_instance_and_a_forgotten_init_container_is_complete() {
    for (version, last_exit, init_state, phase) in
        [("1.35", Value::Null, "waiting", "Pending"), ("1.36", json!(1), "terminated", "Running")]
    {
        let mut scene = Scene::new(version, json!({"initContainers": [{"name": "setup"}]}));
        scene.with(&[exited("app", 0, 1)]);
        let status = scene.with(&[running("app", 1)]);
        assert_eq!(status["containerStatuses"][0]["lastState"]["terminated"]["exitCode"], last_exit);
        assert_eq!(status["containerStatuses"][0]["restartCount"], 1);
        assert!(status["initContainerStatuses"][0]["state"][init_state].is_object());
        assert_eq!(status["phase"], phase);
    }
}

#[test]
fn from_1_36_one_exit_can_restart_every_container() {
    let rule = json!({"action": "RestartAllContainers", "exitCodes": {"operator": "In", "values": [42]}});
    let containers = json!([{"name": "app", "restartPolicy": "Never", "restartPolicyRules": [rule]}, {"name": "db"}]);
    let mut scene = Scene::new("1.36", json!({"restartPolicy": "Never", "containers": containers}));
    assert_eq!(
        condition(&scene.with(&[running("app", 0), running("db", 0)]), "AllContainersRestarting")["status"],
        "False"
    );
    let status = scene.with(&[exited("app", 0, 42), running("db", 0)]);
    assert_eq!(condition(&status, "AllContainersRestarting")["reason"], "RestartAllContainersStarted");
    let status = scene.with(&[]);
    assert_eq!(
        (&status["phase"], &condition(&status, "AllContainersRestarting")["status"]),
        (&json!("Running"), &json!("False"))
    );
    for container in status["containerStatuses"].as_array().unwrap() {
        assert_eq!(
            (&container["state"]["waiting"]["reason"], &container["restartCount"]),
            (&json!("RestartingAllContainers"), &json!(1))
        );
    }
}

#[test]
fn later_versions_report_pod_resources_and_why_the_sandbox_is_not_ready() {
    let spec = json!({"resources": {"requests": {"cpu": "1"}, "limits": {"cpu": "2"}}, "overhead": {"cpu": "100m"}});
    for (version, requests, message) in [
        ("1.35", Value::Null, Value::Null),
        ("1.36", json!({"cpu": "1100m"}), Value::Null),
        ("1.37", json!({"cpu": "1100m"}), json!("no pod sandbox exists")),
    ] {
        let status = Scene::new(version, spec.clone()).with_runtime(json!({}));
        assert_eq!((&status["allocatedResources"], &status["resources"]["requests"]), (&requests, &requests));
        assert_eq!(condition(&status, "PodReadyToStartContainers")["message"], message);
    }
}

#[test]
fn windows_reads_its_cpu_limit_back_and_reports_no_user() {
    let mut scene =
        Scene::new("1.34", json!({"containers": [{"name": "app", "resources": {"limits": {"cpu": "501m"}}}]}));
    scene.request["cluster"][0]["status"]["nodeInfo"]["operatingSystem"] = json!("windows");
    let mut instance = running("app", 0);
    (instance["resources"], instance["user"]) = (json!({"windows": {"cpuMaximum": "1252"}}), json!({"linux": {}}));
    let container = scene.with(&[instance])["containerStatuses"][0].take();
    assert_eq!((&container["resources"]["limits"]["cpu"], &container["user"]), (&json!("500m"), &Value::Null));
}

#[test]
fn long_termination_messages_are_cut_between_characters() {
    let containers: Vec<_> = ["a", "b", "c", "d"].map(|name| json!({"name": name})).into();
    let mut state = runtime(&[exited("a", 0, 1)]);
    state["terminationMessages"] = json!({"a0": format!("dropped{}x", "€".repeat(1365))});
    let status = Scene::new("1.34", json!({"containers": containers})).with_runtime(state);
    assert_eq!(status["containerStatuses"][0]["state"]["terminated"]["message"], "€".repeat(1024));
}

#[test]
fn an_init_container_that_runs_again_freezes_the_status() {
    let mut scene = Scene::new("1.34", json!({"restartPolicy": "OnFailure", "initContainers": [{"name": "setup"}]}));
    let before = scene.with(&[exited("setup", 0, 0), running("app", 0)]);
    assert_eq!(scene.with(&[running("setup", 1), exited("setup", 0, 0), running("app", 0)]), before);
    assert_eq!(scene.said("status-update-refused").0, "spec.initContainers[0].name");
}

#[test]
fn bad_runtime_files_are_refused_with_their_field() {
    let other_pod = json!({"sandboxes": [{"labels": {"io.kubernetes.pod.uid": "other"}}]});
    for (runtime, index, field, cause) in [
        (json!({"container": []}), None, "container", "unknown field `container`"),
        (json!({"containers": [{"id": "1"}]}), None, "containers[0]", "needs `metadata.name`"),
        (json!({"containers": [{"podSandboxId": "1"}]}), None, "", "use `crictl inspectp`"),
        (json!([{}, [{"status": {"state": "CONTAINER_PAUSED"}}]]), Some(1), "[0].status.state", "CONTAINER_PAUSED"),
        (json!({"sandboxes": [{"createdAt": "noon"}]}), None, "sandboxes[0].createdAt", "RFC 3339"),
        (json!({"status": {"phase": "Running"}}), None, "status", "not the output of"),
        (other_pod, None, "", "another pod"),
    ] {
        let error = Scene::new("1.34", json!({})).answer(runtime)["error"].take();
        assert_eq!(
            (&error["input"], error["index"].as_u64(), &error["field"]),
            (&json!("runtime"), index, &json!(field)),
            "{error}"
        );
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
}

#[test]
fn preserving_puts_back_what_a_careless_update_takes() {
    let evicted = json!({"phase": "Failed", "reason": "Evicted", "message": "low on memory"});
    let dual = |first: &str, second: &str| json!({"podIP": first, "podIPs": [{"ip": first}, {"ip": second}]});
    let noted = json!({"phase": "Pending", "reason": "Noted"});
    for (old, new, kept, rules) in [
        (&evicted, json!({"phase": "Failed"}), &evicted, &["reason-lost", "reason-lost"][..]),
        (&evicted, json!({"phase": "Succeeded", "reason": "Evicted"}), &evicted, &["phase-regressed", "reason-lost"]),
        (&noted, json!({"phase": "Running"}), &json!({"phase": "Running"}), &["reason-dropped"]),
        (&noted, json!({"phase": "Pending", "reason": "Other"}), &json!({"phase": "Pending", "reason": "Other"}), &[]),
        (&dual("::7", "10.0.0.7"), dual("10.0.0.7", "::7"), &dual("::7", "10.0.0.7"), &["ips-dropped"]),
        (
            &json!({}),
            dual("10.0.0.7", "10.0.0.8"),
            &json!({"podIP": "10.0.0.7", "podIPs": [{"ip": "10.0.0.7"}]}),
            &["ips-dropped"],
        ),
    ] {
        let report = crate::typed::preserve(&old.to_string(), &new.to_string()).unwrap();
        assert_eq!(&report.status, kept);
        assert_eq!(
            report.findings.iter().map(|finding| finding.rule.trim_start_matches("status-")).collect::<Vec<_>>(),
            rules
        );
    }
    assert_eq!(crate::typed::preserve("{}", "{\"phase\": 1}").unwrap_err().input, "new-status");
}
