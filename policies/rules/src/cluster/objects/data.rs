//! What a ConfigMap or Secret holds.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value;

use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::base::{InputError, json};

/// The annotation of a ConfigMap or Secret whose values were blanked, as in a snapshot.
pub(in crate::cluster) const KEYS_ONLY: &str = "podfate.dev/keys-only";

/// What the token controller puts into a ServiceAccount's Secret. The last is OpenShift's.
const TOKEN_KEYS: [&str; 4] = ["token", "ca.crt", "namespace", "service-ca.crt"];

/// A base64 decoder that is as lenient as Go's about a last character's spare bits.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

#[derive(Clone, Debug, Default)]
pub(crate) struct Data {
    /// The keys whose values are known.
    pub text: BTreeMap<String, Guarded<'static>>,
    /// Keys that are not text: a ConfigMap's `binaryData`, which only volumes see, or a Secret's that are not UTF-8.
    pub binary_keys: BTreeSet<String>,
    /// Keys that exist for variables and volumes alike, with values that nobody gave.
    pub unseen_keys: BTreeSet<String>,
}

impl Data {
    pub fn of_config_map(object: &Value) -> Result<Self, InputError> {
        let binary: Labels = json::read_field(object, path!(binaryData))?;
        let text: Labels = json::read_field(object, path!(data))?;
        let text = text.into_iter().map(|(key, value)| (key, Guarded::plain(value))).collect();
        Ok(Self::new(object, text, binary.into_keys().collect()))
    }

    /// An error names the key, and nothing of its value.
    pub fn of_secret(object: &Value) -> Result<Self, InputError> {
        let mut values = BTreeMap::new();
        for (key, encoded) in secret_entries(object, "data")? {
            // Go's decoder passes over line ends.
            let bytes = BASE64.decode(encoded.replace(['\n', '\r'], "")).map_err(|_| {
                InputError::new(path!(data[key]), "the value is not base64; encode it, or move it to stringData")
            })?;
            values.insert(key, bytes);
        }
        values.extend(secret_entries(object, "stringData")?.into_iter().map(|(key, text)| (key, text.into())));
        let binary = values.iter().filter(|(_, bytes)| str::from_utf8(bytes).is_err());
        let binary_keys = binary.map(|(key, _)| (*key).into()).collect();
        let name = json::text_at(object, "metadata.name");
        let text = values.into_iter().map(|(key, bytes)| (key.into(), Guarded::secret(name, key, bytes))).collect();
        let mut data = Self::new(object, text, binary_keys);
        if json::text_at(object, "type") == "kubernetes.io/service-account-token" && !data.has_file("token") {
            let lacking = Vec::from_iter(TOKEN_KEYS.into_iter().filter(|key| !data.has_file(key)));
            data.unseen_keys.extend(lacking.into_iter().map(String::from));
        }
        Ok(data)
    }

    fn new(object: &Value, text: BTreeMap<String, Guarded<'static>>, binary_keys: BTreeSet<String>) -> Self {
        if json::at(object, "metadata.annotations").get(KEYS_ONLY).is_some_and(|value| value == "true") {
            return Self { text: BTreeMap::new(), binary_keys, unseen_keys: text.into_keys().collect() };
        }
        Self { text, binary_keys, unseen_keys: BTreeSet::new() }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.text.keys().chain(&self.binary_keys).chain(&self.unseen_keys).map(String::as_str)
    }

    pub fn has_file(&self, key: &str) -> bool {
        self.text.contains_key(key) || self.binary_keys.contains(key) || self.unseen_keys.contains(key)
    }
}

/// The keys and values of a Secret's `data` or `stringData`.
fn secret_entries<'a>(object: &'a Value, part: &'static str) -> Result<Vec<(&'a str, &'a str)>, InputError> {
    let field = || FieldPath::ROOT.key(part);
    let entries = match json::at(object, part) {
        Value::Null => return Ok(Vec::new()),
        Value::Object(entries) => entries,
        other => return Err(InputError::new(field(), json::mismatch_without_value("a mapping", other))),
    };
    let entry = |(key, value): (&'a String, &'a Value)| match value {
        Value::String(_) | Value::Null => Ok((key.as_str(), value.as_str().unwrap_or_default())),
        other => Err(InputError::new(field().then(key.as_str()), json::mismatch_without_value("a string", other))),
    };
    // No pod can name any other key, and one such as `password:hunter2` is a value that slipped.
    let is_key = |key: &str| key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    entries.iter().filter(|(key, _)| is_key(key)).map(entry).collect()
}
