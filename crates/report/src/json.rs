//! The report as JSON. It is written as it is walked, so a large one takes no more memory.

use std::io::{self, Write};

use podfate_host::Finding;
use podfate_manifests::{Object, Problem};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::entry::InCluster;
use crate::summary::Summary;
use crate::waivers::is_known;
use crate::{Entry, Fate, Identity, Job, Pool, Release, Report, Standing, write_json};

/// A finding with its place in the input.
#[derive(Serialize)]
pub(crate) struct PlacedFinding<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    known: bool,
}

impl<'a> PlacedFinding<'a> {
    pub fn new(finding: &'a Finding, object: &'a Object) -> Self {
        let span = object.locate(&finding.field);
        Self { finding, file: span.file, line: span.line, column: span.column, known: is_known(finding) }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    policy: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<&'a Value>,
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<OfCluster<'a>>,
    pools: &'a [Pool],
    releases: Vec<&'a Release>,
    workloads: &'a [Entry<'a>],
    errors: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Workload<'a> {
    #[serde(flatten)]
    identity: &'a Identity,
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    helm_source: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rendered_from: Option<&'a str>,
    release: Option<&'a str>,
    environment: Option<&'a str>,
    #[serde(flatten)]
    standing: &'a Standing,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    clusters: &'a [InCluster],
    findings: &'a [PlacedFinding<'a>],
    pools: Vec<OnPool<'a>>,
}

#[derive(Serialize)]
struct OfCluster<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<&'a str>,
    #[serde(flatten)]
    finding: &'a Finding,
}

#[derive(Serialize)]
struct OnPool<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<&'a str>,
    #[serde(flatten)]
    fate: &'a Fate,
    findings: Vec<&'a PlacedFinding<'a>>,
}

/// Writes one document.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let error = |problem: &Problem| json!({"file": problem.file, "line": problem.line(), "message": problem.message});
    let document = Document {
        policy: json!({"sha256": report.policy_sha256}),
        what_if: match &report.job {
            Job::Check => None,
            Job::WhatIf { change, .. } => Some(change),
        },
        summary: report.summary(),
        findings: report
            .fleet
            .findings
            .iter()
            .map(|(cluster, finding)| OfCluster { cluster: cluster.as_deref(), finding })
            .collect(),
        pools: &report.fleet.pools,
        releases: report.releases.all.iter().map(|release| &**release).collect(),
        workloads: &report.entries,
        errors: report.errors().iter().map(error).collect(),
    };
    write_json(out, &document)
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let placed: Vec<_> = self.findings.iter().map(|finding| PlacedFinding::new(finding, self.object)).collect();
        let pools = self.cells.iter().map(|cell| {
            let qualified = cell.pool.split_once('/').filter(|_| !self.clusters.is_empty());
            OnPool {
                name: qualified.map_or(&cell.pool, |(_, name)| name),
                cluster: qualified.map(|(cluster, _)| cluster),
                fate: &cell.fate,
                findings: cell.findings.iter().map(|index| &placed[*index]).collect(),
            }
        });
        let workload = Workload {
            identity: &self.identity,
            file: self.object.file(),
            line: self.object.line(),
            helm_source: self.object.helm_source(),
            rendered_from: self.object.rendered_from(),
            release: self.release.as_ref().map(|release| release.name.as_str()),
            environment: self.release.as_ref().map(|release| release.environment.as_str()),
            standing: &self.standing,
            clusters: &self.clusters,
            findings: &placed[..self.own_findings],
            pools: pools.collect(),
        };
        workload.serialize(serializer)
    }
}
