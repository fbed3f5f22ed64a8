//! `diagnose` knows a real runtime's report of a predicted error, and tells it from reports of other rules' errors.

use std::fs;

use serde_json::{Value, json};

use crate::{call, in_tests, lines, text};

/// A recorded pod that the runtime refused, with the objects around it and the rule that predicts that.
struct Refusal {
    name: String,
    pod: Value,
    cluster: Vec<Value>,
    observed: Value,
    rule: Value,
}

/// The recorded refusals that are predicted without facts about images.
fn refusals(folder: &str) -> Vec<Refusal> {
    let folder = in_tests(folder);
    let nodes: Vec<Value> =
        serde_saphyr::from_multiple(&fs::read_to_string(folder.join("cluster.yaml")).unwrap()).unwrap();
    let refusal = |case: Value| {
        let objects = case["objects"].as_array()?;
        let deployment = objects.iter().find(|object| object["kind"] == "Deployment")?;
        let spec = &deployment["spec"]["template"]["spec"];
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": deployment["metadata"], "spec": spec});
        let cluster: Vec<Value> = nodes.iter().chain(objects).cloned().collect();
        let predicted = call("explain", &json!({"object": pod, "cluster": cluster}));
        let rule = (predicted["stage"] == "runtime").then(|| predicted["findings"][0]["rule"].clone())?;
        Some(Refusal { name: text(&case["name"]).into(), pod, cluster, observed: case["observed"].clone(), rule })
    };
    let is_reported = |case: &Value| {
        let reasons = ["StartError", "CreateContainerError", "FailedCreatePodSandBox"];
        case["observed"]["stage"] == "runtime" && reasons.contains(&text(&case["observed"]["reason"]))
    };
    lines(&folder.join("live.jsonl")).filter(is_reported).filter_map(refusal).collect()
}

/// Whether the pod's prediction is confirmed by this report, for the sandbox or for any of its containers.
fn confirms(observed: &Value, Refusal { pod, cluster, .. }: &Refusal) -> bool {
    let containers = ["initContainers", "containers"].iter().filter_map(|list| pod["spec"][list].as_array()).flatten();
    containers.into_iter().any(|container| {
        let mut pod = pod.clone();
        pod["spec"]["nodeName"] = json!("node1");
        let mut events = Vec::new();
        if observed["reason"] == "FailedCreatePodSandBox" {
            let (reason, message) = (&observed["reason"], &observed["message"]);
            events.push(json!({"type": "Warning", "reason": reason, "message": message}));
        } else {
            let waiting = json!({"reason": "RunContainerError", "message": observed["message"]});
            pod["status"] = json!({"containerStatuses": [{"name": container["name"], "state": {"waiting": waiting}}]});
        }
        let answer = call("diagnose", &json!({"object": pod, "events": events, "cluster": cluster}));
        assert_eq!(answer["error"], Value::Null);
        answer["diagnosis"]["agreement"] == "confirmed"
    })
}

#[test]
fn a_runtimes_report_confirms_only_the_rule_that_predicts_it() {
    for folder in
        ["runtime/containerd-1.7", "runtime/containerd-2.1", "everyday/containerd-1.7", "everyday/containerd-2.1"]
    {
        let refusals = refusals(&format!("live/{folder}"));
        let mut wrong = Vec::new();
        for (index, refusal) in refusals.iter().enumerate() {
            if !confirms(&refusal.observed, refusal) {
                wrong.push(format!("{} is not confirmed by {}", refusal.name, refusal.observed));
            }
            let other = refusals[index..].iter().chain(&refusals).find(|other| other.rule != refusal.rule).unwrap();
            if confirms(&other.observed, refusal) {
                wrong.push(format!("{} is confirmed by the report for {}", refusal.name, other.name));
            }
        }
        assert!(refusals.len() > 5 && wrong.is_empty(), "{folder}, of {}:\n{}", refusals.len(), wrong.join("\n"));
    }
}
