//! Admission policies: the API server's own, Kyverno's and Gatekeeper's, on each object from the manifest to the pod.

mod apply_configuration;
mod attributes;
mod held;
mod invocation;
mod json_patch;
mod matching;
mod mutating;
mod objection;
mod params;
mod rules;
mod undecided;
mod validating;

pub(super) use self::held::prepare;
pub(super) use self::mutating::{Invoked, mutate};
pub(super) use self::rules::RULES;
pub(crate) use self::undecided::in_doubt;
pub(super) use self::validating::validate;
