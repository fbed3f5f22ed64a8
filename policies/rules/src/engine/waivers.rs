//! A waiver keeps a finding in the report, with its reason, and out of the verdict.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;

use super::catalogue;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(super) static IGNORED: Rule = Rule {
    id: "waiver-ignored",
    source: Source::Podfate,
    summary: "A waiver annotation names no known rule, or gives no reason.",
    help: "
        The annotation `waive.podfate.dev/RULE-ID: the reason`, on a workload or its pod template, keeps that rule's
        findings out of the verdict. One with a misspelt id or an empty reason waives nothing, so the findings that it
        was meant for still count.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          annotations:
            waive.podfate.dev/sysctl-forbiden: the new node image allows it  # wrong
            waive.podfate.dev/sysctl-forbidden: the new node image allows it  # right
        spec:
          containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
};

const ANNOTATION: &str = "waive.podfate.dev/";

/// A waiver of the options. A selector that is absent matches every workload.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Waiver {
    rule: String,
    reason: String,
    kind: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
}

/// The workload that waivers are chosen for.
pub(super) struct Subject<'a> {
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl Waiver {
    fn selects(&self, subject: &Subject) -> bool {
        let matches = |wanted: &Option<String>, actual: &str| wanted.as_ref().is_none_or(|wanted| wanted == actual);
        matches(&self.kind, subject.kind)
            && matches(&self.namespace, subject.namespace)
            && matches(&self.name, subject.name)
    }
}

/// One workload's waivers: reasons by rule id.
#[derive(Clone, Default)]
pub(super) struct Waivers(Labels);

impl Waivers {
    pub fn configured(all: &[Waiver], subject: &Subject) -> Self {
        let selected = all.iter().filter(|waiver| waiver.selects(subject));
        Self(selected.map(|waiver| (waiver.rule.clone(), waiver.reason.clone())).collect())
    }

    /// A waiver selects a pool as the kind `NodePool`, by its name or its group's.
    pub fn of_pool(all: &[Waiver], pool: &Pool) -> Self {
        let called = |name| Self::configured(all, &Subject { kind: "NodePool", namespace: "", name }).0;
        Self(called(&pool.group).into_iter().chain(called(&pool.name)).collect())
    }

    /// Adds the waivers among the annotations of what stands at `owner`. Returns a note for each that is flawed.
    pub fn add_annotated(&mut self, metadata: &ObjectMeta, owner: &FieldPath) -> Vec<Finding> {
        let mut notes = Vec::new();
        for (key, reason) in metadata.annotations.entries() {
            let Some(rule) = key.strip_prefix(ANNOTATION) else { continue };
            if let Some((_, message)) = flaw(rule, reason) {
                let note = IGNORED.note(path!(owner, metadata.annotations[key]), message);
                notes.push(note.fix(format!("Write it as {ANNOTATION}RULE-ID: the reason.")));
            } else {
                self.0.insert(rule.into(), reason.clone());
            }
        }
        notes
    }

    pub fn apply(&self, findings: &mut [Finding]) {
        for finding in findings {
            finding.waiver = self.0.get(finding.rule.id).cloned();
        }
    }
}

/// The key of a waiver that is at fault, and how.
fn flaw(rule: &str, reason: &str) -> Option<(&'static str, String)> {
    if let Err(message) = catalogue::find(rule) {
        return Some(("rule", message));
    }
    if reason.trim().is_empty() {
        return Some(("reason", format!("the waiver of {rule} gives no reason")));
    }
    None
}

pub(super) fn validate(waivers: &[Waiver]) -> Result<(), InputError> {
    for (index, waiver) in waivers.iter().enumerate() {
        if let Some((key, message)) = flaw(&waiver.rule, &waiver.reason) {
            return Err(InputError::new(path!(waivers[index]).key(key), message));
        }
    }
    Ok(())
}
