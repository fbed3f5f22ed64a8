//! The way from an object to one of its fields.

use alloc::borrow::Cow;
use core::fmt;

use serde_json::Value;

use super::prelude::*;

/// Builds a [`FieldPath`] as it is spelt. Brackets take a list's index or a map's key.
///
/// `path!(spec.volumes[index].name)` starts at the object, and `path!(parent, ports[0])` below another path.
macro_rules! spelt_path {
    ($($key:ident $([$step:expr])*).+) => {
        $crate::base::FieldPath::ROOT$(.key(stringify!($key))$(.then($step))*)+
    };
    ($parent:expr, $($key:ident $([$step:expr])*).+) => {
        $crate::base::FieldPath::clone(&$parent)$(.key(stringify!($key))$(.then($step))*)+
    };
}
// Under its own name the macro would clash with the `path` attribute.
pub(crate) use spelt_path as path;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Key(Cow<'static, str>),
    Index(usize),
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned().into())
    }
}

impl From<&String> for Step {
    fn from(key: &String) -> Self {
        key.as_str().into()
    }
}

impl Step {
    /// The entry or item of `value` that this step leads to, or null.
    pub(crate) fn find_in<'a>(&self, value: &'a Value) -> &'a Value {
        let found = match self {
            Self::Key(key) => value.get(key.as_ref()),
            Self::Index(index) => value.get(index),
        };
        found.unwrap_or(&Value::Null)
    }
}

/// A path such as `spec.containers[0].ports`. It becomes text only when an answer is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldPath(Vec<Step>);

/// A path that is built only if a finding needs it.
pub(crate) type LazyPath<'a> = &'a dyn Fn() -> FieldPath;

impl FieldPath {
    /// The object as a whole.
    pub(crate) const ROOT: Self = Self(Vec::new());

    pub(crate) fn key(self, key: &'static str) -> Self {
        self.then(Step::Key(key.into()))
    }

    /// Goes one step further, to a list's item or a map's entry.
    pub(crate) fn then(mut self, step: impl Into<Step>) -> Self {
        self.0.push(step.into());
        self
    }

    pub(crate) fn join(&self, below: Self) -> Self {
        Self(self.0.iter().cloned().chain(below.0).collect())
    }

    /// The rest of the way from `start`, if this path leads through it.
    pub(crate) fn below(&self, start: &Self) -> Option<Self> {
        self.0.strip_prefix(start.0.as_slice()).map(|rest| Self(rest.to_vec()))
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The steps that are no index.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.as_ref()) } else { None })
    }

    pub(crate) fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The path without its last step. The root is its own parent.
    pub(crate) fn parent(&self) -> Self {
        Self(self.0.split_last().map_or_else(Vec::new, |(_, before)| before.to_vec()))
    }

    /// The field's own name: the last key, with the indexes that follow it. Empty for the root.
    pub(crate) fn name(&self) -> String {
        let last_key = self.0.iter().rposition(|step| matches!(step, Step::Key(_))).unwrap_or_default();
        Self(self.0.iter().skip(last_key).cloned().collect()).to_string()
    }

    /// The value that this path leads to in `object`, or null.
    pub(crate) fn find_in<'a>(&self, object: &'a Value) -> &'a Value {
        self.0.iter().fold(object, |value, step| step.find_in(value))
    }

    /// The entries or items of `value`, which stands at this path, each with its own path.
    pub(crate) fn children_in<'a>(&self, value: &'a Value) -> Vec<(Self, &'a Value)> {
        match value {
            Value::Object(fields) => fields.iter().map(|(key, field)| (self.clone().then(key), field)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(at, item)| (self.clone().then(at), item)).collect(),
            _ => Vec::new(),
        }
    }

    /// Puts a value into `object`, and makes the mappings on the way to it. It makes no list's item.
    pub(crate) fn set_in(&self, object: &mut Value, value: Value) {
        let place = self.0.iter().try_fold(object, |holder, step| match step {
            Step::Key(key) => {
                if holder.is_null() {
                    *holder = Value::Object(Default::default());
                }
                Some(holder.as_object_mut()?.entry(key.as_ref()).or_insert(Value::Null))
            }
            Step::Index(index) => holder.get_mut(index),
        });
        if let Some(place) = place {
            *place = value;
        }
    }

    /// Removes the value from `object`, and tells whether there was one. A list's item becomes null, so none moves.
    pub(crate) fn clear_in(&self, object: &mut Value) -> bool {
        let Some((last, way)) = self.0.split_last() else { return false };
        let parent = way.iter().try_fold(object, |value, step| match step {
            Step::Key(key) => value.get_mut(key.as_ref()),
            Step::Index(index) => value.get_mut(index),
        });
        match (parent, last) {
            (Some(Value::Object(fields)), Step::Key(key)) => fields.remove(key.as_ref()).is_some(),
            (Some(Value::Array(items)), Step::Index(index)) => {
                items.get_mut(*index).is_some_and(|it| !it.take().is_null())
            }
            _ => false,
        }
    }
}

fn is_plain(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// A key that is not a plain word is a JSON string in brackets.
impl fmt::Display for FieldPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Index(index) => write!(formatter, "[{index}]")?,
                Step::Key(key) if !is_plain(key) => write!(formatter, "[{}]", Value::from(key.as_ref()))?,
                Step::Key(key) if position == 0 => formatter.write_str(key)?,
                Step::Key(key) => write!(formatter, ".{key}")?,
            }
        }
        Ok(())
    }
}

impl serde::Serialize for FieldPath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<FieldPath> for String {
    fn from(path: FieldPath) -> Self {
        path.to_string()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn paths_are_spelt_as_the_interface_promises() {
        let container = path!(spec.containers[1]);
        for (path, spelt, name) in [
            (FieldPath::ROOT, "", ""),
            (path!(container, ports[0].hostPort), "spec.containers[1].ports[0].hostPort", "hostPort"),
            (container.join(path!(args[2])), "spec.containers[1].args[2]", "args[2]"),
            (path!(metadata.labels["app"]), "metadata.labels.app", "app"),
            (path!(metadata.labels["a.b/\"c\""]), r#"metadata.labels["a.b/\"c\""]"#, r#"["a.b/\"c\""]"#),
            (path!(metadata.labels[""]).parent(), "metadata.labels", "labels"),
        ] {
            assert_eq!((path.to_string(), path.name()), (spelt.into(), name.into()));
        }
    }

    #[test]
    fn a_path_finds_its_value_or_null() {
        let object = json!({"spec": {"containers": [{"name": "app"}]}});
        assert_eq!(path!(spec.containers[0].name).find_in(&object), "app");
        assert!(path!(spec.containers[1].name).find_in(&object).is_null());
        assert!(path!(spec[0]).find_in(&object).is_null());
    }
}
