//! JSON text that crosses the interface without being parsed into a tree.

use serde_json::value::{RawValue, to_raw_value};

use crate::prelude::*;

/// One JSON value, most often a Kubernetes object. The default is `null`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

impl Json {
    /// Takes `text` as it is, if it is JSON.
    pub fn new(text: impl Into<String>) -> Result<Self, serde_json::Error> {
        RawValue::from_string(text.into()).map(Self)
    }

    /// Writes a value as JSON.
    pub fn of(value: &impl Serialize) -> Result<Self, serde_json::Error> {
        to_raw_value(value).map(Self)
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

impl From<&RawValue> for Json {
    fn from(text: &RawValue) -> Self {
        Self(alloc::borrow::ToOwned::to_owned(text))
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
        Box::<str>::from(json.0).into()
    }
}

/// Compares the texts.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Json {}
