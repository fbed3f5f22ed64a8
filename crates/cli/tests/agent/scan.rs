//! The audit over CRI, on a runtime without NRI.

use serde_json::json;

use crate::common::eventually;
use crate::mock_node::{Node, pod};
use crate::mock_nri::{ISOLATED, ORDINARY};
use crate::protobuf::Proto;

/// A node whose runtime runs the `hostUsers: false` pod `web`. `user_namespace` is what the kubelet asked for.
fn running_web(namespaces: &[&str], user_namespace: Proto) -> Node {
    let node = Node::with_pods(&[pod("web", json!({"hostUsers": false}))]);
    node.serve_cri("v1");
    let item = |id| Proto::new().with(1, id).with(2, Proto::new().with(1, "web").with(2, "uid-web").with(3, "shop"));
    let list = Proto::new().with(1, item("id-stopped").number(3, 1)).with(1, item("id-web"));
    let namespaces: Vec<_> = namespaces.iter().map(|kind| json!({"type": kind})).collect();
    let info = json!({"pid": 7, "runtimeSpec": {"linux": {"namespaces": namespaces}}});
    let status = [5, 2, 1, 6].into_iter().fold(user_namespace, |inner, tag| Proto::new().with(tag, inner));
    let reply = Proto::new().with(1, status).with(2, Proto::new().with(1, "info").with(2, info.to_string()));
    node.cluster.state().set_cri("v1", "RuntimeService/ListPodSandbox", list);
    node.cluster.state().set_cri("v1", "RuntimeService/PodSandboxStatus", reply);
    node
}

#[test]
fn each_running_sandbox_is_inspected_once_and_reported() {
    let node = running_web(ORDINARY, Proto::new());
    let agent = node.start_agent(&["--mode=enforce"]);
    assert!(node.event_about("web")["message"].as_str().unwrap().starts_with("user-namespace-missing: "));
    agent.shows("cri_connected 1");
    agent.shows("nri_connected 0");
    let lists = node.cluster.count("ListPodSandbox");
    eventually("it has scanned again", || node.cluster.count("ListPodSandbox") >= lists + 4);
    assert_eq!(node.cluster.count("PodSandboxStatus"), 1);
}

#[test]
fn the_real_id_map_is_held_against_the_kubelets_request() {
    let range = Proto::new().number(1, 131072).number(3, 65536);
    let node = running_web(ISOLATED, Proto::new().with(2, &range).with(3, &range));
    node.stage_pause_process("web", "0 200000 65536\n");
    let _agent = node.start_agent(&[]);
    let message = node.event_about("web")["message"].take();
    let expected =
        "id-map-wrong: the sandbox's uid_map is `0 200000 65536`, but the kubelet asked for `0 131072 65536`.";
    assert!(message.as_str().unwrap().starts_with(expected), "{message}");
}
