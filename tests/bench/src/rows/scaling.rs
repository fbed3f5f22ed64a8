//! How the time of `check` grows with each kind of input.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::check::{MANY, check};
use crate::common::{Folder, PODFATE, peer};
use crate::fixtures::{self, POOLS, cluster_for, deployment, image_facts, json_lines, namespace_policy, pools, yaml};
use crate::table::{Target, compare, state};
use crate::usage::medians;

/// Ten times the time, and a fifth more for sorting and noise.
pub const LINEAR: Target = Target::AtMost(12.0);

/// The manifests and the cluster, with this many of something.
type Input = fn(usize) -> [Vec<Value>; 2];

/// The workloads grow with each, since a search through all for every pod would otherwise look linear.
const INPUTS: [(&str, usize, Input); 8] = [
    ("Deployments", MANY, |count| [(0..count).map(deployment).collect(), cluster_for(count)]),
    ("Services", 1000, |count| [(0..count).flat_map(with_service).collect(), pools()]),
    ("ConfigMaps", 1000, |count| [(0..count).flat_map(with_config_map).collect(), pools()]),
    ("namespaces", 1000, |count| {
        let workloads = (0..count).map(|index| in_namespace(deployment(index), &format!("team-{index}")));
        [workloads.collect(), pools().into_iter().chain((0..count).flat_map(namespace_policy)).collect()]
    }),
    ("missing ServiceAccounts", 1000, |count| {
        let inventory = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "Inventory",
            "spec": {"complete": [{"kind": "ServiceAccount"}]}});
        [(0..count).flat_map(with_another_account).collect(), [pools(), vec![inventory]].concat()]
    }),
    ("unbound claims on static volumes", 1000, |count| {
        let inventory = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "Inventory",
            "spec": {"complete": [{"kind": "PersistentVolume"}]}});
        let cluster = pools().into_iter().chain([inventory]).chain((0..count).map(static_volume));
        [(0..count).flat_map(with_claim).collect(), cluster.collect()]
    }),
    ("unschedulable workloads, on half as many nodes", 1000, |count| {
        [(0..count).map(unschedulable).collect(), fixtures::nodes_without_images(count / 2)]
    }),
    ("images", 1000, |count| {
        [(0..count).map(deployment).collect(), pools().into_iter().chain((0..count).map(image_facts)).collect()]
    }),
];

pub fn run() -> Result<()> {
    let folder = Folder::with(&[]);
    for (what, few, input) in INPUTS {
        let commands = [few, 10 * few].map(|count| {
            let (names, [manifests, cluster]) =
                ([format!("{count}.yaml"), format!("cluster-{count}.yaml")], input(count));
            folder.write(&names[0], yaml(manifests));
            folder.write(&names[1], yaml(cluster));
            check(&folder, &names[0], &names[1])
        });
        let [small, large] = medians(&folder, commands.each_ref(), 3)?;
        let (work, beside) = (format!("`check`, {} {what}", 10 * few), few.to_string());
        compare(&work, "CPU, ms", large.seconds * 1e3, (&beside, small.seconds * 1e3), LINEAR);
        compare(&work, "peak memory, MiB", large.mebibytes, (&beside, small.mebibytes), Target::Unset);
    }
    waivers(&folder)?;
    overlays()?;
    clusters(&folder)?;
    nodes(&folder)
}

fn in_namespace(mut object: Value, namespace: &str) -> Value {
    object["metadata"]["namespace"] = json!(namespace);
    object
}

/// All are in one namespace. A `subPathExpr` may name any Service's variables.
fn with_service(index: usize) -> [Value; 2] {
    let mut workload = deployment(index);
    workload["spec"]["template"]["spec"]["containers"][0]["volumeMounts"][0]["subPathExpr"] = json!("$(SETTING_0)");
    let (metadata, spec) = (workload["metadata"].clone(), json!({"ports": [{"name": "http", "port": 80}]}));
    [workload, json!({"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec})]
        .map(|object| in_namespace(object, "shop"))
}

fn with_config_map(index: usize) -> [Value; 2] {
    let mut workload = deployment(index);
    let metadata = workload["metadata"].clone();
    workload["spec"]["template"]["spec"]["containers"][0]["envFrom"] =
        json!([{"configMapRef": {"name": metadata["name"]}}]);
    [workload, json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"LEVEL": "info"}})]
        .map(|object| in_namespace(object, "shop"))
}

fn with_another_account(index: usize) -> [Value; 2] {
    let mut workload = deployment(index);
    workload["spec"]["template"]["spec"]["serviceAccountName"] = json!(format!("wanted-{index}"));
    let metadata = json!({"name": format!("given-{index}")});
    [workload, json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata})]
        .map(|object| in_namespace(object, "shop"))
}

/// Every fifth claim is larger than any volume.
fn with_claim(index: usize) -> [Value; 2] {
    let mut workload = deployment(index);
    let metadata = workload["metadata"].clone();
    workload["spec"]["template"]["spec"]["volumes"] =
        json!([{"name": "config", "persistentVolumeClaim": {"claimName": metadata["name"]}}]);
    let size = if index.is_multiple_of(5) { "9Ti".into() } else { format!("{}Mi", 1 + index) };
    let spec =
        json!({"storageClassName": "", "accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": size}}});
    [workload, json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})]
}

fn static_volume(index: usize) -> Value {
    let near = json!({"key": "pool", "operator": "In", "values": [format!("pool-{}", index % 18)]});
    let spec = json!({
        "capacity": {"storage": format!("{}Mi", 1000 + index)}, "accessModes": ["ReadWriteMany"],
        "nfs": {"server": "nfs.example.com", "path": format!("/{index}")},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [near]}]}},
    });
    json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": format!("volume-{index}")}, "spec": spec})
}

/// It asks for a label that no node has, or for a node that there is not.
fn unschedulable(index: usize) -> Value {
    let (mut workload, key) = (deployment(index), ["disk", "kubernetes.io/hostname"][index % 2]);
    workload["spec"]["template"]["spec"]["nodeSelector"] = json!({key: format!("other-{index}")});
    workload
}

/// Each overlay is judged apart, beside ten times as many plain workloads and their quota. The renderer is left out.
fn overlays() -> Result<()> {
    let path = peer("kustomize", "5.8.1")?.with_file_name("");
    let seconds = |count: usize| -> Result<f64> {
        let (workload, [_, _, quota]) = (|index| in_namespace(deployment(index), "team-0"), namespace_policy(0));
        let folder = Folder::with(&[("plain.yaml", &yaml((1..=10 * count).map(workload).chain([quota])))]);
        for overlay in 0..count {
            let mut own = workload(0);
            own["spec"]["replicas"] = json!(1 + overlay);
            folder.write(&format!("overlays/{overlay}/kustomization.yaml"), "resources: [app.yaml]");
            folder.write(&format!("overlays/{overlay}/app.yaml"), yaml([own]));
        }
        let mut check = folder.program("/usr/bin/env", &[&format!("PATH={}", path.display())]);
        check.arg(PODFATE.wait()).args(["check", "."]);
        // After the first run, what was rendered is in the cache.
        let [usage] = medians(&folder, [&check], 5)?;
        ensure!(folder.read("stdout").contains("apart"), "the overlays were no rivals: {}", folder.read("stdout"));
        Ok(usage.seconds)
    };
    let work = "`check .`, 200 overlays beside 2,000 plain workloads and a quota";
    compare(work, "CPU, ms", seconds(200)? * 1e3, ("20 and 200", seconds(20)? * 1e3), LINEAR);
    Ok(())
}

/// Each workload has one, and two in three are globs.
fn waivers(folder: &Folder) -> Result<()> {
    folder.write("pools.yaml", yaml(pools()));
    let commands = [1000, 10_000].map(|count| {
        let name = |index: usize| ["app-#", "*p-#", "app-#-*"][index % 3].replace('#', &index.to_string());
        let waivers = Vec::from_iter((0..count).map(|it| json!({"rule": "sysctl-*", "reason": "r", "name": name(it)})));
        let config = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "CheckConfiguration", "waivers": waivers});
        let names = [format!("{count}.yaml"), format!("config-{count}.yaml")];
        folder.write(&names[0], yaml((0..count).map(deployment)));
        folder.write(&names[1], yaml([config]));
        folder.command(&["check", &names[0], "--cluster=pools.yaml", "--config", &names[1]])
    });
    let [small, large] = medians(folder, commands.each_ref(), 3)?;
    compare("`check`, 10000 waivers", "CPU, ms", large.seconds * 1e3, ("1000", small.seconds * 1e3), LINEAR);
    Ok(())
}

fn clusters(folder: &Folder) -> Result<()> {
    const WORKLOADS: usize = 300;
    folder.write("apps.yaml", yaml((0..WORKLOADS).map(deployment)));
    let cluster = yaml(cluster_for(WORKLOADS));
    let commands = [5, 50].map(|count| {
        (0..count).for_each(|index| _ = folder.write(&format!("clusters-{count}/{index}.yaml"), &cluster));
        folder.command(&["check", "apps.yaml", "--clusters", &format!("clusters-{count}")])
    });
    let [small, large] = medians(folder, commands.each_ref(), 3)?;
    compare("`check`, 50 clusters", "CPU, ms", large.seconds * 1e3, ("5", small.seconds * 1e3), LINEAR);
    Ok(())
}

fn nodes(folder: &Folder) -> Result<()> {
    for (name, count) in [("one.yaml", 1), ("many.yaml", MANY), ("tenfold.yaml", 10 * MANY)] {
        folder.write(name, yaml((0..count).map(deployment)));
    }
    folder.write("few.json", json_lines(fixtures::nodes_without_images(POOLS)));
    folder.write("all.json", json_lines(fixtures::nodes_without_images(5000)));
    let commands = [
        ("many.yaml", "few.json"),
        ("tenfold.yaml", "few.json"),
        ("one.yaml", "all.json"),
        ("many.yaml", "all.json"),
        ("tenfold.yaml", "all.json"),
    ];
    let commands = commands.map(|(workloads, cluster)| check(folder, workloads, cluster));
    let [many, tenfold, large_start, large, large_tenfold] = medians(folder, commands.each_ref(), 3)?;
    let work = "`check`, 5,000 nodes in 20 pools";
    state(work, "CPU for one Deployment, ms", large_start.seconds * 1e3, Target::Unset);
    // Each thread reads the nodes once, so only runs with as many threads differ by evaluation alone.
    let [ours, few] = [large_tenfold.seconds - large.seconds, tenfold.seconds - many.seconds].map(|it| it * 1e3);
    compare(work, "CPU for 45,000 more Deployments, ms", ours, ("20 nodes", few), Target::AtMost(1.1));
    Ok(())
}
