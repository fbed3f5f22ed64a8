//! What the agent costs a full node.

use std::time::Instant;

use serde_json::{Value, json};

use crate::mock_node::{Node, pod};
use crate::mock_nri::{ISOLATED, Runtime, sandbox};

const PODS: usize = 250;
const ROUNDS: usize = 8;

/// About 8 KB of JSON, like a stored pod with a sidecar.
fn typical_pod(name: &str) -> Value {
    let names = || (0..20).map(|index| format!("SETTING_NUMBER_{index}"));
    let env: Value = names().map(|name| json!({"name": name, "value": "a value of ordinary length"})).collect();
    let containers = ["app", "proxy"].map(|name| json!({"name": name, "image": "example.com/app:1", "env": env}));
    let owned: Value =
        names().map(|name| (format!(r#"k:{{"name":"{name}"}}"#), json!({".": {}, "f:value": {}}))).collect();
    let mut pod = pod(name, json!({"hostUsers": false, "containers": containers}));
    let entry =
        json!({"manager": "controller", "fieldsV1": {"f:spec": {"f:containers": {"app": owned, "proxy": owned}}}});
    pod["metadata"]["managedFields"] = json!([entry, entry]);
    pod
}

#[test]
#[ignore = "a measurement: run it alone, with --release and --nocapture"]
fn memory_and_latency_with_250_pods() {
    let names: Vec<_> = (0..PODS).map(|index| format!("pod-{index}")).collect();
    let node = Node::with_pods(&[]);
    node.serve_cri("v1");
    // One process stands for every sandbox, so its cgroup names them all.
    node.stage_pause_process(&names.join("/id-"), "0 131072 65536\n");
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--mode=enforce"]));
    names.iter().for_each(|name| node.cluster.change_pod("ADDED", typical_pod(name)));
    agent.shows(&format!("pods {PODS}"));
    let sandboxes: Vec<_> = names.iter().map(|name| sandbox(name, ISOLATED)).collect();
    let mut runtime = Runtime::start(&listener, &sandboxes);
    agent.shows(&format!("audits_total {PODS}"));

    let mut times = Vec::new();
    for sandbox in sandboxes.iter().cycle().take(PODS * ROUNDS) {
        let started = Instant::now();
        assert_eq!(runtime.create_container(sandbox).code, 0);
        times.push(started.elapsed());
    }
    agent.shows(&format!("containers_total{{outcome=\"allowed\"}} {}", times.len()));
    times.sort();
    println!("CreateContainer: median {:?}, p99 {:?}", times[times.len() / 2], times[times.len() * 99 / 100]);
    let status = std::fs::read_to_string(format!("/proc/{}/status", agent.child.id())).unwrap();
    status
        .lines()
        .filter(|line| line.starts_with("VmHWM") || line.starts_with("Rss"))
        .for_each(|line| println!("{line}"));
}
