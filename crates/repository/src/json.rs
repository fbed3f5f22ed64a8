//! Lenient reading of other tools' objects: a field of the wrong type is one that is absent.

use podfate_manifests::Step;
use serde_json::{Map, Value};

/// The steps of a path, from keys and indices: `steps![spec, "patches", 0]` continues the steps in `spec`.
macro_rules! steps {
    ($($part:expr),*) => {{
        let mut steps: Vec<podfate_manifests::Step> = Vec::new();
        $($crate::json::Steps::add_to(&$part, &mut steps);)*
        steps
    }};
}
pub(crate) use steps;

pub trait Steps {
    fn add_to(&self, steps: &mut Vec<Step>);
}

impl Steps for usize {
    fn add_to(&self, steps: &mut Vec<Step>) {
        steps.push(Step::Index(*self));
    }
}

impl Steps for &str {
    fn add_to(&self, steps: &mut Vec<Step>) {
        steps.push(Step::Key((*self).into()));
    }
}

impl Steps for Vec<Step> {
    fn add_to(&self, steps: &mut Vec<Step>) {
        steps.extend_from_slice(self);
    }
}

pub trait Lenient {
    /// The string, or empty for any other value.
    fn text(&self) -> &str;
    /// A string that is not empty.
    fn given(&self) -> Option<&str>;
    fn items(&self) -> &[Value];
    fn texts(&self) -> impl Iterator<Item = &str>;
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;
    /// A string, number or boolean as text, as with `version: 1.2`.
    fn scalar(&self) -> Option<String>;
    fn step(&self, step: &Step) -> Option<&Value>;
    fn at(&self, path: &[Step]) -> Option<&Value>;
    /// Lists the value and everything below it, each with its path, parents first.
    fn nodes(&self) -> Vec<(Vec<Step>, &Value)>;
    /// Merges `other` over it as a JSON merge patch does.
    fn merge(&mut self, other: &Value);
}

impl Lenient for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn given(&self) -> Option<&str> {
        self.as_str().filter(|text| !text.is_empty())
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Value::as_str)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn scalar(&self) -> Option<String> {
        match self {
            Self::String(text) => Some(text.clone()),
            Self::Number(_) | Self::Bool(_) => Some(self.to_string()),
            _ => None,
        }
    }

    fn step(&self, step: &Step) -> Option<&Value> {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) => self.get(index),
        }
    }

    fn at(&self, path: &[Step]) -> Option<&Value> {
        path.iter().try_fold(self, Self::step)
    }

    fn nodes(&self) -> Vec<(Vec<Step>, &Value)> {
        let (mut nodes, mut next) = (vec![(Vec::new(), self)], 0);
        while let Some((path, value)) = nodes.get(next).cloned() {
            nodes.extend(value.entries().map(|(key, child)| (steps![path, key.as_str()], child)));
            nodes.extend(value.items().iter().enumerate().map(|(index, child)| (steps![path, index], child)));
            next += 1;
        }
        nodes
    }

    fn merge(&mut self, other: &Value) {
        let Self::Object(changes) = other else { return self.clone_from(other) };
        if !self.is_object() {
            *self = Self::Object(Map::new());
        }
        for (key, change) in changes {
            match (change, self.as_object_mut()) {
                (Self::Null, Some(fields)) => drop(fields.remove(key)),
                _ => self[key].merge(change),
            }
        }
    }
}

/// The first document of a YAML or JSON text.
pub fn parse(text: &str) -> Option<Value> {
    podfate_manifests::read_bytes("", text).objects.first().map(podfate_manifests::Object::value)
}

/// The group of an `apiVersion`, which is empty for the core group.
pub fn group_of(object: &podfate_manifests::Object) -> &str {
    object.api_version().and_then(|version| version.split_once('/')).map_or("", |(group, _)| group)
}
