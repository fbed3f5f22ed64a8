//! The path to a field, such as `spec.containers[0].env` or `metadata.labels["a.b/c"]`.

use std::fmt::Write;

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A mapping's key.
    Key(String),
    /// A list's item, counted from 0.
    Index(usize),
}

impl Step {
    /// The steps of a path, as far as it is well-formed.
    pub fn parse(mut path: &str) -> Vec<Self> {
        let mut steps = Vec::new();
        while let Some((step, rest)) = next_step(path) {
            steps.push(step);
            path = rest;
        }
        steps
    }

    /// The path that [`parse`](Self::parse) reads as these steps.
    pub fn join(steps: &[Self]) -> String {
        let mut path = String::new();
        for step in steps {
            _ = match step {
                Self::Index(index) => write!(path, "[{index}]"),
                Self::Key(key)
                    if key.is_empty() || !key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) =>
                {
                    write!(path, "[{}]", serde_json::Value::from(key.as_str()))
                }
                Self::Key(key) if path.is_empty() => write!(path, "{key}"),
                Self::Key(key) => write!(path, ".{key}"),
            };
        }
        path
    }

    /// The key, unless it is an index.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

/// Splits `a`, `.a`, `[0]` or `["a.b"]` off a path.
fn next_step(path: &str) -> Option<(Step, &str)> {
    let Some(inside) = path.strip_prefix('[') else {
        let path = path.strip_prefix('.').unwrap_or(path);
        let (word, rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
        return (!word.is_empty()).then(|| (Step::Key(word.to_owned()), rest));
    };
    if inside.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(inside).into_iter();
        let key = strings.next()?.ok()?;
        return Some((Step::Key(key), inside[strings.byte_offset()..].strip_prefix(']')?));
    }
    let (index, rest) = inside.split_once(']')?;
    Some((index.parse().map_or_else(|_| Step::Key(index.to_owned()), Step::Index), rest))
}
