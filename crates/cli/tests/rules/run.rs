//! Puts a case to the binary, or to the host library where no command prints its findings.

use std::sync::LazyLock;

use podfate_host::Policy;
use serde_json::{Value, json};

use crate::case::Case;
use crate::common::Folder;
use crate::input;

#[derive(Default)]
pub struct Reply {
    pub answer: Value,
    /// Each distinct finding, with the pools on which it holds.
    pub findings: Vec<(Value, Vec<String>)>,
    /// What the binary wrote to stderr, if it could not run.
    pub refusal: Option<String>,
}

pub fn ask(case: &Case) -> Result<Reply, String> {
    match &case.call {
        Some(operation) => call(case, operation).map(Reply::of),
        None => Ok(run(case)),
    }
}

fn run(case: &Case) -> Reply {
    let folder = Folder::with(&[("app.yaml", &input::manifest(case))]);
    let mut args: Vec<&str> = case.run.as_deref().unwrap_or("check").split_whitespace().collect();
    args.extend(["app.yaml", "-o", "json"]);
    let cluster: String = input::cluster(case).iter().map(|object| format!("{object}\n")).collect();
    if !cluster.is_empty() {
        folder.write("cluster.json", cluster);
        args.extend(["--cluster", "cluster.json"]);
    }
    if let Some(mut config) = case.config.clone() {
        (config["apiVersion"], config["kind"]) = (json!("podfate.dev/v1alpha1"), json!("CheckConfiguration"));
        folder.write(".podfate.yaml", config.to_string());
    }
    let ran = folder.run(&args);
    if ran.code > 1 { Reply { refusal: Some(ran.stderr), ..Reply::default() } } else { Reply::of(ran.json()) }
}

fn call(case: &Case, operation: &str) -> Result<Value, String> {
    static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::embedded().unwrap());
    let read = podfate_manifests::read_bytes("app.yaml", input::manifest(case));
    let object = read.objects.first().ok_or_else(|| format!("{:?}", read.problems))?;
    let mut request = json!(case.request);
    request["object"] = object.json().parse().unwrap();
    request["cluster"] = json!(input::cluster(case));
    // The status in the manifest is the one that `preserve` judges.
    request["newStatus"] = request["object"]["status"].clone();
    let mut answer = POLICY.call(operation, &request).map_err(|error| error.to_string())?;
    for finding in answer["findings"].as_array_mut().into_iter().flatten() {
        finding["line"] = json!(object.locate(finding["field"].as_str().unwrap()).line);
    }
    Ok(answer)
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl Reply {
    fn of(answer: Value) -> Self {
        let workloads = || items(&answer["workloads"]);
        let pools = workloads().flat_map(|workload| items(&workload["pools"])).chain(items(&answer["pools"]));
        let anywhere = workloads().chain([&answer]).map(|owner| (owner, None));
        let mut findings: Vec<(Value, Vec<String>)> = Vec::new();
        for (owner, pool) in anywhere.chain(pools.map(|pool| (pool, pool["name"].as_str().map(String::from)))) {
            for finding in items(&owner["findings"]) {
                match findings.iter_mut().find(|(known, _)| known == finding) {
                    Some((_, pools)) => pools.extend(pool.clone()),
                    None => findings.push((finding.clone(), Vec::from_iter(pool.clone()))),
                }
            }
        }
        Self { answer, findings, refusal: None }
    }
}
