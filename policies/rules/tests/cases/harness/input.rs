//! The manifest and the cluster that a case stands for.

use serde_json::{Value, json};

use super::case::{Case, Node, merge};

const MARK: &str = "# <-";
const OWN_API: &str = "podfate.dev/v1alpha1";
const ONLY_NODE: &str = "n1";

/// The file that is applied: the workload, and then the further manifests.
pub fn manifest(case: &Case) -> String {
    case.manifests.iter().fold(workload(case), |file, further| format!("{file}\n---\n{further}\n"))
}

/// The request of a case that calls an operation.
pub fn request(case: &Case, object: Value) -> Value {
    let mut request = json!(case.request);
    match case.call.as_deref() {
        // The status in the manifest is the one that `preserve` judges.
        Some("preserve") => request["newStatus"] = object["status"].clone(),
        Some("audit-node" | "capabilities" | "gather" | "pools" | "snapshot") => {}
        _ => request["object"] = object,
    }
    request["cluster"] = json!(cluster(case));
    request["manifests"] = json!(case.manifests);
    request
}

/// The command and its flags.
pub fn command_line(case: &Case) -> Vec<&str> {
    case.run.as_deref().unwrap_or("check").split_whitespace().collect()
}

fn workload(case: &Case) -> String {
    if let Some(manifest) = &case.manifest {
        return manifest.clone();
    }
    let mut spec = if case.spec.contains('\n') { case.spec.clone() } else { format!("{}  {MARK}\n", case.spec) };
    if !spec.lines().any(|line| line.starts_with("containers:")) {
        spec += "containers: [{name: app, image: 'app:1'}]\n";
    }
    let kind = case.kind.as_deref().unwrap_or("Pod");
    let (version, spec) = match kind {
        "Pod" => ("v1", spec),
        "ReplicationController" => ("v1", template(&spec)),
        "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => ("apps/v1", selected(&spec)),
        "Rollout" => ("argoproj.io/v1alpha1", selected(&spec)),
        "DeploymentConfig" => ("apps.openshift.io/v1", template(&spec)),
        "Job" => ("batch/v1", job(&spec)),
        "CronJob" => ("batch/v1", format!("schedule: '@daily'\n{}", under("jobTemplate", &under("spec", &job(&spec))))),
        other => panic!("a case cannot wrap a spec in a {other}"),
    };
    let (uid, status) = if case.running { (", uid: u-1", "status: {phase: Running}\n") } else { ("", "") };
    format!("apiVersion: {version}\nkind: {kind}\nmetadata: {{name: web{uid}}}\n{}{status}", under("spec", &spec))
}

fn under(key: &str, block: &str) -> String {
    block.lines().fold(format!("{key}:\n"), |text, line| text + "  " + line + "\n")
}

fn template(spec: &str) -> String {
    under("template", &format!("metadata: {{labels: {{app: web}}}}\n{}", under("spec", spec)))
}

fn selected(spec: &str) -> String {
    format!("selector: {{matchLabels: {{app: web}}}}\n{}", template(spec))
}

fn job(spec: &str) -> String {
    template(&format!("restartPolicy: Never\n{spec}"))
}

/// The number of the first line whose mark has this label.
pub fn marked_line(manifest: &str, label: &str) -> Option<usize> {
    let is_marked = |line: &str| line.split_once(MARK).is_some_and(|(_, own)| own.trim() == label);
    manifest.lines().position(is_marked).map(|index| index + 1)
}

pub fn cluster(case: &Case) -> Vec<Value> {
    let mut objects = case.objects.clone();
    let named = case.nodes.iter().map(|(name, node)| (name.as_str(), node));
    for (name, node) in named.chain(case.node.iter().map(|node| (ONLY_NODE, node))) {
        let (mut object, mut facts) = (node_object(node), json!(node.facts));
        let metadata = json!({"name": name, "labels": {"kubernetes.io/hostname": name}});
        merge(&mut object, json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata}));
        facts["kubelet"] = kubelet(node);
        objects.extend([object, own_kind("NodeFacts", name, facts)]);
    }
    for (name, node) in &case.pools {
        let spec = json!({"node": node_object(node), "kubelet": kubelet(node), "facts": node.facts});
        objects.push(own_kind("NodePool", name, spec));
    }
    objects.extend(case.api.iter().map(|spec| own_kind("ControlPlane", "cluster", spec.clone())));
    for (name, own) in &case.residents {
        let mut spec = json!({"nodeName": ONLY_NODE, "containers": [{"name": "app", "image": "app:1"}]});
        merge(&mut spec, own.clone());
        objects.push(json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "uid": name}, "spec": spec}));
    }
    objects
}

fn own_kind(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": OWN_API, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn node_object(node: &Node) -> Value {
    let mut status = json!({
        "capacity": {"cpu": "4", "memory": "8Gi", "ephemeral-storage": "100Gi", "pods": "110"},
        "nodeInfo": {
            "operatingSystem": node.os.as_deref().unwrap_or("linux"),
            "kubeletVersion": node.version.as_deref().unwrap_or("v1.34.3"),
            "kernelVersion": node.kernel.as_deref().unwrap_or("6.8.0"),
        },
    });
    merge(&mut status, json!(node.status));
    json!({"metadata": {"labels": node.labels}, "spec": {"taints": node.taints}, "status": status})
}

/// A configuration that is given has a cluster DNS, unless the case takes that away.
fn kubelet(node: &Node) -> Value {
    let mut config = json!({"clusterDNS": ["10.96.0.10"], "clusterDomain": "cluster.local"});
    merge(&mut config, json!(node.kubelet));
    config
}
