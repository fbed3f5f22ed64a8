//! The agent as an NRI plugin.

use std::io::{Read, Write};
use std::time::Duration;

use serde_json::{Value, json};

use crate::mock_node::{Node, pod};
use crate::mock_nri::{ISOLATED, ORDINARY, Runtime, SECRET, sandbox};
use crate::protobuf::Proto;

const MISSING: &str = r#"{rule="user-namespace-missing"}"#;

fn isolated(name: &str) -> Value {
    pod(name, json!({"hostUsers": false, "containers": [{"name": "app", "args": [SECRET]}]}))
}

#[test]
fn enforce_mode_refuses_the_container_and_never_the_sandbox() {
    let node = Node::with_pods(&[isolated("wrong"), isolated("right"), pod("plain", json!({}))]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce", "--log-level=debug"]));
    let mut runtime = Runtime::start(&listener, &[]);

    let wrong = sandbox("wrong", ORDINARY);
    assert_eq!(runtime.call("StateChange", Proto::new().number(1, 1).with(2, &wrong)).code, 0);
    assert_eq!(runtime.call("RunPodSandbox", Proto::new().with(1, &wrong)).code, 0);
    for _retry in 0..2 {
        let reply = runtime.create_container(&wrong);
        assert_eq!(reply.code, 7);
        assert!(
            reply.message.starts_with("podfate refused this container. user-namespace-missing: "),
            "{}",
            reply.message
        );
    }
    for allowed in [sandbox("right", ISOLATED), sandbox("plain", ORDINARY)] {
        let reply = runtime.create_container(&allowed);
        assert_eq!((reply.code, reply.payload.0), (0, vec![]));
    }
    agent.shows(r#"containers_total{outcome="refused"} 2"#);
    agent.shows(r#"containers_total{outcome="allowed"} 2"#);
    agent.shows(&format!("pod_findings_total{MISSING} 1"));
    assert!(!agent.log().contains(SECRET));
}

#[test]
fn audit_mode_allows_and_reports_until_the_pod_is_gone() {
    let node = Node::with_pods(&[isolated("web")]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&[]));
    assert_eq!(Runtime::start(&listener, &[]).create_container(&sandbox("web", ORDINARY)).code, 0);

    let event = node.event_about("web");
    assert_eq!([&event["type"], &event["reason"], &event["metadata"]["namespace"]], ["Warning", "NotAsAsked", "shop"]);
    assert_eq!(event["involvedObject"]["uid"], "uid-web");
    assert!(
        event["message"].as_str().unwrap().starts_with("user-namespace-missing: the pod asks for hostUsers: false")
    );
    node.cluster.change_pod("MODIFIED", isolated("web"));
    node.cluster.change_pod("ADDED", pod("other", json!({})));
    agent.shows("pods 2");
    agent.shows(&format!("pods_with_findings{MISSING} 1"));
    node.cluster.change_pod("DELETED", isolated("web"));
    agent.shows(&format!("pods_with_findings{MISSING} 0"));
}

#[test]
fn an_exempt_namespace_is_only_reported() {
    let node = Node::with_pods(&[isolated("web")]);
    let (listener, _agent) =
        (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce", "--exempt-namespace=shop"]));
    assert_eq!(Runtime::start(&listener, &[]).create_container(&sandbox("web", ORDINARY)).code, 0);
    node.event_about("web");
}

#[test]
fn the_real_id_map_outweighs_the_runtimes_list() {
    let node = Node::with_pods(&[isolated("web")]);
    let (listener, _agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    let mut runtime = Runtime::start(&listener, &[]);
    for (id_map, code) in [("0 131072 65536\n", 0), ("0 0 4294967295\n", 7)] {
        node.stage_pause_process("web", id_map);
        assert_eq!(runtime.create_container(&sandbox("web", ISOLATED)).code, code, "{id_map}");
    }
}

#[test]
fn pods_that_already_run_are_audited_and_a_restart_does_not_repeat_their_events() {
    let node = Node::with_pods(&[isolated("one"), isolated("two")]);
    for start in 1..=2 {
        let (listener, _agent) = (node.listen_for_nri(), node.start_agent(&[]));
        let _runtime = Runtime::start(&listener, &[sandbox("one", ORDINARY), sandbox("two", ORDINARY)]);
        crate::common::eventually("both are reported", || node.cluster.count("/shop/events") == 2 * start);
        std::fs::remove_file(node.folder.path().join("nri.sock")).unwrap();
    }
    node.event_about("one");
    node.event_about("two");
}

#[test]
fn a_pod_that_is_not_known_in_time_is_allowed_and_audited_later() {
    // An earlier pod of the same name must not stand in for it.
    let mut earlier = pod("late", json!({}));
    earlier["metadata"]["uid"] = "uid-earlier".into();
    let node = Node::with_pods(&[earlier]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    let mut runtime = Runtime::start_with_timeout(&listener, &[], Duration::from_secs(2));
    assert_eq!(runtime.create_container(&sandbox("late", ORDINARY)).code, 0);
    agent.shows(r#"containers_total{outcome="unchecked"} 1"#);
    node.cluster.change_pod("ADDED", isolated("late"));
    assert_eq!(node.event_about("late")["involvedObject"]["uid"], "uid-late");
}

#[test]
fn without_the_api_server_containers_are_allowed() {
    let node = Node::with_pods(&[isolated("web")]);
    node.cluster.state().api_is_down = true;
    let (listener, agent) = (node.listen_for_nri(), node.start_agent(&["--mode=enforce"]));
    let mut runtime = Runtime::start(&listener, &[]);
    assert_eq!(runtime.create_container(&sandbox("web", ORDINARY)).code, 0);
    assert!(agent.get("/readyz").starts_with("HTTP/1.0 503"));
    node.cluster.state().api_is_down = false;
    node.event_about("web");
    assert_eq!(runtime.create_container(&sandbox("web", ORDINARY)).code, 7);
}

#[test]
fn a_static_pod_is_found_through_its_mirror() {
    let mut mirror = isolated("etcd");
    mirror["metadata"]["uid"] = "uid-of-the-mirror".into();
    mirror["metadata"]["annotations"] = json!({"kubernetes.io/config.mirror": "uid-etcd"});
    let node = Node::with_pods(&[mirror]);
    let (listener, _agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    assert_eq!(Runtime::start(&listener, &[]).create_container(&sandbox("etcd", ORDINARY)).code, 7);
    assert_eq!(node.event_about("etcd")["involvedObject"]["uid"], "uid-of-the-mirror");
}

#[test]
fn it_connects_when_the_socket_appears_and_again_after_a_restart() {
    let node = Node::with_pods(&[]);
    let agent = node.start_ready_agent(&[]);
    agent.shows("nri_connected 0");
    let listener = node.listen_for_nri();
    let refusal = Proto::new().with(1, Proto::new().number(1, 3).with(2, "no plugins today"));
    let mut refusing = Runtime::accept(&listener);
    refusing.send(2, 1, 2, &refusal.0);
    for count in 1..=2 {
        let runtime = Runtime::start(&listener, &[]);
        agent.shows("nri_connected 1");
        agent.shows(&format!("nri_connections_total {count}"));
        drop(runtime);
        agent.shows("nri_connected 0");
    }
    assert!(agent.log().contains("the runtime refused the plugin: no plugins today"));
}

#[test]
fn malformed_messages_are_allowed_and_the_connection_stays() {
    let node = Node::with_pods(&[isolated("web")]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    let mut runtime = Runtime::start(&listener, &[]);
    assert_eq!(runtime.call_with_body(&[0xff; 40]).code, 0);
    assert_eq!(runtime.call("CreateContainer", Proto(vec![0x0a, 0x7f, 1])).code, 0, "a field that is cut short");
    assert_eq!(runtime.call("CreateContainer", Proto(vec![0x7b; 100_000])).code, 0, "groups nested without end");
    assert_eq!(runtime.call("CreateContainer", Proto::new()).code, 0, "no pod");
    assert_eq!(runtime.call("StateChange", Proto(vec![0xff; 9])).code, 0);
    assert_eq!(runtime.call("MethodOfTheFuture", Proto::new()).code, 12);
    runtime.send(1, 99, 200, b"no such type of message");
    assert_eq!(runtime.create_container(&sandbox("web", ORDINARY)).code, 7);
    agent.shows(r#"errors_total{kind="nri-message"} 4"#);
}

#[test]
fn malformed_frames_cost_only_the_connection() {
    let node = Node::with_pods(&[isolated("web")]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    let unknown_channel: &[u8] = &[0, 0, 0, 9, 0, 0, 0, 1, 0];
    let endless_frame = &[0, 0, 0, 1, 255, 255, 255, 255];
    let endless_message = &[0, 0, 0, 1, 0, 0, 0, 10, 255, 255, 255, 255, 0, 0, 0, 1, 1, 0];
    for bytes in [unknown_channel, endless_frame, endless_message, b"GET / HTTP/1.1\r\n\r\n"] {
        let mut runtime = Runtime::start(&listener, &[]);
        runtime.stream.write_all(bytes).unwrap();
        assert_eq!(runtime.stream.read(&mut [0]).unwrap(), 0, "the agent hangs up on {bytes:?}");
    }
    Runtime::start(&listener, &[]).stream.write_all(&[0, 0, 0, 1, 0, 0, 0, 50, 1, 2, 3]).unwrap();
    assert_eq!(Runtime::start(&listener, &[]).create_container(&sandbox("web", ORDINARY)).code, 7);
    agent.shows(r#"errors_total{kind="nri-message"} 4"#);
}

#[test]
fn the_decoder_survives_every_change_of_one_byte() {
    let payload = Proto::new().with(1, sandbox("web", ISOLATED));
    let body = Proto::new().with(1, "nri.pkg.api.v1alpha1.Plugin").with(2, "CreateContainer").with(3, payload).0;
    let header = [1, body.len() as u32 + 10, body.len() as u32, 1].map(u32::to_be_bytes);
    let stream = [header.as_flattened(), &[1, 0], &body].concat();
    assert_eq!(podfate_agent::decode_nri_stream(&stream, 5).ok(), Some(1));
    for (index, byte) in (0..stream.len()).flat_map(|index| (0..=255).map(move |byte| (index, byte))) {
        let mut changed = stream.clone();
        changed[index] = byte;
        let [in_pieces, at_once] = [61, usize::MAX].map(|size| podfate_agent::decode_nri_stream(&changed, size).ok());
        assert_eq!(in_pieces, at_once, "byte {index} set to {byte}");
    }
}

#[test]
fn sigterm_ends_it_cleanly() {
    let node = Node::with_pods(&[]);
    let mut agent = node.start_ready_agent(&[]);
    let kill = format!("kill -TERM {}", agent.child.id());
    assert!(crate::common::command("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(agent.child.wait().unwrap().code(), Some(0));
}
