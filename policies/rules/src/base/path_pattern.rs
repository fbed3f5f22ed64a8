//! Paths with wildcards, such as `spec.jobs[*].template` or `spec.replicaSpecs.*.template`.

use serde_json::Value;

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
    /// Every item of a list, or every entry of a map.
    Each,
}

pub(crate) struct PathPattern<'a>(Vec<Step<'a>>);

impl<'a> PathPattern<'a> {
    pub fn parse(text: &'a str) -> Result<Self, &'static str> {
        let mut steps = Vec::new();
        for part in text.split('.').filter(|part| !part.is_empty()) {
            let mut pieces = part.split('[');
            steps.extend(
                pieces
                    .next()
                    .filter(|key| !key.is_empty())
                    .map(|key| if key == "*" { Step::Each } else { Step::Key(key) }),
            );
            for piece in pieces {
                steps.push(match piece.strip_suffix(']') {
                    Some("*") => Step::Each,
                    index => {
                        Step::Index(index.and_then(|it| it.parse().ok()).ok_or("expected [*] or a number in brackets")?)
                    }
                });
            }
        }
        Ok(Self(steps))
    }

    /// The paths in `object` that match, each with its value.
    pub fn find_in<'v>(&self, object: &'v Value) -> Vec<(FieldPath, &'v Value)> {
        self.0.iter().fold(vec![(FieldPath::ROOT, object)], |found, step| {
            found.into_iter().flat_map(|(path, value)| follow(step, &path, value)).collect()
        })
    }
}

fn follow<'v>(step: &Step, path: &FieldPath, value: &'v Value) -> Vec<(FieldPath, &'v Value)> {
    match (step, value) {
        (Step::Key(key), _) => value.get(key).map(|next| (path.clone().then(*key), next)).into_iter().collect(),
        (Step::Index(index), _) => value.get(index).map(|next| (path.clone().then(*index), next)).into_iter().collect(),
        (Step::Each, Value::Array(items)) => {
            items.iter().enumerate().map(|(index, next)| (path.clone().then(index), next)).collect()
        }
        (Step::Each, Value::Object(map)) => map.iter().map(|(key, next)| (path.clone().then(key), next)).collect(),
        (Step::Each, _) => Vec::new(),
    }
}
