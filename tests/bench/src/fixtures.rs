//! The cluster and the workloads that every row uses.

use serde_json::{Value, json};

pub const POOLS: usize = 20;
pub const NAMESPACES: usize = 40;

/// Sixteen general Linux pools of several versions and settings, two tainted ones with GPUs and two for Windows.
pub fn pool(index: usize) -> Value {
    let name = format!("pool-{index}");
    let (os, taint) = match index {
        0..16 => ("linux", None),
        16..18 => ("linux", Some("gpu")),
        _ => ("windows", Some("windows")),
    };
    let version = ["v1.34.3", "v1.33.4"][index % 2];
    let size = json!({
        "cpu": (8 << (index % 3)).to_string(), "memory": format!("{}Gi", 30 << (index % 3)),
        "ephemeral-storage": "100Gi", "pods": "110",
    });
    let features = json!({"userNamespaces": index % 5 != 4, "recursiveReadOnlyMounts": true});
    let node = json!({
        "metadata": {"labels": {"kubernetes.io/os": os, "kubernetes.io/arch": "amd64", "pool": name}},
        "spec": {"taints": Vec::from_iter(taint.map(|it| json!({"key": "only", "value": it, "effect": "NoSchedule"})))},
        "status": {
            "allocatable": size, "capacity": size, "runtimeHandlers": [{"name": "", "features": features}],
            "nodeInfo": {
                "operatingSystem": os, "architecture": "amd64", "kubeletVersion": version, "kernelVersion": "6.8.0",
                "containerRuntimeVersion": "containerd://2.1.4",
            },
        },
    });
    let sysctls = Vec::from_iter(index.is_multiple_of(4).then_some("net.core.somaxconn"));
    let kubelet =
        json!({"clusterDNS": ["192.0.2.10"], "clusterDomain": "cluster.local", "allowedUnsafeSysctls": sysctls});
    json!({
        "apiVersion": "podfate.dev/v1alpha1", "kind": "NodePool", "metadata": {"name": name},
        "spec": {"count": 250, "node": node, "kubelet": kubelet, "facts": {"appArmor": index % 7 != 3}},
    })
}

pub fn pools() -> Vec<Value> {
    (0..POOLS).map(pool).collect()
}

/// The same pools in six zones and four sizes.
pub fn many_pools() -> Vec<Value> {
    let variant = |index: usize| {
        let (mut pool, zone, size) = (pool(index / 24), index % 6, index % 24 / 6);
        pool["metadata"]["name"] = json!(format!("pool-{}-{}", index / 24, index % 24));
        let node = &mut pool["spec"]["node"];
        node["metadata"]["labels"]["topology.kubernetes.io/zone"] = json!(format!("zone-{zone}"));
        node["status"]["allocatable"]["memory"] = json!(format!("{}Gi", 30 << size));
        pool
    };
    (0..POOLS * 24).map(variant).collect()
}

/// A team's namespace, its quota and ten ServiceAccounts.
pub fn tenant(index: usize) -> Vec<Value> {
    let [namespace, _, quota] = namespace_policy(NAMESPACES + index);
    [namespace, quota].into_iter().chain((0..10).map(|number| account(index, number))).collect()
}

pub fn account(tenant: usize, number: usize) -> Value {
    let (name, namespace) = (format!("account-{number}"), format!("team-{}", NAMESPACES + tenant));
    let uid = format!("{tenant:08x}-0000-4000-8000-{number:012x}");
    let metadata =
        json!({"name": name, "namespace": namespace, "uid": uid, "creationTimestamp": "2026-01-01T00:00:00Z"});
    json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata})
}

/// A member of a pool: its Node, with the parts that differ between members, and its NodeFacts.
pub fn node(index: usize) -> [Value; 2] {
    let (name, mut spec) = (format!("node-{index}"), pool(index % POOLS)["spec"].take());
    let mut node = spec["node"].take();
    (node["apiVersion"], node["kind"], node["metadata"]["name"]) = (json!("v1"), json!("Node"), json!(name));
    node["metadata"]["labels"]["kubernetes.io/hostname"] = json!(name);
    let status = &mut node["status"];
    status["addresses"] = json!([{"type": "InternalIP", "address": format!("2001:db8::{index:x}")}]);
    status["conditions"] = json!([{"type": "Ready", "status": "True", "lastHeartbeatTime": "2026-01-01T00:00:00Z"}]);
    let image =
        |number| json!({"names": [format!("example.com/app-{number}@sha256:{number:064}")], "sizeBytes": 1 << 26});
    status["images"] = images_of(index).take(50).map(image).collect();
    spec["facts"]["images"] = images_of(index).flat_map(names_of_image).collect();
    spec["facts"]["kubelet"] = spec["kubelet"].take();
    let metadata = json!({"name": name});
    [
        node,
        json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "NodeFacts", "metadata": metadata, "spec": spec["facts"]}),
    ]
}

/// 100 of the cluster's 800, and no two nodes in a row have the same.
fn images_of(node: usize) -> impl Iterator<Item = usize> {
    (0..100).map(move |step| (node * 13 + step * 7) % 800)
}

/// As the agent lists an image: by its tag and by its digest.
fn names_of_image(number: usize) -> [(String, Value); 2] {
    let repository = format!("123456789012.dkr.ecr.us-east-1.example.com/team/app-{number}");
    let facts = json!({"id": format!("sha256:{number:064x}"), "uid": 1000 + number % 3});
    [format!("{repository}:v1.{number}"), format!("{repository}@sha256:{number:064x}")]
        .map(|name| (name, facts.clone()))
}

pub fn nodes_without_images(count: usize) -> Vec<Value> {
    let mut nodes = nodes(count);
    nodes.iter_mut().filter_map(|it| it.get_mut("spec")?.as_object_mut()).for_each(|spec| _ = spec.remove("images"));
    nodes
}

pub fn nodes(count: usize) -> Vec<Value> {
    (0..count).flat_map(node).collect()
}

/// No two are alike. Three in four reach all sixteen general pools. Six in fifty are faulty, the first among them.
pub fn deployment(index: usize) -> Value {
    let name = format!("app-{index}");
    let labels = json!({"app": name});
    let setting = |number| json!({"name": format!("SETTING_{number}"), "value": format!("value-{}", index + number)});
    let container = json!({
        "name": "app", "image": image_name(index),
        "args": [format!("--shard={index}")], "env": Value::from_iter((0..3 + index % 5).map(setting)),
        "ports": [{"name": "http", "containerPort": 8000 + index % 1000}],
        "readinessProbe": {"httpGet": {"path": "/ready", "port": "http"}},
        "resources": {
            "requests": {"cpu": format!("{}m", 50 + index % 900), "memory": format!("{}Mi", 64 + index % 400)},
            "limits": {"memory": "512Mi"},
        },
        "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app"}],
    });
    let mut template = json!({
        "metadata": {"labels": labels},
        "spec": {
            "containers": [container], "securityContext": {"runAsNonRoot": true, "runAsUser": 1000 + index % 100},
            "volumes": [{"name": "config", "configMap": {"name": name}}],
        },
    });
    let pod = &mut template["spec"];
    if index % 4 == 3 {
        pod["nodeSelector"] = json!({"pool": format!("pool-{}", index / 4 % 18)});
        pod["tolerations"] = json!([{"key": "only", "value": "gpu", "effect": "NoSchedule"}]);
    }
    match index % 50 {
        0 => pod["securityContext"]["sysctls"] = json!([{"name": "net.core.somaxconn", "value": "1024"}]),
        7 => pod["securityContext"]["runAsUser"] = json!(0),
        14 => pod["securityContext"]["appArmorProfile"] = json!({"type": "RuntimeDefault"}),
        21 => pod["hostUsers"] = json!(false),
        28 => template["metadata"]["labels"]["kubernetes.io/os"] = json!("windows"),
        35 => {
            (pod["os"], pod["securityContext"]) = (json!({"name": "windows"}), json!({}));
            pod["containers"][0]["securityContext"] = json!({});
        }
        _ => {}
    }
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment",
        "metadata": {"name": name, "namespace": format!("team-{}", index % NAMESPACES), "labels": labels},
        "spec": {"replicas": 1 + index % 5, "selector": {"matchLabels": labels}, "template": template},
    })
}

fn image_name(deployment: usize) -> String {
    format!("example.com/app-{deployment}:1.{}", deployment % 97)
}

/// What `podfate images` reads of a Deployment's image.
pub fn image_facts(deployment: usize) -> Value {
    let platform = |(os, architecture, entrypoint)| json!({"os": os, "architecture": architecture, "user": "1000", "entrypoint": [entrypoint], "path": "/usr/bin:/bin"});
    let platforms = [("linux", "amd64", "/app"), ("linux", "arm64", "/app")].map(platform);
    json!({
        "apiVersion": "podfate.dev/v1alpha1", "kind": "ImageFacts", "metadata": {"name": image_name(deployment)},
        "spec": {"digest": format!("sha256:{deployment:064x}"), "indexed": true, "platforms": platforms},
    })
}

/// A namespace with Pod Security, a LimitRange and a quota, none of which stops a Deployment.
pub fn namespace_policy(index: usize) -> [Value; 3] {
    let name = format!("team-{index}");
    // Every tenth has the Deployments with a sysctl that `baseline` forbids.
    let level = if index.is_multiple_of(10) { "privileged" } else { "baseline" };
    let object = |kind, spec| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "team", "namespace": name}, "spec": spec});
    let labels = json!({"pod-security.kubernetes.io/enforce": level});
    [
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}),
        object("LimitRange", json!({"limits": [{"type": "Container", "default": {"cpu": "2"}, "max": {"cpu": "4"}}]})),
        object("ResourceQuota", json!({"hard": {"requests.cpu": "100k", "requests.memory": "100Ti", "pods": "1M"}})),
    ]
}

/// What `snapshot -A` and `images` would save for so many Deployments.
pub fn cluster_for(deployments: usize) -> Vec<Value> {
    let policy = (0..deployments.min(NAMESPACES)).flat_map(namespace_policy);
    pools().into_iter().chain(policy).chain((0..deployments).map(image_facts)).collect()
}

/// With the keys in the API server's order, which puts the uid before the object.
pub fn review(uid: usize, object: &Value) -> Vec<u8> {
    let request = format!(r#"{{"uid":"{uid}","operation":"CREATE","namespace":"shop","object":{object}}}"#);
    format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{request}}}"#).into_bytes()
}

pub fn yaml(objects: impl IntoIterator<Item = Value>) -> String {
    objects.into_iter().map(|object| format!("---\n{}", podfate_manifests::to_yaml(&object))).collect()
}

pub fn json_lines(objects: impl IntoIterator<Item = Value>) -> String {
    objects.into_iter().map(|object| format!("{object}\n")).collect()
}

/// The Rego rules and their data, as files for a folder.
pub fn rego() -> [(&'static str, String); 3] {
    [
        ("rego/kubelet.rego", include_str!("../rego/kubelet.rego").into()),
        ("admission.rego", include_str!("../rego/admission.rego").into()),
        ("data/pools.json", json!({"pools": pools()}).to_string()),
    ]
}
