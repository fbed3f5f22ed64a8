//! The probe, as a command and as the agent's publisher.

use serde_json::{Value, json};

use crate::common::{Ran, eventually};
use crate::mock_cluster::{NODE, NODE_FACTS};
use crate::mock_node::Node;
use crate::protobuf::Proto;

const GATES: &str = "# TYPE kubernetes_feature_enabled gauge\n\
    kubernetes_feature_enabled{name=\"UserNamespacesSupport\",stage=\"BETA\"} 0\n\
    kubernetes_feature_enabled{name=\"NodeSwap\",stage=\"\"} 1\nkubelet_running_pods 1\n";

/// A node on which every source answers.
fn node(streaming_url: &str) -> Node {
    let node = Node::with_pods(&[]);
    node.serve_cri("v1");
    node.folder.write("host/run/resolv.conf", "nameserver 192.0.2.54\n");
    let mut state = node.cluster.state();
    let config =
        json!({"maxPods": 2, "resolvConf": "/run/resolv.conf", "staticPodURLHeader": {"Authorization": ["x"]}});
    state.documents.insert("/configz".into(), json!({"kubeletconfig": config}).to_string());
    state.documents.insert("/metrics".into(), GATES.into());
    let runc = Proto::new().with(1, "runc").with(2, Proto::new().number(2, 1));
    let status = Proto::new().with(3, runc).with(3, Proto::new()).with(4, Proto::new().number(1, 1));
    state.set_cri("v1", "RuntimeService/Status", status);
    state.set_cri("v1", "RuntimeService/RuntimeConfig", Proto::new().with(1, Proto::new()));
    state.set_cri("v1", "RuntimeService/ListPodSandbox", Proto::new().with(1, Proto::new().with(1, "id")));
    state.set_cri("v1", "RuntimeService/PortForward", Proto::new().with(1, streaming_url));
    let image = |id, tag| Proto::new().with(1, id).with(2, tag);
    let images = Proto::new()
        .with(1, image("a", "example.com/root:1").with(5, Proto::new()))
        .with(1, image("b", "example.com/web:1").with(3, "example.com/web@sha256:0").with(6, "web"))
        .with(1, image("c", "example.com/unsaid:1"));
    state.set_cri("v1", "ImageService/ListImages", images);
    drop(state);
    node
}

fn facts(node: &Node, args: &[&str]) -> Ran {
    Ran::of(node.command(&["facts"]).args(args))
}

#[test]
fn the_command_prints_every_fact_and_writes_nothing() {
    let node = node("http://127.0.0.1:4242/portforward/token");
    let ran = facts(&node, &["--kubeconfig=kubeconfig", "-o=json"]).exits(0);
    assert_eq!(ran.stderr, "");
    let mut spec = ran.json()["spec"].take();
    assert!(spec.as_object_mut().unwrap().remove("arch").is_some());
    let features = |users| json!({"recursiveReadOnlyMounts": false, "userNamespaces": users});
    let expected = json!({
        "os": "linux", "kernelVersion": "6.8.0", "cgroupVersion": 2, "cgroupDriver": "systemd", "appArmor": false,
        "seLinux": false, "maxUserNamespaces": 15000, "nodeIPs": ["192.0.2.10"], "rootDir": "/var/lib/kubelet",
        "resolvConf": "nameserver 192.0.2.54\n", "kubelet": {"maxPods": 2, "resolvConf": "/run/resolv.conf"},
        "kubeletFileKeys": ["maxPods"], "featureGates": {"NodeSwap": true, "UserNamespacesSupport": false},
        "runtime": {
            "name": "containerd", "version": "v2.1.0", "criVersion": "v1", "streamingHost": "127.0.0.1",
            "features": {"supplementalGroupsPolicy": true},
            "handlers": [{"name": "", "features": features(false)}, {"name": "runc", "features": features(true)}],
        },
        "images": {
            "example.com/root:1": {"id": "a", "uid": 0}, "example.com/unsaid:1": {"id": "c"},
            "example.com/web:1": {"id": "b", "username": "web"}, "example.com/web@sha256:0": {"id": "b", "username": "web"},
        },
    });
    assert_eq!(spec, expected);
    assert_eq!(node.cluster.count("/nodefacts") + node.cluster.count("/events"), 0);
}

#[test]
fn its_output_turns_an_unknown_into_an_answer() {
    let node = node("http://[::1]:4242/portforward/token");
    node.folder.write("node.json", &node.cluster.state().documents[NODE]);
    node.folder.write("facts.yaml", facts(&node, &["--kubeconfig=kubeconfig"]).exits(0).stdout);
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], \
               securityContext: {appArmorProfile: {type: RuntimeDefault}}}}";
    let verdict = |more: &[&str]| {
        let args = [&["check", "-", "-o=json", "--cluster=node.json"], more].concat();
        node.folder.run_with_stdin(&args, pod).json()["workloads"][0]["verdict"].take()
    };
    assert_eq!([verdict(&[]), verdict(&["--cluster=facts.yaml"])], ["unknown", "fails"]);
}

#[test]
fn without_a_cluster_it_reads_the_kubelets_files_and_names_what_is_missing() {
    let node = node("/portforward/token");
    let ran = facts(&node, &["-o=json"]).exits(0);
    let missing = |source| format!("not read: {source}: no kubeconfig or service account found\n");
    assert_eq!(ran.stderr, missing("node") + &missing("feature-gates"));
    let spec = &ran.json()["spec"];
    assert_eq!([&spec["kubelet"], &spec["resolvConf"]], [&json!({"maxPods": 50}), &json!("nameserver 192.0.2.53\n")]);

    std::fs::remove_file(node.folder.path().join("host/etc/kubelet.yaml")).unwrap();
    let ran = facts(&node, &["-o=json"]).exits(0).complains("and from its files: /etc/kubelet.yaml: No such file");
    assert_eq!([&ran.json()["spec"]["kubelet"], &ran.json()["spec"]["resolvConf"]], [&Value::Null; 2]);
}

#[test]
fn node_findings_go_to_stderr_and_an_error_sets_the_exit_code() {
    let exposed = node("http://192.0.2.10:4242/portforward/token");
    facts(&exposed, &[]).exits(0).complains("streaming-server-exposed").complains("listens on the node's own address");

    exposed.folder.write("host/etc/passwd", "kubelet:x:998:998::/:/bin/false\n");
    for file in ["host/etc/subuid", "host/etc/subgid"] {
        exposed.folder.write(file, "kubelet:65536:131072\n");
    }
    facts(&exposed, &[]).exits(1).complains("not enough to support 50 pods");

    let old = Node::with_pods(&[]);
    facts(&old, &[]).exits(1).complains("does not serve CRI runtime.v1").prints("criVersion: none");
    old.serve_cri("v1alpha2");
    facts(&old, &[]).exits(1).complains("serves CRI runtime.v1alpha2, but not runtime.v1").prints("name: containerd");
}

#[test]
fn bad_flags_are_named() {
    let node = Node::with_pods(&[]);
    facts(&node, &["--kubeconfig=absent"]).exits(2).complains("cannot use the kubeconfig absent");
    facts(&node, &["--kubeconfig=kubeconfig", "--kubelet-ca=kubeconfig"])
        .exits(2)
        .complains("holds no PEM certificate");
    Ran::of(&mut node.command(&["agent", "--nri-socket=nri.sock"])).exits(2).complains("pass --kubeconfig");
    let with =
        |name, root| node.folder.run(&["facts", "--cri-socket=cri.sock", "--node-name", name, "--host-root", root]);
    with("a,b=c", "host").exits(2).complains("a node's name has only");
    with("n1", "absent").exits(2).complains("--host-root absent is not a folder");
}

#[test]
fn the_agent_writes_only_on_change() {
    let node = node("http://[::]:4242/portforward/token");
    let agent = node.start_agent(&[]);
    let writes = || node.cluster.count("POST /apis/podfate.dev") + node.cluster.count("PUT /apis/podfate.dev");
    let stored = || node.cluster.objects(NODE_FACTS).pop().unwrap_or_default();
    let probe_twice = || {
        let before = node.cluster.count(&format!("GET {NODE_FACTS}"));
        eventually("it has probed again", || node.cluster.count(&format!("GET {NODE_FACTS}")) >= before + 3);
    };
    agent.shows("facts_writes_total 1");
    let owner = json!({"apiVersion": "v1", "kind": "Node", "name": "n1", "uid": "uid-n1"});
    assert_eq!(stored()["metadata"]["ownerReferences"], json!([owner]));

    // A runtime that is away for a moment is no change.
    let cri = node.cluster.state().cri.remove("/runtime.v1.RuntimeService/Status").unwrap();
    agent.shows(r#"unread_sources{source="runtime"} 1"#);
    probe_twice();
    assert_eq!(writes(), 1);
    node.cluster.state().set_cri("v1", "RuntimeService/Status", cri);

    node.cluster.state().set_cri("v1", "ImageService/ListImages", Proto::new());
    eventually("the images are gone", || stored()["spec"]["images"] == json!({}));
    assert_eq!(writes(), 2);
    node.cluster.state().documents.remove(NODE_FACTS);
    eventually("the object is back", || stored()["spec"]["os"] == "linux");

    agent.shows(r#"node_findings{rule="streaming-server-exposed"} 1"#);
    assert_eq!(node.event_about("n1")["reason"], "NodeMisconfigured");
    assert_eq!(node.cluster.count("/events"), 1);
}

#[test]
fn no_publish_still_reports_on_the_node() {
    let node = node("http://0.0.0.0:4242/portforward/token");
    let _agent = node.start_agent(&["--no-publish"]);
    node.event_about("n1");
    eventually("it has probed again", || node.cluster.count("GET /configz") >= 2);
    assert_eq!(node.cluster.count("/nodefacts"), 0);
}
