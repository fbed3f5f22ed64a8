//! Random pod lives: a runtime and other components that do anything, in any order.

use serde_json::{Value, json};

use crate::POLICY;
use crate::dice::Dice;

const START: i64 = 1_800_000_000;

/// A node with the given `--node-ip` values and NodeFacts.
pub fn cluster(version: &str, node_ips: &[&str], mut facts: Value) -> Value {
    let addresses: Vec<_> = node_ips.iter().map(|ip| json!({"type": "InternalIP", "address": ip})).collect();
    let info = json!({"kubeletVersion": version, "operatingSystem": "linux"});
    facts["nodeIPs"] = json!(node_ips);
    json!([
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "status": {"addresses": addresses, "nodeInfo": info}},
        {"apiVersion": "podfate.dev/v1alpha1", "kind": "NodeFacts", "metadata": {"name": "n"}, "spec": facts},
    ])
}

pub fn pod(uid: &str, mut spec: Value) -> Value {
    spec["nodeName"] = json!("n");
    spec["securityContext"] = json!({});
    spec["enableServiceLinks"] = json!(true);
    let metadata = json!({"name": uid, "namespace": "default", "uid": uid, "generation": 1});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": {"phase": "Pending"}})
}

pub fn sandbox(addresses: &[&str], created_at: i64) -> Value {
    let more: Vec<_> = addresses.iter().skip(1).map(|ip| json!({"ip": ip})).collect();
    json!({"createdAt": created_at, "network": {"ip": addresses.first(), "additionalIps": more}})
}

pub struct Life {
    pub dice: Dice,
    pub pod: Value,
    pub runtime: Value,
    cluster: Value,
    names: Vec<&'static str>,
    second: i64,
}

impl Life {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let container =
            |name: &str| json!({"name": name, "image": "app:1", "resources": {"limits": {"ephemeral-storage": "1Mi"}}});
        let regular = &["web", "db"][..=dice.below(2)];
        let init = &["setup", "proxy"][..dice.below(3)];
        let mut spec = json!({"restartPolicy": dice.pick(&["Always", "OnFailure", "Never"])});
        spec["containers"] = regular.iter().copied().map(container).collect();
        spec["initContainers"] = init.iter().copied().map(container).collect();
        if !init.is_empty() && dice.one_in(2) {
            spec["initContainers"][0]["restartPolicy"] = json!("Always");
        }
        let cluster = cluster(&dice.version(), &["192.0.2.10"], json!({}));
        let runtime = json!({"sandboxes": [sandbox(&dice.addresses(), START * 1_000_000_000)], "containers": []});
        Self { dice, pod: pod("life", spec), runtime, cluster, names: [init, regular].concat(), second: START }
    }

    /// Lets one random thing happen.
    pub fn advance(&mut self) {
        self.second += 5;
        let (now, dice) = (self.second * 1_000_000_000, &mut self.dice);
        let name = *dice.pick(&self.names);
        let instances = self.runtime["containers"].as_array_mut().unwrap();
        let exit = |instance: &mut Value, code: i32| {
            instance["state"] = json!("CONTAINER_EXITED");
            (instance["exitCode"], instance["finishedAt"]) = (json!(code), json!(now));
        };
        let newest = instances.iter().position(|instance| instance["metadata"]["name"] == name);
        match (dice.below(24), newest) {
            (0..8, _) | (8..15, None) => {
                let attempt = instances.iter().filter(|instance| instance["metadata"]["name"] == name).count();
                let metadata = json!({"name": name, "attempt": attempt});
                let id = format!("{name}-{now}");
                let state = "CONTAINER_RUNNING";
                instances.insert(
                    0,
                    json!({"id": id, "metadata": metadata, "state": state, "createdAt": now, "startedAt": now}),
                );
            }
            (8..13, Some(index)) => exit(&mut instances[index], *dice.pick(&[0, 0, 1, 137])),
            (13, Some(index)) => drop(instances.remove(index)),
            (14, Some(index)) => {
                instances[index]["state"] = json!(dice.pick(&["CONTAINER_UNKNOWN", "CONTAINER_RUNNING"]))
            }
            (15..18, _) => {
                let code = *dice.pick(&[0, 143]);
                instances.iter_mut().for_each(|instance| exit(instance, code));
                self.runtime["sandboxes"][0]["state"] = json!("SANDBOX_NOTREADY");
            }
            (18, _) => self.runtime["sandboxes"][0] = sandbox(&dice.addresses(), now),
            (19..22, _) => {
                self.pod["status"]["reason"] = json!(format!("Noted{}", self.second));
                self.pod["status"]["message"] = json!("by another component");
            }
            _ => match dice.below(4) {
                0 => self.pod["metadata"]["deletionTimestamp"] = json!("2027-01-15T08:00:00Z"),
                1 => self.pod["spec"]["activeDeadlineSeconds"] = json!(1),
                2 => self.runtime["diskUsage"] = json!({name: 1 << 30}),
                _ => self.pod["status"]["phase"] = json!(dice.pick(&["Failed", "Succeeded"])),
            },
        }
    }

    /// Lets the kubelet write. Returns the API's status before, and podfate's answer.
    pub fn settle(&mut self) -> (Value, Value) {
        let now = jiff::Timestamp::from_second(self.second + 1).unwrap().to_string();
        let request =
            json!({"object": self.pod, "runtime": self.runtime, "cluster": self.cluster, "options": {"now": now}});
        let answer = POLICY.call("status", &request).unwrap_or_else(|error| panic!("{error}: {request}"));
        (std::mem::replace(&mut self.pod["status"], answer["status"].clone()), answer)
    }
}
