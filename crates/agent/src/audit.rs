//! Brings a sandbox and its pod before the policy, and reports what it finds.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::events::{Events, Subject};
use crate::host_files::HostFiles;
use crate::judge::Judge;
use crate::metrics::{Failure, Metrics, Outcome};
use crate::pods::{CachedPod, PodCache};
use crate::sandbox::Sandbox;

/// How long the runtime is kept waiting for a pod that the watch has yet to deliver.
const MAX_PATIENCE: Duration = Duration::from_millis(500);
/// How long a sandbox waits in the background for its pod. After that it is left to the scan.
const BACKGROUND_PATIENCE: Duration = Duration::from_secs(300);
const MAX_WAITING: usize = 4096;

pub struct Auditor {
    pub pods: PodCache,
    judge: Judge,
    host: HostFiles,
    events: Events,
    metrics: Arc<Metrics>,
    /// The IDs of the sandboxes that wait in the background.
    waiting: Mutex<HashSet<String>>,
    /// Background audits take turns, because every concurrent call costs an instance of the policy.
    background: tokio::sync::Mutex<()>,
}

impl Auditor {
    pub fn new(judge: Judge, host: HostFiles, events: Events, metrics: Arc<Metrics>) -> Self {
        let (pods, waiting, background) = Default::default();
        Self { pods, judge, host, events, metrics, waiting, background }
    }

    /// The text with which to refuse a container of `sandbox`, if any. Answers within `budget`:
    /// a container that cannot be judged by then is allowed, and its sandbox is audited later.
    pub async fn admit(self: &Arc<Self>, mut sandbox: Sandbox, budget: Duration) -> Option<String> {
        // The runtime makes one call at a time, so every wait delays the whole node. A pod is waited
        // for once, and not at all while the API server has yet to answer.
        let worth_waiting = self.pods.is_listed() && !self.waiting().contains(&sandbox.id);
        let patience = if worth_waiting { MAX_PATIENCE.min(budget / 2) } else { Duration::ZERO };
        let judged = tokio::time::timeout(budget, async {
            let pod = self.pods.find(&sandbox.pod, patience).await?;
            self.audit(&pod, &mut sandbox).await.ok()
        });
        let Ok(Some(refusal)) = judged.await else {
            let pod = &sandbox.pod;
            tracing::info!(namespace = pod.namespace, pod = pod.name, "allowed a container unchecked");
            self.metrics.container(Outcome::Unchecked);
            self.audit_later(sandbox);
            return None;
        };
        self.metrics.container(if refusal.is_some() { Outcome::Refused } else { Outcome::Allowed });
        refusal
    }

    /// Audits `sandbox` in the background, as soon as its pod is known.
    pub fn audit_later(self: &Arc<Self>, mut sandbox: Sandbox) {
        let mut waiting = self.waiting();
        if waiting.len() >= MAX_WAITING || !waiting.insert(sandbox.id.clone()) {
            return;
        }
        let auditor = self.clone();
        tokio::spawn(async move {
            if let Some(pod) = auditor.pods.find(&sandbox.pod, BACKGROUND_PATIENCE).await {
                auditor.audit_in_turn(&pod, &mut sandbox).await;
            }
            auditor.waiting().remove(&sandbox.id);
        });
    }

    /// Audits a sandbox that nothing is waiting on. Returns whether the policy answered.
    pub async fn audit_in_turn(&self, pod: &CachedPod, sandbox: &mut Sandbox) -> bool {
        let _turn = self.background.lock().await;
        self.audit(pod, sandbox).await.is_ok()
    }

    async fn audit(&self, pod: &CachedPod, sandbox: &mut Sandbox) -> anyhow::Result<Option<String>> {
        sandbox.id_maps = sandbox.read_id_maps(&self.host);
        let (namespace, name) = (&sandbox.pod.namespace, &sandbox.pod.name);
        let answer = self.judge.sandbox(&pod.json, sandbox).await.inspect_err(|error| {
            tracing::error!(namespace, pod = name, error = format!("{error:#}"), "the policy cannot audit a pod");
            self.metrics.fail(Failure::Policy);
        })?;
        tracing::debug!(namespace, pod = name, ?sandbox, findings = answer.findings.len(), "audited");
        self.metrics.audits.inc();
        let mut new_rules: HashSet<&str> = answer.findings.iter().map(|finding| finding.rule.as_str()).collect();
        new_rules.retain(|rule| pod.reported.insert(rule, || self.metrics.pods_with(rule)));
        new_rules.iter().for_each(|rule| self.metrics.pod_finding(rule));
        for finding in answer.findings.iter().filter(|finding| new_rules.contains(finding.rule.as_str())) {
            tracing::warn!(namespace, pod = name, rule = finding.rule, "{}", finding.message);
            self.events.record(Subject::Pod { namespace, name, uid: &pod.uid }, finding);
        }
        Ok(answer.refusal)
    }

    fn waiting(&self) -> MutexGuard<'_, HashSet<String>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
