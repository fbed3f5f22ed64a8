//! What the agent costs a full node, behind a stand-in runtime.

use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::mock_node::{Node, pod};
use crate::mock_nri::{ISOLATED, Runtime, sandbox};
use crate::table::{Target, percentile, state};
use crate::usage::mebibytes_of;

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

pub fn run() -> Result<()> {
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
        let reply = runtime.create_container(sandbox);
        times.push(started.elapsed().as_secs_f64() * 1e3);
        ensure!(reply.code == 0, "a container was refused: {}", reply.message);
    }
    agent.shows(&format!("containers_total{{outcome=\"allowed\"}} {}", times.len()));
    let work = "agent, 250 pods";
    state(work, "peak memory, MiB", mebibytes_of(agent.child.id(), "VmHWM")?, Target::AtMost(40.0));
    state(work, "median added per container, ms", percentile(times.clone(), 50), Target::AtMost(1.0));
    state(work, "p99 added per container, ms", percentile(times, 99), Target::Unset);
    Ok(())
}
