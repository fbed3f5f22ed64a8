//! Findings as the few single lines that an API server passes on.

use podfate_api::Review;
use serde_json::Value;

use crate::base::InputError;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::model::{Finding, Severity};

/// Limits that keep an answer under the 4096 characters past which the API server cuts and drops warnings.
const MAX_LINES: usize = 6;
const MAX_LINE: usize = 600;
const MAX_MESSAGE: usize = 300;
const MAX_POOL_NAMES: usize = 3;

/// Each finding once, with the pools on which it holds.
#[derive(Default)]
pub(super) struct Remarks<'a> {
    /// How many pools the pod reaches.
    pub pools: usize,
    all: Vec<(Finding, Vec<&'a str>)>,
    positions: BTreeMap<(&'static str, FieldPath, String), usize>,
}

impl<'a> Remarks<'a> {
    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>, pool: Option<&'a str>) {
        for finding in findings {
            let key = (finding.rule.id, finding.field.clone(), finding.message.clone());
            let position = *self.positions.entry(key).or_insert(self.all.len());
            if position == self.all.len() {
                self.all.push((finding, Vec::new()));
            }
            if let Some((_, pools)) = self.all.get_mut(position) {
                pools.extend(pool);
            }
        }
    }

    pub fn into_warnings(self) -> Review {
        let mut lines = self.lines(Severity::Error);
        lines.extend(self.lines(Severity::Warning));
        self.answer(lines, None)
    }

    /// Lets a failing pod through in deny mode, and says why.
    pub fn allow_with_reason(self, why: &str) -> Review {
        let mut answer = self.into_warnings();
        answer.warnings.push(format!("podfate does not deny this, because {why}"));
        answer
    }

    pub fn into_denial(self) -> Review {
        let errors = shorten(self.lines(Severity::Error)).join("\n  ");
        let message = format!("the pod would fail on every node that it can reach:\n  {errors}");
        self.answer(self.lines(Severity::Warning), Some(message))
    }

    fn answer(&self, warnings: Vec<String>, message: Option<String>) -> Review {
        let warnings = shorten(warnings).iter().map(|line| format!("podfate: {line}")).collect();
        Review {
            message,
            warnings,
            rules: self.all.iter().map(|(finding, _)| finding.rule.id.into()).collect(),
            ..Review::default()
        }
    }

    fn lines(&self, severity: Severity) -> Vec<String> {
        let of_severity = self.all.iter().filter(|(finding, _)| finding.severity() == severity);
        of_severity.map(|(finding, pools)| self.line(finding, pools)).collect()
    }

    fn line(&self, finding: &Finding, pools: &[&str]) -> String {
        let message = one_line(&finding.message, MAX_MESSAGE);
        let field = finding.field.to_string();
        let parts = [field.as_str(), finding.reason.as_str(), message.trim_end_matches([' ', '.'])];
        let what = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        let place = match pools.len() {
            count if count == 0 || count >= self.pools => String::new(),
            count => {
                let more = if count > MAX_POOL_NAMES { ", ..." } else { "" };
                format!(
                    " on {count} of {} pools ({}{more})",
                    self.pools,
                    pools.get(..MAX_POOL_NAMES).unwrap_or(pools).join(", ")
                )
            }
        };
        one_line(format!("{what} [{}]{place}. {}", finding.rule.id, finding.fix).trim_end(), MAX_LINE)
    }
}

fn shorten(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MAX_LINES {
        let rest = lines.split_off(MAX_LINES).len();
        lines.push(format!("and {rest} more, which `podfate check` shows"));
    }
    lines
}

/// Escapes and shortens a text. The API server discards a warning that holds a control character.
fn one_line(text: &str, limit: usize) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if line.len() >= limit {
            return line + "...";
        }
        if character.is_control() { line.extend(character.escape_default()) } else { line.push(character) }
    }
    line
}

pub(super) fn unreadable(error: &InputError) -> String {
    let separator = if error.field.is_root() { "" } else { ": " };
    one_line(&format!("podfate did not check this request: {}{separator}{}", error.field, error.message), MAX_LINE)
}

pub(super) fn subject(request: &Value) -> Option<String> {
    let first = |paths: [&str; 2]| paths.map(|path| text_at(request, path)).into_iter().find(|text| !text.is_empty());
    let name = first(["object.metadata.name", "object.metadata.generateName"])?;
    let namespace = first(["namespace", "object.metadata.namespace"]).unwrap_or_default();
    Some(one_line(&format!("{} {namespace}/{name}", text_at(request, "object.kind")), MAX_LINE))
}
