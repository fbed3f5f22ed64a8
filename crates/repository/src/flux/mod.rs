//! What Flux's controllers make of a Kustomization and of a HelmRelease.

mod envsubst;
pub mod helm_release;
pub mod kustomization;
mod post_build;
mod source;
mod variables;

use podfate_manifests::Object;
use serde_json::Value;

pub use self::variables::Variables;
use crate::json::Lenient;
use crate::plan::Plan;

/// Starts the plan of a Flux object. One with a `kubeConfig` goes to another cluster than the one that Flux runs in.
fn plan_for(object: &Object, spec: &Value, parent: &Plan) -> Plan {
    let mut plan = Plan::of_object(object, parent);
    let config = &spec["kubeConfig"];
    if let Some(cluster) = config["secretRef"]["name"].given().or(config["configMapRef"]["name"].given()) {
        plan.environment = format!("{}/{cluster}", plan.environment);
    }
    plan
}
