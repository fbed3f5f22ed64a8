//! The agent's two questions to the policy.

use std::sync::Arc;

use podfate_host::{Finding, Fleet, Policy};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::args::Mode;
use crate::sandbox::Sandbox;

#[derive(Deserialize)]
pub struct Answer {
    /// The text with which to refuse the container, if it is to be refused.
    #[serde(default)]
    pub refusal: Option<String>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AuditRequest<'a> {
    object: &'a RawValue,
    sandbox: &'a Sandbox,
    mode: Mode,
    exempt_namespaces: &'a [String],
}

/// Asks on a blocking thread, so that a slow policy cannot hold up an answer to the runtime.
#[derive(Clone)]
pub struct Judge {
    /// Describes no cluster. It is there for its warm instances.
    fleet: Fleet,
    mode: Mode,
    exempt_namespaces: Arc<[String]>,
}

impl Judge {
    pub fn new(policy: &Policy, mode: Mode, exempt_namespaces: &[String]) -> anyhow::Result<Self> {
        let offered = policy.describe()?.operations;
        for needed in ["audit", "audit-node"] {
            anyhow::ensure!(offered.iter().any(|name| name == needed), "the policy has no `{needed}` operation");
        }
        let fleet = policy.load_fleet(Vec::new(), Vec::new(), &json!({}))?;
        Ok(Self { fleet, mode, exempt_namespaces: exempt_namespaces.into() })
    }

    pub async fn sandbox(&self, pod: &RawValue, sandbox: &Sandbox) -> anyhow::Result<Answer> {
        let request =
            AuditRequest { object: pod, sandbox, mode: self.mode, exempt_namespaces: &self.exempt_namespaces };
        self.ask("audit", serde_json::to_string(&request)?).await
    }

    pub async fn node(&self, facts: &Value, node: Option<&Value>) -> anyhow::Result<Vec<Finding>> {
        Ok(self.ask("audit-node", json!({"facts": facts, "node": node}).to_string()).await?.findings)
    }

    async fn ask(&self, operation: &'static str, request: String) -> anyhow::Result<Answer> {
        let fleet = self.fleet.clone();
        let answer = tokio::task::spawn_blocking(move || fleet.call_text(operation, &request)).await??;
        Ok(serde_json::from_str(&answer)?)
    }
}
