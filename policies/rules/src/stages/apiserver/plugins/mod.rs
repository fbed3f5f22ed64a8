//! The admission plugins that every API server runs.

pub(super) mod limit_range;
pub(crate) mod pod_security;
pub(super) mod priority;
pub(crate) mod quota;
pub(super) mod runtime_class;
pub(crate) mod service_account;
pub(super) mod tolerations;
pub(super) mod webhooks;

use crate::model::Rule;

pub(super) const RULES: &[&Rule] = &[
    &limit_range::REFUSED,
    &pod_security::ENFORCED,
    &pod_security::REPORTED,
    &priority::REFUSED,
    &quota::EXCEEDED,
    &quota::limited::UNCOVERED,
    &quota::rollout::NO_SURGE,
    &quota::UNSPECIFIED,
    &runtime_class::REFUSED,
    &service_account::REFUSED,
    &webhooks::BLOCKS_ITSELF,
];
