//! An earlier report, as the policy's `baseline` option.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::one_document;

#[derive(Deserialize)]
struct Report {
    workloads: Vec<Part>,
    #[serde(default)]
    pools: Vec<Part>,
}

/// A workload or a pool.
#[derive(Deserialize)]
struct Part {
    kind: Option<String>,
    #[serde(default)]
    namespace: String,
    name: String,
    findings: Option<Vec<Known>>,
    pools: Option<Vec<Part>>,
}

#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    rule: String,
    field: String,
    message: String,
    waiver: Option<String>,
}

pub fn read(path: &Path) -> anyhow::Result<Value> {
    // A position in the compact text would mean nothing in the file, and an error from a tree has none.
    let tree: Value = serde_json::from_str(one_document(path)?.json())?;
    let report = Report::deserialize(tree)
        .with_context(|| format!("{} is not a report that `-o json` wrote", path.display()))?;
    let entry = |Part { kind, namespace, name, findings, pools }| {
        let on_pools = pools.into_iter().flatten().filter_map(|pool: Part| pool.findings);
        let findings: BTreeSet<Known> = findings.into_iter().chain(on_pools).flatten().collect();
        let kind = kind.unwrap_or_else(|| "NodePool".into());
        (!findings.is_empty())
            .then(|| json!({"kind": kind, "namespace": namespace, "name": name, "findings": findings}))
    };
    Ok(report.workloads.into_iter().chain(report.pools).filter_map(entry).collect())
}
