//! Random workloads, with faults of every stage, on random fleets.

use fastrand::Rng;
use serde_json::{Value, json};

/// Parts of a pod's spec. `container` stands for its only container.
const TRAITS: &str = "
# The API server
- container: {imagePullPolicy: always}
- {hostUsers: false, hostPID: true}
- priorityClassName: gold
- hostnameOverride: other
- hostuser: false
# The scheduler
- nodeSelector: {disk: ssd}
- nodeSelector: {disk: tape}
- nodeSelector: {kubernetes.io/os: linux}
- tolerations: [{operator: Exists}]
- container: {resources: {requests: {cpu: '8'}}}
# The kubelet
- securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}
- securityContext: {sysctls: [{name: vm.swappiness, value: '1'}]}
- securityContext: {appArmorProfile: {type: RuntimeDefault}}
- securityContext: {supplementalGroupsPolicy: Strict}
- securityContext: {runAsNonRoot: true}
- securityContext: {runAsNonRoot: true, runAsUser: 0}
- os: {name: windows}
- nodeName: pool-0
- volumes: [{name: data, configMap: {name: absent}}]
  container: {volumeMounts: [{name: data, mountPath: /data}]}
- container: {image: 'Shop/App:1'}
- container: {resources: {limits: {cpu: '1', memory: 1Gi}}}
# The runtime
- hostUsers: false
- {hostUsers: false, securityContext: {runAsUser: 100000}}
- container: {resources: {limits: {memory: 512m}}}
# What starts, but not as asked
- container: {securityContext: {privileged: true, seccompProfile: {type: RuntimeDefault}}}
";

/// Parts of a NodePool's spec.
const POOL_TRAITS: &str = "
- node: {status: {nodeInfo: {kernelVersion: 5.15.0}}}
- node: {status: {nodeInfo: {kubeletVersion: v1.32.9}}}
- node: {status: {nodeInfo: {operatingSystem: windows}}}
- node: {status: {capacity: {cpu: '32'}}}
- node: {status: {features: {supplementalGroupsPolicy: false}}}
- node: {metadata: {labels: {disk: ssd}}}
- node: {spec: {taints: [{key: team, effect: NoSchedule}]}}
- kubelet: {allowedUnsafeSysctls: [net.core.somaxconn]}
- kubelet: {cpuManagerPolicy: static}
- kubelet: null
- facts: {appArmor: true}
- facts: {appArmor: false}
- facts: {maxUserNamespaces: 0}
- facts: {runtime: null}
# Kubelets that will not start
- {node: {status: {nodeInfo: {kubeletVersion: v1.35.0}}}, facts: {cgroupVersion: 1}}
- facts: {subIDs: {first: 100000, count: 7208960}}
";

const KINDS: [(&str, &str); 11] = [
    ("v1", "Pod"),
    ("v1", "ReplicationController"),
    ("apps/v1", "Deployment"),
    ("apps/v1", "ReplicaSet"),
    ("apps/v1", "StatefulSet"),
    ("apps/v1", "DaemonSet"),
    ("batch/v1", "Job"),
    ("batch/v1", "CronJob"),
    ("argoproj.io/v1alpha1", "Rollout"),
    ("apps.openshift.io/v1", "DeploymentConfig"),
    ("ci.example/v1", "Runner"),
];

const WAIVED: [&str; 8] = [
    "apparmor-unenforceable",
    "idmap-unsupported",
    "invalid-container",
    "kubelet-will-not-start",
    "memory-limit-too-low",
    "run-as-non-root",
    "sysctl-forbidden",
    "unschedulable",
];

#[derive(Clone)]
pub struct Input {
    kind: (&'static str, &'static str),
    pub spec: Value,
    cluster: Vec<Value>,
    pub options: Value,
}

pub struct Generator {
    traits: Vec<Value>,
    pool_traits: Vec<Value>,
}

impl Generator {
    pub fn new() -> Self {
        let read = |list| serde_saphyr::from_str(list).unwrap();
        Self { traits: read(TRAITS), pool_traits: read(POOL_TRAITS) }
    }

    pub fn input(&self, seed: u64) -> Input {
        let random = &mut Rng::with_seed(seed);
        let mut spec = with_traits(json!({"container": {"name": "app", "image": "app:1"}}), &self.traits, random);
        spec["containers"] = json!([spec.as_object_mut().unwrap().remove("container")]);

        let mut options = json!({
            "complete": random.u8(..4) == 0,
            "customKinds": [{"group": "ci.example", "kind": "Runner", "template": "spec.template"}],
        });
        if random.u8(..4) == 0 {
            let waived = WAIVED.iter().filter(|_| random.bool());
            options["waivers"] = waived.map(|rule| json!({"rule": rule, "reason": "known"})).collect();
        }
        let mut cluster: Vec<Value> = (0..random.usize(1..=4)).map(|index| self.pool(index, random)).collect();
        if random.bool() {
            cluster.push(own_kind("ControlPlane", "cluster", json!({"version": "v1.35.0"})));
        }
        Input { kind: random.choice(KINDS).unwrap(), spec, cluster, options }
    }

    fn pool(&self, index: usize, random: &mut Rng) -> Value {
        let sound = json!({
            "node": {"status": {
                "capacity": {"cpu": "4", "memory": "8Gi", "pods": "110"},
                "nodeInfo": {"operatingSystem": "linux", "kubeletVersion": "v1.34.3", "kernelVersion": "6.8.0"},
            }},
            "kubelet": {"clusterDNS": ["10.96.0.10"]},
            "facts": {"runtime": {"handlers": [{"name": "", "features": {"userNamespaces": true}}]}},
        });
        own_kind("NodePool", &format!("pool-{index}"), with_traits(sound, &self.pool_traits, random))
    }
}

impl Input {
    /// The keys that every operation reads.
    pub fn request(&self) -> Value {
        json!({"object": self.object(), "cluster": self.cluster, "options": self.options})
    }

    /// The same spec as a bare Pod, on the same cluster.
    pub fn as_pod(&self) -> Self {
        Self { kind: ("v1", "Pod"), ..self.clone() }
    }

    pub fn describes_the_api_server(&self) -> bool {
        self.cluster.iter().any(|object| object["kind"] == "ControlPlane")
    }

    fn object(&self) -> Value {
        let (api_version, kind) = self.kind;
        let labels = json!({"app": "web"});
        let mut template = json!({"metadata": {"labels": labels}, "spec": self.spec});
        if api_version == "batch/v1" {
            template["spec"]["restartPolicy"] = json!("Never");
        }
        let spec = match kind {
            "Pod" => self.spec.clone(),
            "CronJob" => json!({"schedule": "@daily", "jobTemplate": {"spec": {"template": template}}}),
            "Job" | "Runner" | "ReplicationController" | "DeploymentConfig" => json!({"template": template}),
            _ => json!({"selector": {"matchLabels": labels}, "template": template}),
        };
        // With the longest name, the API server takes a StatefulSet and refuses its pods.
        let is_long = kind == "StatefulSet" && self.cluster.len() == 1;
        let name = if is_long { "w".repeat(60) } else { "web".into() };
        json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}, "spec": spec})
    }
}

fn own_kind(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "podfate.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn with_traits(mut plain: Value, traits: &[Value], random: &mut Rng) -> Value {
    for _ in 0..random.usize(..=3) {
        merge(&mut plain, random.choice(traits).unwrap());
    }
    plain
}

fn merge(base: &mut Value, over: &Value) {
    match over {
        Value::Object(over) => over.iter().for_each(|(key, value)| merge(&mut base[key], value)),
        _ => *base = over.clone(),
    }
}
