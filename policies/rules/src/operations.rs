//! Every job as a JSON request and a JSON answer.

use serde_json::{Value, json};

use crate::cluster::snapshot;
use crate::fleet::{Fleet, what_if};
use crate::json::{self, argument, to_value};
use crate::prelude::*;
use crate::report::InputError;

type Operation = fn(&Fleet, &Value) -> Result<Value, InputError>;

pub(crate) const OPERATIONS: &[(&str, Operation)] = &[
    ("about", |_, _| Ok(to_value(&crate::describe()))),
    ("admit", |fleet, request| Ok(to_value(&fleet.admission_of(argument(request, "object")?)?))),
    ("audit", crate::audit::audit),
    ("audit-node", crate::audit::audit_node),
    ("check", |fleet, request| Ok(json!({"workload": fleet.workload(argument(request, "object")?)?}))),
    ("diagnose", crate::diagnosis::diagnose),
    ("explain", explain),
    ("pools", |fleet, _| Ok(json!({"pools": fleet.pools()}))),
    ("preserve", crate::status::preserve_operation),
    ("reduce", |_, request| Ok(json!({"object": snapshot::reduce(argument(request, "object")?)?}))),
    ("references", crate::diagnosis::references),
    ("review", crate::review::review),
    ("snapshot", |fleet, _| Ok(json!({"objects": snapshot::snapshot(&fleet.cluster)}))),
    ("status", crate::status::status_operation),
    ("what-if", |fleet, request| Ok(json!({"workload": what_if::compare(fleet, argument(request, "object")?)?}))),
];

pub(crate) fn explain(fleet: &Fleet, request: &Value) -> Result<Value, InputError> {
    let mut answer = to_value(&fleet.explanation(argument(request, "object")?)?);
    json::without_nulls(&mut answer);
    Ok(answer)
}

fn named(operation: &str) -> Result<Operation, InputError> {
    let known = OPERATIONS.iter().find(|(name, _)| *name == operation).map(|(_, run)| *run);
    known.ok_or_else(|| {
        let names = OPERATIONS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        InputError::new("", format!("no operation {}; there are {names}", json::go::quote(operation)))
            .within("operation")
    })
}

fn parse_request(request: &str) -> Result<Value, InputError> {
    match json::parse(request).map_err(|error| error.within("request"))? {
        request @ Value::Object(_) => Ok(request),
        _ => Err(InputError::new("", "the request must be a JSON object").within("request")),
    }
}

impl Fleet {
    pub fn call(&self, operation: &str, request: &str) -> Result<String, InputError> {
        Ok(named(operation)?(self, &parse_request(request)?)?.to_string())
    }
}

/// As [`Fleet::call`], for a request that brings its own `cluster`, `manifests` and `options`.
pub fn call(operation: &str, request: &str) -> String {
    let answer = parse_request(request).and_then(|request| call_with(operation, &request));
    answer.unwrap_or_else(|error| json!({"error": error})).to_string()
}

pub(crate) fn call_with(operation: &str, request: &Value) -> Result<Value, InputError> {
    let list = |key: &str| match &request[key] {
        Value::Array(objects) => Ok(objects.iter().map(Ok)),
        Value::Null => Ok([].iter().map(Ok)),
        _ => Err(InputError::new("", "expected a list of objects").within(key)),
    };
    named(operation)?(&Fleet::from_values(list("cluster")?, list("manifests")?, &request["options"])?, request)
}
