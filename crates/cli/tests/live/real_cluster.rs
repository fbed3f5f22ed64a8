//! Run inside `tests/cluster/up`, whose kubectl and kubeconfig they use.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::pages::run_page;
use crate::common::{Folder, PODFATE, Ran, command, repository};

const PATIENCE: Duration = Duration::from_secs(180);

/// Refuses to touch whatever cluster the caller's own kubeconfig names.
fn require_test_cluster() {
    assert!(std::env::var_os("CLUSTER_DIR").is_some(), "run this under tests/cluster/up");
}

pub fn kubectl(args: &[&str]) -> String {
    require_test_cluster();
    Ran::of(command("kubectl").args(args)).exits(0).stdout
}

pub fn podfate(args: &[&str]) -> Ran {
    require_test_cluster();
    Ran::of(command(PODFATE).args(args))
}

fn create(object: &Value) {
    kubectl(&["create", "-f", Folder::new().write("object.json", object.to_string()).to_str().unwrap()]);
}

/// `spec` and `container` are laid over a pod that would run.
fn create_pod(name: &str, mut spec: Value, mut container: Value) {
    container["name"] = json!("app");
    if container["image"].is_null() {
        container["image"] = json!(std::env::var("TEST_IMAGE").unwrap());
    }
    spec["containers"] = json!([container]);
    create(&json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}));
}

/// The answer, once it has this cause and agreement.
fn await_diagnosis(pod: &str, cause: &str, agreement: &str) -> Value {
    let started = Instant::now();
    loop {
        let ran = podfate(&["explain", &format!("pod/{pod}"), "-o", "json"]);
        let answer = ran.json();
        if answer["diagnosis"]["cause"] == cause && answer["diagnosis"]["agreement"] == agreement {
            assert_eq!(ran.stderr, "");
            ran.exits(i32::from(cause != "none" || agreement != "confirmed"));
            return answer;
        }
        assert!(started.elapsed() < PATIENCE, "{pod} never got to {cause}, {agreement}: {answer:#}");
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// A kubeconfig for a new service account that has only this ClusterRole rule.
fn kubeconfig_of(account: &str, rule: &[&str], folder: &Folder) -> String {
    kubectl(&["create", "serviceaccount", account]);
    kubectl(&[&["create", "clusterrole", account], rule].concat());
    let subject = format!("--serviceaccount=default:{account}");
    kubectl(&["create", "clusterrolebinding", account, "--clusterrole", account, &subject]);
    let mut config: Value = serde_json::from_str(&kubectl(&["config", "view", "--flatten", "-o", "json"])).unwrap();
    config["users"][0]["user"] = json!({"token": kubectl(&["create", "token", account]).trim()});
    folder.write("kubeconfig", config.to_string()).to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn the_kubelets_objections_are_predicted_word_for_word() {
    create(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "given"}, "data": {"a": "1"}}));
    let port = json!({"ports": [{"containerPort": 80, "hostPort": 8080}]});
    create_pod("holder", json!({}), port.clone());
    await_diagnosis("holder", "none", "confirmed");

    let key_of = |name| json!({"env": [{"name": "B", "valueFrom": {"configMapKeyRef": {"name": name, "key": "b"}}}]});
    let mount = json!({"volumeMounts": [{"name": "v", "mountPath": "/v"}]});
    let volume = json!({"volumes": [{"name": "v", "configMap": {"name": "absent"}}]});
    let sysctl = json!({"securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]}});
    let pods = [
        ("sysctl", sysctl, json!({}), "SysctlForbidden"),
        ("port", json!({"nodeName": "node1"}), port, "NodePorts"),
        ("key", json!({}), key_of("given"), "CreateContainerConfigError"),
        ("map", json!({}), key_of("absent"), "CreateContainerConfigError"),
        ("mount", volume, mount, "FailedMount"),
        (
            "root",
            json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}}),
            json!({}),
            "CreateContainerConfigError",
        ),
    ];
    for (name, spec, container, _) in &pods {
        create_pod(name, spec.clone(), container.clone());
    }
    for (name, _, _, reason) in pods {
        let answer = await_diagnosis(name, "kubelet", "confirmed");
        assert_eq!((&answer["reason"], &answer["observed"]["reason"]), (&json!(reason), &json!(reason)));
        assert_eq!(answer["message"], answer["observed"]["message"]);
    }
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn causes_outside_the_kubelets_rules_are_named() {
    let mount = json!({"volumeMounts": [{"name": "v", "mountPath": "/v"}]});
    let csi = json!({"volumes": [{"name": "v", "csi": {"driver": "absent.example.com"}}]});
    let pods = [
        ("gated", json!({"schedulingGates": [{"name": "example.com/wait"}]}), json!({}), "scheduling"),
        ("pull", json!({}), json!({"image": "localhost/absent:1"}), "image-pull"),
        ("csi", csi, mount, "storage"),
        ("crash", json!({}), json!({"command": ["false"]}), "application"),
        ("probe", json!({}), json!({"readinessProbe": {"exec": {"command": ["false"]}}}), "application"),
        ("command", json!({}), json!({"command": ["/absent"]}), "runtime"),
    ];
    for (name, spec, container, _) in &pods {
        create_pod(name, spec.clone(), container.clone());
    }
    for (name, _, _, cause) in pods {
        await_diagnosis(name, cause, if cause == "runtime" { "unpredicted" } else { "elsewhere" });
    }
    create_pod("selector", json!({"nodeSelector": {"gpu": "yes"}}), json!({}));
    let answer = await_diagnosis("selector", "scheduling", "confirmed");
    assert_eq!(
        (&answer["verdict"], &answer["findings"][0]["rule"]),
        (&json!("unschedulable"), &json!("unschedulable"))
    );
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn a_missing_secret_is_observed_but_not_predicted() {
    create_pod("secret", json!({}), json!({"envFrom": [{"secretRef": {"name": "absent"}}]}));
    assert_eq!(
        await_diagnosis("secret", "kubelet", "unpredicted")["observed"]["message"],
        "secret \"absent\" not found"
    );
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn a_running_pod_whose_node_lost_a_label_would_not_start_again() {
    kubectl(&["label", "node", "node1", "tier=gold"]);
    create_pod("labelled", json!({"nodeSelector": {"tier": "gold"}}), json!({}));
    await_diagnosis("labelled", "none", "confirmed");
    kubectl(&["label", "node", "node1", "tier-"]);
    assert_eq!(await_diagnosis("labelled", "none", "contradicted")["reason"], "NodeAffinity");
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn the_snapshot_is_small_stable_valid_and_the_same_to_kubectl() {
    let snapshot = podfate(&["snapshot"]).exits(0);
    assert_eq!(snapshot.stderr, "");
    assert!(snapshot.stdout.lines().count() < 100, "{}", snapshot.stdout);
    let items = podfate(&["snapshot", "-o", "json"]).json()["items"].take();
    assert_eq!(items[0]["spec"], json!({"version": "v1.34.3", "featureGates": {"ImageVolume": true}}));
    let pool = &items[1]["spec"];
    assert_eq!((&pool["nodes"], &pool["kubelet"]["clusterDNS"]), (&json!(["node1"]), &json!(["127.0.0.1"])));
    // This gate is set by a flag, which the kubelet merges into its configuration.
    assert_eq!(
        (&pool["facts"]["cgroupVersion"], &pool["kubelet"]["featureGates"]),
        (&json!(1), &json!({"ImageVolume": true}))
    );

    let folder = Folder::new();
    let file = folder.write("fleet.yaml", &snapshot.stdout);
    let read_back = kubectl(&["patch", "--local", "--type=merge", "-p={}", "-o=json", "-f", file.to_str().unwrap()]);
    let read_back: Vec<Value> =
        serde_json::Deserializer::from_str(&read_back).into_iter().map(Result::unwrap).collect();
    assert_eq!(json!(read_back), items);

    let validate = |object: &Value| {
        let mut validator = command("check-jsonschema");
        validator.arg("--schemafile").arg(repository().join("schema/podfate.schema.json"));
        Ran::of(validator.arg(folder.write("object.json", object.to_string())))
    };
    validate(&json!({"apiVersion": "v1", "kind": "List", "items": items})).exits(0);
    let mut misspelt = items[1].clone();
    misspelt["spec"]["facts"]["apparmor"] = json!(true);
    validate(&misspelt).exits(1).prints("apparmor");

    // The node reports every two seconds.
    std::thread::sleep(Duration::from_secs(3));
    assert_eq!(podfate(&["snapshot"]).stdout, snapshot.stdout);
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn each_missing_permission_is_named() {
    let folder = Folder::new();
    let kubeconfig = kubeconfig_of("node-lister", &["--verb=list", "--resource=nodes"], &folder);
    let snapshot = podfate(&["snapshot", "--kubeconfig", &kubeconfig, "-o", "json"]).exits(0);
    assert_eq!(snapshot.json()["items"][1]["spec"]["kubelet"], Value::Null);
    let all = snapshot.stderr.split('`').skip(1).step_by(2);
    let (of_policies, named): (Vec<&str>, Vec<&str>) = all.partition(|it| it.ends_with("admissionregistration.k8s.io"));
    assert_eq!(of_policies.len(), 6, "{of_policies:?}");
    let (priority, runtime) = ("list priorityclasses.scheduling.k8s.io", "list runtimeclasses.node.k8s.io");
    let (storage, device) = ("list storageclasses.storage.k8s.io", "list deviceclasses.resource.k8s.io");
    let (autoscaler, proxy) = ("get configmaps -n kube-system", "get nodes/proxy");
    assert_eq!(
        named,
        [autoscaler, "get /metrics", "list daemonsets.apps", device, priority, runtime, storage, proxy, proxy]
    );

    create_pod("visible", json!({}), json!({}));
    await_diagnosis("visible", "none", "confirmed");
    let kubeconfig = kubeconfig_of("pod-getter", &["--verb=get", "--resource=pods"], &folder);
    podfate(&["explain", "pod/visible", "--kubeconfig", &kubeconfig])
        .exits(0)
        .complains("`list events -n default`")
        .complains("`get nodes`")
        .prints("The pod is not stuck.");
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn the_manuals_commands_work() {
    require_test_cluster();
    run_page("docs/stuck-pod.md");
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn a_failing_network_plugin_is_named() {
    // The plugin gives out no address while its folder of leases is a file. No other test runs meanwhile.
    require_test_cluster();
    let (leases, aside) = ("/var/lib/cni/networks", "/var/lib/cni/aside");
    std::fs::create_dir_all(leases).unwrap();
    std::fs::rename(leases, aside).unwrap();
    std::fs::write(leases, "").unwrap();
    create_pod("network", json!({}), json!({}));
    let answer = await_diagnosis("network", "network", "elsewhere");
    std::fs::remove_file(leases).unwrap();
    std::fs::rename(aside, leases).unwrap();
    assert_eq!((&answer["outcome"], &answer["observed"]["reason"]), (&json!("runs"), &json!("FailedCreatePodSandBox")));
}

/// Without what differs by chance: the template's hash and the random end of the pod's name.
fn without_pod_name(message: &str) -> String {
    let (before, rest) = message.split_once('"').unwrap();
    format!("{}{}", before.rsplit(": ").next().unwrap(), rest.split_once('"').unwrap().1)
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn a_snapshot_of_a_namespace_predicts_its_failed_create_events() {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    let object = |kind, spec| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "team", "namespace": "team"}, "spec": spec});
    create(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team", "labels": labels}}));
    create(&object("ResourceQuota", json!({"hard": {"limits.memory": "200Mi"}})));
    let limits = json!({"type": "Container", "default": {"cpu": "100m", "memory": "64Mi"}, "max": {"cpu": "500m"}});
    create(&object("LimitRange", json!({"limits": [limits]})));
    kubectl(&["-n", "team", "wait", "--for=create", "serviceaccount/default"]);
    kubectl(&["-n", "team", "wait", "--for=jsonpath={.status.used}", "resourcequota/team"]);
    let folder = Folder::new();
    let snapshot = folder.write("cluster.yaml", podfate(&["snapshot", "-n", "team"]).exits(0).stdout);

    let confined = json!({"runAsNonRoot": true, "runAsUser": 1000, "allowPrivilegeEscalation": false,
        "capabilities": {"drop": ["ALL"]}, "seccompProfile": {"type": "RuntimeDefault"}});
    for (name, replicas, mut spec, resources) in [
        ("unconfined", 1, json!({"hostPID": true}), json!({})),
        ("greedy", 1, json!({}), json!({"limits": {"cpu": "0.75"}})),
        ("defaulted", 1, json!({}), json!({"requests": {"cpu": "200m"}})),
        ("account", 1, json!({"serviceAccountName": "gone"}), json!({})),
        ("priority", 1, json!({"priorityClassName": "gone"}), json!({})),
        ("handler", 1, json!({"runtimeClassName": "gone"}), json!({})),
        ("many", 4, json!({}), json!({})),
    ] {
        let image = std::env::var("TEST_IMAGE").unwrap();
        spec["containers"] =
            json!([{"name": "app", "image": image, "securityContext": confined, "resources": resources}]);
        let deployment = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": "team"},
            "spec": {"replicas": replicas, "selector": {"matchLabels": {"app": name}},
                "template": {"metadata": {"labels": {"app": name}}, "spec": spec}}});
        let manifest = folder.write("workload.json", deployment.to_string());
        let check =
            podfate(&["check", manifest.to_str().unwrap(), "--cluster", snapshot.to_str().unwrap(), "-o", "json"]);
        let predicted = check.exits(1).json()["workloads"][0]["pools"][0].take();
        assert_eq!(predicted["stage"], "controller", "{name}");

        create(&deployment);
        let (started, prefix) = (Instant::now(), format!("\"{name}-"));
        let event = loop {
            let columns = r#"jsonpath={range .items[*]}{.message}{"\n"}{end}"#;
            let events =
                kubectl(&["-n", "team", "get", "events", "--field-selector=reason=FailedCreate", "-o", columns]);
            if let Some(event) = events.lines().find(|event| event.contains(&prefix)) {
                break event.to_owned();
            }
            assert!(started.elapsed() < PATIENCE, "{name} got no event");
            std::thread::sleep(Duration::from_millis(200));
        };
        assert_eq!(without_pod_name(predicted["message"].as_str().unwrap()), without_pod_name(&event));
    }
    kubectl(&["delete", "namespace", "team", "--wait=false"]);
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn the_first_line_about_each_broken_pod_names_its_cause() {
    kubectl(&["create", "namespace", "broken"]);
    kubectl(&["wait", "-n", "broken", "--for=create", "serviceaccount/default"]);
    kubectl(&[
        "apply",
        "-n",
        "broken",
        "-f",
        repository().join("crates/cli/tests/live/broken-pods.yaml").to_str().unwrap(),
    ]);
    let causes = [
        ("no-cm-key", "couldn't find key B in ConfigMap"),
        ("no-secret-env", r#"secret "nope" not found"#),
        ("no-secret-key", "couldn't find key password in Secret"),
        ("no-secret-vol", r#"secret "tls" not found"#),
        ("nonroot", "image will run as root"),
        ("crash", "exited with code 3"),
        ("badcmd", r#""sleep 100": executable file not found"#),
        ("oom", "(OOMKilled); its limit is 24Mi"),
        ("toobig", "too little cpu"),
        ("pvc-pending", r#""gp3" not found"#),
        ("probe", "Readiness probe failed"),
        ("probe-named-port", r#"declares no port named "http""#),
        ("init-hangs", "the init container wait-db has not finished"),
        ("cm-over-file", "not a directory"),
        ("nested-in-readonly", "/etc/app/user"),
        ("run-secrets", "it runs"),
        ("bad-cap", "CAP_NET_BIND_SERVICE"),
        ("seccomp-missing", "audit.json"),
        ("tiny-mem", "the memory limit 512m is too low"),
        ("userns", "user namespaces"),
        ("no-sa (0 pods)", r#"serviceaccount "nope" not found"#),
    ];
    let started = Instant::now();
    loop {
        let text = podfate(&["explain", "-A"]).stdout;
        let is_named = |(pod, cause): &&(&str, &str)| {
            text.lines().any(|line| line.contains(&format!("broken/{pod}: ")) && line.contains(cause))
        };
        let unnamed = Vec::from_iter(causes.iter().filter(|cause| !is_named(cause)));
        if unnamed.is_empty() {
            break;
        }
        assert!(started.elapsed() < PATIENCE, "{unnamed:?} in\n{text}");
        std::thread::sleep(Duration::from_secs(5));
    }
    podfate(&["what-if", "--live", "-n", "broken", "--pod-security", "restricted"])
        .exits(1)
        .prints("pod-security-refused");
    kubectl(&["delete", "-n", "broken", "pods", "--all", "--now"]);
}

#[test]
#[ignore = "needs the test cluster; .ci/steps/live-cluster runs it"]
fn a_client_certificate_of_version_1_is_accepted() {
    let folder = Folder::new();
    let script = r#"
        openssl req -new -newkey rsa:2048 -nodes -keyout key.pem -subj /O=system:masters/CN=old |
            openssl x509 -req -CA "$CLUSTER_DIR/pki/ca.crt" -CAkey "$CLUSTER_DIR/pki/ca.key" -set_serial 7 -out cert.pem
        openssl x509 -in cert.pem -noout -text"#;
    Ran::of(command("sh").args(["-ec", script]).current_dir(folder.path())).exits(0).prints("Version: 1");
    let mut config: Value = serde_json::from_str(&kubectl(&["config", "view", "--flatten", "-o", "json"])).unwrap();
    config["users"][0]["user"] = json!({"client-certificate": "cert.pem", "client-key": "key.pem"});
    podfate(&["snapshot", "--kubeconfig", folder.write("kubeconfig", config.to_string()).to_str().unwrap()]).exits(0);
}
