//! From an operation's name and JSON text to its answer as JSON text.

use podfate_api as api;

use super::request::{self, Answerable, Context, Envelope};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;

fn answer<R: Answerable>(fleet: Option<&Fleet>, request: &str) -> Result<String, InputError> {
    let (context, own) = match fleet {
        Some(fleet) => (Context::Loaded(fleet), None),
        None if R::STANDS_ALONE => (Context::of(Envelope::default()), None),
        None => request::split(request).map(|(envelope, own)| (Context::of(envelope), Some(own)))?,
    };
    json::to_text(&request::read::<R>(own.as_deref().unwrap_or(request))?.answer(&context)?)
}

fn dispatch(fleet: Option<&Fleet>, operation: &str, request: &str) -> Result<String, InputError> {
    macro_rules! one_of {
        ($($name:literal: $request:ident => $answer:ident,)*) => {
            match operation {
                $($name => answer::<api::$request>(fleet, request),)*
                _ => {
                    let message = format!("no operation {}; there are {}", quote(operation), api::OPERATIONS.join(", "));
                    Err(InputError::in_argument("operation", message))
                }
            }
        };
    }
    api::with_operations!(one_of)
}

impl Fleet {
    /// Runs a JSON operation on this fleet.
    pub fn call(&self, operation: &str, request: &str) -> Result<String, api::InputError> {
        Ok(dispatch(Some(self), operation, request)?)
    }
}

/// Runs a JSON operation whose request brings its own `cluster`, `manifests` and `options`. An error is in the answer.
pub fn call(operation: &str, request: &str) -> String {
    let failure = |error: InputError| serde_json::json!({"error": api::InputError::from(error)}).to_string();
    dispatch(None, operation, request).unwrap_or_else(failure)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn error(operation: &str, request: &Value) -> Value {
        super::call(operation, &request.to_string()).parse::<Value>().unwrap()["error"].take()
    }

    #[test]
    fn a_misspelt_or_missing_key_is_refused_by_name() {
        let pod = json!({"apiVersion": "v1", "kind": "Pod"});
        for (operation, request, input, field, words) in [
            ("check", json!({"object": pod, "options": {"compleet": true}}), "options", "compleet", "unknown field"),
            ("check", json!({"object": pod, "relase": {}}), "relase", "", "unknown field"),
            ("check", json!({}), "object", "", "missing field"),
            ("check", json!({"object": null}), "object", "", "has no `object`"),
            ("check", json!({"object": pod, "cluster": 1}), "cluster", "", "expected a list"),
            ("run", json!({"options": {"failOn": "always"}}), "options", "failOn", "unknown variant"),
            (
                "run",
                json!({"releases": [{"manifests": [{"objekt": pod}]}]}),
                "releases",
                "manifests[0].objekt",
                "unknown",
            ),
            ("finish", json!({"tallies": [{"checked": 0}]}), "tallies", "", "did not write"),
            ("gather", json!({"goal": {"pod": {"name": "web"}}}), "goal", "pod.namespace", "missing field"),
            ("about", json!([]), "request", "", "must be a JSON object"),
        ] {
            let error = error(operation, &request);
            assert_eq!((&error["input"], &error["field"]), (&json!(input), &json!(field)), "{request}");
            assert!(error["message"].as_str().unwrap().contains(words), "{error}");
        }
    }

    #[test]
    fn null_stands_for_an_absent_key() {
        let options = json!({"waivers": null, "complete": null, "whatIf": null});
        assert_eq!(error("pools", &json!({"cluster": null, "options": options})), Value::Null);
        assert_eq!(
            error("run", &json!({"clusters": null, "releases": [{"manifests": null}], "options": options})),
            Value::Null
        );
    }

    #[test]
    fn what_a_host_lists_may_be_longer_than_a_list_in_a_pod() {
        let known = json!({"kind": "Pod", "namespace": "a", "name": "a", "findings": null});
        let options = json!({"nodeImages": vec![json!({"name": "app:1"}); 20_001], "baseline": vec![known; 20_001]});
        assert_eq!(error("pools", &json!({"options": options})), Value::Null);
    }
}
