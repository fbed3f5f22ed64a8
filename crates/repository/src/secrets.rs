//! Values that a release took from Secrets.

use std::borrow::Cow;

use serde_json::{Value, json};

use crate::json::Lenient;

/// The annotation that holds a copy of the whole object.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

const SECRET_FIELDS: [&str; 6] = ["apiVersion", "immutable", "kind", "metadata", "sops", "type"];

/// The shortest value that is hidden. A shorter value is likelier to be a part of some other word than a secret.
const SHORTEST: usize = 4;

/// Texts to hide, each with the name that stands in its place.
#[derive(Clone, Default)]
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    pub(crate) fn add(&mut self, value: &str, name: &str) {
        for line in value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST) {
            // A longer value goes first, or a shorter one within it would leave the rest in view.
            let place = self.0.partition_point(|(other, _)| other.len() > line.len());
            self.0.insert(place, (line.into(), format!("<{name}>")));
        }
    }

    /// Adds those of another release.
    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
        self.0.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
    }

    /// Adds every string of a document.
    pub(crate) fn add_all(&mut self, value: &Value, name: &str) {
        value.nodes().iter().filter_map(|(_, node)| node.as_str()).for_each(|text| self.add(text, name));
    }

    /// Whether there is nothing to hide.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Hides the known secrets in all of an object, and in a Secret whatever it holds.
    pub fn hide_in(&self, value: &mut Value) {
        let is_secret = value["kind"] == "Secret";
        let has_metadata = value["metadata"].is_object();
        // A flexVolume's source and a StorageClass.
        let is_of_driver = value["driver"].is_string() || value["provisioner"].is_string();
        match value {
            Value::String(text) => *text = self.hide(text).into(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Value::Object(fields) => {
                fields.retain(|key, _| key != LAST_APPLIED);
                for (key, field) in fields {
                    match key.as_str() {
                        "data" | "stringData" if is_secret => keys_only(field),
                        // A key that has lost its indentation, or a misspelt `stringData`.
                        key if has_metadata && is_secret && !SECRET_FIELDS.contains(&key) => blank(field),
                        "mountOptions" | "volumeAttributes" => blank(field),
                        "options" | "parameters" if is_of_driver => blank(field),
                        _ => self.hide_in(field),
                    }
                }
            }
            _ => {}
        }
        if let Some(metadata) = value.get_mut("metadata").filter(|it| is_secret && it.is_object()) {
            metadata.merge(&json!({"annotations": {"podfate.dev/keys-only": "true"}}));
        }
    }

    /// The text with each value replaced by its name.
    pub fn hide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.0.iter().any(|(value, _)| text.contains(value)) {
            return text.into();
        }
        let (mut hidden, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let (length, shown) = match self.0.iter().find(|(value, _)| rest.starts_with(value)) {
                Some((value, name)) => (value.len(), name.as_str()),
                None => (next.len_utf8(), &rest[..next.len_utf8()]),
            };
            hidden += shown;
            rest = &rest[length..];
        }
        hidden.into()
    }
}

/// What cannot be a Secret's key, such as `password:hunter2`, is a value that slipped.
fn keys_only(data: &mut Value) {
    if let Value::Object(entries) = data {
        entries.retain(|key, _| key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)));
    }
    blank(data);
}

/// Keeps the keys.
fn blank(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|it| *it = "".into()),
        _ => *value = Value::Null,
    }
}
