//! No Event, log line or metric has a value of a Secret, of a volume's options or of the kubeconfig.

use serde_json::{Value, json};

use crate::common::Ran;
use crate::marked::{self, MARK, assert_unmarked, seeds};
use crate::mock_node::Node;
use crate::mock_nri::{ORDINARY, Runtime, sandbox};

#[test]
fn nothing_that_the_agent_writes_has_the_mark() {
    let named = |(seed, mut rng)| {
        let mut pod = marked::failed_pod(&mut rng, "n1");
        pod["metadata"] = json!({"namespace": "shop", "name": format!("p{seed}"), "uid": format!("uid-p{seed}")});
        if seed > 5 {
            marked::mistype(&mut rng, &mut pod["spec"]);
        }
        pod
    };
    let pods: Vec<Value> = seeds(10).map(named).collect();
    let node = Node::with_pods(&pods[..6]);
    let (listener, agent) = (node.listen_for_nri(), node.start_ready_agent(&["--log-level=debug"]));
    assert_eq!(node.event_about("p0")["reason"], "UnpredictedFailure");
    let mut runtime = Runtime::start(&listener, &[]);
    pods[6..].iter().for_each(|pod| node.cluster.change_pod("ADDED", pod.clone()));
    agent.shows(&format!("pods {}", pods.len()));
    for pod in &pods {
        runtime.create_container(&sandbox(pod["metadata"]["name"].as_str().unwrap(), ORDINARY));
    }
    let written = json!([node.cluster.objects("/events/"), node.cluster.objects("/nodefacts/")]);
    assert_unmarked(&format!("{written}{}{}", agent.log(), agent.get("/metrics")), "the agent");
}

#[test]
fn a_broken_kubeconfig_is_not_logged() {
    let node = Node::with_pods(&[]);
    node.folder.write("kubeconfig", format!("users:\n- name: me\n  user: {{token: [{MARK}]}}\n"));
    let agent = ["agent", "--kubeconfig=kubeconfig", "--nri-socket=nri.sock", "--metrics-listen=127.0.0.1:0"];
    assert_unmarked(&Ran::of(&mut node.command(&agent)).exits(2).complains("line 3").stderr, "the agent");
}
