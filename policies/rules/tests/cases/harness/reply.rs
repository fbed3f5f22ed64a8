//! What podfate said to a case.

use serde_json::Value;

#[derive(Default)]
pub struct Reply {
    pub answer: Value,
    /// Each distinct finding, with the pools on which it holds.
    pub findings: Vec<(Value, Vec<String>)>,
    /// The error, if the input was refused.
    pub refusal: Option<String>,
    /// Only the binary has one.
    pub exit_code: Option<i32>,
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A pool's finding is a workload's too, but for the place in the file.
fn is_same(known: &Value, finding: &Value) -> bool {
    finding.as_object().is_some_and(|fields| fields.iter().all(|(key, value)| known[key] == *value))
}

impl Reply {
    pub fn refused(error: String) -> Self {
        Self { refusal: Some(error), ..Self::default() }
    }

    pub fn of(mut answer: Value) -> Self {
        // An operation tells of one workload, where a command lists them.
        if let Some(workload) = answer.get_mut("workload").map(Value::take) {
            answer["workloads"] = [workload].into_iter().filter(|workload| !workload.is_null()).collect();
        }
        let workloads = || items(&answer["workloads"]);
        let pools = workloads().flat_map(|workload| items(&workload["pools"])).chain(items(&answer["pools"]));
        let anywhere = workloads().chain([&answer]).map(|owner| (owner, None));
        let mut findings: Vec<(Value, Vec<String>)> = Vec::new();
        for (owner, pool) in anywhere.chain(pools.map(|pool| (pool, pool["name"].as_str().map(String::from)))) {
            for finding in items(&owner["findings"]) {
                match findings.iter_mut().find(|(known, _)| is_same(known, finding)) {
                    Some((_, pools)) => pools.extend(pool.clone()),
                    None => findings.push((finding.clone(), Vec::from_iter(pool.clone()))),
                }
            }
        }
        Self { answer, findings, ..Self::default() }
    }
}
