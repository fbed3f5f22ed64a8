//! A request's keys. An error names the key at fault as its `input`.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::base::prelude::*;
use crate::base::{InputError, json};

pub(super) struct Arguments(pub Map<String, Value>);

impl Arguments {
    pub fn parse(request: &str) -> Result<Self, InputError> {
        match parse_argument(request, "request")? {
            Value::Object(keys) => Ok(Self(keys)),
            _ => Err(InputError::in_argument("request", "the request must be a JSON object")),
        }
    }

    /// Null if the key is absent.
    pub fn optional(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub fn required(&self, key: &str) -> Result<&Value, InputError> {
        match self.optional(key) {
            Value::Null => Err(InputError::in_argument(key, format!("the request has no `{key}`"))),
            value => Ok(value),
        }
    }

    /// The Kubernetes object that most operations are about.
    pub fn object(&self) -> Result<&Value, InputError> {
        self.required("object")
    }

    /// Empty if the key is absent.
    pub fn objects(&self, key: &str) -> Result<&[Value], InputError> {
        match self.optional(key) {
            Value::Array(objects) => Ok(objects),
            Value::Null => Ok(&[]),
            _ => Err(InputError::in_argument(key, "expected a list of objects")),
        }
    }

    /// The default if the key is absent.
    pub fn read<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T, InputError> {
        let given: Option<T> = json::read_argument(self.optional(key)).map_err(|error| error.within(key))?;
        Ok(given.unwrap_or_default())
    }
}

/// An argument that comes as JSON text.
pub(super) fn parse_argument(text: &str, name: &str) -> Result<Value, InputError> {
    json::parse(text).map_err(|error| error.within(name))
}

/// The WIT's functions call their object `pod`.
pub(super) fn about_pod(error: InputError) -> InputError {
    if error.input == "object" { error.within("pod") } else { error }
}

#[test]
fn what_a_host_lists_may_be_longer_than_a_list_in_a_pod() {
    use serde_json::json;

    let many = |item: Value| vec![item; 20_001];
    let known = json!({"kind": "Pod", "namespace": "a", "name": "a", "findings": []});
    for (operation, request) in [
        ("gaps", json!({"skipped": many(json!({"apiVersion": "v1", "kind": "Service"}))})),
        ("waivers", json!({"waived": many(json!({"kind": "Pod", "namespace": "a", "name": "a", "rule": "a"}))})),
        ("pools", json!({"options": {"nodeImages": many(json!({"name": "app:1"})), "baseline": many(known)}})),
    ] {
        let answer = crate::call(operation, &request.to_string());
        assert!(!answer.starts_with(r#"{"error""#), "{operation}: {answer}");
    }
}
