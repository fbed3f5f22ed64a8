//! One file an operation: it reads its request, asks the engine, and returns a typed answer. Nothing is decided here.

mod about;
mod admit;
mod arguments;
mod audit;
mod audit_node;
#[cfg(test)]
mod audit_tests;
mod capabilities;
mod check;
mod combine;
mod context;
mod diagnose;
mod explain;
mod gaps;
mod images;
pub mod kubewarden;
mod load;
mod pools;
mod preserve;
mod reduce;
mod references;
mod review;
mod rules;
mod select;
mod snapshot;
mod status;
mod survey;
mod triage;
mod verify;
mod waivers;
mod what_if;

use serde::Serialize;

pub use self::about::{Description, RuleSummary, describe};
use self::arguments::Arguments;
pub use self::explain::Requests;
pub use self::preserve::preserve;
pub use self::status::StatusReport;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;

/// Answers with JSON text.
type Operation = fn(&Fleet, &Arguments) -> Result<String, InputError>;

macro_rules! operations {
    ($($name:literal => $module:ident,)*) => {
        const OPERATIONS: &[(&str, Operation)] =
            &[$(($name, |fleet, arguments| Ok(json::to_text(&$module::call(fleet, arguments)?)))),*];
    };
}

operations! {
    "about" => about,
    "admit" => admit,
    "audit" => audit,
    "audit-node" => audit_node,
    "capabilities" => capabilities,
    "check" => check,
    "combine" => combine,
    "context" => context,
    "diagnose" => diagnose,
    "explain" => explain,
    "gaps" => gaps,
    "images" => images,
    "pools" => pools,
    "preserve" => preserve,
    "reduce" => reduce,
    "references" => references,
    "review" => review,
    "rules" => rules,
    "select" => select,
    "snapshot" => snapshot,
    "status" => status,
    "survey" => survey,
    "triage" => triage,
    "verify" => verify,
    "waivers" => waivers,
    "what-if" => what_if,
}

fn names() -> Vec<&'static str> {
    OPERATIONS.iter().map(|(name, _)| *name).collect()
}

fn named(operation: &str) -> Result<Operation, InputError> {
    match OPERATIONS.iter().find(|(name, _)| *name == operation) {
        Some((_, run)) => Ok(*run),
        None => {
            let message = format!("no operation {}; there are {}", quote(operation), names().join(", "));
            Err(InputError::in_argument("operation", message))
        }
    }
}

impl Fleet {
    pub fn call(&self, operation: &str, request: &str) -> Result<String, InputError> {
        named(operation)?(self, &Arguments::parse(request)?)
    }
}

#[derive(Serialize)]
struct Failure {
    error: InputError,
}

/// As [`Fleet::call`], for a request that brings its own `cluster`, `manifests` and `options`.
pub fn call(operation: &str, request: &str) -> String {
    let answer =
        Arguments::parse(request).and_then(|arguments| named(operation)?(&load::fleet(&arguments)?, &arguments));
    answer.unwrap_or_else(|error| json::to_text(&Failure { error }))
}
