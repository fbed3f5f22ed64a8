//! What is wrong with one node, given its facts.

use core::iter::empty;

use serde_json::{Value, json};

use super::{cri_version, streaming};
use crate::cluster::Machine;
use crate::prelude::*;
use crate::report::{Finding, InputError, Severity};
use crate::{Fleet, json};

/// The `audit-node` operation: `{facts, node?}` gives `{findings}`, which are its pool's errors and warnings.
pub(crate) fn audit_node(_: &Fleet, request: &Value) -> Result<Value, InputError> {
    let (facts, node) = (json::argument(request, "facts")?, &request["node"]);
    if facts["kind"] != "NodeFacts" {
        return Err(InputError::new("kind", "expected NodeFacts").within("facts"));
    }
    if !node.is_null() && (node["kind"] != "Node" || node["metadata"]["name"] != facts["metadata"]["name"]) {
        return Err(InputError::new("", "expected the Node that the facts are named after").within("node"));
    }
    let objects = [facts, node].into_iter().filter(|object| !object.is_null()).map(Ok);
    let fleet = Fleet::from_values(objects, empty(), &Value::Null).map_err(|error| {
        let input = if error.index == Some(0) { "facts" } else { "node" };
        InputError { index: None, ..error.within(input) }
    })?;
    let findings = fleet.pools().into_iter().flat_map(|pool| pool.findings);
    let faults = findings.filter(|finding| matches!(finding.severity, Severity::Error | Severity::Warning));
    Ok(json!({"findings": faults.collect::<Vec<_>>()}))
}

pub(crate) fn runtime_findings(machine: &Machine) -> impl Iterator<Item = Finding> {
    machine.facts.runtime.iter().flat_map(|runtime| [cri_version::check(runtime), streaming::check(runtime)]).flatten()
}
