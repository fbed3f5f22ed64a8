//! Finds a field in a file that is not YAML until it is rendered.

use podfate_manifests::{Object, Origin, Step, Template, Written};
use serde_json::Value;

use super::present;
use crate::file::File;
use crate::json::Lenient;

type Line<'a> = (usize, &'a str);

pub struct InTemplate {
    template: Template,
    /// The search starts at the first line that has this word, if one does.
    anchor: String,
}

impl InTemplate {
    pub fn new(file: &File, anchor: &str) -> Self {
        Self { template: Template::new(&file.name, file.text().into()), anchor: anchor.into() }
    }

    /// The line that the keys of `field` lead to, each after the one before, and whether that has the last of them.
    fn follow(&self, object: &Value, field: &[Step]) -> (Line<'_>, bool) {
        let kind = object["kind"].given().map(|kind| format!("kind: {kind}"));
        let is_start = |(_, text): &Line| kind.as_deref().map_or(text.contains(&self.anchor), |kind| *text == kind);
        let start = self.template.lines().find(is_start).unwrap_or_default();
        let (mut found, mut is_whole) = (start, true);
        for (depth, step) in field.iter().enumerate() {
            let name = object.at(&field[..=depth]).and_then(|item| item["name"].given());
            let mut rest = self.template.lines().filter(|line| line.0 >= found.0);
            match step {
                Step::Key(key) => {
                    let next = rest.find(|(_, text)| values_of(text, key).next().is_some());
                    (found, is_whole) = (next.unwrap_or(found), next.is_some());
                }
                Step::Index(_) => {
                    found = rest.find(|(_, text)| name.is_some_and(|it| has(text, "name", it))).unwrap_or(found)
                }
            }
        }
        (found, is_whole)
    }

    /// The line that spells the value out, and whether the field's keys lead straight to it.
    pub fn literal(&self, object: &Value, field: &[Step]) -> Option<(Written, bool)> {
        let (value, (near, _)) = (object.at(field)?.scalar()?, self.follow(object, field));
        let spells_it = |(_, text): &Line| match field.last() {
            Some(Step::Key(key)) => has(text, key, &value),
            _ => text.split(['[', ']', ',']).any(|item| item.trim().trim_matches(['"', '\'']) == value),
        };
        let line =
            self.template.lines().filter(spells_it).min_by_key(|line| (line.0 < near.0, line.0.abs_diff(near.0)))?;
        Some((self.template.at(line), line == near))
    }

    /// Where the keys lead. It is exact if the template itself writes that whole mapping or list, or computes that value.
    pub fn nearest(&self, object: &Value, field: &[Step]) -> Written {
        let (there, _) = present(object, field);
        let (line, is_whole) = self.follow(object, there);
        let written = self.template.at(line);
        if is_whole && !there.is_empty() && !line.1.contains(".Values") { written } else { written.roughly() }
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.template.lines().any(|(_, line)| line.contains(text))
    }
}

impl Origin for InTemplate {
    fn trace(&self, rendered: &Object, field: &[Step]) -> Written {
        let object = rendered.value();
        self.literal(&object, field).map_or_else(|| self.nearest(&object, field).roughly(), |(written, _)| written)
    }
}

/// What follows each `key:` in a line.
fn values_of<'a>(line: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let starts_a_word = |at: usize| !line[..at].ends_with(|it: char| it.is_alphanumeric() || "._-/$".contains(it));
    let found = line.match_indices(key).filter(move |(at, _)| starts_a_word(*at) && !line.starts_with('#'));
    found.filter_map(|(at, _)| line[at + key.len()..].trim_start_matches('"').strip_prefix(':'))
}

fn has(line: &str, key: &str, value: &str) -> bool {
    let ends =
        |rest: &str| rest.trim_start_matches(['"', '\'', ' ']).chars().next().is_none_or(|next| ",}]#".contains(next));
    values_of(line, key)
        .any(|rest| rest.trim_start().trim_start_matches(['"', '\'']).strip_prefix(value).is_some_and(ends))
}
