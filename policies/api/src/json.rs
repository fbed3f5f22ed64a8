//! JSON text that crosses the interface without being parsed into a tree.

use alloc::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use crate::prelude::*;

/// One JSON value, most often a Kubernetes object. Its clones share the text. The default is `null`.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, transparent))]
pub struct Json(#[cfg_attr(test, schemars(with = "Box<RawValue>"))] Arc<RawValue>);

impl Json {
    /// Takes `text` as it is, if it is JSON.
    pub fn new(text: impl AsRef<str>) -> Result<Self, serde_json::Error> {
        serde_json::from_str::<&RawValue>(text.as_ref()).map(Self::from)
    }

    /// Writes a value as JSON.
    pub fn of(value: &impl Serialize) -> Result<Self, serde_json::Error> {
        to_raw_value(value).map(|text| Self(text.into()))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// Reads the text into a type.
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, serde_json::Error> {
        serde_json::from_str(self.as_str())
    }
}

impl Default for Json {
    fn default() -> Self {
        RawValue::NULL.into()
    }
}

impl Serialize for Json {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(|text| Self(text.into()))
    }
}

impl From<&RawValue> for Json {
    fn from(text: &RawValue) -> Self {
        Self(alloc::borrow::ToOwned::to_owned(text).into())
    }
}

impl From<&Value> for Json {
    fn from(tree: &Value) -> Self {
        // Every key of a tree is a string, so writing one cannot fail.
        Self::of(tree).unwrap_or_default()
    }
}

impl From<Json> for String {
    fn from(json: Json) -> Self {
        json.as_str().into()
    }
}

/// Compares the texts.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Json {}
