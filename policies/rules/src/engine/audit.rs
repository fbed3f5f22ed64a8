//! What the node agent does about a sandbox, and which of a node's findings it reports.

use podfate_api::{AuditAnswer, AuditMode, AuditNodeAnswer, AuditRequest};
use serde_json::Value;

use super::{Fleet, Options};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::{Severity, written_findings};
use crate::stages::node::audit::{self, RequestedNamespaces};

/// Compares a sandbox with what its pod `asked` for.
///
/// Waivers do not apply. A policy elsewhere may have admitted the pod because it asked for isolation,
/// and its author could then waive the only check that it got any.
pub(crate) fn of_sandbox(pod: &Value, asked: &RequestedNamespaces, request: &AuditRequest) -> AuditAnswer {
    let findings = audit::check(pod, asked, &request.sandbox);
    let namespace = json::text_at(pod, "metadata.namespace");
    let is_enforced =
        request.mode == AuditMode::Enforce && request.exempt_namespaces.iter().all(|name| name != namespace);
    let errors = findings.iter().filter(|finding| finding.is_error());
    let reasons: Vec<_> = errors.map(|error| format!("{}: {}. {}", error.rule.id, error.message, error.fix)).collect();
    let refusal =
        (is_enforced && !reasons.is_empty()).then(|| format!("podfate refused this container. {}", reasons.join(" ")));
    AuditAnswer { findings: written_findings(&findings), refusal }
}

/// The errors and warnings of the node that `objects` describe.
pub(crate) fn of_node(objects: &[&Value]) -> Result<AuditNodeAnswer, InputError> {
    let fleet = Fleet::new(objects.iter().copied().map(Ok), &[], Options::default())?;
    let findings = fleet.pools().pools.into_iter().flat_map(|pool| pool.findings);
    let findings: Vec<_> = findings.filter(|finding| finding.severity <= Severity::Warning).collect();
    Ok(AuditNodeAnswer { fails_the_run: findings.iter().any(|finding| finding.severity == Severity::Error), findings })
}
