//! What a ConfigMap or Secret holds.

use serde_json::Value;

use crate::base::prelude::*;
use crate::base::{InputError, json};

/// The annotation of a ConfigMap or Secret whose values were blanked, as in a snapshot.
pub(super) const KEYS_ONLY: &str = "podfate.dev/keys-only";

#[derive(Clone, Debug, Default)]
pub(crate) struct Data {
    /// The keys whose values are known.
    pub text: Labels,
    /// Keys that are not text: a ConfigMap's `binaryData`, which only volumes see, or a Secret's that are not UTF-8.
    pub binary_keys: BTreeSet<String>,
    /// Keys that exist for variables and volumes alike, with values that nobody gave.
    pub unseen_keys: BTreeSet<String>,
}

impl Data {
    pub(super) fn of_config_map(object: &Value) -> Result<Self, InputError> {
        let binary: Labels = json::read_field(object, path!(binaryData))?;
        let text = json::read_field(object, path!(data))?;
        Ok(Self::new(object, text, binary.into_keys().collect()))
    }

    pub(super) fn of_secret(object: &Value) -> Result<Self, InputError> {
        let encoded: BTreeMap<String, k8s_openapi::ByteString> = json::read_field(object, path!(data))?;
        let plain: Labels = json::read_field(object, path!(stringData))?;
        let binary = encoded.iter().filter(|(key, it)| str::from_utf8(&it.0).is_err() && !plain.contains_key(*key));
        let binary_keys = binary.map(|(key, _)| key.clone()).collect();
        let decoded = encoded.into_iter().map(|(key, bytes)| (key, String::from_utf8_lossy(&bytes.0).into()));
        Ok(Self::new(object, decoded.chain(plain).collect(), binary_keys))
    }

    fn new(object: &Value, text: Labels, binary_keys: BTreeSet<String>) -> Self {
        if json::at(object, "metadata.annotations").get(KEYS_ONLY).is_some_and(|value| value == "true") {
            return Self { text: Labels::new(), binary_keys, unseen_keys: text.into_keys().collect() };
        }
        Self { text, binary_keys, unseen_keys: BTreeSet::new() }
    }

    pub fn has_file(&self, key: &str) -> bool {
        self.text.contains_key(key) || self.binary_keys.contains(key) || self.unseen_keys.contains(key)
    }
}
