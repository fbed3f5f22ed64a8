//! What the node agent asks: whether the runtime built what a pod asked for.

mod dropped_host_users;
mod id_map;
mod namespaces;
mod requested;
mod sandbox;

use podfate_api::Sandbox;
use serde_json::Value;

pub(crate) use self::requested::RequestedNamespaces;
use crate::base::prelude::*;
use crate::model::{Finding, Rule};

pub(super) const RULES: &[&Rule] =
    &[&dropped_host_users::RULE, &id_map::RULE, &namespaces::SHARED, &namespaces::USER_MISSING, &namespaces::WITHHELD];

pub(crate) fn check(pod: &Value, asked: &RequestedNamespaces, sandbox: &Sandbox) -> Vec<Finding> {
    let mut findings = namespaces::check(asked, sandbox);
    findings.extend(id_map::check(asked, sandbox));
    findings.extend(dropped_host_users::check(pod, asked, sandbox));
    findings
}
