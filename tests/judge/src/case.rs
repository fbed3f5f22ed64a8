//! One recorded case, and the inputs that it stands for.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use flate2::read::MultiGzDecoder;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

const RUNTIME_EXTRAS: [&str; 4] = ["probes", "terminationMessages", "backOff", "diskUsage"];

/// One line of a corpus. tests/oracle/README.md describes its keys.
#[derive(Clone, Debug)]
pub struct Case(pub Value);

/// Reads a file of JSON lines, compressed if its name ends in `.gz`.
pub fn load(path: &Path) -> anyhow::Result<Vec<Case>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let compressed = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> = if compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let lines = BufReader::new(bytes).lines().zip(1..);
    lines.map(|(line, number)| parse(line).with_context(|| format!("{}:{number}", path.display()))).collect()
}

fn parse(line: std::io::Result<String>) -> anyhow::Result<Case> {
    let case: Value = serde_json::from_str(&line?)?;
    ensure!(case["name"].is_string(), "a case needs a name");
    ensure!(case["cluster"].is_array(), "a case needs a cluster");
    ensure!(case["manifest"]["spec"].is_object(), "a case needs a manifest");
    ensure!(case["observed"].is_object() || case["expect"].is_object(), "a case needs `observed` or `expect`");
    Ok(Case(case))
}

impl Case {
    /// The scenario's name, such as `status/reason/evicted`.
    pub fn name(&self) -> &str {
        self.0["name"].as_str().unwrap_or_default()
    }

    /// The objects that describe the cluster.
    pub fn cluster(&self) -> &[Value] {
        self.0["cluster"].as_array().map_or(&[], Vec::as_slice)
    }

    /// The cluster's first object of a kind, or null.
    pub fn object(&self, kind: &str) -> &Value {
        self.cluster().iter().find(|object| object["kind"] == kind).unwrap_or(&Value::Null)
    }

    /// The steps of a status case; none for other cases.
    pub fn steps(&self) -> &[Value] {
        self.0["steps"].as_array().map_or(&[], Vec::as_slice)
    }

    /// The manifest with `nodeName` set, as the recorder created it.
    pub fn bound(&self) -> Value {
        let mut pod = self.0["manifest"].clone();
        pod["spec"]["nodeName"] = self.object("Node")["metadata"]["name"].clone();
        pod
    }

    /// The pod as the kubelet saw it at a step.
    pub fn pod_at(&self, index: usize) -> Value {
        let step = &self.0["steps"][index];
        let mut pod = self.0["pod"].clone();
        for section in ["metadata", "spec"] {
            for (key, value) in step["pod"][section].as_object().into_iter().flatten() {
                pod[section][key] = value.clone();
            }
        }
        pod["status"] = step["previous"].clone();
        pod
    }

    /// The runtime file of a step.
    pub fn runtime_at(&self, index: usize) -> Value {
        let step = &self.0["steps"][index];
        let mut runtime = step["runtime"].clone();
        for key in RUNTIME_EXTRAS {
            if let Some(value) = step.get(key) {
                runtime[key] = value.clone();
            }
        }
        if let Some(before) = index.checked_sub(1) {
            runtime["cached"] = self.0["steps"][before]["status"].clone();
        } else if !crate::normalize::is_empty(&step["action"]["hold"]) {
            // Held inside its first sync, the kubelet has not yet seen the sandbox or containers that it made.
            runtime["sandboxes"] = json!([]);
            runtime["containers"] = json!([]);
        }
        runtime
    }

    /// One second after the last time that a step mentions.
    pub fn time_at(&self, index: usize) -> Option<String> {
        let step = &self.0["steps"][index];
        let latest = ["status", "previous", "runtime"].iter().filter_map(|key| latest_second(&step[key])).max()?;
        Some(Timestamp::from_second(latest).ok()?.checked_add(SignedDuration::from_secs(1)).ok()?.to_string())
    }
}

fn latest_second(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) if text.ends_with('Z') => text.parse().ok().map(Timestamp::as_second),
        Value::Array(items) => items.iter().filter_map(latest_second).max(),
        Value::Object(fields) => fields.values().filter_map(latest_second).max(),
        _ => None,
    }
}
