//! The report as JSON. It is written as it is walked, so a large one takes no more memory.

use std::io::{self, Write};

use podfate_api::{Change, Finding, Novelty, OnPools, Outcome, Readiness, Stage, Standing, Verdict};
use podfate_manifests::{Object, Problem};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::entry::{Identity, InCluster};
use crate::pools::Pool;
use crate::summary::Summary;
use crate::{Entry, Release, Report, write_json};

/// A finding with its place in the input.
#[derive(Serialize)]
pub(crate) struct PlacedFinding<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    file: String,
    line: usize,
    column: usize,
}

impl<'a> PlacedFinding<'a> {
    pub fn new(finding: &'a Finding, object: &'a Object) -> Self {
        let span = object.locate(&finding.field);
        Self { finding, file: span.file, line: span.line, column: span.column }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    policy: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<&'a Change>,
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
    change: Option<Novelty>,
    #[serde(flatten)]
    standing: Sum,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clusters: Vec<SumInCluster<'a>>,
    findings: &'a [PlacedFinding<'a>],
    pools: Vec<OnPool<'a>>,
}

/// A workload's answer as a whole.
#[derive(Serialize)]
#[serde(untagged)]
enum Sum {
    Judged { verdict: Verdict },
    Changed { readiness: Readiness, before: Option<Verdict>, after: Verdict },
}

impl From<Standing> for Sum {
    fn from(Standing { verdict, before, readiness, .. }: Standing) -> Self {
        readiness.map_or(Self::Judged { verdict }, |readiness| Self::Changed { readiness, before, after: verdict })
    }
}

#[derive(Serialize)]
struct SumInCluster<'a> {
    name: &'a str,
    #[serde(flatten)]
    standing: Sum,
}

/// A workload's answer on one pool.
#[derive(Serialize)]
#[serde(untagged)]
enum Fate<'a> {
    Judged { outcome: Option<Outcome>, starts: Option<bool>, stage: Option<Stage>, reason: &'a str, message: &'a str },
    Changed { readiness: Readiness, before: Option<Outcome>, after: Option<Outcome> },
}

impl<'a> From<&'a OnPools> for Fate<'a> {
    fn from(answer: &'a OnPools) -> Self {
        let OnPools { outcome, starts, stage, ref reason, ref message, before, readiness, .. } = *answer;
        let judged = Self::Judged { outcome, starts, stage, reason, message };
        readiness.map_or(judged, |readiness| Self::Changed { readiness, before, after: outcome })
    }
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
    fate: Fate<'a>,
    findings: Vec<&'a PlacedFinding<'a>>,
}

/// Writes one document.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let error = |problem: &Problem| json!({"file": problem.file, "line": problem.line(), "message": problem.message});
    let document = Document {
        policy: json!({"sha256": report.policy_sha256}),
        what_if: report.change,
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
        let pools = self.cells().map(|(pool, answer)| {
            let qualified = pool.split_once('/').filter(|_| !self.clusters.is_empty());
            OnPool {
                name: qualified.map_or(pool, |(_, name)| name),
                cluster: qualified.map(|(cluster, _)| cluster),
                fate: answer.into(),
                findings: answer.findings.iter().map(|index| &placed[*index]).collect(),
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
            change: self.change,
            standing: self.standing.into(),
            clusters: self
                .clusters
                .iter()
                .map(|InCluster { name, standing, .. }| SumInCluster { name, standing: (*standing).into() })
                .collect(),
            findings: &placed[..self.own_findings],
            pools: pools.collect(),
        };
        workload.serialize(serializer)
    }
}
