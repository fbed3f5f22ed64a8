//! Fleets as platform teams have them: upgrades, autoscalers, thousands of nodes and several clusters.

use serde_json::{Value, json};

use crate::common::{Folder, PODFATE, Ran, command, repository};

/// `@name` stands for a cluster file.
fn run(line: &str) -> Ran {
    let words = line
        .split(' ')
        .map(|word| word.strip_prefix('@').map_or(word.into(), |name| format!("--cluster=clusters/{name}.yaml")));
    Ran::of(command(PODFATE).args(words).current_dir(repository().join("crates/cli/tests/reports/fleets")))
}

#[test]
fn an_upgrade_that_stops_the_kubelet_is_blocked_at_the_top() {
    for (cluster, version, cause) in [
        ("snapshot-cgroup1 @kubelet-file", "1.35", "refuses a cgroup v1 host"),
        ("gate-locked-1.34", "1.34", "feature is locked to true"),
        ("gate-removed-1.33", "1.33", "unrecognized feature gate: AppArmor"),
        ("gate-removed-1.37", "1.37", "unrecognized feature gate: SidecarContainers"),
        ("gate-userns-off", "1.35", "depends on features that are disabled"),
    ] {
        let text = run(&format!("what-if plain.yaml @{cluster} --kubelet-version {version}")).exits(1).stdout;
        assert!(text.starts_with("error[") && text.contains("the change is blocked"), "{text}");
        assert_eq!(text.matches(cause).count(), 1, "{text}");
    }
    run("what-if plain.yaml @snapshot-cgroup1 --kubelet-version 1.35").exits(0).prints("needs: kubelet-file");
    run("what-if plain.yaml @1.34 --kubelet-version 1.35").exits(0).prints("1 ready");
    run("what-if plain.yaml @1.34 --kubelet-version 1.45").exits(0).prints("1 unknown");
    run("what-if istio.yaml @gate-locked-1.34 --kubelet-version 1.34 -o junit").exits(1).prints(r#" type="nodes"/>"#);
}

#[test]
fn a_change_that_was_tried_on_no_pool_does_not_pass() {
    let line = "what-if istio.yaml @snapshot-staging --restart";
    run(line).exits(2).prints("1 already failing").complains("no workload reaches a pool");
    run(&format!("{line} --allow-empty")).exits(0);
    run(&format!("{line} plain.yaml")).exits(0).prints("1 already failing, 1 ready");
}

#[test]
fn each_fleet_gets_its_own_answer() {
    for (line, verdict, rule) in [
        ("image-volume.yaml @skew-1.35-1.34", "fails", "image-volume"),
        ("image-volume.yaml @1.35-containerd-1.7", "fails", "image-volume"),
        ("env-file.yaml @skew-1.35-1.34", "degraded", "field-ignored"),
        ("handler-missing.yaml @1.34", "fails", "handler"),
        ("long-name.yaml", "fails", "log-folder"),
        ("karpenter-job.yaml @1.34 @karpenter", "fails", "batch-spot"),
        ("plain.yaml @1.34 @kwok-node", "runs", "node-set-aside"),
        ("istio.yaml @1.34", "unknown", "pool-labels"),
        ("istio.yaml @snapshot-staging", "unschedulable", "kubernetes.io/arch=arm64"),
        ("sysctl.yaml @snapshot-default-config @snapshot-staging", "runs", "pool-replaced"),
    ] {
        let report = run(&format!("check {line} -o json")).prints(rule).json();
        assert_eq!(report["workloads"][0]["verdict"], verdict, "{line}");
    }
    run("check big-pod.yaml @misspelt-node").exits(2).complains("allocateable");
    run("check plain.yaml @kwok-node").exits(2).complains("fake");
    run("explain plain.yaml @1.37-throttle -o json").prints("memory.high");
}

#[test]
fn clusters_are_judged_apart() {
    let both = "sysctl.yaml --clusters clusters/snapshot-default-config.yaml --clusters clusters/snapshot-staging.yaml";
    let report = run(&format!("check {both} -o json")).exits(1).json();
    let workload = &report["workloads"][0];
    assert_eq!(workload["verdict"], "fails-somewhere");
    assert_eq!(
        workload["clusters"],
        json!([{"name": "snapshot-default-config", "verdict": "fails"}, {"name": "snapshot-staging", "verdict": "runs"}])
    );
    assert_eq!([&workload["pools"][1]["cluster"], &report["pools"][1]["cluster"]], ["snapshot-staging"; 2]);
    run(&format!("check {both} --fail-on fails")).exits(0);
    run(&format!("check {both}")).prints("pool: snapshot-default-config/node1");
    run(&format!("what-if {both} --kubelet-version 1.45")).prints("1 blocked");
}

#[test]
fn a_folder_has_a_cluster_for_each_file_and_subfolder() {
    let pool = "{apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: workers}}";
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: app}]}}";
    let folder =
        Folder::with(&[("all/eu.yaml", pool), ("all/us/pools.yaml", pool), ("all/README.md", "#"), ("pod.yaml", pod)]);
    folder.run(&["check", "pod.yaml", "--clusters", "all"]).exits(0).prints("eu/workers  us/workers");
    folder
        .run(&["check", "pod.yaml", "--clusters", "all", "--clusters", "all/eu.yaml"])
        .exits(2)
        .complains("both be the cluster eu");
}

/// 600 nodes of five groups in three zones, each with an id, and of 20 types if `is_mixed`.
fn nodes(is_mixed: bool) -> String {
    let node = |number: usize| {
        let size = if is_mixed { 2 << (number / 15 % 20) } else { 8 };
        let labels = json!({
            "alpha.eksctl.io/nodegroup-name": format!("ng-{}", number / 3 % 5),
            "alpha.eksctl.io/instance-id": format!("i-{number:x}"),
            "topology.kubernetes.io/zone": format!("zone-{}", number % 3),
            "node.kubernetes.io/instance-type": format!("size-{size}"),
        });
        json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": format!("n{number}"), "labels": labels},
            "status": {"allocatable": {"cpu": size}}})
    };
    json!({"apiVersion": "v1", "kind": "List", "items": Value::from_iter((0..600).map(node))}).to_string()
}

#[test]
fn many_nodes_fit_one_screen() {
    let pod = |selector| {
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
        "spec": {"nodeSelector": selector, "containers": [{"name": "app", "image": "app"}]}})
        .to_string()
    };
    let (any, one) = (pod(json!({})), pod(json!({"alpha.eksctl.io/instance-id": "i-1f"})));
    let folder = Folder::with(&[
        ("like.json", &nodes(false)),
        ("mixed.json", &nodes(true)),
        ("any.json", &any),
        ("one.json", &one),
    ]);
    let pools = |pod| {
        folder.run(&["check", pod, "--cluster", "like.json", "-o", "json"]).json()["workloads"][0]["pools"].take()
    };
    assert_eq!([pools("any.json"), pools("one.json")].map(|pools| pools.as_array().unwrap().len()), [15, 1]);
    let text = folder.run(&["check", "any.json", "--cluster", "mixed.json"]).prints("ng-4 (60 pools)").stdout;
    assert!(text.lines().count() < 24 && text.lines().all(|line| line.len() < 120), "{text}");
}
