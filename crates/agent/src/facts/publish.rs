//! Keeps the node's NodeFacts object, and the findings about the node, up to date.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use podfate_host::Finding;
use podfate_live::{Client, Resource};
use serde_json::json;
use tokio::sync::watch;

use super::probe::{Gap, Probe, Reading};
use crate::events::{Events, Subject};
use crate::judge::Judge;
use crate::metrics::{Failure, Metrics};

const FIRST_RETRY: Duration = Duration::from_secs(2);

pub struct Publisher {
    probe: Probe,
    /// `None` if nothing is to be written.
    writer: Option<Client>,
    judge: Judge,
    events: Events,
    metrics: Arc<Metrics>,
    reported_gaps: Vec<Gap>,
    reported_findings: Vec<Finding>,
}

impl Publisher {
    pub fn new(probe: Probe, writer: Option<Client>, judge: Judge, events: Events, metrics: Arc<Metrics>) -> Self {
        Self { probe, writer, judge, events, metrics, reported_gaps: Vec::new(), reported_findings: Vec::new() }
    }

    /// Each reading of the Node and its facts also goes to `node`, as JSON.
    pub async fn repeat(mut self, interval: Duration, node: watch::Sender<Vec<String>>) {
        let mut retry = FIRST_RETRY;
        loop {
            let reading = self.probe.read().await;
            node.send_replace(reading.node.iter().chain([&reading.facts]).map(ToString::to_string).collect());
            self.report_gaps(&reading);
            self.report_findings(&reading).await;
            match self.publish(reading).await {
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
            Ok(answer) => answer.findings,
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
        let Some(client) = &self.writer else { return Ok(()) };
        let uid = node_uid(&reading).context("the Node, which is to own them, cannot be read")?.to_owned();
        let mut wanted = reading.facts;
        let name = wanted["metadata"]["name"].as_str().unwrap_or_default().to_owned();
        let owners = json!([{"apiVersion": "v1", "kind": "Node", "name": name, "uid": uid}]);

        match client.get_cached(Resource::NODE_FACTS, &name).await {
            Ok(stored) if stored["spec"] == wanted["spec"] && stored["metadata"]["ownerReferences"] == owners => {
                return Ok(());
            }
            Ok(stored) => {
                // Its resource version, and what others have added to its metadata, stay.
                if let Some(metadata) = stored["metadata"].as_object() {
                    wanted["metadata"] = metadata.clone().into();
                }
                wanted["metadata"]["ownerReferences"] = owners;
                client.replace(Resource::NODE_FACTS, &name, &wanted).await?;
            }
            Err(failure) if failure.is_not_found() => {
                wanted["metadata"]["ownerReferences"] = owners;
                client.create(Resource::NODE_FACTS, &wanted).await?;
            }
            Err(failure) => return Err(failure.into()),
        }
        tracing::info!("published NodeFacts");
        self.metrics.facts_writes.inc();
        Ok(())
    }
}

fn node_uid(reading: &Reading) -> Option<&str> {
    reading.node.as_ref()?["metadata"]["uid"].as_str()
}
