//! What we ship asks for the workload kinds of the component's own table.

use std::collections::BTreeSet;
use std::fs;

use podfate_host::Policy;
use serde_json::json;

use crate::common::repository;

/// As `apps/deployments`. A group with a dot is a custom resource's, which a cluster may lack.
fn built_in_resources() -> BTreeSet<String> {
    let about = Policy::embedded().unwrap().call("about", &json!({})).unwrap();
    let resources = about["workloadKinds"].as_array().unwrap().iter().map(|kind| {
        let group = kind["apiVersion"].as_str().unwrap().rsplit_once('/').map_or("", |(group, _)| group);
        format!("{group}/{}", kind["resource"].as_str().unwrap())
    });
    resources.filter(|resource| !resource.contains('.')).collect()
}

/// The chart's file is a template and no YAML, so the rules are read line by line.
fn admitted_resources(file: &str) -> BTreeSet<String> {
    let list = |line: &str, key: &str| line.split_once(key).unwrap().1.split_once(']').unwrap().0.replace('"', "");
    let mut resources = BTreeSet::new();
    let text = fs::read_to_string(repository().join(file)).unwrap();
    for rule in text.lines().filter(|line| line.contains("operations: [CREATE, UPDATE]")) {
        let group = list(rule, "apiGroups: [");
        resources.extend(list(rule, "resources: [").split(", ").map(|name| format!("{group}/{name}")));
    }
    resources
}

#[test]
fn the_chart_and_the_kubewarden_policy_admit_every_built_in_workload() {
    for file in ["deploy/helm/podfate/templates/webhook/_helpers.tpl", "deploy/kubewarden/podfate.yaml"] {
        assert_eq!(admitted_resources(file), built_in_resources(), "{file}");
    }
}
