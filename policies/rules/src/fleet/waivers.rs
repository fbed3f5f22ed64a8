//! A waiver keeps a finding in the report, with its reason, and out of the verdict.

use crate::json::{self, go::quote, near_miss};
use crate::options::{Options, Waiver};
use crate::prelude::*;
use crate::report::{Finding, InputError, Rule, source};

pub(crate) const IGNORED: Rule = Rule {
    id: "waiver-ignored",
    source: source::PODFATE,
    summary: "A waiver annotation names no known rule, or gives no reason.",
};

const ANNOTATION: &str = "waive.podfate.dev/";

/// Reasons by rule id.
#[derive(Clone, Default)]
pub(crate) struct Waivers(Labels);

impl Waivers {
    pub fn apply(&self, findings: &mut [Finding]) {
        findings.iter_mut().for_each(|finding| finding.waiver = self.0.get(finding.rule).cloned());
    }
}

/// The key of a waiver that is at fault, and how.
fn flaw(rule: &str, reason: &str) -> Option<(&'static str, String)> {
    let rules = crate::catalogue::rules();
    if rules.iter().all(|known| known.id != rule) {
        let meant = near_miss::nearest(rule, rules.iter().map(|known| known.id));
        let hint = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
        return Some(("rule", format!("there is no rule {}{hint}", quote(rule))));
    }
    reason.trim().is_empty().then(|| ("reason", format!("the waiver of {rule} gives no reason")))
}

pub(super) fn validate(waivers: &[Waiver]) -> Result<(), InputError> {
    let flawed = waivers.iter().enumerate().find_map(|(index, it)| Some((index, flaw(&it.rule, &it.reason)?)));
    flawed.map_or(Ok(()), |(index, (key, message))| {
        Err(InputError::new(format!("waivers[{index}].{key}"), message).within("options"))
    })
}

/// `identity` is the workload's kind, namespace and name. `annotations` come with the path of their owner.
pub(super) fn collect(
    identity: [&str; 3],
    annotations: [(&str, &Option<Labels>); 2],
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Waivers {
    let selects = |waiver: &&Waiver| {
        let selectors = [&waiver.kind, &waiver.namespace, &waiver.name];
        selectors
            .into_iter()
            .zip(identity)
            .all(|(wanted, actual)| wanted.as_ref().is_none_or(|wanted| wanted == actual))
    };
    let mut reasons: Labels =
        options.waivers.iter().filter(selects).map(|it| (it.rule.clone(), it.reason.clone())).collect();
    for (owner, annotations) in annotations {
        for (key, reason) in annotations.entries() {
            let Some(rule) = key.strip_prefix(ANNOTATION) else { continue };
            let Some((_, message)) = flaw(rule, reason) else {
                reasons.insert(rule.into(), reason.clone());
                continue;
            };
            let field = json::child(&format!("{}.annotations", json::child(owner, "metadata")), key);
            let finding = IGNORED.note(field, message).fix(format!("Write it as {ANNOTATION}RULE-ID: the reason."));
            if !findings.contains(&finding) {
                findings.push(finding);
            }
        }
    }
    Waivers(reasons)
}
