//! What a baseline holds: from a stored one, or from a report in JSON.

use podfate_api::{Baseline, BaselineEntry, Json, KnownFinding, Place, Severity};
use serde::Deserialize;

use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::nodes::kinds::API_VERSION;
use crate::engine::baseline;
use crate::engine::head::head_of;

const KIND: &str = "Baseline";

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
    policy: Option<String>,
    severity: Option<Severity>,
    message: Option<String>,
    fact: Option<String>,
    waiver: Option<String>,
    #[serde(default)]
    known: bool,
}

pub(crate) fn read(document: &Json, with_messages: bool) -> Result<Baseline, InputError> {
    let head = head_of(document.as_str());
    let is_stored = head.api_version == API_VERSION && head.kind == KIND;
    let workloads = if is_stored {
        json::read_text::<Baseline>(document.as_str()).map(|baseline| baseline.workloads)
    } else {
        json::read_text(document.as_str()).map(|report| entries(&report, with_messages))
    };
    let workloads = workloads.map_err(|InputError { field, message, .. }| {
        let what =
            if is_stored { "a baseline" } else { "a report that `-o json` wrote, nor a file of --write-baseline" };
        let place = if field.is_root() { String::new() } else { format!("{field}: ") };
        InputError::new(field, format!("not {what}: {place}{message}")).within("document")
    })?;
    Ok(Baseline { api_version: API_VERSION.into(), kind: KIND.into(), workloads })
}

/// What tells a part's findings apart: rule, field, policy, severity and message.
type Key<'a> = (&'a String, &'a String, &'a Option<String>, Option<Severity>, Option<&'a String>);

/// A report's findings, in an order that does not depend on the input's, so that a change to the file can be reviewed.
fn entries(Report { workloads, pools }: &Report, with_messages: bool) -> Vec<BaselineEntry> {
    let groups = BTreeMap::from_iter(pools.iter().filter_map(|it| Some(((&it.cluster, &it.name), it.group.as_ref()?))));
    let mut all: BTreeMap<_, BTreeMap<_, BTreeSet<String>>> = BTreeMap::new();
    for part in workloads.iter().chain(pools) {
        let on_pools = part.pools.iter().flatten().map(|pool| (Some(pool), &pool.findings));
        for (pool, findings) in [(None, &part.findings)].into_iter().chain(on_pools) {
            // What a waiver covers must come back when that expires, and advice fails nothing.
            let counts = |it: &&Found| {
                (it.waiver.is_none() || it.known) && (it.severity != Some(Severity::Note) || it.fact.is_some())
            };
            for found in findings.items().iter().filter(counts) {
                let subject =
                    (part.place(pool), part.kind.as_deref().unwrap_or("NodePool"), &part.namespace, &part.name);
                let key = (
                    &found.rule,
                    &found.field,
                    &found.policy,
                    found.severity,
                    found.message.as_ref().filter(|_| with_messages),
                );
                let group = pool.map(|it| groups.get(&(&it.cluster, &it.name)).copied().unwrap_or(&it.name).clone());
                all.entry(subject).or_default().entry(key).or_default().extend(group);
            }
        }
    }
    let known = |((rule, field, policy, severity, message), pools): (Key, _)| KnownFinding {
        rule: rule.clone(),
        field: field.clone(),
        policy: policy.clone(),
        severity,
        pools: Some(pools),
        message: message.cloned(),
        waiver: None,
    };
    let entries = all.into_iter().map(|((place, kind, namespace, name), findings)| BaselineEntry {
        kind: kind.into(),
        namespace: namespace.clone(),
        name: name.clone(),
        place,
        findings: findings.into_iter().map(known).collect(),
    });
    entries.collect()
}

impl Part {
    /// In a report without releases, the folder tells a workload from its like.
    fn place(&self, pool: Option<&Self>) -> Place {
        let file = self.file.as_deref().filter(|_| self.release.is_none());
        let folder =
            file.and_then(|file| self.rendered_from.as_deref().or_else(|| Some(file.rsplit_once(['/', '\\'])?.0)));
        baseline::lasting(Place {
            cluster: pool.and_then(|pool| pool.cluster.clone()),
            environment: self.environment.clone(),
            release: self.release.clone(),
            folder: folder.map(String::from),
        })
    }
}
