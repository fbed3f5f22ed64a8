//! Keeps the node's NodeFacts object, and the findings about the node, up to date.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use kube::api::{Api, ApiResource, DynamicObject, GetParams, GroupVersionKind, PostParams};
use kube::{Client, ResourceExt};
use podfate_host::Finding;
use serde_json::json;

use super::probe::{API_TIMEOUT, Gap, Probe, Reading};
use crate::events::{Events, Subject};
use crate::judge::Judge;
use crate::metrics::{Failure, Metrics};

const FIRST_RETRY: Duration = Duration::from_secs(2);

pub struct Publisher {
    probe: Probe,
    /// `None` if nothing is to be written.
    api: Option<Api<DynamicObject>>,
    judge: Judge,
    events: Events,
    metrics: Arc<Metrics>,
    reported_gaps: Vec<Gap>,
    reported_findings: Vec<Finding>,
}

impl Publisher {
    pub fn new(probe: Probe, writer: Option<Client>, judge: Judge, events: Events, metrics: Arc<Metrics>) -> Self {
        let kind = GroupVersionKind::gvk("podfate.dev", "v1alpha1", "NodeFacts");
        let api = writer.map(|client| Api::all_with(client, &ApiResource::from_gvk_with_plural(&kind, "nodefacts")));
        Self { probe, api, judge, events, metrics, reported_gaps: Vec::new(), reported_findings: Vec::new() }
    }

    pub async fn repeat(mut self, interval: Duration) {
        let mut retry = FIRST_RETRY;
        loop {
            let reading = self.probe.read().await;
            self.report_gaps(&reading);
            self.report_findings(&reading).await;
            let published = tokio::time::timeout(API_TIMEOUT, self.publish(reading)).await;
            match published.unwrap_or_else(|late| Err(late.into())) {
                Ok(()) => {
                    retry = FIRST_RETRY;
                    tokio::time::sleep(interval).await;
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot publish NodeFacts");
                    self.metrics.fail(Failure::Publish);
                    tokio::time::sleep(retry.min(interval)).await;
                    retry = retry.saturating_mul(2);
                }
            }
        }
    }

    fn report_gaps(&mut self, reading: &Reading) {
        for gap in reading.gaps.iter().filter(|gap| !self.reported_gaps.contains(gap)) {
            tracing::warn!(source = gap.source, error = gap.cause, "cannot read a source of facts");
        }
        self.metrics.set_unread_sources(reading.gaps.iter().map(|gap| gap.source));
        self.reported_gaps.clone_from(&reading.gaps);
    }

    async fn report_findings(&mut self, reading: &Reading) {
        let findings = match self.judge.node(&reading.facts, reading.node.as_ref()).await {
            Ok(findings) => findings,
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "the policy cannot audit the node");
                return self.metrics.fail(Failure::Policy);
            }
        };
        self.metrics.set_node_findings(findings.iter().map(|finding| finding.rule.as_str()));
        let Some(uid) = node_uid(reading) else { return };
        for finding in findings.iter().filter(|finding| !self.reported_findings.contains(finding)) {
            tracing::warn!(rule = finding.rule, "{}", finding.message);
            self.events.record(Subject::Node { uid }, finding);
        }
        self.reported_findings = findings;
    }

    /// Writes the object unless the stored one already says the same.
    async fn publish(&self, reading: Reading) -> anyhow::Result<()> {
        let Some(api) = &self.api else { return Ok(()) };
        let uid = node_uid(&reading).context("the Node, which is to own them, cannot be read")?.to_owned();
        let mut wanted: DynamicObject = serde_json::from_value(reading.facts)?;
        let name = wanted.name_any();
        let owner = json!({"apiVersion": "v1", "kind": "Node", "name": name, "uid": uid});
        wanted.metadata.owner_references = Some(vec![serde_json::from_value(owner)?]);

        let params = PostParams { field_manager: Some("podfate-agent".into()), ..PostParams::default() };
        match api.get_with(&name, &GetParams::any()).await {
            Ok(stored) if stored.data == wanted.data && stored.owner_references() == wanted.owner_references() => {
                return Ok(());
            }
            Ok(mut stored) => {
                stored.data = wanted.data;
                stored.metadata.owner_references = wanted.metadata.owner_references;
                api.replace(&name, &params, &stored).await?
            }
            Err(kube::Error::Api(status)) if status.code == 404 => api.create(&params, &wanted).await?,
            Err(error) => return Err(error.into()),
        };
        tracing::info!("published NodeFacts");
        self.metrics.facts_writes.inc();
        Ok(())
    }
}

fn node_uid(reading: &Reading) -> Option<&str> {
    reading.node.as_ref()?["metadata"]["uid"].as_str()
}
