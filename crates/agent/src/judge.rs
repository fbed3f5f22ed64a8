//! The agent's questions to the policy.

use std::sync::Arc;

use podfate_api::{AuditAnswer, AuditMode, AuditNodeAnswer, AuditNodeRequest, AuditRequest, Json, Operation, Options};
use podfate_host::{Fleet, Policy};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::args::Mode;
use crate::sandbox::Sandbox;

#[derive(Clone)]
pub struct Judge {
    /// Describes no cluster. It is there for its warm instances.
    fleet: Fleet,
    mode: AuditMode,
    exempt_namespaces: Arc<[String]>,
}

impl Judge {
    pub fn new(policy: &Policy, mode: Mode, exempt_namespaces: &[String]) -> anyhow::Result<Self> {
        let fleet = policy.load_fleet(Vec::new(), Vec::new(), &Options::default())?;
        let mode = match mode {
            Mode::Audit => AuditMode::Audit,
            Mode::Enforce => AuditMode::Enforce,
        };
        Ok(Self { fleet, mode, exempt_namespaces: exempt_namespaces.into() })
    }

    pub async fn sandbox(&self, pod: &RawValue, sandbox: &Sandbox) -> anyhow::Result<AuditAnswer> {
        let (mode, exempt_namespaces) = (self.mode, self.exempt_namespaces.to_vec());
        ask(&self.fleet, AuditRequest { object: pod.into(), sandbox: sandbox.into(), mode, exempt_namespaces }).await
    }

    pub async fn node(&self, facts: &Value, node: Option<&Value>) -> anyhow::Result<AuditNodeAnswer> {
        ask(&self.fleet, AuditNodeRequest { facts: facts.into(), node: node.map(Json::from) }).await
    }
}

/// Asks on a blocking thread, so that a slow policy cannot hold up an answer to the runtime.
pub async fn ask<R>(fleet: &Fleet, request: R) -> anyhow::Result<R::Answer>
where
    R: Operation<Answer: Send> + Send + 'static,
{
    let fleet = fleet.clone();
    Ok(tokio::task::spawn_blocking(move || fleet.ask(&request)).await??)
}
