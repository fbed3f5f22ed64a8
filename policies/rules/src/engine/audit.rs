//! What the node agent does about a sandbox, and which of a node's findings it reports.

use core::iter::empty;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fleet;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::{Finding, Severity};
use crate::stages::node::audit::{self, RequestedNamespaces, Sandbox};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Audit,
    Enforce,
}

pub(crate) struct Request<'a> {
    pub pod: &'a Value,
    pub asked: RequestedNamespaces,
    pub sandbox: Sandbox,
    pub mode: Mode,
    pub exempt_namespaces: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Audit {
    findings: Vec<Finding>,
    /// Why the container must not be created.
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<String>,
}

/// Audits one sandbox.
///
/// Waivers do not apply. A policy elsewhere may have admitted the pod because it asked for isolation, and its author
/// could then waive the only check that it got any.
pub(crate) fn of_sandbox(request: &Request) -> Audit {
    let findings = audit::check(request.pod, &request.asked, &request.sandbox);
    let namespace = json::text_at(request.pod, "metadata.namespace");
    let is_enforced = request.mode == Mode::Enforce && request.exempt_namespaces.iter().all(|name| name != namespace);
    let errors = findings.iter().filter(|finding| finding.is_error());
    let reasons: Vec<_> = errors.map(|error| format!("{}: {}. {}", error.rule.id, error.message, error.fix)).collect();
    if !is_enforced || reasons.is_empty() {
        return Audit { findings, refusal: None };
    }
    Audit { findings, refusal: Some(format!("podfate refused this container. {}", reasons.join(" "))) }
}

/// The errors and warnings of the node that `objects` describe.
pub(crate) fn of_node(objects: &[&Value]) -> Result<Vec<Finding>, InputError> {
    let fleet = Fleet::from_values(objects.iter().copied().map(Ok), empty(), &Value::Null)?;
    let findings = fleet.pools().into_iter().flat_map(|pool| pool.findings);
    Ok(findings.filter(|finding| matches!(finding.severity(), Severity::Error | Severity::Warning)).collect())
}
