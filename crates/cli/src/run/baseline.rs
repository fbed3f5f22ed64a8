//! A baseline's file. The policy says what it holds.

use std::path::Path;

use anyhow::{Context, anyhow};
use podfate_api::{BaselineEntry, BaselineRequest, Json};
use podfate_host::{Error, Policy};
use podfate_report::Report;

use crate::input::one_document;

/// Reads a file that `--write-baseline` wrote, or a report in JSON.
pub fn read(policy: &Policy, path: &Path) -> anyhow::Result<Vec<BaselineEntry>> {
    let request = BaselineRequest { document: one_document(path)?.to_json(), without_messages: false };
    match policy.ask(&request) {
        Err(Error::Input(fault)) => Err(anyhow!("{} is {}", path.display(), fault.message)),
        answer => Ok(answer?.workloads),
    }
}

/// Writes a baseline that knows what the report has found.
pub fn write(policy: &Policy, report: &Report, path: &Path) -> anyhow::Result<()> {
    let mut text = Vec::new();
    podfate_report::json::write(&mut text, report)?;
    let baseline =
        policy.ask(&BaselineRequest { document: Json::new(String::from_utf8(text)?)?, without_messages: true })?;
    std::fs::write(path, podfate_manifests::to_yaml(&serde_json::to_value(baseline)?))
        .with_context(|| format!("cannot write {}", path.display()))
}
