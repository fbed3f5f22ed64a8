//! A baseline's file: one that `--write-baseline` wrote, or a report in JSON. Both become the policy's `baseline` option.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::Context;
use podfate_manifests::STDIN_NAME;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::one_document;

const API_VERSION: &str = "podfate.dev/v1alpha1";
const KIND: &str = "Baseline";

/// A workload or a pool, with what was found in it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    #[serde(default)]
    place: Place,
    findings: Vec<Known>,
}

/// Which of several workloads of one name is meant.
#[derive(Clone, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
pub struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
}

#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
struct Known {
    rule: String,
    field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    severity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pools: Option<BTreeSet<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Deserialize)]
struct Report {
    workloads: Vec<Part>,
    #[serde(default)]
    pools: Vec<Part>,
}

/// A workload, or a pool by itself or under a workload.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Part {
    kind: Option<String>,
    #[serde(default)]
    namespace: String,
    name: String,
    group: Option<String>,
    cluster: Option<String>,
    environment: Option<String>,
    release: Option<String>,
    rendered_from: Option<String>,
    file: Option<String>,
    findings: Option<Vec<Found>>,
    pools: Option<Vec<Part>>,
}

#[derive(Deserialize)]
struct Found {
    rule: String,
    field: String,
    severity: Option<String>,
    message: Option<String>,
    fact: Option<String>,
    waiver: Option<String>,
    #[serde(default)]
    known: bool,
}

impl Place {
    /// A pipe or an absolute path names nothing that another run would name alike.
    pub fn new(cluster: Option<&str>, environment: Option<&str>, release: Option<&str>, folder: Option<&str>) -> Self {
        let is_lasting = |path: &&str| *path != STDIN_NAME && !Path::new(path).is_absolute();
        let folder = folder
            .filter(is_lasting)
            .map(|it| it.replace('\\', "/").trim_start_matches(['.', '/']).trim_end_matches('/').to_owned());
        let (release, environment) =
            (release.filter(is_lasting), environment.filter(|_| release.is_some_and(|it| is_lasting(&it))));
        let [cluster, environment, release] = [cluster, environment, release].map(|it| it.map(String::from));
        Self { cluster, environment, release, folder: folder.filter(|it| !it.is_empty()) }
    }
}

/// The folder that tells a workload from its like in a report without releases.
pub fn folder_of<'a>(rendered_from: Option<&'a str>, file: &'a str) -> Option<&'a str> {
    rendered_from.or_else(|| Path::new(file).parent()?.to_str())
}

pub fn read(path: &Path) -> anyhow::Result<Value> {
    // A position in the compact text would mean nothing in the file, and an error from a tree has none.
    let tree = one_document(path)?.value();
    let entries = if tree["apiVersion"] == API_VERSION && tree["kind"] == KIND {
        Vec::deserialize(&tree["workloads"]).with_context(|| format!("{} is not a baseline", path.display()))?
    } else {
        let unreadable =
            || format!("{} is not a report that `-o json` wrote, nor a file of --write-baseline", path.display());
        entries(Report::deserialize(tree).with_context(unreadable)?, true)
    };
    Ok(json!(entries))
}

/// The text of a baseline that knows what a report in JSON has found.
pub fn of_report(report: &[u8]) -> anyhow::Result<String> {
    let workloads = entries(serde_json::from_slice(report)?, false);
    Ok(podfate_manifests::to_yaml(&json!({"apiVersion": API_VERSION, "kind": KIND, "workloads": workloads})))
}

/// In an order that does not depend on the input's, so that a change to the file can be reviewed.
fn entries(Report { workloads, pools }: Report, with_messages: bool) -> Vec<Entry> {
    let groups: HashMap<_, _> =
        pools.iter().filter_map(|it| Some(((&it.cluster, &it.name), it.group.as_ref()?))).collect();
    let mut all: BTreeMap<_, BTreeMap<_, BTreeSet<String>>> = BTreeMap::new();
    for part in workloads.iter().chain(&pools) {
        let folder = part
            .file
            .as_ref()
            .filter(|_| part.release.is_none())
            .and_then(|it| folder_of(part.rendered_from.as_deref(), it));
        let on_pools = part.pools.iter().flatten().map(|pool| (Some(pool), &pool.findings));
        for (pool, findings) in [(None, &part.findings)].into_iter().chain(on_pools) {
            let place = Place::new(
                pool.and_then(|it| it.cluster.as_deref()),
                part.environment.as_deref(),
                part.release.as_deref(),
                folder,
            );
            let subject = (place, part.kind.as_deref().unwrap_or("NodePool"), &part.namespace, &part.name);
            // What a waiver covers must come back when that expires, and advice fails nothing.
            let counts = |it: &&Found| {
                (it.waiver.is_none() || it.known) && (it.severity.as_deref() != Some("note") || it.fact.is_some())
            };
            for found in findings.iter().flatten().filter(counts) {
                let key =
                    (&found.rule, &found.field, &found.severity, found.message.as_ref().filter(|_| with_messages));
                let group = pool.map(|it| groups.get(&(&it.cluster, &it.name)).copied().unwrap_or(&it.name).clone());
                all.entry(subject.clone()).or_default().entry(key).or_default().extend(group);
            }
        }
    }
    let known =
        |((rule, field, severity, message), pools): ((&String, &String, &Option<String>, Option<&String>), _)| Known {
            rule: rule.clone(),
            field: field.clone(),
            severity: severity.clone(),
            pools: Some(pools),
            message: message.cloned(),
        };
    let entries = all.into_iter().map(|((place, kind, namespace, name), findings)| Entry {
        kind: kind.into(),
        namespace: namespace.clone(),
        name: name.clone(),
        place,
        findings: findings.into_iter().map(known).collect(),
    });
    entries.collect()
}
